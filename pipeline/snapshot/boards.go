package snapshot

import (
	"cmp"
	"maps"
	"slices"

	"benchwatch/internal/bench"
)

// table is a table that the snapshot shows, with the board that it becomes.
type table struct {
	*bench.Table
	source  string
	board   *bench.Board
	removes int // from the original: 1 for a copy, 2 for a copy's copy
}

// chooseTables finds one table for each benchmark, by board id. Versions and copies of a benchmark
// are never mixed: the one nearest to the original is shown, and of equals the newest.
func chooseTables(s *bench.Snapshot, endpoints []*endpoint, catalogue []bench.BoardInfo) []*table {
	known := make(map[string]bench.BoardInfo, len(catalogue))
	for _, info := range catalogue {
		known[info.ID] = info
	}
	chosen := map[string]*table{}
	for _, p := range endpoints {
		for i := range p.Reading.Tables {
			t := &table{Table: &p.Reading.Tables[i], source: p.Source}
			if len(t.Rows) == 0 {
				continue
			}
			info, ok := known[t.Board]
			if !ok {
				info = unknownBoard(t.Table, p.Source, s.Source(p.Source))
			}
			t.board = newBoard(info, t.Table, p.Stale(t.Board))
			var benchmark string
			benchmark, t.removes = original(t.Board, known)
			if rival, ok := chosen[benchmark]; !ok || t.displaces(rival) {
				chosen[benchmark] = t
			}
		}
	}
	return slices.SortedFunc(maps.Values(chosen), func(a, b *table) int { return cmp.Compare(a.Board, b.Board) })
}

func (t *table) displaces(rival *table) bool {
	return cmp.Or(
		rival.removes-t.removes, cmp.Compare(t.board.Date, rival.board.Date),
		cmp.Compare(t.Version, rival.Version), cmp.Compare(rival.Board, t.Board),
	) > 0
}

// original follows a board's chain of copies to its end. A ring ends at its first board by id.
func original(id string, known map[string]bench.BoardInfo) (end string, removes int) {
	chain := []string{id}
	for next := known[id].CopyOf; next != ""; next = known[next].CopyOf {
		if i := slices.Index(chain, next); i >= 0 {
			end = slices.Min(chain[i:])
			return end, slices.Index(chain, end)
		}
		chain = append(chain, next)
	}
	return chain[len(chain)-1], len(chain) - 1
}

// unknownBoard describes a board that a source has added since the catalogue was written.
func unknownBoard(t *bench.Table, sourceID string, source *bench.Source) bench.BoardInfo {
	info := bench.BoardInfo{ID: t.Board, Name: cmp.Or(t.Name, t.Board), Source: sourceID, Scale: bench.Points, Reason: "not in the board catalogue"}
	if source != nil {
		info.Publisher, info.URL = source.Name, source.URL
	}
	return info
}

func newBoard(info bench.BoardInfo, t *bench.Table, stale bool) *bench.Board {
	// Whatever config says, the weight shown is the weight used, so the index can be recomputed.
	if info.Composite || info.Mode != "" || !slices.Contains(bench.Categories, info.Category) {
		info.Weight = 0
	}
	info.Scale = cmp.Or(t.Scale, info.Scale)
	var lastRun bench.Day
	for i := range t.Rows {
		lastRun = max(lastRun, t.Rows[i].Date)
	}
	return &bench.Board{
		BoardInfo: info, Version: t.Version, Date: cmp.Or(t.Date, lastRun, t.Changed), Origin: t.Origin, Stale: stale,
		Results: make([]*bench.Result, 0, len(t.Rows)),
	}
}

// asOf is the day that a run's age is counted from.
func (t *table) asOf(row *bench.Row) bench.Day {
	if t.board.Frozen {
		return t.board.Date
	}
	return cmp.Or(row.Date, t.Date, row.Seen, t.board.Date)
}
