package plausible

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const (
	// fewRows is how many scores two days must share before they are compared, and manyRows how many before
	// chance cannot shuffle or stretch them much.
	fewRows, manyRows = 5, 8
	// Below these rank correlations with its last order, a board is shuffled, or upside down.
	shuffled, reversed = 0.8, -0.5
	// rescaled is the factor by which a board's usual score must move to be in another unit.
	rescaled = 1.9
	// A score leaps when it moves by this many of its board's standard deviations, of its own intervals'
	// widths, and of percentage points.
	leapDeviations, leapIntervals, leapPoints = 3, 2, 25
	// Full marks are doubted on a board whose best was under nearlyFull.
	fullMarks, nearlyFull = 99.95, 95
	// settlingDays is how long a result that was added to a board may still be corrected by any amount.
	settlingDays = 7
	// cutRows is how many rows must go with a leader for the board to look cut short.
	cutRows = 3
)

// Run identifies a model's rows on a board.
type Run struct {
	Label  string
	Effort bench.Effort
}

// RunOf is the run that a row belongs to.
func RunOf(r *bench.Row) Run { return Run{r.Label, r.Effort} }

// BoardChange is one version of a board on two days.
type BoardChange struct {
	info     bench.BoardInfo
	was, now *bench.Table
	// The row that counts of each run.
	before, after map[Run]*bench.Row
	// The scores of the runs that both days have.
	from, to []float64
}

// CompareBoard sets a board's new table against its last.
func CompareBoard(info bench.BoardInfo, was, now *bench.Table) *BoardChange {
	info.Scale = cmp.Or(now.Scale, info.Scale)
	c := &BoardChange{info: info, was: was, now: now}
	c.before, c.after = c.countedRows(was), c.countedRows(now)
	for i := range was.Rows {
		row := &was.Rows[i]
		if next := c.after[RunOf(row)]; next != nil && c.before[RunOf(row)] == row {
			c.from, c.to = append(c.from, row.Score), append(c.to, next.Score)
		}
	}
	return c
}

func (c *BoardChange) merit(r *bench.Row) float64 { return c.info.Merit(r.Score) }

// countedRows takes the best row of each run or, on a team's own board, the newest.
func (c *BoardChange) countedRows(t *bench.Table) map[Run]*bench.Row {
	outranks := func(a, b *bench.Row) bool {
		if t.OwnRuns && a.Date != b.Date {
			return a.Date > b.Date
		}
		return c.merit(a) > c.merit(b)
	}
	counted := make(map[Run]*bench.Row, len(t.Rows))
	for i := range t.Rows {
		row := &t.Rows[i]
		if rival := counted[RunOf(row)]; rival == nil || outranks(row, rival) {
			counted[RunOf(row)] = row
		}
	}
	return counted
}

// MostlyChanged reports whether over half of the scores that both days have differ.
func (c *BoardChange) MostlyChanged() bool {
	changed := 0
	for i, score := range c.from {
		if c.to[i] != score {
			changed++
		}
	}
	return 2*changed > len(c.from)
}

// Shortened reports whether the board has fewer rows than it had.
func (c *BoardChange) Shortened() bool { return len(c.after) < len(c.before) }

// Garbled says why the board as a whole is in doubt, or nothing. A team reruns its own boards at will,
// so those are doubted only when upside down or in another unit.
func (c *BoardChange) Garbled(own bool) string {
	if len(c.from) < fewRows {
		return ""
	}
	if c.MostlyChanged() {
		agreement := stat.Correlation(ranks(c.from), ranks(c.to), nil)
		was, now := median(c.from), median(c.to)
		switch {
		case agreement < reversed:
			return "its order has turned upside down"
		case was > 0 && now > 0 && factor(was, now) >= rescaled:
			return fmt.Sprintf("its usual score went from %.4g to %.4g", was, now)
		case !own && len(c.from) >= manyRows && agreement < shuffled:
			return "its order no longer resembles the last one"
		case slices.Min(c.to) == slices.Max(c.to) && slices.Min(c.from) < slices.Max(c.from):
			return "every model has the same score"
		}
	}
	lost := len(c.before) - len(c.after)
	switch {
	case own:
		return ""
	case c.now.Date != "" && c.now.Date < c.was.Date:
		return fmt.Sprintf("its date went back from %s to %s", c.was.Date, c.now.Date)
	case lost >= cutRows && c.after[RunOf(c.leader())] == nil:
		return "it lost its leader and " + message.Count(lost-1, "other row")
	}
	return ""
}

