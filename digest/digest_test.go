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
		"launch":     {Kind: bench.NewModel, Model: "a", Lab: "teapot", LabRank: 3},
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
		"price":                         {Open: true},
		"launch price":                  {Categories: []bench.Category{bench.Math}},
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
	if len(lines) > 15 || !strings.Contains(lines[1], "Model 499") || !strings.Contains(text, "items shortened: read the whole digest <https://example.com/digests/2030-01-01/>") {
		t.Errorf("%d lines:\n%s", len(lines), text)
	}
	if full := Compose(d, Options{Full: true}).Plain(80, false); strings.Count(full, "did something") != 500 {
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
	text := DigestView{Events: []bench.Event{
		{ID: "n", Kind: bench.NewModel, Model: "a", Subject: "a", Board: "W", Text: "a is new.", Weight: -9},
		move("a", "W", 5, 1, ""), move("a", "X", 5, 1, ""), move("a", "Z", 5, 3, ""), move("a", "Y", 5, 1, ""),
	}}.Message().Plain(80, false)
	if want := "🆕 a is new. Already #1 on X, Y; #3 on Z.\n"; text != want {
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
		for _, e := range (DigestView{}).wordNetted(Net(c.events)) {
			got = append(got, e.Text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
