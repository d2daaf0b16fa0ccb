package bot_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/snapshottest"
)

func TestSourcesShowsWhatIsHeldAndWhy(t *testing.T) {
	var id string
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		src := day.Sources[1]
		id, src.State, src.Cause = src.ID, bench.StateStale, `read CSV: no column "Score"`
		src.Faults = []bench.Fault{
			{Kind: bench.Doubted, Board: "Puzzles", Cause: "its order has turned upside down", RunsLeft: 2, Kept: true},
			{Kind: bench.Unreadable, Board: "Riddles", Cause: "its data has changed"},
		}
	}), nil)
	s.ask("sources").says("held: Puzzles: its order has turned upside down, and 1 more").lacks("no column").
		data(map[string]any{"sources.0.faults.0.runs_left": 2})
	s.ask("sources "+id).says("no column", "Accepted if it stands for 2 more daily runs", "Riddles: its data has changed. There are no earlier values")
}
