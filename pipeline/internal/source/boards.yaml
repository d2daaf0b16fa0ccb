# The built-in boards, by source. `benchwatch ask sources ID` and the site show them.
#
# `publisher` and `url` default to the source's, and `scale` to percent. `file` and `field` tell the
# adapter where the board is; `share` says that the publisher gives 0 to 1. A weight follows from what
# the board is: 1, or 0.5 if it is saturated, narrow or overlaps another, or 0 if it is only shown.
# None was fitted to another ranking. A frozen board has weight 0, since the best of an old field would look
# like a leader, but counts in roll-ups. A copy is used only while the board that it copies is absent. The
# same tasks run by another evaluator are a board of their own, at a lower weight. A category that LiveBench
# adds is shown, but not counted until it is listed here.

aider:
  - id: aider-polyglot
    name: Aider Polyglot
    aliases: [aider]
    category: coding
    frozen: true
    weight: 0
    reason: Dormant since October 2025, so its field is an older one.

arena:
  - id: arena-text
    name: Arena Text
    aliases: [arena, lmarena]
    url: https://arena.ai/leaderboard/text
    category: preference
    scale: rating
    unit: score
    file: text_style_control
    field: overall
    weight: 1
    reason: Blind votes on open prompts, with style control as on the site.
  - id: arena-coding
    name: Arena Coding
    url: https://arena.ai/leaderboard/text
    category: coding
    scale: rating
    unit: score
    file: text_style_control
    field: coding
    weight: 0.5
    reason: A slice of the votes behind Arena Text.
  - id: arena-creative-writing
    name: Arena Creative Writing
    url: https://arena.ai/leaderboard/text
    category: writing
    scale: rating
    unit: score
    file: text_style_control
    field: creative_writing
    weight: 0.5
    reason: A slice of the votes behind Arena Text.
  - id: arena-expert
    name: Arena Expert
    url: https://arena.ai/leaderboard/text
    category: knowledge
    scale: rating
    unit: score
    file: text_style_control
    field: expert
    weight: 0.5
    reason: A slice of the votes behind Arena Text.
  - id: arena-hard-prompts
    name: Arena Hard Prompts
    url: https://arena.ai/leaderboard/text
    category: reasoning
    scale: rating
    unit: score
    file: text_style_control
    field: hard_prompts
    weight: 0.5
    reason: A slice of the votes behind Arena Text.
  - id: arena-instruction-following
    name: Arena Instruction Following
    url: https://arena.ai/leaderboard/text
    category: instruction-following
    scale: rating
    unit: score
    file: text_style_control
    field: instruction_following
    weight: 0.5
    reason: A slice of the votes behind Arena Text.
  - id: arena-math
    name: Arena Math
    url: https://arena.ai/leaderboard/text
    category: math
    scale: rating
    unit: score
    file: text_style_control
    field: math
    weight: 0.5
    reason: A slice of the votes behind Arena Text.
  - id: arena-webdev
    name: Arena WebDev
    aliases: [webdev]
    url: https://arena.ai/leaderboard/code
    category: coding
    scale: rating
    unit: score
    role: webdev
    file: webdev
    field: overall
    weight: 0.5
    reason: "An Arena category: votes on front-end work only."
  - id: arena-vision
    name: Arena Vision
    url: https://arena.ai/leaderboard/vision
    category: vision
    scale: rating
    unit: score
    file: vision_style_control
    field: overall
    weight: 0.5
    reason: "An Arena category: votes on prompts with images."
  - id: arena-document
    name: Arena Document
    url: https://arena.ai/leaderboard/document
    category: long-context
    scale: rating
    unit: score
    file: document
    field: overall
    weight: 0.5
    reason: "An Arena category: votes on questions about uploaded documents."
  - id: arena-agent
    name: Agent Arena
    url: https://arena.ai/leaderboard/agent
    category: agents
    scale: points
    file: agent
    field: overall
    share: true
    weight: 0.5
    reason: "An Arena category: how much a model improves the outcome of real agent sessions."
  - id: arena-text-to-image
    name: Arena Text to Image
    url: https://arena.ai/leaderboard/text-to-image
    mode: text-to-image
    scale: rating
    unit: score
    file: text_to_image
    field: overall
    weight: 0
    reason: Image and video models are ranked apart.
  - id: arena-image-editing
    name: Arena Image Editing
    url: https://arena.ai/leaderboard/image-edit
    mode: image-editing
    scale: rating
    unit: score
    file: image_edit
    field: overall
    weight: 0
    reason: Image and video models are ranked apart.
  - id: arena-text-to-video
    name: Arena Text to Video
    url: https://arena.ai/leaderboard/text-to-video
    mode: text-to-video
    scale: rating
    unit: score
    file: text_to_video
    field: overall
    weight: 0
    reason: Image and video models are ranked apart.
  - id: arena-image-to-video
    name: Arena Image to Video
    url: https://arena.ai/leaderboard/image-to-video
    mode: image-to-video
    scale: rating
    unit: score
    file: image_to_video
    field: overall
    weight: 0
    reason: Image and video models are ranked apart.

