package slack

import (
	"bytes"
	"context"
	"runtime/debug"
	"time"

	"github.com/slack-go/slack"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/delivery"
	"benchwatch/internal/message"
)

const (
	answerTimeout = 30 * time.Second
	uploadTimeout = 10 * time.Second
	// A signature is good for five minutes either side of its timestamp.
	replayWindow = 10 * time.Minute
)

// take starts on a request and returns at once, since Slack wants an acknowledgement within three
// seconds. A request whose key it has seen is dropped. The result is what the acknowledgement
// should say, if anything.
func (b *Bot) take(key string, r request) *payload {
	switch {
	case !b.trusts(r.responseURL):
		b.log.Warn("ignored a Slack request whose response URL is not Slack's", "user", r.user)
	case b.seen.reserve(key, replayWindow, 0) > 0:
	case !b.desk.start(r.user, func() { b.answer(r) }):
		return &payload{Text: "benchwatch is busy. Try again in a moment.", ResponseType: slack.ResponseTypeEphemeral}
	}
	return nil
}

func (b *Bot) answer(r request) {
	ctx, cancel := context.WithTimeout(context.Background(), answerTimeout)
	defer cancel()
	defer func() {
		if v := recover(); v != nil {
			b.log.Error("panic in a Slack answer", "panic", v, "stack", string(debug.Stack()))
			b.report(r, b.client.postHook(ctx, r.responseURL, payload{
				Text: "Something went wrong with that command. The log has the details.", ReplaceOriginal: new(false),
			}))
		}
	}()
	reply := b.answers.Answer(ctx, bot.Request{
		Text:      r.text,
		Channel:   bench.Address{Platform: bench.Slack, ID: r.channel},
		User:      r.user,
		Authorise: func(ctx context.Context) error { return b.authorise(ctx, r.user) },
		Reachable: func(ctx context.Context) error { return b.reachable(ctx, r.channel) },
	})
	b.report(r, b.respond(ctx, r, reply))
}

func (b *Bot) report(r request, err error) {
	if err != nil {
		b.log.Warn("cannot answer in Slack", "channel", r.channel, "user", r.user, "error", err)
	}
}

// respond decides who sees the reply, and whether it takes the place of the clicked message.
func (b *Bot) respond(ctx context.Context, r request, reply bot.Reply) error {
	f := frame{commands: true}
	switch {
	case reply.Announce:
		f.byline = "Changed by " + r.userName
	case r.share && reply.Share != "": // otherwise the second run failed, which is not for sharing
		f.byline = "Shared by " + r.userName
	default:
		f.share = reply.Share
	}
	to := destination{url: r.responseURL, public: f.byline != ""}
	to.replace = r.onPrivate && !to.public && !r.share
	if err := b.show(ctx, to, f, reply.Message); err != nil || !to.public || !r.onPrivate {
		return err
	}
	return b.client.postHook(ctx, r.responseURL, deletion{DeleteOriginal: true})
}

// deletion removes the clicked message. A private message cannot be made public in place.
type deletion struct {
	DeleteOriginal bool `json:"delete_original"`
}

type destination struct {
	url             string
	public, replace bool
}

// show tries ever simpler forms until Slack takes one: with the chart, which Slack refuses until it
// has processed the file; without it; and as plain text. A response URL is good for five tries.
func (b *Bot) show(ctx context.Context, to destination, f frame, m message.Message) error {
	if f.file = b.upload(ctx, m.Chart); f.file != "" {
		for _, wait := range b.timing.chart {
			sleep(ctx, wait)
			if done, err := b.try(ctx, to, f.rich(m)); done {
				return err
			}
		}
		b.log.Warn("Slack did not accept an uploaded chart in time; answering without it")
		f.file = ""
	}
	if done, err := b.try(ctx, to, f.rich(m)); done {
		return err
	}
	_, err := b.try(ctx, to, f.plain(m))
	return err
}

// try posts one form of a reply, and reports whether it should be the last.
func (b *Bot) try(ctx context.Context, to destination, p payload) (done bool, err error) {
	p.ResponseType, p.ReplaceOriginal = slack.ResponseTypeEphemeral, &to.replace
	if to.public {
		p.ResponseType = slack.ResponseTypeInChannel
	}
	if err = b.client.postHook(ctx, to.url, p); err == nil {
		return true, nil
	}
	// A private answer is worth the risk of arriving twice. A public one is not.
	outcome := delivery.Classify(err).Outcome
	return outcome == delivery.Gone || outcome == delivery.Unknown && to.public, err
}

// upload returns the file id of a chart, or "" if the answer has to do without. The file is shared
// with no channel and gets no public address.
func (b *Bot) upload(ctx context.Context, chart *message.Image) string {
	if chart == nil || b.cfg.BotToken == "" {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	file, err := b.api.UploadFileContext(ctx, slack.UploadFileParameters{
		Filename: chart.Name, FileSize: len(chart.PNG), Reader: bytes.NewReader(chart.PNG),
	})
	if err != nil {
		b.log.Warn("cannot upload a chart to Slack; answering without it", "error", apiFailure(err))
		return ""
	}
	return file.ID
}
