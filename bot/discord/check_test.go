package discord_test

import (
	"log/slog"
	"net/url"
	"strings"
	"testing"

	"benchwatch/bot/discord"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	fake "benchwatch/internal/testkit/discordfake"
)

// wantFinding expects one failed check with this cause and fix, or none for an empty cause.
func wantFinding(t *testing.T, checks []notify.Check, cause, fix string) {
	t.Helper()
	var failures []notify.Check
	for _, c := range checks {
		noSecret(t, c.Name+c.Detail+c.Fix)
		if !c.OK {
			failures = append(failures, c)
		}
	}
	if len(checks) == 0 || len(failures) != min(len(cause), 1) {
		t.Fatalf("checks: %+v", checks)
	}
	for _, c := range failures {
		contains(t, c.Detail, cause)
		contains(t, c.Fix, fix)
	}
}

func TestDoctorSaysHowToFixEachFailure(t *testing.T) {
	t.Parallel()
	endpoint := fake.Options{Endpoint: "https://bench.example/discord/interactions"}
	for name, c := range map[string]struct {
		options    fake.Options
		config     func(*config.Discord)
		channel    fake.Channel
		cause, fix string
	}{
		"gateway":     {},
		"signed HTTP": {options: endpoint, config: withKey},
		"thread":      {channel: fake.Channel{Type: fake.Thread, Parent: "open"}},
		"bad token":   {config: wrongToken, cause: "rejects the bot token", fix: "DISCORD_BOT_TOKEN"},
		"no token": {
			config: func(c *config.Discord) { c.BotToken, c.PublicKey = "", fake.PublicKey },
			cause:  "no bot token", fix: "DISCORD_BOT_TOKEN",
		},
		"outage": {
			options: fake.Options{Hook: func(fake.Call) fake.Fault { return fake.Fault{Drop: true} }},
			cause:   "no answer", fix: "network",
		},
		"endpoint without a key":  {options: endpoint, cause: "no command reaches the gateway", fix: "clear that field"},
		"key without an endpoint": {config: withKey, cause: "no Interactions Endpoint URL", fix: "/discord/interactions"},
		"another application's key": {
			options: endpoint, config: func(c *config.Discord) { c.PublicKey = strings.Repeat("ab", 32) },
			cause: "not this application's", fix: "DISCORD_PUBLIC_KEY",
		},
		"deleted channel": {channel: fake.Channel{Deleted: true}, cause: "no longer exists", fix: "another one"},
		"hidden channel":  {channel: fake.Channel{Deny: fake.ViewChannel}, cause: "cannot see", fix: "View Channel"},
		"forum":           {channel: fake.Channel{Type: fake.Forum}, cause: "takes no messages", fix: "text or announcement"},
		"overwrites": {
			channel: fake.Channel{Deny: fake.AttachFiles | fake.ReadHistory},
			cause:   "lacks Attach Files, Read Message History", fix: "Permissions",
		},
		"voice without Connect":  {channel: fake.Channel{Type: fake.Voice}, cause: "lacks Connect", fix: "Permissions"},
		"stage without Connect":  {channel: fake.Channel{Type: fake.Stage}, cause: "lacks Connect", fix: "Permissions"},
		"voice":                  {channel: fake.Channel{Type: fake.Voice, Allow: fake.Connect}},
		"private thread":         {channel: fake.Channel{Type: fake.PrivateThread, Parent: "open"}, cause: "cannot see", fix: "private thread"},
		"private thread, joined": {channel: fake.Channel{Type: fake.PrivateThread, Parent: "open", Joined: true}},
		"closed thread":          {channel: fake.Channel{Type: fake.Thread, Parent: "7"}, cause: "Send Messages in Threads", fix: "Permissions"},
		"locked thread":          {channel: fake.Channel{Type: fake.Thread, Parent: "open", Locked: true}, cause: "locked", fix: "unlock"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.config == nil {
				c.config = func(*config.Discord) {}
			}
			r := newRig(t, c.options, nil, c.config)
			r.SetChannel("open", fake.Channel{Allow: fake.SendInThreads})
			r.SetChannel(channel, c.channel)
			wantFinding(t, r.bot.Check(t.Context(), []string{channel}), c.cause, c.fix)
			if r.Calls(fake.CreateMessage)+r.Calls(fake.Register) > 0 {
				t.Error("the check changed something")
			}
		})
	}
}

func TestDoctorGivesTheInviteLinkToABotInNoServer(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{Uninvited: true}, nil)
	wantFinding(t, r.bot.Check(t.Context(), nil), "no server", discord.InviteURL(fake.AppID))
}

func TestDoctorChecksWebhooksWithoutPosting(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	wantFinding(t, r.webhooks().Check(t.Context(), []string{channel}), "", "")
	r.SetChannel(channel, fake.Channel{Deleted: true})
	wantFinding(t, r.webhooks().Check(t.Context(), []string{channel}), "deleted", "create a new one")
	if r.Calls(fake.Webhook) > 0 {
		t.Error("the check posted")
	}
}

func TestInviteAsksForTheLeast(t *testing.T) {
	t.Parallel()
	link, err := newRig(t, fake.Options{}, nil).bot.InviteURL(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	u, err := url.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	const permissions = "274878024704" // 1<<10 + 1<<11 + 1<<14 + 1<<15 + 1<<16 + 1<<38
	if q := u.Query(); q.Get("client_id") != fake.AppID || q.Get("scope") != "bot applications.commands" || q.Get("permissions") != permissions {
		t.Errorf("the link is %s", link)
	}
}

func TestSettingsAreTakenAsPeoplePasteThem(t *testing.T) {
	t.Parallel()
	for _, suffix := range []string{"/", "/api", "/api/v9/", "/api/v10\n"} {
		r := newRig(t, fake.Options{}, nil, func(c *config.Discord) {
			c.APIURL += suffix
			c.BotToken = " Bot " + c.BotToken + "\n"
		})
		r.send(news())
		r.only()
	}
}

func TestBadSettingsAreNamedButNotQuoted(t *testing.T) {
	t.Parallel()
	const nowhere = "http://127.0.0.1:0"
	for name, cfg := range map[string]config.Discord{
		"set DISCORD_BOT_TOKEN":   {APIURL: nowhere},
		"DISCORD_BOT_TOKEN holds": {APIURL: nowhere, BotToken: "“" + fake.BotToken + "”"},
		"DISCORD_PUBLIC_KEY":      {APIURL: nowhere, PublicKey: fake.BotToken},
		"DISCORD_API_URL":         {APIURL: fake.SecretMark, BotToken: fake.BotToken},
	} {
		_, err := discord.New(cfg, nil, slog.New(slog.DiscardHandler))
		if err == nil {
			t.Fatalf("no error about %s", name)
		}
		contains(t, err.Error(), name)
		noSecret(t, err.Error())
	}
}