artificial-analysis:
  - id: aa-intelligence
    name: AA Intelligence Index
    aliases: [aa, intelligence]
    scale: points
    role: intelligence
    composite: true
    field: artificial_analysis_intelligence_index
    weight: 0
    reason: Made of its other boards.
  - id: aa-coding
    name: AA Coding Index
    scale: points
    composite: true
    field: artificial_analysis_coding_index
    weight: 0
    reason: Made of its other boards.
  - id: aa-agentic
    name: AA Agentic Index
    scale: points
    composite: true
    field: artificial_analysis_agentic_index
    weight: 0
    reason: Made of its other boards.
  - id: aa-gpqa-diamond
    name: GPQA Diamond (AA)
    category: reasoning
    field: gpqa_diamond
    share: true
    weight: 0.5
    reason: Saturated, and other evaluators run it too.
  - id: aa-critpt
    name: CritPt (AA)
    category: reasoning
    field: critpt
    share: true
    weight: 0.5
    reason: "Narrow: research physics."
  - id: aa-hle
    name: Humanity's Last Exam (AA)
    category: knowledge
    field: hle
    share: true
    weight: 0.5
    reason: Overlaps Scale's run of the same exam.
  - id: aa-omniscience
    name: AA-Omniscience
    aliases: [omniscience]
    category: knowledge
    scale: points
    field: aa_omniscience_index
    weight: 1
    reason: Factual questions in many fields, where a wrong answer costs a point.
  - id: aa-omniscience-correct
    name: AA-Omniscience Correct
    role: correct
    composite: true
    field: aa_omniscience_accuracy
    share: true
    weight: 0
    reason: An input of Quality; AA-Omniscience already counts it.
  - id: aa-omniscience-incorrect
    name: AA-Omniscience Incorrect
    role: incorrect
    composite: true
    lower_is_better: true
    share: true
    weight: 0
    reason: An input of Quality; AA-Omniscience already counts it.
  - id: aa-scicode
    name: SciCode (AA)
    category: coding
    field: scicode
    share: true
    weight: 0.5
    reason: "Narrow: scientific code."
  - id: aa-ifbench
    name: IFBench
    aliases: [ifbench]
    category: instruction-following
    field: ifbench
    share: true
    weight: 1
    reason: Checkable constraints of many kinds.
  - id: aa-lcr
    name: AA-LCR
    aliases: [lcr]
    category: long-context
    field: aa_lcr
    share: true
    weight: 1
    reason: Reasoning across long documents.
  - id: aa-mmmu-pro
    name: MMMU-Pro (AA)
    category: vision
    field: mmmu_pro
    share: true
    weight: 1
    reason: Questions with images across many subjects.
  - id: aa-gdpval
    name: GDPval-AA
    aliases: [gdpval]
    category: agents
    field: gdpval_aa_normalized
    share: true
    weight: 1
    reason: Work products from many occupations.
  - id: aa-tau2-telecom
    name: Tau2-Bench Telecom
    aliases: [tau2]
    category: agents
    field: tau2_telecom
    share: true
    weight: 0.5
    reason: "Saturated, and narrow: one support desk."
  - id: aa-tau-banking
    name: Tau-Bench Banking
    category: agents
    field: tau_banking
    share: true
    weight: 0.5
    reason: "Narrow: one support desk."
  - id: aa-terminal-bench-hard
    name: Terminal-Bench Hard (AA)
    category: agents
    field: terminalbench_hard
    share: true
    weight: 0.5
    reason: Overlaps the other Terminal-Bench boards.
  - id: aa-terminal-bench-2-1
    name: Terminal-Bench 2.1 (AA)
    category: agents
    field: terminalbench_v2_1
    share: true
    weight: 0.5
    reason: Overlaps the other Terminal-Bench boards.
  - id: aa-terminal-bench-4
    name: Terminal-Bench 4.0 (AA)
    category: agents
    field: terminalbench_v4_0
    share: true
    weight: 0.5
    reason: Overlaps the other Terminal-Bench boards.
  - id: aa-text-to-image
    name: AA Text to Image
    mode: text-to-image
    scale: rating
    unit: Elo
    weight: 0
    reason: Image and video models are ranked apart.
  - id: aa-image-editing
    name: AA Image Editing
    mode: image-editing
    scale: rating
    unit: Elo
    weight: 0
    reason: Image and video models are ranked apart.
  - id: aa-text-to-video
    name: AA Text to Video
    mode: text-to-video
    scale: rating
    unit: Elo
    weight: 0
    reason: Image and video models are ranked apart.
  - id: aa-image-to-video
    name: AA Image to Video
    mode: image-to-video
    scale: rating
    unit: Elo
    weight: 0
    reason: Image and video models are ranked apart.

