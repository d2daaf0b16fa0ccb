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

// KindName is the heading for news of one kind.
func KindName(k bench.Kind) string { return k.Info().Title }

// Whole is a digest with nothing shortened, for its page and its item. What it recaps is told in
// full too, since these readers had no alert.
func Whole(d bench.Digest, baseURL string, words *templates.News) message.Message {
	d.Events, d.Recap = Stories(d), nil
	o := digest.Options{BaseURL: baseURL, Full: true, Words: words}
	m := digest.Compose(d, o)
	if len(d.Events) <= maxUngrouped || d.Welcome != nil {
		return m
	}
	m.Blocks = nil
	for _, kind := range sections(d.Events) {
		o.Filter.Kinds = []bench.Kind{kind}
		blocks := digest.Compose(d, o).Blocks
		blocks[0].Heading = words.Say("digest.heading", templates.Fields{Kind: kind, Title: kind.Info().Title})
		m.Blocks = append(m.Blocks, blocks...)
	}
	return m
}

// sections lists the events' kinds in the order of their headings.
func sections(events []bench.Event) []bench.Kind {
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
