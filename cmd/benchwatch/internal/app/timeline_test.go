package app

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/pipeline"
	"benchwatch/templates"
)

// timeline is the real days from August to November, as four channels heard them.
type timeline struct {
	*App
	slack   *slackfake.Server
	digests map[bench.Day]string
	events  []bench.Event
	august  *bench.Snapshot // on its last recorded day
}

func runTimeline(t *testing.T) timeline {
	recording := testenv.Shared(t, "recordings/full")
	tl := timeline{slack: slackfake.New(t, slackfake.Options{Interval: -1}), digests: map[bench.Day]string{}}
	cfg, err := config.Load(benchtest.WriteFile(t, "config.yaml", fmt.Sprintf(`webhooks:
  - {name: top, platform: slack, url: %q, mode: alerts, kinds: [new_model], top: 20}
  - {name: ping, platform: slack, url: %q, ping: S123}
  - {name: weekly, platform: slack, url: %q, every: sunday, at: "05:00", zone: UTC}
  - name: watches
    platform: slack
    url: %q
    mode: alerts
    kinds: [missed_run]
    watch: [gpt-5, gpt-5.5, claude-opus-4.6, claude-sonnet-4.6, gemini-3-pro, gemini-3.1-pro, gpt-5.4, claude-haiku-4.5]
`, tl.slack.WebhookURL("C1"), tl.slack.WebhookURL("C2"), tl.slack.WebhookURL("C3"), tl.slack.WebhookURL("C4"))), func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	clock := standin.NewClock(bench.Day("2026-08-06").Time())
	tl.App = open(t, t.TempDir(), cfg, clock.Now)
	days, err := pipeline.Days(recording)
	if err != nil {
		t.Fatal(err)
	}
	for _, date := range days {
		if date < "2026-08-06" || date == "2026-08-08" || date == "2026-08-18" { // on those two nothing happened
			continue
		}
		clock.Advance(date.Time().Add(6 * time.Hour).Sub(clock.Now()))
		show := func(m message.Message) { tl.digests[date] = m.Plain(80, false) }
		if err := tl.Run(t.Context(), pipeline.Options{Replay: recording, Date: date}, show); err != nil {
			t.Fatal(err)
		}
	}
	if tl.august, err = tl.Pipeline.Snapshot(t.Context(), "2026-08-20", bench.Public); err != nil {
		t.Fatal(err)
	}
	if tl.events, err = tl.Store.Events(t.Context(), ""); err != nil {
		t.Fatal(err)
	}
	return tl
}

// told is the events of a kind on a model.
func (tl timeline) told(kind bench.Kind, model string) []bench.Event {
	return slices.DeleteFunc(slices.Clone(tl.events), func(e bench.Event) bool { return e.Kind != kind || e.Model != model })
}

func (tl timeline) heard(channel string) (text string) {
	for _, p := range tl.slack.Posts(channel) {
		text += p.Text + "\n"
	}
	return text
}

func says(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
			t.Errorf("%q is there: %t, in:\n%s", part, absent, text)
		}
	}
}

func lineCount(text string) int {
	return len(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }))
}

