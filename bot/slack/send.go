package slack

import (
	"context"
	"regexp"
	"slices"

	"github.com/slack-go/slack"

	"benchwatch/digest/notify"
)

const deliveryEvent = "benchwatch_delivery"

const (
	postsPerMinute = 60 // to each channel
	editsPerMinute = 50 // in the whole workspace
)

var groupID = regexp.MustCompile(`^S[A-Z0-9]{1,30}$`)

func marker(id string) string { return "benchwatch:" + id }

// sendNews gives send the forms of the news in turn, for as long as Slack names a block as its reason
// to refuse. Nothing was posted then, so this cannot post twice.
func sendNews(f frame, e notify.Envelope, send func(payload) error) (err error) {
	if e.Plain {
		return send(f.plain(e.Message))
	}
	for _, p := range f.forms(e.Message) {
		if err = send(p); !refusesBlocks(err) {
			break
		}
	}
	return err
}

// groupPing mentions a user group, and nothing else.
func groupPing(id string) string {
	if !groupID.MatchString(id) {
		return ""
	}
	return "<!subteam^" + id + ">"
}

// sendAsBot is sendNews with what only a bot has: a marker, buttons and the chart.
func (b *Bot) sendAsBot(ctx context.Context, e notify.Envelope, send func(payload) error) error {
	f := frame{marker: marker(e.ID), ping: groupPing(e.Ping), interactive: b.cfg.AppToken != "" || b.cfg.SigningSecret != ""}
	if e.Message.Chart != nil && !e.Plain {
		done, err := b.showChart(ctx, f, e.Message, func(_ context.Context, p payload) (bool, error) {
			err := send(p)
			return !refusesBlocks(err), err
		})
		if done {
			return err
		}
	}
	return sendNews(f, e, send)
}

func (p payload) options() []slack.MsgOption {
	options := []slack.MsgOption{slack.MsgOptionText(p.Text, false)}
	if len(p.Blocks) > 0 {
		options = append(options, slack.MsgOptionBlocks(p.Blocks...))
	}
	return options
}

func noPreviews() []slack.MsgOption {
	return []slack.MsgOption{slack.MsgOptionDisableLinkUnfurl(), slack.MsgOptionDisableMediaUnfurl()}
}

// Send posts the message once. Slack has no idempotency key, so the message carries its id for
// Find: in metadata and, since Slack may drop that, in a block's id. The plain form does without
// both, as either may be what Slack refused, and ends with the id instead.
func (b *Bot) Send(ctx context.Context, e notify.Envelope) error {
	options := noPreviews()
	if !e.Plain {
		options = append(options, slack.MsgOptionMetadata(slack.SlackMetadata{EventType: deliveryEvent, EventPayload: map[string]any{"id": e.ID}}))
	}
	return b.sendAsBot(ctx, e, func(p payload) error {
		ts, err := b.postMessage(ctx, e.Channel, p, options...)
		if err == nil {
			e.Posted(ts)
		}
		return err
	})
}

// postMessage makes one request, at the channel's pace, and returns the message's id.
func (b *Bot) postMessage(ctx context.Context, channel string, p payload, options ...slack.MsgOption) (string, error) {
	if b.cfg.BotToken == "" {
		return "", errNoToken
	}
	if err := b.client.pacer.Wait(ctx, channel, b.timing.post); err != nil {
		return "", err
	}
	_, ts, err := b.api.PostMessageContext(ctx, channel, slices.Concat(p.options(), options)...)
	switch {
	case err != nil:
		failure := apiFailure(err)
		failure.Shared = failure.After > 0 // Slack limits a method for the whole workspace
		return "", failure
	case ts == "":
		return "", errNoResult
	}
	return ts, nil
}

// Edit replaces a message that Send has posted. Its metadata stays, since the call names none.
// https://docs.slack.dev/reference/methods/chat.update
func (b *Bot) Edit(ctx context.Context, ts string, e notify.Envelope) error {
	return b.sendAsBot(ctx, e, func(p payload) error { return b.update(ctx, e.Channel, ts, p) })
}

func (b *Bot) update(ctx context.Context, channel, ts string, p payload) error {
	if err := b.client.pacer.Wait(ctx, "chat.update", b.timing.post*postsPerMinute/editsPerMinute); err != nil {
		return err
	}
	_, edited, _, err := b.api.UpdateMessageContext(ctx, channel, ts, p.options()...)
	switch {
	case err != nil:
		return apiFailure(err)
	case edited == "":
		return errNoResult
	}
	return nil
}
