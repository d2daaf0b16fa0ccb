package bot_test

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/store"
)

// birds are the fixture's thirteen configurations, best first. On each of six boards the first
// scores 80 and each next one 5 less, so a board's mean is 50 and its deviation 5√14 = 18.708.
var birds = []struct {
	name, effort  string
	input, output float64
	open          bool
}{
	{"Wren 3", "high", 1.25, 10, false},
	{"Heron 2", "", 5, 25, false},
	{"Wren 3", "low", 1.25, 10, false},
	{"Finch 1", "", 0.4, 1.6, true},
	{"Heron 1", "", 10, 30, false},
	{"Wren 2", "", 0.5, 1, true},
	{"Egret 1", "", 0, 0, false},
	{"Ibis 1", "", 1, 2, false},
	{"Kite 1", "", 1, 3, false},
	{"Lark 1", "", 1, 4, false},
	{"Rook 1", "", 1, 5, false},
	{"Swift 1", "", 1, 6, false},
	{"Tern 1", "", 0.1, 0.1, true},
}

var (
	noon    = snapshottest.Today.Time().Add(12 * time.Hour)
	fetched = snapshottest.Today.Time().Add(6 * time.Hour)
	lobby   = bench.Address{Platform: bench.Slack, ID: "C1"}
)

func idOf(name string) string { return strings.ToLower(strings.ReplaceAll(name, " ", "-")) }

func labOf(name string) string {
	if strings.HasPrefix(name, "Heron") {
		return "marsh"
	}
	return "aviary"
}

func offer(name, provider string, input, output float64) bench.Offer {
	return bench.Offer{Subject: bench.Subject{Label: idOf(name)}, Provider: provider, Rates: bench.Rates{Input: input, Output: output}}
}

func run(name, effort string, score float64) bench.Row {
	row := snapshottest.Row(idOf(name), score)
	row.Effort = bench.Effort(effort)
	return row
}

// aviary builds the fixture. Edits see its input, and the catalogue's offers by model name.
func aviary(t testing.TB, edits ...func(*snapshottest.Day, map[string]*bench.Offer)) *bench.Snapshot {
	t.Helper()
	day, known := snapshottest.New(t), map[string]config.Model{}
	for i, id := range []string{"puzzles", "riddles", "mazes", "patches", "compilers", "tests"} {
		info := snapshottest.Counted(id, []bench.Category{bench.Reasoning, bench.Coding}[i/3])
		info.Source, info.Scale, info.URL = "boards", bench.Percent, "https://example.com/"+id
		var rows []bench.Row
		for rank, b := range birds {
			row := run(b.name, b.effort, float64(80-5*rank))
			row.Open, row.Date = b.open, "2030-06-01"
			rows = append(rows, row)
		}
		day.Board(info, rows...).Origin = bench.Origin{Source: "boards", URL: info.URL + ".csv", Payload: "c0ffee", Fetched: fetched}
	}
	catalogue, offers := make([]bench.Offer, 0, len(birds)), map[string]*bench.Offer{}
	for _, b := range birds {
		if known[idOf(b.name)] = (config.Model{Name: b.name, Lab: labOf(b.name)}); b.input > 0 && offers[b.name] == nil {
			catalogue = append(catalogue, offer(b.name, labOf(b.name), b.input, b.output))
			offers[b.name] = &catalogue[len(catalogue)-1]
			offers[b.name].Context, offers[b.name].Open = 128_000, b.open
		}
	}
	offers["Wren 3"].Rates.CacheRead, offers["Wren 3"].Context = bench.Some(0.125), 400_000
	day.Read(bench.ModelsDev, bench.Reading{Offers: catalogue, Origin: bench.Origin{Payload: "beef", Fetched: fetched}})
	day.Sources = []*bench.Source{
		{SourceInfo: bench.SourceInfo{ID: bench.ArtificialAnalysis, Name: "AA", Credit: "Source: AA"}, State: bench.StateOff, Cause: "needs a key"},
		{SourceInfo: bench.SourceInfo{ID: "boards", Name: "Bird Boards", Licence: "CC0", URL: "https://example.com/"},
			State: bench.StateOK, LastSuccess: fetched, Changed: "2030-06-20", Rows: 78},
		{SourceInfo: bench.SourceInfo{ID: bench.LiteLLM, Name: "LiteLLM"}, State: bench.StateOK},
		{SourceInfo: bench.SourceInfo{ID: bench.ModelsDev, Name: "models.dev"}, State: bench.StateOK},
		{SourceInfo: bench.SourceInfo{ID: bench.OpenRouter, Name: "OpenRouter"}, State: bench.StateOK},
	}
	var err error
	if day.Names, err = names.New(known); err != nil {
		t.Fatal(err)
	}
	for _, edit := range edits {
		edit(day, offers)
	}
	return day.Build()
}

