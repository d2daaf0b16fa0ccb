package discord

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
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

// posted is a message in a channel. discordgo.Message cannot decode the newer components that
// other bots' messages may hold.
type posted struct {
	ID      string                 `json:"id"`
	Content string                 `json:"content"`
	Flags   discordgo.MessageFlags `json:"flags"`
	Embeds  []struct {
		Footer discordgo.MessageEmbedFooter `json:"footer"`
	} `json:"embeds"`
}

func (m posted) bears(ref string) bool {
	for _, e := range m.Embeds {
		if e.Footer.Text == ref {
			return true
		}
	}
	return strings.HasSuffix(m.Content, smallPrint+ref)
}

// reference is the marker of a delivery. History does not return nonces.
func reference(id string) string {
	sum := sha256.Sum256([]byte(id))
	return "ref " + hex.EncodeToString(sum[:5])
}

func channelPath(id string) string { return "/channels/" + url.PathEscape(id) }

// Send posts the message once, and publishes it if the channel has followers.
func (b *Bot) Send(ctx context.Context, e notify.Envelope) error {
	if b.api.token == "" {
		return errNoToken
	}
	p := post{Message: e.Message, plain: e.Plain, ping: e.Ping, ref: reference(e.ID)}.render()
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
	p := post{Message: e.Message, plain: e.Plain, ping: e.Ping, ref: reference(e.ID)}.render()
	messages := channelPath(e.Channel) + "/messages"
	path := messages + "/" + url.PathEscape(messageID)
	return b.api.do(ctx, call{method: http.MethodPatch, path: path, bucket: "PATCH " + messages, body: p, chart: p.chart, into: new(posted)})
}

// Find looks for the message in the channel's history, from the newest back to the first attempt.
func (b *Bot) Find(ctx context.Context, e notify.Envelope) (bool, error) {
	if b.api.token == "" {
		return false, errNoToken
	}
	ref := reference(e.ID)
	query := url.Values{"limit": {strconv.Itoa(historyPage)}}
	for {
		var page []posted
		if err := b.api.get(ctx, channelPath(e.Channel)+"/messages?"+query.Encode(), &page); err != nil {
			return false, err
		}
		if i := slices.IndexFunc(page, func(m posted) bool { return m.bears(ref) }); i >= 0 {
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

// predates reports whether a message is older than any attempt to deliver e. No message is, too.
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