bullshitbench:
  - id: bullshitbench
    name: BullshitBench v2
    aliases: [bullshit]
    category: reasoning
    role: bullshitbench
    version: "2"
    share: true
    weight: 0.5
    reason: "Narrow: whether a model rejects a nonsense question."

cursorbench:
  - id: cursorbench
    name: CursorBench
    aliases: [cursor]
    category: coding
    role: cursorbench
    weight: 1
    reason: Tasks from real editor sessions. Cursor ranks its own models here too.

deepswe:
  - id: deepswe
    name: DeepSWE
    category: coding
    role: deepswe
    share: true
    weight: 1
    reason: Long engineering tasks, with one harness for every model.

epoch:
  - id: eci
    name: Epoch Capabilities Index
    aliases: [epoch]
    url: https://epoch.ai/eci
    scale: rating
    unit: ECI
    interval: 90 # its bounds are the 5th and 95th percentiles of a bootstrap
    role: eci
    composite: true
    file: epoch_capabilities_index/eci_scores.csv
    field: eci
    weight: 0
    reason: Fitted from other boards, DeepSWE among them.
  - id: gpqa-diamond
    name: GPQA Diamond
    aliases: [gpqa]
    url: https://epoch.ai/benchmarks/gpqa-diamond
    category: reasoning
    file: gpqa_diamond.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: "Saturated: the leaders are above 90%, and other evaluators run it too."
  - id: otis-mock-aime
    name: OTIS Mock AIME
    aliases: [otis]
    category: math
    file: otis_mock_aime_2024_2025.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: "Saturated: the leaders solve nearly all of its 45 problems."
  - id: frontiermath
    name: FrontierMath Tiers 1-3 v2
    category: math
    file: frontiermath_tiers_1_3_v2.csv
    field: Best score (across scorers)
    share: true
    weight: 1
    reason: Unpublished problems across mathematics.
  - id: frontiermath-v1
    name: FrontierMath Tiers 1-3
    aliases: [frontiermath]
    category: math
    superseded_by: frontiermath
    file: frontiermath.csv
    field: Best score (across scorers)
    share: true
    weight: 1
    reason: Unpublished problems across mathematics.
  - id: frontiermath-tier-4
    name: FrontierMath Tier 4 v2
    category: math
    file: frontiermath_tier_4_v2.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: Overlaps Tiers 1-3, on a few dozen problems.
  - id: frontiermath-tier-4-v1
    name: FrontierMath Tier 4
    aliases: [frontiermath-tier-4]
    category: math
    superseded_by: frontiermath-tier-4
    file: frontiermath_tier_4.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: Overlaps Tiers 1-3, on a few dozen problems.
  - id: frontiermath-erdos
    name: FrontierMath Erdős
    category: math
    file: frontiermath_erdos.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: Narrow, and overlaps the other FrontierMath sets.
  - id: simpleqa-verified
    name: SimpleQA Verified
    aliases: [simpleqa]
    category: knowledge
    file: simpleqa_verified.csv
    field: Best score (across scorers)
    share: true
    weight: 1
    reason: Short factual questions on many subjects.
  - id: epoch-swe-bench-verified
    name: SWE-bench Verified (Epoch)
    category: coding
    file: swe_bench_verified.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: The same tasks as the SWE-bench board, run by Epoch.
  - id: mirrorcode
    name: MirrorCode
    category: coding
    file: mirrorcode.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: "Narrow: a small set of very long tasks."
  - id: chess-puzzles
    name: Chess Puzzles
    aliases: [chess]
    category: reasoning
    file: chess_puzzles.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: "Narrow: one game."
  - id: mystery-game-puzzles
    name: Mystery Game Puzzles
    category: reasoning
    file: mystery_game_puzzles.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: "Narrow: one game."
  - id: ebr-bench
    name: EBR-bench
    category: agents
    file: ebr_bench.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: "Narrow: one game."
  - id: furniture-assembly
    name: Furniture Assembly
    category: vision
    file: furniture_assembly.csv
    field: Best score (across scorers)
    share: true
    weight: 0.5
    reason: "Narrow: one kind of task."
  - id: arc-agi-1
    name: ARC-AGI-1
    publisher: ARC Prize
    url: https://arcprize.org/leaderboard
    category: reasoning
    file: arc_agi_external.csv
    field: Score
    share: true
    weight: 0.5
    reason: Saturated, and overlaps ARC-AGI-2.
  - id: arc-agi-2
    name: ARC-AGI-2
    aliases: [arc, arc-agi]
    publisher: ARC Prize
    url: https://arcprize.org/leaderboard
    category: reasoning
    file: arc_agi_2_external.csv
    field: Score
    share: true
    weight: 1
    reason: Novel puzzles, verified on a held-out set.
  - id: simplebench
    name: SimpleBench
    publisher: SimpleBench
    url: https://simple-bench.com/
    category: reasoning
    file: simplebench_external.csv
    field: Score (AVG@5)
    share: true
    weight: 1
    reason: Everyday reasoning on private questions.
  - id: critpt
    name: CritPt
    publisher: Artificial Analysis
    url: https://artificialanalysis.ai/evaluations/critpt
    category: reasoning
    file: critpt_external.csv
    field: Accuracy
    share: true
    copy_of: aa-critpt
    weight: 0.5
    reason: "Narrow: research physics. Epoch's copy of Artificial Analysis's runs."
  - id: proofbench
    name: ProofBench
    publisher: Vals AI
    category: math
    file: proofbench_external.csv
    field: Accuracy
    share: true
    weight: 0.5
    reason: "Narrow: formal proofs."
  - id: weirdml-v3
    name: WeirdML v3
    publisher: WeirdML
    url: https://htihle.github.io/weirdml.html
    category: coding
    file: weirdml_v3_external.csv
    field: Score
    share: true
    weight: 1
    reason: Unusual machine-learning tasks, each model in its maker's coding agent.
  - id: weirdml
    name: WeirdML
    publisher: WeirdML
    url: https://htihle.github.io/weirdml.html
    category: coding
    file: weirdml_external.csv
    field: Accuracy
    share: true
    superseded_by: weirdml-v3
    retired: true
    weight: 1
    reason: Unusual machine-learning tasks, solved by writing and running code.
  - id: gso
    name: GSO
    publisher: GSO
    url: https://gso-bench.github.io/
    category: coding
    file: gso_external.csv
    field: Score OPT@1
    share: true
    weight: 0.5
    reason: "Narrow: performance optimisation."
  - id: scicode
    name: SciCode
    publisher: Artificial Analysis
    url: https://artificialanalysis.ai/evaluations/scicode
    category: coding
    file: scicode_external.csv
    field: Score
    share: true
    copy_of: aa-scicode
    weight: 0.5
    reason: "Narrow: scientific code. Epoch's copy of Artificial Analysis's runs."
  - id: frontierswe
    name: FrontierSWE
    publisher: FrontierSWE
    category: coding
    file: frontierswe_external.csv
    field: Score
    share: true
    weight: 0.5
    reason: "Narrow: a small set of very long tasks."
  - id: apex-agents
    name: APEX-Agents
    aliases: [apex]
    publisher: Mercor
    category: agents
    file: apex_agents_external.csv
    field: Pass@1 score
    share: true
    weight: 1
    reason: Long professional tasks in several fields.
  - id: metr-time-horizon
    name: METR Time Horizon
    aliases: [metr]
    publisher: METR
    url: https://metr.org/time-horizons/
    category: agents
    scale: points
    unit: minutes
    file: metr_time_horizons_external.csv
    field: Time horizon
    exponential: true
    weight: 0.5
    reason: Overlaps the coding boards, and its scale grows exponentially.
  - id: metr-time-horizon-v1
    name: METR Time Horizon 1.0
    publisher: METR
    url: https://metr.org/time-horizons/
    category: agents
    scale: points
    unit: minutes
    superseded_by: metr-time-horizon
    file: metr_time_horizons_external.csv
    field: Time horizon
    exponential: true
    weight: 0.5
    reason: The older version, whose rows name none.
  - id: osworld-2
    name: OSWorld 2
    aliases: [osworld]
    publisher: OSWorld
    category: agents
    file: osworld_2_external.csv
    field: Binary accuracy
    share: true
    weight: 1
    reason: Long tasks on a real desktop.
  - id: osworld-1
    name: OSWorld
    publisher: OSWorld
    url: https://os-world.github.io/
    category: agents
    superseded_by: osworld-2
    file: os_world_external.csv
    field: Score
    weight: 0.5
    reason: Few models, each in an agent of its own.
  - id: balrog
    name: BALROG
    publisher: BALROG
    url: https://balrogai.com/
    category: agents
    file: balrog_external.csv
    field: Average progress
    share: true
    weight: 0.5
    reason: "Narrow: games."
  - id: cybench
    name: Cybench
    publisher: Cybench
    url: https://cybench.github.io/
    category: agents
    file: cybench_external.csv
    field: Unguided % Solved
    share: true
    weight: 0.5
    reason: "Narrow: security challenges. Figures from system cards are marked self-reported."
  - id: deepresearch-bench
    name: DeepResearch Bench
    publisher: DeepResearch Bench
    category: agents
    file: deepresearchbench_external.csv
    field: Average score
    share: true
    weight: 0.5
    reason: "Narrow: web research."
  - id: posttrainbench
    name: PostTrainBench
    publisher: PostTrainBench
    category: agents
    file: posttrainbench_external.csv
    field: Average (%)
    share: true
    weight: 0.5
    reason: "Narrow: fine-tuning small models."
  - id: vending-bench-2
    name: Vending-Bench 2
    aliases: [vending-bench]
    publisher: Andon Labs
    category: agents
    scale: points
    unit: USD
    file: vending_bench_2_external.csv
    field: Score
    weight: 0.5
    reason: "Narrow: one simulated business."
  - id: fiction-livebench
    name: Fiction.LiveBench 120k
    publisher: Fiction.live
    category: long-context
    file: fictionlivebench_external.csv
    field: "120k token score"
    share: true
    weight: 0.5
    reason: "Narrow: a few dozen questions on long stories."
  - id: epoch-hle
    name: Humanity's Last Exam
    aliases: [hle]
    publisher: Scale AI
    url: https://labs.scale.com/leaderboard/humanitys_last_exam
    category: knowledge
    copy_of: hle
    file: hle_external.csv
    field: Accuracy
    share: true
    weight: 1
    reason: Epoch's copy.
  - id: epoch-rli
    name: Remote Labor Index
    aliases: [rli]
    publisher: Scale AI
    url: https://labs.scale.com/leaderboard/rli
    category: agents
    copy_of: rli
    file: rli_external.csv
    field: Score
    share: true
    weight: 0.5
    reason: Epoch's copy.
  - id: epoch-aider-polyglot
    name: Aider Polyglot
    aliases: [aider]
    publisher: Aider
    url: https://aider.chat/docs/leaderboards/
    category: coding
    copy_of: aider-polyglot
    frozen: true
    file: aider_polyglot_external.csv
    field: Percent correct
    weight: 0
    reason: Epoch's copy.
  - id: epoch-webdev
    name: Arena WebDev
    aliases: [webdev]
    publisher: Arena
    url: https://arena.ai/leaderboard/code
    category: coding
    scale: rating
    unit: score
    role: webdev
    copy_of: arena-webdev
    file: webdev_arena_external.csv
    field: Arena Score
    weight: 0.5
    reason: Epoch's copy.
  - id: epoch-cursorbench
    name: CursorBench
    aliases: [cursorbench]
    publisher: Cursor
    url: https://cursor.com/cursorbench
    category: coding
    role: cursorbench
    copy_of: cursorbench
    file: cursorbench_external.csv
    field: Score
    share: true
    own_lab: cursor
    weight: 1
    reason: Epoch's copy.
  - id: epoch-deepswe
    name: DeepSWE
    aliases: [deepswe]
    publisher: Datacurve
    url: https://deepswe.datacurve.ai/
    category: coding
    role: deepswe
    copy_of: deepswe
    file: deepswe_external.csv
    field: Pass@1
    share: true
    weight: 1
    reason: Epoch's copy.
  - id: epoch-frontiercode
    name: FrontierCode
    aliases: [frontiercode]
    publisher: Cognition
    url: https://cognition.com/frontiercode
    category: coding
    role: frontiercode
    copy_of: frontiercode-1-1
    file: frontiercode_external.csv
    field: Main score
    share: true
    own_lab: cognition
    weight: 1
    reason: Epoch's copy.
  - id: epoch-terminal-bench
    name: Terminal-Bench 2.0
    aliases: [terminal-bench]
    publisher: Terminal-Bench
    url: https://www.tbench.ai/
    category: agents
    role: terminal-bench
    superseded_by: terminal-bench
    file: terminalbench_external.csv
    field: Accuracy mean
    share: true
    version: "2.0"
    weight: 0.5
    reason: Epoch's copy of an older version, where the best agent's score counts and many runs are unverified.

