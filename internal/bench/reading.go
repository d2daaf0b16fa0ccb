package bench

import "time"

// Reading is what an adapter makes of a payload, under the publisher's own labels.
//
// Readings are stored for ever under the keys in their tags: see store/record.go.
type Reading struct {
	Tables []Table `json:"tables,omitzero"`
	Offers []Offer `json:"offers,omitzero"`
	// Extras are the offers that are only there to be billed: moving aliases, embedding models and
	// older completion APIs. They name no language model, and make no launch or list price of one.
	Extras   []Offer       `json:"extras,omitzero"`
	Speeds   []SpeedSample `json:"speeds,omitzero"`
	Posts    []Post        `json:"posts,omitzero"`
	Notices  []Notice      `json:"notices,omitzero"`
	Problems []Problem     `json:"problems,omitzero"`

	// Set by the pipeline.
	Origin   Origin `json:"origin,omitzero"`   // of Offers, Speeds and Posts
	Revision string `json:"revision,omitzero"` // of the adapters that read it

	Unscored []UnscoredRow `json:"unscored,omitzero"`
}

// Origin leads from a number back to the bytes that it was read from.
type Origin struct {
	Source  string    `json:"source"`
	URL     string    `json:"url"`
	Payload string    `json:"payload"` // hash of the stored payload
	Fetched time.Time `json:"fetched"`
}

// Subject is a publisher's way of naming a model, with the hints that it gives.
type Subject struct {
	Label    string `json:"label,omitzero"`   // verbatim: an id or a display name
	Name     string `json:"name,omitzero"`    // a display name, where Label is an id
	Effort   Effort `json:"effort,omitzero"`  // where the publisher states it apart from the label
	Lab      string `json:"lab,omitzero"`     // the maker, as the publisher writes it; never the host
	Link     string `json:"link,omitzero"`    // canonical_model_id or model_group: another label of the same model
	Weights  string `json:"weights,omitzero"` // Hugging Face repository, "org/name"
	Released Day    `json:"released,omitzero"`
	Open     bool   `json:"open,omitzero"` // the publisher says that the weights are open
}

// Table is one board's rows.
type Table struct {
	Board   string `json:"board,omitzero"` // a BoardInfo id
	Name    string `json:"name,omitzero"`  // for a board that the catalogue does not know yet
	Version string `json:"version,omitzero"`
	Scale   Scale  `json:"scale,omitzero"`   // where only the rows tell; it then overrides the board's
	Date    Day    `json:"date,omitzero"`    // where the publisher dates the board
	Retired bool   `json:"retired,omitzero"` // the publisher says that it has given the board up
	Rows    []Row  `json:"rows,omitzero"`
	Input   int    `json:"input,omitzero"` // which of the endpoint's payloads holds the rows
	// OwnRuns marks a team's own evaluation: of several runs the newest counts, and a tune or a set-up is a model of its own.
	OwnRuns bool `json:"own_runs,omitzero"`

	// Set by the pipeline.
	Origin  Origin `json:"origin,omitzero"`
	Changed Day    `json:"changed,omitzero"`
}

// Row is one run of a model on a board.
type Row struct {
	Subject
	Score        float64  `json:"score,omitzero"`
	Low          Num      `json:"low,omitzero"` // the publisher's interval, as bounds
	High         Num      `json:"high,omitzero"`
	Date         Day      `json:"date,omitzero"` // of the run, where given
	URL          string   `json:"url,omitzero"`
	SelfReported bool     `json:"self_reported,omitzero"`
	Provisional  bool     `json:"provisional,omitzero"`
	Note         string   `json:"note,omitzero"` // scaffold, harness or caveat
	Details      []Detail `json:"details,omitzero"`

	Seen Day `json:"seen,omitzero"` // the first day with this score; set by the pipeline
}

// Detail is a figure that a publisher gives beside a score.
type Detail struct {
	Kind  DetailKind `json:"kind,omitzero"`
	Value float64    `json:"value,omitzero"`
}

// DetailKind names a Detail in words fit to show.
type DetailKind string

// The details.
const (
	Steps         DetailKind = "steps per attempt"
	AttemptCost   DetailKind = "USD per attempt"
	OutputTokens  DetailKind = "output tokens per attempt"
	BoardCost     DetailKind = "USD for the whole board"
	InputPrice    DetailKind = "USD per 1M input tokens, at the time"
	OutputPrice   DetailKind = "USD per 1M output tokens, at the time"
	Duration      DetailKind = "seconds per attempt"
	Votes         DetailKind = "votes"
	PricePerImage DetailKind = "USD per 1,000 images"
	PricePerVideo DetailKind = "USD per minute"
)

// Detail finds one of the row's details.
func (r *Row) Detail(kind DetailKind) Num {
	for _, d := range r.Details {
		if d.Kind == kind {
			return Some(d.Value)
		}
	}
	return Num{}
}

// SpeedSample is one measurement of a configuration: by a benchmarker, or of one healthy endpoint.
type SpeedSample struct {
	Subject
	Provider string `json:"provider,omitzero"` // the endpoint's provider; empty for a benchmarker's figure
	Speed    Speed  `json:"speed,omitzero"`
}

// Speed is how fast a configuration answers.
type Speed struct {
	TokensPerSecond Num `json:"tokens_per_second"`
	FirstToken      Num `json:"first_token_seconds"`
	FirstAnswer     Num `json:"first_answer_seconds"` // includes thinking
}

// Post is an entry in a lab's announcement feed.
type Post struct {
	Lab   string `json:"lab,omitzero"` // empty for a feed that carries many labs' posts
	Title string `json:"title,omitzero"`
	URL   string `json:"url,omitzero"`
	Date  Day    `json:"date,omitzero"`
}

// Problem reports what an adapter could not read.
type Problem struct {
	Board string `json:"board,omitzero"` // the board concerned, if any
	Lost  bool   `json:"lost,omitzero"`  // the whole board is unreadable, not only a row
	Text  string `json:"text,omitzero"`
}
