package bench

// OfferKind says whether an offer's price can be a list price.
type OfferKind string

// The kinds of offer.
const (
	Plain    OfferKind = ""         // pay per token
	Unpriced OfferKind = "unpriced" // free tier, subscription, or no price given
	Special  OfferKind = "special"  // batch, regional, premium mode, fine-tune, commitment
)

// Offer is one provider's listing of a language model. Adapters leave out routers, moving
// aliases, and models that do not answer in text.
type Offer struct {
	Subject
	Provider   string    `json:"provider,omitzero"` // the catalogue's id of the seller
	Kind       OfferKind `json:"kind,omitzero"`
	Rates      Rates     `json:"rates,omitzero"`
	Blend721   Num       `json:"blend721,omitzero"` // Artificial Analysis's own 7:2:1 blend
	Context    int       `json:"context,omitzero"`
	Deprecated bool      `json:"deprecated,omitzero"`
	Retires    Day       `json:"retires,omitzero"`
	URL        string    `json:"url,omitzero"`
}

// Rates are prices in USD per million tokens.
type Rates struct {
	Input     float64 `json:"input"`
	Output    float64 `json:"output"`
	CacheRead Num     `json:"cache_read"`
	Tiers     []Tier  `json:"tiers,omitempty"` // by rising Above
}

// Tier replaces the rates of a request with more than Above input tokens.
type Tier struct {
	Above     int     `json:"above"`
	Input     float64 `json:"input"`
	Output    float64 `json:"output"`
	CacheRead Num     `json:"cache_read"`
}
