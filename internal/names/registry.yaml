# What the rules cannot know. A model needs no entry to be resolved: an entry marks it as known, fixes
# its spelling, or records an exception. This file is model-written. A lab has these keys:
#
#   name, aliases   how publishers write the lab
#   shops, resells  the catalogues' providers that are its own; whether they also sell other labs' models
#   families        how it writes names, with # for the version and * for a tier. Each may have tiers (words
#                   that are always names), settings (words that are efforts), dated (a date names a model)
#                   and closed (whatever precedes the name is a seller).
#   models, media   "Name", or "Name = alias, $premium alias". The id is the name in lower case, and a date
#                   in the name keeps that release apart.

# Sellers and quantisers whose names stand before a model's, as in "databricks-gpt-5".
hosts: [accounts, aihubmix, alicloud, azure, baseten, bedrock, cerebras, chutes, cloudflare, coding, databricks, deepinfra,
  duo chat, fireworks, fw, global, groq, hf, lmstudio, models, nebius, novita, nvidia nim, ollama, openrouter, parasail, pro,
  redhatai, sambanova, siliconflow, snowflake, tee, together, umans, unsloth, venice, vertex, e2ee]

# The family that a first word leaves out.
implied: {opus: claude, sonnet: claude, haiku: claude, fable: claude, mythos: claude}

