package diff

import (
	"cmp"
	"maps"
	"slices"

	"benchwatch/internal/bench"
)

// Announced is what has been announced, or taken as a baseline. It is stored as JSON.
type Announced struct {
	Formula Formula           `json:"formula"`
	Models  map[string]*Known `json:"models"` // every model that was ever listed, so none returns as new
	// Unlisted holds the watched models that only resellers offer, or that are an edition. They may yet be launched.
	Unlisted map[string]*Known `json:"unlisted,omitempty"`
	Orders   map[string]*Order `json:"orders"` // by board or ranking
	Outages  map[string]Outage `json:"outages"`
	// Held has the last day on which each extraordinary claim was held, so that it is told once.
	Held map[string]bench.Day `json:"held,omitempty"`
	// Offers holds the watched offers, by their keys.
	Offers map[string]*ToldOffer `json:"offers,omitempty"`
	// Ratings holds the scores from which the leading configurations' ratings drift.
	Ratings map[string]float64 `json:"ratings"`
	// Lost holds the results that have gone lately, since one that comes back is not new.
	Lost map[string]LostResult `json:"lost"`
	// Claims holds the recent news that one source alone vouches for, and Retracted what has been taken back, by event id.
	Claims    []Claim               `json:"claims,omitempty"`
	Retracted map[string]Retraction `json:"retracted,omitempty"`
	// OfferEnds holds the ends of the watched offers, and Leaving what has just left a shop, by model id or offer key.
	OfferEnds map[string]*Known    `json:"offer_ends,omitempty"`
	Leaving   map[string]Departure `json:"leaving,omitempty"`
}

// Formula is what of the method readers are told about.
type Formula struct {
	Version string            `json:"version"`
	Boards  map[string]string `json:"boards"`            // each one's weight and category, in words
	Ranking bench.Ranking     `json:"ranking,omitempty"` // that news follows; the index if empty
}

// Known is what was last said of a model.
type Known struct {
	Label string `json:"label"` // finds the model again when aliases change
	History
	Versions []string  `json:"versions,omitempty"` // dated snapshots, as labels give them
	Version  bench.Day `json:"version,omitempty"`  // the newest of those

	Price            *ToldPrice   `json:"price,omitempty"`
	PreviousLabPrice *ToldPrice   `json:"aside,omitempty"`    // the lab's, while a lesser source stands in for it
	Launched         *bench.Rates `json:"launched,omitempty"` // the resellers' price that a new model was told with, if Price has since moved on in silence
	Moved            bench.Day    `json:"moved,omitempty"`    // since when a median has stood away from Price

	Deprecated bool       `json:"deprecated,omitempty"`
	Retires    bench.Day  `json:"retires,omitempty"`
	Earliest   bool       `json:"earliest,omitempty"`
	Moving     *MovingEnd `json:"moving,omitempty"`
}

// History is what has happened to a model's news, as opposed to its state. It outlasts a change of method.
type History struct {
	Unheard bool      `json:"unheard,omitempty"` // only a board's baseline has listed it
	Doubted bool      `json:"doubted,omitempty"` // it arrived with a date that made it old
	Arrived bench.Day `json:"arrived,omitempty"` // set while its launch may still be told

	Launch     *Launch     `json:"launch,omitempty"`
	Superseded *Superseded `json:"superseded,omitempty"`

	Sellers   map[string]SellerMove `json:"sellers,omitempty"`   // whose prices have moved lately
	Quoted    *Quoted               `json:"quoted,omitempty"`    // the last price move told
	Suggested map[string]Quoted     `json:"suggested,omitempty"` // the last cheaper equal told, by the key of a use

	Disputed bool `json:"disputed,omitempty"`
	Reminded int  `json:"reminded,omitempty"` // days before Retires
}

// Quoted is a price that readers were given.
type Quoted struct {
	Date   bench.Day    `json:"date"`
	USD    float64      `json:"usd"`
	Reason bench.Reason `json:"reason,omitempty"`
}

