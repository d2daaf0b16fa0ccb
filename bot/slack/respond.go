package slack

import (
	"context"
	"errors"
	"slices"

	"github.com/slack-go/slack"

	"benchwatch/bot"
	"benchwatch/digest/notify"
	"benchwatch/internal/message"
)

// https://docs.slack.dev/interactivity/handling-user-interaction#message_responses
const responseUses = 5

var errSpent = errors.New("the response URL has been used five times")

// responder shows one reply. It keeps to a response URL's five uses wherever it sends.
type responder struct {
	*Bot
	send   func(context.Context, payload) error
	public bool
	uses   int
}

// respond decides who sees the reply, and whether it takes the place of the clicked message.
func (b *Bot) respond(ctx context.Context, r request, reply bot.Reply) error {
	f := frame{interactive: true}
	switch {
	case reply.Announce:
		f.byline = changedBy(r.user)
	case r.share && reply.Share != "" && !reply.Failed:
		f.byline = "Shared by " + mention(r.user)
	default:
		f.share = reply.Share
	}
	public := f.byline != ""
	replace := r.onPrivate && !public && !r.share && !reply.Failed
	to := responder{Bot: b, public: public, send: func(ctx context.Context, p payload) error {
		p.ResponseType, p.ReplaceOriginal = slack.ResponseTypeEphemeral, &replace
		if public {
			p.ResponseType = slack.ResponseTypeInChannel
		}
		if !replace && !reply.Announce { // a change concerns the whole channel
			p.Thread = r.thread
		}
		return b.client.postHook(ctx, r.responseURL, p)
	}}
	follow := func(body any) error {
		return to.spend(ctx, func() error { return b.client.postHook(ctx, r.responseURL, body) })
	}
	err := to.show(ctx, f, reply.Message)
	switch {
	case public && notify.Is(err, notify.Unknown):
		return errors.Join(err, follow(unconfirmed(reply)))
	case public && err == nil && r.share && r.onPrivate:
		return follow(deletion{DeleteOriginal: true})
	}
	return err
}

// deletion removes the clicked message. A private message cannot be made public in place.
type deletion struct {
	DeleteOriginal bool `json:"delete_original"`
}

func changedBy(user string) string { return "Changed by " + mention(user) }

// mention is the only sure way to name a user: the name that comes with a command is obsolete.
func mention(user string) string {
	if !userID.MatchString(user) {
		return "someone"
	}
	return "<@" + user + ">"
}

func unconfirmed(reply bot.Reply) *payload {
	if reply.Announce {
		return aside("The change is saved, but Slack did not confirm that the channel was told. `/bench subscriptions` shows it.")
	}
	return aside("Slack did not confirm the post. If it is not in the channel, share it again.")
}

// show tries ever simpler forms until Slack takes one: with the chart, which Slack refuses until it
// has processed the file; without it; in basic blocks; and as plain text, for which a use is kept.
func (r *responder) show(ctx context.Context, f frame, m message.Message) error {
	if m.Chart != nil {
		if done, err := r.showChart(ctx, f, m, r.try); done {
			return err
		}
		m.Chart = nil
		m.Blocks = append(slices.Clip(m.Blocks), message.Block{
			Note: true, Lines: []message.Line{message.Text("The chart could not be attached.")},
		})
	}
	for _, p := range f.forms(m) {
		if r.uses >= responseUses-1 {
			break
		}
		if done, err := r.try(ctx, p); done {
			return err
		}
	}
	_, err := r.try(ctx, f.plain(m))
	return err
}

// try posts one form of a reply, and reports whether it should be the last.
func (r *responder) try(ctx context.Context, p payload) (done bool, err error) {
	err = r.spend(ctx, func() error { return r.send(ctx, p) })
	if notify.Is(err, notify.Unknown) {
		return r.public, err // a private answer is worth the risk of arriving twice
	}
	return !notify.Is(err, notify.Refused), err
}

// spend makes one of the uses, and repeats only what is known not to have arrived.
func (r *responder) spend(ctx context.Context, post func() error) error {
	r.uses++
	if r.uses > responseUses {
		return errSpent
	}
	notSent := func(err error) bool { return notify.Is(err, notify.Later) }
	return notify.Retry(ctx, notSent, post)
}
