package score

import (
	"hash/fnv"
	"slices"

	"benchwatch/internal/bench"
)

const folds = 5

// Validation says how well each ranking predicts results that it was not given.
type Validation struct {
	Folds   int `json:"folds"`
	Results int `json:"results"` // left out, each once
	Pairs   int `json:"pairs"`   // of left-out results on one board, with different scores
	// Index and Calibrated are the shares of pairs put in the right order; 0.5 is chance. They are
	// absent without any pair.
	Index      bench.Num `json:"index"`
	Calibrated bench.Num `json:"calibrated"`
}

// HoldOut splits the counted results of ranked configurations into folds. It computes both
// rankings without each fold in turn, and checks them against the order of that fold's results.
func HoldOut(s *bench.Snapshot) Validation {
	v := Validation{Folds: folds}
	var byIndex, byCalibrated float64
	for fold := range folds {
		keep := func(r *bench.Result) bool { return !r.Config.Index.OK || foldOf(r) != fold }
		index, calibrated := indexWithout(s, keep), calibratedWithout(s, keep)
		for _, b := range s.Boards {
			out := slices.DeleteFunc(slices.Clone(b.Results), func(r *bench.Result) bool { return !r.Standard.OK || keep(r) })
			v.Results += len(out)
			for i, better := range out {
				for _, worse := range out[i+1:] {
					if better.Score != worse.Score {
						v.Pairs++
						byIndex += credit(index[better.Config], index[worse.Config])
						byCalibrated += credit(calibrated[better.Config], calibrated[worse.Config])
					}
				}
			}
		}
	}
	v.Index, v.Calibrated = bench.Some(byIndex/float64(v.Pairs)), bench.Some(byCalibrated/float64(v.Pairs))
	return v
}

// foldOf goes by names, so that a result keeps its fold from day to day.
func foldOf(r *bench.Result) int {
	h := fnv.New64a()
	h.Write([]byte(r.Board.ID + " " + r.Config.Model.ID + " " + string(r.Config.Effort)))
	return int(h.Sum64() % folds)
}

func credit(better, worse float64) float64 {
	switch {
	case better > worse:
		return 1
	case better == worse:
		return 0.5
	}
	return 0
}

// indexWithout is each ranked configuration's distance from the centre, by the kept results alone.
func indexWithout(s *bench.Snapshot, keep func(*bench.Result) bool) map[*bench.Config]float64 {
	kept := map[*bench.Config][]*bench.Result{}
	for _, b := range s.Boards {
		board := bench.Board{BoardInfo: b.BoardInfo}
		for _, r := range b.Results {
			if r.Standard.OK && keep(r) {
				r := &bench.Result{Row: r.Row, Board: &board, Config: r.Config}
				board.Results, kept[r.Config] = append(board.Results, r), append(kept[r.Config], r)
			}
		}
		standardise(&board)
	}
	scores := make(map[*bench.Config]float64, len(s.ByIndex))
	for _, c := range s.ByIndex {
		value, _ := indexOf(categoryMeans(kept[c]))
		scores[c] = value - centre
	}
	return scores
}

func calibratedWithout(s *bench.Snapshot, keep func(*bench.Result) bool) map[*bench.Config]float64 {
	f := newFit(s, keep)
	f.solve()
	scores := make(map[*bench.Config]float64, len(f.configs))
	for _, a := range f.configs {
		scores[a.config] = a.mean
	}
	return scores
}
