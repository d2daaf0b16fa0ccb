package digest

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/verdict"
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
		return topic{kind: e.Kind, subject: e.Model + e.Offer.String()}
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
	for _, e := range withoutPassingLeads(amended(events)) {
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
	case e.Kind == bench.FollowUp:
		for _, earlier := range thread {
			e.Facts.FirstPrice = e.Facts.FirstPrice || earlier.Facts.FirstPrice
			e.Facts.FirstScore = e.Facts.FirstScore || earlier.Facts.FirstScore
			e.Facts.Settled = e.Facts.Settled || earlier.Facts.Settled
		}
		e.Netted = len(thread)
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
func (v View) wordNetted(events []bench.Event) []bench.Event {
	events = slices.Clone(events)
	for i, e := range events {
		if e.Netted > 0 && e.Kind.Info().Net != bench.NetByBoard && e.Kind.Info().Net != bench.NetByPrice {
			v.reword(&events[i])
			continue
		}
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

// reword words an event again, after its facts have changed.
func (v View) reword(e *bench.Event) {
	e.Template = cmp.Or(e.Template, e.Kind.Info().Template)
	e.Text, e.Brief = v.Words.Event(*e)
}

// amended puts each follow-up into its launch, and leaves out what was both told and retracted, with
// all else that was said of a model whose launch was.
func amended(events []bench.Event) []bench.Event {
	events = slices.Clone(events)
	at, void, voidModels := map[string]int{}, map[string]bool{}, map[string]int{}
	for i, e := range events {
		at[e.ID] = i
		original, found := at[e.Amends]
		if e.Amends == "" || !found {
			continue
		}
		void[e.ID] = true
		launch := &events[original]
		switch {
		case e.Kind == bench.FollowUp:
			launch.Facts, launch.Board, launch.Major, launch.Netted = e.Facts, e.Board, e.Major, 2
			launch.Credits = slices.Concat(launch.Credits, e.Credits)
			if e.Major {
				launch.Weight = max(launch.Weight, bench.PriorityMajorLaunch-min(e.Expected, 2*verdict.MajorRank))
			}
		case launch.Kind == bench.NewModel:
			voidModels[e.Model] = i
		default:
			void[e.Amends] = true
		}
	}
	return slices.DeleteFunc(events, func(e bench.Event) bool {
		retractedAt, retracted := voidModels[e.Model]
		beforeRetraction := retracted && at[e.ID] < retractedAt
		return void[e.ID] || beforeRetraction
	})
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
