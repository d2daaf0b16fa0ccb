package price

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// Finder finds the offer that an id or a name means. It is safe for concurrent use.
type Finder struct {
	snapshot *bench.Snapshot
	model    func(name string) names.Found
	index    func() *offerIndex
}

type offerIndex struct {
	byID    map[string][]*bench.SellerOffer // in lower case
	sellers map[string]string               // by their own id, and by names.Seller's
}

// NewFinder is cheap: the offers are indexed at the first search. model finds a model by its name.
func NewFinder(s *bench.Snapshot, model func(name string) names.Found) *Finder {
	return &Finder{snapshot: s, model: model, index: sync.OnceValue(func() *offerIndex { return newOfferIndex(s) })}
}

func newOfferIndex(s *bench.Snapshot) *offerIndex {
	x := &offerIndex{byID: make(map[string][]*bench.SellerOffer, len(s.Offers)/2), sellers: map[string]string{}}
	for _, o := range s.Offers {
		id := strings.ToLower(o.ID)
		x.byID[id] = append(x.byID[id], o)
		if x.sellers[o.Seller] != o.Seller {
			x.sellers[o.Seller] = o.Seller
			loose := names.Seller(o.Seller)
			x.sellers[loose] = cmp.Or(x.sellers[loose], o.Seller)
		}
	}
	return x
}

// Seller finds the seller, and perhaps the region, that a word names. It gives "" for one that has no offers.
func (f *Finder) Seller(word string) (seller, region string) {
	seller, region = names.SellerOf(word)
	sellers := f.index().sellers
	return cmp.Or(sellers[seller], sellers[names.Seller(seller)]), region
}

// Find takes an exact id, a gateway's route ("azure/eu/gpt-5", "groq:llama-3.3-70b") or a model's name in
// want.ID. The other fields are for what the user said beside it, and may be empty. A bare name gets the
// model's own price.
func (f *Finder) Find(want bench.OfferKey) Found {
	if found := f.Exact(want); found.Model != nil {
		return found
	}
	asked := f.read(want)
	named := f.model(asked.ID)
	if named.Model == nil {
		// The id may be that of another seller, or of a model that has no name but its ids.
		elsewhere := f.index().byID[strings.ToLower(asked.ID)]
		if len(elsewhere) == 0 || len(named.Choices) > 0 {
			return Found{Found: named, Asked: asked}
		}
		named.Model = elsewhere[0].Model
	}
	return Among(named, asked)
}

// Watched finds what a watch pays for. The model's own price stands in for an offer that is gone, and
// there is no model if that is gone too.
func (f *Finder) Watched(w bench.Watch) Found {
	for _, o := range f.index().byID[strings.ToLower(w.Offer.ID)] {
		if o.OfferKey == w.Offer && o.Price() != nil {
			return Found{Found: names.Found{Model: o.Model}, Offer: o, Asked: w.Offer}
		}
	}
	found := Found{Found: names.Found{Model: f.snapshot.Model(w.Model)}, Asked: w.Offer, StandIn: w.Offer != bench.OfferKey{}}
	if found.Model != nil {
		found.Offer = found.Model.ListOffer
	}
	return found
}

// Exact is Find for an id that a catalogue lists. For any other text it gives no model.
func (f *Finder) Exact(want bench.OfferKey) Found {
	want = f.tidy(want)
	var effort bench.Effort
	if id, word, ok := strings.Cut(want.ID, " "); ok && names.ParseEffort(word) != "" {
		want.ID, effort = id, names.ParseEffort(word)
	}
	if effort != "" && f.snapshot.Model(strings.ToLower(want.ID+"-"+string(effort))) != nil { // "qwen3 max" is a name
		return Found{}
	}
	if dated.MatchString(want.ID) {
		want.ID = strings.ReplaceAll(want.ID, " ", "-")
	}
	routed := f.route(want)
	for _, key := range []bench.OfferKey{routed, cutMode(routed), want, cutMode(want)} {
		if o, shared := f.offer(key); o != nil {
			return Found{Found: names.Found{Model: o.Model, Effort: effort}, Offer: o, Asked: key, Shared: shared}
		}
	}
	return Found{}
}

