package digest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

func TestFilters(t *testing.T) {
	events := map[string]bench.Event{
		"launch":     {Kind: bench.NewModel, Model: "a", Lab: "teapot", Expected: 3},
		"price":      {Kind: bench.PriceChange, Model: "b", Lab: "puddle", Open: true, Rank: 30, Categories: []bench.Category{bench.Math}},
		"fall":       {Kind: bench.RankChange, Model: "c", Board: "index", Rank: 9, From: bench.Some(4), To: bench.Some(9)},
		"calibrated": {Kind: bench.RankChange, Model: "c", Board: "calibrated", Audience: bench.OtherRanking},
		"stale":      {Kind: bench.SourceStale, Source: "arena"},
		"private":    {Kind: bench.Retiring, Model: "b", Audience: bench.Watchers},
	}
	for want, filter := range map[string]bench.Filter{
		"fall launch price stale":       {},
		"stale":                         {Kinds: []bench.Kind{bench.SourceStale, bench.Retiring}},
		"launch":                        {Labs: []string{"teapot"}},
		"price":                         {Open: true, Categories: []bench.Category{bench.Math}},
		"fall launch":                   {Top: 5},
		"calibrated launch price stale": {Ranking: bench.Calibrated},
	} {
		var got []string
		for name, e := range events {
			if Matches(filter, e) {
				got = append(got, name)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("%+v lets through %v, want %s", filter, got, want)
		}
	}
}

func TestTheBusiestDayFitsFifteenLinesAndSaysWhatItLeftOut(t *testing.T) {
	d := bench.Digest{ID: "2030-01-01", Date: "2030-01-01", Recap: []bench.Event{{Kind: bench.NewModel, Model: "r", Subject: "Recapped"}}}
	for i := range 500 {
		name := fmt.Sprint("Model ", i)
		d.Events = append(d.Events, bench.Event{
			ID: name, Kind: bench.Kinds[i%len(bench.Kinds)], Model: name, Subject: name, Text: name + " did something.", Weight: i,
			Credits: []bench.Credit{{Text: "Teapot Board"}},
		})
	}
	text := Compose(d, Options{BaseURL: "https://example.com"}).Plain(80, true)
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	if len(lines) > 15 || !strings.Contains(lines[1], "did something") || !strings.Contains(lines[2], "Model 499") || !strings.Contains(text, "For the details, read the whole digest <https://example.com/digests/2030-01-01/>") {
		t.Errorf("%d lines:\n%s", len(lines), text)
	}
	if full := (View{Events: d.Events, Full: true}).Message().Plain(80, false); strings.Count(full, "did something") != 500 {
		t.Error("the full digest leaves events out")
	}
}

func move(model, board string, from, to float64, over string) bench.Event {
	return bench.Event{
		ID: fmt.Sprint(model, board, from, to), Kind: bench.RankChange, Model: model, Subject: model, Board: board, Over: over,
		From: bench.Some(from), To: bench.Some(to), Text: model + " moves.", Brief: fmt.Sprintf("#%g on %s", to, board), Weight: -int(to),
		Facts: bench.Facts{Board: board},
	}
}

func TestAModelsMovesShareItsLine(t *testing.T) {
	text := View{From: "2030-01-01", To: "2030-01-01", Events: []bench.Event{
		{ID: "n", Kind: bench.NewModel, Model: "a", Subject: "a", Board: "W", Text: "a is new.", Weight: -9},
		move("a", "W", 5, 1, ""), move("a", "X", 5, 1, ""), move("a", "Z", 5, 3, ""), move("a", "Y", 5, 1, ""),
	}}.Message().Plain(80, false)
	if want := "Model news, 2030-01-01\n\n🆕 a is new. Already #1 on X, Y; #3 on Z.\n"; text != want {
		t.Errorf("got %q, want %q", text, want)
	}
}

func TestNetKeepsOnlyOutcomes(t *testing.T) {
	outage := func(kind bench.Kind, reminder bool) bench.Event {
		return bench.Event{ID: string(kind), Kind: kind, Source: "arena", Text: string(kind), Reminder: reminder}
	}
	prices := func(disputed bool, steps ...bench.Rates) (events []bench.Event) {
		for i, now := range steps[1:] {
			events = append(events, bench.Event{ID: fmt.Sprint(i), Kind: bench.PriceChange, Model: "a", Subject: "a", Disputed: disputed,
				Was: &steps[i], Now: &now, From: bench.Some(steps[i].Blended()), To: bench.Some(now.Blended())})
		}
		return events
	}
	usual, sale := bench.Rates{Input: 1, Output: 20}, bench.Rates{Input: 0.5, Output: 10}
	for name, c := range map[string]struct {
		events []bench.Event
		want   string
	}{
		"a sale that ended": {prices(false, usual, sale, usual), ""},
		"a move of input that the blend hides": {prices(true, usual, sale, bench.Rates{Input: 1.2, Output: 20}), // 5.75 to 5.9
			"a costs $1.20 in / $20 out per 1M tokens after 2 changes, was $1 in / $20 out (+3%). Other sources dispute it."},
		"two rises":              {[]bench.Event{move("a", "X", 9, 6, ""), move("a", "X", 6, 2, "")}, "a was #9, and after 2 moves is #2 on X."},
		"there and back":         {[]bench.Event{move("a", "X", 9, 6, ""), move("a", "X", 6, 9, "")}, ""},
		"a lead that passed on":  {[]bench.Event{move("b", "X", 2, 1, "a"), move("c", "X", 3, 1, "b")}, "c moves."},
		"a lead won back":        {[]bench.Event{move("b", "X", 2, 1, "a"), move("a", "X", 2, 1, "b")}, ""},
		"a short outage":         {[]bench.Event{outage(bench.SourceStale, false), outage(bench.SourceRecovered, false)}, ""},
		"an outage told earlier": {[]bench.Event{outage(bench.SourceStale, true), outage(bench.SourceRecovered, false)}, "source_recovered"},
	} {
		var got []string
		for _, e := range (View{}).wordNetted(Net(c.events)) {
			got = append(got, e.Text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWhoIsSentWhat(t *testing.T) {
	minor := bench.Event{Kind: bench.RankChange, Model: "a", Board: "chess", Minor: true, Categories: []bench.Category{bench.Reasoning}}
	unscored := bench.Event{Kind: bench.NewModel, Model: "a", Major: true}
	followUp := bench.Event{Kind: bench.FollowUp, Model: "a"}
	in := func(c bench.Category) bench.Filter { return bench.Filter{Categories: []bench.Category{c}} }
	for name, c := range map[string]struct {
		filter        bench.Filter
		event         bench.Event
		feed, channel bool
	}{
		"a minor board, to everyone":         {bench.Filter{}, minor, false, false},
		"a minor board, to its followers":    {bench.Filter{Boards: []string{"chess"}}, minor, true, true},
		"a minor board, to its category":     {in(bench.Reasoning), minor, true, true},
		"a major launch, to coding":          {in(bench.Coding), unscored, false, true},
		"a text-only launch, to vision":      {in(bench.Vision), unscored, false, false},
		"a small launch, to coding":          {in(bench.Coding), bench.Event{Kind: bench.NewModel, Model: "a"}, false, false},
		"a follow-up, to those for launches": {bench.Filter{Kinds: []bench.Kind{bench.NewModel}}, followUp, false, true},
	} {
		if feed, channel := Reaches(c.filter, c.event), Wants(c.filter, c.event); feed != c.feed || channel != c.channel {
			t.Errorf("%s: a feed has it: %t; a channel: %t", name, feed, channel)
		}
	}
}

func TestADigestLeadsWithItsStoryAndListsTheSmallLaunches(t *testing.T) {
	var events []bench.Event
	for i, name := range []string{"Kettle 3", "Thimble", "Button"} {
		e := bench.Event{ID: name, Kind: bench.NewModel, Template: "new_model", Model: name, Subject: name, Major: i == 0, Weight: bench.PriorityLaunch}
		e.Facts = bench.Facts{Lab: "Example Labs", Source: "Teapot Board"}
		if e.Major {
			e.Weight, e.Facts.Verdict = bench.PriorityMajorLaunch, bench.Verdict{
				Rank: 7, BestRank: 4, WorstRank: 12, Predecessor: "Kettle 2", PredecessorRank: 31, Gain: "6.0", Evaluators: 1,
				Rivals: []string{"Summit 5"}, Standing: bench.Close, TaskCost: "$0.12", RivalCost: "$0.56", CostRatio: 0.12 / 0.56,
			}
		}
		View{}.reword(&e)
		events = append(events, e)
	}
	want := `Example Labs launches Kettle 3 · Model news, 2030-01-01

🆕 Kettle 3 is new from Example Labs. Close to Summit 5, at about a fifth of its cost per task.
• #7 overall (could be #4 to #12), up 6.0 points on Kettle 2 (#31) • $0.12 a task against $0.56 • One evaluator so far; listed by Teapot Board.
🆕 Also new: Thimble (new from Example Labs), Button (new from Example Labs)

For the details, ask /bench digest 2030-01-01
`
	if got := Compose(bench.Digest{Date: "2030-01-01", Events: events}, Options{}).Plain(80, false); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestNewsLinksToNoPrivatePage(t *testing.T) {
	d := bench.Digest{ID: "2030-01-01", Events: []bench.Event{{Kind: bench.NewModel, Model: "falcon", Subject: "Falcon", Private: true}}}
	m := Compose(d, Options{BaseURL: "https://example.com"})
	if text := m.Plain(80, true); strings.Contains(text, "example.com") || m.More.URL != "" {
		t.Errorf("it links to the site: %s %s", text, m.More.URL)
	}
}
