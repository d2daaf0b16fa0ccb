package price

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

const (
	// missingDays is how long a notice of a coming end outlasts its row in the source.
	missingDays = 30
	// farDays is more notice than sellers give of a real end.
	farDays = 270
	// youngDays is how long after its release a model may be missing from a catalogue that lags.
	youngDays = 30
)

// Notice is a seller's notice with where it was read.
type Notice struct {
	*bench.Notice
	Origin *bench.Origin
}

// ends holds the work of SetEnds.
type ends struct {
	*bench.Snapshot
	matches  map[string]names.Match // by the ids in notices
	offers   map[lineage][]*bench.SellerOffer
	noticed  map[lineage][]*bench.SellerOffer // the notices, as unpriced offers
	notices  map[*bench.SellerOffer]Notice    // that those were made of
	shopDate bench.Day                        // when models.dev last changed
}

// SetEnds gives each offer its seller's end and each model its lab's, with the successors, and lists the
// notices in the snapshot. A notice outranks a catalogue's date. docs/costs.md#retirements gives the rules.
func SetEnds(s *bench.Snapshot, notices []Notice, matches map[string]names.Match) {
	sellers := sellersWithEnds(s, notices)
	e := ends{Snapshot: s, matches: matches, offers: byLineage(s.Offers, sellers), notices: map[*bench.SellerOffer]Notice{}}
	if shop := s.Source(bench.ModelsDev); shop != nil {
		e.shopDate = shop.Changed
	}
	for _, n := range notices {
		if e.stands(n) {
			o := e.offerOf(n)
			s.Notices = append(s.Notices, o)
			e.notices[o] = n
		}
	}
	e.noticed = byLineage(s.Notices, sellers)
	for _, o := range s.Notices {
		o.Successor = e.successor(o)
	}
	e.endOffers()
	e.endModels()
	for _, o := range s.Offers {
		if o.Ends() || EndsWithLab(o) {
			o.Successor = successorAt(o, cmp.Or(o.Successor, o.Model.Successor))
		}
	}
	markDelisted(s)
}

// sellersWithEnds finds the few sellers that give any date.
func sellersWithEnds(s *bench.Snapshot, notices []Notice) map[string]bool {
	sellers := map[string]bool{}
	for _, n := range notices {
		seller, _ := names.SellerOf(n.Provider)
		sellers[seller] = true
	}
	for _, o := range s.Offers {
		if o.Retires != "" {
			sellers[o.Seller] = true
		}
	}
	return sellers
}

// stands reports whether a notice still counts. Sellers take a row down once it has come true, so
// only one that went well before its date is withdrawn.
func (e ends) stands(n Notice) bool {
	if n.Shutdown > e.Date.Add(horizonDays) {
		return false
	}
	withdrawn := n.Missing != "" && n.Shutdown > n.Missing.Add(missingDays)
	return !withdrawn || e.Date.Sub(n.Missing) <= missingDays
}

// offerOf makes an unpriced offer of a notice.
func (e ends) offerOf(n Notice) *bench.SellerOffer {
	o := &bench.SellerOffer{OfferKey: bench.OfferKey{ID: n.ID, Mode: modeIn(n.ID)}, Version: e.matches[n.ID].Version, URL: n.URL, Origin: n.Origin}
	o.Seller, o.Region = names.SellerOf(n.Provider)
	o.Model = cmp.Or(e.modelOf(o.Seller, n.ID), &bench.Model{ID: cmp.Or(e.matches[n.ID].Model, n.ID), Name: n.ID, Unlisted: true})
	o.Own = names.Sells(o.Seller, o.Model.Lab)
	o.End = bench.End{
		Deprecated: n.Declared != "" && n.Declared <= e.Date, Retires: n.Shutdown, Earliest: onlyEarliest(n.Notice, o.Model.Released),
		EndSource: n.Origin.Source, EndURL: n.URL, EndListed: n.Listed,
	}
	o.Deprecated = o.Deprecated && !o.Earliest
	return o
}

// modelOf finds the model behind a seller's id: that of its offer, else by its name, else nil.
func (e ends) modelOf(seller, id string) *bench.Model {
	key := bench.OfferKey{Seller: seller, ID: id}
	for _, o := range e.offers[lineageOf(key)] {
		if bareID(o.ID) == bareID(id) {
			return o.Model
		}
	}
	return e.Model(e.matches[id].Model)
}

// onlyEarliest reports whether a notice's date is a promise to sell until then, as some sellers give at release.
func onlyEarliest(n *bench.Notice, released bench.Day) bool {
	if n.Shutdown == "" {
		return false
	}
	if n.Declared != "" {
		atRelease := released != "" && n.Declared.Sub(released) <= youngDays
		return atRelease && n.Shutdown.Sub(n.Declared) > farDays
	}
	far := n.Listed != "" && n.Shutdown.Sub(n.Listed) > farDays
	return far || endsTerm(released, n.Shutdown)
}

