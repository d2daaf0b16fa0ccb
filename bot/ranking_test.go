package bot_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/snapshottest"
)

func TestWhyNamesTheResultsThatLiftAndLowerAScore(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		for i, score := range []float64{75, 55, 55, 55, 55, 35} {
			table := &day.Endpoints[i].Reading.Tables[0]
			table.Rows = append(table.Rows, snapshottest.Row("Magpie 9", score))
		}
		table := &day.Endpoints[0].Reading.Tables[0]
		table.Rows = append(table.Rows, snapshottest.Row("Jay 1", 99))
	}), nil)
	s.ask("why magpie 9").says("Why Magpie 9 scores", "6 boards from 6 publishers", "Lift it most", "puzzles 75.0%", "Lower it most", "35.0%").
		data(map[string]any{"by": "calibrated", "provisional": false, "lifts.#": 6, "lifts.0.board": "puzzles", "lifts.5.score": 35})
	s.ask("why jay 1").says("1 board from 1 publisher (provisional)", "cannot take the lead")
	s.ask("top 1").says("1 Wren 3")
}

func TestTopMarksRetiredModels(t *testing.T) {
	snapshot := aviary(t)
	snapshot.Model("heron-2").Retires = snapshot.Date.Add(-1)
	snapshot.Model("finch-1").Retires = snapshot.Date.Add(30)
	start(t, snapshot, nil).ask("top 3").says("Heron 2", "×", "× retired").
		data(map[string]any{"rows.1.marks.0": "retired", "rows.2.marks.#": 0})
}
