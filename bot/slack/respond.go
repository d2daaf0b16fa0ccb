package slack

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/slack-go/slack"

	"benchwatch/bot"
	"benchwatch/digest/notify"
	"benchwatch/internal/clock"
	"benchwatch/internal/message"
)

const (
	// https://docs.slack.dev/interactivity/handling-user-interaction#message_responses
	responseUses = 5
	resends      = 2 // of a response that is known not to have arrived
)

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
	case to.public && err != nil && notify.Classify(err).Outcome == notify.Unknown:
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
	waits := r.timing.chart
	if f.file = r.charts.file(m.Chart); f.file != "" {
		waits = []time.Duration{0}
	} else if f.file, err = r.upload(ctx, m.Chart); err != nil {
		r.log.Warn("cannot upload a chart to Slack; answering without it", "error", err)
		return false, nil
	}
	for _, wait := range waits {
		clock.Sleep(ctx, wait)
		if done, err = r.try(ctx, f.rich(m)); err == nil {
			r.charts.set(m.Chart, f.file)
		}
		if done {
			return true, err
		}
	}
	r.charts.set(m.Chart, "") // a remembered file may have been deleted
	r.log.Warn("Slack did not accept an uploaded chart; answering without it", "error", err)
	return false, nil
}

// try posts one form of a reply, and reports whether it should be the last.
func (r *responder) try(ctx context.Context, p payload) (done bool, err error) {
	p.ResponseType, p.ReplaceOriginal = slack.ResponseTypeEphemeral, &r.replace
	if r.public {
		p.ResponseType = slack.ResponseTypeInChannel
	}
	if err = r.post(ctx, p); err == nil {
		return true, nil
	}
	// A private answer is worth the risk of arriving twice. A public one is not.
	outcome := notify.Classify(err).Outcome
	return outcome != notify.Refused && (outcome != notify.Unknown || r.public), err
}

func (r *responder) post(ctx context.Context, body any) error {
	if r.uses++; r.uses > responseUses {
		return errSpent
	}
	for left := resends; ; left-- {
		err := r.client.postHook(ctx, r.url, body)
		if err == nil {
			return nil
		}
		if f := notify.Classify(err); f.Outcome != notify.Later || left == 0 || !clock.Sleep(ctx, max(f.After, r.timing.retry)) {
			return err
		}
	}
}
