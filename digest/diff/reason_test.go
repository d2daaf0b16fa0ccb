package diff

import (
	"slices"
	"testing"

	"benchwatch/internal/bench"
)

func TestEveryRuleNamesItsReason(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind   bench.Kind
		reason bench.Reason
		told   bool
		change func(w *world)
	}{
		{bench.NewModel, FirstListed, true, func(w *world) { w.labOffer("gpt-9.2", 1) }},
		{bench.NewModel, TooOld, false, func(w *world) { w.labOffer("gpt-9.2-2020-01-01", 1) }},
		{bench.NewModel, Renamed, false, func(w *world) {
			w.boards["b0"].scores["heron"] = w.boards["b0"].scores[nth(9)]
			delete(w.boards["b0"].scores, nth(9))
		}},
		{bench.NewModel, NewBaseline, false, func(w *world) { w.addBoard("b9", bench.Coding).scores["heron"] = 5 }},
		{bench.NewVersion, UndatedSnapshot, false, func(w *world) { w.labOffer("gpt-9.1-"+string(w.date), 10) }},
		{bench.RankChange, Entered, true, func(w *world) { w.boards["b0"].scores["heron"] = 99 }},
		{bench.RankChange, Overtook, true, func(w *world) { w.boards["b0"].scores[nth(2)] = 85 }},
		{bench.RankChange, Fell, true, func(w *world) { w.boards["b0"].scores[nth(2)] = 60 }},
		{bench.RankChange, LeaderFell, true, func(w *world) { w.boards["b0"].scores[nth(1)] = 60 }},
		{bench.RankChange, LeaderLeft, true, func(w *world) { delete(w.boards["b0"].scores, nth(1)) }},
		{bench.RankChange, WithinMargin, false, func(w *world) { w.boards["b0"].scores[nth(2)] = 80.5 }},
		{bench.RankChange, SameAbsence, false, func(w *world) {
			delete(w.boards["b0"].scores, nth(1))
			delete(w.boards["b1"].scores, nth(1))
		}},
		{bench.PriceChange, PriceMoved, true, func(w *world) { w.labOffer("gpt-9.1", 9) }},
		{bench.PriceChange, SmallStep, false, func(w *world) { w.labOffer("gpt-9.1", 10.1) }},
		{bench.PriceChange, Unwatched, false, func(w *world) { w.labOffer(nth(1), 1) }},
		{bench.Retiring, EndDated, true, func(w *world) { w.labOffer("gpt-9.1", 10).Retires = w.date.Add(60) }},
		{bench.Retiring, AlreadyEnded, false, func(w *world) { w.labOffer("gpt-9.1", 10).Retires = w.date.Add(-60) }},
		{bench.Rescored, NewRelease, true, func(w *world) { w.boards["b0"].version = "2" }},
		{bench.SourceStale, WentStale, true, func(w *world) { w.stale[bench.LiteLLM] = "HTTP 503" }},
	} {
		t.Run(string(c.reason), func(t *testing.T) {
			w := newWorld(t)
			w.labOffer("gpt-9.1", 10)
			w.expect()
			c.change(w)
			events := w.run()
			told := slices.ContainsFunc(events, func(e bench.Event) bool { return e.Kind == c.kind && e.Reason == c.reason })
			silent := slices.ContainsFunc(w.silent, func(s bench.Silence) bool { return s.Kind == c.kind && s.Reason == c.reason })
			if told != c.told || silent == c.told {
				t.Errorf("told: %v, silent: %v, among %d events and %+v", told, silent, len(events), w.silent)
			}
			w.expect()
			if len(w.silent) > 0 {
				t.Errorf("an unchanged day lists %+v", w.silent)
			}
		})
	}
}
