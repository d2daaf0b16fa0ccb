package bench

import "time"

// Kind is a kind of news.
type Kind string

// The kinds that anyone can subscribe to.
const (
	NewModel        Kind = "new_model"
	NewVersion      Kind = "new_version"
	RankChange      Kind = "rank"
	PriceChange     Kind = "price"
	Retiring        Kind = "retiring"
	Rescored        Kind = "rescored"
	SourceStale     Kind = "source_stale"
	SourceRecovered Kind = "source_recovered"
	MissedRun       Kind = "missed_run"
)

// The kinds that only a channel watching the model hears.
const (
	PriceDisputed Kind = "price_disputed"
	CheaperEqual  Kind = "cheaper_equal"
)

// Kinds lists the kinds that anyone can subscribe to.
var Kinds = []Kind{NewModel, NewVersion, RankChange, PriceChange, Retiring, Rescored, SourceStale, SourceRecovered, MissedRun}

// Event is one piece of news. It holds all that is needed to word and filter it, so it reads the
// same however long after. Events are stored as JSON.
type Event struct {
	Seq    int64  `json:"-"` // the order of storing
	Digest string `json:"-"` // the id of the digest that told it
	ID     string `json:"id"`
	Date   Day    `json:"date"`
	Kind   Kind   `json:"kind"`
	Text   string `json:"text"` // plain text that begins with Subject, where there is one
	Model  string `json:"model,omitempty"`
	Source string `json:"source,omitempty"`
	Board  string `json:"board,omitempty"`
	From   Num    `json:"from,omitzero"` // a rank, or a 3:1 price
	To     Num    `json:"to,omitzero"`

	Subject    string     `json:"subject,omitempty"` // the name of the model or source
	URL        string     `json:"url,omitempty"`     // where to check it
	Post       string     `json:"post,omitempty"`    // the lab's announcement
	Lab        string     `json:"lab,omitempty"`     // the lab's id
	Open       bool       `json:"open,omitempty"`
	Categories []Category `json:"categories,omitempty"`
	Rank       int        `json:"rank,omitempty"`     // the model's overall rank that day
	LabRank    int        `json:"lab_rank,omitempty"` // of the lab's best model, for a launch
	Over       string     `json:"over,omitempty"`     // the id of the leader that it displaced
	Reminder   bool       `json:"reminder,omitempty"` // it repeats earlier news on purpose
	Brief      string     `json:"brief,omitempty"`    // the news in a few words, without Subject
	Weight     int        `json:"weight,omitempty"`   // higher is more important
	Credits    []Credit   `json:"credits,omitempty"`  // whose data it quotes

	// Was and Now are the rates before and after, for a watcher's monthly figure.
	Was *Rates `json:"was,omitempty"`
	Now *Rates `json:"now,omitempty"`
	// Disputed marks Now as disputed. Negotiated says that the operator pays neither, but a price of their own.
	Disputed   bool `json:"disputed,omitempty"`
	Negotiated bool `json:"negotiated,omitempty"`
	// Workload is the size of request at which a cheaper equal is cheaper; zero for the 3:1 blend.
	Workload Workload `json:"workload,omitzero"`

	// Audience is empty for everyone.
	Audience Audience `json:"audience,omitempty"`
}

// PublicEvent is an event as scripts get it, from the command line and the site. Fields are only ever added.
type PublicEvent struct {
	ID       string   `json:"id"`
	Date     Day      `json:"date"`
	Kind     Kind     `json:"kind"`
	Text     string   `json:"text"`
	Model    string   `json:"model,omitempty"`
	Source   string   `json:"source,omitempty"`
	Board    string   `json:"board,omitempty"`
	From     Num      `json:"from,omitzero"`
	To       Num      `json:"to,omitzero"`
	Lab      string   `json:"lab,omitempty"`
	URL      string   `json:"url,omitempty"`
	Post     string   `json:"post,omitempty"`
	Digest   string   `json:"digest"`
	Credits  []Credit `json:"credits,omitempty"`
	Audience Audience `json:"audience,omitempty"`
}

// Public leaves out what only wording and filters need.
func (e Event) Public() PublicEvent {
	return PublicEvent{e.ID, e.Date, e.Kind, e.Text, e.Model, e.Source, e.Board, e.From, e.To, e.Lab, e.URL, e.Post, e.Digest, e.Credits, e.Audience}
}

// Audience narrows who hears an event.
type Audience string

// The audiences.
const (
	Everyone Audience = ""
	Watchers Audience = "watchers" // channels that watch Model
	// OtherRanking is for subscriptions that follow the ranking which is not the default.
	OtherRanking Audience = "other_ranking"
)

// Credit names a source in the words that it asks for.
type Credit struct {
	Text string `json:"text"`
	URL  string `json:"url"`
}

// Digest is the news of one run, or of one poll between runs. Digests are stored as JSON.
type Digest struct {
	Seq int64 `json:"-"` // the order of storing
	// ID is the date, then "2026-08-13-2" for a second batch on that date. It never changes.
	ID       string    `json:"id"`
	Date     Day       `json:"date"`
	Created  time.Time `json:"created"`
	Alert    bool      `json:"alert,omitempty"`    // found between runs; the next daily digest recaps it
	Replayed bool      `json:"replayed,omitempty"` // history, which no channel is told
	Welcome  *Welcome  `json:"welcome,omitempty"`  // on the very first run
	Events   []Event   `json:"-"`
	// Recap holds the events of the alerts since the previous daily digest.
	Recap []Event `json:"recap,omitempty"`
}

// Welcome is the "now watching" message.
type Welcome struct {
	Sources int        `json:"sources"`
	Boards  int        `json:"boards"`
	Models  int        `json:"models"`
	Ranking Ranking    `json:"ranking"`
	Top     []Standing `json:"top"`
	Credits []Credit   `json:"credits"`
}

// Standing is one line of the welcome's top ten.
type Standing struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	Coverage int     `json:"coverage"`
}
