package bench

import (
	"math"
	"time"
)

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
	Weight     int        `json:"weight,omitempty"`   // its priority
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

	// Text and Brief were made of Facts by Template. Events stored in format 1 have only the words.
	Reason   Reason `json:"reason,omitempty"`
	Template string `json:"template,omitempty"`
	Facts    Facts  `json:"facts,omitzero"`

	Netted int `json:"-"` // how many events it sums up, in a digest of several days
}

// Reason says why a news rule spoke or stayed silent. The rules in digest/diff name them.
type Reason string

// Facts is what an event says, as news.tmpl gets it. Each kind fills the fields that it has.
// Operators' templates name them, so they are never renamed.
type Facts struct {
	Lab        string `json:"lab,omitempty"`
	Source     string `json:"source,omitempty"`
	Board      string `json:"board,omitempty"`
	Mode       string `json:"mode,omitempty"`
	Effort     string `json:"effort,omitempty"`
	Price      string `json:"price,omitempty"`
	Context    string `json:"context,omitempty"`
	Score      string `json:"score,omitempty"`
	Was        string `json:"was,omitempty"`
	Now        string `json:"now,omitempty"`
	Cause      string `json:"cause,omitempty"`
	Confidence string `json:"confidence,omitempty"`
	Other      string `json:"other,omitempty"`
	OtherScore string `json:"other_score,omitempty"`
	Workload   string `json:"workload,omitempty"`

	Boards  []string `json:"boards,omitempty"`
	Others  []string `json:"others,omitempty"`
	New     []string `json:"new,omitempty"`
	Revised []string `json:"revised,omitempty"`
	Lost    []string `json:"lost,omitempty"`

	Date    Day `json:"date,omitempty"`
	From    int `json:"from,omitempty"`
	To      int `json:"to,omitempty"`
	Of      int `json:"of,omitempty"`
	Top     int `json:"top,omitempty"`
	Count   int `json:"count,omitempty"`
	Days    int `json:"days,omitempty"`
	Percent int `json:"percent,omitempty"`

	Open     bool `json:"open,omitempty"`
	Auto     bool `json:"auto,omitempty"`
	Unpriced bool `json:"unpriced,omitempty"`
	Disputed bool `json:"disputed,omitempty"`
	Median   bool `json:"median,omitempty"`
	Up       bool `json:"up,omitempty"`
	Kept     bool `json:"kept,omitempty"`
	Leads    bool `json:"leads,omitempty"`
	Entered  bool `json:"entered,omitempty"`
	Fell     bool `json:"fell,omitempty"`
	Departed bool `json:"departed,omitempty"`
	Returns  bool `json:"returns,omitempty"`
	Tied     bool `json:"tied,omitempty"`
	Theirs   bool `json:"theirs,omitempty"`
}

// SetChange notes which way a price moved, and by how many percent.
func (f *Facts) SetChange(was, now float64) {
	f.Up = now > was
	if was > 0 {
		f.Percent = int(math.Round(math.Abs(100 * (now/was - 1))))
	}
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
	Rank     int     `json:"rank,omitempty"` // zero in format 1, which numbered the rows
}
