package names

import (
	"slices"

	"benchwatch/internal/names/internal/label"
	"benchwatch/internal/plaintext"
)

// entry is a model that the registry or the operator names. Two entries are never merged.
type entry struct {
	Identity
	id       string
	name     *label.Label
	operator bool
	media    bool // the operator's entries do not say
}

// pattern is one of an entry's labels. It matches every label of the same name that also says all
// that it says beyond the name, so "Kimi K2 0905" takes fewer labels than "Kimi K2", and outranks it.
type pattern struct {
	*label.Label
	entry   *entry
	premium bool   // it is an alternate offer, at another price
	vendor  string // by plaintext.Fold; any if empty
}

func (p pattern) matches(l *label.Label) bool {
	dateFits := p.Date.Month == 0 || p.Date.Agrees(l.Date)
	vendorFits := p.vendor == "" || p.vendor == plaintext.Fold(l.Vendor)
	return dateFits && vendorFits && !slices.ContainsFunc(p.Marks, func(mark string) bool { return !slices.Contains(l.Marks, mark) })
}

// specificity ranks the patterns that match one label: a date counts for more than a word, and a word for more than a vendor.
func (p pattern) specificity() int {
	const perDate, perMark, perVendor = 3, 2, 1
	n := perMark * len(p.Marks)
	if p.Date.Month != 0 {
		n += perDate
	}
	if p.vendor != "" {
		n += perVendor
	}
	return n
}

// isNameLike reports whether the pattern is its entry's own name, and says just as much as the other.
func (p pattern) isNameLike(other pattern) bool {
	return p.entry != nil && p.Label == p.entry.name && p.specificity() == other.specificity()
}

// index finds entries by label.
type index struct {
	patterns map[string][]pattern // by key
	entries  map[string]*entry    // by id
}

func newIndex() *index {
	return &index{patterns: map[string][]pattern{}, entries: map[string]*entry{}}
}

// add returns the entry that has the same pattern already, if it is another.
func (x *index) add(p pattern) (rival *entry) {
	x.entries[p.entry.id] = p.entry
	for _, q := range x.patterns[p.Key] {
		if q.entry != p.entry && q.specificity() == p.specificity() && q.vendor == p.vendor && q.matches(p.Label) {
			return q.entry
		}
	}
	x.patterns[p.Key] = append(x.patterns[p.Key], p)
	return nil
}

// find gives the most specific pattern under the key that matches. Its entry is nil if none does.
func (x *index) find(key string, l *label.Label) (best pattern) {
	for _, p := range x.patterns[key] {
		better := best.entry == nil || p.specificity() > best.specificity()
		if better && p.matches(l) {
			best = p
		}
	}
	return best
}
