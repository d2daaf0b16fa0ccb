// Package stack reports on the offers that a team uses: what they cost, when they end, and the changes
// that save most. The report is the same for a channel's watches, a scan and a bill.
package stack

import (
	"cmp"
	"slices"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// Catalogue is a snapshot with the finder of its offers.
type Catalogue struct {
	Snapshot *bench.Snapshot
	Offers   *price.Finder
}

// NewCatalogue is for a caller that has no finder yet.
func NewCatalogue(s *bench.Snapshot) Catalogue {
	return Catalogue{s, price.NewFinder(s, names.NewFinder(s).Find)}
}

// Item is one offer that a team uses.
type Item struct {
	Name  string      // its id, as the team writes it
	Found price.Found // without a model if no catalogue knows it
	// Workload and PerDay are zero if its volume is not known.
	Workload bench.Workload
	PerDay   float64
	Monthly  bench.Num // absent without a volume or a price
}

// Watched makes the items of a channel's watches.
func (c Catalogue) Watched(watches []bench.Watch) []Item {
	items := make([]Item, len(watches))
	for i, w := range watches {
		item := Item{Name: c.modelName(w.Model), Found: c.Offers.Watched(w), Workload: w.Workload, PerDay: w.PerDay}
		if w.Offer != (bench.OfferKey{}) {
			item.Name = w.Offer.String()
		}
		item.Monthly = item.monthlyAt(item.Found.Price())
		items[i] = item
	}
	return items
}

// monthlyAt is a month of the item's usage at a price. It is absent without a volume or a price.
func (i Item) monthlyAt(p *bench.Price) bench.Num {
	if p == nil || i.PerDay == 0 {
		return bench.Num{}
	}
	return bench.Some(price.Monthly(p.Rates, i.Workload, i.PerDay).Billed(i.Workload))
}

// use takes nothing to be cached unless the team has said so, as the monthly cost does.
func (i Item) use() advice.Use {
	u := advice.Use{Model: i.Found.Model, Effort: i.Found.Effort, Offer: i.Found.Offer, Workload: i.Workload, PerDay: i.PerDay, Uncached: !i.Workload.StatesCaching()}
	u, _ = u.Settle(advice.Limits{})
	return u
}

// Report is a stack with what to do about it.
type Report struct {
	Catalogue
	Rules   bench.Rules
	Rows    []Row     // dearest first
	Monthly bench.Num // of the rows that have a cost
	// Saving is a month's, by the best change of each row. The others of a row exclude it, and are not added.
	Saving bench.Num
}

// Row is an item with its end and its changes.
type Row struct {
	Item
	End     End
	Changes []Change // the best, and perhaps one of another kind to make instead
}

// Change is a way to pay less for a row.
type Change struct {
	advice.Change
	Saved bench.Num // in dollars a month
}

// Report works out the ends and the changes that the rules allow.
func (c Catalogue) Report(items []Item, rules bench.Rules) Report {
	r := Report{Catalogue: c, Rules: rules}
	limits := advice.Limits{}.Obeying(rules)
	for _, item := range items {
		row := Row{Item: item, End: c.end(item, limits)}
		if item.Found.Model != nil {
			row.Changes = c.changes(row, limits)
		}
		r.Monthly = r.Monthly.Plus(item.Monthly)
		if len(row.Changes) > 0 {
			r.Saving = r.Saving.Plus(row.Changes[0].Saved)
		}
		r.Rows = append(r.Rows, row)
	}
	slices.SortStableFunc(r.Rows, func(a, b Row) int { return cmp.Compare(b.Monthly.V, a.Monthly.V) })
	return r
}

// changes gives the one that saves most of those that are likely as good, else the surest. Beside another
// model it puts the best change that keeps the model, and the other way round.
func (c Catalogue) changes(row Row, limits advice.Limits) []Change {
	all := advice.Changes(c.Snapshot, row.use(), limits)
	if row.End.Within(advice.NoticeDays) {
		all = slices.DeleteFunc(all, func(change advice.Change) bool { return change.Model == row.Found.Model })
	}
	slices.SortStableFunc(all, func(a, b advice.Change) int { return cmp.Compare(sureSaving(b), sureSaving(a)) })
	var chosen []Change
	for _, change := range all {
		sameKind := func(other Change) bool {
			return (other.Kind == advice.OtherModel) == (change.Kind == advice.OtherModel)
		}
		if !slices.ContainsFunc(chosen, sameKind) {
			chosen = append(chosen, Change{change, row.Monthly.Times(change.Saving)})
		}
	}
	return chosen
}

func sureSaving(c advice.Change) float64 {
	if c.Confidence.AtLeastLikely() {
		return c.Saving
	}
	return 0
}
