package bench

import (
	"cmp"
	"slices"
)

// Snapshot is everything known on one day. Once built it never changes, so any number of
// goroutines may read it.
type Snapshot struct {
	Date    Day
	Method  string    // the method version
	Sources []*Source // by id, including those that are off
	Boards  []*Board  // by id
	Models  []*Model  // by id
	Posts   []Post
	Offers  []*SellerOffer // of all models, the unlisted too
	Notices []*SellerOffer // the ids that sellers have said will end, without prices; most are among Offers too

	// ByIndex and ByCalibrated hold every eligible configuration, best first.
	ByIndex, ByCalibrated []*Configuration

	// Before is where the models stood on the day Since, about a week earlier. Tables show
	// movement against it. It is empty on the first day.
	Since  Day
	Before map[string]Point

	// EffortLengths is the logarithm of a typical model's TaskCost.Length at each effort.
	EffortLengths map[Effort]float64
}

// Point is a model's standing on one day, by its best configuration.
type Point struct {
	Date           Day
	Model          string
	Rank           int // zero is unranked
	Index          Num
	Coverage       int
	CalibratedRank int
	Calibrated     Num
	Price          Num // the 3:1 blend of the list price
}

// Ranking names one of the two overall orders.
type Ranking string

// The rankings. Their names also stand for a board in events.
const (
	Index      Ranking = "index"
	Calibrated Ranking = "calibrated"
)

// Score is the configuration's score in that ranking.
func (c *Configuration) Score(by Ranking) Num {
	if by == Calibrated {
		return c.Calibrated.Score
	}
	return c.Index
}

// Boards counts the boards behind the configuration's score in that ranking.
func (c *Configuration) Boards(by Ranking) int {
	if by == Calibrated {
		return c.Calibrated.Boards
	}
	return c.Coverage
}

// Settled reports whether its score in that ranking has enough evidence to make rank news.
func (c *Configuration) Settled(by Ranking) bool {
	if by == Calibrated {
		return !c.Calibrated.Provisional
	}
	return c.Corroborated()
}

// RankBy is the model's rank in that ranking, or zero.
func (m *Model) RankBy(by Ranking) int {
	if by == Calibrated {
		return m.CalibratedRank
	}
	return m.Rank
}

// Standing is the point's score and rank in that ranking.
func (p Point) Standing(by Ranking) (score Num, rank int) {
	if by == Calibrated {
		return p.Calibrated, p.CalibratedRank
	}
	return p.Index, p.Rank
}

// Ranked is every eligible configuration, best first.
func (s *Snapshot) Ranked(by Ranking) []*Configuration {
	if by == Calibrated {
		return s.ByCalibrated
	}
	return s.ByIndex
}

// BestOfEach keeps the first configuration of each model.
func BestOfEach(configs []*Configuration) []*Configuration {
	seen := make(map[*Model]bool, len(configs))
	out := make([]*Configuration, 0, len(configs))
	for _, c := range configs {
		if !seen[c.Model] {
			seen[c.Model] = true
			out = append(out, c)
		}
	}
	return out
}

// Model finds a model by id, or nil.
func (s *Snapshot) Model(id string) *Model {
	return find(s.Models, id, func(m *Model) string { return m.ID })
}

// Board finds a board by id, or nil.
func (s *Snapshot) Board(id string) *Board {
	return find(s.Boards, id, func(b *Board) string { return b.ID })
}

// Source finds a source by id, or nil.
func (s *Snapshot) Source(id string) *Source {
	return find(s.Sources, id, func(src *Source) string { return src.ID })
}

// SourceName is a source's name, or its id if the snapshot lacks it.
func (s *Snapshot) SourceName(id string) string {
	if src := s.Source(id); src != nil {
		return src.Name
	}
	return id
}

// HasRows reports whether anything that was read of a source is in the snapshot.
func (s *Snapshot) HasRows(source string) bool {
	src := s.Source(source)
	return src != nil && src.Rows > 0
}

func find[T any](sorted []*T, id string, idOf func(*T) string) *T {
	i, ok := slices.BinarySearchFunc(sorted, id, func(v *T, id string) int { return cmp.Compare(idOf(v), id) })
	if !ok {
		return nil
	}
	return sorted[i]
}
