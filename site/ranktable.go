package site

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

type (
	rankRow    = leaderboard.Row
	rankColumn = column[rankRow]
)

// rankTable is any leaderboard: overall, of a category or of a board.
func (sc *siteCache) rankTable(q leaderboard.Query) table[rankRow] {
	ranked := leaderboard.Rank(sc.snapshot, q)
	if q.By.Category != "" && leaderboard.TooFew(sc.snapshot, q) {
		ranked.Rows = nil
	}
	t := table[rankRow]{name: tableName(q), rows: ranked.Rows, model: func(row rankRow) *bench.Model { return row.Model }}
	t.columns = []rankColumn{
		{rankHeading, rankCell},
		{modelHeading, func(row rankRow) cell { return sc.rankedName(ranked, row) }},
		scoreColumn(q.By),
	}
	pool := sc.poolOf(q.By.Board)
	switch {
	case q.By.Board == nil:
		t.columns = append(t.columns, sc.modelColumns(ranked)...)
	case q.By.Board.Mode == "":
		t.columns = append(t.columns, sc.resultColumn(), sc.priceColumn())
	default:
		t.filters = nameFilters
		t.columns = append(t.columns, sc.mediaColumns(ranked, pool)...)
	}
	t.fields = sc.rankFields(pool)
	// As files, the JSON of every board and category would be a third of an export.
	if isOverall := q.By.Board == nil && q.By.Category == ""; isOverall || !sc.static {
		t.json = func(rows []tableRow[rankRow]) any { return sc.rankDocument(ranked, pool, rows) }
	}
	return t
}

func tableName(q leaderboard.Query) string {
	name := q.By.Name
	if q.By.Category != "" {
		name += ", " + q.By.Unit
	}
	if q.AllEfforts {
		name += ", all efforts"
	}
	return name
}

// rankedName carries the marks on the row's place, too.
func (sc *siteCache) rankedName(ranked leaderboard.Table, row rankRow) cell {
	c := sc.configurationCell(row.Configuration)
	c.Marks = append(c.Marks, ranked.Evidence(row).Marks(sc.snapshot).Words()...)
	if ranked.By.Kind == leaderboard.KindRollup && !row.Band.Live {
		c.Marks = append(c.Marks, "frozen")
	}
	if row.Model.Media && row.Result != nil {
		c.Aside = cmp.Or(row.Result.Variant, c.Aside)
	}
	return c
}

func scoreColumn(by leaderboard.Measure) rankColumn {
	h := heading{ID: "score", Name: by.Name, Term: by.ID, Role: keyRole, HighFirst: !by.LowerIsBetter}
	switch {
	case by.ID == leaderboard.Calibrated.ID, by.Kind == leaderboard.KindCategoryScore:
		h.Name, h.Unit, h.Term = "Score", "90% interval", leaderboard.Calibrated.ID
	case by.Kind == leaderboard.KindRollup:
		h.Name, h.Unit, h.Term = "Roll-up", "lowest to highest", "roll-up"
	case by.Kind == leaderboard.KindBoard:
		h.Name, h.Term = "Result", "board-score"
		if by.Unit != "score" {
			h.Unit = by.Unit
		}
	}
	return rankColumn{h, func(row rankRow) cell {
		c := scoreCell(by, row)
		if by.ID == leaderboard.Value.ID {
			c.Note = "at " + message.USD(row.ValuePrice.USD.V) + ", " + row.ValuePrice.Mix
		}
		return c
	}}
}

// modelColumns follow the score in a table of many boards.
func (sc *siteCache) modelColumns(ranked leaderboard.Table) (columns []rankColumn) {
	by := ranked.By
	if by.ID == leaderboard.Calibrated.ID {
		h := heading{ID: "likely", Name: "Likely rank", Term: "rank-range", Role: moreRole}
		columns = append(columns, rankColumn{h, func(row rankRow) cell { return rankRangeCell(row.Calibrated) }})
	}
	beside := []leaderboard.Measure{leaderboard.Speed}
	if by.Kind == leaderboard.KindQuality {
		beside = []leaderboard.Measure{leaderboard.Quality, leaderboard.Value, leaderboard.Reliability, leaderboard.Speed}
	} else {
		h := heading{ID: "boards", Name: "Boards", Term: "boards", Role: moreRole, HighFirst: true}
		columns = append(columns, rankColumn{h, func(row rankRow) cell { return countCell(row.Boards) }})
	}
	for _, other := range beside {
		if other.ID != by.ID && slices.ContainsFunc(ranked.Rows, func(row rankRow) bool { return other.Of(row.Configuration).OK }) {
			h := heading{ID: other.ID, Name: other.Name, Term: other.ID, Role: moreRole, HighFirst: true}
			columns = append(columns, rankColumn{h, func(row rankRow) cell { return sc.measureCell(other, row.Configuration) }})
		}
	}
	return append(columns,
		rankColumn{contextHeading, func(row rankRow) cell { return contextCell(row.Model) }},
		rankColumn{taskHeading, func(row rankRow) cell { return taskCell(row.Configuration) }},
		sc.priceColumn())
}

func (sc *siteCache) priceColumn() rankColumn {
	return rankColumn{priceHeading, func(row rankRow) cell { return sc.priceCell(row.Model.Price) }}
}

// resultColumn leads to the run on its publisher's page.
func (sc *siteCache) resultColumn() rankColumn {
	return rankColumn{heading{Name: "Listed as", Role: moreTextRole}, func(row rankRow) cell {
		r := row.Result
		return cell{Text: r.Label, Link: message.SafeURL(r.Link()), Note: joinParts(string(r.Date), r.Note)}
	}}
}

// pool holds what stands beside each result of a board of images or video.
type pool map[*bench.Result]leaderboard.MediaRow

func (sc *siteCache) poolOf(b *bench.Board) pool {
	rows := pool{}
	if b != nil && b.Mode != "" {
		for _, row := range leaderboard.RankMedia(sc.snapshot, b.Mode).Rows {
			rows[row.Result] = row
		}
	}
	return rows
}

func (sc *siteCache) mediaColumns(ranked leaderboard.Table, beside pool) []rankColumn {
	columns := []rankColumn{sc.resultColumn()}
	if slices.ContainsFunc(ranked.Rows, func(row rankRow) bool { return beside[row.Result].Arena != nil }) {
		h := heading{ID: "arena", Name: "Arena score", Unit: "percentile there", Role: moreRole, HighFirst: true}
		columns = append(columns, rankColumn{h, func(row rankRow) cell { return arenaCell(beside[row.Result].Arena) }})
	}
	if slices.ContainsFunc(ranked.Rows, func(row rankRow) bool { return leaderboard.MediaPrice(row.Result).OK }) {
		h := heading{ID: "price", Name: "Price", Unit: leaderboard.MediaUnit(ranked.By.Board.Mode), Role: numberRole}
		columns = append(columns, rankColumn{h, func(row rankRow) cell { return mediaPrice(row.Result) }})
	}
	return columns
}

func arenaCell(r *bench.Result) cell {
	if r == nil {
		return cell{}
	}
	return cell{Text: message.Score(r.Board, r.Score), Value: bench.Some(r.Score), Note: message.Whole(r.Percentile)}
}
