package taskcost

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"benchwatch/internal/bench"
)

// world is a snapshot that is built by hand.
type world struct{ bench.Snapshot }

func (w *world) board(id string) *bench.Board {
	for _, b := range w.Boards {
		if b.ID == id {
			return b
		}
	}
	b := &bench.Board{BoardInfo: bench.BoardInfo{ID: id, Publisher: id}}
	w.Boards = append(w.Boards, b)
	return b
}

// model adds one whose output costs four times its input. At zero it is unpriced.
func (w *world) model(input float64) *bench.Model {
	m := &bench.Model{ID: fmt.Sprint("model-", len(w.Models))}
	if input > 0 {
		m.ListPrice = &bench.Price{Rates: bench.Rates{Input: input, Output: 4 * input}}
		m.Price = m.ListPrice
	}
	w.Models = append(w.Models, m)
	return m
}

func (w *world) run(m *bench.Model, effort bench.Effort, board string, usd float64, more ...bench.Detail) *bench.Configuration {
	c := m.At(effort)
	if c == nil {
		c = &bench.Configuration{Model: m, Effort: effort}
		m.Configurations = append(m.Configurations, c)
	}
	row := &bench.Row{Details: append(more, bench.Detail{Kind: bench.AttemptCost, Value: usd})}
	c.Results = append(c.Results, &bench.Result{Row: row, Board: w.board(board), Configuration: c})
	return c
}

// boardScales are what a model at $1 in pays on each board, at high effort.
var boardScales = []struct {
	id  string
	usd float64
}{{"quiz", 0.01}, {"essay", 0.3}, {"repo", 5}, {"maze", 40}}

// typical has twenty models that all spend the same tokens.
func typical() *world {
	w := &world{}
	for i := range 20 {
		price := 0.5 * float64(1+i)
		w.runAll(w.model(price), bench.EffortHigh, price)
	}
	return w
}

func (w *world) runAll(m *bench.Model, effort bench.Effort, times float64) *bench.Configuration {
	for _, b := range boardScales {
		w.run(m, effort, b.id, b.usd*times)
	}
	return m.At(effort)
}

func near(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if !(math.Abs(got/want-1) <= share) {
		t.Errorf("%s is %.4g, want %.4g within %.0f%%", what, got, want, 100*share)
	}
}

func paid(input float64) []bench.Detail {
	return []bench.Detail{{Kind: bench.InputPrice, Value: input}, {Kind: bench.OutputPrice, Value: 4 * input}}
}

func TestACheaperTokenCanBeADearerTask(t *testing.T) {
	w := typical()
	terse, wordy := w.runAll(w.model(2), bench.EffortHigh, 2), w.runAll(w.model(1), bench.EffortHigh, 4)
	Apply(&w.Snapshot)
	near(t, "the typical model's cost", terse.TaskCost.USD.V, (10_000*2+10_000*8)/1e6, 0.1)
	near(t, "the wordy one's over it", wordy.TaskCost.USD.V/terse.TaskCost.USD.V, 2, 0.2)
	if cost := wordy.TaskCost; !cost.Measured() || cost.Low >= cost.USD.V || cost.High <= cost.USD.V {
		t.Errorf("got %+v, want a measured cost inside its interval", cost)
	}
}

func TestEstimates(t *testing.T) {
	w := typical()
	wordy, untested, unpriced := w.model(1), w.model(1), w.model(0)
	measured := w.runAll(wordy, bench.EffortHigh, 4)
	Apply(&w.Snapshot)
	at := func(m *bench.Model, e bench.Effort) bench.TaskCost { return At(&w.Snapshot, m, e) }
	guess := at(untested, bench.EffortHigh)
	near(t, "an untested model's cost", guess.USD.V, 0.05, 1e-9)
	if guess.Measured() || guess.Error <= measured.TaskCost.Error {
		t.Errorf("got %+v, want an estimate with a wider interval than a measurement's", guess)
	}
	low := at(wordy, bench.EffortLow)
	if low.Measured() || low.USD.V >= measured.TaskCost.USD.V || low.USD.V < 2*at(untested, bench.EffortLow).USD.V {
		t.Errorf("a wordy model at low effort has %+v, want less than at high, and well above a typical model", low)
	}
	if none := at(wordy, bench.EffortNone); none.Thinking != 0 || low.Thinking <= 0 || low.Thinking >= measured.TaskCost.Thinking {
		t.Errorf("thinking is %v, %v and %v, want it to rise from 0", none.Thinking, low.Thinking, measured.TaskCost.Thinking)
	}
	if at(unpriced, bench.EffortHigh).USD.OK {
		t.Error("a model with neither a price nor a run has a cost")
	}
}

func TestAModelThatNoCatalogueListsYet(t *testing.T) {
	w := typical()
	bare, stated := w.runAll(w.model(0), bench.EffortHigh, 10), w.run(w.model(0), bench.EffortHigh, "repo", 50, paid(10)...)
	Apply(&w.Snapshot)
	near(t, "by its dollars alone", bare.TaskCost.USD.V, 0.5, 0.1)
	near(t, "with the board's price", stated.TaskCost.USD.V, 0.5, 0.05)
}

