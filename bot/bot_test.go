package bot_test

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
)

func TestHelp(t *testing.T) {
	s := start(t, nil, nil)
	overview := s.chat("").says("/bench").data(map[string]any{"commands.#": 24})
	for _, c := range bot.Commands() {
		overview.says(c.Example)
		if c.Name != "help" {
			s.ask("help "+c.Name).says(c.Summary, c.Usage, c.Example)
			s.ask(c.Name + " --help").says(c.Usage)
		}
	}
}

func TestNonsenseGetsAnExample(t *testing.T) {
	s := start(t, aviary(t), nil)
	for _, text := range []string{"make me a sandwich", "hi", "🙂", "'; DROP TABLE events; --", "\x00\xff"} {
		s.chat(text).refuses("did not understand", "top 5 coding", "help")
	}
	s.chat(strings.Repeat("top ", 1000)).refuses("500 characters")
	s.chat(s.chat("tpo 2").refuses("Do you mean").button("top 2")).says("Top 2")
	s.chat("cost").refuses("Name a model", "For example: /bench cost gpt-5").data(map[string]any{"error": "Name a model."})
	s.chat("how much does wren 3 cost").says("Cost of Wren 3")
	s.chat("what is the best coding model?").says("/bench top coding")
	s.chat("cost wren 3 vs heron 2 chat").says("Costs side by side", "Wren 3 $0.0035", "Heron 2 $0.0095")
	s.chat("cheapest").says("by price")
	s.chat("best model under $1").says("Best models under $1")
	s.chat("top3").says("Top 3 by calibrated score")
	s.chat("coding").says("in coding")
}

func TestWithoutDataEveryCommandSaysSo(t *testing.T) {
	bare := session{t, bot.New(bot.Options{}), nil}
	for _, c := range bot.Commands() {
		if r := bare.chat(c.Example).lacks("went wrong"); r.Failed == (c.Name == "help") {
			t.Errorf("%s: %s", c.Example, r.text)
		}
	}
	bare.ask("top").refuses("no data yet", "benchwatch run")
	for _, text := range []string{"new", "digest", "trend wren 3"} {
		start(t, aviary(t), nil).ask(text).refuses("No history")
	}
	early := start(t, nil, openStore(t))
	early.chat("subscribe lab openai").says("Subscribed")
	early.chat("watch wren 3").refuses("no data yet")
}

func TestAFloodSlowsOnlyItsSender(t *testing.T) {
	now := noon
	s := session{t, bot.New(bot.Options{Now: func() time.Time { return now }}), nil}
	for range 40 {
		s.chat("help").says()
	}
	s.chat("help").refuses("too quickly", "1 second")
	s.send(bot.Request{Text: "help", Channel: lobby, User: "U2"}).says()
	for range 100 {
		s.ask("help").says()
	}
	now = now.Add(time.Second)
	s.chat("help").says()
	s.chat("help").refuses("too quickly")
}

func TestAFailureCostsOneReplyAndShowsNoDetail(t *testing.T) {
	var log bytes.Buffer
	snapshot, st, panics := aviary(t), openStore(t), 0
	s := session{t, bot.New(bot.Options{
		Snapshot: func() *bench.Snapshot { return snapshot }, Store: st,
		Log: slog.New(slog.NewTextHandler(&log, nil)), OnPanic: func() { panics++ },
	}), st}
	s.send(bot.Request{Text: "subscribe", Channel: lobby, User: "U1", Authorise: func(context.Context) error { panic("loose feather") }}).
		refuses("went wrong").lacks("feather")
	s.chat("top").says("Wren 3")
	_ = st.Close()
	s.chat("new").refuses("went wrong").lacks("sql")
	if panics != 1 {
		t.Errorf("OnPanic was called %d times, want 1", panics)
	}
	if got := log.String(); !strings.Contains(got, "loose feather") || !strings.Contains(got, "database is closed") {
		t.Errorf("the log lacks a cause:\n%s", got)
	}
}

func TestAnswersFollowTheSnapshot(t *testing.T) {
	snapshot := aviary(t)
	s := session{t, bot.New(bot.Options{Snapshot: func() *bench.Snapshot { return snapshot }}), nil}
	s.ask("model easel 2").refuses("no model")
	snapshot = aviary(t, withAA)
	s.ask("model easel 2").says("$40 per 1,000 images")
}

func TestAnswersLinkToTheSite(t *testing.T) {
	snapshot, cfg := aviary(t), config.Default()
	cfg.BaseURL, cfg.News.Ranking = "https://bench.example.com", bench.Calibrated
	s := session{t, bot.New(bot.Options{Snapshot: func() *bench.Snapshot { return snapshot }, Config: cfg}), nil}
	for text, want := range map[string]string{"top": "/", "model wren 3": "/models/wren-3/", "sources": "/sources/"} {
		if got := s.chat(text).More.URL; got != cfg.BaseURL+want {
			t.Errorf("%s links to %q, want %s", text, got, want)
		}
	}
	s.chat(s.chat("top").says("by calibrated score").button("By index")).says("by index")
}

