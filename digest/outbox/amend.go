package outbox

import (
	"context"
	"slices"

	"benchwatch/digest"
	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

// amendable reports whether later news may follow up or retract one of the events.
func amendable(events []bench.Event) bool {
	return slices.ContainsFunc(events, func(e bench.Event) bool {
		return e.Kind == bench.NewModel || e.Kind == bench.PriceChange || e.Kind == bench.Retiring
	})
}

// amend deals with the events that amend earlier news, and returns the ids of those that need no line.
// A follow-up goes into the bot's own launch post, and a retraction only to a channel that heard
// what it retracts. Messages go out in order, so by now any earlier one has arrived.
func (o *Outbox) amend(ctx context.Context, d *store.Delivery, events []bench.Event) (map[string]bool, error) {
	if !slices.ContainsFunc(events, func(e bench.Event) bool { return e.Amends != "" }) {
		return nil, nil
	}
	posts, err := o.Store.Posts(ctx, d.Address())
	if err != nil {
		return nil, err
	}
	heard, done := map[string]bool{}, map[string]bool{}
	for _, post := range posts {
		told := setOf(post.News.Events)
		var followUps []string
		for _, e := range events {
			heard[e.ID] = heard[e.ID] || told[e.Amends]
			if e.Kind == bench.FollowUp && told[e.Amends] {
				followUps = append(followUps, e.ID)
			}
		}
		if len(followUps) == 0 || d.News.Form == digest.Weekly {
			continue
		}
		updated, err := o.update(ctx, d.Address(), post, followUps)
		if err != nil {
			return nil, err
		}
		for _, id := range followUps {
			done[id] = updated
		}
	}
	for _, e := range events {
		if e.Kind == bench.Retracted && !heard[e.ID] {
			done[e.ID] = true
		}
	}
	return done, nil
}

// update edits a post so that it has the follow-ups, and reports whether it now has. Where it cannot
// be edited, they are told as a line of their own.
func (o *Outbox) update(ctx context.Context, to bench.Address, post store.Post, followUps []string) (bool, error) {
	editor, canEdit := o.Senders[to.Platform].(notify.Editor)
	if !canEdit || post.Message == "" || post.News.Form == digest.Weekly {
		return false, nil
	}
	told := setOf(post.News.Events)
	followUps = slices.DeleteFunc(slices.Clone(followUps), func(id string) bool { return told[id] }) // by an earlier attempt
	if len(followUps) == 0 {
		return true, nil
	}
	post.News.Events = append(post.News.Events, followUps...)
	view, err := o.view(ctx, to, post.News)
	if err != nil {
		return false, err
	}
	envelope := notify.Envelope{ID: post.ID, Channel: to.ID, Message: view.Message(), Ping: post.News.Ping, Plain: post.Plain}
	if err := editor.Edit(ctx, post.Message, envelope); err != nil {
		o.Log.Info("cannot update a launch post, so its follow-up is posted", "channel", to.String(), "reason", notify.Classify(err).Reason)
		return false, nil
	}
	ctx = context.WithoutCancel(ctx)
	return true, o.Store.Write(ctx, func(tx *store.Tx) error { return tx.PutPost(ctx, to, post) })
}