func (c *BoardChange) leader() *bench.Row {
	best := &c.was.Rows[0]
	for i := range c.was.Rows {
		if row := &c.was.Rows[i]; c.merit(row) > c.merit(best) {
			best = row
		}
	}
	return best
}

// Outliers finds the scores that are far from their last, and new ones far beyond the whole board.
func (c *BoardChange) Outliers(own bool, today bench.Day) []Doubt {
	if len(c.from) < fewRows {
		return nil
	}
	deviation, leader := stat.PopStdDev(c.from, nil), c.leader()
	firstRead := slices.MinFunc(c.was.Rows, func(a, b bench.Row) int { return cmp.Compare(a.Seen, b.Seen) }).Seen
	settled := func(r *bench.Row) bool { return r.Seen == firstRead || today.Sub(r.Seen) > settlingDays }
	doubts := map[Run]*Doubt{}
	for run, now := range c.after {
		was := c.before[run]
		doubt := Doubt{Subject: fmt.Sprint(run.Label, " ", run.Effort)}
		switch {
		case was != nil && c.leaps(was, now, deviation, !own && settled(was)):
			doubt.Cause = fmt.Sprintf("%s went from %.4g to %.4g", quote(run.Label), was.Score, now.Score)
		case was != nil || own:
			continue
		case c.info.Scale == bench.Percent && c.merit(now) >= fullMarks && leader.Score < nearlyFull:
			doubt.Cause, doubt.Unlisted = quote(run.Label)+" arrived with full marks", true
		case c.info.Scale != bench.Percent && c.merit(now) > c.merit(leader) && factor(now.Score, leader.Score) >= wildFactor:
			doubt.Cause = fmt.Sprintf("%s arrived with %.4g, where the best was %.4g", quote(run.Label), now.Score, leader.Score)
		default:
			continue
		}
		doubts[run] = new(doubt)
	}
	for i := range c.now.Rows {
		if doubt := doubts[RunOf(&c.now.Rows[i])]; doubt != nil {
			doubt.Rows = append(doubt.Rows, i)
		}
	}
	var all []Doubt
	for _, doubt := range doubts {
		all = append(all, *doubt)
	}
	slices.SortFunc(all, func(a, b Doubt) int { return cmp.Compare(a.Rows[0], b.Rows[0]) })
	return all
}

// leap is the least move that is extraordinary on this board.
func (c *BoardChange) leap(deviation float64) float64 {
	if c.info.Scale == bench.Percent {
		return max(leapDeviations*deviation, leapPoints)
	}
	return leapDeviations * deviation
}

// leaps reports whether a score is in another unit than its last, or, if that had settled, far outside its interval.
func (c *BoardChange) leaps(was, now *bench.Row, deviation float64, settled bool) bool {
	move := math.Abs(now.Score - was.Score)
	if was.Score > 0 && now.Score >= 0 && factor(was.Score, now.Score) >= wildFactor && move > deviation {
		return true
	}
	return settled && move > max(c.leap(deviation), leapIntervals*(was.High.V-was.Low.V))
}

// ranks gives each score its place, and equal scores the mean of theirs.
func ranks(scores []float64) []float64 {
	sorted := slices.Sorted(slices.Values(scores))
	places := make([]float64, len(scores))
	for i, score := range scores {
		first, _ := slices.BinarySearch(sorted, score)
		after, _ := slices.BinarySearch(sorted, math.Nextafter(score, math.Inf(1)))
		places[i] = float64(first+after) / 2
	}
	return places
}

func median(scores []float64) float64 { return slices.Sorted(slices.Values(scores))[len(scores)/2] }
