package leaderboard_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

func world() (*bench.Snapshot, *bench.Configuration) {
	s := &bench.Snapshot{Boards: []*bench.Board{
		{BoardInfo: bench.BoardInfo{ID: "copy-swe", Name: "Deep SWE copy", CopyOf: "swe", Role: bench.RoleDeepSWE}},
		{BoardInfo: bench.BoardInfo{ID: "pictures", Name: "Pictures", Mode: bench.TextToImage}},
		{BoardInfo: bench.BoardInfo{ID: "puzzles", Name: "Puzzles", Aliases: []string{"quiz-2"}}},
		{BoardInfo: bench.BoardInfo{ID: "quiz-2", Name: "Pub Quiz II", Aliases: []string{"pq"}, Scale: bench.Percent}},
	}}
	c := &bench.Configuration{
		Model: &bench.Model{Price: &bench.Price{Rates: bench.Rates{Input: 1.25, Output: 10}}},
		Index: bench.Some(61.26),
		Speed: bench.Speed{TokensPerSecond: bench.Some(120.4)},
		Results: []*bench.Result{
			{Board: s.Boards[0], Row: &bench.Row{Score: 40, Details: []bench.Detail{{Kind: bench.Steps, Value: 72}}}},
			{Board: s.Boards[3], Row: &bench.Row{Score: 88.5}},
		},
	}
	return s, c
}

func TestFind(t *testing.T) {
	s, c := world()
	for word, want := range map[string]string{
		"index":       "61.3",
		"Price":       "$3.438", // (3 × 1.25 + 10) / 4
		"cost":        "$3.438",
		"chat":        "$0.0035", // 400 × 1.25 + 300 × 10, per million
		"code edit":   "$0.0225",
		"speed":       "120",
		"steps":       "72",
		"pub quiz ii": "88.5%",
		"quality":     "absent",
		"puzzles":     "absent",
		"pictures":    "unknown",
		"?!":          "unknown",
	} {
		got := "unknown"
		if m, ok := leaderboard.Find(s, word); ok {
			got = "absent"
			if v := m.Of(c); v.OK {
				got = m.Format(v.V)
			}
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", word, got, want)
		}
	}
}

func TestFindBoard(t *testing.T) {
	s, _ := world()
	for word, want := range map[string]string{
		"QUIZ 2":   "quiz-2", // an id beats another board's alias
		"P.Q.":     "quiz-2",
		"swe":      "copy-swe",
		"pictures": "pictures",
	} {
		if b := leaderboard.FindBoard(s, word); b == nil || b.ID != want {
			t.Errorf("%q finds %v, want %s", word, b, want)
		}
	}
}

func TestEveryMeasureIsFoundByItsID(t *testing.T) {
	s, _ := world()
	bare := &bench.Configuration{Model: &bench.Model{}}
	for _, m := range leaderboard.Measures(s) {
		if found, ok := leaderboard.Find(s, m.ID); !ok || found.Name != m.Name {
			t.Errorf("%s is not found by its id", m.ID)
		}
		if m.Of(bare).OK || m.Evidence(bare).Results != nil {
			t.Errorf("%s has a value for a configuration with no data", m.ID)
		}
	}
}
