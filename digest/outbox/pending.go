package outbox

import (
	"cmp"
	"context"
	"slices"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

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

// view gathers what a pending digest tells.
func (o *Outbox) view(ctx context.Context, d *store.Delivery) (digest.DigestView, error) {
	p := d.News
	view := digest.DigestView{
		Title: digest.Title(o.Words, p.Form, p.From, p.To), Digest: p.Digest, Date: p.From, Days: p.To.Sub(p.From) + 1,
		BaseURL: o.BaseURL, Words: o.Words,
	}
	channel, err := o.Store.Channel(ctx, d.Address())
	if err != nil {
		return view, err
	}
	news := o.Store.For(o.Scope(channel.Platform, channel.Server))
	events, err := news.EventsByID(ctx, slices.Concat(p.Events, p.Recap))
	if err != nil {
		return view, err
	}
	recapped := setOf(p.Recap)
	for _, event := range events {
		if recapped[event.ID] {
			view.Recap = append(view.Recap, event)
		} else {
			view.Events = append(view.Events, event)
		}
	}
	view.Events, view.Recap = digest.Net(view.Events), digest.Net(view.Recap)
	if p.Welcome != "" {
		first, err := news.Digests(ctx, store.DigestQuery{ID: p.Welcome})
		if err != nil {
			return view, err
		}
		for _, d := range first {
			view.Welcome = d.Welcome
		}
	}
	view.Watches = channel.Watches
	return view, nil
}
