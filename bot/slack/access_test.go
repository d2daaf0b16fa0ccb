package slack_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"benchwatch/bot"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/slackfake"
)

var subscriber = answerer(func(ctx context.Context, r bot.Request) bot.Reply {
	for _, check := range []func(context.Context) error{r.Authorise, r.Reachable} {
		if err := check(ctx); err != nil {
			return bot.Reply{Message: message.Say(err.Error()), Failed: true}
		}
	}
	return bot.Reply{Message: message.Say("subscribed"), Announce: true}
})

func TestWhoMayChangeSubscriptions(t *testing.T) {
	t.Parallel()
	type profile = slackfake.Profile
	for name, c := range map[string]struct {
		managers string
		allow    []string
		profile  profile
		channel  slackfake.Channel
		scopes   []string
		refusal  string
	}{
		"a member":               {},
		"a guest":                {profile: profile{Guest: true}, refusal: "only full members"},
		"a stranger":             {profile: profile{Stranger: true}, refusal: "only full members"},
		"another firm's admin":   {managers: "admins", profile: profile{Admin: true, Team: "T2"}, refusal: "only full members"},
		"admins: a member":       {managers: "admins", refusal: "only workspace admins"},
		"admins: an admin":       {managers: "admins", profile: profile{Admin: true}},
		"admins: a listed guest": {managers: "admins", allow: []string{"U1"}, profile: profile{Guest: true}},
		"listed: listed":         {managers: "listed", allow: []string{"U2", "U1"}},
		"listed: an admin":       {managers: "listed", allow: []string{"U2"}, profile: profile{Admin: true}, refusal: "slack.allow"},
		"the look-up fails":      {scopes: []string{"chat:write", "channels:history"}, refusal: "users:read"},
		"may not post":           {scopes: []string{"users:read", "channels:history"}, refusal: "chat:write"},
		"may not read back":      {scopes: []string{"users:read", "chat:write"}, refusal: "channels:history"},
		"not invited":            {channel: slackfake.Channel{Outside: true}, refusal: "/invite @benchwatch"},
		"read-only":              {channel: slackfake.Channel{ReadOnly: true}, refusal: "read-only"},
		"thread-only":            {channel: slackfake.Channel{ThreadOnly: true}, refusal: "only replies in threads"},
		"a private channel":      {channel: slackfake.Channel{Private: true}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, slackfake.Options{Scopes: c.scopes}, subscriber, overHTTP, func(cfg *config.Slack) { cfg.Managers, cfg.Allow = c.managers, c.allow })
			r.SetUser("U1", c.profile)
			r.SetChannel("C1", c.channel)
			r.serve()
			switch p := r.ask("subscribe"); {
			case c.refusal != "":
				if p.PrivateTo != "U1" || !strings.Contains(p.Text, c.refusal) {
					t.Errorf("want a private %q, got %+v", c.refusal, p)
				}
			case r.only().Text != "subscribed\nChanged by @U1" || !slices.Equal(p.Mentions, []string{"U1"}):
				t.Errorf("the channel is told %+v", p)
			}
		})
	}
}

func TestAdviceCanBePasted(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, subscriber, overHTTP)
	r.SetChannel("C1", slackfake.Channel{Outside: true})
	r.serve()
	rich := r.ask("subscribe")
	r.Script(slackfake.Response, fault{Error: "invalid_blocks"})
	for _, p := range []slackfake.Post{rich, r.ask("subscribe")} {
		if !strings.Contains(p.Raw, "/invite @benchwatch") || strings.Contains(p.Raw, "\u2060") {
			t.Errorf("%+q", p.Raw)
		}
	}
}

func TestDirectMessagesCannotSubscribe(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, subscriber, overSocket)
	r.serve()
	r.user.Channel = "D1"
	contains(t, r.ask("subscribe").Text, "not in direct messages")
	r.CheckSpecs(t)
}
