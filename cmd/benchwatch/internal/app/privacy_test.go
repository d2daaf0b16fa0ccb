package app

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/pipeline"
)

// secrets are what only the team may learn: its board, its model and its price.
var secrets = []string{"support tickets", "own-support", "falcon", "1.37"}

func leaks(text string) (found []string) {
	for _, secret := range secrets {
		if strings.Contains(strings.ToLower(text), secret) {
			found = append(found, secret)
		}
	}
	return found
}

// team is an app with an own board and a negotiated price, and a channel in each of two Discord servers.
type team struct {
	*App
	stage   *benchtest.Stage
	slack   *slackfake.Server
	discord *discordfake.Server
}

const ourServer, theirServer = "200000000000000001", "200000000000000002"

// newTeam has run two days. On the second, a model that only its board names took the lead there, and GPT-8 came out.
func newTeam(t *testing.T, public bool) team {
	tm := team{stage: benchtest.NewStage(t), slack: slackfake.New(t, slackfake.Options{Interval: -1}), discord: discordfake.New(t, discordfake.Options{Interval: -1})}
	rows := "model,score\nwren-12,90\nwren-1,50\nwren-2,40\nwren-3,30\nwren-4,20\n"
	file := benchtest.WriteFile(t, "support.csv", rows)
	cfg := tm.stage.Config(t, fmt.Sprintf(`  - {id: support, name: Support tickets, file: %q, category: agents, public: %t}
prices: {gpt-9.1: {input: 1.37, output: 5, public: %[2]t}}
webhooks: [{name: ours, platform: slack, url: %q}]
discord: {bot_token: %q, api_url: %q, servers: [%q]}
`, file, public, tm.slack.WebhookURL("C1"), discordfake.BotToken, tm.discord.APIURL, ourServer))
	tm.App = open(t, t.TempDir(), cfg, tm.stage.Now)
	run := func() {
		if err := tm.Run(t.Context(), pipeline.Options{}, func(message.Message) {}); err != nil {
			t.Fatal(err)
		}
	}
	run()
	if err := tm.refresh(t.Context(), bench.Public, bench.Team); err != nil {
		t.Fatal(err)
	}
	tm.askIn(t, ourServer, "subscribe")
	tm.askIn(t, theirServer, "subscribe")
	if err := os.WriteFile(file, []byte(rows+"Project Falcon ft v3,95\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	tm.stage.Sell("gpt-8", 1)
	tm.stage.Advance(day)
	run()
	if err := tm.refresh(t.Context(), bench.Public, bench.Team); err != nil {
		t.Fatal(err)
	}
	return tm
}

// askIn asks in the server's one channel, which has the server's id.
func (tm team) askIn(t *testing.T, server, text string) string {
	request := bot.Request{Text: text, Channel: bench.Address{Platform: bench.Discord, ID: server}, Guild: server, User: text}
	return tm.discordAnswerer(server).Answer(t.Context(), request).Plain(200, true)
}

func (tm team) heardIn(server string) (text string) {
	for _, p := range tm.discord.Posts(server) {
		text += p.Text
	}
	return text
}

// published is every file of the static export, and the feeds in the data folder.
func (tm team) published(t *testing.T) map[string]string {
	dir, files := t.TempDir(), map[string]string{}
	if err := tm.Site(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(tm.Store.Dir(), "feed.*"))
	_ = filepath.WalkDir(dir, func(path string, d fs.DirEntry, _ error) error {
		if !d.IsDir() && filepath.Ext(path) != ".svg" { // whose coordinates may be any number
			paths = append(paths, path)
		}
		return nil
	})
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[strings.TrimPrefix(path, dir)] = string(text)
	}
	return files
}

func TestOwnBoardsAndNegotiatedPricesStayWithTheTeam(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, false)
	questions := []string{"top", "top agents", "model wren 12", "cost gpt-9.1 chat", "new", "digest", "sources", "why wren 12"}
	var ours string
	outside := tm.published(t)
	outside["news in another server"] = tm.heardIn(theirServer)
	for _, question := range questions {
		ours += tm.askIn(t, ourServer, question)
		outside[question] = tm.askIn(t, theirServer, question)
	}
	outside["autocomplete"] = fmt.Sprint(tm.discordAnswerer(theirServer).Suggest(bot.ModelOption, "proj"))
	url := serve(t, tm.App, ServeOptions{})
	for _, path := range []string{"/", "/healthz", "/metrics", "/api/export.json", "/api/events.json", "/feed.json", "/sources/"} {
		_, outside["GET "+path] = get(t, url+path)
	}
	outside["GET /metrics"] = strings.ReplaceAll(outside["GET /metrics"], "1.37", "") // the process's own figures may be any number
	for where, text := range outside {
		if found := leaks(text); found != nil {
			t.Errorf("%s shows %q", where, found)
		}
	}
	for _, where := range []string{"news in another server", "GET /feed.json", "new"} {
		if !strings.Contains(outside[where], "GPT-8") {
			t.Errorf("%s lacks the public launch", where)
		}
	}
	if found := leaks(ours); len(found) < 3 {
		t.Errorf("the team's own server is shown only %q", found)
	}
	for _, news := range []string{tm.heardIn(ourServer), strings.Join(slackTexts(tm.slack, "C1"), "")} {
		if !strings.Contains(news, "Falcon") || !strings.Contains(news, "GPT-8") {
			t.Errorf("the team heard %q", news)
		}
	}
}

func TestPrivateResultsDoNotMoveAPublicScore(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, false)
	without := open(t, t.TempDir(), tm.stage.Config(t, ""), tm.stage.Now)
	if err := without.Run(t.Context(), pipeline.Options{}, func(message.Message) {}); err != nil {
		t.Fatal(err)
	}
	latest := func(a *App, scope bench.Scope) bench.Point {
		trend, err := a.Store.For(scope).Trend(t.Context(), "wren-12", "2030-01-08")
		if err != nil || len(trend) != 1 {
			t.Fatalf("the trend is %+v: %v", trend, err)
		}
		return trend[0]
	}
	want := latest(without, bench.Team)
	if got := latest(tm.App, bench.Public); got != want {
		t.Errorf("the public standing is %+v, want %+v", got, want)
	}
	if latest(tm.App, bench.Team) == want {
		t.Error("the team's board does not count for the team")
	}
}

func TestWhatIsMarkedPublicIsPublished(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	tm := newTeam(t, true)
	if found := leaks(fmt.Sprint(tm.published(t))); len(found) != len(secrets) {
		t.Errorf("the site shows only %q", found)
	}
}
