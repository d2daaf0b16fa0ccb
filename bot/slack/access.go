package slack

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/slack-go/slack"
)

// The values of config.Slack.Managers.
const (
	managersMembers = "members"
	managersAdmins  = "admins"
	managersListed  = "listed"
)

var userID = regexp.MustCompile(`^[UW][A-Z0-9]{1,30}$`)

// authorise says why a user may not change a channel's news. A command carries no role, so it asks
// Slack, and denies when it cannot find out.
func (b *Bot) authorise(ctx context.Context, id string) error {
	if slices.Contains(b.cfg.Allow, id) {
		return nil
	}
	if b.cfg.Managers == managersListed {
		return errors.New("only the people listed under slack.allow in benchwatch's config may change this channel's news")
	}
	self, user, err := b.lookUp(ctx, id)
	switch {
	case err != nil:
		return fmt.Errorf("cannot check whether you may change this channel's news: %w", err)
	case !fullMember(user, self):
		return errors.New("only full members of this workspace may change this channel's news; ask one of them")
	case b.cfg.Managers == managersAdmins && !user.IsAdmin && !user.IsOwner:
		return errors.New("only workspace admins may change this channel's news; ask one of them")
	}
	return nil
}

func (b *Bot) lookUp(ctx context.Context, id string) (*slack.AuthTestResponse, *slack.User, error) {
	self, err := b.identity(ctx)
	if err != nil {
		return nil, nil, err
	}
	user, err := b.api.GetUserInfoContext(ctx, id)
	switch {
	case err != nil:
		return nil, nil, apiFailure(err)
	case user.ID == "":
		return nil, nil, errNoResult
	}
	return self, user, nil
}

func fullMember(u *slack.User, self *slack.AuthTestResponse) bool {
	return colleague(u, self) && !u.IsRestricted && !u.IsUltraRestricted && !u.IsBot && !u.Deleted
}

// colleague reports whether a user belongs to the workspace, if only as a guest.
func colleague(u *slack.User, self *slack.AuthTestResponse) bool {
	// In an Enterprise organisation, a user's team_id is only one of their workspaces.
	ours := u.TeamID == self.TeamID || slices.Contains(u.Enterprise.Teams, self.TeamID)
	return ours && !u.IsStranger
}

// reachable says why news could not be delivered to a channel exactly once.
func (b *Bot) reachable(ctx context.Context, channel string) error {
	if strings.HasPrefix(channel, "D") {
		return errors.New("benchwatch posts news in channels, not in direct messages; a private channel of your own works")
	}
	self, err := b.identity(ctx)
	if err != nil {
		return err
	}
	if !granted(self, scopePost) {
		return lacksScope(scopePost)
	}
	return b.usable(ctx, channel)
}

// usable says why the bot could not read a channel back, which also proves membership, or post there.
func (b *Bot) usable(ctx context.Context, channel string) error {
	if _, err := b.history(ctx, url.Values{"channel": {channel}, "limit": {"1"}}); err != nil {
		return err
	}
	var info struct {
		slack.SlackResponse
		Channel struct {
			ReadOnly   bool `json:"is_read_only"`
			ThreadOnly bool `json:"is_thread_only"`
		} `json:"channel"`
	}
	err := b.call(ctx, "conversations.info", url.Values{"channel": {channel}}, &info)
	switch {
	case err != nil: // an older install lacks the scope, and finds out at its first post
		b.log.Debug("cannot tell whether a Slack channel takes posts", "channel", channel, "error", apiFailure(err))
	case info.Channel.ReadOnly:
		return namedFailure(errReadOnly)
	case info.Channel.ThreadOnly:
		return namedFailure(errThreadOnly)
	}
	return nil
}

func (b *Bot) identity(ctx context.Context) (*slack.AuthTestResponse, error) {
	if b.cfg.BotToken == "" {
		return nil, errNoToken
	}
	self, err := b.api.AuthTestContext(ctx)
	switch {
	case err != nil:
		return nil, apiFailure(err)
	case self.TeamID == "":
		return nil, errNoResult
	}
	return self, nil
}

// granted reports whether the token has a scope. Where a proxy hides the list, it assumes so.
func granted(self *slack.AuthTestResponse, scope string) bool {
	list := strings.ReplaceAll(self.Header.Get("X-OAuth-Scopes"), " ", "")
	return list == "" || slices.Contains(strings.Split(list, ","), scope)
}
