package slack

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/slack-go/slack"

	"benchwatch/internal/delivery"
)

const (
	deliveryEvent = "benchwatch_delivery"
	// How far this machine's clock may run ahead of Slack's without Find missing a message.
	clockSkew = time.Hour
	// The most that conversations.history gives at once, and about what it allows in a minute.
	historyPage  = 999
	historyPages = 50
)

var groupID = regexp.MustCompile(`^S[A-Z0-9]{1,30}$`)

func marker(id string) string { return "benchwatch:" + id }

// renderNews leaves out command buttons: a webhook's app may have no way to receive the click.
func renderNews(e delivery.Envelope, marker string) payload {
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
func (b *Bot) Send(ctx context.Context, e delivery.Envelope) error {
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
	if err := b.channels.turn(ctx, e.Channel, b.timing.post); err != nil {
		return err
	}
	_, ts, err := b.api.PostMessageContext(ctx, e.Channel, options...)
	switch {
	case err != nil:
		return apiFailure(err)
	case ts == "":
		return errNoResult
	}
	return nil
}

// Find reads the channel back to the first attempt and reports whether the message is there.
func (b *Bot) Find(ctx context.Context, e delivery.Envelope) (bool, error) {
	query := slack.GetConversationHistoryParameters{ChannelID: e.Channel, Limit: historyPage, IncludeAllMetadata: true}
	if !e.FirstTry.IsZero() {
		query.Oldest = strconv.FormatInt(e.FirstTry.Add(-clockSkew).Unix(), 10)
	}
	for range historyPages {
		page, err := b.history(ctx, query)
		if err != nil {
			return false, err
		}
		if slices.ContainsFunc(page.Messages, func(m slack.Message) bool { return carries(m, e.ID) }) {
			return true, nil
		}
		if !page.HasMore {
			return false, nil
		}
		if query.Cursor = page.ResponseMetaData.NextCursor; query.Cursor == "" {
			break
		}
	}
	return false, &delivery.Failure{Outcome: delivery.Unknown, Reason: "cannot read the channel back as far as the first attempt"}
}

func (b *Bot) history(ctx context.Context, query slack.GetConversationHistoryParameters) (*slack.GetConversationHistoryResponse, error) {
	if b.cfg.BotToken == "" {
		return nil, errNoToken
	}
	page, err := b.api.GetConversationHistoryContext(ctx, &query)
	switch {
	case err != nil:
		return nil, readFailure(err)
	case !page.Ok:
		return nil, errNoResult
	}
	return page, nil
}

func carries(m slack.Message, id string) bool {
	mark := marker(id)
	return m.Metadata.EventType == deliveryEvent && m.Metadata.EventPayload["id"] == id ||
		slices.ContainsFunc(m.Blocks.BlockSet, func(b slack.Block) bool { return b.ID() == mark }) ||
		m.BotID != "" && strings.HasSuffix(m.Text, mark)
}
