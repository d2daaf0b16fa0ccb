package score

import (
	"hash/crc32"
	"slices"

	"benchwatch/internal/bench"
)

const folds = 5

// Validation says how well each ranking predicts results that it was not given.
type Validation struct {
	Folds   int `json:"folds"`
	Results int `json:"results"` // left out, each once
	Pairs   int `json:"pairs"`   // of two models' left-out results on one board, with different scores
	// These are the shares of pairs put in the right order; 0.5 is chance. Every result weighs the same,
	// however many pairs its board gives it. They are absent without any pair.
	Index      bench.Num `json:"index"`
	Calibrated bench.Num `json:"calibrated"`
	ByCategory bench.Num `json:"by_category"` // by the calibrated score in the board's category
	// OwnEffortOnly holds the calibrated score to the index's limit: an effort with no result left counts
	// as average, where Calibrated infers it from the model's other efforts.
	OwnEffortOnly bench.Num `json:"own_effort_only"`
}

// forecast is what the rankings say of a left-out result. Zero is average.
type forecast struct{ index, calibrated, byCategory, ownEffortOnly float64 }

// HoldOut splits the results of the models that have an index into folds. It computes both rankings
// without each fold in turn, and checks them against the order of that fold's results.
func HoldOut(s *bench.Snapshot) Validation {
	v := Validation{Folds: folds}
	var right forecast // each ranking's weight of pairs in the right order
	var total float64
	foldOf := deal(s)
	for fold := 1; fold <= folds; fold++ {
		keep := func(r *bench.Result) bool { return foldOf[r] != fold }
		predict := forecaster(s, keep)
		for _, b := range s.Boards {
			out := slices.DeleteFunc(slices.Clone(b.Results), func(r *bench.Result) bool {
				return keep(r) || !r.Standard.OK || !r.Configuration.Index.OK
			})
			v.Results += len(out)
			forecasts := make([]forecast, len(out))
			for i, r := range out {
				forecasts[i] = predict(r)
			}
			weight := 1 / float64(len(out)-1)
			for i, better := range out {
				for j := i + 1; j < len(out); j++ {
					if better.Score != out[j].Score && better.Configuration.Model != out[j].Configuration.Model {
						v.Pairs++
						total += weight
						right.credit(weight, forecasts[i], forecasts[j])
					}
				}
			}
		}
	}
	v.Index, v.Calibrated = bench.Some(right.index/total), bench.Some(right.calibrated/total)
	v.ByCategory, v.OwnEffortOnly = bench.Some(right.byCategory/total), bench.Some(right.ownEffortOnly/total)
	return v
}

// credit adds a pair's weight to each ranking that has it in the right order.
func (sum *forecast) credit(weight float64, better, worse forecast) {
	sum.index += weight * inOrder(better.index, worse.index)
	sum.calibrated += weight * inOrder(better.calibrated, worse.calibrated)
	sum.byCategory += weight * inOrder(better.byCategory, worse.byCategory)
	sum.ownEffortOnly += weight * inOrder(better.ownEffortOnly, worse.ownEffortOnly)
}

func inOrder(better, worse float64) float64 {
	switch {
	case better > worse:
		return 1
	case better == worse:
		return 0.5
	}
	return 0
}

func hashOf(m *bench.Model) int { return int(crc32.ChecksumIEEE([]byte(m.ID))) }

// deal numbers the folds from 1. One publisher's results for a model leave together, since its efforts,
// and boards cut from the same votes, would give each other away; the next publisher's go to the next fold.
func deal(s *bench.Snapshot) map[*bench.Result]int {
	foldOf := map[*bench.Result]int{}
	for _, m := range s.Models {
		if m.Rank == 0 || m.Publishers < 2 {
			continue
		}
		results := resultsOf(m)
		publishers := publishersOf(results, isFitted)
		slices.Sort(publishers)
		for _, r := range results {
			if r.Fitted {
				foldOf[r] = 1 + (hashOf(m)+slices.Index(publishers, r.Board.MeasuredBy()))%folds
			}
		}
	}
	return foldOf
}

// forecaster computes both rankings from the kept results, which include some of every model's.
func forecaster(s *bench.Snapshot, keep func(*bench.Result) bool) func(*bench.Result) forecast {
	index, f := indexWithout(s, keep), solved(s, keep)
	models := f.byModel()
	return func(r *bench.Result) forecast {
		c := r.Configuration
		m := models[c.Model]
		a, measured := m.abilityOf(c)
		ownEffortOnly := a.mean
		if !measured {
			a.mean = m.mean + (1+m.response)*f.effortOf(c).adds
		}
		byCategory, _ := a.in(m.skill(r.Board.Category))
		return forecast{index[c], a.mean, byCategory, ownEffortOnly}
	}
}

func (f *fit) byModel() map[*bench.Model]*model {
	models := make(map[*bench.Model]*model, len(f.models))
	for i := range f.models {
		models[f.models[i].Model] = &f.models[i]
	}
	return models
}

func (m *model) abilityOf(c *bench.Configuration) (a ability, measured bool) {
	for _, a := range m.configs {
		if a.config == c {
			return a, true
		}
	}
	return ability{}, false
}

// indexWithout is each ranked configuration's distance from the centre, by the kept results alone.
func indexWithout(s *bench.Snapshot, keep func(*bench.Result) bool) map[*bench.Configuration]float64 {
	kept := map[*bench.Configuration][]*bench.Result{}
	for _, b := range s.Boards {
		board := bench.Board{BoardInfo: b.BoardInfo}
		for _, r := range b.Results {
			if r.Standard.OK && keep(r) {
				r := &bench.Result{Row: r.Row, Board: &board, Configuration: r.Configuration}
				board.Results = append(board.Results, r)
				kept[r.Configuration] = append(kept[r.Configuration], r)
			}
		}
		standardise(&board)
	}
	scores := make(map[*bench.Configuration]float64, len(s.ByIndex))
	for _, c := range s.ByIndex {
		value, _ := indexOf(categoryMeans(kept[c]))
		scores[c] = value - centre
	}
	return scores
}
