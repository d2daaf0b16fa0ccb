package names

import "benchwatch/internal/bench"

// occurrence is a mention with its label parsed and its publisher looked up.
type occurrence struct {
	*reading  // nil for a blank label
	hints     *bench.Subject
	publisher *publisher
}

type publisherKey struct{ source, provider string }

// publisher is the board or the seller that gives a label.
type publisher struct {
	publisherKey
	shop string // the id of the lab whose shop it is
}

func (d *draft) occurrenceOf(m *Mention) occurrence {
	who := publisherKey{m.Source, m.Provider}
	u := occurrence{reading: d.readSpelling(spelling{m.Label, m.Media, m.Own}), hints: &m.Subject, publisher: d.publishers[who]}
	if u.publisher == nil {
		u.publisher = &publisher{who, d.shops[shopKey(m.Provider)]}
		d.publishers[who] = u.publisher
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
	switch s := u.publisher; {
	case s.source == bench.OpenRouter, s.source == bench.ArtificialAnalysis:
		return curator
	case s.provider == "":
		return board
	case u.byMaker():
		return maker
	}
	return reseller
}

func (u occurrence) byMaker() bool { return u.Family != nil && u.Family.Lab == u.publisher.shop }