// ToldPrice is a list price with the evidence that it rested on.
type ToldPrice struct {
	bench.Rates
	Basis        bench.Basis `json:"basis"`
	Source       string      `json:"source,omitempty"`
	ProviderHash uint32      `json:"voters,omitempty"`
}

// Order is the head of a board or ranking as readers last heard it.
type Order struct {
	Models  []string          `json:"models"`
	Absent  string            `json:"absent,omitempty"` // a leader that was said to have lost the lead with its results
	Changes map[string]Change `json:"changes,omitempty"`
	Watched map[string]Place  `json:"watched,omitempty"`
}

// Change is a change in a model's own results that has made no news yet.
type Change struct {
	Date    bench.Day `json:"date"`
	Up      bool      `json:"up,omitempty"`
	New     []string  `json:"new,omitempty"` // boards, by name
	Revised []string  `json:"revised,omitempty"`
}

// LostResult is a result that a board no longer shows.
type LostResult struct {
	Score float64   `json:"score"`
	Date  bench.Day `json:"date"`
}

// Place is a model's standing.
type Place struct {
	Rank  int     `json:"rank"`
	Score float64 `json:"score"`
}

func (a *Announced) init() {
	allocate(&a.Models)
	allocate(&a.Outages)
	allocate(&a.Held)
	allocate(&a.Lost)
	allocate(&a.Retracted)
	allocate(&a.Leaving)
}

// allocate makes a map that JSON has left nil.
func allocate[V any](m *map[string]V) {
	if *m == nil {
		*m = map[string]V{}
	}
}

// knownTerms takes a price, which may be nil, and an end for granted.
func knownTerms(p *bench.Price, end bench.End) *Known {
	return &Known{Price: toldPrice(p), Deprecated: end.Deprecated, Retires: end.Retires, Earliest: end.Earliest}
}

// know takes a model as it stands for granted.
func (a *Announced) know(model *bench.Model, today bench.Day) *Known {
	label := model.Labels[0].Text
	for _, l := range model.Labels {
		if l.Source == model.Listings[0].Source {
			label = l.Text
			break
		}
	}
	known := knownTerms(model.ListPrice, model.End)
	known.Label = label
	known.noteVersions(model, today)
	a.Models[model.ID] = known
	return known
}

// Rebase takes the last snapshot, built by a new method, as what readers know, so that the change
// makes no news. It returns the way from an old model id to today's.
func (a *Announced) Rebase(s *bench.Snapshot, resolve func(label string) string) (rename func(id string) string) {
	a.init()
	old := maps.Clone(a.Models)
	byLabel := map[string]string{}
	for _, model := range s.Models {
		for _, l := range model.Labels {
			byLabel[l.Text] = model.ID
		}
	}
	rename = func(id string) string {
		if s.Model(id) != nil {
			return id
		}
		label := id
		if known := old[id]; known != nil {
			label = known.Label
		}
		if to := byLabel[label]; to != "" {
			return to
		}
		return cmp.Or(resolve(label), id)
	}
	for _, id := range slices.Sorted(maps.Keys(old)) {
		if to := rename(id); a.Models[to] == nil {
			a.Models[to] = new(*old[id])
		}
	}
	for _, model := range s.Models {
		if len(model.Listings) == 0 {
			continue
		}
		was := a.Models[model.ID]
		known := a.know(model, s.Date)
		if was == nil {
			continue
		}
		known.History = was.History
		if was.Price != nil && known.Price != nil && !was.Price.Moved(known.Price.Rates) { // so that small steps still add up
			known.Price, known.PreviousLabPrice, known.Launched = was.Price, was.PreviousLabPrice, was.Launched
		}
	}
	a.Claims = slices.DeleteFunc(a.Claims, func(c Claim) bool { return s.Model(c.Event.Model) == nil })
	a.Orders, a.Ratings, a.Unlisted, a.Offers = nil, nil, nil, nil // they start again from that snapshot
	return rename
}
