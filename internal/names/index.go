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
	own      *label.Label // its own name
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
	return (p.Date.Month == 0 || p.Date.Agrees(l.Date)) && (p.vendor == "" || p.vendor == plaintext.Fold(l.Vendor)) &&
		!slices.ContainsFunc(p.Marks, func(mark string) bool { return !slices.Contains(l.Marks, mark) })
}

// demands ranks the patterns that match one label.
func (p pattern) demands() int {
	n := 2 * len(p.Marks)
	if p.Date.Month != 0 {
		n += 3
	}
	if p.vendor != "" {
		n++
	}
	return n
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
		if q.entry != p.entry && q.demands() == p.demands() && q.vendor == p.vendor && q.matches(p.Label) {
			return q.entry
		}
	}
	x.patterns[p.Key] = append(x.patterns[p.Key], p)
	return nil
}

// find gives the most demanding pattern under the key that matches. Its entry is nil if none does.
func (x *index) find(key string, l *label.Label) (best pattern) {
	for _, p := range x.patterns[key] {
		if p.matches(l) && (best.entry == nil || p.demands() > best.demands()) {
			best = p
		}
	}
	return best
}