eqbench:
  - id: eq-bench
    name: EQ-Bench 4
    aliases: [eq]
    category: writing
    scale: rating
    unit: Elo
    file: eqbench4/eqbench4_data.js
    field: EQBENCH4_DATA
    version: "4"
    weight: 0.5
    reason: "Narrow: emotional intelligence, judged by a model."
  - id: eq-bench-3
    name: EQ-Bench 3
    aliases: [eq-bench, eq]
    url: https://eqbench.com/eqbench3.html
    category: writing
    scale: rating
    unit: Elo
    superseded_by: eq-bench
    file: eqbench3.js
    field: leaderboardDataEQBench3
    version: "3"
    weight: 0.5
    reason: The older version.
  - id: creative-writing
    name: Creative Writing v3
    url: https://eqbench.com/creative_writing.html
    category: writing
    scale: rating
    unit: Elo
    file: creative_writing.js
    field: leaderboardDataCreativeWritingV3
    version: "3"
    weight: 1
    reason: Stories in many genres, compared in pairs by a model.

evalplus:
  - id: humaneval-plus
    name: HumanEval+
    aliases: [humaneval, evalplus]
    category: coding
    frozen: true
    changed: "2024-12-26"
    weight: 0
    reason: Frozen, with an older field.

frontiercode:
  - id: frontiercode
    name: FrontierCode 2.0
    category: coding
    role: frontiercode
    file: frontier-code-2.0/data.json
    version: "2.0"
    share: true
    weight: 1
    reason: Hard changes to real repositories. Cognition ranks its own models here too.
  - id: frontiercode-1-1
    name: FrontierCode 1.1
    aliases: [frontiercode]
    url: https://cognition.com/blog/frontier-code-1.1
    category: coding
    role: frontiercode
    superseded_by: frontiercode
    file: frontiercode-leaderboard/data.json
    field: v1_1
    version: "1.1"
    share: true
    weight: 1
    reason: The older version.

