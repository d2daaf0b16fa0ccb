package slack_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"benchwatch/bot/slack"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/slackfake"
)

type manifest struct {
	Features struct {
		Commands []struct{ Command, URL string } `json:"slash_commands"`
	}
	OAuth struct {
		Scopes struct{ Bot, User []string }
	} `json:"oauth_config"`
	Settings struct {
		Socket        bool `json:"socket_mode_enabled"`
		Interactivity struct {
			Enabled bool   `json:"is_enabled"`
			URL     string `json:"request_url"`
		}
	}
}

func readManifest(t *testing.T, baseURL string) (m manifest, data []byte) {
	t.Helper()
	data, err := slack.Manifest(baseURL)
	must(t, err)
	must(t, json.Unmarshal(data, &m))
	return m, data
}

func TestManifest(t *testing.T) {
	t.Parallel()
	for baseURL, want := range map[string][2]string{"": {}, site: {site + "slack/commands", site + "slack/interactions"}} {
		m, data := readManifest(t, baseURL)
		command, clicks := m.Features.Commands[0], m.Settings.Interactivity
		if command.Command != "/bench" || [2]string{command.URL, clicks.URL} != want || !clicks.Enabled || m.Settings.Socket != (baseURL == "") {
			t.Errorf("for %q:\n%s", baseURL, data)
		}
		contains(t, string(data), `"app_mention"`, `"message.im"`, `"app_home_opened"`, `"home_tab_enabled": true`, `"messages_tab_read_only_enabled": false`)
		if strings.Contains(string(data), site+"slack/events") != (baseURL != "") {
			t.Errorf("the address for events, for %q:\n%s", baseURL, data)
		}
		t.Run("official schema", func(t *testing.T) { must(t, slackfake.Schema(t, "slack-manifest-v1.schema.json")(data)) })
	}
	for _, baseURL := range []string{"http://bench.example", "bench.example", site + "?a=1"} {
		if _, err := slack.Manifest(baseURL); err == nil {
			t.Errorf("%s was accepted", baseURL)
		}
	}
}

var (
	firstScopes = []string{"commands", "chat:write", "channels:history", "groups:history", "files:write", "users:read"}
	laterScopes = []string{"app_mentions:read", "im:history", "channels:read", "groups:read", "usergroups:read"}
)

func TestDoctorNamesWhatAReinstallWouldAdd(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{Scopes: firstScopes}, nil, overSocket)
	var said string
	for _, check := range r.bot.Check(t.Context(), []string{"C1"}) {
		if !check.OK {
			t.Errorf("an older install fails: %+v", check)
		}
		said += check.Detail + check.Fix
	}
	contains(t, said, append([]string{"reinstall", "Home tab", "benchwatch setup slack"}, laterScopes...)...)
}

func TestScopesAreEnoughAndEachIsNeeded(t *testing.T) {
	t.Parallel()
	m, _ := readManifest(t, "")
	works := func(scopes []string) bool {
		o := slackfake.Options{Scopes: scopes}
		subscriptions, charts := newRig(t, o, subscriber, overHTTP), newRig(t, o, always(chartReply), overHTTP)
		subscriptions.serve()
		charts.serve()
		public := subscriptions.ask("subscribe")
		subscriptions.SetChannel("C1", slackfake.Channel{Private: true})
		private := subscriptions.ask("subscribe")
		return public.PrivateTo == "" && private.PrivateTo == "" && len(charts.ask("chart").Images) == 1
	}
	scopes := firstScopes
	if all := m.OAuth.Scopes.Bot; !slices.Equal(all, slices.Concat(firstScopes, laterScopes)) {
		t.Errorf("the manifest asks for %q", all)
	}
	if !works(scopes) || !slices.Contains(scopes, "commands") || len(m.OAuth.Scopes.User) > 0 {
		t.Errorf("scopes: %+v", m.OAuth.Scopes)
	}
	for i, scope := range scopes {
		if scope != "commands" && works(slices.Delete(slices.Clone(scopes), i, i+1)) {
			t.Errorf("%s is not needed", scope)
		}
	}
}

func TestDoctorSaysHowToFixEachFailure(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		change      func(*config.Slack)
		scopes      []string
		channel     slackfake.Channel
		method      string
		fault       fault
		detail, fix string
	}{
		"all is well":        {},
		"all is well, HTTP":  {change: func(c *config.Slack) { c.AppToken = ""; overHTTP(c) }},
		"no transport":       {change: func(c *config.Slack) { c.AppToken = "" }, detail: "no way", fix: "SLACK_APP_TOKEN"},
		"wrong app token":    {change: func(c *config.Slack) { c.AppToken = "xapp-1" }, detail: "invalid_auth", fix: "connections:write"},
		"bot token for app":  {change: func(c *config.Slack) { c.AppToken = c.BotToken }, detail: "token_type", fix: "SLACK_APP_TOKEN"},
		"app token for bot":  {change: func(c *config.Slack) { c.BotToken = c.AppToken }, detail: "token_type", fix: "SLACK_BOT_TOKEN"},
		"no bot token":       {change: func(c *config.Slack) { c.BotToken = "" }, detail: "no Slack bot token", fix: "SLACK_BOT_TOKEN"},
		"a name in the list": {change: func(c *config.Slack) { c.Allow = []string{"@ann"} }, detail: "@ann", fix: "Copy member ID"},
		"an empty list":      {change: func(c *config.Slack) { c.Managers = "listed" }, detail: "nobody", fix: "slack.allow"},
		"a user's token":     {method: "auth.test", fault: fault{Body: `{"ok":true,"team_id":"T1"}`}, detail: "user's token", fix: "Bot User OAuth Token"},
		"no network":         {method: "auth.test", fault: fault{Drop: true}, detail: "no answer", fix: "network"},
		"rate limited":       {method: history, fault: slackfake.RateLimit(30), detail: "30s", fix: "again"},
		"not invited":        {channel: slackfake.Channel{Outside: true}, detail: "not in the channel", fix: "/invite @benchwatch"},
		"read-only":          {channel: slackfake.Channel{ReadOnly: true}, detail: "read-only", fix: "another channel"},
		"thread-only":        {channel: slackfake.Channel{ThreadOnly: true, Private: true}, detail: "only replies in threads", fix: "another channel"},
		"a missing scope": {
			scopes: []string{"commands", "chat:write", "channels:history", "groups:history", "users:read"},
			detail: "files:write (to show charts)", fix: "reinstall",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, slackfake.Options{Scopes: c.scopes}, nil, overSocket, func(cfg *config.Slack) {
				if c.change != nil {
					c.change(cfg)
				}
			})
			r.SetChannel("C1", c.channel)
			r.Script(c.method, c.fault)
			checks := r.bot.Check(t.Context(), []string{"C1", "C2"})
			noSecret(t, checks)
			failed := slices.DeleteFunc(slices.Clone(checks), func(c notify.Check) bool { return c.OK })
			if c.fix == "" && len(failed) > 0 || c.fix != "" &&
				(len(failed) != 1 || !strings.Contains(failed[0].Detail, c.detail) || !strings.Contains(failed[0].Fix, c.fix)) {
				t.Errorf("checks: %+v", checks)
			}
			if r.Calls(postMessage) > 0 {
				t.Error("a check posted a message")
			}
		})
	}
}
