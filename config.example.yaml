# benchwatch needs no config file. To change something, copy this to config.yaml and uncomment it.
# Values shown without a comment mark are the defaults. `benchwatch validate` checks the file, and
# docs/config.md lists the environment variables, which are the better place for secrets.

# Where others reach the site, for links in digests and feeds.
# base_url: https://bench.example.com
listen: 127.0.0.1:8080
# A folder with your own news.tmpl or pages/, from where this file is.
# templates: .

schedule: # of `serve`
  at: "06:00"
  zone: UTC
  poll: 30m # how often to look for launches between runs: 5m or more, or off

news:
  ranking: calibrated # or index
  top: 20 # moves within this many places of that ranking are news
  board_top: 3 # and of a single board; 0 for none

# Ids are in docs/sources.md.
# sources:
#   aider: {enabled: false}
#   epoch: {url: "https://mirror.example.com/benchmark_data.zip", cadence: weekly}
#   livebench: {release: "20260625"}
#   # Artificial Analysis's terms are reported to keep its data within the key holder's organisation:
#   # a public feed, site or shared bot that shows it needs their written consent.
#   artificial-analysis: {key: "…"} # or ARTIFICIAL_ANALYSIS_API_KEY
#   openrouter-speed: {key: "…"} # or OPENROUTER_API_KEY

# Ids are in docs/boards.md. A change recomputes all history.
# boards:
#   gpqa-diamond: {weight: 0.5, category: knowledge}

# Your own evaluations, from a CSV or JSON file or URL: docs/own-boards.md.
# own_boards:
#   - id: support
#     name: Support tickets
#     file: support.csv
#     category: agents
#     columns: {model: Model, score: Resolved}
#     public: false # true lets it reach pages, feeds and any Discord server

# More labs' news feeds, so that a launch links to its announcement.
# announcements:
#   - {lab: mistral, url: "https://example.com/mistral.xml"}

# Join labels into one model, or keep one apart: docs/names.md. `benchwatch review` writes these.
# models:
#   our-tuned-model:
#     name: Our tuned model
#     aliases: [ft-support-v3, support-bot]

# Negotiated prices, in USD per million tokens. They are private unless they have `public: true`.
# prices:
#   gpt-5: {input: 1.00, output: 8.00, cache_read: 0.10}
#   eu.anthropic.claude-sonnet-4-6: {input: 3.00, output: 15.00, cache_read: 0.30, cache_write: 3.75} # that offer alone

# SLACK_WEBHOOK_URL or DISCORD_WEBHOOK_URL alone gives a daily digest with launch alerts. List
# webhooks here to have several, or to filter: docs/delivery.md.
# webhooks:
#   - name: engineering
#     url_env: ENGINEERING_WEBHOOK_URL # or url
#     platform: slack # needed only if the address does not show it
#     mode: digest # or alerts
#     every: monday # day, week or a weekday; without it, the digest follows each run
#     at: "09:00"
#     zone: Europe/Berlin
#     kinds: [new_model, price, retiring, rank]
#     labs: [openai, anthropic]
#     categories: [coding]
#     boards: [chess-puzzles] # also the moves on these minor boards
#     open: false
#     top: 20
#     ranking: index
#     quiet_days: false
#     ping: S0123456789 # one Slack user group or Discord role
#     watch:
#       - {model: gpt-5, workload: agent, per_day: 5000}
#       - {model: azure/gpt-4.1, monthly_input: 900M, monthly_output: 60M, cached: 70%, written: 5%}
#     rules: {only: [openai, anthropic], sellers: [azure, bedrock], never: [gpt-5-nano], needs: [tools]} # docs/stack.md

slack: # docs/slack.md
  managers: members # who may change a channel's subscriptions: members, admins or listed
#   allow: [U0123456789] # user ids that always may
#   bot_token: "…" # or SLACK_BOT_TOKEN
#   app_token: "…" # or SLACK_APP_TOKEN
#   signing_secret: "…" # or SLACK_SIGNING_SECRET
#   api_url: https://proxy.example.com/api/ # or SLACK_API_URL

# discord: # docs/discord.md
#   bot_token: "…" # or DISCORD_BOT_TOKEN
#   public_key: "…" # or DISCORD_PUBLIC_KEY
#   servers: ["123456789012345678"] # your own, which see your private boards and prices
#   api_url: https://proxy.example.com/api/v10 # or DISCORD_API_URL
