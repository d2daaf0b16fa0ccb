package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/demo"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/store"
)

var keep = flag.String("keep", "", "write a database of today's format to this file, for testdata")

// TestKeepADatabase makes a fixture: the demo's days, the last of them still owed to a channel.
func TestKeepADatabase(t *testing.T) {
	if *keep == "" {
		t.Skip("skipped: makes a fixture when given -keep FILE")
	}
	sh, recording, days := newShell(t), benchtest.DemoRecording(t), demo.Days()
	sh.env["ARTIFICIAL_ANALYSIS_API_KEY"] = "any"
	sh.run("replay", recording, "--to", string(days[len(days)-2]))
	withStore(t, sh.data, func(st *store.Store) error {
		return st.UpdateChannel(t.Context(), bench.Address{Platform: bench.Slack, ID: "C1"}, func(c *bench.Channel) error {
			c.Digest = &bench.Subscription{Launches: true, Ping: "S123"}
			c.Watches = []bench.Watch{{Model: "crumpet-3", Workload: bench.Workloads[0], PerDay: 1000}}
			return nil
		})
	})
	sh.run("run", "--replay", recording)
	sh.run("backup", *keep)
}

func TestADatabaseOfEveryFormatOpensWhole(t *testing.T) {
	t.Parallel()
	fixtures, _ := filepath.Glob("testdata/format-*.db")
	migrations, _ := filepath.Glob("../../store/migrations/*.sql")
	if len(fixtures) != len(migrations) {
		t.Fatalf("%d formats have %d fixtures: make one with -run KeepADatabase -keep FILE", len(migrations), len(fixtures))
	}
	for _, fixture := range fixtures {
		sh, slack := newShell(t), slackfake.New(t, slackfake.Options{})
		content, err := os.ReadFile(fixture)
		if err != nil {
			t.Fatal(err)
		}
		sh.data = filepath.Dir(benchtest.WriteFile(t, store.FileName, string(content)))
		sh.env = map[string]string{"ARTIFICIAL_ANALYSIS_API_KEY": "any", "SLACK_BOT_TOKEN": slackfake.BotToken, "SLACK_API_URL": slack.APIURL}

		has(t, sh.run("events"), `"id":"new_model:kettle-5"`, "Crumpet 3 costs 33% less")
		has(t, sh.run("export", "--date", "2026-11-02"), `"model":"kettle-4"`)
		has(t, sh.run("ask", "cost", "crumpet 3", "chat"), "$0.0038") // 400 tokens at $2 and 300 at $10
		has(t, sh.run("ask", "digest", "2026-11-02"), "now watching")
		for _, part := range newest(t, sh.data).Endpoints {
			sh.run("payload", part.Fetches[0].Payload)
		}

		// On a day when no source has anything new, only the owed message goes out.
		silence := filepath.Dir(benchtest.WriteFile(t, "index.tsv", ""))
		if digest := sh.run("run", "--replay", silence, "--date", "2026-12-01"); strings.Contains(digest, "is new") {
			t.Errorf("%s repeats news:\n%s", fixture, digest)
		}
		if posts := slack.Posts("C1"); len(posts) == 0 || len(posts[0].Mentions) != 1 {
			t.Fatalf("%s delivered %+v", fixture, posts)
		} else {
			has(t, posts[0].Text, "Kettle 5 is new", "$57 a month less") // 30,000 chats, each $0.0019 cheaper
		}
	}
}