func TestTheNewsOfTheFullTimeline(t *testing.T) {
	t.Parallel()
	tl := runTimeline(t)
	t.Run("every launch that matters is told once", func(t *testing.T) {
		november, err := tl.Pipeline.Snapshot(t.Context(), "", bench.Public)
		if err != nil {
			t.Fatal(err)
		}
		models := strings.Fields(`solar-pro-4 muse-glimmer-30b nemotron-3.5-lightning-30b grok-4.6 qwen3.8-2.4t gemini-3.7-flash qwen3.8-27b glm-5.3
			claude-opus-5.5 gpt-6-astra gemini-4-neon claude-fable-5.2`)
		for _, m := range november.Models {
			if tl.august.Model(m.ID) == nil && m.CalibratedRank > 0 && m.CalibratedRank <= 20 {
				models = append(models, m.ID)
			}
		}
		for _, model := range models {
			if n := len(tl.told(bench.NewModel, model)); n != 1 {
				t.Errorf("%s is announced %d times", model, n)
			}
		}
	})
	t.Run("a digest is short, and starts no rumour", func(t *testing.T) {
		for date, text := range tl.digests {
			if n := lineCount(text); n > 15 {
				t.Errorf("the digest of %s has %d lines", date, n)
			}
			says(t, text, "!auto-detected")
		}
		title, _, _ := strings.Cut(tl.digests["2026-08-13"], "\n")
		says(t, title, "Gemini 3.7 Flash")
	})
	t.Run("the top twenty", func(t *testing.T) {
		says(t, tl.heard("C1"), "Grok 4.6 is new", "Gemini 3.7 Flash is new", "GLM-5.3 is new", "!LFM2.5", "!Nemotron", "!Muse Glimmer")
	})
	t.Run("only major launches ping", func(t *testing.T) {
		pings := 0
		for _, p := range tl.slack.Posts("C2") {
			if len(p.Mentions) > 0 && strings.Contains(p.Text, "news, 2026-08-") {
				pings++
				says(t, p.Text, "🆕")
			}
		}
		if pings < 3 || pings > 5 { // of ten days with a launch
			t.Errorf("%d pings in August", pings)
		}
	})
	t.Run("follow-ups", func(t *testing.T) {
		if !slices.ContainsFunc(tl.told(bench.FollowUp, "grok-4.6"), func(e bench.Event) bool { return strings.Contains(e.Text, "$2 in / $6 out") }) {
			t.Error("Grok 4.6's price is not told")
		}
		if !slices.ContainsFunc(tl.told(bench.FollowUp, "qwen3.8-27b"), func(e bench.Event) bool { return e.Facts.FirstScore }) {
			t.Error("Qwen3.8 27B's first score is not told")
		}
	})
	t.Run("a better snapshot", func(t *testing.T) {
		says(t, tl.digests["2026-08-12"], "DeepSeek V4 Pro is clearly better", "where the last had")
	})
	t.Run("the market price", func(t *testing.T) {
		told := tl.told(bench.PriceChange, "gemini-3.6-flash")
		if len(told) != 1 {
			t.Fatalf("%d price events", len(told))
		}
		says(t, told[0].Text, "50% less", "$0.75 in / $3.75 out", "Google still lists $1.50")
	})
	t.Run("the weekly says what is known when it is posted", func(t *testing.T) {
		posts := tl.slack.Posts("C3")
		i := slices.IndexFunc(posts, func(p slackfake.Post) bool { return strings.Contains(p.Text, "2026-08-10 to 2026-08-16") })
		if i < 0 {
			t.Fatalf("there is none among:\n%s", tl.heard("C3"))
		}
		says(t, posts[i].Text, "$0.75 in / $3.75 out", "$2 in / $6 out", "!no list price", "Standings", "await scores")
		if n := lineCount(posts[i].Text); n > 15 {
			t.Errorf("it has %d lines", n)
		}
	})
	t.Run("eight watches", func(t *testing.T) {
		equals := map[string]int{}
		for _, e := range tl.events {
			if e.Kind == bench.CheaperEqual && e.Date <= "2026-08-20" {
				equals[e.Model]++
				if equals[e.Model] > 2 {
					t.Errorf("a third for one model: %s", e.Text)
				}
			}
		}
		august, _, _ := strings.Cut(tl.heard("C4"), "2026-11-")
		if n := strings.Count(august, "cheaper equal"); n > 5 {
			t.Errorf("%d lines in:\n%s", n, august)
		}
	})
	t.Run("silences have their reasons", func(t *testing.T) {
		silences, err := tl.Store.Silences(t.Context(), "2026-08-07")
		if err != nil || len(silences) == 0 {
			t.Fatal(len(silences), err)
		}
		for _, s := range silences {
			if tl.Pipeline.Words.Say("silent."+string(s.Reason), templates.Fields{}) == "" {
				t.Fatalf("%q has no words", s.Reason)
			}
		}
	})
}
