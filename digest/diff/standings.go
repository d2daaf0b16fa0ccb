package diff

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

// margin is the lead that an overtake needs where a board gives no interval.
const margin = leaderboard.TieMargin

// entry is a model's place on a board or in a ranking.
type entry struct {
	leaderboard.Row
	score  float64 // Score, with the sign that makes higher better
	margin float64
}

func (e entry) id() string { return e.Model.ID }

func (e entry) place() Place { return Place{Rank: e.Rank, Score: e.score} }

func (e entry) beats(other entry) bool {
	return e.score-other.score >= max(e.margin, other.margin)-1e-9
}

// leads reports whether an entry is ahead of the next by more than a tie.
func (e entry) leads(next entry) bool { return e.Rank != next.Rank && e.beats(next) }

// standings is the entries of a board or ranking that can make news, best first.
type standings struct {
	entries []entry
	byModel map[string]*entry
}

func newStandings(entries []entry) standings {
	s := standings{entries: entries, byModel: make(map[string]*entry, len(entries))}
	for i, e := range entries {
		s.byModel[e.id()] = &entries[i]
	}
	return s
}

func (s standings) find(model string) (entry, bool) {
	if e := s.byModel[model]; e != nil {
		return *e, true
	}
	return entry{}, false
}

// of is the model's entry, or the zero one.
func (s standings) of(model string) entry {
	e, _ := s.find(model)
	return e
}

func (s standings) has(model string) bool {
	_, ok := s.byModel[model]
	return ok
}

// boardStandings is each model's best independent result. The board may be nil.
func boardStandings(b *bench.Board) standings {
	if b == nil {
		return newStandings(nil)
	}
	rows, noise := leaderboard.OnBoard(b).Rows, noiseOn(b)
	entries := make([]entry, 0, len(rows))
	for _, row := range rows {
		if row.Rank > 0 {
			entries = append(entries, entry{Row: row, score: b.Merit(row.Score), margin: noise(row.Result)})
		}
	}
	return newStandings(entries)
}

// overallStandings is each model's best configuration whose score is settled.
// A better one that only one publisher has measured makes no rank news.
func overallStandings(s *bench.Snapshot, by bench.Ranking) standings {
	table := leaderboard.Overall(s, by)
	settled := slices.DeleteFunc(slices.Clone(s.Ranked(by)), func(c *bench.Configuration) bool { return !c.Settled(by) })
	entries := make([]entry, 0, len(table.Rows))
	for _, row := range table.RowsOf(table.By.BestOfEach(settled)) {
		entries = append(entries, entry{Row: row, score: row.Score, margin: margin})
	}
	return newStandings(entries)
}

// noiseOn gives the gap below which two scores on a board make no overtake: half the publisher's interval,
// else a point. A point means nothing on a scale of thousands or of fractions, so there a fifth of
// the board's spread stands in.
func noiseOn(b *bench.Board) func(*bench.Result) float64 {
	fallback := margin
	if b.Scale != bench.Percent && len(b.Results) > 1 {
		scores := make([]float64, len(b.Results))
		for i, r := range b.Results {
			scores[i] = r.Score
		}
		spread := stat.PopStdDev(scores, nil)
		unitless := b.Scale == bench.Rating || spread < margin
		if unitless && spread > 0 {
			fallback = spread / 5
		}
	}
	return func(r *bench.Result) float64 {
		if r.Low.OK && r.High.OK && r.High.V > r.Low.V {
			return (r.High.V - r.Low.V) / 2
		}
		return fallback
	}
}

// driftOn gives how far a score may move and still be the same result: a rating within its noise,
// any other within rounding.
func driftOn(b *bench.Board) func(*bench.Result) float64 {
	noise := noiseOn(b)
	if b.Scale == bench.Rating {
		return noise
	}
	return func(r *bench.Result) float64 { return min(noise(r), margin) / 20 }
}

func head(entries []entry, n int) []entry { return entries[:min(len(entries), n)] }

func ids(entries []entry) []string {
	all := make([]string, len(entries))
	for i, e := range entries {
		all[i] = e.id()
	}
	return all
}
