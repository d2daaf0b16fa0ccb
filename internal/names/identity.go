package names

import (
	"cmp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
	"benchwatch/internal/plaintext"
)

// describe names a model and finds its lab.
func (d *draft) describe(id string, occurrences []occurrence) (who Identity) {
	if e := d.entryByID(id); e != nil {
		who = e.Identity
	}
	if who.Name == "" || who.Lab.ID == "" {
		name := d.bestName(occurrences)
		who.Name = cmp.Or(who.Name, plaintext.Clip(plaintext.Clean(name.Title()), maxName), id)
		who.Lab = cmp.Or(who.Lab, d.labFor(occurrences, name))
	}
	return who
}

// bestName is the spelling to show: one with the size, and with capitals, from the most careful publisher.
func (d *draft) bestName(occurrences []occurrence) (best *label.Label) {
	bestRank := -1
	consider := func(l *label.Label, by authority) {
		rank := int(by)
		if l.Styled {
			rank += int(curator)
		}
		if l.Sized() && by > reseller {
			rank += 2 * int(maker)
		}
		winsTie := rank == bestRank && label.Compare(l, best) < 0
		if rank > bestRank || winsTie {
			best, bestRank = l, rank
		}
	}
	for _, u := range occurrences {
		by := u.authority()
		if u.pointer {
			consider(u.node.name, reseller)
			continue
		}
		consider(u.Label, by)
		if name := u.hints.Name; name != "" {
			if l := d.place(d.read(name, u.media)).Label; l.Key == u.Key {
				consider(l, by)
			}
		}
	}
	return best
}

// labFor weighs what points to a model's maker: the publishers' word, then the family of its name,
// then the organisation that its labels are filed under, then a shop that sells only its own models.
func (d *draft) labFor(occurrences []occurrence, name *label.Label) bench.Lab {
	var stated, filed, shops votes
	for _, u := range occurrences {
		stated.add(u.hints.Lab)
	}
	if lab := stated.winner(); lab.ID != "" {
		return lab
	}
	if family, tuned := d.Maker(name); family != "" && !tuned {
		return d.lab(family)
	}
	for _, u := range occurrences {
		owner, _, _ := strings.Cut(u.hints.Weights, "/")
		if owner != "" {
			filed.add(owner)
		} else if u.Vendor != "" && d.Vendors[labKey(u.Vendor)] != "" && !d.Hosts[plaintext.Fold(u.Vendor)] {
			filed.add(u.Vendor)
		}
		if shop := u.publisher.shop; shop != "" && !d.labs[shop].Resells {
			shops.add(shop)
		}
	}
	return cmp.Or(filed.winner(), shops.winner())
}

// votes counts publishers' texts for a lab.
type votes map[string]int

func (v *votes) add(text string) {
	if text == "" {
		return
	}
	if *v == nil {
		*v = votes{}
	}
	(*v)[text]++
}

func (v votes) winner() (best bench.Lab) {
	counts := make(map[string]int, len(v))
	labs := make([]bench.Lab, 0, len(v))
	for text, n := range v {
		if lab := LabOf(text); lab.ID != "" {
			counts[lab.ID] += n
			labs = append(labs, lab)
		}
	}
	for _, lab := range labs {
		// Capitals sort first, so "Acme AI" is shown rather than "acme".
		if cmp.Or(cmp.Compare(counts[best.ID], counts[lab.ID]), strings.Compare(lab.ID, best.ID), strings.Compare(lab.Name, best.Name)) < 0 {
			best = lab
		}
	}
	return best
}
