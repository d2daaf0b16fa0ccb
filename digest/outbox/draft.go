package outbox

import (
	"cmp"
	"slices"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

// urgent finds the subscription, if any, under which a channel hears an event without waiting for a digest.
func urgent(c *bench.Channel, e bench.Event) (under *bench.Subscription, ok bool) {
	ofLaunch := e.Kind == bench.NewModel || e.Kind == bench.FollowUp || e.Facts.Claim == bench.NewModel
	switch {
	case c.Alerts != nil && digest.Wants(c.Alerts.Filter, e):
		return c.Alerts, true
	case c.Digest != nil && c.Digest.Launches && ofLaunch && digest.Wants(c.Digest.Filter, e):
		return c.Digest, true
	}
	watched := slices.ContainsFunc(c.Watches, func(w bench.Watch) bool { return w.Covers(e) }) && c.Rules.Allow(e)
	return &bench.Subscription{}, watched && e.Audience != bench.OtherRanking
}

// draft is a message that is being planned.
type draft struct {
	*store.PendingDigest
	events []bench.Event
}

// tell adds an event, with the ping of the first of those subscriptions that it is worth.
func (m *draft) tell(e bench.Event, under ...*bench.Subscription) {
	m.Events, m.events = append(m.Events, e.ID), append(m.events, e)
	for _, s := range under {
		if digest.Pings(s.Filter, e) {
			m.Ping = cmp.Or(m.Ping, s.Ping)
		}
	}
}

// digestOf adds an event that the channel's digest wants: as a recap, if it was sent at once.
func (m *draft) digestOf(c *bench.Channel, e bench.Event) {
	if !digest.Wants(c.Digest.Filter, e) {
		return
	}
	if _, heard := urgent(c, e); heard {
		m.Recap = append(m.Recap, e.ID)
	} else {
		m.tell(e, c.Digest)
	}
}

// atOnce makes one digest of all that a channel hears as soon as it is found, or nil.
func atOnce(c *bench.Channel, digests []bench.Digest) *store.PendingDigest {
	if len(digests) == 0 {
		return nil
	}
	m := draft{PendingDigest: newPending(digest.Alert, digests)}
	follows := c.Digest != nil && c.Digest.Schedule == nil // its digest follows the daily run
	evenIfEmpty := false
	for _, d := range digests {
		if d.Welcome != nil && c.Digest != nil {
			m.Welcome, evenIfEmpty = d.ID, true
		}
		daily := follows && isDaily(d)
		if daily {
			m.Form, evenIfEmpty = digest.Daily, evenIfEmpty || c.Digest.QuietDays
			told := setOf(m.Events)
			for _, e := range d.Recap {
				if !told[e.ID] {
					m.digestOf(c, e)
				}
			}
		}
		for _, e := range d.Events {
			under, isUrgent := urgent(c, e)
			if daily && digest.Wants(c.Digest.Filter, e) {
				m.tell(e, under, c.Digest)
			} else if isUrgent {
				m.tell(e, under)
			}
		}
	}
	if len(digests) > 1 && m.To.Sub(m.From) > 1 {
		m.Form, m.events = digest.CatchUp, digest.Net(m.events)
	}
	if len(m.events)+len(m.Recap) == 0 && !evenIfEmpty {
		return nil
	}
	return m.PendingDigest
}

// scheduled makes a digest that has waited for its local time, or nil.
func scheduled(c *bench.Channel, digests []bench.Digest, today bench.Day) *store.PendingDigest {
	m := draft{PendingDigest: &store.PendingDigest{Form: digest.Daily, From: today, To: today}}
	if len(digests) > 0 {
		m.PendingDigest = newPending(digest.Daily, digests)
	}
	if c.Digest.Schedule.Weekly {
		m.Form = digest.Weekly
	}
	for _, d := range digests {
		for _, e := range d.Events {
			m.digestOf(c, e)
		}
	}
	if len(digest.Net(m.events)) > 0 {
		return m.PendingDigest
	}
	m.Events, m.Ping = nil, ""
	if len(m.Recap) == 0 && !c.Digest.QuietDays {
		return nil
	}
	return m.PendingDigest
}

func newPending(form string, digests []bench.Digest) *store.PendingDigest {
	p := &store.PendingDigest{Form: form, From: digests[0].Date, To: digests[len(digests)-1].Date}
	if len(digests) == 1 {
		p.Digest = digests[0].ID
	}
	return p
}

// catchUp makes one digest of the many that an outage has left waiting.
func catchUp(waiting []store.Delivery) store.PendingDigest {
	all := store.PendingDigest{Form: digest.CatchUp, From: waiting[0].News.From}
	for _, d := range waiting {
		p := d.News
		all.From, all.To = min(all.From, p.From), max(all.To, p.To)
		all.Welcome, all.Ping = cmp.Or(all.Welcome, p.Welcome), cmp.Or(p.Ping, all.Ping)
		all.Events, all.Recap = append(all.Events, p.Events...), append(all.Recap, p.Recap...)
	}
	told := setOf(all.Events)
	all.Recap = slices.DeleteFunc(all.Recap, func(id string) bool { return told[id] })
	return all
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
