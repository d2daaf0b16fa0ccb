package bot_test

import (
	"fmt"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/store"
)

func write(t testing.TB, st *store.Store, fn func(*store.Tx) error) {
	t.Helper()
	if err := st.Write(t.Context(), fn); err != nil {
		t.Fatal(err)
	}
}

func putDay(t testing.TB, tx *store.Tx, date bench.Day, points []bench.Point, events []bench.Event) error {
	if err := tx.PutSnapshot(t.Context(), &store.Inputs{Date: date, Method: "test"}); err != nil {
		return err
	}
	if err := tx.PutPoints(t.Context(), date, "test", bench.Scoped(points)); err != nil {
		return err
	}
	return tx.PutDigest(t.Context(), bench.Scoped(&bench.Digest{Date: date, Events: events}))
}

func event(date bench.Day, kind bench.Kind, name, text string) bench.Event {
	return bench.Event{ID: fmt.Sprint(date, kind, name, text), Date: date, Kind: kind, Model: idOf(name), Subject: name, Text: name + text}
}

// history stores four days of Finch 1, of which the last is quiet, and an old one.
func history(t testing.TB) *store.Store {
	st := openStore(t)
	private := event("2030-06-29", bench.PriceDisputed, "Finch 1", " is for watchers.")
	private.Audience = bench.Watchers
	busy := []bench.Event{private}
	for i := range 14 {
		busy = append(busy, event("2030-06-29", bench.PriceChange, fmt.Sprint("Gull ", i), " costs less."))
	}
	finch := func(rank int, index, price float64) []bench.Point {
		return []bench.Point{{Model: "finch-1", Rank: rank, Index: bench.Some(index), Coverage: 6, CalibratedRank: rank + 1, Calibrated: bench.Some(index + 1), Price: bench.Some(price)}}
	}
	for _, day := range []struct {
		date   bench.Day
		points []bench.Point
		events []bench.Event
	}{
		{"2029-01-01", nil, []bench.Event{event("2029-01-01", bench.NewModel, "Heron 1", " is new.")}},
		{"2030-05-01", finch(9, 41, 2), []bench.Event{event("2030-05-01", bench.NewModel, "Wren 2", " is new.")}},
		{"2030-06-20", finch(7, 52, 1), []bench.Event{event("2030-06-20", bench.NewModel, "Finch 1", " is new.")}},
		{"2030-06-29", finch(4, 57, 0.7), busy},
		{"2030-06-30", finch(3, 58, 0.7), nil},
	} {
		write(t, st, func(tx *store.Tx) error { return putDay(t, tx, day.date, day.points, day.events) })
	}
	return st
}

func TestTrend(t *testing.T) {
	testenv.Long(t)
	s := start(t, aviary(t), history(t))
	r := s.chat("trend finch 1 by:index").says("since 2030-06-20", "Rank #7 → #3", "Index 52.0 → 58.0", "Price $1.00 → $0.70", "2030-06-29 4 57.0 0.70").
		data(map[string]any{"days": 30, "models.0.points.#": 3, "models.0.points.2.score": 58})
	isPicture(t, r)
	s.chat(r.button("90 days")).says("since 2030-05-01", "#9 → #3")
	s.chat("trend finch 1").says("Rank #8 → #4", "Score 53.0 → 59.0")
	s.chat("trend finch 1 vs heron 2").says("Finch 1 since", "Heron 2 has had no rank")
	if r := s.chat("trend heron 2").says("no rank"); r.Chart != nil {
		t.Error("a chart of nothing")
	}
}

func TestNew(t *testing.T) {
	s := start(t, aviary(t), history(t))
	r := s.chat("new").says("1 new model in the 14 days to 2030-06-30", "2030-06-20", "Finch 1", "#3 by calibrated score", "$0.40 in / $1.60 out", "128k context", "open weights").
		data(map[string]any{"models.#": 1, "models.0.model": "finch-1", "models.0.date": "2030-06-20"})
	s.chat(r.button("90 days")).says("Finch 1", "Wren 2").lacks("Heron")
	s.chat("new 3").says("No new model")
	s.chat(s.chat("new aviary open").button("90 days")).says("2 new models from", "with open weights", "Finch 1", "Wren 2")
	s.chat("new 90 marsh").says("No new model from")
	s.chat("new sandwiches").refuses("neither a number of days nor a lab")

	// An alert between runs shows at once.
	write(t, s.store, func(tx *store.Tx) error {
		return tx.PutDigest(t.Context(), bench.Scoped(&bench.Digest{Date: "2030-06-30", Alert: true, Events: []bench.Event{event("2030-06-30", bench.NewModel, "Ibis 1", " is new.")}}))
	})
	s.chat("new 3").says("Ibis 1")
	s.chat("digest").says("2030-06-30", "Ibis 1 is new.")
}

func TestNewKnowsWhatWasReleasedJustBeforeTheFirstRun(t *testing.T) {
	st := openStore(t)
	write(t, st, func(tx *store.Tx) error {
		return tx.PutDigest(t.Context(), bench.Scoped(&bench.Digest{Date: snapshottest.Today, Welcome: &bench.Welcome{}}))
	})
	s := start(t, aviary(t, func(_ *snapshottest.Day, offers map[string]*bench.Offer) {
		offers["Kite 1"].Released, offers["Lark 1"].Released = "2030-06-25", "2030-01-01"
	}), st)
	s.chat("new").says("2030-06-25", "Kite 1").lacks("Lark")
	s.chat("digest").says("now watching")
}

func TestDigest(t *testing.T) {
	s := start(t, aviary(t), history(t))
	latest := s.chat("digest").says("Model news, 2030-06-29", "For the details", "no news since").lacks("watchers").data(map[string]any{"events.#": 14, "events.0.kind": "price"})
	whole := s.chat(latest.button("All 14")).says("Gull 0 costs", "Gull 9 costs", "Page 1 of 2").lacks("For the details")
	s.chat(whole.button("Next")).says("Gull 13 costs")
	s.chat(latest.button("Earlier")).says("2030-06-20", "Finch 1 is new.")
	s.ask("digest yesterday").says("Gull 0 costs", "Gull 13 costs")
	s.ask("digest 2029-01-01").says("Heron 1 is new.")
	s.ask("digest today").says("No news on that day", "2030-06-29")
	s.ask("digest 2031-01-01").says("no run on that day")
	s.ask("digest last week").says("The week in models, 2030-06-24 to 2030-06-30", "Gull 0 costs", "Prices:", "Standings").lacks("Finch 1 is")
	s.ask("digest 2030-06-19 to 2030-06-21").says("Finch 1 is a new open-weights model", "#3 overall").lacks("Gull")
	s.ask("digest 14 days").says("Catching up", "Finch 1 is new")
}
