package digest

import (
	"slices"
	"testing"

	"benchwatch/internal/bench"
)

func TestALaunchOffersWhatToDoNext(t *testing.T) {
	kettle := bench.Event{
		Kind: bench.NewModel, Model: "kettle-5", Subject: "Kettle 5", Brief: "new at #1", Major: true,
		Facts: bench.Facts{Price: "$4/$20", Verdict: bench.Verdict{Predecessor: "Kettle 4", Rivals: []string{"Crumpet 3"}}},
	}
	unknown := bench.Event{Kind: bench.NewModel, Model: "wren", Subject: "Wren"}
	price := bench.Event{Kind: bench.PriceChange, Model: "heron", Subject: "Heron"}
	for name, c := range map[string]struct {
		view View
		gist string
		want []string
	}{
		"alone": {View{Events: []bench.Event{kettle}}, "Kettle 5: new at #1",
			[]string{"Compare=compare kettle-5 vs Kettle 4", "Cost=cost kettle-5", "Watch=watch kettle-5"}},
		"among other news, and watched": {View{Events: []bench.Event{kettle, unknown, price}, Watches: []bench.Watch{{Model: "kettle-5"}}}, "",
			[]string{"Compare Kettle 5=compare kettle-5 vs Kettle 4", "Cost Kettle 5=cost kettle-5"}},
		"with no price or rival": {View{Events: []bench.Event{unknown}}, "", []string{"Details=model wren", "Watch=watch wren"}},
		"no launch":              {view: View{Events: []bench.Event{price}}},
	} {
		m := c.view.Message()
		var got []string
		for _, b := range m.Buttons {
			got = append(got, b.Label+"="+b.Command)
		}
		if !slices.Equal(got, c.want) || m.Gist != c.gist {
			t.Errorf("%s: %q with %q, want %q with %q", name, m.Gist, got, c.gist, c.want)
		}
	}
}
