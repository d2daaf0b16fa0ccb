package price

import "benchwatch/internal/bench"

// tolerance is the share of a list price by which another source may differ without contradicting it.
const tolerance = 0.2 + 1e-9

// crossCheck asks the other sources for their price. A price that lags is wrong one way, so a dispute
// takes two that contradict it in the same direction. inMedian is empty for a lab's price.
func crossCheck(p *bench.Price, listed, inMedian Offers) {
	labNewest := listed.where(Offer.own).newestVersion()
	dearer, cheaper := 0, 0
	for _, source := range sources {
		if source == p.Origin.Source {
			continue
		}
		offers := listed.from(source)
		if p.Basis == bench.LabPrice && ListsSellers(source) {
			offers = offers.where(Offer.own) // what resellers ask says nothing of what the lab asks
		}
		if len(offers) == 0 {
			continue
		}
		q := quote(offers.newest(labNewest), p.Rates)
		q.Contradicts = differs(q.Input, p.Input) || differs(q.Output, p.Output)
		q.Contradicts = q.Contradicts && !withinSpread(q, inMedian)
		if q.Contradicts && q.Blended() > p.Blended() {
			dearer++
		} else if q.Contradicts {
			cheaper++
		}
		p.Checks = append(p.Checks, q)
	}
	p.Disputed = dearer >= 2 || cheaper >= 2
}

func differs(quoted, listed float64) bool {
	return quoted > listed*(1+tolerance) || quoted < listed*(1-tolerance)
}

// newest keeps a source's offers of its newest dated snapshot. Where the lab already sells a newer
// one, the source's undated offers stand for that instead.
func (offers Offers) newest(labNewest string) Offers {
	version := offers.newestVersion()
	alike := len(version) == len(labNewest) // a label may give no year, or no day
	if alike && version < labNewest && offers[0].Match.Version == "" {
		version = ""
	}
	return offers.where(func(o Offer) bool { return o.Match.Version == version })
}

// quote is the median of a source's providers. Where one seller has several prices, as for thinking
// and not, the one nearest to the list price speaks.
func quote(offers Offers, list bench.Rates) bench.Quote {
	typical := nearest(offers, list)
	rates := typical.Rates
	if !typical.Own && ListsSellers(typical.Origin.Source) {
		rates, typical = medianRates(onePerSeller(offers))
	}
	return typical.quoteAt(rates)
}

// withinSpread reports whether the other sources know of a provider that asks as little as the quote,
// and of one that asks as much. Hosts of one model differ widely, and that is not a catalogue's lag.
func withinSpread(q bench.Quote, inMedian Offers) bool {
	var asLittle, asMuch bool
	for _, o := range inMedian {
		if o.Origin.Source != q.Origin.Source {
			asLittle = asLittle || o.Rates.Blended()*(1-tolerance) <= q.Blended()
			asMuch = asMuch || o.Rates.Blended()*(1+tolerance) >= q.Blended()
		}
	}
	return asLittle && asMuch
}
