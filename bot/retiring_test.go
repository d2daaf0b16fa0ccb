package bot_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/internal/testkit/testenv"
)

func TestRetiring(t *testing.T) {
	testenv.Long(t)
	w := benchtest.Demo(t)
	s := start(t, w.Snapshot, w.Store)
	s.ask("retiring").says("Crumpet 2", "Puddle V2", "Kettle 3").data(map[string]any{
		"rows.0.model": "crumpet-2", "rows.0.seller": "marmalade", "rows.0.id": "crumpet-2", "rows.0.date": "2026-12-15", "rows.0.successor": "crumpet-3",
		"rows.1.seller": "corner-shop", "rows.2.model": "kettle-3",
	})
	for _, text := range []string{"retiring teapot", "retiring 90 teapot", "retiring teapot 90", "retiring in the next 3 months at teapot", "retiring lab:teapot", "retiring kettle 3"} {
		s.ask(text).data(map[string]any{"rows.0.model": "kettle-3", "rows.0.successor": "kettle-4"})
	}
	s.ask("retiring 14").says("No source gives an end date in the 14 days")
	s.ask("retiring zzyzx").refuses("not a number of days, a lab, a seller or a model")
	s.ask("model kettle 3").says("2027-01-29, in 60 days", "successor is Kettle 4, at $2.5").data(map[string]any{"successor": "kettle-4"})
	s.ask("model puddle v2").says("corner-shop 2027-01-12").data(map[string]any{"deprecated": false, "ends_elsewhere.0.date": "2027-01-12"})
	tour(s, "retiring", "retiring corner-shop", "retiring lab:paperboat")
}

func TestAskingWhenARetiredModelEndsSaysThatItHas(t *testing.T) {
	s := start(t, aviary(t, func(_ *snapshottest.Day, offers map[string]*bench.Offer) { offers["Finch 1"].Retires = "2030-05-01" }), nil)
	s.chat("retiring finch 1").says("Retired on 2030-05-01")
	s.chat("retiring heron 2").lacks("Retired")
}
