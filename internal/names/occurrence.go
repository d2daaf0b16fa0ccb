package names

import "benchwatch/internal/bench"

// occurrence is a mention with its label parsed and its publisher looked up.
type occurrence struct {
	*reading // nil for a blank label
	hints    *bench.Subject
	seller   *seller
}

type lister struct{ source, provider string }

// seller is who publishes a label.
type seller struct {
	lister
	shop string // the id of the lab whose shop it is
}

func (d *draft) occurrenceOf(m *Mention) occurrence {
	who := lister{m.Source, m.Provider}
	u := occurrence{reading: d.read(m.Label, m.Media), hints: &m.Subject, seller: d.sellers[who]}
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

func (u occurrence) authority() authority {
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

func (u occurrence) byMaker() bool { return u.Family != nil && u.Family.Lab == u.seller.shop }
