package price

import (
	"slices"

	"benchwatch/internal/bench"
)

func (e ends) endModels() {
	notices := map[*bench.Model][]*bench.SellerOffer{}
	for _, n := range e.Notices {
		if n.Own && n.Mode == bench.Standard {
			notices[n.Model] = append(notices[n.Model], n)
		}
	}
	for _, m := range e.Models {
		e.doubtCatalogue(&m.End, m)
	}
	for m, own := range notices {
		if last := e.lastOfModel(m, own); last != nil {
			m.End = overrule(m.End, last.End)
		}
	}
	// What the lab sells of a model under any other id ends with it.
	for _, o := range e.Offers {
		if o.Own && o.Retires == "" && !o.Moving && o.Mode != bench.FineTune && o.Model.Retires != "" {
			o.End = o.Model.End
		}
	}
}

// lastOfModel finds, among its lab's notices, the one with which the model itself ends, or nil. The end
// of an old snapshot, or of a preview, is not that of the model.
func (e ends) lastOfModel(m *bench.Model, notices []*bench.SellerOffer) *bench.SellerOffer {
	var shop, living []*bench.SellerOffer
	for _, o := range m.Offers {
		if o.Own && o.Mode == bench.Standard && o.Origin.Source == bench.ModelsDev {
			shop = append(shop, o)
			if !o.Ends() {
				living = append(living, o)
			}
		}
	}
	if slices.ContainsFunc(living, func(o *bench.SellerOffer) bool { return o.Version != "" }) {
		return nil
	}
	nothingLeft := e.shopDate != "" && len(living) == 0
	var last *bench.SellerOffer
	for _, n := range notices {
		match := e.matches[n.ID]
		plain := match.Variant == match.Version && !match.AlternateOffer
		wholeModel := plain && !superseded(m, n.Version)
		lastSold := nothingLeft && slices.ContainsFunc(shop, func(o *bench.SellerOffer) bool { return o.EndURL == n.EndURL && o.Retires == n.Retires })
		lastKnown := nothingLeft && len(shop) == 0 && !superseded(m, n.Version)
		if !wholeModel && !lastSold && !lastKnown {
			continue
		}
		if n.Earliest && slices.ContainsFunc(shop, func(o *bench.SellerOffer) bool { return e.outlived(o, n.Retires) }) {
			return nil
		}
		if last == nil || n.Retires > last.Retires {
			last = n
		}
	}
	return last
}

// superseded reports whether a board or the lab lists a later snapshot of the model. Of two that
// lack the year, either may be the later.
func superseded(m *bench.Model, version string) bool {
	const whole = len("2006-01-02")
	return version != "" && slices.ContainsFunc(m.Listings, func(l bench.Listing) bool {
		if len(version) == whole {
			return len(l.Version) == whole && l.Version > version
		}
		return len(l.Version) == len(version) && l.Version != version
	})
}
