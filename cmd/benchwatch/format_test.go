package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jmoiron/sqlx"
	"github.com/klauspost/compress/zstd"

	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/store"
)

// restored is a shell on a copy of a database that an earlier release wrote.
func restored(t *testing.T, fixture string) *shell {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", fixture))
	if err != nil {
		t.Fatal(err)
	}
	sh := newShell(t)
	sh.data = filepath.Dir(benchtest.WriteFile(t, store.FileName, string(content)))
	return sh
}

// Each fixture holds the demo's days, the last of them still owed to a channel with a watch.
// internal/testkit/makefixture writes that of today's format.
func TestADatabaseOfEveryFormatOpensWhole(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	for format := 1; format <= store.Format; format++ {
		sh, slack := restored(t, fmt.Sprintf("format-%d.db", format)), slackfake.New(t, slackfake.Options{})
		sh.env = map[string]string{"ARTIFICIAL_ANALYSIS_API_KEY": "any", "SLACK_BOT_TOKEN": slackfake.BotToken, "SLACK_API_URL": slack.APIURL}

		has(t, sh.run("events"), `"id":"new_model:kettle-5"`, "Crumpet 3 costs 33% less")
		has(t, sh.run("export", "--date", "2026-11-02"), `"model":"kettle-4"`)
		has(t, sh.run("ask", "cost", "crumpet 3", "chat"), "$0.0038") // 400 tokens at $2 and 300 at $10
		has(t, sh.run("ask", "digest", "2026-11-02"), "now watching")
		for _, endpoint := range newest(t, sh.data).Endpoints {
			sh.run("payload", endpoint.Fetches[0].Payload)
		}
		// On a day when no source has anything new, the only news is that format 1 had another default ranking.
		silence := filepath.Dir(benchtest.WriteFile(t, "index.tsv", ""))
		digest, want := sh.run("run", "--replay", silence, "--date", "2026-12-01"), 0
		if format == 1 {
			has(t, digest, "now follow the calibrated ranking")
			want = 1
		}
		has(t, sh.run("run", "--replay", silence, "--date", "2026-12-02"), "No news")
		if events := sh.run("events"); strings.Count(events, `"date":"2026-12-01"`) != want {
			t.Errorf("format %d should make %d events on opening:\n%s", format, want, events)
		}
		if posts := slack.Posts("C1"); len(posts) == 0 || len(posts[0].Mentions) != 1 {
			t.Fatalf("format %d delivered %+v", format, posts)
		} else {
			has(t, posts[0].Text, "Kettle 5 is new", "$57 a month less") // 30,000 chats, each $0.0019 cheaper
		}
	}
}

// The fixture read two sources at addresses with the token "hunter2", and a third that redirected to
// one. On its second day GPT-9.3 was launched, and Project Falcon led five own boards.
func TestAnUpgradeLosesSecretsAndHidesOwnBoards(t *testing.T) {
	t.Parallel()
	sh := restored(t, "format-1-private.db")
	if !bytes.Contains(unpacked(t, filepath.Join(sh.data, store.FileName)), []byte("hunter2")) {
		t.Fatal("the fixture has no secret to lose")
	}
	has(t, sh.run("events"), "new_model:project-falcon", "new_model:gpt-9.3", "a malformed redirect")

	feed, err := os.ReadFile(filepath.Join(sh.data, "feed.json"))
	if err != nil {
		t.Fatal(err)
	}
	public := sh.run("events", "--public", "--all") + string(feed)
	has(t, public, "new_model:gpt-9.3", "2026-12-27", "2026-12-28", "2026-12-29")
	for _, private := range []string{"falcon", "wren", "support tickets", "hunter2"} {
		if strings.Contains(strings.ToLower(public), private) {
			t.Errorf("%q is public:\n%s", private, public)
		}
	}
	for _, file := range []string{store.FileName, "benchwatch.format-1.db"} {
		if bytes.Contains(unpacked(t, filepath.Join(sh.data, file)), []byte("hunter2")) {
			t.Errorf("%s still holds the token", file)
		}
	}
}

func TestAFailedUpgradeChangesNothing(t *testing.T) {
	t.Parallel()
	sh := restored(t, "format-1-private.db")
	path := filepath.Join(sh.data, store.FileName)
	db := sqlx.MustOpen("sqlite3", path)
	defer db.Close()
	db.MustExec(`CREATE TABLE old_state (key)`) // the upgrade needs that name for its last table
	_, stderr := sh.exits(1, "events")
	has(t, stderr, "unchanged")
	var format, payloads int
	if err := db.QueryRow(`SELECT max(version_id), (SELECT count(*) FROM payloads) FROM goose_db_version`).Scan(&format, &payloads); err != nil || format != 1 {
		t.Fatalf("the format is %d: %v", format, err)
	}
	db.MustExec(`DROP TABLE old_state`)
	has(t, sh.run("events"), "new_model:gpt-9.3")
}

// unpacked is a database's bytes, and those of every value in it that is compressed by itself.
func unpacked(t *testing.T, path string) []byte {
	t.Helper()
	all, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	db := sqlx.MustOpen("sqlite3", path)
	defer db.Close()
	var queries []string
	err = db.Select(&queries, `SELECT 'SELECT ' || c.name || ' FROM ' || t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.type = 'BLOB'`)
	if err != nil {
		t.Fatal(err)
	}
	decoder, _ := zstd.NewReader(nil)
	defer decoder.Close()
	for _, query := range queries {
		var values [][]byte
		if err := db.Select(&values, query); err != nil {
			t.Fatal(err)
		}
		for _, value := range values {
			if all, err = decoder.DecodeAll(value, all); err != nil {
				t.Fatal(err)
			}
		}
	}
	return all
}
