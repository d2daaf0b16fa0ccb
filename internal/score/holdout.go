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
	// Index and Calibrated are the shares of pairs put in the right order; 0.5 is chance. Every result
	// weighs the same, however many pairs its board gives it. They are absent without any pair.
	Index      bench.Num `json:"index"`
	Calibrated bench.Num `json:"calibrated"`
}

// HoldOut splits the counted results of ranked models into folds. It computes both rankings without
// each fold in turn, and checks them against the order of that fold's results.
func HoldOut(s *bench.Snapshot) Validation {
	v := Validation{Folds: folds}
	var byIndex, byCalibrated, total float64
	foldOf := deal(s)
	for fold := 1; fold <= folds; fold++ {
		keep := func(r *bench.Result) bool { return foldOf[r] != fold }
		index, calibrated := indexWithout(s, keep), calibratedWithout(s, keep)
		for _, b := range s.Boards {
			out := slices.DeleteFunc(slices.Clone(b.Results), func(r *bench.Result) bool { return keep(r) || !r.Configuration.Index.OK })
			v.Results += len(out)
			weight := 1 / float64(len(out)-1)
			for i, better := range out {
				for _, worse := range out[i+1:] {
					if better.Score != worse.Score && better.Configuration.Model != worse.Configuration.Model {
						v.Pairs++
						total += weight
						byIndex += weight * credit(index[better.Configuration], index[worse.Configuration])
						byCalibrated += weight * credit(calibrated[better.Configuration], calibrated[worse.Configuration])
					}
				}
			}
		}
	}
	v.Index, v.Calibrated = bench.Some(byIndex/total), bench.Some(byCalibrated/total)
	return v
}

// deal numbers the folds from 1. One publisher's results for a model leave together, since its efforts,
// and boards cut from the same votes, would give each other away; the next publisher's go to the next fold.
func deal(s *bench.Snapshot) map[*bench.Result]int {
	foldOf := map[*bench.Result]int{}
	for _, best := range bench.BestOfEach(s.ByIndex) {
		results := resultsOf(best.Model)
		publishers := publishersOf(results)
		slices.Sort(publishers)
		first := int(crc32.ChecksumIEEE([]byte(best.Model.ID)) % folds)
		for _, r := range results {
			if r.Standard.OK && len(publishers) > 1 {
				foldOf[r] = 1 + (first+slices.Index(publishers, publisher(r.Board)))%folds
			}
		}
	}
	return foldOf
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
func indexWithout(s *bench.Snapshot, keep func(*bench.Result) bool) map[*bench.Configuration]float64 {
	kept := map[*bench.Configuration][]*bench.Result{}
	for _, b := range s.Boards {
		board := bench.Board{BoardInfo: b.BoardInfo}
		for _, r := range b.Results {
			if r.Standard.OK && keep(r) {
				r := &bench.Result{Row: r.Row, Board: &board, Configuration: r.Configuration}
				board.Results, kept[r.Configuration] = append(board.Results, r), append(kept[r.Configuration], r)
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

func calibratedWithout(s *bench.Snapshot, keep func(*bench.Result) bool) map[*bench.Configuration]float64 {
	scores := make(map[*bench.Configuration]float64, len(s.ByIndex))
	for m, i := range solved(s, keep).indexed {
		scores[m.configs[i].config] = m.configs[i].mean
	}
	return scores
}
