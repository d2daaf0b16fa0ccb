// Package leaderboard is the one place where a rank, a tie, a model's best effort and a comparison
// are worked out. Chat, pages, JSON, charts and news only format its rows.
package leaderboard

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
)

// Default is the ranking that is shown unless another is asked for.
const Default = bench.Calibrated

// Query asks for one leaderboard.
type Query struct {
	By Measure
	// Within, if set, is a category or a board. Each row then tells its place there.
	Within     *Measure
	AllEfforts bool // else each model's best

	Open bool // leaves closed models out, and changes no rank
}

// Table is a leaderboard, best first.
type Table struct {
	Query
	Rows []Row
	// Since is the day that movement is measured from. It is empty if the table has no movement.
	Since bench.Day
}

// Row is one configuration's place in a table.
type Row struct {
	*bench.Configuration
	Rank      int  // shared by tied rows; zero for a self-reported result
	Tied      bool // another row has the same rank
	Score     float64
	Low, High bench.Num // the interval, or a roll-up's band
	Boards    int       // behind one of our own scores

	Was int  // the model's rank on the table's Since, or zero
	New bool // it had no rank then

	Result *bench.Result // on a board
	Band   bench.Rollup  // in a table of roll-ups
	Place  *Row          // in the query's Within, perhaps at another effort; nil if it has none
}

// Moved is the places gained since Was.
func (r Row) Moved() int {
	if r.Was == 0 {
		return 0
	}
	return r.Was - r.Rank
}

// Rank answers a query. One for a board alone does not read the snapshot.
func Rank(s *bench.Snapshot, q Query) Table {
	t := Table{Query: q, Rows: q.candidates(s)}
	// Each effort of an image or video model is a product with its own price.
	isMedia := q.By.Board != nil && q.By.Board.Mode != ""
	if !q.AllEfforts && !isMedia {
		t.Rows = q.By.bestOfEach(t.Rows)
	}
	q.By.number(t.Rows)
	if q.By.IsRanking() && q.Within == nil && !q.AllEfforts && len(s.Before) > 0 {
		t.addMovement(s)
	}
	if q.Open {
		t.Rows = slices.DeleteFunc(t.Rows, func(r Row) bool { return !r.Model.Open })
	}
	return t
}

// fewestModels is what a category needs for its table to be a ranking.
const fewestModels = 3

// TooFew reports whether a query lists too few models to rank them.
func TooFew(s *bench.Snapshot, q Query) bool {
	return len(q.By.bestOfEach(q.candidates(s))) < fewestModels
}

// Overall is each model's best effort in one of the overall rankings.
func Overall(s *bench.Snapshot, by bench.Ranking) Table { return Rank(s, Query{By: OfRanking(by)}) }

// OnBoard is each model's best result on a board.
func OnBoard(b *bench.Board) Table { return Rank(nil, Query{By: OfBoard(b)}) }

// Find is the model's first row.
func (t Table) Find(m *bench.Model) (Row, bool) {
	i := slices.IndexFunc(t.Rows, func(r Row) bool { return r.Model == m })
	if i < 0 {
		return Row{}, false
	}
	return t.Rows[i], true
}

// Ranked is the rows that have a rank.
func (t Table) Ranked() []Row {
	return slices.DeleteFunc(slices.Clone(t.Rows), func(r Row) bool { return r.Rank == 0 })
}

// Evidence is the data behind a row's place.
func (t Table) Evidence(r Row) Evidence {
	e := t.By.Evidence(r.Configuration)
	if r.Place != nil {
		e = e.And(t.Within.Evidence(r.Place.Configuration))
	}
	return e
}

// addMovement ranks the earlier day again from its scores, so that both days follow one tie rule.
func (t *Table) addMovement(s *bench.Snapshot) {
	by := bench.Ranking(t.By.ID)
	var before []Row
	for _, point := range s.Before {
		if score, _ := point.Standing(by); score.OK {
			before = append(before, Row{Score: score.V})
		}
	}
	slices.SortFunc(before, func(a, b Row) int { return cmp.Compare(b.Score, a.Score) })
	t.By.number(before)
	rankOf := make(map[bench.Num]int, len(before))
	for _, r := range before {
		rankOf[bench.Some(r.Score)] = r.Rank
	}
	t.Since = s.Since
	for i := range t.Rows {
		r := &t.Rows[i]
		score, _ := s.Before[r.Model.ID].Standing(by)
		r.Was = rankOf[score]
		r.New = r.Was == 0
	}
}
