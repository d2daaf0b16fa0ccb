package slack

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/slack-go/slack"
)

// The events that the app subscribes to.
const (
	eventMention = "app_mention"
	eventDirect  = "message.im"
	eventHome    = "app_home_opened"
)

const slackbot = "USLACKBOT"

// callback is what the Events API sends, by either transport. https://docs.slack.dev/apis/events-api
type callback struct {
	Challenge      string `json:"challenge"` // when Slack tests the address
	ID             string `json:"event_id"`
	Event          event  `json:"event"`
	WithOutsiders  bool   `json:"is_ext_shared_channel"`
	Authorizations []struct {
		User string `json:"user_id"`
	} `json:"authorizations"`
}

type event struct {
	Type        string `json:"type"`
	Subtype     string `json:"subtype"`
	User        string `json:"user"`
	BotID       string `json:"bot_id"`
	Channel     string `json:"channel"`
	ChannelType string `json:"channel_type"`
	Text        string `json:"text"`
	TS          string `json:"ts"`
	Thread      string `json:"thread_ts"`
	Tab         string `json:"tab"`
}

// isQuestion reports whether a person has written to the bot. Its own answers come back as events too.
func (e event) isQuestion() bool {
	byPerson := e.BotID == "" && e.User != "" && e.User != slackbot
	isNew := slices.Contains([]string{"", "thread_broadcast", "file_share"}, e.Subtype)
	isDirect := e.Type == "message" && e.ChannelType == "im"
	toBot := isDirect || e.Type == eventMention
	return byPerson && isNew && toBot
}

// takeEvent starts on an event, and reports false if Slack should send it again later.
func (b *Bot) takeEvent(c callback) bool {
	switch e := c.Event; {
	case e.Type == eventHome && e.Tab == "home":
		return b.start(c.ID, e.User, func(ctx context.Context) error { return b.showHome(ctx, e.User, nil) })
	case e.isQuestion(): // keyed by the message, which a retry and an edit both repeat
		return b.start(e.Channel+"/"+e.TS, e.User, func(ctx context.Context) error { return b.converse(ctx, c) })
	}
	return true
}

// question is the text without the mention of the bot.
func (c callback) question() string {
	text := reference.ReplaceAllStringFunc(c.Event.Text, func(ref string) string {
		target, _, _ := strings.Cut(ref[1:len(ref)-1], "|")
		for _, a := range c.Authorizations {
			if target == "@"+a.User {
				return " "
			}
		}
		return ref
	})
	text = strings.TrimLeft(typed(text), ":, ")
	return cmp.Or(strings.TrimPrefix(text, "/bench "), "help")
}

// converse answers a mention in its thread, and a direct message where it was written.
func (b *Bot) converse(ctx context.Context, c callback) error {
	e := c.Event
	if c.WithOutsiders { // who can mention the bot, but must not learn the team's own boards and prices
		self, user, err := b.lookUp(ctx, e.User)
		if err != nil || !colleague(user, self) {
			return err
		}
	}
	b.learnGroups(e.Text)
	reply := b.ask(ctx, request{text: c.question(), channel: e.Channel, user: e.User})

	f, thread := frame{interactive: true}, e.Thread
	options := noPreviews()
	switch {
	case reply.Announce:
		f.byline = changedBy(e.User)
		if thread != "" {
			options = append(options, slack.MsgOptionBroadcast())
		}
	case c.WithOutsiders:
		f.share = reply.Share
		options = []slack.MsgOption{slack.MsgOptionPostEphemeral(e.User)}
	case e.Type == eventMention:
		thread = cmp.Or(thread, e.TS)
	}
	if thread != "" {
		options = append(options, slack.MsgOptionTS(thread))
	}
	return b.inChannel(e.Channel, options...).show(ctx, f, reply.Message)
}

// inChannel makes a responder that posts as the bot.
func (b *Bot) inChannel(channel string, options ...slack.MsgOption) *responder {
	return &responder{Bot: b, public: true, send: func(ctx context.Context, p payload) error {
		_, err := b.postMessage(ctx, channel, p, options...)
		return err
	}}
}
