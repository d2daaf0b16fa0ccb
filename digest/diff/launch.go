package diff

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/verdict"
)

// Why a model's arrival is told.
const (
	FirstListed   bench.Reason = "first_listed"
	AmongTheBest  bench.Reason = "among_the_best" // though its board sets a baseline
	NowOnSale     bench.Reason = "now_on_sale"    // only a board's baseline had listed it
	DateCorrected bench.Reason = "date_corrected"
)

// Why it is not.
const (
	Renamed    bench.Reason = "renamed"
	Returned   bench.Reason = "returned"
	OnlyResold bench.Reason = "only_resold" // or it is an edition of another model
	Restyled   bench.Reason = "restyled"    // its board or catalogue has changed many names
	Flickering bench.Reason = "flickering"  // its launch has been retracted more than once
)

const (
	launchDays = 90 // a model or snapshot older than this is not new
	recentDays = 14 // a model has just been released
	followDays = 30 // after its arrival, a model's launch can still be told or followed up
	doubtDays  = 7  // after its arrival, any recent date outweighs an old one
)

// launches judges each model that is listed for the first time, or whose launch is still untold.
func (d *differ) launches() {
	var arrivals []*bench.Model
	for _, m := range d.Today.Models {
		if known := d.announced.Models[m.ID]; known == nil && len(m.Listings) > 0 {
			arrivals = append(arrivals, m)
		} else {
			d.record(bench.NewModel, m.ID, d.reappearance(m, known))
		}
	}
	if len(arrivals) > 0 {
		d.renames() // before any of them becomes known
	}
	for _, m := range arrivals {
		reason, listings := d.judgeArrival(m)
		if reason == Flickering { // it stays unknown, to be judged again
			d.record(bench.NewModel, m.ID, silent(reason))
			continue
		}
		known := d.announced.know(m, d.Today.Date)
		if len(listings) > 0 {
			d.record(bench.NewModel, m.ID, d.launch(reason, m, known, listings))
			continue
		}
		d.record(bench.NewModel, m.ID, silent(reason))
		onlyBaseline := reason == NewBaseline || reason == Restyled
		known.Unheard = onlyBaseline && !slices.ContainsFunc(m.Listings, inCatalogue)
		known.Doubted = reason == TooOld && len(d.trusted(m)) > 0
		if d.Before.Date != "" && reason != Restyled {
			known.awaitLaunch(d.Today.Date)
		}
	}
}

func (k *Known) awaitLaunch(today bench.Day) {
	if k.Unheard || k.Doubted {
		k.Arrived = today
	}
}

// judgeArrival says why a model that is listed for the first time is a launch, and by which listings, or why it is none.
func (d *differ) judgeArrival(m *bench.Model) (bench.Reason, []bench.Listing) {
	trusted := d.trusted(m)
	steady := slices.DeleteFunc(slices.Clone(trusted), func(l bench.Listing) bool { return d.mayBeRestyled(m, l) })
	switch {
	case d.Before.Date == "":
		return NewBaseline, nil
	case d.old(m), d.wasOldAtResellers(m):
		return TooOld, nil
	case d.renames().has(m):
		return Renamed, nil
	case d.flickers(m):
		return Flickering, nil
	case len(steady) > 0:
		return FirstListed, steady
	case len(trusted) > 0:
		return Restyled, nil
	case d.amongTheBest(m):
		return AmongTheBest, m.Listings
	}
	return NewBaseline, nil
}

// reappearance judges a model that is known already, or that nothing lists.
func (d *differ) reappearance(m *bench.Model, known *Known) decision {
	was := d.Before.Model(m.ID)
	switch {
	case len(m.Listings) == 0 && was == nil:
		return silent(OnlyResold)
	case len(m.Listings) == 0:
		return unchanged
	case known.Doubted && d.dateCorrected(m, known):
		return d.launch(DateCorrected, m, known, m.Listings)
	case known.Unheard && d.arrivedWithin(known, followDays) && !d.old(m) && d.amongTheBest(m):
		return d.launch(AmongTheBest, m, known, m.Listings)
	case known.Unheard && slices.ContainsFunc(m.Listings, inCatalogue):
		known.Unheard = false
		return d.firstSale(m, known)
	case was == nil:
		return silent(Returned)
	}
	return unchanged
}

func (d *differ) arrivedWithin(known *Known, days int) bool {
	return known.Arrived != "" && d.Today.Date.Sub(known.Arrived) <= days
}

// dateCorrected reports whether a model that arrived as an old one has turned out to be new.
func (d *differ) dateCorrected(m *bench.Model, known *Known) bool {
	if !d.arrivedWithin(known, followDays) || d.old(m) {
		return false
	}
	// Later on, a recent date is only the day on which another catalogue added it.
	return d.arrivedWithin(known, doubtDays) || !d.longAgo(m.Released)
}

// firstSale judges a model that came in with a board's baseline, once a catalogue lists it.
func (d *differ) firstSale(m *bench.Model, known *Known) decision {
	offers := slices.DeleteFunc(d.trusted(m), func(l bench.Listing) bool { return !inCatalogue(l) })
	switch {
	case len(offers) == 0:
		return silent(NewBaseline)
	case !d.recent(m.Released):
		return silent(TooOld)
	}
	return d.launch(NowOnSale, m, known, offers)
}

