package slack

import (
	"context"
	"regexp"
	"slices"

	"github.com/slack-go/slack"

	"benchwatch/digest/notify"
)

const deliveryEvent = "benchwatch_delivery"

// A workspace may make 50 edits a minute, where each channel may have 60 posts.
const editsApart, editsPer = 60, 50

var groupID = regexp.MustCompile(`^S[A-Z0-9]{1,30}$`)

func marker(id string) string { return "benchwatch:" + id }

// sendNews gives send the forms of the news in turn, for as long as Slack names a block as its reason
// to refuse. Nothing was posted then, so this cannot post twice.
func sendNews(f frame, e notify.Envelope, send func(payload) error) (err error) {
	if groupID.MatchString(e.Ping) {
		f.ping = "<!subteam^" + e.Ping + ">"
	}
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

func (b *Bot) newsFrame(e notify.Envelope) frame {
	return frame{marker: marker(e.ID), interactive: b.cfg.AppToken != "" || b.cfg.SigningSecret != ""}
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
	return sendNews(b.newsFrame(e), e, func(p payload) error {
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
	return sendNews(b.newsFrame(e), e, func(p payload) error { return b.update(ctx, e.Channel, ts, p) })
}

func (b *Bot) update(ctx context.Context, channel, ts string, p payload) error {
	if err := b.client.pacer.Wait(ctx, "chat.update", editsApart*b.timing.post/editsPer); err != nil {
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
