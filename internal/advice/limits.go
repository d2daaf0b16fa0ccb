package advice

import (
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// Limits narrow what advice may offer. The zero value admits every model and the well-known sellers.
type Limits struct {
	Category bench.Category // the work to judge by; a model needs a score in it
	MaxPrice float64        // of the 3:1 blend, in USD per million tokens
	MaxTask  float64        // of the task cost, in USD
	Open     bool
	Context  int
	Needs    bench.Feature // a model must be known to have all of these

	Labs, NotLabs []string // by id
	Sellers       []string // as offers name them; a model is then priced at the cheapest of them
	Never         []string // ids of models
	Family        string   // words that a model's id has, such as "gemini flash"

	MinParameters, MaxParameters float64 // in billions; a model of unknown size meets neither
}

// Admits reports whether a model is within the limits that do not depend on a price or a score.
func (l Limits) Admits(m *bench.Model) bool {
	switch {
	case l.Open && !m.Open, m.Context < l.Context, !m.Features.Has(l.Needs):
		return false
	case l.Category == bench.Vision && m.Features.Lacks(bench.ImageInput):
		return false
	case l.Category == bench.Agents && m.Features.Lacks(bench.Tools):
		return false
	case len(l.Labs) > 0 && !slices.Contains(l.Labs, m.Lab.ID):
		return false
	case slices.Contains(l.NotLabs, m.Lab.ID), slices.Contains(l.Never, m.ID):
		return false
	}
	return l.admitsSize(m.Parameters) && inFamily(m, l.Family)
}

func (l Limits) admitsSize(billions float64) bool {
	if l.MaxParameters == 0 {
		return billions >= l.MinParameters
	}
	return billions > 0 && billions >= l.MinParameters && billions <= l.MaxParameters
}

// inFamily takes "qwen" for a word of "qwen3.8-max", but not "mini" for one of "minimax-m3".
func inFamily(m *bench.Model, family string) bool {
	for want := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(family, "-", " "))) {
		is := func(word string) bool { return word == want || strings.TrimRight(word, "0123456789.") == want }
		if !slices.ContainsFunc(strings.Split(m.ID, "-"), is) {
			return false
		}
	}
	return true
}

// affords reports whether a configuration is within the limits on price, even at the rates that contradict it.
func (l Limits) affords(c *bench.Configuration, p *bench.Price) bool {
	if l.MaxPrice > 0 && atWorst(p, bench.Rates.Blended) > l.MaxPrice+rounding {
		return false
	}
	return l.MaxTask <= 0 || atWorst(p, func(r bench.Rates) float64 { return taskUSD(c, r) }) <= l.MaxTask+rounding
}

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
