# benchwatch needs no config file. To change something, copy this to config.yaml and uncomment it.
# Values shown without a comment mark are the defaults. `benchwatch validate` checks the file.
# Paths are relative to this file, or begin with ~/. It may have up to 4 MiB, and an unknown or repeated key is an error.
#
# Secrets are better kept in the variables that are named below. Each is enough to switch its part on,
# and wins over this file, which does not expand ${NAME}. HTTPS_PROXY and NO_PROXY are honoured.

# Where others reach the site, for links in digests and feeds.
# base_url: https://bench.example.com
listen: 127.0.0.1:8080
# A folder with your own news.tmpl or pages/.
# templates: .

schedule: # of `serve`
  at: "06:00"
  zone: UTC # an IANA name; it also decides the date of a run
  poll: 30m # how often to look for launches between runs: 5m or more, or off

news:
  ranking: calibrated # or index
  top: 20 # moves within this many places of that ranking are news: 1 to 100
  board_top: 3 # and of a single board: 0 to 20

# Ids are in docs/sources.md. A source that is turned off leaves the data at the next run. `url` replaces
# its built-in address, and may hold a token. `cadence` is daily, weekly or frozen (read once).
# sources:
#   aider: {enabled: false}
#   epoch: {url: "https://mirror.example.com/benchmark_data.zip", cadence: weekly}
#   livebench: {release: "20260625"} # by default the newest that its site lists
#   terminal-bench: {release: "4.1"} # the default, since its API lists no releases
#   # Artificial Analysis's terms are reported to keep its data within the key holder's organisation:
#   # a public feed, site or shared bot that shows it needs their written consent.
#   artificial-analysis: {key: "…"} # or ARTIFICIAL_ANALYSIS_API_KEY
#   openrouter-speed: {key: "…"} # or OPENROUTER_API_KEY

# `benchwatch ask sources ID` lists a source's boards. A weight is 0 to 10, and a change recomputes all history.
# The categories are reasoning, knowledge, math, coding, agents, instruction-following, long-context, vision,
# writing and preference.
# boards:
#   gpqa-diamond: {weight: 0.5, category: knowledge}

# Your own evaluations, from a table or from promptfoo, Inspect or lm-evaluation-harness: docs/own-boards.md.
# own_boards:
#   - id: support
#     name: Support tickets
#     file: support.csv # or a folder of runs; or url
#     category: agents
#     columns: {model: Model, score: Resolved} # only if they are not found by their titles
#     public: false # true lets it reach pages, feeds and any Discord server

# More labs' news feeds, so that a launch links to its announcement. `lab` is optional. They add to the feeds of
# OpenAI, Google DeepMind and Hugging Face, which sources.announcements.url replaces.
# announcements:
#   - {lab: mistral, url: "https://example.com/mistral.xml"}

# Join labels into one model, or keep one apart: docs/sources.md. `benchwatch review` writes these.
# models:
#   our-tuned-model:
#     name: Our tuned model
#     lab: Acme
#     aliases: [ft-support-v3, support-bot]

# Negotiated prices, in USD per million tokens. They are private unless they have `public: true`.
# A model's name replaces its price everywhere. An id with a seller, region or mode prices that offer alone.
# prices:
#   gpt-5: {input: 1.00, output: 8.00, cache_read: 0.10}
#   eu.anthropic.claude-sonnet-4-6: {input: 3.00, output: 15.00, cache_read: 0.30, cache_write: 3.75}

# A variable such as SLACK_WEBHOOK_URL alone gives a daily digest with launch alerts: docs/chat.md. List
# webhooks here to have several, or to filter them. docs/news.md explains the kinds, filters and watches.
# webhooks:
#   - name: engineering # identifies it in the database, so a new name starts from now
#     url_env: ENGINEERING_WEBHOOK_URL # or url
#     platform: slack # or discord, teams, json; needed only if the address does not show it
#     # secret_env: ENGINEERING_WEBHOOK_SECRET # or secret; signs the posts of the platform json
#     mode: digest # or alerts; without mode, every and at, a digest after each run and launches at once
#     every: monday # day, week or a weekday; without it, the digest follows each run
#     at: "09:00"
#     zone: Europe/Berlin # UTC unless given
#     kinds: [new_model, price, retiring, rank]
#     labs: [openai, anthropic]
#     categories: [coding]
#     boards: [chess-puzzles] # also the moves on these minor built-in boards
#     open: false
#     top: 20
#     ranking: index
#     quiet_days: false # true posts a digest even without news
#     ping: S0123456789 # one Slack user group or Discord role
#     watch: # by name or by an offer's id; cached and written are shares or tokens of the input
#       - {model: gpt-5, workload: agent, per_day: 5000}
#       - {model: azure/gpt-4.1, monthly_input: 900M, monthly_output: 60M, cached: 70%, written: 5%}
#     # Limits on advice, as in `/bench help rules`. `only` may also name open, for open weights.
#     rules: {only: [openai, anthropic], sellers: [azure, bedrock], never: [gpt-5-nano], needs: [tools]}

slack: # docs/chat.md
  managers: members # who may change a channel's subscriptions: members (not guests), admins, or listed (only allow)
#   allow: [U0123456789] # user ids that always may
#   bot_token: "…" # or SLACK_BOT_TOKEN
#   app_token: "…" # or SLACK_APP_TOKEN
#   signing_secret: "…" # or SLACK_SIGNING_SECRET
#   api_url: https://proxy.example.com/api/ # or SLACK_API_URL

# discord: # docs/chat.md
#   bot_token: "…" # or DISCORD_BOT_TOKEN
#   public_key: "…" # or DISCORD_PUBLIC_KEY
#   servers: ["123456789012345678"] # your own, which see your private boards and prices; Developer Mode shows Copy Server ID
#   api_url: https://proxy.example.com/api/v10 # or DISCORD_API_URL