hermes-index:
  - id: hermes-index
    name: Hermes Index
    aliases: [hermes]
    role: hermes
    composite: true
    weight: 0
    reason: The mean of four other boards.

kagi:
  - id: kagi
    name: Kagi LLM Benchmark
    category: reasoning
    weight: 1
    reason: Unpublished tasks of several kinds, without tools.

livebench:
  - id: livebench
    name: LiveBench
    aliases: [livebench-overall]
    composite: true
    weight: 0
    reason: The weighted mean of its categories.
  - id: livebench-agentic-coding
    name: LiveBench Agentic Coding
    category: coding
    field: Agentic Coding
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-browser
    name: LiveBench Browser
    category: agents
    field: Browser
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-coding
    name: LiveBench Coding
    category: coding
    field: Coding
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-data-analysis
    name: LiveBench Data Analysis
    category: reasoning
    field: Data Analysis
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-design
    name: LiveBench Design
    category: coding
    field: Design
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-instruction-following
    name: LiveBench Instruction Following
    category: instruction-following
    field: IF
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-language
    name: LiveBench Language
    category: writing
    field: Language
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-long-agentic
    name: LiveBench Long Agentic
    category: agents
    field: Long Agentic
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-math
    name: LiveBench Mathematics
    category: math
    field: Mathematics
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-reasoning
    name: LiveBench Reasoning
    category: reasoning
    field: Reasoning
    weight: 0.5
    reason: One of the suites that LiveBench runs together.
  - id: livebench-research
    name: LiveBench Research
    category: knowledge
    field: Research
    weight: 0.5
    reason: One of the suites that LiveBench runs together.

