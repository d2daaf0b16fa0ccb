// Package verdict says what a model is and where it stands: its rank, the gain over its predecessor,
// its nearest rivals, its cost beside theirs, and how thin the evidence is. It goes by the calibrated
// score, which one result is enough for. docs/news.md gives the rules.
package verdict

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

const (
	// MajorRank is the last place among "the best".
	MajorRank = 20

	closePoints = 2.0 // two scores this near are close
	maxRivals   = 2
	sizeSlack   = 1.5 // a model up to this many times as large is of one's size
	fewestPeers = 3   // to be the best of
)

// Verdict places one model. A row's Configuration is nil where there is no such row.
type Verdict struct {
	Model       *bench.Model
	Row         leaderboard.Row
	Predecessor leaderboard.Row
	// Rivals are the nearest models that are on sale and well tested. A close one whose cost is measured comes first.
	Rivals []leaderboard.Row
	// Expected is the rank that it is likely to have: its own, or until it is well tested the better of
	// that and the one that a usual gain over its predecessor would give. Zero is unknown.
	Expected   int
	BestOfSize bool // it is likely to be the best open model of its size
}

// Scored reports whether the model has a score.
func (v Verdict) Scored() bool { return v.Row.Configuration != nil }

// Settled reports whether its score is no longer provisional.
func (v Verdict) Settled() bool { return v.Scored() && !v.Row.Calibrated.Provisional }

// Major reports whether the model is likely to be among the best, or the best open model of its size.
func (v Verdict) Major() bool {
	amongBest := v.Expected > 0 && v.Expected <= MajorRank
	return amongBest || v.BestOfSize
}

// Judge gives verdicts on the models of one snapshot. It is safe for concurrent use.
type Judge struct {
	snapshot  *bench.Snapshot
	rows      []leaderboard.Row // best first
	byModel   map[*bench.Model]leaderboard.Row
	rivals    []leaderboard.Row
	families  map[string][]member
	usualGain float64 // of a model over its predecessor
}

// NewJudge ranks a snapshot once, for any number of verdicts.
func NewJudge(s *bench.Snapshot) *Judge {
	j := &Judge{
		snapshot: s, rows: leaderboard.Overall(s, bench.Calibrated).Rows,
		byModel: map[*bench.Model]leaderboard.Row{}, families: map[string][]member{},
	}
	for _, row := range j.rows {
		j.byModel[row.Model] = row
		if !row.Calibrated.Provisional && !row.Model.Ended(s.Date) {
			j.rivals = append(j.rivals, row)
		}
		if l, ok := lineageOf(row.Model); ok {
			j.families[l.family] = append(j.families[l.family], member{l, row})
		}
	}
	j.usualGain = j.medianGain()
	return j
}

// Of gives the verdict on one of the snapshot's models.
func (j *Judge) Of(m *bench.Model) Verdict {
	v := Verdict{Model: m, Row: j.byModel[m]}
	if m.Media {
		return v
	}
	v.Predecessor = j.predecessor(m)
	likely := math.Inf(-1)
	if v.Scored() {
		v.Rivals, v.Expected, likely = j.nearest(v.Row), v.Row.Rank, v.Row.Score
	}
	if v.Predecessor.Configuration != nil && !v.Settled() {
		hoped := v.Predecessor.Score + j.usualGain
		if v.Scored() { // its own results rule out anything above their interval
			hoped = min(hoped, v.Row.Calibrated.High)
		}
		if hoped > likely {
			v.Expected, likely = min(j.rankAt(hoped), cmp.Or(v.Expected, math.MaxInt)), hoped
		}
	}
	v.BestOfSize = j.bestOfSize(m, likely)
	return v
}

func (j *Judge) rankAt(score float64) int {
	return 1 + sort.Search(len(j.rows), func(i int) bool { return j.rows[i].Score <= score })
}

func (j *Judge) nearest(row leaderboard.Row) []leaderboard.Row {
	at := sort.Search(len(j.rivals), func(i int) bool { return j.rivals[i].Score <= row.Score })
	around := slices.Clone(j.rivals[max(at-maxRivals, 0):min(at+maxRivals+1, len(j.rivals))])
	around = slices.DeleteFunc(around, func(r leaderboard.Row) bool { return r.Model == row.Model })
	distance := func(r leaderboard.Row) float64 {
		gap := math.Abs(r.Score - row.Score)
		if gap <= closePoints && r.TaskCost.Measured() { // its cost makes the fairer comparison
			return gap - closePoints
		}
		return gap
	}
	slices.SortStableFunc(around, func(a, b leaderboard.Row) int { return cmp.Compare(distance(a), distance(b)) })
	return around[:min(len(around), maxRivals)]
}

func (j *Judge) bestOfSize(m *bench.Model, score float64) bool {
	if !m.Open || m.Parameters == 0 {
		return false
	}
	peers := 0
	for _, row := range j.rows {
		other := row.Model
		if other == m || !other.Open || other.Parameters == 0 || other.Parameters > sizeSlack*m.Parameters {
			continue
		}
		if row.Score >= score {
			return false
		}
		peers++
	}
	return peers >= fewestPeers
}

// Priority is that of the model's launch. One with results comes before one that is only expected to do as well.
func (v Verdict) Priority() int {
	const mostGivenUp = 50
	place := v.Expected
	if v.Scored() {
		place = v.Row.Rank
	} else if place > 0 {
		place += MajorRank / 2
	}
	switch {
	case v.Model.Media:
		return bench.PriorityMediaLaunch
	case v.Major():
		return bench.PriorityMajorLaunch - min(place, mostGivenUp)
	case place > 0:
		return bench.PriorityExpectedLaunch - min(place/2, mostGivenUp)
	case v.Model.Lab.ID != "":
		return bench.PriorityLabLaunch
	}
	return bench.PriorityLaunch
}
