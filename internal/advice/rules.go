package advice

import (
	"slices"

	"benchwatch/internal/bench"
)

// Obeying narrows the limits to a channel's rules. Where both name labs, a model must pass both.
func (l Limits) Obeying(r bench.Rules) Limits {
	l.Open = l.Open || r.Open
	l.Needs |= r.Needs
	l.Never = slices.Concat(l.Never, r.NeverModels)
	l.NotLabs = slices.Concat(l.NotLabs, r.NeverLabs)
	if len(l.Labs) == 0 {
		l.Labs = r.Labs
	}
	for _, lab := range l.Labs {
		if len(r.Labs) > 0 && !slices.Contains(r.Labs, lab) {
			l.NotLabs = append(l.NotLabs, lab)
		}
	}
	if len(r.Sellers) == 0 {
		return l
	}
	both := slices.DeleteFunc(slices.Clone(l.Sellers), func(seller string) bool { return !slices.Contains(r.Sellers, seller) })
	l.Sellers = r.Sellers
	if len(both) > 0 {
		l.Sellers = both
	}
	return l
}