matharena:
  - id: matharena
    name: MathArena
    composite: true
    weight: 0
    reason: Estimated from its competitions.
  - id: aime-2026
    name: AIME 2026
    aliases: [aime]
    url: https://matharena.ai/?comp=aime--aime_2026
    category: math
    file: aime--aime_2026
    weight: 0.5
    reason: "Narrow: one competition."
  - id: hmmt-2026
    name: HMMT February 2026
    aliases: [hmmt]
    url: https://matharena.ai/?comp=hmmt--hmmt_feb_2026
    category: math
    file: hmmt--hmmt_feb_2026
    weight: 0.5
    reason: "Narrow: one competition."
  - id: usamo-2026
    name: USAMO 2026
    aliases: [usamo]
    url: https://matharena.ai/?comp=usamo--usamo_2026
    category: math
    file: usamo--usamo_2026
    weight: 0.5
    reason: "Narrow: one competition."
  - id: matharena-apex
    name: MathArena Apex
    url: https://matharena.ai/?comp=apex--apex_2025
    category: math
    file: apex--apex_2025
    weight: 0.5
    reason: "Narrow: a few very hard problems."
  - id: arxivmath
    name: ArXivMath
    url: https://matharena.ai/?comp=overall--arxivmath
    category: math
    file: overall--arxivmath
    weight: 1
    reason: Research problems, renewed every month.