// tidy gives the seller its id, and a fine-tune the id of its base model.
func (f *Finder) tidy(want bench.OfferKey) bench.OfferKey {
	want.ID, want.Region = strings.TrimSpace(want.ID), strings.ToLower(want.Region)
	if want.Seller != "" {
		seller, region := f.Seller(want.Seller)
		want.Seller, want.Region = cmp.Or(seller, want.Seller), cmp.Or(want.Region, region)
	}
	if parts := fineTuned.FindStringSubmatch(want.ID); parts != nil {
		want.ID = parts[1]
	}
	return want
}

// route takes the seller and the region off the front of an id.
func (f *Finder) route(want bench.OfferKey) bench.OfferKey {
	i := strings.IndexAny(want.ID, "/:")
	if i <= 0 || strings.Contains(want.ID[:i], " ") {
		return want
	}
	seller, region := f.Seller(want.ID[:i])
	if seller != "" && sellerFits(want.Seller, seller) {
		want.Seller, want.Region, want.ID = seller, cmp.Or(want.Region, region), want.ID[i+1:]
	}
	return cutRegion(want)
}

// offer finds the priced offer with exactly that id. Where no seller is named, it takes the lab, else
// the seller whose way of writing ids it is. A plain name that some reseller uses as an id names no offer.
func (f *Finder) offer(key bench.OfferKey) (o *bench.SellerOffer, shared bool) {
	id := strings.ToLower(key.ID)
	if m := f.snapshot.Model(id); m != nil && m.Price != nil && key == (bench.OfferKey{ID: key.ID}) {
		return m.ListOffer, false
	}
	var fits []*bench.SellerOffer
	for _, o := range f.index().byID[id] {
		sameRegion := o.Region == cmp.Or(key.Region, regionIn(id))
		sameMode := o.Mode == key.Mode
		if key.Mode == bench.Standard {
			sameMode = !o.Setting
		}
		knownFree := key.Seller != "" || modeIn(id) == bench.Free
		free := o.Mode == bench.Free && knownFree
		billable := o.Priced() || free
		if sellerFits(key.Seller, o.Seller) && sameRegion && sameMode && billable {
			fits = append(fits, o)
		}
	}
	if len(fits) == 0 {
		return nil, false
	}
	o = slices.MinFunc(fits, func(a, b *bench.SellerOffer) int {
		return cmp.Or(bySeller(a, b), first(a.ID == key.ID, b.ID == key.ID))
	})
	if key.Seller != "" || o.Own {
		return o, false
	}
	hasOwnPrice := o.Model.Price != nil && !o.Moving
	if hasOwnPrice && !routedID.MatchString(id) && !strings.HasPrefix(id, o.Seller+"-") {
		return nil, false
	}
	return o, len(fits) > 1 && strings.Contains(id, "/") && !strings.Contains(id, o.Seller+"/")
}

// idSetters are the sellers whose ids the gateways copy.
var idSetters = []string{bench.OpenRouter, "bedrock", "vertex", "azure", "fireworks", "together"}

// bySeller puts the lab first, then the sellers that set ids.
func bySeller(a, b *bench.SellerOffer) int {
	i, j := slices.Index(idSetters, a.Seller), slices.Index(idSetters, b.Seller)
	return cmp.Or(first(a == a.Model.ListOffer, b == b.Model.ListOffer), first(a.Own, b.Own), first(i >= 0, j >= 0), i-j)
}

// read says what an id that no catalogue has asks for.
func (f *Finder) read(want bench.OfferKey) bench.OfferKey {
	want = f.route(f.tidy(want))
	want.Region = cmp.Or(want.Region, regionIn(want.ID))
	if want.Seller == "" && bedrockID.MatchString(want.ID) {
		want.Seller = "bedrock"
	}
	mode := modeIn(want.ID)
	if mode == bench.FineTune {
		want.ID = want.ID[len("ft:"):]
	}
	if mode != bench.Standard && want.Mode == bench.Standard {
		want.Mode, want.ID = mode, strings.TrimSuffix(want.ID, ":"+string(mode))
	}
	return want
}