// trusted is the model's listings whose arrival can mean a launch: all but those of a board or
// catalogue that is read for the first time.
func (d *differ) trusted(m *bench.Model) []bench.Listing {
	return slices.DeleteFunc(slices.Clone(m.Listings), func(l bench.Listing) bool { return d.firstSight[placeOf(l)] })
}

// mayBeRestyled reports whether a listing may be a known model under a name that was not recognised.
// A new release drops and adds many models as a matter of course, so there a known lab is enough.
func (d *differ) mayBeRestyled(m *bench.Model, l bench.Listing) bool {
	if !d.renames().restyled[placeOf(l)] {
		return false
	}
	if !d.rescored[l.Board] {
		return true
	}
	return m.Lab.ID == "" && !d.amongTheBest(m)
}

// amongTheBest reports whether a public board puts a model that no catalogue has among the best.
func (d *differ) amongTheBest(m *bench.Model) bool {
	if m.CalibratedRank == 0 || slices.ContainsFunc(m.Listings, inCatalogue) {
		return false
	}
	rank, mayBeAmong := m.CalibratedRank, false
	var onPublicBoards []int
	for _, c := range m.Configurations {
		mayBeAmong = mayBeAmong || inTheBest(c.Calibrated.BestRank)
		for _, r := range c.Results {
			if r.Rank > 0 && verdict.MakesNews(r.Board) && !r.Board.Own() {
				onPublicBoards = append(onPublicBoards, r.Rank)
			}
		}
	}
	if len(onPublicBoards) == 0 {
		return false
	}
	if mayBeAmong { // a short board's twentieth may be far from the best
		rank = min(rank, slices.Min(onPublicBoards))
	}
	return inTheBest(rank)
}

func inTheBest(rank int) bool { return rank > 0 && rank <= verdict.MajorRank }

func (d *differ) recent(day bench.Day) bool { return day != "" && d.Today.Date.Sub(day) <= recentDays }

// longAgo reports whether a day is too early for what happened on it to be news. The days in which
// nothing ran do not count, so downtime loses no launch.
func (d *differ) longAgo(day bench.Day) bool {
	unseenFrom := d.Today.Date
	if d.Before.Date != "" {
		unseenFrom = min(unseenFrom, d.Before.Date.Add(1))
	}
	return day != "" && unseenFrom.Sub(day) > launchDays
}

func inCatalogue(l bench.Listing) bool { return l.Board == "" }

func placeOf(l bench.Listing) string { return cmp.Or(l.Board, catalogue(l.Source)) }

// old reports whether the model has long existed. A dated result or snapshot proves it. A release date
// is often copied from the predecessor's entry, so it counts only if no listing gives a recent one.
func (d *differ) old(m *bench.Model) bool {
	contradicted := false
	for _, l := range m.Listings {
		if d.longAgo(versionDay(l.Version, m, d.Today.Date)) {
			return true
		}
		contradicted = contradicted || d.recent(l.Released)
	}
	for _, c := range m.Configurations {
		for _, r := range c.Results {
			ofOlderField := r.Board.Frozen && !r.Board.Retired // a retired one may have tested it last week
			if ofOlderField || d.longAgo(r.Date) {
				return true
			}
		}
	}
	if m.Retired(d.Today.Date) {
		return true
	}
	return d.longAgo(m.Released) && !contradicted
}

// wasOldAtResellers reports whether others had long sold a model before a source that counts added it.
func (d *differ) wasOldAtResellers(m *bench.Model) bool {
	was := d.Before.Model(m.ID)
	return was != nil && d.longAgo(was.Released) && d.longAgo(m.Released)
}

func (d *differ) launch(reason bench.Reason, m *bench.Model, known *Known, listings []bench.Listing) decision {
	p := d.judge().Profile(m)
	e := d.aboutNewModel(bench.NewModel, p)
	listing := slices.MinFunc(listings, verdict.ByAuthority)
	e.Source, e.URL, e.Post, e.Weight = listing.Source, listing.URL, d.post(m), p.Priority()
	e.Facts.Source = d.Today.SourceName(listing.Source)
	c := d.tell(reason, e, m.ID)

	known.Unheard, known.Doubted, known.Arrived = false, false, ""
	known.Launch = &Launch{ID: c.event.ID, Date: d.Today.Date, Progress: progressOf(p)}
	known.Price = toldPrice(m.ListPrice)
	if sourcesOf(m) == 1 {
		d.claim(c.event, Claim{Label: known.Label})
	}
	return c
}

// aboutNewModel starts a launch or a follow-up, with all that is known of the model today.
func (d *differ) aboutNewModel(kind bench.Kind, p verdict.Profile) bench.Event {
	e := d.about(kind, p.Model)
	e.Facts, e.Board, e.Credits = p.Facts, p.Board, d.credits(p.Sources...)
	e.Expected, e.Major = p.Expected, p.Major()
	return e
}
