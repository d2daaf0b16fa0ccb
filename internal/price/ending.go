package price

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
)

// Ending lists the ids that end from the snapshot's day until another, each once, soonest first. It has
// those too that only a notice names.
func Ending(s *bench.Snapshot, until bench.Day) []*bench.SellerOffer {
	type id struct {
		seller, id string
		date       bench.Day
	}
	seen := map[id]bool{}
	var ending []*bench.SellerOffer
	for _, offers := range [][]*bench.SellerOffer{s.Offers, s.Notices} {
		for _, o := range offers {
			if o.Retires < s.Date || o.Retires > until {
				continue
			}
			if key := (id{o.Seller, o.ID, o.Retires}); !seen[key] {
				seen[key], ending = true, append(ending, o)
			}
		}
	}
	slices.SortFunc(ending, func(a, b *bench.SellerOffer) int {
		return cmp.Or(cmp.Compare(a.Retires, b.Retires), cmp.Compare(a.Seller, b.Seller), cmp.Compare(a.Model.ID, b.Model.ID),
			first(a.Mode == bench.Standard, b.Mode == bench.Standard), cmp.Compare(a.ID, b.ID))
	})
	return ending
}

// EndsElsewhere gives, for each seller but the lab, the offer of a model that is the next to end, soonest first.
func EndsElsewhere(m *bench.Model, today bench.Day) []*bench.SellerOffer {
	offers := slices.DeleteFunc(slices.Clone(m.Offers), func(o *bench.SellerOffer) bool {
		return o.Own || o.Mode != bench.Standard || o.Retires < today
	})
	slices.SortStableFunc(offers, func(a, b *bench.SellerOffer) int { return cmp.Compare(a.Retires, b.Retires) })
	seen := map[string]bool{}
	return slices.DeleteFunc(offers, func(o *bench.SellerOffer) bool {
		again := seen[o.Seller]
		seen[o.Seller] = true
		return again
	})
}

// clouds run closed models themselves, and go on selling them after their labs have stopped.
var clouds = []string{"azure", "bedrock", "vertex"}

// EndsWithLab reports whether an offer without a date ends on the lab's, because its seller passes requests on to the lab.
func EndsWithLab(o *bench.SellerOffer) bool {
	resold := !o.Own && !o.Moving && !o.Model.Open && !slices.Contains(clouds, o.Seller)
	return resold && o.Retires == "" && o.Model.Retires != ""
}

// EndJSON is what scripts get of a model's end, beside its date.
type EndJSON struct {
	Earliest  bool            `json:"retires_earliest"`
	Successor *string         `json:"successor"`
	Delisted  bool            `json:"delisted"`
	Elsewhere []ElsewhereJSON `json:"ends_elsewhere"`
}

// ElsewhereJSON is another seller's end date.
type ElsewhereJSON struct {
	Seller   string    `json:"seller"`
	ID       string    `json:"id"`
	Date     bench.Day `json:"date"`
	Earliest bool      `json:"earliest"`
}

// ToEndJSON describes a model's end as of a day.
func ToEndJSON(m *bench.Model, today bench.Day) EndJSON {
	end := EndJSON{Earliest: m.Earliest, Delisted: m.Delisted, Elsewhere: []ElsewhereJSON{}}
	if m.Successor != nil {
		end.Successor = new(m.Successor.Key())
	}
	for _, o := range EndsElsewhere(m, today) {
		end.Elsewhere = append(end.Elsewhere, ElsewhereJSON{o.Seller, o.ID, o.Retires, o.Earliest})
	}
	return end
}