mmmu:
  - id: mmmu-pro
    name: MMMU-Pro
    category: vision
    frozen: true
    field: pro
    weight: 0
    reason: Its independent results are of an older field; newer ones are self-reported.
  - id: mmmu
    name: MMMU
    category: vision
    frozen: true
    field: validation
    weight: 0
    reason: Its independent results are of an older field; newer ones are self-reported.

openllm:
  - id: openllm
    name: Open LLM Leaderboard v2
    aliases: [open-llm]
    composite: true
    frozen: true
    changed: "2025-03-13"
    field: Average ⬆️
    weight: 0
    reason: The mean of its six boards.
  - id: openllm-bbh
    name: BBH (Open LLM)
    aliases: [bbh]
    category: reasoning
    frozen: true
    changed: "2025-03-13"
    field: BBH
    weight: 0
    reason: Frozen, with an older field of open models.
  - id: openllm-gpqa
    name: GPQA (Open LLM)
    category: reasoning
    frozen: true
    changed: "2025-03-13"
    field: GPQA
    weight: 0
    reason: Frozen, with an older field of open models.
  - id: openllm-musr
    name: MuSR (Open LLM)
    aliases: [musr]
    category: reasoning
    frozen: true
    changed: "2025-03-13"
    field: MUSR
    weight: 0
    reason: Frozen, with an older field of open models.
  - id: openllm-mmlu-pro
    name: MMLU-Pro (Open LLM)
    aliases: [mmlu-pro]
    category: reasoning
    frozen: true
    changed: "2025-03-13"
    field: MMLU-PRO
    weight: 0
    reason: Frozen, with an older field of open models.
  - id: openllm-math
    name: MATH Level 5 (Open LLM)
    category: math
    frozen: true
    changed: "2025-03-13"
    field: MATH Lvl 5
    weight: 0
    reason: Frozen, with an older field of open models.
  - id: openllm-ifeval
    name: IFEval (Open LLM)
    aliases: [ifeval]
    category: instruction-following
    frozen: true
    changed: "2025-03-13"
    field: IFEval
    weight: 0
    reason: Frozen, with an older field of open models.

ruler:
  - id: ruler
    name: RULER
    category: long-context
    frozen: true
    changed: "2025-10-09"
    weight: 0
    reason: Frozen, with an older field.

