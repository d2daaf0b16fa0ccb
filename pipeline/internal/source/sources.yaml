# The built-in sources. Each id has an adapter, in a file of its own, and its boards in boards.yaml.
# `url` is the page for people; `address` is what is fetched, and config can replace it.

- id: aider
  name: Aider
  url: https://aider.chat/docs/leaderboards/
  address: https://raw.githubusercontent.com/Aider-AI/aider/main/aider/website/_data/polyglot_leaderboard.yml
  licence: Apache-2.0
  cadence: weekly

- id: announcements
  name: Lab announcements
  url: https://openai.com/news/
  licence: each publisher's own; only titles and links are kept
  cadence: daily
  described: true
  feeds:
    - {lab: openai, url: "https://openai.com/news/rss.xml"}
    - {lab: google, url: "https://deepmind.google/blog/rss.xml"}
    - {url: "https://huggingface.co/blog/feed.xml"}

- id: arena
  name: Arena
  url: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset
  address: https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main
  licence: CC BY 4.0
  cadence: daily

- id: artificial-analysis
  name: Artificial Analysis
  url: https://artificialanalysis.ai/
  address: https://artificialanalysis.ai/api/v2
  key_variable: ARTIFICIAL_ANALYSIS_API_KEY
  licence: Artificial Analysis Data Platform Terms
  credit: "Source: Artificial Analysis (artificialanalysis.ai)"
  restriction: >-
    Artificial Analysis's terms are reported to keep its data within the key holder's organisation:
    a public feed, site or shared bot that shows it needs their written consent.
  cadence: daily

- id: bullshitbench
  name: BullshitBench
  url: https://petergpt.github.io/bullshit-benchmark/viewer/index.v2.html
  address: https://raw.githubusercontent.com/petergpt/bullshit-benchmark/main/data/v2/latest/leaderboard.csv
  licence: MIT
  cadence: daily
  publisher: Peter Gostev

- id: cursorbench
  name: CursorBench
  own_lab: cursor
  url: https://cursor.com/cursorbench
  address: https://cursor.com/cursorbench
  licence: none found
  cadence: daily
  publisher: Cursor

- id: deepswe
  name: DeepSWE
  url: https://deepswe.datacurve.ai/
  address: https://deepswe.datacurve.ai/artifacts/v1.1/leaderboard-live.json
  licence: none found
  cadence: daily
  publisher: Datacurve

- id: deprecations
  name: deprecations.info
  url: https://deprecations.info/
  address: https://deprecations.info/v1/deprecations.json
  licence: MIT
  cadence: daily

- id: epoch
  name: Epoch AI
  url: https://epoch.ai/benchmarks
  address: https://epoch.ai/data/benchmark_data.zip
  licence: CC BY 4.0; copied boards keep their own
  cadence: daily

- id: eqbench
  name: EQ-Bench
  url: https://eqbench.com/
  address: https://eqbench.com
  licence: none found
  cadence: daily
  publisher: EQ-Bench (Sam Paech)

- id: evalplus
  name: EvalPlus
  url: https://evalplus.github.io/leaderboard.html
  address: https://evalplus.github.io/results.json
  licence: Apache-2.0
  cadence: frozen

- id: frontiercode
  name: FrontierCode
  own_lab: cognition
  url: https://cognition.com/frontiercode
  address: https://cognition.com/data
  licence: none found
  cadence: daily
  publisher: Cognition

- id: hermes-index
  name: Hermes Index
  url: https://portal.nousresearch.com/bench
  address: https://portal.nousresearch.com/bench
  licence: none found
  cadence: daily
  publisher: Nous Research
  described: true

- id: kagi
  name: Kagi
  url: https://help.kagi.com/kagi/ai/llm-benchmark.html
  address: https://raw.githubusercontent.com/kagisearch/kagi-docs/main/docs/kagi/ai/llm-benchmark.md
  licence: none found
  cadence: daily

- id: litellm
  name: LiteLLM
  url: https://github.com/BerriAI/litellm/blob/main/model_prices_and_context_window.json
  address: https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json
  licence: MIT
  cadence: daily

- id: livebench
  name: LiveBench
  own_lab: abacus
  url: https://livebench.ai/
  address: https://livebench.ai
  release_pattern: '^20\d{6}$'
  release_example: "20261106"
  licence: CC BY-SA 4.0 for 1.0; none found for 2.0
  cadence: daily

- id: matharena
  name: MathArena
  url: https://matharena.ai/
  address: https://matharena.ai
  licence: CC BY-NC-SA 4.0, the stricter of two that are reported
  cadence: weekly
  publisher: MathArena (SRI Lab, ETH Zurich)
  restriction: MathArena's data is reported to be for non-commercial use only.
  described: true

- id: mmmu
  name: MMMU
  url: https://mmmu-benchmark.github.io/
  address: https://mmmu-benchmark.github.io/leaderboard_data.json
  licence: CC BY-SA 4.0
  cadence: weekly

- id: models-dev
  name: models.dev
  url: https://models.dev/
  address: https://models.dev/api.json
  licence: MIT
  cadence: daily

- id: openllm
  name: Open LLM Leaderboard
  url: https://huggingface.co/spaces/open-llm-leaderboard/open_llm_leaderboard
  address: https://huggingface.co/api/datasets/open-llm-leaderboard/contents/parquet/default/train/0.parquet
  licence: none found
  cadence: frozen
  publisher: Hugging Face

- id: openrouter
  name: OpenRouter
  url: https://openrouter.ai/models
  address: https://openrouter.ai/api/v1/models
  licence: none found
  restriction: OpenRouter's site terms are reported to bar republishing its data without permission.
  cadence: daily

- id: openrouter-speed
  name: OpenRouter speed
  url: https://openrouter.ai/models
  address: https://openrouter.ai/api/v1/models
  licence: none found
  cadence: daily
  key_variable: OPENROUTER_API_KEY
  restriction: OpenRouter's site terms are reported to bar republishing its data without permission.
  described: true

- id: ruler
  name: RULER
  url: https://github.com/NVIDIA/RULER
  address: https://raw.githubusercontent.com/NVIDIA/RULER/main/README.md
  licence: Apache-2.0
  cadence: frozen
  publisher: NVIDIA

- id: scale-seal
  name: Scale SEAL
  url: https://labs.scale.com/leaderboard
  address: https://labs.scale.com/leaderboard
  licence: none found
  cadence: daily
  publisher: Scale AI

- id: swebench
  name: SWE-bench
  url: https://www.swebench.com/
  address: https://raw.githubusercontent.com/SWE-bench/swe-bench.github.io/master/data/leaderboards.json
  licence: CC BY-NC 4.0
  cadence: weekly
  restriction: SWE-bench's leaderboard is licensed for non-commercial use only.

- id: terminal-bench
  name: Terminal-Bench
  url: https://www.tbench.ai/
  address: https://api.harborframework.com/functions/v1/leaderboard-read
  release_pattern: '^\d+\.\d+$'
  release_example: "4.1"
  licence: none found
  cadence: daily
  described: true

- id: vals
  name: Vals AI
  url: https://www.vals.ai/benchmarks
  address: https://www.vals.ai
  licence: none found; all rights reserved
  cadence: daily
  restriction: Vals AI reserves all rights in its results.
  described: true
