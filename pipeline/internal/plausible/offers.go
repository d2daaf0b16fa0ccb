package plausible

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

const (
	// manyPrices is how many must move at once, besides being over a third, to be extraordinary.
	manyPrices = 5
	// A seller's new offers are a flood when this many have one name but for its digits, or that many are unknown elsewhere.
	floodAlike, floodUnknown = 20, 50
	// Resellers do reprice fivefold, and that makes no news. At this factor they have the wrong unit.
	resellersFactor = 50
	// returnDays is how long a lab's former price is remembered.
	returnDays = 7
)

// ListChange is a catalogue on two days.
type ListChange struct {
	source    string
	offers    []bench.Offer
	before    map[string]*bench.Offer
	former    map[string]*bench.FormerPrice
	witnesses Witnesses
	all       listPart
	sellers   map[string]*listPart
}

// listPart is the offers of one seller, or of all, by their place in the new list.
type listPart struct {
	priced int   // on both days
	moved  []int // of those
	fresh  []int // priced today, and not before
	added  []int // other than as a mode or region of a model
}

// CompareList sets a catalogue's new offers against its endpoint's last.
func CompareList(last *bench.Endpoint, offers []bench.Offer, witnesses Witnesses) *ListChange {
	c := &ListChange{
		source: last.Source, offers: offers, before: ByKey(last.Reading.Offers), former: formerByKey(last.Former),
		witnesses: witnesses, sellers: map[string]*listPart{},
	}
	first := ByKey(offers)
	for i := range offers {
		o, key := &offers[i], Key(&offers[i])
		if first[key] != o && !first[key].Rates.Moved(c.ratesBefore(key)) {
			continue // a second row under an id that has not changed
		}
		if c.sellers[o.Provider] == nil {
			c.sellers[o.Provider] = &listPart{}
		}
		c.all.add(i, c.before[key], o)
		c.sellers[o.Provider].add(i, c.before[key], o)
	}
	return c
}

func (c *ListChange) ratesBefore(key string) bench.Rates {
	if was := c.before[key]; was != nil {
		return was.Rates
	}
	return bench.Rates{}
}

func (p *listPart) add(i int, was, now *bench.Offer) {
	if was == nil && now.Kind != bench.Special {
		p.added = append(p.added, i)
	}
	switch {
	case !priced(now):
		return
	case was == nil || !priced(was):
		p.fresh = append(p.fresh, i)
		return
	case was.Rates.Moved(now.Rates):
		p.moved = append(p.moved, i)
	}
	p.priced++
}

func priced(o *bench.Offer) bool { return o.Rates.Input > 0 && o.Rates.Output > 0 }

// makesNews reports whether a seller's word alone can make a launch or a price alert.
func makesNews(seller string) bool { return seller == bench.OpenRouter || names.IsShop(seller) }

// Garbled says why the list as a whole is in doubt, or nothing.
func (c *ListChange) Garbled(recent bool) string {
	if !c.movedTogether(&c.all, recent) {
		return ""
	}
	// Where one seller accounts for it, the others are still believed.
	for _, p := range c.sellers {
		if len(c.sellers) > 1 && len(c.all.moved)-len(p.moved) < manyPrices && c.movedTogether(p, false) {
			return ""
		}
	}
	return fmt.Sprintf("%d of its %d prices changed at once", len(c.all.moved), c.all.priced)
}

// Confirmed reports whether prices have moved, and another catalogue has lately come to most of them too.
func (c *ListChange) Confirmed() bool { return c.mostlyBorneOut(c.all.moved, true) }

func (c *ListChange) mostlyBorneOut(moved []int, lately bool) bool {
	agreed := 0
	for _, i := range moved {
		if c.witnesses.agrees(c.source, &c.offers[i], lately) {
			agreed++
		}
	}
	return 2*agreed > len(moved)
}

// movedTogether reports whether many prices moved with no second source. Many do in a long gap between
// readings, so then only wild moves count.
func (c *ListChange) movedTogether(p *listPart, recent bool) bool {
	moved := p.moved
	if !recent {
		moved = slices.DeleteFunc(slices.Clone(moved), func(i int) bool { return !c.wild(&c.offers[i]) })
	}
	return len(moved) >= manyPrices && 3*len(moved) > p.priced && !c.mostlyBorneOut(moved, false)
}

