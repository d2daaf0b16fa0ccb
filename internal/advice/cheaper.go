package advice

import (
	"cmp"
	"iter"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/taskcost"
)

// What "about as good for less" means.
const (
	Margin    = 2.0 // the most calibrated points that an alternative may trail by
	MinSaving = 0.2 // the least share of the cost that it must save
)

// Kind is what a change changes.
type Kind string

// The kinds, in the order that they are weighed: the less there is to test, the sooner.
const (
	Caching     Kind = "caching"
	LowerEffort Kind = "effort"
	OtherSeller Kind = "seller"
	Batch       Kind = "batch"
	OtherModel  Kind = "model"
)

// Change is one way to pay less for the same work. Each is reckoned from the same bill, so savings do not add up.
type Change struct {
	Kind          Kind
	Model         *bench.Model
	Configuration *bench.Configuration // nil if no board has run the model, which then stays
	Deal

	USD     float64   // what the use would cost, as Use.Bill counts it
	Saving  float64   // a share of the bill
	Monthly bench.Num // the saving in dollars a month; absent without a volume

	// Tokens is how many more it spends. Estimated is set if one of the two has no measured cost.
	Tokens    taskcost.Comparison
	Estimated bool
	Loses     bench.Feature // what the model in use can do or read, and this one is known not to

	Score      bench.Num  // calibrated, in the category that it was judged in
	Chance     float64    // that it truly trails by no more than Margin; 1 if model and effort stay
	Confidence Confidence // that it is as good

	use Use
}

// AtSeller reports whether the change is to one seller's offer, and not to the model at its own price.
func (c Change) AtSeller() bool { return c.Offer != nil && c.Offer != c.Model.ListOffer }

// Changes lists the ways to pay at least MinSaving less for a use, the first to try first. Those that
// keep the model lead, unless their quality is in doubt. Other models follow, each once: the surest
// first, then the measured that keep tools and images, then by saving. It is empty for a use that is free or has no price.
func Changes(s *bench.Snapshot, u Use, limits Limits) []Change {
	u, limits = u.Settle(limits)
	if !u.billable() {
		return nil
	}
	k := newMarket(s, limits)
	var first, rest []Change
	for _, c := range k.sameModel(u) {
		if c.Confidence.AtLeastLikely() {
			first = append(first, c)
		} else {
			rest = append(rest, c)
		}
	}
	rest = append(rest, k.otherModels(u, corroborated)...)
	slices.SortStableFunc(rest, compareChanges)
	return append(first, rest...)
}

// Cheaper is the other models among the Changes.
func Cheaper(s *bench.Snapshot, u Use, limits Limits) []Change {
	return slices.DeleteFunc(Changes(s, u, limits), func(c Change) bool { return c.Kind != OtherModel })
}

func compareChanges(a, b Change) int {
	doubt := func(c Change) int {
		n := 2 * slices.Index([]Confidence{VeryLikely, Likely, Possibly, ProbablyNot}, c.Confidence)
		if c.Estimated || c.Loses&(bench.Tools|bench.ImageInput) != 0 {
			n++
		}
		return n
	}
	return cmp.Or(cmp.Compare(doubt(a), doubt(b)), cmp.Compare(b.Saving, a.Saving))
}

// otherModels gives the best change to each of the models that pass the test.
func (k market) otherModels(u Use, test func(*bench.Model) bool) []Change {
	var found []Change
	for _, efforts := range k.equals(u, test) {
		if saving := slices.DeleteFunc(efforts, func(c Change) bool { return !c.saves() }); len(saving) > 0 {
			found = append(found, slices.MinFunc(saving, compareChanges))
		}
	}
	return found
}

// equals lists, model by model, every effort that can do the work about as well, whatever it costs.
func (k market) equals(u Use, test func(*bench.Model) bool) [][]Change {
	if of := u.Configuration(); of == nil || !of.Calibrated.Score.OK {
		return nil
	}
	return slices.Collect(k.switches(u, test, func(v verdict) bool { return v.asGood }))
}

