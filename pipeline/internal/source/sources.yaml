# The built-in sources. Each id has an adapter in load.go and its boards in boards.yaml.
# `url` is the page for people; `address` is what is fetched, and config can replace it.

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

- id: epoch
  name: Epoch AI
  url: https://epoch.ai/benchmarks
  address: https://epoch.ai/data/benchmark_data.zip
  licence: CC BY 4.0; copied boards keep their own
  cadence: daily

- id: litellm
  name: LiteLLM
  url: https://github.com/BerriAI/litellm/blob/main/model_prices_and_context_window.json
  address: https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json
  licence: MIT
  cadence: daily

- id: livebench
  name: LiveBench
  url: https://livebench.ai/
  address: https://livebench.ai
  licence: CC BY-SA 4.0 for 1.0; none found for 2.0
  cadence: daily

- id: models-dev
  name: models.dev
  url: https://models.dev/
  address: https://models.dev/api.json
  licence: MIT
  cadence: daily

- id: openrouter
  name: OpenRouter
  url: https://openrouter.ai/models
  address: https://openrouter.ai/api/v1/models
  licence: none found
  restriction: OpenRouter's site terms are reported to bar republishing its data without permission.
  cadence: daily
