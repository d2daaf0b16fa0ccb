package snapshot

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// table is a table that the snapshot shows, with the board that it becomes.
type table struct {
	*bench.Table
	source   string
	board    *bench.Board
	original string // the id of the board that it is a copy of, or its own
	removes  int    // from the original: 1 for a copy, 2 for a copy's copy
}

// tableChooser finds the tables that a snapshot shows.
type tableChooser struct {
	snapshot *bench.Snapshot
	known    map[string]bench.BoardInfo
	chosen   map[string]*table  // by the id of the original
	offered  map[[2]string]bool // by board and version
}

// chooseTables finds one table for each version of each benchmark, by board id. Copies are never mixed:
// the one nearest to the original is shown, and of equals the newest. An older version is retired.
func chooseTables(s *bench.Snapshot, endpoints []*endpoint, catalogue []bench.BoardInfo) []*table {
	c := tableChooser{s, make(map[string]bench.BoardInfo, len(catalogue)), map[string]*table{}, map[[2]string]bool{}}
	for _, info := range catalogue {
		c.known[info.ID] = info
	}
	for _, e := range endpoints {
		for _, t := range c.tablesOf(e.Endpoint) {
			c.addCurrent(t)
		}
	}
	c.retireSuperseded()
	for _, e := range endpoints {
		for i := range e.Earlier {
			for _, t := range c.tablesOf(&e.Earlier[i]) {
				c.addEarlier(t)
			}
		}
	}
	return slices.SortedFunc(maps.Values(c.chosen), func(a, b *table) int { return cmp.Compare(a.board.ID, b.board.ID) })
}

func (c *tableChooser) tablesOf(e *bench.Endpoint) []*table {
	var tables []*table
	for i := range e.Reading.Tables {
		t := &table{Table: &e.Reading.Tables[i], source: e.Source}
		if len(t.Rows) == 0 {
			continue
		}
		info, ok := c.known[t.Board]
		if whole, own := c.known[e.Source]; !ok && own && whole.Own() {
			info = whole.ForTask(t.Table)
		} else if !ok {
			info = unknownBoard(t.Table, e.Source, c.snapshot.Source(e.Source))
		}
		t.board = newBoard(info, t.Table, e.Stale(t.Board))
		t.original, t.removes = original(t.Board, c.known)
		tables = append(tables, t)
	}
	return tables
}

func (c *tableChooser) addCurrent(t *table) {
	c.offered[[2]string{t.Board, t.Version}] = true
	if rival, ok := c.chosen[t.original]; !ok || t.displaces(rival) {
		c.chosen[t.original] = t
	}
}

// retireSuperseded retires the boards that their publishers have given up, or whose next version is here.
func (c *tableChooser) retireSuperseded() {
	current := maps.Clone(c.chosen)
	for id, t := range current {
		t.board.SupersededBy = c.known[id].SupersededBy
		next, superseded := current[t.board.SupersededBy]
		switch {
		case superseded && t.Version != "" && t.Version == next.Version: // config has pinned this very version
			delete(c.chosen, id)
		case superseded || t.Retired || t.board.Retired || c.known[id].Retired:
			retire(t.board)
		}
	}
}

// addEarlier keeps a board or version that its source has dropped, if it counted.
func (c *tableChooser) addEarlier(t *table) {
	b, version := t.board, [2]string{t.Board, t.Version}
	if b.Weight == 0 || c.offered[version] {
		return
	}
	c.offered[version] = true
	retire(b)
	newer, ok := c.chosen[t.original]
	switch {
	case !ok && !b.Own(): // a task that a team takes out of its results is gone
		c.chosen[t.original] = t
	case ok && t.Version != "" && t.Version != newer.Version:
		b.ID += "-" + strings.ToLower(notInID.ReplaceAllString(t.Version, "-"))
		b.Name += " (" + t.Version + ")"
		b.SupersededBy, b.Aliases = newer.board.ID, nil
		if _, taken := c.known[b.ID]; !taken {
			c.chosen[b.ID] = t
		}
	}
}

var notInID = regexp.MustCompile(`[^A-Za-z0-9]+`)

// retire leaves a board only its part in the calibrated score.
func retire(b *bench.Board) {
	b.FormerWeight = b.Weight
	b.Weight, b.Role = 0, ""
	b.Retired, b.Frozen, b.Stale = true, true, false
	b.Reason = "Retired: it counts only in the calibrated score."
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
	return &bench.Board{
		BoardInfo: info, Version: t.Version, Date: contentDate(t), Origin: t.Origin, Stale: stale,
		Results: make([]*bench.Result, 0, len(t.Rows)),
	}
}

// contentDate is the day that a board's content is from. Where the publisher dates nothing and no score has
// been seen to change, that is its newest model's release, not the day on which it was first read.
func contentDate(t *bench.Table) bench.Day {
	var lastRun, lastRelease bench.Day
	seenToChange := false
	for i := range t.Rows {
		row := &t.Rows[i]
		lastRun, lastRelease = max(lastRun, row.Date), max(lastRelease, row.Released)
		seenToChange = seenToChange || row.Seen != t.Rows[0].Seen
	}
	if seenToChange || lastRelease > t.Changed {
		lastRelease = ""
	}
	return cmp.Or(t.Date, lastRun, lastRelease, t.Changed)
}

// asOf is the day that a run's age is counted from.
func (t *table) asOf(row *bench.Row) bench.Day {
	if t.board.Frozen {
		return t.board.Date
	}
	return cmp.Or(row.Date, t.Date, row.Seen, t.board.Date)
}