// disputed has two other catalogues ask three times the list price of Finch 1.
func disputed(day *snapshottest.Day, _ map[string]*bench.Offer) {
	for _, source := range []string{bench.LiteLLM, bench.OpenRouter} {
		day.Read(source, bench.Reading{Offers: []bench.Offer{offer("Finch 1", "aviary", 1.2, 4.8)}})
	}
}

// withAA adds what a Pro key gives: Quality's inputs and a speed for Wren 3 (high), and images.
func withAA(day *snapshottest.Day, _ map[string]*bench.Offer) {
	for role, score := range map[bench.Role]float64{bench.RoleIntelligence: 52, bench.RoleCorrect: 50, bench.RoleIncorrect: 20} {
		day.Board(bench.BoardInfo{ID: string(role), Name: string(role), Source: bench.ArtificialAnalysis, Role: role, Composite: true}, run("Wren 3", "high", score))
	}
	priced := offer("Wren 3", "", 1.25, 10)
	priced.Effort, priced.Blend721 = bench.EffortHigh, bench.Some(1.125)
	day.Read(bench.ArtificialAnalysis, bench.Reading{Offers: []bench.Offer{priced}, Speeds: []bench.SpeedSample{
		{Subject: priced.Subject, Speed: bench.Speed{TokensPerSecond: bench.Some(100), FirstToken: bench.Some(2)}}}})
	picture := func(label string, score, price float64) bench.Row {
		row := snapshottest.Row(label, score)
		row.Details = []bench.Detail{{Kind: bench.PricePerImage, Value: price}}
		return row
	}
	day.Board(bench.BoardInfo{ID: "images", Name: "AA Images", Source: bench.ArtificialAnalysis, Mode: bench.TextToImage, Scale: bench.Rating},
		picture("Easel 2", 1200, 40), picture("Crayon 1", 1100, 8))
	arenaImages(day, nil)
}

func arenaImages(day *snapshottest.Day, _ map[string]*bench.Offer) {
	day.Board(bench.BoardInfo{ID: "arena-images", Name: "Arena Images", Source: "boards", Mode: bench.TextToImage, Scale: bench.Rating},
		snapshottest.Row("Easel 2", 1010), snapshottest.Row("Crayon 1", 1090))
}

// A session asks one bot, whose clock moves too fast for any flood.
type session struct {
	testing.TB
	*bot.Bot
	store *store.Store
}

func openStore(t testing.TB) *store.Store {
	t.Helper()
	st, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = st.Close() })
	return st
}

func start(t testing.TB, s *bench.Snapshot, st *store.Store) session {
	now := noon
	tick := func() time.Time { now = now.Add(time.Second); return now }
	past := func(context.Context, bench.Day) (*bench.Snapshot, error) { return s, nil }
	return session{t, bot.New(bot.Options{Snapshot: func() *bench.Snapshot { return s }, Store: st, Now: tick, Past: past}), st}
}

// A reply is an answer with checks on it.
type reply struct {
	bot.Reply
	t     testing.TB
	asked string
	text  string // as its reader sees it, with runs of spaces made one
}

