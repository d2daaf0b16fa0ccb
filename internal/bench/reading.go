package bench

import "time"

// Reading is what an adapter makes of a payload, under the publisher's own labels.
//
// Readings are stored for ever in gob encoding, which goes by field name: fields of the types in
// this file may be added, but never renamed or retyped.
type Reading struct {
	Tables   []Table
	Offers   []Offer
	Speeds   []SpeedSample
	Posts    []Post
	Problems []Problem

	Origin Origin // of Offers, Speeds and Posts; set by the pipeline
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
	Label    string // verbatim: an id or a display name
	Name     string // a display name, where Label is an id
	Effort   Effort // where the publisher states it apart from the label
	Lab      string // the maker, as the publisher writes it; never the host
	Link     string // canonical_model_id or model_group: another label of the same model
	Weights  string // Hugging Face repository, "org/name"
	Released Day
	Open     bool // the publisher says that the weights are open
}

// Table is one board's rows.
type Table struct {
	Board   string // a BoardInfo id
	Name    string // for a board that the catalogue does not know yet
	Version string
	Scale   Scale // where only the rows tell; it then overrides the board's
	Date    Day   // where the publisher dates the board
	Rows    []Row
	Input   int // which of the part's payloads holds the rows

	// Set by the pipeline.
	Origin  Origin
	Changed Day
}

// Row is one run of a model on a board.
type Row struct {
	Subject
	Score        float64
	Low, High    Num // the publisher's 95% interval, as bounds
	Date         Day // of the run, where given
	URL          string
	SelfReported bool
	Provisional  bool
	Note         string // scaffold, harness or caveat
	Details      []Detail

	Seen Day // the first day with this score; set by the pipeline
}

// Detail is a figure that a publisher gives beside a score.
type Detail struct {
	Kind  DetailKind
	Value float64
}

// DetailKind names a Detail in words fit to show.
type DetailKind string

// The details.
const (
	Steps         DetailKind = "steps per attempt"
	AttemptCost   DetailKind = "USD per attempt"
	OutputTokens  DetailKind = "output tokens per attempt"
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
	Provider string // the endpoint's provider; empty for a benchmarker's figure
	Speed    Speed
}

// Speed is how fast a configuration answers.
type Speed struct {
	TokensPerSecond Num `json:"tokens_per_second"`
	FirstToken      Num `json:"first_token_seconds"`
	FirstAnswer     Num `json:"first_answer_seconds"` // includes thinking
}

// Post is an entry in a lab's announcement feed.
type Post struct {
	Lab   string // empty for a feed that carries many labs' posts
	Title string
	URL   string
	Date  Day
}

// Problem reports what an adapter could not read.
type Problem struct {
	Board string // the board concerned, if any
	Lost  bool   // the whole board is unreadable, not only a row
	Text  string
}