func TestManyUsersAtOnce(t *testing.T) {
	snapshot := aviary(t)
	s := session{t, bot.New(bot.Options{Snapshot: func() *bench.Snapshot { return snapshot }, Store: history(t)}), nil}
	var users sync.WaitGroup
	for _, b := range birds {
		users.Go(func() {
			for _, text := range []string{"watch " + b.name, "top open", "new", "digest", "chart", "model " + b.name} {
				s.send(bot.Request{Text: text, Channel: lobby, User: b.name}).says()
			}
		})
	}
	users.Wait()
	s.chat("subscriptions").data(map[string]any{"watches.#": 12})
}

func TestSuggest(t *testing.T) {
	s := start(t, aviary(t), nil)
	for _, c := range []struct {
		kind        bot.OptionKind
		typed, want string
	}{
		{bot.ModelOption, "fin", "finch-1"}, {bot.ModelOption, "", "wren-3"}, {bot.BoardOption, "cod", "coding"}, {bot.BoardOption, "PUZ", "puzzles"},
		{bot.MeasureOption, "cost of ag", "agent"}, {bot.LabOption, "aviary,ma", "aviary,marsh"},
		{bot.ZoneOption, "new york", "America/New_York"}, {bot.ZoneOption, "pacific/fiji", "Pacific/Fiji"},
	} {
		if got := s.Suggest(c.kind, c.typed); len(got) > 25 || !slices.ContainsFunc(got, func(choice bot.Choice) bool { return choice.Value == c.want }) {
			t.Errorf("%q suggests %v, want %s", c.typed, got, c.want)
		}
	}
	for _, zone := range s.Suggest(bot.ZoneOption, "") {
		if _, err := bench.Zone(zone.Value); err != nil {
			t.Error(err)
		}
	}
}

// Whatever typed options a platform offers, the text that they make must be understood.
func TestEveryTypedOptionMakesACommand(t *testing.T) {
	s := start(t, aviary(t, withAA), history(t))
	samples := map[string]string{
		"model": "wren-3", "with": "heron-2", "and": "finch-1", "board": "coding", "on": "puzzles", "count": "5", "under": "2.5", "context": "100k",
		"input": "12k", "output": "600", "per_day": "50k", "days": "20", "x": "chat", "y": "calibrated", "date": "2030-06-20", "source": "boards",
		"command": "top", "lab": "marsh", "kinds": "new models, ranks", "labs": "aviary,marsh", "top": "10", "at": "17:30", "zone": "Asia/Tokyo", "ping": "S0TEAM",
		"only": "marsh, aviary", "never": "heron-1", "drop": "marsh", "question": "who is best",
	}
	for _, c := range bot.Commands() {
		if leftToLongSuite(c.Name) {
			continue
		}
		required, every := map[string]string{}, map[string]string{}
		for _, o := range c.Options {
			if every[o.Name] = samples[o.Name]; o.Kind == bot.FlagOption {
				every[o.Name] = "true"
			} else if o.Choices != nil {
				every[o.Name] = o.Choices[0].Value
			}
			if o.Required {
				required[o.Name] = every[o.Name]
			}
		}
		s.chat(c.Text(every)).says()
		for _, o := range c.Options {
			required[o.Name] = every[o.Name]
			if c.Name != "unwatch" {
				s.chat(c.Text(required)).says()
			}
			if !o.Required {
				delete(required, o.Name)
			}
		}
	}
}

// wellFormed checks what every reply promises to the platforms.
func wellFormed(r reply) {
	r.t.Helper()
	r.lacks("went wrong").data(nil)
	if r.text == "" || r.Data == nil || len(r.Share) > message.MaxCommand || len(r.Buttons) > 24 {
		r.t.Errorf("%q: share %q, %d buttons, data %v: %s", r.asked, r.Share, len(r.Buttons), r.Data, r.text)
	}
	for _, b := range r.Buttons {
		if b.Label == "" || len(b.Command) > message.MaxCommand {
			r.t.Errorf("%q has the button %+v", r.asked, b)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for _, c := range bot.Commands() {
		if !leftToLongSuite(c.Name) {
			f.Add(strings.NewReplacer("gpt-5", "wren 3", "opus 5", "heron 2").Replace(c.Example))
		}
	}
	snapshot, st := aviary(f, withAA, disputed), history(f)
	s := start(f, snapshot, st)
	f.Fuzz(func(t *testing.T, text string) {
		s.TB = t
		wellFormed(s.chat(text))
	})
}