func TestCostsAreCarriedToTodaysPrice(t *testing.T) {
	w := typical()
	m := w.model(1) // it was $5
	c := w.run(m, bench.EffortHigh, "quiz", 0.05, paid(5)...)
	w.run(m, bench.EffortHigh, "essay", 1.5) // at the old price too, unstated
	w.run(m, bench.EffortHigh, "repo", 5)    // at today's
	Apply(&w.Snapshot)
	near(t, "the cost", c.TaskCost.USD.V, 0.05, 0.01)
	for i, want := range []float64{0.01, 0.3, 5} {
		near(t, "a run", c.TaskCost.Runs[i].USD, want, 1e-9)
	}

	m.Price = &bench.Price{Rates: bench.Rates{Input: 0.5, Output: 2}, Basis: bench.Negotiated}
	Apply(&w.Snapshot)
	near(t, "the cost at a negotiated price", c.TaskCost.USD.V, 0.025, 0.01)
}

func TestAnUnstatedEffortCostsWhatTheOneThatScoresLikeItDoes(t *testing.T) {
	w := typical()
	m := w.model(1)
	unstated, low, high := w.run(m, bench.EffortDefault, "repo", 0.2), w.runAll(m, bench.EffortLow, 0.3), w.runAll(m, bench.EffortHigh, 1)
	unstated.Calibrated.Score, low.Calibrated.Score, high.Calibrated.Score = bench.Some(69), bench.Some(60), bench.Some(70)
	Apply(&w.Snapshot)
	near(t, "its cost", unstated.TaskCost.USD.V, high.TaskCost.USD.V, 1e-9)
	if unstated.TaskCost.Measured() {
		t.Error("it is not marked as an estimate")
	}
}

func TestOddAndSelfReportedRunsMoveLittle(t *testing.T) {
	w := typical()
	odd, boasting := w.runAll(w.model(1), bench.EffortHigh, 1), w.run(w.model(1), bench.EffortHigh, "repo", 0.01)
	odd.Results[0].Details[0].Value *= 1000
	boasting.Results[0].SelfReported = true
	Apply(&w.Snapshot)
	near(t, "the cost with one run in the wrong unit", odd.TaskCost.USD.V, 0.05, 0.15)
	if boasting.TaskCost.Measured() {
		t.Error("a self-reported cost counts")
	}
}

// random has models whose true lengths are returned, each run by some publishers.
func random(models int) (*world, map[*bench.Configuration]float64) {
	rng := rand.New(rand.NewPCG(1, 2))
	w, truth := &world{}, map[*bench.Configuration]float64{}
	for range models {
		price, verbosity := math.Exp(0.5*rng.NormFloat64()), 0.5*rng.NormFloat64()
		m := w.model(price)
		lengths := []float64{-1 + verbosity + 0.15*rng.NormFloat64(), verbosity + 0.15*rng.NormFloat64()}
		for _, b := range boardScales {
			habit := 0.35 * rng.NormFloat64()
			for i, effort := range []bench.Effort{bench.EffortLow, bench.EffortHigh} {
				if rng.IntN(3) > 0 {
					usd := b.usd * price * math.Exp(lengths[i]+habit+0.25*rng.NormFloat64())
					truth[w.run(m, effort, b.id, usd)] = 0.05 * price * math.Exp(lengths[i])
				}
			}
		}
	}
	return w, truth
}

func TestIntervalsHoldTheTruthNineTimesInTen(t *testing.T) {
	w, truth := random(400)
	Apply(&w.Snapshot)
	held := 0
	for c, usd := range truth {
		if c.TaskCost.Low <= usd && usd <= c.TaskCost.High {
			held++
		}
	}
	near(t, "the share held", float64(held)/float64(len(truth)), 0.9, 0.06)
}

func TestHoldOutLeavesThePublisherOut(t *testing.T) {
	w := &world{}
	a, b := w.model(1), w.model(2)
	for _, board := range []string{"first", "second", "third"} {
		w.run(a, bench.EffortHigh, board, 8)
		w.run(b, bench.EffortHigh, board, 2)
	}
	w.run(a, bench.EffortHigh, "contrary", 1)
	w.run(b, bench.EffortHigh, "contrary", 1.5)
	v := HoldOut(&w.Snapshot)
	if got := v.All; got.Pairs != 4 || got.TaskCost.V != 0.25 || got.ListPrice.V != 0.75 {
		t.Errorf("got %+v, want 4 pairs, of which task cost has 1 wrong and the list price 3", got)
	}
	if got := v.Publishers[0]; got.Publisher != "contrary" || got.All.TaskCost.V != 1 {
		t.Errorf("got %+v, want the contrary publisher's one pair wrong", got)
	}
}

func BenchmarkApply(b *testing.B) {
	for _, models := range []int{200, 2000} {
		w, _ := random(models)
		b.Run(fmt.Sprint(models), func(b *testing.B) {
			for b.Loop() {
				Apply(&w.Snapshot)
			}
		})
	}
}