// endsTerm reports whether a day is about twelve or eighteen months after a release.
func endsTerm(released, day bench.Day) bool {
	const slackDays = 10
	return released != "" && slices.ContainsFunc([]int{12, 18}, func(months int) bool {
		off := day.Sub(bench.DayOf(released.Time().AddDate(0, months, 0)))
		return -slackDays <= off && off <= slackDays
	})
}

func (e ends) endOffers() {
	for _, o := range e.Offers {
		if o.Retires > e.Date.Add(horizonDays) {
			o.Retires = ""
		}
		e.doubtCatalogue(&o.End, o.Model)
	}
	for key, kin := range e.offers {
		for _, o := range kin {
			if o.Retires == "" {
				e.inheritDate(o, kin)
			}
		}
		for _, o := range kin {
			if notice := e.noticeFor(o, kin, e.noticed[key]); notice != nil {
				o.End = overrule(o.End, notice.End)
			}
		}
	}
}

// doubtCatalogue marks a catalogue's date that looks like one set at release.
func (e ends) doubtCatalogue(end *bench.End, m *bench.Model) {
	end.Earliest = end.Retires != "" && !end.Deprecated && end.Retires.Sub(e.Date) > farDays && endsTerm(m.Released, end.Retires)
}

// inheritDate gives an undated id the catalogue's date of the newest snapshot in its region.
func (e ends) inheritDate(o *bench.SellerOffer, kin []*bench.SellerOffer) {
	newest := newestSnapshot(kin)
	if newest == "" || snapshotOf(o.ID) != "" {
		return
	}
	for _, other := range kin {
		same := other.Model == o.Model && other.Region == o.Region && snapshotOf(other.ID) == newest
		if same && other.Retires != "" && !e.outlived(o, other.Retires) {
			o.Retires, o.Earliest, o.EndSource = other.Retires, other.Earliest, other.EndSource
		}
	}
}

// noticeFor finds the notice that ends an offer: of its own id, else of another name for the same snapshot.
func (e ends) noticeFor(o *bench.SellerOffer, kin, notices []*bench.SellerOffer) *bench.SellerOffer {
	if len(notices) == 0 {
		return nil
	}
	newest := newestSnapshot(slices.Concat(kin, notices))
	// An undated id points to the newest snapshot, unless the seller has said which one ends with it.
	pinned := slices.ContainsFunc(notices, func(n *bench.SellerOffer) bool { return snapshotOf(n.ID) != "" })
	var found *bench.SellerOffer
	for _, n := range notices {
		mine, its := snapshotOf(o.ID), snapshotOf(n.ID)
		if n.Earliest && e.outlived(o, n.Retires) {
			continue
		}
		if its == "" && e.ofOlderVersion(n, kin) {
			continue
		}
		if bareID(n.ID) == bareID(o.ID) {
			return n
		}
		toBare := mine == "" && its == newest
		toSnapshot := its == "" && mine == newest && !pinned
		sameModel := n.Model == o.Model || n.Model.Unlisted
		related := mine == its || toBare || toSnapshot
		if sameModel && related {
			found = n
		}
	}
	return found
}

// ofOlderVersion reports whether a cloud's notice for an undated id bears the date of one of several
// versions under that id, which it has gone on selling since.
func (e ends) ofOlderVersion(n *bench.SellerOffer, kin []*bench.SellerOffer) bool {
	sold := func(o *bench.SellerOffer) bool { return bareID(o.ID) == bareID(n.ID) && e.outlived(o, n.Retires) }
	return !n.Own && !n.Deprecated && len(snapshots(kin)) > 1 && slices.ContainsFunc(kin, sold)
}

// outlived reports whether models.dev, which deletes what has shut down, listed an offer unmarked long after a date.
func (e ends) outlived(o *bench.SellerOffer, date bench.Day) bool {
	listed := o.Origin.Source == bench.ModelsDev && !o.Deprecated
	return listed && date != "" && e.shopDate > date.Add(lagDays)
}

// overrule puts a notice in the place of what the catalogues say.
func overrule(catalogue, notice bench.End) bench.End {
	end := notice
	end.Deprecated = notice.Deprecated || catalogue.Deprecated
	end.Earliest = notice.Earliest && !catalogue.Deprecated
	if notice.Retires == "" && catalogue.Retires != "" {
		end.Retires, end.EndSource = catalogue.Retires, catalogue.EndSource
	} else if catalogue.Retires > notice.Retires {
		end.Later, end.LaterSource = catalogue.Retires, catalogue.EndSource
	}
	return end
}
