package verdict

import (
	"math"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// Facts is the verdict as the "verdict" templates in news.tmpl take it.
func (v Verdict) Facts() bench.Verdict {
	f := bench.Verdict{BestOfSize: v.BestOfSize}
	if p := v.Predecessor; p.Configuration != nil {
		f.Predecessor, f.PredecessorRank = Name(p.Model), p.Rank
	}
	if !v.Scored() {
		return f
	}
	estimate := v.Row.Calibrated
	f.Rank, f.Tied, f.BestRank, f.WorstRank = v.Row.Rank, v.Row.Tied, estimate.BestRank, estimate.WorstRank
	f.Score, f.Provisional, f.Boards, f.Evaluators = message.Tenths(v.Row.Score), estimate.Provisional, estimate.Boards, v.Model.Publishers
	if f.Predecessor != "" {
		v.noteGain(&f)
	}
	if cost := v.Row.TaskCost; cost.USD.OK {
		f.TaskCost, f.Estimated = leaderboard.TaskCost.Format(cost.USD.V), !cost.Measured()
	}
	if len(v.Rivals) > 0 {
		v.noteRivals(&f)
	}
	return f
}

func (v Verdict) noteGain(f *bench.Verdict) {
	switch gain := v.Row.Score - v.Predecessor.Score; {
	case gain > leaderboard.TieMargin:
		f.Gain = message.Tenths(gain)
	case gain < -leaderboard.TieMargin:
		f.Loss = message.Tenths(-gain)
	}
}

// noteRivals names the close rivals or, where none is close, the nearest. The first is the one whose cost is compared.
func (v Verdict) noteRivals(f *bench.Verdict) {
	nearest := v.Rivals[0]
	f.Rivals = []string{Name(nearest.Model)}
	switch lead := v.Row.Score - nearest.Score; {
	case lead > closePoints:
		f.Standing = bench.Ahead
	case lead < -closePoints:
		f.Standing = bench.Behind
	default:
		f.Standing = bench.Close
	}
	for _, other := range v.Rivals[1:] {
		if math.Abs(v.Row.Score-other.Score) <= closePoints {
			f.Rivals = append(f.Rivals, Name(other.Model))
		}
	}
	own, theirs := v.Row.TaskCost, nearest.TaskCost
	if own.USD.OK && theirs.USD.V > 0 {
		f.RivalCost, f.CostRatio = leaderboard.TaskCost.Format(theirs.USD.V), math.Round(1000*own.USD.V/theirs.USD.V)/1000
		f.Estimated = f.Estimated || !theirs.Measured()
	}
}

const maxName = 80 // characters

// Name is a model's name, fit for one line of news.
func Name(m *bench.Model) string { return OneLine(m.Name) }

// OneLine makes any name from a source fit for one line of news.
func OneLine(name string) string { return plaintext.Clip(plaintext.Clean(name), maxName) }
