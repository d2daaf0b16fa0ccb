package price

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// aliasResolver works out which model each moving alias stands for today.
type aliasResolver struct {
	fixed   map[string][]joined // by seller
	aliases []joined
}

// joined is a row with the offers that were made of it, the row's own first.
type joined struct {
	row    *bench.Offer
	offers []*bench.SellerOffer
}

func (p *aliasResolver) add(row Offer, offers []*bench.SellerOffer) {
	if seller := offers[0].Seller; !row.Moving {
		p.fixed[seller] = append(p.fixed[seller], joined{row.Offer, offers})
	} else {
		p.aliases = append(p.aliases, joined{row.Offer, offers})
	}
}

func (p *aliasResolver) resolve() {
	for _, alias := range p.aliases {
		if m := p.target(alias); m != nil {
			for _, o := range alias.offers {
				o.Model = m
			}
		}
	}
}

// target takes the seller's word. Else, unless the alias itself names a model, it is one that the seller
// sells at the same price under an id with the alias's words in it: of the same date, else the plainest and newest.
func (p *aliasResolver) target(alias joined) *bench.Model {
	o := alias.offers[0]
	shop := p.fixed[o.Seller]
	if i := slices.IndexFunc(shop, func(j joined) bool { return j.offers[0].ID == alias.row.Target }); i >= 0 {
		return shop[i].offers[0].Model
	}
	if !o.Model.Unlisted || o.Rates.Input == 0 {
		return nil
	}
	stem := slices.DeleteFunc(idWords(o.ID), func(word string) bool { return word == "latest" })
	var fits []joined
	for _, j := range shop {
		candidate := j.offers[0]
		if !agree(candidate.Rates, o.Rates) || candidate.Model.Unlisted {
			continue
		}
		words := idWords(candidate.ID)
		if !slices.ContainsFunc(stem, func(word string) bool { return !slices.Contains(words, word) }) {
			fits = append(fits, j)
		}
	}
	if len(fits) == 0 {
		return nil
	}
	sameDay := func(j joined) bool { return j.row.Released != "" && j.row.Released == alias.row.Released }
	return slices.MinFunc(fits, func(a, b joined) int {
		x, y := a.offers[0].Model, b.offers[0].Model
		return cmp.Or(first(sameDay(a), sameDay(b)), plainWords(x.ID)-plainWords(y.ID), cmp.Compare(y.Released, x.Released))
	}).offers[0].Model
}

// plainWords counts the words of an id that are no version or date, so that "alder-2" is plainer than "alder-omni".
func plainWords(id string) int {
	return len(slices.DeleteFunc(idWords(id), func(word string) bool { return strings.ContainsAny(word, "0123456789") }))
}

// idWords are the words of an id's last step.
func idWords(id string) []string {
	name := strings.ToLower(path.Base(id))
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_.:@~", r) })
}
