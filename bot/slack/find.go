package slack

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/slack-go/slack"

	"benchwatch/digest/notify"
)

const (
	// How far this machine's clock may run ahead of Slack's without Find missing a message.
	clockSkew = time.Hour
	// The most that conversations.history gives at once, and about what it allows in a minute.
	historyLimit = 999
	historyPages = 50
)

// Find reads the channel back to the first attempt and reports whether the message is there.
func (b *Bot) Find(ctx context.Context, e notify.Envelope) (bool, error) {
	query := url.Values{"channel": {e.Channel}, "limit": {strconv.Itoa(historyLimit)}, "include_all_metadata": {"1"}}
	if !e.FirstTry.IsZero() {
		query.Set("oldest", strconv.FormatInt(e.FirstTry.Add(-clockSkew).Unix(), 10))
	}
	for range historyPages {
		page, err := b.history(ctx, query)
		if err != nil {
			return false, err
		}
		if i := slices.IndexFunc(page.Messages, func(m posted) bool { return m.carries(e.ID) }); i >= 0 {
			e.Posted(page.Messages[i].TS)
			return true, nil
		}
		if !page.HasMore {
			return false, nil
		}
		if page.ResponseMetadata.Cursor == "" {
			break
		}
		query.Set("cursor", page.ResponseMetadata.Cursor)
	}
	return false, &notify.Failure{Outcome: notify.Unknown, Reason: "cannot read the channel back as far as the first attempt"}
}

type historyPage struct {
	slack.SlackResponse
	Messages []posted `json:"messages"`
	HasMore  bool     `json:"has_more"`
}

// posted is the little that Find needs of a message. slack-go's own type rejects a whole page for
// one element that it does not know, so another app's message could hold up a channel for good.
type posted struct {
	TS     string `json:"ts"`
	BotID  string `json:"bot_id"`
	Text   string `json:"text"`
	Blocks []struct {
		ID string `json:"block_id"`
	} `json:"blocks"`
	Metadata slack.SlackMetadata `json:"metadata"`
}

func (m posted) carries(id string) bool {
	for _, b := range m.Blocks {
		if b.ID == marker(id) {
			return true
		}
	}
	inMetadata := m.Metadata.EventType == deliveryEvent && m.Metadata.EventPayload["id"] == id
	inText := m.BotID != "" && strings.Contains(m.Text, marker(id))
	return inMetadata || inText
}

func (b *Bot) history(ctx context.Context, query url.Values) (*historyPage, error) {
	var page historyPage
	switch err := b.call(ctx, "conversations.history", query, &page); {
	case err != nil:
		return nil, readFailure(err)
	case !page.Ok:
		return nil, errNoResult
	}
	return &page, nil
}