labs:
  openai:
    name: OpenAI
    families:
      "GPT-#": {closed: true, settings: [max, medium]}
      "o#": {settings: [max, medium]}
      ChatGPT: {}
      Codex: {}
      Sora: {}
      DALL: {}
    models:
      - GPT-3.5 Turbo
      - GPT-3.5 Turbo Instruct
      - GPT-4
      - GPT-4 Turbo = gpt-4-1106, gpt-4-0125
      - GPT-4o
      - GPT-4o (May 2024)
      - GPT-4o (Nov 2024)
      - GPT-4o mini
      - ChatGPT-4o = GPT-4o (ChatGPT), GPT-4o (chatgpt-4o-latest)
      - GPT-4.1
      - GPT-4.1 mini
      - GPT-4.1 nano
      - GPT-4.5
      - GPT-5
      - GPT-5 mini
      - GPT-5 nano
      - GPT-5 Pro
      - GPT-5 Chat
      - GPT-5 Codex
      - GPT-5.1
      - GPT-5.1 Chat = GPT-5.1 Instant
      - GPT-5.1 Codex
      - GPT-5.1 Codex Max
      - GPT-5.1 Codex mini
      - GPT-5.2
      - GPT-5.2 Chat = GPT-5.2 Instant
      - GPT-5.2 Codex
      - GPT-5.2 Pro
      - GPT-5.3 Chat = GPT-5.3 Instant
      - GPT-5.3 Codex
      - GPT-5.3 Codex Spark
      - GPT-5.4
      - GPT-5.4 mini
      - GPT-5.4 nano
      - GPT-5.4 Pro
      - GPT-5.5
      - GPT-5.5 Instant = gpt-5.5-chat
      - GPT-5.5 Pro
      - GPT-5.6 Luna
      - GPT-5.6 Luna Pro
      - GPT-5.6 Sol = gpt-5.6
      - GPT-5.6 Sol Pro
      - GPT-5.6 Terra
      - GPT-5.6 Terra Pro
      - gpt-oss-20b
      - gpt-oss-120b
      - gpt-oss-safeguard-20b
      - gpt-oss-safeguard-120b
      - o1
      - o1-preview
      - o1-mini
      - o1-pro
      - o3
      - o3-mini
      - o3-pro
      - o3-deep-research
      - o4-mini
      - o4-mini-deep-research
    media: [DALL-E 2, DALL-E 3, GPT Image 1, GPT Image 1 Mini, GPT Image 1.5, GPT Image 2, Sora, Sora 2, Sora 2 Pro]

  anthropic:
    name: Anthropic
    families:
      "Claude * #": {closed: true, settings: [max, medium]}
    models:
      - Claude 2
      - Claude 2.1
      - Claude Instant
      - Claude 3 Haiku
      - Claude 3 Sonnet
      - Claude 3 Opus
      - Claude 3.5 Haiku
      - Claude 3.5 Sonnet = claude-3.5-sonnet-v2
      - Claude 3.5 Sonnet (June 2024) = claude-3.5-sonnet-june
      - Claude 3.7 Sonnet
      - Claude Haiku 4.5
      - Claude Sonnet 4
      - Claude Sonnet 4.5
      - Claude Sonnet 4.6
      - Claude Sonnet 5
      - Claude Opus 4
      - Claude Opus 4.1
      - Claude Opus 4.5
      - Claude Opus 4.6
      - Claude Opus 4.7
      - Claude Opus 4.8
      - Claude Opus 5
      - Claude Fable 5

  google:
    name: Google
    aliases: [Google DeepMind, DeepMind]
    shops: [gemini, Google AI Studio]
    families:
      "Gemini #": {closed: true, settings: [max, medium]}
      "Gemma #": {}
      "Imagen #": {}
      "Veo #": {}
      PaLM: {}
    models:
      - Gemini 1.0 Pro
      - Gemini 1.5 Flash
      - Gemini 1.5 Flash-8B
      - Gemini 1.5 Pro
      - Gemini 2.0 Flash
      - Gemini 2.0 Flash Thinking
      - Gemini 2.0 Flash-Lite
      - Gemini 2.0 Pro
      - Gemini 2.5 Flash
      - Gemini 2.5 Flash-Lite
      - Gemini 2.5 Pro
      - Gemini 3 Flash
      - Gemini 3 Pro
      - Gemini 3 Deep Think
      - Gemini 3.1 Flash-Lite
      - Gemini 3.1 Pro
      - Gemini 3.5 Flash
      - Gemini 3.5 Flash-Lite
      - Gemini 3.6 Flash
      - Gemini 4 Neon = cobalt-c-high-1p00
      - Gemma 2 2B
      - Gemma 2 9B
      - Gemma 2 27B
      - Gemma 3 1B
      - Gemma 3 4B
      - Gemma 3 12B
      - Gemma 3 27B
      - Gemma 3n E2B
      - Gemma 3n E4B
      - Gemma 4 E2B
      - Gemma 4 E4B
      - Gemma 4 12B
      - Gemma 4 26B A4B
      - Gemma 4 31B
    media:
      - Imagen 3 = imagen-3.0-generate
      - Imagen 4 = imagen-4.0-generate, Imagen 4 Standard
      - Imagen 4 Fast = imagen-4.0-fast-generate
      - Imagen 4 Ultra = imagen-4.0-ultra-generate
      - Nano Banana = Gemini 2.5 Flash Image
      - Nano Banana Pro = Gemini 3 Pro Image
      - Nano Banana 2 = Gemini 3.1 Flash Image
      - Veo 2
      - Veo 3
      - Veo 3 Fast
      - Veo 3.1
      - Veo 3.1 Fast

  xai:
    name: xAI
    aliases: [SpaceXAI]
    families:
      "Grok #": {closed: true, tiers: [fast], settings: [max, medium]}
    models:
      - Grok 2
      - Grok 3 = $grok-3-fast
      - Grok 3 mini = $grok-3-mini-fast
      - Grok 4
      - Grok 4 Fast = grok-4-fast-chat
      - Grok 4.1
      - Grok 4.1 Fast
      - Grok 4.20 = grok-4.2, grok-4.20-v2
      - Grok 4.20 Multi-Agent
      - Grok 4.3
      - Grok 4.5
      - Grok Build 0.1
      - Grok Code Fast 1

  meta:
    name: Meta
    aliases: [Meta Llama, Facebook, Meta Superintelligence Labs]
    shops: [llama]
    families:
      "Llama #": {}
      CodeLlama: {}
      Muse: {settings: [max, medium]}
    models:
      - Llama 2 7B
      - Llama 2 13B
      - Llama 2 70B
      - Llama 3 8B
      - Llama 3 70B
      - Llama 3.1 8B
      - Llama 3.1 70B
      - Llama 3.1 405B
      - Llama 3.2 1B
      - Llama 3.2 3B
      - Llama 3.2 11B Vision = llama-3.2-11b
      - Llama 3.2 90B Vision = llama-3.2-90b
      - Llama 3.3 70B
      - Llama 4 Maverick = llama-4-maverick-17b
      - Llama 4 Scout = llama-4-scout-17b
      - Llama Guard 4 12B
      - Muse Spark
      - Muse Spark 1.1
      - Muse Spark 1.2

  deepseek:
    name: DeepSeek
    families:
      "DeepSeek V#": {settings: [max, medium]}
    models:
      - DeepSeek V2.5
      - DeepSeek V3
      - DeepSeek V3 0324 = DeepSeek V3 (March 2025)
      - DeepSeek V3.1
      - DeepSeek V3.1 Terminus
      - DeepSeek V3.2
      - DeepSeek V3.2 Exp
      - DeepSeek V3.2 Speciale
      - DeepSeek V4 Flash
      - DeepSeek V4 Pro
      - DeepSeek R1 = deepseek-r1-671b
      - DeepSeek R1 0528 = DeepSeek R1 (May 2025)
      - DeepSeek R1 0528 Qwen3 8B = deepseek-r1-distill-qwen3-8b
      - DeepSeek R1 Distill Llama 8B
      - DeepSeek R1 Distill Llama 70B = deepseek-r1-70b
      - DeepSeek R1 Distill Qwen 1.5B = deepseek-r1-distill-qwen-1-5b, deepseek-r1-1.5b
      - DeepSeek R1 Distill Qwen 7B = deepseek-r1-7b
      - DeepSeek R1 Distill Qwen 14B = deepseek-r1-14b
      - DeepSeek R1 Distill Qwen 32B = deepseek-r1-32b

  alibaba:
    name: Alibaba
    aliases: [Qwen, Alibaba Cloud, Alibaba ATH, Tongyi]
    shops: [dashscope]
    resells: true
    families:
      "Qwen#": {tiers: [max]}
      QwQ: {}
      QVQ: {}
      "Wan #": {}
    models:
      - Qwen Flash
      - Qwen Max
      - Qwen Plus
      - Qwen Turbo
      - Qwen2.5 7B
      - Qwen2.5 7B 1M
      - Qwen2.5 14B
      - Qwen2.5 14B 1M
      - Qwen2.5 32B
      - Qwen2.5 72B
      - Qwen2.5 Coder 7B
      - Qwen2.5 Coder 32B
      - Qwen2.5 Max = qwen-max-2025-01-25
      - Qwen2.5 VL 7B
      - Qwen2.5 VL 32B
      - Qwen2.5 VL 72B
      - QwQ 32B
      - QwQ 32B Preview
      - Qwen3 4B
      - Qwen3 4B 2507
      - Qwen3 4B Thinking 2507
      - Qwen3 8B
      - Qwen3 14B
      - Qwen3 32B
      - Qwen3 30B A3B
      - Qwen3 30B A3B 2507 = qwen3-30b-a3b-instruct
      - Qwen3 30B A3B Thinking 2507
      - Qwen3 235B A22B = qwen3-235b-a22b-diff
      - Qwen3 235B A22B 2507 = qwen3-235b-a22b-instruct
      - Qwen3 235B A22B Thinking 2507
      - Qwen3 Coder 30B A3B
      - Qwen3 Coder 480B A35B = qwen3-coder
      - Qwen3 Coder Flash
      - Qwen3 Coder Next
      - Qwen3 Coder Plus
      - Qwen3 Max
      - Qwen3 Next 80B A3B
      - Qwen3 Next 80B A3B Thinking
      - Qwen3 Omni 30B A3B
      - Qwen3 Omni 30B A3B Thinking
      - Qwen3 VL 4B
      - Qwen3 VL 4B Thinking
      - Qwen3 VL 8B
      - Qwen3 VL 8B Thinking
      - Qwen3 VL 30B A3B
      - Qwen3 VL 30B A3B Thinking
      - Qwen3 VL 32B
      - Qwen3 VL 32B Thinking
      - Qwen3 VL 235B A22B
      - Qwen3 VL 235B A22B Thinking
      - Qwen3 VL Plus
      - Qwen3.5 4B
      - Qwen3.5 9B
      - Qwen3.5 27B
      - Qwen3.5 35B A3B
      - Qwen3.5 122B A10B
      - Qwen3.5 397B A17B
      - Qwen3.5 Flash
      - Qwen3.5 Max
      - Qwen3.5 Plus
      - Qwen3.6 27B
      - Qwen3.6 35B A3B
      - Qwen3.6 Flash
      - Qwen3.6 Max
      - Qwen3.6 Plus
      - Qwen3.7 Flash
      - Qwen3.7 Max
      - Qwen3.7 Plus
      - Qwen3.8 Max

  moonshot:
    name: Moonshot AI
    aliases: [Kimi]
    families:
      "Kimi K#": {settings: [max, medium]}
    models:
      - Kimi K2
      - Kimi K2 0905 = Kimi K2 (Sep 2025), $kimi-k2-turbo
      - Kimi K2 Thinking = $kimi-k2-thinking-turbo, $kimi-k2-turbo-thinking
      - Kimi K2.5 = kimi-k2.5-instant
      - Kimi K2.6
      - Kimi K2.7 Code = kimi-k2.7
      - Kimi K3

  zai:
    name: Z.ai
    aliases: [Zhipu, zai-org, THUDM]
    families:
      "GLM-#": {settings: [max, medium]}
      ChatGLM: {}
    models:
      - GLM-4.5
      - GLM-4.5 Air
      - GLM-4.5 Flash
      - GLM-4.5V
      - GLM-4.6
      - GLM-4.6V
      - GLM-4.7
      - GLM-4.7 Flash
      - GLM-4.7 FlashX
      - GLM-5
      - GLM-5 Turbo
      - GLM-5V Turbo
      - GLM-5.1
      - GLM-5.2

  minimax:
    name: MiniMax
    families:
      "MiniMax M#": {}
      Hailuo: {}
    models:
      - MiniMax M1
      - MiniMax M2
      - MiniMax M2.1
      - MiniMax M2.5
      - MiniMax M2.7
      - MiniMax M3

  mistral:
    name: Mistral AI
    shops: [codestral]
    families:
      Mistral: {tiers: [medium], dated: true}
      Codestral: {dated: true}
      Devstral: {tiers: [medium], dated: true}
      Magistral: {tiers: [medium], dated: true}
      Ministral: {tiers: [reasoning], dated: true}
      Mixtral: {}
      Pixtral: {}
      Voxtral: {}
    models:
      - Mistral 7B = open-mistral-7b
      - Mistral Nemo = mistral-nemo-2407, open-mistral-nemo, open-mistral-nemo-2407, mistral-nemo-12b, mistral-nemo-12b-2407
      - Mistral Saba = mistral-saba-2502, mistral-saba-24b
      - Mistral Large 2402
      - Mistral Large 2407 = Mistral Large 2
      - Mistral Large 2411 = Mistral Large 2 (Nov 2024), Mistral Large 2.1
      - Mistral Large 3 = mistral-large-2512
      - Mistral Medium 3 = mistral-medium-2505
      - Mistral Medium 3.1 = mistral-medium-2508
      - Mistral Medium 3.5 = mistral-medium-2604
      - Mistral Small 3 = mistral-small-2501, mistral-small-24b-2501
      - Mistral Small 3.1 = mistral-small-2503, mistral-small-3.1-24b
      - Mistral Small 3.2 = mistral-small-2506, mistral-small-3.2-24b
      - Mistral Small 4 = mistral-small-2603
      - Codestral 2405
      - Codestral 2501
      - Codestral 2508
      - Devstral 2 = devstral-2512
      - Devstral Medium = devstral-medium-2507
      - Devstral Small 2505
      - Devstral Small 2507
      - Devstral Small 2 = devstral-small-2512, labs-devstral-small-2512, devstral-small-2-24b
      - Magistral Medium 2506 = Magistral Medium 1
      - Magistral Medium 1.2 = magistral-medium-2509
      - Magistral Small 2506 = Magistral Small 1
      - Magistral Small 1.2 = magistral-small-2509
      - Ministral 3 3B = ministral-3b-2512
      - Ministral 3 8B = ministral-8b-2512
      - Ministral 3 14B = ministral-14b-2512, ministral-14b
      - Mixtral 8x7B = open-mixtral-8x7b
      - Mixtral 8x22B = open-mixtral-8x22b
      - Pixtral 12B
      - Pixtral Large

  amazon:
    name: Amazon
    aliases: [AWS]
    shops: [nova, amazon-nova, amazon-bedrock, bedrock, bedrock-converse]
    resells: true
    families:
      "Nova #": {settings: [medium]}
    models: [Nova Micro, Nova Lite, Nova Pro, Nova Premier, Nova 2 Lite, Nova 2 Omni, Nova 2 Pro]

  microsoft:
    name: Microsoft
    shops: [azure, azure-ai]
    resells: true
    families:
      "Phi-#": {tiers: [medium, reasoning]}
      MAI: {}
    models: [Phi-4 = phi-4-14b, Phi-4 mini, Phi-4 Multimodal, Phi-4 Reasoning, Phi-4 mini Reasoning]

  nvidia:
    name: NVIDIA
    resells: true
    families:
      "Nemotron #": {}
    models:
      - Llama 3.1 Nemotron 70B
      - Llama 3.1 Nemotron Ultra 253B
      - Llama 3.3 Nemotron Super 49B = llama-3.3-nemotron-49b-super
      - Llama 3.3 Nemotron Super 49B v1.5 = llama-nemotron-super-49b-v1.5
      - Nemotron Nano 9B v2
      - Nemotron Nano 12B v2 VL
      - Nemotron 3 Nano 4B
      - Nemotron 3 Nano 30B A3B = nemotron-3-nano
      - Nemotron 3 Nano Omni 30B A3B
      - Nemotron 3 Super 120B A12B
      - Nemotron 3 Ultra 550B A55B

  cohere:
    name: Cohere
    aliases: [C4AI, CohereForAI, CohereLabs]
    shops: [cohere-chat]
    families:
      Command: {tiers: [reasoning]}
      Aya: {}
      North: {}
    models: [Command A, Command A+, Command A Reasoning, Command R, Command R+, Command R7B, North Mini Code]

  xiaomi:
    name: Xiaomi
    aliases: [XiaomiMiMo]
    families:
      "MiMo V#": {}
    models: [MiMo V2 Flash, MiMo V2 Omni, MiMo V2 Pro, MiMo V2.5, MiMo V2.5 Pro]

  bytedance:
    name: ByteDance
    aliases: [ByteDance Seed, Doubao, Dola]
    shops: [volcengine]
    resells: true
    families:
      "Seed #": {}
      "Seedream #": {}
      "Seedance #": {}
    models: [Seed 1.6, Seed 1.6 Flash, Seed 1.8, Seed 2.0 Lite, Seed 2.0 Mini, Seed 2.0 Pro, Seed OSS 36B]

  tencent:
    name: Tencent
    shops: [tencent-tokenhub]
    resells: true
    families: {Hunyuan: {}, "Hy#": {}}
    models: [Hunyuan A13B, Hy3, Hy3 Preview]

  stepfun:
    name: StepFun
    families: {"Step #": {}}
    models: [Step 3, Step 3.5 Flash, Step 3.5 Flash 2603, Step 3.7 Flash]

  baidu:
    name: Baidu
    families: {"ERNIE #": {}}
    models: [ERNIE 4.5 21B A3B, ERNIE 4.5 21B A3B Thinking, ERNIE 4.5 300B A47B, ERNIE 5.0]

  inclusionai:
    name: InclusionAI
    aliases: [Ant Group]
    shops: [bailing]
    families: {"Ling #": {}, "Ring #": {}}
    models: [Ling 1T, Ling 2.6 1T, Ling 2.6 Flash, Ling 3.0 Flash, Ring 1T, Ring 2.6 1T]

  perplexity:
    name: Perplexity
    families: {Sonar: {tiers: [reasoning]}}
    models: [Sonar, Sonar Pro, Sonar Reasoning, Sonar Reasoning Pro, Sonar Deep Research]

  upstage:
    name: Upstage
    families: {Solar: {}}
    models: [Solar Mini, Solar Pro 2, Solar Pro 3]

  thinking-machines:
    name: Thinking Machines
    families: {Inkling: {settings: [max, medium]}}
    models: [Inkling, Inkling Small]

  abacus: {name: Abacus.AI, families: {Smaug: {}, Dracarys: {}}}
  ai21: {name: AI21 Labs, families: {"Jamba #": {tiers: [reasoning]}}}
  allenai: {name: Ai2, aliases: [Allen Institute for AI], families: {"Olmo #": {tiers: [think]}, Molmo: {}, Tulu: {}}}
  arcee: {name: Arcee AI, families: {Trinity: {tiers: [thinking]}}, models: [Trinity Large, Trinity Large Thinking]}
  black-forest-labs: {name: Black Forest Labs, aliases: [BFL], families: {"FLUX.#": {}}, media: [FLUX1.1 Pro, FLUX.2 Dev, FLUX.2 Flex, FLUX.2 Max, FLUX.2 Pro]}
  cognition: {name: Cognition, families: {"SWE-#": {}}}
  cursor: {name: Cursor, aliases: [Anysphere], families: {"Composer #": {}}, models: [Composer 2.5]}
  ibm: {name: IBM, aliases: [IBM Granite], shops: [watsonx], resells: true, families: {"Granite #": {}}}
  inception: {name: Inception, families: {"Mercury #": {}}, models: [Mercury 2]}
  kuaishou: {name: Kuaishou, aliases: [Kwaipilot, KwaiKAT, KlingAI], families: {KAT: {}, "Kling #": {}}}
  lg: {name: LG AI Research, aliases: [LGAI EXAONE], families: {"EXAONE #": {}}}
  liquid: {name: Liquid AI, families: {"LFM#": {tiers: [thinking]}}}
  luma: {name: Luma AI}
  meituan: {name: Meituan, aliases: [LongCat, Meituan LongCat], families: {"LongCat #": {}}, models: [LongCat Flash Chat, LongCat 2.0]}
  nous:
    name: Nous Research
    families: {"Hermes #": {}}
    models:
      - Hermes 3 70B = hermes-3-llama-3.1-70b
      - Hermes 3 405B = hermes-3-llama-3.1-405b
      - Hermes 4 70B = hermes-4-llama-3.1-70b
      - Hermes 4 405B = hermes-4-llama-3.1-405b
  openbmb: {name: OpenBMB, families: {MiniCPM: {}}}
  poolside: {name: Poolside, families: {Laguna: {}}, models: [Laguna S 2.1, Laguna XS 2.1]}
  reka: {name: Reka AI, families: {Reka: {}}}
  sakana: {name: Sakana AI, families: {Fugu: {}}, models: [Fugu Ultra]}
  stability: {name: Stability AI}
  tii: {name: TII, aliases: [Technology Innovation Institute, TII UAE], families: {Falcon: {}}}
  writer: {name: Writer, families: {Palmyra: {}}}
  01-ai: {name: 01.AI, families: {Yi: {}}}
