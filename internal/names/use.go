package names

import "benchwatch/internal/bench"

// use is a mention, made small. A model's mentions lie far apart in memory, and going back to them
// is what makes a large day cost more for each label than a small one.
type use struct {
	*reading // nil for a blank label
	hints    *bench.Subject
	seller   *seller
}

// noHints stands for every mention that says nothing of its model beside the label.
var noHints bench.Subject

type lister struct{ source, provider string }

// seller is who publishes a label.
type seller struct {
	lister
	shop string // the id of the lab whose shop it is
}

func (d *day) useOf(m *Mention) use {
	who := lister{m.Source, m.Provider}
	u := use{reading: d.read(m.Label, m.Media), hints: &m.Subject, seller: d.sellers[who]}
	if m.Name == "" && m.Lab == "" && m.Link == "" && m.Weights == "" && m.Released == "" {
		u.hints = &noHints
	}
	if u.seller == nil {
		u.seller = &seller{who, d.shops[shopKey(m.Provider)]}
		d.sellers[who] = u.seller
	}
	return u
}

// authority ranks publishers by the care that they take over names.
type authority int

const (
	reseller authority = iota
	board
	curator // OpenRouter or Artificial Analysis
	maker
)

func (u use) authority() authority {
	switch s := u.seller; {
	case s.source == bench.OpenRouter, s.source == bench.ArtificialAnalysis:
		return curator
	case s.provider == "":
		return board
	case u.byMaker():
		return maker
	}
	return reseller
}

func (u use) byMaker() bool { return u.Family != nil && u.Family.Lab == u.seller.shop }
