package digest

import (
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// Net sums up several days' events, which come oldest first. Of news on one matter only the outcome
// stays, and a matter that ended where it began is no news.
func Net(events []bench.Event) []bench.Event {
	type matter struct {
		kind    bench.Kind
		subject string
	}
	var order []matter
	threads := map[matter][]bench.Event{}
	for _, e := range withoutPassingLeads(events) {
		m := matter{e.Kind, e.ID}
		switch e.Kind {
		case bench.RankChange:
			m.subject = e.Model + " " + e.Board
		case bench.PriceChange:
			if e.Was != nil { // not a first price, or that of cached input
				m.subject = e.Model
			}
		case bench.Retiring, bench.NewVersion, bench.PriceDisputed:
			m.subject = e.Model
		case bench.SourceStale, bench.SourceRecovered:
			m = matter{bench.SourceStale, e.Source}
		}
		if threads[m] == nil {
			order = append(order, m)
		}
		threads[m] = append(threads[m], e)
	}
	var net []bench.Event
	for _, m := range order {
		if e, news := outcome(threads[m]); news {
			net = append(net, e)
		}
	}
	return net
}

func outcome(thread []bench.Event) (e bench.Event, news bool) {
	first, e := thread[0], thread[len(thread)-1]
	switch {
	case len(thread) == 1:
	case e.Kind == bench.SourceRecovered:
		return e, first.Kind != bench.SourceStale || first.Reminder
	case e.Kind == bench.RankChange:
		if e.From = first.From; e.From.OK {
			e.Text = fmt.Sprintf("%s was #%.0f, and after %d moves is %s.", e.Subject, e.From.V, len(thread), e.Brief)
		}
		return e, e.From != e.To
	case e.Kind == bench.PriceChange && first.Was != nil && e.Now != nil:
		e.From, e.Was = first.From, first.Was
		change := 100 * (e.To.V/e.From.V - 1)
		e.Brief = fmt.Sprintf("%+.0f%%", change)
		e.Text = fmt.Sprintf("%s costs %s per 1M tokens after %d changes, was %s (%s).",
			e.Subject, message.Rates(*e.Now), len(thread), message.Rates(*e.Was), e.Brief)
		if e.Disputed {
			e.Text += " Other sources dispute it."
		}
		return e, e.Was.Moved(*e.Now)
	}
	return e, true
}

// withoutPassingLeads leaves out a lead that was lost again, and one that was only won back.
func withoutPassingLeads(events []bench.Event) []bench.Event {
	firstLeader, lastLead := map[string]string{}, map[string]string{}
	for _, e := range events {
		if e.Over != "" {
			if firstLeader[e.Board] == "" {
				firstLeader[e.Board] = e.Over
			}
			lastLead[e.Board] = e.ID
		}
	}
	return slices.DeleteFunc(slices.Clone(events), func(e bench.Event) bool {
		return e.Over != "" && (lastLead[e.Board] != e.ID || firstLeader[e.Board] == e.Model)
	})
}
