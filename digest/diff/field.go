package diff

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
)

// margin is the lead that an overtake needs where a board gives no interval.
const margin = 1.0

// entry is a model's place on a board or in a ranking.
type entry struct {
	model  *bench.Model
	config *bench.Configuration
	result *bench.Result // on a board
	score  float64       // higher is better
	margin float64
	rank   int // as tables show it
}

func (e entry) beats(other entry) bool {
	return e.score-other.score >= max(e.margin, other.margin)-1e-9
}

// ranked reports whether a place on the board can be news. The two shares behind Quality are inputs, not contests.
func ranked(b *bench.Board) bool {
	return !b.Frozen && b.Role != bench.RoleCorrect && b.Role != bench.RoleIncorrect
}

// boardEntries is each model's best independent result, best first.
func boardEntries(b *bench.Board) []entry {
	if b == nil {
		return nil
	}
	var field []entry
	seen, noise := map[*bench.Model]bool{}, noiseOn(b)
	for _, r := range b.Results {
		if seen[r.Configuration.Model] || r.SelfReported {
			continue
		}
		seen[r.Configuration.Model] = true
		e := entry{model: r.Configuration.Model, config: r.Configuration, result: r, score: r.Score, margin: noise(r), rank: len(field) + 1}
		if b.LowerIsBetter {
			e.score = -e.score
		}
		if n := len(field); n > 0 && field[n-1].score == e.score {
			e.rank = field[n-1].rank
		}
		field = append(field, e)
	}
	return field
}

// rankingEntries is each model's best configuration that more than one publisher has measured, ranked
// where that one would stand in the table: a better one on one publisher's word must not lend it its place.
func rankingEntries(s *bench.Snapshot, by bench.Ranking) []entry {
	var field []entry
	entered := map[*bench.Model]bool{} // holds every model so far
	for _, c := range s.Ranked(by) {
		if entered[c.Model] {
			continue
		}
		if entered[c.Model] = c.Corroborated(); c.Corroborated() {
			field = append(field, entry{model: c.Model, config: c, score: c.Score(by).V, margin: margin, rank: len(entered)})
		}
	}
	return field
}

// noiseOn gives the gap below which two scores on a board are a tie: half the publisher's interval,
// else a point. A point means nothing on a scale of thousands or of fractions, so there a fifth of
// the board's spread stands in.
func noiseOn(b *bench.Board) func(*bench.Result) float64 {
	fallback := margin
	if b.Scale != bench.Percent && len(b.Results) > 1 {
		scores := make([]float64, len(b.Results))
		for i, r := range b.Results {
			scores[i] = r.Score
		}
		if spread := stat.PopStdDev(scores, nil); spread > 0 && (b.Scale == bench.Rating || spread < margin) {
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

// settle brings an announced order up to date. A model passes another only by beating it clearly,
// so two that swap within the margin never move. Newcomers take their true places.
func settle(announced []string, field map[string]entry, newcomers []entry) []entry {
	var order []entry
	for _, id := range announced {
		if e, ok := field[id]; ok {
			at := slices.IndexFunc(order, e.beats)
			if at < 0 {
				at = len(order)
			}
			order = slices.Insert(order, at, e)
		}
	}
	for _, e := range newcomers {
		at := len(order)
		for at > 0 && order[at-1].score < e.score {
			at--
		}
		order = slices.Insert(order, at, e)
	}
	return order
}

func byModel(field []entry) map[string]entry {
	index := make(map[string]entry, len(field))
	for _, e := range field {
		index[e.model.ID] = e
	}
	return index
}

func ids(field []entry) []string {
	all := make([]string, len(field))
	for i, e := range field {
		all[i] = e.model.ID
	}
	return all
}