scale-seal:
  - id: hle-diamond
    name: Humanity's Last Exam Diamond
    url: https://labs.scale.com/leaderboard/hle-diamond
    category: knowledge
    file: hle-diamond
    weight: 1
    reason: Expert questions across many subjects.
  - id: hle
    name: Humanity's Last Exam
    url: https://labs.scale.com/leaderboard/humanitys_last_exam
    category: knowledge
    file: humanitys_last_exam
    superseded_by: hle-diamond
    retired: true
    weight: 1
    reason: Expert questions across many subjects.
  - id: swe-bench-pro
    name: SWE-bench Pro v2
    url: https://labs.scale.com/leaderboard/swe_bench_pro_public_v2
    category: coding
    file: swe_bench_pro_public_v2
    field: mini-swe-agent
    variant: full
    weight: 1
    reason: Long issues in real repositories.
  - id: swe-bench-pro-v1
    name: SWE-bench Pro
    aliases: [swe-bench-pro]
    url: https://labs.scale.com/leaderboard/swe_bench_pro_public
    category: coding
    superseded_by: swe-bench-pro
    file: swe_bench_pro_public
    field: mini-swe-agent
    weight: 1
    reason: The older version.
  - id: swe-atlas
    name: SWE Atlas
    url: https://labs.scale.com/leaderboard/swe-atlas
    category: coding
    file: swe-atlas
    variant: overall
    weight: 1
    reason: Questions, tests and refactoring in real repositories.
  - id: swe-atlas-qna
    name: SWE Atlas Codebase QnA
    url: https://labs.scale.com/leaderboard/sweatlas-qna
    category: coding
    file: sweatlas-qna
    superseded_by: swe-atlas
    retired: true
    weight: 0.5
    reason: "Narrow: questions about a codebase."
  - id: swe-atlas-tests
    name: SWE Atlas Test Writing
    url: https://labs.scale.com/leaderboard/sweatlas-tw
    category: coding
    file: sweatlas-tw
    superseded_by: swe-atlas
    retired: true
    weight: 0.5
    reason: "Narrow: writing tests."
  - id: swe-atlas-refactoring
    name: SWE Atlas Refactoring
    url: https://labs.scale.com/leaderboard/sweatlas-refactoring
    category: coding
    file: sweatlas-refactoring
    superseded_by: swe-atlas
    retired: true
    weight: 0.5
    reason: "Narrow: refactoring."
  - id: mcp-atlas
    name: MCP Atlas
    aliases: [mcp]
    url: https://labs.scale.com/leaderboard/mcp_atlas
    category: agents
    file: mcp_atlas
    weight: 1
    reason: Tool use in several steps across many servers.
  - id: rli
    name: Remote Labor Index
    url: https://labs.scale.com/leaderboard/rli
    category: agents
    file: rli
    weight: 0.5
    reason: "Narrow: few models, on freelance projects."

swebench:
  - id: swe-bench-verified
    name: SWE-bench Verified
    aliases: [swe-bench]
    category: coding
    field: Verified
    weight: 0.5
    reason: Saturated, and other evaluators run it too.

terminal-bench:
  - id: terminal-bench
    name: Terminal-Bench
    aliases: [tbench]
    category: agents
    role: terminal-bench
    version: "4.1"
    weight: 1
    reason: Hard tasks in a terminal. A model's best agent counts.

vals:
  - id: vals-index
    name: Vals Index
    aliases: [vals]
    url: https://www.vals.ai/benchmarks/vals_index
    composite: true
    file: vals_index
    weight: 0
    reason: Made of its other boards.
  - id: vals-finance-agent
    name: Finance Agent v2
    url: https://www.vals.ai/benchmarks/fabv2
    category: agents
    file: fabv2
    weight: 0.5
    reason: "Narrow: financial research."
  - id: vals-vibe-code
    name: Vibe Code Bench
    url: https://www.vals.ai/benchmarks/vibe-code-v1-1-1
    category: coding
    file: vibe-code-v1-1-1
    weight: 1
    reason: Whole web applications, built from a description.
  - id: vals-gpqa
    name: GPQA Diamond (Vals)
    url: https://www.vals.ai/benchmarks/gpqa
    category: reasoning
    file: gpqa
    retired: true
    weight: 0.5
    reason: Saturated, and other evaluators run it too.
  - id: vals-livecodebench
    name: LiveCodeBench (Vals)
    aliases: [livecodebench]
    url: https://www.vals.ai/benchmarks/lcb
    category: coding
    file: lcb
    retired: true
    weight: 0.5
    reason: "Narrow: contest problems."
  - id: vals-mmlu-pro
    name: MMLU-Pro (Vals)
    url: https://www.vals.ai/benchmarks/mmlu_pro
    category: reasoning
    file: mmlu_pro
    weight: 0.5
    reason: Saturated, and other evaluators run it too.
  - id: vals-mmmu
    name: MMMU (Vals)
    url: https://www.vals.ai/benchmarks/mmmu
    category: vision
    file: mmmu
    weight: 0.5
    reason: Overlaps the other MMMU boards.
  - id: vals-swe-bench
    name: SWE-bench Verified (Vals)
    url: https://www.vals.ai/benchmarks/swebench
    category: coding
    file: swebench
    retired: true
    weight: 0.5
    reason: Saturated, and other evaluators run it too.
  - id: vals-terminal-bench
    name: Terminal-Bench 4 (Vals)
    url: https://www.vals.ai/benchmarks/terminal-bench-4
    category: agents
    file: terminal-bench-4
    weight: 0.5
    reason: Overlaps the other Terminal-Bench boards.
