package digest

import (
	"cmp"
	"slices"
	"strconv"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/templates"
)

// The forms of a digest. They are stored, and each has its title in news.tmpl.
const (
	Daily   = "daily"
	Alert   = "alert"
	Weekly  = "weekly"
	CatchUp = "catch-up"
)

// Options says for whom a digest is composed.
type Options struct {
	Filter  bench.Filter
	BaseURL string // of the site, if there is one
	Words   *templates.News
}

// Compose makes the message for one stored digest.
func Compose(d bench.Digest, o Options) message.Message {
	form := Daily
	if d.Alert {
		form = Alert
	}
	return View{
		Form: form, From: d.Date, To: d.Date, Digest: d.ID, Welcome: d.Welcome,
		Events: Choose(o.Filter, d.Events, false), Recap: Choose(o.Filter, d.Recap, false),
		BaseURL: o.BaseURL, Words: o.Words,
	}.Message()
}

// View is news that has been chosen for one reader.
type View struct {
	Form     string
	From, To bench.Day
	Digest   string // the id of the digest that it comes from, if there is just one
	Welcome  *bench.Welcome
	Events   []bench.Event
	Recap    []bench.Event // what the reader has already had as an alert
	Watches  []bench.Watch
	BaseURL  string
	Full     bool
	Editable bool // the post will be updated when its launches are followed up
	Words    *templates.News

	// A weekly digest says what Snapshot knows, and shows its standings. It can do without.
	Snapshot *bench.Snapshot
	Ranking  bench.Ranking
	Chart    *message.Image
}

// Message puts the news in one message, most important first.
func (v View) Message() message.Message {
	v.Events, v.Recap = v.wordNetted(v.Events), v.wordNetted(v.Recap)
	weekly := v.Form == Weekly && !v.Full
	if weekly { // it is forwarded to people who had no alert
		v.Events, v.Recap = v.asKnownToday(slices.Concat(v.Recap, v.Events)), nil
	}
	entries := v.entries()
	m := message.Message{Title: v.title(entries), More: v.more()}
	var credits []bench.Credit
	for _, e := range slices.Concat(v.Events, v.Recap) {
		credits = append(credits, e.Credits...)
	}
	if v.Welcome != nil {
		m.Title, m.Blocks = v.say("welcome.title"), v.WelcomeBlocks()
		credits = slices.Concat(v.Welcome.Credits, credits)
	}
	switch {
	case weekly && len(entries) > 0:
		m.Blocks, m.Chart = append(m.Blocks, v.week(entries, m.More)...), v.Chart
		credits = append(credits, v.standingsCredits()...)
	case len(entries)+len(v.Recap) > 0:
		m.Blocks = append(m.Blocks, v.day(entries, m.More)...)
	case v.Welcome == nil:
		m.Blocks = []message.Block{{Lines: []message.Line{message.Text(v.say("digest.empty"))}}}
	}
	if v.Welcome == nil && !weekly {
		v.offerLaunches(&m, entries)
	}
	m.Credits = message.Credits(credits)
	return m
}

// Empty reports whether there is nothing to tell.
func (v View) Empty() bool { return len(v.Events)+len(v.Recap) == 0 && v.Welcome == nil }

// Title names the digest by its form and days alone.
func (v View) Title() string { return v.title(nil) }

// title leads with the main story.
func (v View) title(entries []*entry) string {
	f := templates.Fields{Facts: bench.Facts{Date: v.To}, Title: v.headline(entries)}
	if v.From != v.To {
		f.Since = v.From
	}
	return v.Words.Say("digest."+cmp.Or(v.Form, Daily), f)
}

// headline is that of the most important entry that has one, or names the major launches if there are several.
func (v View) headline(entries []*entry) string {
	var launches []string
	for _, it := range entries {
		if it.isStory() {
			launches = append(launches, it.event.Subject)
		}
	}
	if len(launches) > 1 && entries[0].isStory() {
		return v.Words.Tell("digest.launches", bench.Facts{Others: launches})
	}
	for _, it := range entries {
		e := it.event
		if e.Template == "" { // it was stored with words alone
			continue
		}
		if headline := v.Words.Say(e.Template+".headline", templates.Fields{Facts: e.Facts, Subject: e.Subject}); headline != "" {
			return headline
		}
	}
	return ""
}

// say renders a template that has no fields.
func (v View) say(name string) string { return v.Words.Say(name, templates.Fields{}) }

// more says where the whole of the news can be read.
func (v View) more() message.Span {
	onSite := v.BaseURL != "" && !slices.ContainsFunc(v.Events, func(e bench.Event) bool { return e.Private })
	switch {
	case onSite && v.Digest != "":
		return message.Span{Text: v.say("digest.link"), URL: v.BaseURL + "/digests/" + v.Digest + "/"}
	case onSite:
		return message.Span{Text: v.say("digest.link_all"), URL: v.BaseURL + "/digests/"}
	}
	f := templates.Fields{Facts: bench.Facts{Date: v.To}}
	if v.From != v.To {
		f.Since = v.From
	}
	return message.Span{Text: v.Words.Say("digest.ask", f)}
}

// WelcomeBlocks is what the very first digest says, and nothing for any other.
func (v View) WelcomeBlocks() []message.Block {
	w := v.Welcome
	if w == nil {
		return nil
	}
	f := templates.Fields{Facts: bench.Facts{Count: w.Boards}, Models: w.Models, Sources: w.Sources, Ranking: w.Ranking}
	blocks := []message.Block{{Lines: []message.Line{message.Text(v.Words.Say("welcome.text", f))}}}
	if len(w.Top) == 0 {
		return blocks
	}
	table := &message.Table{Columns: []message.Column{
		{Name: "#", Right: true}, {Name: v.say("welcome.model")}, {Name: v.Words.Say("welcome.score", f), Right: true}, {Name: "n", Right: true},
	}}
	for i, s := range w.Top {
		table.Rows = append(table.Rows, []string{strconv.Itoa(cmp.Or(s.Rank, i+1)), s.Name, message.Tenths(s.Score), strconv.Itoa(s.Coverage)})
	}
	note := message.Block{Note: true, Lines: []message.Line{message.Text(v.say("welcome.note"))}}
	return append(blocks, message.Block{Table: table}, note)
}
