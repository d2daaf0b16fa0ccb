package feed

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/templates"
)

// maxUngrouped is the most events that read well without headings.
const maxUngrouped = 5

// Section is the events of one kind in a whole digest. A short digest is one section, without a heading.
type Section struct {
	Heading string
	Events  []bench.Event
}

// Sections groups all of a digest's public events.
func Sections(d bench.Digest, words *templates.News) []Section {
	events := Stories(d)
	if len(events) == 0 {
		return nil
	}
	if len(events) <= maxUngrouped {
		return []Section{{Events: events}}
	}
	var sections []Section
	for _, kind := range kindsOf(events) {
		sections = append(sections, Section{
			Heading: words.Say("digest.heading", templates.Fields{Kind: kind, Title: kind.Info().Title}),
			Events:  slices.DeleteFunc(slices.Clone(events), func(e bench.Event) bool { return e.Kind != kind }),
		})
	}
	return sections
}

// kindsOf lists the events' kinds in the order of their headings.
func kindsOf(events []bench.Event) []bench.Kind {
	var kinds []bench.Kind
	for _, e := range events {
		if !slices.Contains(kinds, e.Kind) {
			kinds = append(kinds, e.Kind)
		}
	}
	place := func(k bench.Kind) int { return cmp.Or(k.Info().Section, math.MaxInt) }
	slices.SortStableFunc(kinds, func(a, b bench.Kind) int { return cmp.Compare(place(a), place(b)) })
	return kinds
}

// View is a digest as a feed or a page tells it: every public event, with those that it recaps,
// since these readers had no alert.
func View(d bench.Digest, baseURL string, words *templates.News) digest.View {
	v := digest.View{
		Form: digest.Daily, From: d.Date, To: d.Date, Digest: d.ID, Welcome: d.Welcome,
		Events: Stories(d), BaseURL: baseURL, Full: true, Words: words,
	}
	if d.Alert {
		v.Form = digest.Alert
	}
	return v
}

// whole is the content of an item. Each line leads to its evidence on the site.
func (f Feed) whole(d bench.Digest) message.Message {
	view := View(d, f.BaseURL, f.Words)
	m := view.Message()
	m.Blocks = view.WelcomeBlocks()
	for _, section := range Sections(d, f.Words) {
		block := message.Block{Heading: section.Heading}
		for _, e := range section.Events {
			var links []message.Span
			if f.BaseURL != "" {
				links = append(links, message.Span{Text: f.Words.Say("digest.evidence", templates.Fields{}), URL: f.BaseURL + digest.ItemPath(d.ID, e)})
			}
			block.Lines = append(block.Lines, view.Item(e, links...)...)
		}
		m.Blocks = append(m.Blocks, block)
	}
	return m
}

// Stories is the public events of a digest, with those that it recaps, most important first.
func Stories(d bench.Digest) []bench.Event {
	events := slices.DeleteFunc(slices.Concat(d.Events, d.Recap), func(e bench.Event) bool { return !digest.Matches(bench.Filter{}, e) })
	slices.SortStableFunc(events, func(a, b bench.Event) int { return cmp.Compare(b.Weight, a.Weight) })
	return events
}

// Headline is an event in one short line.
func Headline(e bench.Event) string {
	if e.Brief == "" || !e.Kind.Info().BriefAlone {
		return plaintext.Clip(e.Text, maxTitle)
	}
	return plaintext.Clip(e.Subject, maxTitle/2) + ": " + e.Brief
}
