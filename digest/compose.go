package digest

import (
	"fmt"
	"slices"
	"strconv"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// maxLines leaves room in 15 lines for the title, the recap and the credits.
const maxLines = 12

// Options says for whom a digest is composed.
type Options struct {
	Filter  bench.Filter
	BaseURL string // of the site, if there is one
	Full    bool   // every event, however long that makes it
}

// Compose makes the message for one stored digest.
func Compose(d bench.Digest, o Options) message.Message {
	title := "Model news, " + string(d.Date)
	if d.Alert {
		title = "Model alert, " + string(d.Date)
	}
	return DigestView{
		Title: title, Digest: d.ID, Date: d.Date, Welcome: d.Welcome,
		Events: matching(o.Filter, d.Events), Recap: matching(o.Filter, d.Recap),
		BaseURL: o.BaseURL, Full: o.Full,
	}.Message()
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
}

// Message puts the news in one message, most important first.
func (e DigestView) Message() message.Message {
	m := message.Message{Title: e.Title, More: e.more()}
	var credits []bench.Credit
	if e.Welcome != nil {
		m.Title = "benchwatch is now watching"
		m.Blocks, credits = welcome(e.Welcome), slices.Clone(e.Welcome.Credits)
	}
	stories := e.stories()
	if !e.Full {
		stories = condense(stories, m.More)
	}
	if len(stories) > 0 {
		news := message.Block{}
		for _, s := range stories {
			news.Lines = append(news.Lines, s.line)
		}
		m.Blocks = append(m.Blocks, news)
	}
	if len(e.Recap) > 0 {
		m.Blocks = append(m.Blocks, message.Block{Lines: []message.Line{e.recap()}})
	}
	if len(m.Blocks) == 0 {
		m.Blocks = message.Say("No news.").Blocks
	}
	for _, event := range slices.Concat(e.Events, e.Recap) {
		credits = append(credits, event.Credits...)
	}
	m.Credits = message.Credits(credits)
	return m
}

// more says where the whole of the news can be read.
func (e DigestView) more() message.Span {
	switch {
	case e.BaseURL != "" && e.Digest != "":
		return message.Span{Text: "read the whole digest", URL: e.BaseURL + "/digests/" + e.Digest + "/"}
	case e.BaseURL != "":
		return message.Span{Text: "read every digest", URL: e.BaseURL + "/digests/"}
	case e.Days > 1:
		return message.Span{Text: "ask /bench digest for any day since " + string(e.Date) + ", or see the feed"}
	}
	return message.Span{Text: "ask /bench digest " + string(e.Date) + ", or see the feed"}
}

func (e DigestView) recap() message.Line {
	line := message.Text("Announced earlier: ")
	for i, event := range e.Recap {
		if i == maxNames && !e.Full {
			return append(line, message.Span{Text: fmt.Sprintf(" and %d more", len(e.Recap)-i)})
		}
		if i > 0 {
			line = append(line, message.Span{Text: ", "})
		}
		line = append(line, e.subject(event), message.Span{Text: " (" + event.Brief + ")"})
	}
	return line
}

func welcome(w *bench.Welcome) []message.Block {
	blocks := []message.Block{{Lines: []message.Line{message.Textf(
		"Following %s on %s from %s. From now on you hear of new models, rank changes, prices and stale sources. A quiet day sends nothing.",
		message.Count(w.Models, "model"), message.Count(w.Boards, "board"), message.Count(w.Sources, "source"))}}}
	if len(w.Top) == 0 {
		return blocks
	}
	score := "Index"
	if w.Ranking == bench.Calibrated {
		score = "Score"
	}
	table := &message.Table{Columns: []message.Column{{Name: "#", Right: true}, {Name: "Model"}, {Name: score, Right: true}, {Name: "n", Right: true}}}
	for i, s := range w.Top {
		table.Rows = append(table.Rows, []string{strconv.Itoa(i + 1), s.Name, fmt.Sprintf("%.1f", s.Score), strconv.Itoa(s.Coverage)})
	}
	return append(blocks, message.Block{Table: table},
		message.Block{Note: true, Lines: []message.Line{message.Text("50 is an average model; n is the number of results behind the score.")}})
}
