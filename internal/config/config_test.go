package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"benchwatch/internal/bench"
)

func load(t *testing.T, text string, env map[string]string) (*Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path, func(name string) string { return env[name] })
}

func TestTheExampleIsTheDefaultsAndEveryCommentedSettingWorks(t *testing.T) {
	example, err := os.ReadFile("../../config.example.yaml")
	if err != nil {
		t.Fatal(err)
	}
	got, err := load(t, string(example), nil)
	if d := cmp.Diff(Default(), got); err != nil || d != "" {
		t.Fatalf("%v\n%s", err, d)
	}
	uncommented := regexp.MustCompile(`(?m)^# ([a-z_]+:|  )`).ReplaceAllString(string(example), "$1")
	tokens := map[string]string{ // in place of the example's dots
		"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_APP_TOKEN": "xapp-1", "SLACK_SIGNING_SECRET": "1", "DISCORD_BOT_TOKEN": "1", "DISCORD_PUBLIC_KEY": strings.Repeat("0", 64),
	}
	if got, err = load(t, uncommented, tokens); err != nil {
		t.Fatal(err)
	}
	for field, value := range reflect.ValueOf(*got).Fields() {
		if value.IsZero() {
			t.Errorf("the example does not show %s", field.Name)
		}
	}
}

func TestAFileAsPeopleTypeItMeansTheSame(t *testing.T) {
	want, err := load(t, "schedule: {at: \"17:00\", zone: Europe/Berlin, poll: 0s}\nnews: {board_top: 5, ranking: calibrated}\nmodels: {a: {aliases: [b, \"c (x, y)\"]}}\nwebhooks: [{name: a, url_env: A, watch: [{model: d}, {model: e}]}]", nil)
	if err != nil {
		t.Fatal(err)
	}
	got, err := load(t, "\ufeff---\r\n\r\nSchedule:\r\n  At: 5pm\r\n  zone: europe/berlin\r\n  poll: Off\r\nNEWS:\r\n  board-top: \"5\"\r\n  ranking: Calibrated\r\nmodels:\r\n  a:\r\n    aliases: b, c (x, y)\r\nprices:\r\nwebhooks: [{name: a, url_env: A, watch: 'd, e'}]", nil)
	if err != nil {
		t.Fatal(err)
	}
	if got.Daily() != want.Daily() {
		t.Errorf("the run is %s, want %s", got.Daily(), want.Daily())
	}
	got.Schedule.At, got.Schedule.Zone = want.Schedule.At, want.Schedule.Zone
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}

func TestAFaultGetsOneLineWithItsCauseAndNoSecret(t *testing.T) {
	for text, want := range map[string]string{
		"shedule: {}":                                 `line 1: unknown key "shedule": did you mean "schedule"?`,
		"news:\n  top: lots":                          "line 2: news.top must be a whole number",
		"news: {top: 0}":                              "news.top: use 1 to 100",
		"schedule: {zone: Mars/Olympus}":              "not a time zone",
		"schedule: {poll: 1m}":                        "use 5m or more",
		"news:\n\ttop: 5":                             "indent with plain spaces",
		"news: {}\nnews: {}":                          "already defined",
		"news: {}\n---\nlisten: x":                    "a second YAML document",
		"prices: {a: {input: \"1,5\"}}":               "with a point for decimals",
		"prices: {a: {input: 1}}":                     "give input and output",
		"webhooks: [https://example.com/hunter2]":     "webhooks must be",
		"webhooks: [{name: a, url: hunter2}]":         "must be a whole address",
		"slack: {bot_token: [hunter2]}":               "slack.bot_token must be text",
		"webhooks: [{name: a, url_env: A, kinds: x}]": "use one of new_model",
		strings.Repeat("#", maxFileSize+1):            "larger than 4 MiB",
		"a: " + strings.Repeat("[", 20_000):           "depth",
	} {
		_, err := load(t, text, nil)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "\n") || strings.Contains(got, "hunter2") {
			t.Errorf("%.40q gave %q, want %q", text, got, want)
		}
	}
}

func TestVariablesAloneSwitchPartsOn(t *testing.T) {
	env := map[string]string{"SLACK_WEBHOOK_URL": " https://example.com/hunter2\n", "ARTIFICIAL_ANALYSIS_API_KEY": "hunter2", "DISCORD_BOT_TOKEN": "hunter2"}
	c, err := Load("", func(name string) string { return env[name] })
	if err != nil {
		t.Fatal(err)
	}
	channel := c.Webhooks[0].Channel()
	if channel.Platform != bench.SlackWebhook || !channel.Digest.Launches || c.Webhooks[0].URL != "https://example.com/hunter2" ||
		c.Sources[bench.ArtificialAnalysis].Key == "" || c.Discord.BotToken == "" {
		t.Errorf("got %+v", c)
	}
	if printed := fmt.Sprintf("%v %+v", c, channel); strings.Contains(printed, "hunter2") {
		t.Errorf("a secret prints: %s", printed)
	}
}

func TestTodayIsInTheSchedulesZone(t *testing.T) {
	c, err := load(t, "schedule: {zone: Pacific/Auckland}", nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := c.Today(time.Date(2030, 1, 1, 18, 0, 0, 0, time.UTC)); got != "2030-01-02" {
		t.Errorf("got %s", got)
	}
}

func TestAPathMayBeginAtHome(t *testing.T) {
	c, err := load(t, "own_boards: [{id: a, file: ~/b.csv}]", map[string]string{"HOME": "/home/team"})
	if err != nil || c.OwnBoards[0].File != "/home/team/b.csv" {
		t.Errorf("got %+v, %v", c, err)
	}
}
