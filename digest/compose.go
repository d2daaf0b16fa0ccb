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
	Full    bool   // every event, however long that makes it
	Words   *templates.News
}

// Compose makes the message for one stored digest.
func Compose(d bench.Digest, o Options) message.Message {
	form := Daily
	if d.Alert {
		form = Alert
	}
	return DigestView{
		Title: Title(o.Words, form, d.Date, d.Date), Digest: d.ID, Date: d.Date, Welcome: d.Welcome,
		Events: matching(o.Filter, d.Events), Recap: matching(o.Filter, d.Recap),
		BaseURL: o.BaseURL, Full: o.Full, Words: o.Words,
	}.Message()
}

// Title names a digest of that form and those days.
func Title(words *templates.News, form string, from, to bench.Day) string {
	f := templates.Fields{Facts: bench.Facts{Date: to}}
	if from != to {
		f.Since = from
	}
	return words.Say("digest."+form, f)
}

// DigestView is news that has been chosen for one reader.
type DigestView struct {
	Title   string
	Digest  string    // the id of the digest that it comes from, if there is just one
	Date    bench.Day // of its oldest news
	Days    int       // how many days it covers, if more than one
	Welcome *bench.Welcome
	Events  []bench.Event
	Recap   []bench.Event // what the reader has already had as an alert
	Watches []bench.Watch
	BaseURL string
	Full    bool
	Words   *templates.News
}

// Message puts the news in one message, most important first.
func (v DigestView) Message() message.Message {
	v.Events, v.Recap = v.wordNetted(v.Events), v.wordNetted(v.Recap)
	m := message.Message{Title: v.Title, More: v.more()}
	var credits []bench.Credit
	if v.Welcome != nil {
		m.Title = v.say("welcome.title")
		m.Blocks = v.welcome()
		credits = slices.Clone(v.Welcome.Credits)
	}
	if len(v.Events) > 0 {
		m.Blocks = append(m.Blocks, message.Block{Lines: v.lines(m.More)})
	}
	if len(v.Recap) > 0 {
		m.Blocks = append(m.Blocks, message.Block{Lines: []message.Line{v.recap()}})
	}
	if len(m.Blocks) == 0 {
		m.Blocks = []message.Block{{Lines: []message.Line{message.Text(v.say("digest.empty"))}}}
	}
	for _, e := range slices.Concat(v.Events, v.Recap) {
		credits = append(credits, e.Credits...)
	}
	m.Credits = message.Credits(credits)
	return m
}

// say renders a template that has no fields.
func (v DigestView) say(name string) string { return v.Words.Say(name, templates.Fields{}) }

// more says where the whole of the news can be read.
func (v DigestView) more() message.Span {
	switch {
	case v.BaseURL != "" && v.Digest != "":
		return message.Span{Text: v.say("digest.link"), URL: v.BaseURL + "/digests/" + v.Digest + "/"}
	case v.BaseURL != "":
		return message.Span{Text: v.say("digest.link_all"), URL: v.BaseURL + "/digests/"}
	case v.Days > 1:
		return message.Span{Text: v.Words.Say("digest.ask", templates.Fields{Since: v.Date})}
	}
	return message.Span{Text: v.Words.Tell("digest.ask", bench.Facts{Date: v.Date})}
}

func (v DigestView) recap() message.Line {
	names := make([]message.Line, len(v.Recap))
	for i, e := range v.Recap {
		names[i] = message.Line{v.subject(e), {Text: " (" + e.Brief + ")"}}
	}
	return v.nameList(v.say("digest.recap"), names)
}

func (v DigestView) welcome() []message.Block {
	w := v.Welcome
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
