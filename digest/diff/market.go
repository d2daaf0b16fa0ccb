package diff

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

// Why sellers' prices are told as the market's, or are not.
const (
	MarketMoved     bench.Reason = "market_moved"
	MarketUnsettled bench.Reason = "market_unsettled" // too few sellers, or too few days
	FollowsTheLab   bench.Reason = "follows_the_lab"
)

const (
	marketStep    = 0.2  // the least move, as a share of the price
	marketShare   = 0.25 // of a model's sellers must move
	marketSellers = 3    // and at least this many
	marketMemory  = 30   // days
)

// SellerMove is a seller's price before it moved by marketStep, as a 3:1 blend.
type SellerMove struct {
	Was   float64   `json:"was"`
	Since bench.Day `json:"since"`
}

func apart(was, now float64) bool { return math.Abs(now-was) >= marketStep*was-1e-12 }

// noteSellerMoves follows each seller whose price has moved, until it moves back. It reports whether one moved today.
func (d *differ) noteSellerMoves(m *bench.Model, known *Known, today map[string]*bench.SellerOffer) (moved bool) {
	before, moves := d.Before.Model(m.ID).Resellers(), map[string]SellerMove{}
	for seller, o := range today {
		move, following := known.Sellers[seller]
		if !following {
			was := before[seller]
			if was == nil || was.ID != o.ID || was.Origin.Source != o.Origin.Source { // another offer is not another price
				continue
			}
			move = SellerMove{Was: was.Rates.Blended(), Since: d.Today.Date}
		}
		if apart(move.Was, o.Rates.Blended()) && d.Today.Date.Sub(move.Since) <= marketMemory {
			moves[seller] = move
			moved = moved || !following
		}
	}
	known.Sellers = moves
	return moved
}

// marketPrice tells once of a lasting move across several sellers.
func (d *differ) marketPrice(m *bench.Model, known *Known) decision {
	offers := m.Resellers()
	movedToday := d.noteSellerMoves(m, known, offers)
	movers := d.lastingMovers(known, offers)
	if len(movers) < marketSellers || float64(len(movers)) < marketShare*float64(len(offers)) {
		if movedToday {
			return silent(MarketUnsettled)
		}
		return unchanged
	}
	typical := movers[len(movers)/2]
	was, now := known.Sellers[typical.Seller].Was, typical.Rates.Blended()
	known.Sellers = nil
	list := m.ListPrice
	ofLab := list != nil && list.Basis == bench.LabPrice
	switch {
	case ofLab && !apart(list.Blended(), now) && !d.undoesMarketMove(known, was):
		return silent(FollowsTheLab)
	case d.alreadyQuoted(known, now):
		return silent(AlreadyTold)
	case !prominent(m) && !d.isWatched(m):
		return silent(Unwatched)
	}
	known.Quoted = &Quoted{Date: d.Today.Date, USD: now, Reason: MarketMoved}

	e := d.about(bench.PriceChange, m)
	e.Template, e.Weight, e.From, e.To = "market_price", bench.PriorityProminentPrice, bench.Some(was), bench.Some(now)
	e.Source, e.URL, e.Credits = typical.Origin.Source, typical.URL, d.credits(typical.Origin.Source)
	e.Facts = bench.Facts{Lab: m.Lab.Name, Price: message.Rates(typical.Rates), Count: len(movers), Of: len(offers), Others: sellerNames(movers)}
	e.Facts.SetChange(was, now)
	if ofLab && apart(list.Blended(), now) {
		e.Facts.Was = message.Rates(list.Rates)
	}
	c := d.tell(MarketMoved, e, m.ID, string(d.Today.Date), "market")
	if !prominent(m) {
		return c.forWatchers()
	}
	return c
}

// lastingMovers is the sellers that have moved the way that most have, cheapest first. It is empty until
// enough of them have stood there for medianDays.
func (d *differ) lastingMovers(known *Known, offers map[string]*bench.SellerOffer) []*bench.SellerOffer {
	var up, down []*bench.SellerOffer
	for _, seller := range slices.Sorted(maps.Keys(known.Sellers)) {
		if o := offers[seller]; o.Rates.Blended() > known.Sellers[seller].Was {
			up = append(up, o)
		} else {
			down = append(down, o)
		}
	}
	movers := down
	if len(up) > len(down) {
		movers = up
	}
	lasting := 0
	for _, o := range movers {
		if d.Today.Date.Sub(known.Sellers[o.Seller].Since) >= medianDays {
			lasting++
		}
	}
	if lasting < marketSellers {
		return nil
	}
	slices.SortStableFunc(movers, func(a, b *bench.SellerOffer) int { return cmp.Compare(a.Rates.Blended(), b.Rates.Blended()) })
	return movers
}

// alreadyQuoted reports whether readers have lately been given about that price.
func (d *differ) alreadyQuoted(known *Known, usd float64) bool {
	q := known.Quoted
	return q != nil && d.Today.Date.Sub(q.Date) <= marketMemory && !apart(q.USD, usd)
}

// undoesMarketMove reports whether sellers have left a market price that readers were given.
func (d *differ) undoesMarketMove(known *Known, was float64) bool {
	q := known.Quoted
	return q != nil && q.Reason == MarketMoved && !apart(q.USD, was)
}

// sellerNames puts OpenRouter first, since many of the others only pass its prices on.
func sellerNames(offers []*bench.SellerOffer) []string {
	var sellers []string
	for _, o := range offers {
		at := len(sellers)
		if o.Seller == bench.OpenRouter {
			at = 0
		}
		sellers = slices.Insert(sellers, at, names.SellerName(o.Seller))
	}
	return sellers
}
