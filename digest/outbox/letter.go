package outbox

import (
	"cmp"
	"context"
	"slices"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/store"
)

// The forms of a letter. They are stored.
const (
	formAlert   = "alert"
	formDaily   = "daily"
	formWeekly  = "weekly"
	formCatchUp = "catch-up"
)

func newLetter(form string, digests []bench.Digest) *store.PendingDigest {
	l := &store.PendingDigest{Form: form, From: digests[0].Date, To: digests[len(digests)-1].Date}
	if len(digests) == 1 {
		l.Digest = digests[0].ID
	}
	return l
}

// catchUp makes one letter of the many that an outage has left waiting.
func catchUp(waiting []store.Delivery) store.PendingDigest {
	all := store.PendingDigest{Form: formCatchUp, From: waiting[0].News.From}
	for _, d := range waiting {
		l := d.News
		all.From, all.To = min(all.From, l.From), max(all.To, l.To)
		all.Welcome, all.Ping = cmp.Or(all.Welcome, l.Welcome), cmp.Or(l.Ping, all.Ping)
		all.Events, all.Recap = append(all.Events, l.Events...), append(all.Recap, l.Recap...)
	}
	all.Recap = slices.DeleteFunc(all.Recap, func(id string) bool { return slices.Contains(all.Events, id) })
	return all
}

// compose puts a letter into words.
func (o *Outbox) compose(ctx context.Context, d *store.Delivery) (message.Message, error) {
	l := d.News
	e := digest.DigestView{Digest: l.Digest, Date: l.From, Days: l.To.Sub(l.From) + 1, BaseURL: o.BaseURL}
	dates := string(l.To)
	if l.From != l.To {
		dates = string(l.From) + " to " + dates
	}
	e.Title = map[string]string{formAlert: "Model alert", formDaily: "Model news", formWeekly: "The week in models", formCatchUp: "Catching up"}[l.Form] + ", " + dates

	channel, err := o.Store.Channel(ctx, d.Address())
	if err != nil {
		return message.Message{}, err
	}
	news := o.Store.For(o.Scope(channel.Platform, channel.Server))
	events, err := news.EventsByID(ctx, slices.Concat(l.Events, l.Recap))
	if err != nil {
		return message.Message{}, err
	}
	for _, event := range events {
		if slices.Contains(l.Recap, event.ID) {
			e.Recap = append(e.Recap, event)
		} else {
			e.Events = append(e.Events, event)
		}
	}
	e.Events, e.Recap = digest.Net(e.Events), digest.Net(e.Recap)
	if l.Welcome != "" {
		first, err := news.Digests(ctx, store.DigestQuery{ID: l.Welcome})
		if err != nil {
			return message.Message{}, err
		}
		for _, d := range first {
			e.Welcome = d.Welcome
		}
	}
	e.Watches = channel.Watches
	return e.Message(), nil
}
