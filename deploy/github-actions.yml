# The daily run, a post to your webhooks and the site on GitHub Pages, with no server.
# docs/operations.md has the steps to set it up.
name: benchwatch

on:
  schedule:
    - cron: "17 6 * * *" # not on the hour, when GitHub delays or drops jobs
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: benchwatch # two at once would each tell the same news

jobs:
  news:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      BENCHWATCH_DATA: data
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Build
        run: make build

      - uses: actions/configure-pages@v6
        id: pages
      - name: Link the news to the site
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          grep -qs '^base_url:' config.yaml || printf '\nbase_url: %s\n' "$BASE_URL" >> config.yaml

      - uses: actions/cache/restore@v5
        with:
          path: saved.db
          key: benchwatch-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: benchwatch-
      - name: Restore the database
        id: restore
        run: |
          if [ -e saved.db ]; then
            bin/benchwatch restore saved.db
          elif [ "$GITHUB_EVENT_NAME" = schedule ]; then
            echo "::error::There is no saved database. Run this workflow by hand to start a new history."
            exit 1
          fi

      - name: Read the sources, post the news and write the site
        env: # add any variable that config.yaml names in url_env
          SLACK_WEBHOOK_URL: ${{ secrets.SLACK_WEBHOOK_URL }}
          DISCORD_WEBHOOK_URL: ${{ secrets.DISCORD_WEBHOOK_URL }}
          TEAMS_WEBHOOK_URL: ${{ secrets.TEAMS_WEBHOOK_URL }}
          JSON_WEBHOOK_URL: ${{ secrets.JSON_WEBHOOK_URL }}
          JSON_WEBHOOK_SECRET: ${{ secrets.JSON_WEBHOOK_SECRET }}
        run: | # the digest stays out of the log, since it may hold your private boards
          status=0
          bin/benchwatch run > /dev/null || status=$?
          bin/benchwatch site public
          exit "$status"

      # Also after a failed run, since the database records which messages went out.
      - name: Back up the database
        id: backup
        if: always() && steps.restore.outcome == 'success'
        run: bin/benchwatch backup saved.db
      - uses: actions/cache/save@v5
        if: always() && steps.backup.outcome == 'success'
        with:
          path: saved.db
          key: benchwatch-${{ github.run_id }}-${{ github.run_attempt }}

      # An undelivered message fails the job, but does not hold the site back.
      - uses: actions/upload-pages-artifact@v4
        id: upload
        if: ${{ !cancelled() && hashFiles('public/index.html') != '' }}
        with:
          path: public
      - uses: actions/deploy-pages@v5
        id: deploy
        if: ${{ !cancelled() && steps.upload.outcome == 'success' }}
