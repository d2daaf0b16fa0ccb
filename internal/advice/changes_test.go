package advice_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
)

var agent, _ = bench.FindWorkload("agent")

func sold(seller string, mode bench.OfferMode, price float64, changes ...func(*bench.SellerOffer)) func(*bench.Model) {
	return func(m *bench.Model) {
		o := &bench.SellerOffer{
			OfferKey: bench.OfferKey{Seller: seller, ID: m.ID, Mode: mode}, Model: m, Own: seller == "lab",
			Rates: bench.Rates{Input: price, Output: price}, Origin: &bench.Origin{},
		}
		for _, change := range changes {
			change(o)
		}
		m.Offers = append(m.Offers, o)
		if o.Own && mode == bench.Standard {
			m.ListOffer = o
		}
	}
}

// ran gives an effort a result that points to a score, and the dollars that the board paid for it.
func ran(b *bench.Board, e bench.Effort, implied, usd float64) func(*bench.Model) {
	return func(m *bench.Model) {
		c := m.At(e)
		r := &bench.Result{Row: &bench.Row{}, Board: b, Configuration: c, Fitted: true, Implied: implied}
		c.Results = append(c.Results, r)
		c.TaskCost.Runs = append(c.TaskCost.Runs, bench.CostRun{Result: r, USD: usd})
	}
}

func board(publisher string) *bench.Board {
	return &bench.Board{BoardInfo: bench.BoardInfo{ID: publisher, Publisher: publisher}}
}

func agents(m *bench.Model) {
	c := m.Configurations[0]
	c.CategoryScores = []bench.CategoryScore{{Category: bench.Agents, Score: c.Calibrated.Score.V, Error: 2}}
}

func length(times float64) func(*bench.Model) {
	return func(m *bench.Model) { m.Configurations[0].TaskCost.Length = times }
}

