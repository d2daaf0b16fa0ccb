package diff

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// Why a model's arrival is told, or is not.
const (
	FirstListed       bench.Reason = "first_listed"
	NowOnSale         bench.Reason = "now_on_sale" // only a board's baseline had listed it
	Renamed           bench.Reason = "renamed"
	Returned          bench.Reason = "returned"
	OnlyResold        bench.Reason = "only_resold" // or it is an edition of another model
	CatalogueRestyled bench.Reason = "catalogue_restyled"
)

const (
	launchDays = 90 // a model or snapshot older than this is not new
	recentDays = 14 // a model has just been released
	// labRankStep is the priority that a launch gives up for each place of its lab's best model.
	labRankStep = 3
)

// launches judges each model that was not listed the day before.
func (d *differ) launches() {
	var arrivals []*bench.Model
	for _, m := range d.Today.Models {
		if known := d.announced.Models[m.ID]; known == nil && len(m.Listings) > 0 {
			arrivals = append(arrivals, m)
		} else {
			d.record(bench.NewModel, m.ID, d.reappearance(m, known))
		}
	}
	if len(arrivals) == 0 {
		return
	}
	renames := d.newRenames()
	for _, m := range arrivals {
		c := d.arrival(m, renames)
		d.record(bench.NewModel, m.ID, c)
		known := d.announced.know(m, d.Today.Date)
		known.Unheard = c.reason == NewBaseline && !slices.ContainsFunc(m.Listings, inCatalogue)
	}
}

// arrival judges a model that is listed for the first time.
func (d *differ) arrival(m *bench.Model, renames *renames) decision {
	trusted := d.trusted(m)
	steady := slices.DeleteFunc(slices.Clone(trusted), func(l bench.Listing) bool { return renames.restyled[placeOf(l)] })
	switch {
	case d.old(m):
		return silent(TooOld)
	case renames.has(m):
		return silent(Renamed)
	case len(trusted) == 0:
		return silent(NewBaseline)
	case len(steady) == 0:
		return silent(CatalogueRestyled)
	}
	return d.launch(FirstListed, m, steady)
}

// reappearance judges a model that is known already, or that nothing lists.
func (d *differ) reappearance(m *bench.Model, known *Known) decision {
	was := d.Before.Model(m.ID)
	switch {
	case len(m.Listings) == 0 && was == nil:
		return silent(OnlyResold)
	case len(m.Listings) == 0:
		return unchanged
	case known.Unheard && slices.ContainsFunc(m.Listings, inCatalogue):
		known.Unheard = false
		return d.firstSale(m)
	case was == nil:
		return silent(Returned)
	}
	return unchanged
}

// firstSale judges a model that came in with a board's baseline, once a catalogue lists it.
func (d *differ) firstSale(m *bench.Model) decision {
	offers := slices.DeleteFunc(d.trusted(m), func(l bench.Listing) bool { return !inCatalogue(l) })
	switch {
	case len(offers) == 0:
		return silent(NewBaseline)
	case !d.justReleased(m):
		return silent(TooOld)
	}
	return d.launch(NowOnSale, m, offers)
}

// trusted is the model's listings whose arrival can mean a launch. A baseline's cannot, but a board
// that has only rescored still vouches for a model that was just released.
func (d *differ) trusted(m *bench.Model) []bench.Listing {
	return slices.DeleteFunc(slices.Clone(m.Listings), func(l bench.Listing) bool {
		vouches := d.rescored[l.Board] && d.justReleased(m)
		return d.newBaseline[placeOf(l)] && !vouches
	})
}

func (d *differ) justReleased(m *bench.Model) bool { return d.Today.Date.Sub(m.Released) <= recentDays }

func inCatalogue(l bench.Listing) bool { return l.Board == "" }

func placeOf(l bench.Listing) string { return cmp.Or(l.Board, catalogue(l.Source)) }

// old reports whether any date shows that the model existed over launchDays ago.
func (d *differ) old(m *bench.Model) bool {
	dates := []bench.Day{m.Released}
	for _, l := range m.Listings {
		dates = append(dates, versionDay(l.Version, m, d.Today.Date))
	}
	for _, c := range m.Configurations {
		for _, r := range c.Results {
			if r.Board.Frozen && !r.Board.Retired { // a retired one may have tested it last week
				return true
			}
			dates = append(dates, r.Date)
		}
	}
	limit := d.Today.Date.Add(-launchDays)
	early := func(day bench.Day) bool { return day != "" && day < limit }
	return m.Retired(d.Today.Date) || slices.ContainsFunc(dates, early)
}

func (d *differ) launch(reason bench.Reason, m *bench.Model, listings []bench.Listing) decision {
	// The lab's own word is the best evidence, then a page about the model.
	listing := slices.MinFunc(listings, func(a, b bench.Listing) int { return listingOrder(a) - listingOrder(b) })
	e := d.about(bench.NewModel, m)
	e.Source, e.URL, e.LabRank, e.Post = listing.Source, listing.URL, d.labRanks[m.Lab.ID], d.post(m)
	switch {
	case m.Media:
		e.Weight, e.LabRank = bench.PriorityMediaLaunch, 0
	case e.LabRank > 0:
		e.Weight = max(bench.PriorityTopLabLaunch-labRankStep*e.LabRank, bench.PriorityRankedLabLaunch)
	}
	f := bench.Facts{Lab: m.Lab.Name, Open: m.Open, Auto: !m.Known, Source: d.sourceName(listing.Source)}
	pricesRead := d.hasRows(bench.ModelsDev) || d.hasRows(bench.LiteLLM)
	f.Unpriced = pricesRead && !m.Media
	sources := []string{listing.Source}
	if m.Context > 0 {
		f.Context = message.Tokens(m.Context)
	}
	if p := m.ListPrice; p != nil {
		quote(&f, p)
		sources = append(sources, p.Origin.Source)
	}
	if places := d.placings(m); len(places) > 0 {
		best := slices.MinFunc(places, moreTelling)
		b := best.Result.Board
		f.Board, f.Mode, f.Score = b.Name, string(b.Mode), message.Score(b, best.Score)
		f.To, f.Tied, f.Of, f.Count = best.Rank, best.Tied, best.of, len(places)
		e.Board = b.ID
		sources = append(sources, b.Source)
	}
	e.Facts, e.Credits = f, d.credits(sources...)
	return d.tell(reason, e, m.ID)
}

func listingOrder(l bench.Listing) int {
	switch {
	case l.Own:
		return 0
	case inCatalogue(l):
		return 1
	}
	return 2
}

// placing is a model's place among so many on a board.
type placing struct {
	entry
	of int
}

func (d *differ) placings(m *bench.Model) (all []placing) {
	seen := map[*bench.Board]bool{}
	for _, c := range m.Configurations {
		for _, r := range c.Results {
			if seen[r.Board] || !makesNews(r.Board) {
				continue
			}
			seen[r.Board] = true
			if s := d.standingsOn(r.Board); s.has(m.ID) {
				all = append(all, placing{s.byModel[m.ID], len(s.entries)})
			}
		}
	}
	return all
}

// moreTelling puts first the result that says most of a new model: a broad composite, else its highest place.
func moreTelling(a, b placing) int {
	return cmp.Or(breadth(b.Result.Board)-breadth(a.Result.Board), a.Rank*b.of-b.Rank*a.of)
}

func breadth(b *bench.Board) int {
	switch {
	case b.Role == bench.RoleIntelligence:
		return 2
	case b.Composite:
		return 1
	}
	return 0
}
