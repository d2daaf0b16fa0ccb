package slack

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/slack-go/slack"

	"benchwatch/digest/notify"
	"benchwatch/internal/message"
)

// Check tests the tokens, the scopes and each channel, without posting anything.
func (b *Bot) Check(ctx context.Context, channels []string) []notify.Check {
	const name = "Slack bot token"
	commands := b.checkCommands(ctx)
	if b.cfg.BotToken == "" && len(channels) == 0 {
		return []notify.Check{commands, {Name: name, OK: true, Detail: "not set, so there are no subscriptions or charts"}}
	}
	self, err := b.identity(ctx)
	switch {
	case err != nil:
		return []notify.Check{commands, notify.FailedCheck(name, err)}
	case self.BotID == "":
		return []notify.Check{commands, {Name: name, Detail: "this is a user's token, not a bot's", Fix: fixToken}}
	}
	token := notify.Check{Name: name, OK: true, Detail: self.User + " in " + self.Team}
	return append([]notify.Check{commands, token, checkScopes(self), b.checkManagers()}, b.checkChannels(ctx, channels)...)
}

func (b *Bot) checkManagers() notify.Check {
	const (
		name = "Slack managers"
		fix  = "list member ids such as U012AB3CD under slack.allow; a person's profile in Slack has Copy member ID"
	)
	for _, entry := range b.cfg.Allow {
		if !userID.MatchString(entry) {
			return notify.Check{Name: name, Detail: strconv.Quote(entry) + " in slack.allow is not a member id", Fix: fix}
		}
	}
	if b.cfg.Managers == managersListed && len(b.cfg.Allow) == 0 {
		return notify.Check{Name: name, Detail: "slack.managers is listed, but nobody is, so no channel can subscribe", Fix: fix}
	}
	return notify.Check{Name: name, OK: true, Detail: cmp.Or(b.cfg.Managers, managersMembers) + "; " + message.Count(len(b.cfg.Allow), "user") + " in slack.allow"}
}

func (b *Bot) checkCommands(ctx context.Context) notify.Check {
	const name = "Slack commands"
	switch {
	case b.cfg.AppToken != "":
		_, address, err := b.api.StartSocketModeContext(ctx)
		if err == nil && address == "" {
			err = errNoResult
		}
		if err != nil {
			return notify.FailedCheck(name, appTokenFailure(err))
		}
		return notify.Check{Name: name, OK: true, Detail: "Socket Mode; the app-level token works"}
	case b.cfg.SigningSecret != "":
		return notify.Check{Name: name, OK: true, Detail: "signed HTTP at " + commandsPath + "; only a request from Slack can test the secret"}
	}
	return notify.Check{
		Name: name, Detail: "/bench has no way to reach benchwatch",
		Fix: "set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP",
	}
}

func checkScopes(self *slack.AuthTestResponse) notify.Check {
	const name = "Slack scopes"
	if missing := lacking(self, neededScopes); missing != "" {
		return notify.Check{Name: name, Detail: "missing " + missing, Fix: fixScope}
	}
	if missing := lacking(self, optionalScopes); missing != "" {
		return notify.Check{Name: name, OK: true, Detail: "enough for /bench and news; a reinstall would add " + missing, Fix: fixManifest}
	}
	return notify.Check{Name: name, OK: true, Detail: "none reported missing"}
}

// lacking lists those of the scopes that the token does not have.
func lacking(self *slack.AuthTestResponse, scopes []scope) string {
	var missing []string
	for _, s := range scopes {
		if !granted(self, s.name) {
			missing = append(missing, s.name+" (to "+s.use+")")
		}
	}
	return strings.Join(missing, ", ")
}

func (b *Bot) checkChannels(ctx context.Context, channels []string) []notify.Check {
	var checks []notify.Check
	for i, channel := range channels {
		name := "Slack channel " + channel
		switch err := b.usable(ctx, channel); {
		case err == nil:
			checks = append(checks, notify.Check{Name: name, OK: true, Detail: "benchwatch is a member and can read it back"})
		case notify.Is(err, notify.Gone):
			checks = append(checks, notify.FailedCheck(name, err))
		default: // not this channel's fault, so the rest would fail too
			return append(checks, notify.FailedCheck("Slack: "+message.Count(len(channels)-i, "channel")+" not checked", err))
		}
	}
	return checks
}
