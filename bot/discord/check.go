package discord

import (
	"context"
	"encoding/hex"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"benchwatch/digest/notify"
)

const maxServerNames = 120 // characters, in one finding

// application is the app that the token belongs to. discordgo's type lacks the endpoint.
type application struct {
	ID        string           `json:"id"`
	Name      string           `json:"name"`
	PublicKey string           `json:"verify_key"`
	Endpoint  string           `json:"interactions_endpoint_url"`
	Servers   *int             `json:"approximate_guild_count"`
	Installs  map[int]struct{} `json:"integration_types_config"`
}

func (a application) usersCanInstall() bool {
	_, ok := a.Installs[installedToUser]
	return ok
}

func (a application) commandsPath() string { return "/applications/" + a.ID + "/commands" }

func (b *Bot) application(ctx context.Context) (app application, err error) {
	if b.api.token == "" {
		return app, errNoToken
	}
	err = b.api.get(ctx, "/applications/@me", &app)
	return app, err
}

// InviteURL is the link that adds an application's bot to a server, with the least permissions.
func InviteURL(appID string) string {
	return "https://discord.com/oauth2/authorize?" + url.Values{
		"client_id":   {appID},
		"scope":       {"bot applications.commands"},
		"permissions": {strconv.FormatInt(toInvite, 10)},
	}.Encode()
}

// InviteURL asks Discord whose token this is, and returns that application's link.
func (b *Bot) InviteURL(ctx context.Context) (string, error) {
	app, err := b.application(ctx)
	if err != nil {
		return "", fmt.Errorf("look up the Discord application: %w", err)
	}
	return InviteURL(app.ID), nil
}

// Check examines the token, how commands reach the bot, and each channel. It changes nothing.
func (b *Bot) Check(ctx context.Context, channels []string) []notify.Check {
	app, err := b.application(ctx)
	if err != nil {
		return []notify.Check{notify.FailedCheck("Discord token", err)}
	}
	checks := []notify.Check{
		{Name: "Discord token", OK: true, Detail: "belongs to " + app.Name},
		b.checkTransport(app),
		b.checkCommand(ctx, app),
		checkUserInstall(app),
	}
	if app.Servers != nil && *app.Servers == 0 {
		checks = append(checks, notify.Check{Name: "Discord servers", Detail: "the bot is in no server", Fix: "open " + InviteURL(app.ID)})
	}
	checks = append(checks, b.checkInvites(ctx, app)...)
	for _, id := range channels {
		checks = append(checks, b.checkChannel(ctx, id))
	}
	return checks
}

func (b *Bot) checkTransport(app application) notify.Check {
	c := notify.Check{Name: "Discord interactions"}
	switch {
	case b.key == nil && app.Endpoint != "":
		c.Detail = "the application has an Interactions Endpoint URL, so no command reaches the gateway"
		c.Fix = "clear that field in the Developer Portal, or set DISCORD_PUBLIC_KEY"
	case b.key == nil:
		c.OK, c.Detail = true, "arrive by the gateway"
	case !strings.EqualFold(app.PublicKey, hex.EncodeToString(b.key)):
		c.Detail = "the public key is not this application's"
		c.Fix = "copy DISCORD_PUBLIC_KEY from General Information in the Developer Portal"
	case app.Endpoint == "":
		c.Detail = "a public key is set, but the application has no Interactions Endpoint URL"
		c.Fix = "start `benchwatch serve` and enter its public address with " + interactionsPath + " in the Developer Portal"
	default:
		c.OK, c.Detail = true, "arrive by signed HTTP"
	}
	return c
}

func (b *Bot) checkCommand(ctx context.Context, app application) notify.Check {
	c := notify.Check{Name: "Discord command", OK: true, Detail: "`benchwatch serve` will register /" + commandName}
	var commands []discordgo.ApplicationCommand
	if err := b.api.get(ctx, app.commandsPath(), &commands); err != nil {
		return notify.FailedCheck(c.Name, err)
	}
	for _, command := range commands {
		if command.Name == commandName {
			c.Detail = "/" + commandName + " is registered"
		}
	}
	return c
}

// checkUserInstall never fails, since the bot works either way.
func checkUserInstall(app application) notify.Check {
	c := notify.Check{Name: "Discord user install", OK: true}
	c.Detail = "off; to use /" + commandName + " in any server or direct message, tick User Install under Installation in the Developer Portal and restart `benchwatch serve`"
	if app.usersCanInstall() {
		c.Detail = "on; people add /" + commandName + " to their account at https://discord.com/oauth2/authorize?" + url.Values{
			"client_id":        {app.ID},
			"scope":            {"applications.commands"},
			"integration_type": {strconv.Itoa(installedToUser)},
		}.Encode()
	}
	return c
}

// checkInvites names what inviting the bot again would add, in the first page of its servers.
func (b *Bot) checkInvites(ctx context.Context, app application) []notify.Check {
	const name = "Discord invite"
	var guilds []discordgo.UserGuild
	if err := b.api.get(ctx, "/users/@me/guilds", &guilds); err != nil {
		return []notify.Check{notify.FailedCheck(name, err)}
	}
	var older []string
	for _, g := range guilds {
		if !permissions(g.Permissions).has(discordgo.PermissionSendMessagesInThreads) {
			older = append(older, g.Name)
		}
	}
	if len(older) == 0 {
		return nil
	}
	detail := "inviting the bot again would add Send Messages in Threads, for news in threads and forum posts, in " +
		label(strings.Join(older, ", "), maxServerNames) + ": " + InviteURL(app.ID)
	return []notify.Check{{Name: name, OK: true, Detail: detail}}
}

// ServerOf asks Discord for the id of the server that a channel is in.
func (b *Bot) ServerOf(ctx context.Context, channel string) (string, error) {
	var c discordgo.Channel
	err := b.api.getPatiently(ctx, channelPath(channel), &c)
	return c.GuildID, err
}

func (b *Bot) checkChannel(ctx context.Context, id string) notify.Check {
	name := "Discord channel " + id
	var channel discordgo.Channel
	if err := b.api.get(ctx, channelPath(id), &channel); err != nil {
		return notify.FailedCheck(name, err)
	}
	if !takesNews(&channel) {
		return notify.Check{Name: name, Detail: "the channel takes no messages", Fix: "use a text or announcement channel, or a post of a forum"}
	}
	if locked(&channel) {
		return notify.Check{Name: name, Detail: "the thread is locked", Fix: "unlock it"}
	}
	granted, err := b.permissionsIn(ctx, &channel)
	if err != nil {
		return notify.FailedCheck(name, err)
	}
	if lacking := granted.lacks(toWork, &channel); lacking != "" {
		return notify.Check{Name: name, Detail: "the bot lacks " + lacking + " in #" + channel.Name, Fix: "allow that under Edit Channel > Permissions"}
	}
	shutOut, err := b.shutOut(ctx, &channel, granted)
	if err != nil {
		return notify.FailedCheck(name, err)
	}
	if shutOut {
		return notify.Check{Name: name, Detail: "the bot is not in the private thread #" + channel.Name, Fix: privateThreadFix}
	}
	return notify.Check{Name: name, OK: true, Detail: "the bot can post in #" + channel.Name + " and read it back"}
}
