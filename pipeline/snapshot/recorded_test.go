package snapshot_test

import (
	"math"
	"slices"
	"testing"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/pipeline/snapshot"
)

const recordedDay bench.Day = "2026-08-20"

func TestRecordedDay(t *testing.T) {
	keyless := benchtest.Recorded(t, recordedDay, recordedDay, false).Snapshot
	full := benchtest.Recorded(t, recordedDay, recordedDay, true).Snapshot
	for name, s := range map[string]*bench.Snapshot{"keyless": keyless, "full": full} {
		t.Run(name+"/index", func(t *testing.T) { checkIndex(t, s) })
		t.Run(name+"/field", func(t *testing.T) { checkField(t, s) })
		t.Run(name+"/prices", func(t *testing.T) { checkPrices(t, s) })
		t.Run(name+"/advice", func(t *testing.T) { checkAdvice(t, s) })
	}
	t.Run("dispute", func(t *testing.T) {
		if p := full.Model("deepseek-v4-pro").Price; p.Input != 0.435 || !p.Disputed {
			t.Errorf("got %+v, want a disputed $0.435", p)
		}
	})
}

// checkIndex recomputes the index from nothing but scores, categories and weights.
func checkIndex(t *testing.T, s *bench.Snapshot) {
	type tally struct{ sum, weight, n float64 }
	tallies := map[*bench.Configuration]map[bench.Category]tally{}
	for _, b := range s.Boards {
		results := slices.DeleteFunc(slices.Clone(b.Results), func(r *bench.Result) bool { return r.SelfReported })
		models := map[string]bool{}
		var mean, variance float64
		for _, r := range results {
			models[r.Configuration.Model.ID] = true
			mean += r.Score / float64(len(results))
		}
		for _, r := range results {
			variance += (r.Score - mean) * (r.Score - mean) / float64(len(results))
		}
		if b.Weight == 0 || len(models) < 5 || variance < 1e-18 {
			continue
		}
		for _, r := range results {
			if tallies[r.Configuration] == nil {
				tallies[r.Configuration] = map[bench.Category]tally{}
			}
			was, z := tallies[r.Configuration][b.Category], max(-3, min(3, (r.Score-mean)/math.Sqrt(variance)))
			tallies[r.Configuration][b.Category] = tally{was.sum + b.Weight*(50+15*z), was.weight + b.Weight, was.n + 1}
		}
	}
	eligible := 0
	for c, categories := range tallies {
		var m, n float64
		for _, category := range categories {
			m += category.sum / category.weight / float64(len(categories))
			n += category.n
		}
		if n >= 5 && len(categories) >= 2 {
			eligible++
			if want := 50 + (m-50)*n/(n+3); !c.Index.OK || math.Abs(c.Index.V-want) > 0.01 {
				t.Errorf("%s has index %v, want %.3f", c.Name(), c.Index, want)
			}
		}
	}
	if eligible < 100 || eligible != len(s.ByIndex) || eligible > len(s.ByCalibrated) {
		t.Errorf("%d are eligible; %d have an index and %d a calibrated score", eligible, len(s.ByIndex), len(s.ByCalibrated))
	}
}

// checkField takes a model that only frozen boards know for a hobby fine-tune.
func checkField(t *testing.T, s *bench.Snapshot) {
	for _, c := range s.ByIndex {
		if c.Model.Media || slices.ContainsFunc(c.Results, func(r *bench.Result) bool { return r.Board.Mode != "" }) {
			t.Errorf("%s makes images or video, and has an index", c.Name())
		}
	}
	for _, c := range bench.BestOfEach(s.ByIndex)[:50] {
		if c.Model.Lab.ID == "" || !slices.ContainsFunc(c.Results, func(r *bench.Result) bool { return !r.Board.Frozen }) {
			t.Errorf("%s is in the top 50 with no lab or no live board", c.Name())
		}
	}
}

func checkPrices(t *testing.T, s *bench.Snapshot) {
	if usd := price.Cost(s.Model("gpt-5").Price.Rates, bench.Workloads[0]).USD; math.Abs(usd-0.0035) > 1e-12 {
		t.Errorf("a chat with gpt-5 costs $%v", usd)
	}
	for id, want := range map[string]float64{"gpt-5.6-sol": 5, "gpt-5.6-luna": 0.2} {
		if p := s.Model(id).Price; p.Input != want || p.Basis != bench.LabPrice || p.Disputed {
			t.Errorf("%s has %+v, want its lab's $%v", id, p, want)
		}
	}
	priced, disputed := 0, 0
	for _, m := range s.Models {
		if m.Price != nil {
			priced++
			if m.Price.Disputed {
				disputed++
			}
		}
	}
	if t.Logf("%d of %d prices are disputed", disputed, priced); disputed > 20 {
		t.Error("a warning on so many would be ignored")
	}
}

func checkAdvice(t *testing.T, s *bench.Snapshot) {
	check := func(c *bench.Configuration, chance float64, confidence advice.Confidence) {
		if c.Model.Price == nil || c.Model.Retired(s.Date) || c.Model.Publishers < 2 || confidence == "" || !(chance >= 0 && chance <= 1) {
			t.Errorf("%s is recommended %q (%v): %+v", c.Name(), confidence, chance, c.Model.Price)
		}
	}
	choices, alternatives := advice.Pick(s, advice.Limits{}), 0
	for _, choice := range choices {
		check(choice.Configuration, choice.Chance, choice.Confidence)
		for _, a := range advice.Cheaper(s, advice.Use{Model: choice.Configuration.Model, Effort: choice.Configuration.Effort}, advice.Limits{}) {
			check(a.Configuration, a.Chance, a.Confidence)
			alternatives++
		}
	}
	if len(choices) < 50 || alternatives == 0 {
		t.Errorf("only %d choices and %d alternatives", len(choices), alternatives)
	}
}

// BenchmarkRecordedDay builds the real day with every source on.
func BenchmarkRecordedDay(b *testing.B) {
	w := benchtest.Recorded(b, recordedDay, recordedDay, true)
	stored, err := w.Store.Newest(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	in := snapshot.Input{Date: recordedDay, Sources: w.Snapshot.Sources, Endpoints: stored.Endpoints}
	if in.Names, err = names.New(nil); err != nil {
		b.Fatal(err)
	}
	for _, board := range w.Snapshot.Boards {
		in.Boards = append(in.Boards, board.BoardInfo)
	}
	for _, kind := range builders {
		b.Run(kind.name, func(b *testing.B) {
			build := kind.builder(in)
			b.ReportAllocs()
			for b.Loop() {
				build()
			}
		})
	}
}
