package diff

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const (
	launchDays = 90 // a model or snapshot older than this is not new
	recentDays = 14 // a model has just been released
)

// launches tells of each model that is listed for the first time.
func (d *differ) launches() {
	var arrivals []*bench.Model
	for _, m := range d.Today.Models {
		switch known := d.memory.Models[m.ID]; {
		case len(m.Listings) == 0:
		case known == nil:
			arrivals = append(arrivals, m)
		case known.Unheard && slices.ContainsFunc(m.Listings, inCatalogue):
			// It came in with a board's baseline, but only now is it on sale.
			known.Unheard = false
			if listings := d.trusted(m, func(l bench.Listing) bool { return !inCatalogue(l) }); len(listings) > 0 && d.justReleased(m) {
				d.launch(m, listings)
			}
		}
	}
	if len(arrivals) == 0 {
		return
	}
	past := d.newPast()
	for _, m := range arrivals {
		listings := d.trusted(m, func(l bench.Listing) bool { return past.restyled[placeOf(l)] })
		news := !d.old(m) && !past.renamed(m)
		if news && len(listings) > 0 {
			d.launch(m, listings)
		}
		d.memory.know(m, d.Today.Date).Unheard = news && len(listings) == 0 && !slices.ContainsFunc(m.Listings, inCatalogue)
	}
}

// trusted is the model's listings whose arrival can mean a launch. A baseline's cannot, but a board
// that has only rescored still vouches for a model that was just released.
func (d *differ) trusted(m *bench.Model, doubtful func(bench.Listing) bool) []bench.Listing {
	return slices.DeleteFunc(slices.Clone(m.Listings), func(l bench.Listing) bool {
		vouches := d.rescored[l.Board] && d.justReleased(m)
		return d.afresh[placeOf(l)] && !vouches || doubtful(l)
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
			if dates = append(dates, r.Date); r.Board.Frozen {
				return true
			}
		}
	}
	limit := d.Today.Date.Add(-launchDays)
	return m.Retired(d.Today.Date) || slices.ContainsFunc(dates, func(day bench.Day) bool { return day != "" && day < limit })
}

func (d *differ) launch(m *bench.Model, listings []bench.Listing) {
	// The lab's own word is the best evidence, then a page about the model.
	listing := slices.MinFunc(listings, func(a, b bench.Listing) int { return listingOrder(a) - listingOrder(b) })
	e := d.about(bench.NewModel, m, 400)
	e.Source, e.URL, e.LabRank, e.Post = listing.Source, listing.URL, d.labRanks[m.Lab.ID], d.post(m)
	switch {
	case m.Media:
		e.Weight, e.LabRank = 280, 0
	case e.LabRank > 0:
		e.Weight = max(850-3*e.LabRank, 450)
	}
	f := facts{Lab: m.Lab.Name, Open: m.Open, Auto: !m.Known, Source: d.sourceName(listing.Source)}
	f.Unpriced = !m.Media && (d.hasRows(bench.ModelsDev) || d.hasRows(bench.LiteLLM))
	sources := []string{listing.Source}
	if m.Context > 0 {
		f.Context = message.Tokens(m.Context)
	}
	if p := m.ListPrice; p != nil {
		f.quote(p)
		sources = append(sources, p.Origin.Source)
	}
	if best, rank, of, boards := bestResult(m); best != nil {
		f.Board, f.Score, f.To, f.Of, f.Count = best.Board.Name, message.Score(best.Board, best.Score), rank, of, boards
		f.Mode, e.Board = string(best.Board.Mode), best.Board.ID
		sources = append(sources, best.Board.Source)
	}
	e.Credits = d.credits(sources...)
	d.tell(e, "new_model", f, m.ID)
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

// bestResult picks the result that says most of a new model: a broad composite, else its highest place.
func bestResult(m *bench.Model) (best *bench.Result, rank, of, boards int) {
	seen := map[*bench.Board]bool{}
	for _, c := range m.Configurations {
		for _, r := range c.Results {
			if seen[r.Board] || !ranked(r.Board) {
				continue
			}
			seen[r.Board] = true
			field := boardEntries(r.Board)
			i := slices.IndexFunc(field, func(e entry) bool { return e.model == m })
			if i < 0 {
				continue
			}
			boards++
			if best == nil || cmp.Or(breadth(r.Board)-breadth(best.Board), rank*len(field)-field[i].rank*of) > 0 {
				best, rank, of = field[i].result, field[i].rank, len(field)
			}
		}
	}
	return best, rank, of, boards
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
