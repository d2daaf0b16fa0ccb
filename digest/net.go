package digest

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/templates"
)

// topic is what several events can be about.
type topic struct {
	kind           bench.Kind
	subject, board string
}

func topicOf(e bench.Event) topic {
	switch net := e.Kind.Info().Net; {
	case net == bench.NetByBoard:
		return topic{e.Kind, e.Model, e.Board}
	case net == bench.NetByModel, net == bench.NetByPrice && e.Was != nil: // a first price, or that of cached input, stands alone
		return topic{kind: e.Kind, subject: e.Model}
	case net == bench.NetByOutage:
		return topic{subject: e.Source}
	}
	return topic{kind: e.Kind, subject: e.ID}
}

// Net sums up several days' events, which come oldest first. Of news on one topic only the outcome
// stays, and a topic that ended where it began is no news.
func Net(events []bench.Event) []bench.Event {
	var order []topic
	threads := map[topic][]bench.Event{}
	for _, e := range withoutPassingLeads(events) {
		t := topicOf(e)
		if threads[t] == nil {
			order = append(order, t)
		}
		threads[t] = append(threads[t], e)
	}
	var net []bench.Event
	for _, t := range order {
		if e, news := outcome(threads[t]); news {
			net = append(net, e)
		}
	}
	return net
}

// outcome is the last event of a thread, measured from where the first began.
func outcome(thread []bench.Event) (e bench.Event, news bool) {
	first, e := thread[0], thread[len(thread)-1]
	if len(thread) == 1 {
		return e, true
	}
	switch net := e.Kind.Info().Net; {
	case e.Kind == bench.SourceRecovered:
		return e, first.Kind != bench.SourceStale || first.Reminder
	case net == bench.NetByBoard:
		e.From, e.Netted = first.From, len(thread)
		return e, e.From != e.To
	case net == bench.NetByPrice && first.Was != nil && e.Now != nil:
		e.From, e.Was, e.Netted = first.From, first.Was, len(thread)
		return e, e.Was.Moved(*e.Now)
	}
	return e, true
}

// wordNetted gives new words to the events that sum up several. All others keep those that they were stored with.
func (v DigestView) wordNetted(events []bench.Event) []bench.Event {
	events = slices.Clone(events)
	for i, e := range events {
		if e.Netted == 0 || !e.From.OK {
			continue
		}
		kind := e.Kind.Info()
		f := templates.Fields{Facts: e.Facts, Brief: e.Brief}
		f.Count = e.Netted
		if kind.Net == bench.NetByPrice {
			f.Price, f.Disputed = message.Rates(*e.Now), e.Disputed
			f.Was = message.Rates(*e.Was)
			f.SetChange(e.From.V, e.To.V)
			events[i].Brief = v.Words.Say(kind.Template+".net.brief", f)
		} else {
			f.From, f.To = int(e.From.V), int(e.To.V)
		}
		events[i].Text = e.Subject + " " + v.Words.Say(kind.Template+".net", f)
	}
	return events
}

// withoutPassingLeads leaves out a lead that was lost again, and one that was only won back.
func withoutPassingLeads(events []bench.Event) []bench.Event {
	firstLeader, lastLead := map[string]string{}, map[string]string{}
	for _, e := range events {
		if e.Over != "" {
			firstLeader[e.Board] = cmp.Or(firstLeader[e.Board], e.Over)
			lastLead[e.Board] = e.ID
		}
	}
	return slices.DeleteFunc(slices.Clone(events), func(e bench.Event) bool {
		if e.Over == "" {
			return false
		}
		return lastLead[e.Board] != e.ID || firstLeader[e.Board] == e.Model
	})
}
