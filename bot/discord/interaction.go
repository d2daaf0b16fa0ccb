package discord

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

// Limits from https://discord.com/developers/docs/interactions/receiving-and-responding#autocomplete.
const (
	maxChoices = 25
	maxChoice  = 100
)

// interaction is a command, a click or a request to complete an option. discordgo's type lacks the
// channel, and its accessors panic on what they do not expect.
type interaction struct {
	ID        string                    `json:"id"`
	AppID     string                    `json:"application_id"`
	Token     string                    `json:"token"`
	Type      discordgo.InteractionType `json:"type"`
	GuildID   string                    `json:"guild_id"`
	ChannelID string                    `json:"channel_id"`
	Channel   discordgo.Channel         `json:"channel"`
	Granted   *permissions              `json:"app_permissions,string"`
	Installs  map[int]string            `json:"authorizing_integration_owners"` // by which the command is offered here
	User      discordgo.User            `json:"user"`                           // in a direct message
	Member    struct {
		User    discordgo.User `json:"user"`
		Granted permissions    `json:"permissions,string"`
	} `json:"member"`
	Message struct {
		Flags discordgo.MessageFlags `json:"flags"`
	} `json:"message"` // that holds the button
	Data struct {
		CustomID string   `json:"custom_id"`
		Options  []option `json:"options"`
		Resolved struct {
			Roles map[string]discordgo.Role `json:"roles"`
		} `json:"resolved"`
	} `json:"data"`
}

type option struct {
	Name    string   `json:"name"`
	Value   any      `json:"value"`
	Focused bool     `json:"focused"`
	Options []option `json:"options"`
}

// text is the value as it would be typed.
func (o option) text() string {
	switch v := o.Value.(type) {
	case string:
		return v
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	}
	return ""
}

func (i *interaction) user() string { return cmp.Or(i.Member.User.ID, i.User.ID) }

func (i *interaction) click() bool { return i.Type == discordgo.InteractionMessageComponent }

func (i *interaction) shares() bool { return strings.HasPrefix(i.Data.CustomID, sharePrefix+":") }

// onPrivateMessage reports whether this is a click on a message that only the user sees.
func (i *interaction) onPrivateMessage() bool {
	return i.click() && i.Message.Flags&discordgo.MessageFlagsEphemeral != 0
}

func (i *interaction) callbackPath() string {
	return "/interactions/" + url.PathEscape(i.ID) + "/" + url.PathEscape(i.Token) + "/callback"
}

func (i *interaction) webhookPath() string {
	return "/webhooks/" + url.PathEscape(i.AppID) + "/" + url.PathEscape(i.Token)
}

// subcommand returns what the user chose and filled in.
func (i *interaction) subcommand() (bot.Command, []option) {
	for _, c := range bot.Commands() {
		if len(i.Data.Options) > 0 && c.Name == i.Data.Options[0].Name {
			return c, i.Data.Options[0].Options
		}
	}
	return bot.Command{}, nil
}

// text is the interaction in the command language.
func (i *interaction) text() string {
	if i.click() {
		_, command, _ := strings.Cut(i.Data.CustomID, ":")
		return command
	}
	command, options := i.subcommand()
	values := map[string]string{}
	for _, o := range options {
		values[o.Name] = o.text()
	}
	return command.Text(values)
}

func (b *Bot) request(i *interaction) bot.Request {
	return bot.Request{
		Text:      i.text(),
		Channel:   bench.Address{Platform: bench.Discord, ID: i.ChannelID},
		Guild:     i.GuildID,
		User:      i.user(),
		Authorise: func(context.Context) error { return i.authorise() },
		Reachable: func(ctx context.Context) error { return b.reachable(ctx, i) },
	}
}

// choices is the answer to autocomplete. discordgo would leave out an empty list, which Discord requires.
type choices struct {
	Choices []discordgo.ApplicationCommandOptionChoice `json:"choices"`
}

func (b *Bot) suggest(i *interaction) choices {
	out := choices{Choices: []discordgo.ApplicationCommandOptionChoice{}}
	command, options := i.subcommand()
	for _, typed := range options {
		for _, o := range command.Options {
			if !typed.Focused || o.Name != typed.Name {
				continue
			}
			for _, c := range b.answers(i.GuildID).Suggest(o.Kind, typed.text()) {
				// A value that was cut short would name something else.
				if name := label(c.Label, maxChoice); name != "" && plaintext.Length(c.Value) <= maxChoice && len(out.Choices) < maxChoices {
					out.Choices = append(out.Choices, discordgo.ApplicationCommandOptionChoice{Name: name, Value: c.Value})
				}
			}
		}
	}
	return out
}
