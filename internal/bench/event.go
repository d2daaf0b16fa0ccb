package bench

import (
	"strings"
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
	LabRank    int        `json:"lab_rank,omitempty"` // of the lab's best model; only launches stored in format 1 have it
	Over       string     `json:"over,omitempty"`     // the id of the leader that it displaced
	Reminder   bool       `json:"reminder,omitempty"` // it repeats earlier news on purpose
	Brief      string     `json:"brief,omitempty"`    // the news in a few words, without Subject
	Weight     int        `json:"weight,omitempty"`   // its priority
	Credits    []Credit   `json:"credits,omitempty"`  // whose data it quotes

	// Offer is set when the news is of one seller's offer, and not of the model.
	Offer OfferKey `json:"offer,omitzero"`
	// Was and Now are the rates before and after, for a watcher's monthly figure.
	Was *Rates `json:"was,omitempty"`
	Now *Rates `json:"now,omitempty"`
	// Disputed marks Now as disputed. Negotiated says that the operator pays neither, but a price of their own.
	Disputed   bool `json:"disputed,omitempty"`
	Negotiated bool `json:"negotiated,omitempty"`
	// Workload is the request, with its caching, at which a cheaper equal is cheaper; zero for the reference task.
	Workload Workload `json:"workload,omitzero"`
	// Saving is a cheaper equal's share of the bill, which counts the tokens that each spends as well as the rates.
	Saving float64 `json:"saving,omitempty"`

	// Expected is the rank that a new model is likely to have. A Major one is likely to be among the
	// best, or the best open model of its size.
	Expected int  `json:"expected,omitempty"`
	Major    bool `json:"major,omitempty"`
	// Minor marks a move on a narrow board, which only those who follow that board are sent.
	Minor bool `json:"minor,omitempty"`
	// Private marks a model that only the team's own boards name. The site has no page for it.
	Private bool `json:"private,omitempty"`
	// Rules is the Key of the rules under which a cheaper equal was chosen.
	Rules string `json:"rules,omitempty"`
	// Amends is the id of the event that a follow-up adds to, or that a retraction takes back.
	Amends string `json:"amends,omitempty"`

	// Audience is empty for everyone.
	Audience Audience `json:"audience,omitempty"`

	// Text and Brief were made of Facts by Template. Events stored in format 1 have only the words.
	Reason   Reason `json:"reason,omitempty"`
	Template string `json:"template,omitempty"`
	Facts    Facts  `json:"facts,omitzero"`

	Excerpts []Excerpt `json:"excerpts,omitempty"` // its evidence; events stored in format 1 have none

	Netted int `json:"-"` // how many events it sums up, in a digest of several days
}

// HasPage reports whether the public site has a page for the event's model.
func (e Event) HasPage() bool { return e.Model != "" && !e.Private && e.Facts.Claim != NewModel }

// Reason says why a news rule spoke or stayed silent. The rules in digest/diff name them.
type Reason string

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
	Reason   Reason   `json:"reason,omitempty"`
	Major    bool     `json:"major,omitempty"`
	Amends   string   `json:"amends,omitempty"`
	Silent   bool     `json:"silent,omitempty"` // it was not told, for that Reason
}

// Public leaves out what only wording and filters need.
func (e Event) Public() PublicEvent {
	return PublicEvent{
		ID: e.ID, Date: e.Date, Kind: e.Kind, Text: e.Text, Model: e.Model, Source: e.Source, Board: e.Board, From: e.From, To: e.To,
		Lab: e.Lab, URL: e.URL, Post: e.Post, Digest: e.Digest, Credits: e.Credits, Audience: e.Audience,
		Reason: e.Reason, Major: e.Major, Amends: e.Amends,
	}
}

// Silence is a change that a rule saw and chose not to tell. Silences are stored as JSON.
type Silence struct {
	Date    Day    `json:"-"`
	Kind    Kind   `json:"kind"`
	Subject string `json:"subject"`         // the id of a model or source
	Board   string `json:"board,omitempty"` // where the change is on one
	Reason  Reason `json:"reason"`
}

// Public gives a silence the shape of an event, with its reason in words.
func (s Silence) Public(why string) PublicEvent {
	e := PublicEvent{
		ID:   strings.Join([]string{"silent", string(s.Kind), s.Subject, s.Board, string(s.Date), string(s.Reason)}, ":"),
		Date: s.Date, Kind: s.Kind, Text: s.Subject + ": " + why, Board: s.Board, Reason: s.Reason, Silent: true,
	}
	if s.Kind.Info().OfSource {
		e.Source = s.Subject
	} else {
		e.Model = s.Subject
	}
	return e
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
