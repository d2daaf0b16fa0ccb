# A GitHub workflow for your own repository. It fails when a model that the code calls ends within 60 days.
# It also runs weekly, since a date comes nearer while the code stands still. It has not been run on GitHub itself.
name: models
on:
  pull_request:
  schedule:
    - cron: "23 7 * * 1"
permissions:
  contents: read
jobs:
  scan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with: {path: code}
      - uses: actions/checkout@v6
        with: {repository: YOUR-ORG/benchwatch, path: benchwatch} # your copy; a private one needs a token
      - uses: actions/setup-go@v6
        with: {go-version-file: benchwatch/go.mod, cache-dependency-path: benchwatch/go.sum}
      - run: make -C benchwatch build
      - run: benchwatch/bin/benchwatch scan --within 60 code
