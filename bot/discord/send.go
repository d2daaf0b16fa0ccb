package discord

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"benchwatch/digest/notify"
)

const (
	// Discord remembers a nonce for "a few minutes". This much of that is relied on.
	nonceLife   = time.Minute
	clockSkew   = time.Hour
	historyPage = 100
)

var errNoToken = &notify.Failure{Outcome: notify.Unauthorised, Reason: "there is no bot token: set DISCORD_BOT_TOKEN"}

func channelPath(id string) string { return "/channels/" + url.PathEscape(id) }

// news is a delivery as a post. It has commands for buttons only if this bot can answer them.
func (b *Bot) news(e notify.Envelope) post {
	return post{Message: e.Message, plain: e.Plain, commands: b.answers != nil, ping: e.Ping, mark: markOf(e.ID)}
}

// Send posts the message once, and publishes it if the channel has followers.
func (b *Bot) Send(ctx context.Context, e notify.Envelope) error {
	if b.api.token == "" {
		return errNoToken
	}
	p := b.news(e).render()
	p.Nonce, p.EnforceNonce = e.ID, true
	path := channelPath(e.Channel) + "/messages"
	var sent posted
	err := b.api.do(ctx, call{method: http.MethodPost, path: path, bucket: "POST " + path, body: p, chart: p.chart, into: &sent})
	if p.chart != nil && refusesForm(err) { // no reason to pause a channel that forbids files
		e.Message.Chart = nil
		return b.Send(ctx, e)
	}
	if err != nil {
		return err
	}
	e.Posted(sent.ID)
	b.publish(ctx, e.Channel, sent)
	return nil
}

// Edit replaces a message that Send has posted.
// https://discord.com/developers/docs/resources/message#edit-message
func (b *Bot) Edit(ctx context.Context, messageID string, e notify.Envelope) error {
	update := b.news(e)
	update.replaces = true
	p := update.render()
	messages := channelPath(e.Channel) + "/messages"
	path := messages + "/" + url.PathEscape(messageID)
	return b.api.do(ctx, call{method: http.MethodPatch, path: path, bucket: "PATCH " + messages, body: p, chart: p.chart, into: new(posted)})
}

// Find looks for the message in the channel's history, from the newest back to the first attempt.
func (b *Bot) Find(ctx context.Context, e notify.Envelope) (bool, error) {
	if b.api.token == "" {
		return false, errNoToken
	}
	wanted := markOf(e.ID)
	query := url.Values{"limit": {strconv.Itoa(historyPage)}}
	for {
		var page []posted
		if err := b.api.get(ctx, channelPath(e.Channel)+"/messages?"+query.Encode(), &page); err != nil {
			return false, err
		}
		if i := slices.IndexFunc(page, func(m posted) bool { return m.bears(wanted) }); i >= 0 {
			e.Posted(page[i].ID)
			b.publish(ctx, e.Channel, page[i])
			return true, nil
		}
		if len(page) == 0 && !query.Has("before") {
			return false, b.trustEmptyHistory(ctx, e)
		}
		if len(page) < historyPage || predates(page[len(page)-1].ID, e) {
			return false, nil
		}
		query.Set("before", page[len(page)-1].ID)
	}
}

// predates reports whether a message is older than any attempt to deliver e. That holds for the id "" too.
func predates(messageID string, e notify.Envelope) bool {
	at, err := discordgo.SnowflakeTimestamp(messageID)
	return err != nil || at.Before(e.FirstTry.Add(-clockSkew))
}

// trustEmptyHistory returns nil if it is safe to send again. A history that the bot may not read
// looks just like an empty one.
func (b *Bot) trustEmptyHistory(ctx context.Context, e notify.Envelope) error {
	if time.Since(e.FirstTry).Abs() < nonceLife {
		return nil
	}
	var channel discordgo.Channel
	if err := b.api.get(ctx, channelPath(e.Channel), &channel); err != nil || predates(channel.LastMessageID, e) {
		return err
	}
	granted, err := b.permissionsIn(ctx, &channel)
	if err != nil || granted.has(discordgo.PermissionReadMessageHistory) {
		return err
	}
	return &notify.Failure{
		Outcome: notify.Gone,
		Reason:  "the bot cannot tell whether its last message arrived: give it Read Message History in the channel",
	}
}
