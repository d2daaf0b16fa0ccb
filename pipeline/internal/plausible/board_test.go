package plausible

import (
	"fmt"
	"testing"

	"benchwatch/internal/bench"
)

func TestATeamsNewestRunsAreTheOnesWeighed(t *testing.T) {
	was, now := &bench.Table{OwnRuns: true}, &bench.Table{OwnRuns: true}
	for i := range 5 {
		row := bench.Row{Subject: bench.Subject{Label: fmt.Sprint("alder-", i)}, Score: float64(60 + i), Date: "2026-01-05"}
		asShare := row
		asShare.Score, asShare.Date = row.Score/100, "2026-07-01"
		was.Rows, now.Rows = append(was.Rows, row), append(now.Rows, row, asShare)
	}
	const want = "its usual score went from 62 to 0.62"
	if got := CompareBoard(bench.BoardInfo{}, was, now).Garbled(true); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