// switches yields, for each other model that passes the test, the changes to its wanted efforts.
// The use must have a configuration.
func (k market) switches(u Use, test func(*bench.Model) bool, wanted func(verdict) bool) iter.Seq[[]Change] {
	return func(yield func([]Change) bool) {
		of := u.Configuration()
		for m := range k.models(test) {
			deal := k.deal(m, u)
			if m == u.Model || deal.Price == nil {
				continue
			}
			var efforts []Change
			for _, c := range m.Configurations {
				if v := judge(c, of, k.Category); wanted(v) && k.affords(c, deal.Price) {
					efforts = append(efforts, k.switchTo(OtherModel, c, deal, v, u))
				}
			}
			if len(efforts) > 0 && !yield(efforts) {
				return
			}
		}
	}
}

// switchTo prices a change of configuration.
func (k market) switchTo(kind Kind, c *bench.Configuration, deal Deal, v verdict, u Use) Change {
	of := u.Configuration()
	change := Change{
		Kind: kind, Model: c.Model, Configuration: c, Deal: deal, Tokens: taskcost.Compare(c, of, akin(k.Category)...),
		Score: bench.Some(v.score), Chance: v.chance, Confidence: confidence(v.chance), use: u,
	}
	change.Loses = u.Model.Features.Yes & c.Model.Features.No
	change.Estimated = !c.TaskCost.Measured() || !of.TaskCost.Measured()
	return change.priced(u.cost(deal.Price.Rates, change.Tokens.Ratio))
}

func (c Change) priced(usd float64) Change {
	bill := c.use.Bill()
	c.USD, c.Saving, c.Monthly = usd, 1-usd/bill, c.use.Monthly(bill-usd)
	return c
}

// saves reports whether the change saves enough, even at the rates that contradict its price.
func (c Change) saves() bool {
	return undercuts(atWorst(c.Price, func(r bench.Rates) float64 { return c.use.cost(r, c.Tokens.Ratio) }), c.use.Bill())
}

// SavesAt reports whether the change would save enough at other rates than today's.
func (c Change) SavesAt(its, yours bench.Rates) bool {
	return undercuts(c.use.cost(its, c.Tokens.Ratio), c.use.cost(yours, 1))
}

func undercuts(usd, than float64) bool { return 1-usd/than >= MinSaving-rounding }

// mostFalseSavings keeps the warning to a sentence.
const mostFalseSavings = 2

// FalseSavings lists the best models that are about as good and cheaper by the token, but that a board
// has shown to spend too many tokens to save enough.
func FalseSavings(s *bench.Snapshot, u Use, limits Limits) []Change {
	u, limits = u.Settle(limits)
	if !u.billable() {
		return nil
	}
	bill := u.Bill()
	looksCheaper := func(m *bench.Model) bool { return corroborated(m) && undercuts(u.BillAt(m.Price.Rates), bill) }
	var found []Change
	for _, efforts := range newMarket(s, limits).equals(u, looksCheaper) {
		c := slices.MinFunc(efforts, func(a, b Change) int { return cmp.Compare(a.USD, b.USD) })
		if len(c.Tokens.Results) > 0 && !undercuts(c.USD, bill) {
			found = append(found, c)
		}
	}
	slices.SortStableFunc(found, func(a, b Change) int { return cmp.Compare(a.Price.Blended(), b.Price.Blended()) })
	return found[:min(len(found), mostFalseSavings)]
}

// NextBest is the best other model that saves enough, however far behind it is. It reports whether there is one.
func NextBest(s *bench.Snapshot, u Use, limits Limits) (best Change, ok bool) {
	u, limits = u.Settle(limits)
	if u.Configuration() == nil || !u.billable() {
		return best, false
	}
	beatsBest := func(score float64) bool { return !ok || score > best.Score.V }
	wanted := func(v verdict) bool { return v.known && beatsBest(v.score) }
	for efforts := range newMarket(s, limits).switches(u, corroborated, wanted) {
		for _, change := range efforts {
			if beatsBest(change.Score.V) && change.saves() {
				best, ok = change, true
			}
		}
	}
	return best, ok
}
