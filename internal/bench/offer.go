package bench

// OfferKind says whether an offer's price can be a list price.
type OfferKind string

// The kinds of offer.
const (
	Plain    OfferKind = ""         // pay per token
	Unpriced OfferKind = "unpriced" // free tier, subscription, or no price given
	Special  OfferKind = "special"  // batch, regional, premium mode, fine-tune, commitment
)

// Offer is one row of a catalogue, under the catalogue's own ids. A snapshot joins the rows that
// describe one thing into a SellerOffer. Adapters leave out routers, and models that answer neither
// in text nor with an embedding.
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

	Mode        OfferMode      `json:"mode,omitzero"`     // where the price or the provider shows it, and not the id
	Variants    []OfferVariant `json:"variants,omitzero"` // the same id, bought another way
	MaxInput    int            `json:"max_input,omitzero"`
	MaxOutput   int            `json:"max_output,omitzero"`
	Features    Features       `json:"features,omitzero"`
	Description string         `json:"description,omitzero"`
	Cutoff      string         `json:"cutoff,omitzero"` // of its knowledge, as YYYY-MM
	Embedding   bool           `json:"embedding,omitzero"`
	Moving      bool           `json:"moving,omitzero"` // an alias, such as "-latest", that the seller repoints
	Target      string         `json:"target,omitzero"` // the seller's id that the alias points to, if it says
}

// OfferVariant is a row's price in another mode or region.
type OfferVariant struct {
	Mode   OfferMode `json:"mode,omitzero"`
	Region string    `json:"region,omitzero"`
	Rates  Rates     `json:"rates,omitzero"` // zero if the mode costs the same
}

// OfferMode is a way to buy a model. Sellers have others besides these, which go by their own word.
type OfferMode string

// The common modes.
const (
	Standard OfferMode = ""
	Batch    OfferMode = "batch"
	Flex     OfferMode = "flex"
	Priority OfferMode = "priority"
	Fast     OfferMode = "fast"
	FineTune OfferMode = "fine-tune"
	Free     OfferMode = "free"
	Plan     OfferMode = "subscription"
)

// IsServiceTier reports whether a request can ask for the mode, as in "gpt-5:batch".
func (m OfferMode) IsServiceTier() bool {
	return m == Batch || m == Flex || m == Priority || m == Fast || m == Free
}

// Name is the mode's word, which the standard mode has too.
func (m OfferMode) Name() string {
	if m == Standard {
		return "standard"
	}
	return string(m)
}

// Rates are prices in USD per million tokens.
type Rates struct {
	Input     float64 `json:"input"`
	Output    float64 `json:"output"`
	CacheRead Num     `json:"cache_read"`
	Tiers     []Tier  `json:"tiers,omitempty"` // by rising Above

	CacheWrite     Num     `json:"cache_write,omitzero"` // for five minutes
	CacheWriteHour Num     `json:"cache_write_1h,omitzero"`
	Reasoning      Num     `json:"reasoning,omitzero"`
	RequestFee     float64 `json:"request_fee,omitzero"` // USD on every request
}

// Tier replaces the rates of a request with more than Above input tokens. A rate that it lacks stays as it was.
type Tier struct {
	Above     int     `json:"above"`
	Input     float64 `json:"input"`
	Output    float64 `json:"output"`
	CacheRead Num     `json:"cache_read"`

	CacheWrite     Num `json:"cache_write,omitzero"`
	CacheWriteHour Num `json:"cache_write_1h,omitzero"`
	Reasoning      Num `json:"reasoning,omitzero"`
}
