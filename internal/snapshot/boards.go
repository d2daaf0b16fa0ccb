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
	source string
	board  *bench.Board
}

// chooseTables finds one table for each board, by id, and leaves out copies of boards that are there.
func chooseTables(s *bench.Snapshot, parts []*part, catalogue []bench.BoardInfo) []table {
	known := make(map[string]bench.BoardInfo, len(catalogue))
	for _, info := range catalogue {
		known[info.ID] = info
	}
	present := map[string]table{}
	for _, p := range parts {
		for i := range p.Reading.Tables {
			t := &p.Reading.Tables[i]
			if len(t.Rows) == 0 {
				continue
			}
			info, ok := known[t.Board]
			if !ok {
				info = unknownBoard(t, p.Source, s.Source(p.Source))
			}
			// Two tables of one board may be two versions of it, which are never mixed.
			board := newBoard(info, t, p.Stale(t.Board))
			if rival, ok := present[t.Board]; !ok || newer(board, rival.board) {
				present[t.Board] = table{t, p.Source, board}
			}
		}
	}
	var tables []table
	for _, id := range slices.Sorted(maps.Keys(present)) {
		if !superseded(id, known, present) {
			tables = append(tables, present[id])
		}
	}
	return tables
}

func newer(a, b *bench.Board) bool {
	return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Version, b.Version)) > 0
}

// superseded reports whether a board that this one copies, directly or through others, is present.
// Of boards that copy each other in a ring, the first by id stays.
func superseded(id string, known map[string]bench.BoardInfo, present map[string]table) bool {
	var originals []string
	next := known[id].CopyOf
	for ; next != "" && next != id && !slices.Contains(originals, next); next = known[next].CopyOf {
		originals = append(originals, next)
	}
	return slices.ContainsFunc(originals, func(original string) bool {
		_, ok := present[original]
		return ok && (next != id || original < id)
	})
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
func (t table) asOf(row *bench.Row) bench.Day {
	if t.board.Frozen {
		return t.board.Date
	}
	return cmp.Or(row.Date, t.Date, row.Seen, t.board.Date)
}

func byScore(b *bench.Board, x, y *bench.Row) int {
	if b.LowerIsBetter {
		return cmp.Compare(x.Score, y.Score)
	}
	return cmp.Compare(y.Score, x.Score)
}

func bestFirst(a, b *bench.Result) int {
	if order := byScore(a.Board, a.Row, b.Row); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Config.Model.ID, b.Config.Model.ID), byEffort(a.Config, b.Config))
}

func byEffort(a, b *bench.Config) int {
	return slices.Index(bench.Efforts, a.Effort) - slices.Index(bench.Efforts, b.Effort)
}
