package source

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

// maxBoardRows is lower than a table's limit, since one table can fill many boards. The longest
// real board has about 600 rows.
const maxBoardRows = 20_000

var errLongBoard = fmt.Errorf("more than %d rows on one board", maxBoardRows)

// boardBuilder collects and checks the rows of one board.
type boardBuilder struct {
	bench.Table
	badRows
	board *board
	lost  error // why the whole board is unreadable
}

func (b *board) newBuilder() *boardBuilder {
	return &boardBuilder{board: b, Table: bench.Table{Board: b.ID, Version: b.Version, Date: b.Changed}}
}

// add takes a row with its score, both on the publisher's scale. A row without a score or a model is left out.
func (s *boardBuilder) add(row bench.Row, score bench.Num) {
	if !score.OK || len(s.Rows) > maxBoardRows || isNoModel(row.Label) {
		return
	}
	score, row.Low, row.High = s.rescale(score), s.rescale(row.Low), s.rescale(row.High)
	err := tidy(&row.Subject)
	if err == nil && !s.plausible(score) {
		err = fmt.Errorf("the score %g is off the board's scale", score.V)
	}
	if err != nil {
		s.skip(row.Label, err)
		return
	}
	row.Score, row.Note, row.URL = score.V, hint(row.Note), read.Link(row.URL)
	if !row.Low.OK || !row.High.OK || row.Low.V > row.Score || row.High.V < row.Score || row.Low == row.High {
		row.Low, row.High = bench.Num{}, bench.Num{}
	} else if s.board.Scale == bench.Percent {
		row.Low.V, row.High.V = max(row.Low.V, 0), min(row.High.V, 100)
	}
	s.Rows = append(s.Rows, row)
}

// addText is add for a score that is still text.
func (s *boardBuilder) addText(row bench.Row, score string) {
	n, err := read.Number(score)
	if err != nil {
		s.skip(row.Label, err)
	}
	s.add(row, n)
}

func (s *boardBuilder) rescale(n bench.Num) bench.Num {
	if s.board.Share {
		n = n.Times(100)
	}
	return rounded(n)
}

// rounded drops the noise of binary arithmetic, as in 0.049999999999999996.
func rounded(n bench.Num) bench.Num {
	if !n.OK {
		return n
	}
	return bench.Some(math.Round(n.V*1e6) / 1e6)
}

func (s *boardBuilder) plausible(score bench.Num) bool {
	switch s.board.Scale {
	case bench.Percent:
		return score.OK && score.V >= 0 && score.V <= 100
	case bench.Rating:
		return score.OK && score.V > 0 && score.V < 1e4
	default:
		return score.OK && math.Abs(score.V) < 1e9
	}
}

// check reports why the board as a whole cannot be trusted. Its rows are sorted.
func (s *boardBuilder) check() error {
	if err := cmp.Or(s.lost, s.checkShare(len(s.Rows))); err != nil {
		return err
	}
	if len(s.Rows) > maxBoardRows {
		return errLongBoard
	}
	const enough = 3 // rows, to judge a scale by
	if len(s.Rows) >= enough && !s.board.Share && s.Rows[0].Score <= 1 && s.Rows[len(s.Rows)-1].Score >= 0 {
		return errors.New("no score is above 1, so the scale has changed")
	}
	return nil
}

// readingOf makes a reading of the builders. An empty one is an absent board; with nothing else the endpoint fails.
func readingOf(builders ...*boardBuilder) (*bench.Reading, error) {
	var r bench.Reading
	var firstLoss error
	for _, s := range builders {
		slices.SortFunc(s.Rows, compareRows)
		if err := s.check(); err != nil {
			firstLoss = cmp.Or(firstLoss, err)
			r.Problems = append(r.Problems, bench.Problem{Board: s.Board, Lost: true, Text: err.Error()})
		} else if len(s.Rows) > 0 {
			s.Version = hint(s.Version)
			r.Tables = append(r.Tables, s.Table)
			r.Problems = append(r.Problems, s.problems(s.Board)...)
		}
	}
	if len(r.Tables) == 0 {
		return nil, cmp.Or(firstLoss, errNoResults)
	}
	return &r, nil
}

var errNoResults = errors.New("no results where they used to be")

// compareRows puts the best first, and orders ties by content, never by the publisher's order.
func compareRows(a, b bench.Row) int {
	if c := cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Label, b.Label)); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(a.Effort, b.Effort), cmp.Compare(a.Note, b.Note), cmp.Compare(a.Date, b.Date), cmp.Compare(a.URL, b.URL))
}

// z95 turns a standard error into the half-width of a 95% interval.
const z95 = 1.96

// around gives the bounds of an interval from its half-width.
func around(score, half bench.Num) (low, high bench.Num) {
	if !score.OK || !half.OK {
		return low, high
	}
	return bench.Some(score.V - half.V), bench.Some(score.V + half.V)
}

// figures are the side figures of a row.
type figures map[bench.DetailKind]bench.Num

// details keeps the figures above zero: publishers write zero for "unknown".
func (f figures) details() []bench.Detail {
	var out []bench.Detail
	for kind, n := range f {
		n = rounded(n)
		if n.V > 0 {
			out = append(out, bench.Detail{Kind: kind, Value: n.V})
		}
	}
	slices.SortFunc(out, func(a, b bench.Detail) int { return cmp.Compare(a.Kind, b.Kind) })
	return out
}
