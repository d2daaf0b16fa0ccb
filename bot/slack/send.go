package slack

import (
	"context"
	"regexp"

	"github.com/slack-go/slack"

	"benchwatch/digest/notify"
)

const deliveryEvent = "benchwatch_delivery"

// A workspace may make 50 edits a minute, where each channel may have 60 posts.
const editsApart, editsPer = 60, 50

var groupID = regexp.MustCompile(`^S[A-Z0-9]{1,30}$`)

func marker(id string) string { return "benchwatch:" + id }

// renderNews leaves out command buttons: a webhook's app may have no way to receive the click.
func renderNews(e notify.Envelope, marker string) payload {
	f := frame{marker: marker}
	if groupID.MatchString(e.Ping) {
		f.ping = "<!subteam^" + e.Ping + ">"
	}
	if e.Plain {
		return f.plain(e.Message)
	}
	return f.rich(e.Message)
}

// Send posts the message once. Slack has no idempotency key, so the message carries its id for
// Find: in metadata and, since Slack may drop that, in a block's id. The plain form does without
// both, as either may be what Slack refused, and ends with the id instead.
func (b *Bot) Send(ctx context.Context, e notify.Envelope) error {
	if b.cfg.BotToken == "" {
		return errNoToken
	}
	p := renderNews(e, marker(e.ID))
	options := []slack.MsgOption{
		slack.MsgOptionText(p.Text, false), slack.MsgOptionDisableLinkUnfurl(), slack.MsgOptionDisableMediaUnfurl(),
	}
	if !e.Plain {
		options = append(options, slack.MsgOptionBlocks(p.Blocks...),
			slack.MsgOptionMetadata(slack.SlackMetadata{EventType: deliveryEvent, EventPayload: map[string]any{"id": e.ID}}))
	}
	if err := b.client.pacer.Wait(ctx, e.Channel, b.timing.post); err != nil {
		return err
	}
	_, ts, err := b.api.PostMessageContext(ctx, e.Channel, options...)
	switch {
	case err != nil:
		failure := apiFailure(err)
		failure.Shared = failure.After > 0 // Slack limits a method for the whole workspace
		return failure
	case ts == "":
		return errNoResult
	}
	e.Posted(ts)
	return nil
}

// Edit replaces a message that Send has posted. Its metadata stays, since the call names none.
// https://docs.slack.dev/reference/methods/chat.update
func (b *Bot) Edit(ctx context.Context, ts string, e notify.Envelope) error {
	p := renderNews(e, marker(e.ID))
	options := []slack.MsgOption{slack.MsgOptionText(p.Text, false)}
	if !e.Plain {
		options = append(options, slack.MsgOptionBlocks(p.Blocks...))
	}
	if err := b.client.pacer.Wait(ctx, "chat.update", editsApart*b.timing.post/editsPer); err != nil {
		return err
	}
	_, edited, _, err := b.api.UpdateMessageContext(ctx, e.Channel, ts, options...)
	switch {
	case err != nil:
		return apiFailure(err)
	case edited == "":
		return errNoResult
	}
	return nil
}
