package slack

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"github.com/slack-go/slack"

	"benchwatch/bot"
	"benchwatch/digest/notify"
	"benchwatch/internal/clock"
	"benchwatch/internal/message"
)

// https://docs.slack.dev/interactivity/handling-user-interaction#message_responses
const responseUses = 5

var errSpent = errors.New("the response URL has been used five times")

// responder answers one request through its response URL.
type responder struct {
	*Bot
	url             string
	public, replace bool
	uses            int
}

// deletion removes the clicked message. A private message cannot be made public in place.
type deletion struct {
	DeleteOriginal bool `json:"delete_original"`
}

// respond decides who sees the reply, and whether it takes the place of the clicked message.
func (b *Bot) respond(ctx context.Context, r request, reply bot.Reply) error {
	f := frame{commands: true}
	switch {
	case reply.Announce:
		f.byline = "Changed by " + mention(r.user)
	case r.share && reply.Share != "" && !reply.Failed:
		f.byline = "Shared by " + mention(r.user)
	default:
		f.share = reply.Share
	}
	to := responder{Bot: b, url: r.responseURL, public: f.byline != ""}
	to.replace = r.onPrivate && !to.public && !r.share && !reply.Failed
	err := to.show(ctx, f, reply.Message)
	switch {
	case to.public && notify.Is(err, notify.Unknown):
		return errors.Join(err, to.post(ctx, unconfirmed(reply)))
	case to.public && err == nil && r.onPrivate:
		return to.post(ctx, deletion{DeleteOriginal: true})
	}
	return err
}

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
// has processed the file; without it; and as plain text.
func (r *responder) show(ctx context.Context, f frame, m message.Message) error {
	if m.Chart != nil {
		if done, err := r.showChart(ctx, f, m); done {
			return err
		}
		m.Chart = nil
		m.Blocks = append(slices.Clip(m.Blocks), message.Block{
			Note: true, Lines: []message.Line{message.Text("The chart could not be attached.")},
		})
	}
	if done, err := r.try(ctx, f.rich(m)); done {
		return err
	}
	_, err := r.try(ctx, f.plain(m))
	return err
}

func (r *responder) showChart(ctx context.Context, f frame, m message.Message) (done bool, err error) {
	key := sha256.Sum256(m.Chart.PNG)
	waits := []time.Duration{0}
	f.file, _ = r.charts.GetIfPresent(key)
	if f.file == "" {
		waits = r.timing.chart
		f.file, err = r.upload(ctx, m.Chart)
	}
	if err != nil {
		r.log.Warn("cannot upload a chart to Slack; answering without it", "error", err)
		return false, nil
	}
	for _, wait := range waits {
		clock.Sleep(ctx, wait)
		done, err = r.try(ctx, f.rich(m))
		if err == nil {
			r.charts.Set(key, f.file)
		}
		if done {
			return true, err
		}
	}
	r.charts.Invalidate(key) // a remembered file may have been deleted
	r.log.Warn("Slack did not accept an uploaded chart; answering without it", "error", err)
	return false, nil
}

// try posts one form of a reply, and reports whether it should be the last.
func (r *responder) try(ctx context.Context, p payload) (done bool, err error) {
	p.ResponseType, p.ReplaceOriginal = slack.ResponseTypeEphemeral, &r.replace
	if r.public {
		p.ResponseType = slack.ResponseTypeInChannel
	}
	err = r.post(ctx, p)
	if notify.Is(err, notify.Unknown) {
		return r.public, err // a private answer is worth the risk of arriving twice
	}
	return !notify.Is(err, notify.Refused), err
}

// post uses the response URL once, and repeats only what is known not to have arrived.
func (r *responder) post(ctx context.Context, body any) error {
	r.uses++
	if r.uses > responseUses {
		return errSpent
	}
	notSent := func(err error) bool { return notify.Is(err, notify.Later) }
	return notify.Retry(ctx, notSent, func() error { return r.client.postHook(ctx, r.url, body) })
}
