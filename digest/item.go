package digest

import (
	"net/url"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// ItemPath is an event's place on the site: its anchor in the page of a digest that tells it.
func ItemPath(digest string, e bench.Event) string {
	return "/digests/" + digest + "/#" + url.PathEscape(e.ID)
}

// Item tells one event by itself: a line, and its figures on a second if it has some. It ends with a link
// to the event's publisher, and any other links.
func (v View) Item(e bench.Event, links ...message.Span) []message.Line {
	lines := v.story(&entry{event: &e})
	if e.URL != "" && v.subject(e).URL != e.URL {
		links = slices.Insert(links, 0, message.Span{Text: v.say("digest.source"), URL: e.URL})
	}
	last := &lines[len(lines)-1]
	for _, link := range links {
		gap := " · "
		if afterWords := (*last)[len(*last)-1].URL == ""; afterWords {
			gap = " "
		}
		*last = append(*last, message.Span{Text: gap}, link)
	}
	return lines
}