func expect(t *testing.T, changes []advice.Change, want ...string) {
	t.Helper()
	var got []string
	for _, c := range changes {
		what := c.Configuration.Name()
		if c.Offer != nil {
			what += " on " + c.Offer.Seller
		}
		got = append(got, fmt.Sprintf("%s %s %.0f%%", c.Kind, what, 100*c.Saving))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheModelIsKeptBeforeAnotherIsTried(t *testing.T) {
	a, b, c := board("a"), board("b"), board("c")
	used := model("alder", 50, 10, effort(bench.EffortMax, 70, 2), effort(bench.EffortHigh, 67, 2), effort(bench.EffortLow, 60, 2),
		ran(a, bench.EffortMax, 70, 10), ran(b, bench.EffortMax, 70, 10), ran(c, bench.EffortMax, 70, 10),
		ran(a, bench.EffortHigh, 70, 4), ran(b, bench.EffortHigh, 69, 6), ran(c, bench.EffortHigh, 70, 9), ran(a, bench.EffortLow, 60, 1),
		sold("lab", bench.Standard, 10), sold("lab", bench.Batch, 5), sold("azure", bench.Standard, 7))
	s := snapshot(used, model("birch", 80, 1))
	expect(t, advice.Changes(s, advice.Use{Model: used}, advice.Limits{}),
		"effort alder (high) 40%", "seller alder (max) on azure 30%", "batch alder (max) on lab 50%", "model birch 90%")
	chat := advice.Use{Model: used, Effort: bench.EffortLow, Workload: bench.Workloads[0]}
	expect(t, advice.Changes(s, chat, advice.Limits{}), "seller alder (low) on azure 30%", "model birch 90%")
}

func TestOffersThatAreNoAdvice(t *testing.T) {
	for name, change := range map[string]func(*bench.SellerOffer){
		"an unknown gateway":       func(o *bench.SellerOffer) { o.Seller = "bargain-bin" },
		"another region":           func(o *bench.SellerOffer) { o.Region = "cn" },
		"a moving alias":           func(o *bench.SellerOffer) { o.Moving = true },
		"about to end":             func(o *bench.SellerOffer) { o.Retires = today.Add(30) },
		"an older snapshot":        func(o *bench.SellerOffer) { o.Version = "2029-01-01" },
		"too small":                func(o *bench.SellerOffer) { o.Limits.Input = 32_000 },
		"without tools":            func(o *bench.SellerOffer) { o.Features.No = bench.Tools },
		"dearer in a second list":  func(o *bench.SellerOffer) { o.Others = []bench.Quote{{Rates: bench.Rates{Input: 10, Output: 10}}} },
		"without the cache in use": func(o *bench.SellerOffer) { o.Model.Price.CacheRead = bench.Some(1) },
	} {
		t.Run(name, func(t *testing.T) {
			newest := func(o *bench.SellerOffer) { o.Version = "2030-01-01" }
			used := model("alder", 70, 10, sold("lab", bench.Standard, 10, newest), sold("azure", bench.Standard, 5, change))
			expect(t, advice.Changes(snapshot(used), advice.Use{Model: used, Workload: agent}, advice.Limits{}))
		})
	}
}

// An agent's request is 64,000 tokens at $10: $0.64, or $0.235 with 45,000 of them cached at $1.
func TestSavingsAreTakenFromTheBillWithCaching(t *testing.T) {
	used := model("alder", 70, 10, agents, func(m *bench.Model) { m.Price.CacheRead = bench.Some(1) })
	s := snapshot(used, model("birch", 70, 1, agents, length(2)), model("cedar", 70, 5, agents))
	use := advice.Use{Model: used, Workload: agent, PerDay: 1000}
	changes := advice.Changes(s, use, advice.Limits{})
	expect(t, changes, "model birch 46%")
	if want := (0.235 - 2*0.064) * 30_000; math.Abs(changes[0].Monthly.V-want) > 1e-6 {
		t.Errorf("it saves %v a month, want %v", changes[0].Monthly.V, want)
	}
	use.Uncached = true
	expect(t, advice.Changes(s, use, advice.Limits{}), "caching alder 63%", "model birch 80%", "model cedar 50%")
}

func TestOnlyTheOutputOfARequestGrowsWithThinking(t *testing.T) {
	s := snapshot(model("alder", 70, 10), model("birch", 70, 5, length(3)))
	use := advice.Use{Model: s.Models[0], Workload: bench.Workload{In: 900, Out: 100}}
	expect(t, advice.Changes(s, use, advice.Limits{}), "model birch 40%") // 1,200 tokens at half the price
	use.Workload = bench.Workload{}
	expect(t, advice.Changes(s, use, advice.Limits{}))
}

func TestBoardsThatRanBothDecideTheSaving(t *testing.T) {
	a, b := board("a"), board("b")
	used := model("alder", 70, 10, ran(a, bench.EffortDefault, 70, 100), ran(b, bench.EffortDefault, 70, 10))
	s := snapshot(used, model("birch", 70, 3, ran(a, bench.EffortDefault, 70, 97), ran(b, bench.EffortDefault, 70, 6)))
	expect(t, advice.Changes(s, advice.Use{Model: used}, advice.Limits{}))
	expect(t, advice.FalseSavings(s, advice.Use{Model: used}, advice.Limits{}), "model birch 3%")
}

func TestAModelMustBeAbleToDoTheWork(t *testing.T) {
	s := snapshot(model("alder", 50, 10), model("able", 60, 2, agents), model("untested", 60, 1),
		model("toolless", 60, 1, agents, func(m *bench.Model) { m.Features.No = bench.Tools }),
		model("short-input", 60, 1, agents, func(m *bench.Model) { m.Limits.Input = 50_000 }),
		model("short-output", 60, 1, agents, func(m *bench.Model) { m.Limits.Output = 2_000 }))
	expect(t, advice.Changes(s, advice.Use{Model: s.Models[0], Workload: agent}, advice.Limits{}), "model able 80%")
}

func TestLimitsHoldForPickAndChanges(t *testing.T) {
	used := model("alder", 50, 100)
	s := snapshot(used,
		model("birch3-mini", 70, 2, sold("azure", bench.Standard, 3), func(m *bench.Model) { m.Lab.ID, m.Parameters = "acme", 8 }),
		model("minimax", 60, 1, func(m *bench.Model) { m.Lab.ID, m.Parameters, m.Features.Yes = "other", 200, bench.ImageInput }))
	for _, tc := range []struct {
		limits advice.Limits
		want   string
	}{
		{advice.Limits{Labs: []string{"acme"}}, "model birch3-mini 98%"},
		{advice.Limits{NotLabs: []string{"acme", ""}}, "model minimax 99%"},
		{advice.Limits{Never: []string{"minimax", "alder"}}, "model birch3-mini 98%"},
		{advice.Limits{Sellers: []string{"azure"}}, "model birch3-mini on azure 97%"},
		{advice.Limits{Needs: bench.ImageInput}, "model minimax 99%"},
		{advice.Limits{Family: "Birch mini"}, "model birch3-mini 98%"},
		{advice.Limits{MaxParameters: 30}, "model birch3-mini 98%"},
		{advice.Limits{MinParameters: 30}, "model minimax 99%"},
		{advice.Limits{MaxTask: 0.02}, "model minimax 99%"},
	} {
		changes := advice.Changes(s, advice.Use{Model: used}, tc.limits)
		expect(t, changes, tc.want)
		if got := picked(s, tc.limits); len(changes) == 1 && !slices.Equal(got, []string{changes[0].Model.Name}) {
			t.Errorf("within %+v, picked %q", tc.limits, got)
		}
	}
}
