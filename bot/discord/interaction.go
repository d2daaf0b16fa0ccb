package discord

import (
	"context"
	"errors"
	"fmt"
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

func (o option) text() string {
	switch v := o.Value.(type) {
	case string:
		return v
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		if v {
			return "true"
		}
	}
	return ""
}

func (i *interaction) user() string {
	if i.Member.User.ID != "" {
		return i.Member.User.ID
	}
	return i.User.ID
}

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
		if text := o.text(); text != "" {
			values[o.Name] = text
		}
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

// authorise is checked here because Discord can restrict only a whole command, not a subcommand.
func (i *interaction) authorise() error {
	switch {
	case i.GuildID == "":
		return errors.New("news goes to a server's channels, not to direct messages: run this in the channel that should get it")
	case !i.Member.Granted.has(toManage):
		return errors.New("only members with Manage Channels, Manage Server or Administrator can change this channel's news: ask one of them")
	}
	return nil
}

// byUserInstall reports whether the command is here only because its user installed the application.
func (i *interaction) byUserInstall() bool {
	_, byServer := i.Installs[installedToServer]
	_, byUser := i.Installs[installedToUser]
	return byUser && !byServer
}

// reachable says why news cannot go to the interaction's channel.
func (b *Bot) reachable(ctx context.Context, i *interaction) error {
	switch {
	case b.api.token == "":
		return errors.New("the bot can answer commands but not post news: ask its operator to set DISCORD_BOT_TOKEN")
	case i.byUserInstall():
		return errors.New("the bot is not in this server, so it cannot post news here: ask its operator for the invite link")
	case locked(&i.Channel):
		return errors.New("the thread is locked: unlock it, then try again")
	case !takesNews(&i.Channel):
		return errors.New("the bot cannot post news in this kind of channel: use a text or announcement channel")
	case i.Granted != nil && i.Granted.lacks(toPost, &i.Channel) != "":
		return fmt.Errorf("the bot lacks %s here: allow that under Edit Channel > Permissions, then try again", i.Granted.lacks(toPost, &i.Channel))
	}
	for id, role := range i.Data.Resolved.Roles {
		// Discord would show the mention and notify nobody. The bot itself refuses @everyone.
		if id != i.GuildID && !role.Mentionable && i.Granted != nil && !i.Granted.has(discordgo.PermissionMentionEveryone) {
			return errors.New(`the bot cannot notify that role: turn on "Allow anyone to @mention this role" under Server Settings > Roles, ` +
				`or give the bot "Mention @everyone, @here and All Roles" in this channel`)
		}
	}
	return b.inThread(ctx, i)
}

// inThread objects to a private thread that the bot is not in, though its commands work there.
func (b *Bot) inThread(ctx context.Context, i *interaction) error {
	var granted permissions
	if i.Granted != nil {
		granted = *i.Granted
	}
	shutOut, err := b.shutOut(ctx, &i.Channel, granted)
	switch {
	case err != nil:
		return fmt.Errorf("cannot tell whether the bot is in this private thread: %w", err)
	case shutOut:
		return errors.New("the bot is not in this private thread: " + privateThreadFix + ", then try again")
	}
	return nil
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
