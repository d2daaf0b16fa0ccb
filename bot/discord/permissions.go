package discord

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// permissions is a set of https://discord.com/developers/docs/topics/permissions.
type permissions int64

const (
	toPost = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages | discordgo.PermissionEmbedLinks
	// toWork adds charts, and the read-back that keeps a message from being sent twice.
	toWork = toPost | discordgo.PermissionAttachFiles | discordgo.PermissionReadMessageHistory
	// toInvite adds threads, which every post of a forum is.
	toInvite = toWork | discordgo.PermissionSendMessagesInThreads
	toManage = discordgo.PermissionManageChannels | discordgo.PermissionManageServer
)

var permissionNames = []struct {
	bit  permissions
	name string
}{
	{discordgo.PermissionViewChannel, "View Channel"},
	{discordgo.PermissionVoiceConnect, "Connect"},
	{discordgo.PermissionSendMessages, "Send Messages"},
	{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"},
	{discordgo.PermissionEmbedLinks, "Embed Links"},
	{discordgo.PermissionAttachFiles, "Attach Files"},
	{discordgo.PermissionReadMessageHistory, "Read Message History"},
}

// has reports whether p grants any of the given permissions.
func (p permissions) has(anyOf permissions) bool {
	return p&(anyOf|discordgo.PermissionAdministrator) != 0
}

// lacks names those of the needed permissions that p does not grant in a channel, or is "".
func (p permissions) lacks(needed permissions, c *discordgo.Channel) string {
	if c.IsThread() {
		needed = needed&^discordgo.PermissionSendMessages | discordgo.PermissionSendMessagesInThreads
	}
	if c.Type == discordgo.ChannelTypeGuildVoice || c.Type == discordgo.ChannelTypeGuildStageVoice {
		needed |= discordgo.PermissionVoiceConnect // without which its chat is closed too
	}
	var names []string
	for _, n := range permissionNames {
		if needed&n.bit != 0 && !p.has(n.bit) {
			names = append(names, n.name)
		}
	}
	return strings.Join(names, ", ")
}

// takesNews reports whether a channel is one of a server's that holds messages.
func takesNews(c *discordgo.Channel) bool {
	switch c.Type {
	case discordgo.ChannelTypeGuildText, announcement, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildStageVoice:
		return true
	}
	return c.IsThread()
}

const privateThreadFix = "mention the bot in the thread, which adds it"

// shutOut reports whether a channel is a private thread that the bot has not been added to.
// Permissions do not tell: https://discord.com/developers/docs/topics/threads#public-private-threads.
func (b *Bot) shutOut(ctx context.Context, c *discordgo.Channel, granted permissions) (bool, error) {
	if c.Type != discordgo.ChannelTypeGuildPrivateThread || granted.has(discordgo.PermissionManageThreads) {
		return false, nil
	}
	var thread struct {
		Member *struct{} `json:"member"` // discordgo reads another key
	}
	err := b.api.getPatiently(ctx, channelPath(c.ID), &thread)
	if hasCode(err, missingAccess) {
		return true, nil
	}
	return err == nil && thread.Member == nil, err
}

func locked(c *discordgo.Channel) bool { return c.ThreadMetadata != nil && c.ThreadMetadata.Locked }

// permissionsIn works out what the bot may do in a channel, from its roles and the overwrites.
func (b *Bot) permissionsIn(ctx context.Context, channel *discordgo.Channel) (permissions, error) {
	if channel.IsThread() { // which has no overwrites of its own
		parent := new(discordgo.Channel)
		if err := b.api.get(ctx, channelPath(channel.ParentID), parent); err != nil {
			return 0, err
		}
		channel = parent
	}
	var me discordgo.User
	if err := b.api.get(ctx, "/users/@me", &me); err != nil {
		return 0, err
	}
	var guild discordgo.Guild
	if err := b.api.get(ctx, "/guilds/"+channel.GuildID, &guild); err != nil {
		return 0, err
	}
	member := discordgo.Member{GuildID: guild.ID, User: &me}
	if err := b.api.get(ctx, "/guilds/"+guild.ID+"/members/"+me.ID, &member); err != nil {
		return 0, err
	}
	guild.Channels, guild.Members = []*discordgo.Channel{channel}, []*discordgo.Member{&member}
	state := discordgo.NewState()
	added := state.GuildAdd(&guild)
	granted, err := state.UserChannelPermissions(me.ID, channel.ID)
	if err := errors.Join(added, err); err != nil {
		return 0, fmt.Errorf("work out the bot's permissions: %w", err)
	}
	return permissions(granted), nil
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
