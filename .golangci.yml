version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, usestdlibvars]
  settings:
    # Imports point one way: cmd → {bot, site, pipeline} → digest → {store, templates} → internal.
    # Each rule lists the folders above or beside its own. Tests and internal/testkit are exempt.
    depguard:
      rules:
        bot:
          files: ["${config-path}/bot/**", "!$test"]
          deny:
            - {pkg: benchwatch/cmd, desc: &down "imports point down, see docs/architecture.md"}
            - {pkg: benchwatch/site, desc: *down}
            - {pkg: benchwatch/pipeline, desc: *down}
        site:
          files: ["${config-path}/site/**", "!$test"]
          deny:
            - {pkg: benchwatch/cmd, desc: *down}
            - {pkg: benchwatch/bot, desc: *down}
            - {pkg: benchwatch/pipeline, desc: *down}
        pipeline:
          files: ["${config-path}/pipeline/**", "!$test"]
          deny:
            - {pkg: benchwatch/cmd, desc: *down}
            - {pkg: benchwatch/bot, desc: *down}
            - {pkg: benchwatch/site, desc: *down}
        digest:
          files: ["${config-path}/digest/**", "!$test"]
          deny:
            - {pkg: benchwatch/cmd, desc: *down}
            - {pkg: benchwatch/bot, desc: *down}
            - {pkg: benchwatch/site, desc: *down}
            - {pkg: benchwatch/pipeline, desc: *down}
        store:
          files: ["${config-path}/store/**", "!$test"]
          deny:
            - {pkg: benchwatch/cmd, desc: *down}
            - {pkg: benchwatch/bot, desc: *down}
            - {pkg: benchwatch/site, desc: *down}
            - {pkg: benchwatch/pipeline, desc: *down}
            - {pkg: benchwatch/digest, desc: *down}
            - {pkg: benchwatch/templates, desc: *down}
        templates:
          files: ["${config-path}/templates/**", "!$test"]
          deny:
            - {pkg: benchwatch/cmd, desc: *down}
            - {pkg: benchwatch/bot, desc: *down}
            - {pkg: benchwatch/site, desc: *down}
            - {pkg: benchwatch/pipeline, desc: *down}
            - {pkg: benchwatch/digest, desc: *down}
            - {pkg: benchwatch/store, desc: *down}
        internal:
          files: ["${config-path}/internal/**", "!$test", "!${config-path}/internal/testkit/**"]
          deny:
            - {pkg: benchwatch/cmd, desc: *down}
            - {pkg: benchwatch/bot, desc: *down}
            - {pkg: benchwatch/site, desc: *down}
            - {pkg: benchwatch/pipeline, desc: *down}
            - {pkg: benchwatch/digest, desc: *down}
            - {pkg: benchwatch/store, desc: *down}
            - {pkg: benchwatch/templates, desc: *down}
        testkit:
          files: ["$all", "!$test", "!${config-path}/internal/testkit/**"]
          deny:
            - {pkg: benchwatch/internal/testkit, desc: only tests may import it}
    errcheck:
      exclude-functions: ["(*benchwatch/bot/internal/answer.Refusal).Or"] # it returns its receiver, for chaining
    misspell:
      ignore-rules: [licence]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
