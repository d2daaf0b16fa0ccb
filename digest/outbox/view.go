package outbox

import (
	"cmp"
	"context"
	"slices"

	"benchwatch/digest"
	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

// view gathers what a pending digest tells.
func (o *Outbox) view(ctx context.Context, to bench.Address, p store.PendingDigest) (digest.View, error) {
	view := digest.View{Form: p.Form, From: p.From, To: p.To, Digest: p.Digest, BaseURL: o.BaseURL, Words: o.Words}
	_, view.Editable = o.Senders[to.Platform].(notify.Editor)
	channel, err := o.Store.Channel(ctx, to)
	if err != nil {
		return view, err
	}
	scope := o.Scope(channel.Platform, channel.Server)
	news := o.Store.For(scope)
	events, err := news.EventsByID(ctx, slices.Concat(p.Events, p.Recap))
	if err != nil {
		return view, err
	}
	recapped := setOf(p.Recap)
	if p.Form == digest.Weekly { // it tells the whole week, heard or not
		recapped = nil
		o.addStandings(ctx, &view, scope, channel.Digest)
	}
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

// addStandings gives a weekly digest what is known as it is posted. The news goes out without that if need be.
func (o *Outbox) addStandings(ctx context.Context, view *digest.View, scope bench.Scope, under *bench.Subscription) {
	if o.Newest == nil || under == nil {
		return
	}
	view.Ranking = cmp.Or(under.Ranking, o.Ranking)
	var err error
	if view.Snapshot, view.Chart, err = o.Newest(ctx, scope); err != nil {
		o.Log.Warn("a weekly digest goes without its standings or chart", "error", err)
	}
}