func (s session) send(r bot.Request) reply {
	answer, width := s.Answer(s.Context(), r), message.PhoneWidth
	if r.Channel == (bench.Address{}) {
		width = 120
	}
	return reply{answer, s.TB, r.Text, strings.Join(strings.Fields(answer.Plain(width, true)), " ")}
}

// ask is a command in a terminal, and chat one on a phone.
func (s session) ask(text string) reply { return s.send(bot.Request{Text: text}) }

func (s session) chat(text string) reply {
	return s.send(bot.Request{Text: text, Channel: lobby, User: "U1"})
}

func (r reply) has(failed bool, parts []string) reply {
	r.t.Helper()
	if r.Failed != failed {
		r.t.Errorf("%q: Failed is %v:\n%s", r.asked, r.Failed, r.text)
	}
	rest := r.text
	for _, part := range parts {
		_, after, found := strings.Cut(rest, part)
		if !found {
			r.t.Errorf("%q lacks %q, or has it out of order:\n%s", r.asked, part, r.text)
			continue
		}
		rest = after
	}
	return r
}

// says wants an answer with these parts in this order, and refuses a refusal with them.
func (r reply) says(parts ...string) reply    { r.t.Helper(); return r.has(false, parts) }
func (r reply) refuses(parts ...string) reply { r.t.Helper(); return r.has(true, parts) }

func (r reply) lacks(parts ...string) reply {
	r.t.Helper()
	for _, part := range parts {
		if strings.Contains(r.text, part) {
			r.t.Errorf("%q has %q:\n%s", r.asked, part, r.text)
		}
	}
	return r
}

// button is the command of the button whose label begins so.
func (r reply) button(label string) string {
	r.t.Helper()
	for _, b := range r.Buttons {
		if strings.HasPrefix(b.Label, label) {
			return b.Command
		}
	}
	r.t.Fatalf("%q has no button %q: %v", r.asked, label, r.Buttons)
	return ""
}

// data checks the JSON at dotted paths, such as "rows.0.rank". Numbers may be off by a thousandth of theirs.
func (r reply) data(want map[string]any) reply {
	r.t.Helper()
	raw, err := json.Marshal(r.Data)
	var root any
	if err != nil || json.Unmarshal(raw, &root) != nil {
		r.t.Fatalf("%q gives no JSON: %v", r.asked, err)
	}
	for path, value := range want {
		got, found := dig(root, path)
		if n, ok := value.(int); ok {
			value = float64(n)
		}
		a, isNumber := got.(float64)
		b, _ := value.(float64)
		if near := isNumber && b != 0 && math.Abs(a/b-1) < 1e-3; !found || !near && got != value {
			r.t.Errorf("%q: %s is %v, want %v, in %s", r.asked, path, got, value, raw)
		}
	}
	return r
}

// dig follows a path, in which "#" is the length of a list.
func dig(v any, path string) (_ any, found bool) {
	for key := range strings.SplitSeq(path, ".") {
		switch node := v.(type) {
		case map[string]any:
			v, found = node[key]
		case []any:
			var i int
			if key == "#" {
				return float64(len(node)), true
			} else if found = json.Unmarshal([]byte(key), &i) == nil && i < len(node); found {
				v = node[i]
			}
		default:
			found = false
		}
		if !found {
			return nil, false
		}
	}
	return v, true
}

// draws reports whether a command's answer has a picture.
func draws(command string) bool {
	name, _, _ := strings.Cut(command, " ")
	return slices.Contains([]string{"chart", "compare", "media", "trend"}, name)
}

// leftToLongSuite keeps pictures out of the short suite's sweeps, since they are slow under the race detector.
func leftToLongSuite(command string) bool { return testing.Short() && draws(command) }

func swept(commands ...string) []string {
	return slices.DeleteFunc(slices.Clone(commands), leftToLongSuite)
}