// wild reports whether a price has moved fivefold, or its input and output have changed places.
func (c *ListChange) wild(o *bench.Offer) bool {
	was, now := c.before[Key(o)].Rates, o.Rates
	swapped := !now.Moved(bench.Rates{Input: was.Output, Output: was.Input})
	move := max(factor(was.Input, now.Input), factor(was.Output, now.Output))
	if makesNews(o.Provider) {
		return swapped || move >= wildFactor
	}
	return swapped || move >= resellersFactor
}

// Doubts finds the extraordinary claims about single sellers and offers. Recent says that the last
// reading is from the last few days.
func (c *ListChange) Doubts(recent bool) []Doubt {
	var all []Doubt
	for _, seller := range slices.Sorted(maps.Keys(c.sellers)) {
		p := c.sellers[seller]
		doubts := c.priceDoubts(seller, p, recent)
		if recent && makesNews(seller) && p.priced > 0 {
			doubts = append(doubts, c.flood(seller, p)...)
		}
		for _, doubt := range doubts {
			doubt.Minor = !makesNews(seller)
			all = append(all, doubt)
		}
	}
	return all
}

func (c *ListChange) priceDoubts(seller string, p *listPart, recent bool) []Doubt {
	if c.movedTogether(p, recent && makesNews(seller)) {
		cause := fmt.Sprintf("%d of %s's %d prices changed at once", len(p.moved), quote(seller), p.priced)
		return []Doubt{{Subject: seller, Cause: cause, Rows: slices.Concat(p.moved, p.fresh)}}
	}
	var doubts []Doubt
	for _, i := range p.moved {
		o, key := &c.offers[i], Key(&c.offers[i])
		var how string
		switch former := c.former[key]; {
		case former != nil && !o.Rates.Moved(bench.Rates{Input: former.Input, Output: former.Output}) && !c.witnesses.agrees(c.source, o, true):
			how = "went back"
		case c.wild(o) && !c.witnesses.agrees(c.source, o, false):
			how = "went"
		default:
			continue
		}
		cause := fmt.Sprintf("%s at %s %s from %s to %s", quote(o.Label), quote(seller), how, message.Rates(c.before[key].Rates), message.Rates(o.Rates))
		doubts = append(doubts, Doubt{Subject: key, Cause: cause, Rows: []int{i}})
	}
	return doubts
}

// flood finds the new offers that came in bulk, and that no other catalogue knows.
func (c *ListChange) flood(seller string, p *listPart) []Doubt {
	unknown := slices.DeleteFunc(slices.Clone(p.added), func(i int) bool { return c.witnesses.lists(c.source, &c.offers[i]) })
	alike := map[string]int{}
	for _, i := range unknown {
		alike[withoutDigits(c.offers[i].Label)]++
	}
	bulk := slices.DeleteFunc(slices.Clone(unknown), func(i int) bool { return alike[withoutDigits(c.offers[i].Label)] < floodAlike })
	if len(unknown)-len(bulk) >= floodUnknown {
		bulk = unknown
	}
	if len(bulk) == 0 {
		return nil
	}
	cause := fmt.Sprintf("%s gained %d models at once, such as %s", quote(seller), len(bulk), quote(c.offers[bulk[0]].Label))
	return []Doubt{{Subject: seller + " additions", Cause: cause, Rows: bulk, Unlisted: true}}
}

func withoutDigits(label string) string {
	return strings.Join(strings.FieldsFunc(label, unicode.IsDigit), "0")
}

// FormerPrices lists the prices that labs have lately left, once offers are accepted in place of the endpoint's
// last. Resellers' prices swing and return all the time, so theirs are left out.
func FormerPrices(last *bench.Endpoint, offers []bench.Offer, today bench.Day) []bench.FormerPrice {
	prices := slices.DeleteFunc(slices.Clone(last.Former), func(p bench.FormerPrice) bool { return today.Sub(p.Until) >= returnDays })
	if last.Reading == nil {
		return prices
	}
	after := ByKey(offers)
	for i := range last.Reading.Offers {
		was, key := &last.Reading.Offers[i], Key(&last.Reading.Offers[i])
		if now := after[key]; now != nil && priced(was) && was.Rates.Moved(now.Rates) && names.IsShop(was.Provider) {
			prices = append(prices, bench.FormerPrice{Offer: key, Input: was.Rates.Input, Output: was.Rates.Output, Until: today})
		}
	}
	return prices
}
