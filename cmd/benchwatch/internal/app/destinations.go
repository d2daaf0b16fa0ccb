package app

import (
	"context"
	"net/http"

	"benchwatch/bot/discord"
	"benchwatch/bot/slack"
	"benchwatch/digest/notify"
	"benchwatch/digest/outbox"
	"benchwatch/digest/webhook"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
)

// platform is a chat platform's bot.
type platform interface {
	notify.Sender
	Run(ctx context.Context) error
	Routes(mux *http.ServeMux)
	Health() notify.Health
	Check(ctx context.Context, channels []string) []notify.Check
}

// destination is one way of reaching channels: a bot, or a kind of incoming webhook.
type destination struct {
	platform bench.Platform
	// bot makes the bot, or nil if config has no credentials for it. Without a token it answers but cannot post.
	bot func(a *App) (bot platform, canPost bool, err error)
	// webhooks makes the sender for those of its kind.
	webhooks func([]config.Webhook) notify.Sender
}

// destinations is the one table of where news can go.
var destinations = []destination{
	{platform: bench.Slack, bot: (*App).slackBot},
	{platform: bench.Discord, bot: (*App).discordBot},
	{platform: bench.SlackWebhook, webhooks: senderOf(slack.NewWebhooks)},
	{platform: bench.DiscordWebhook, webhooks: senderOf(discord.NewWebhooks)},
	{platform: bench.TeamsWebhook, webhooks: webhook.NewTeams},
	{platform: bench.JSONWebhook, webhooks: webhook.NewSigned},
}

// senderOf adapts a sender that needs only the addresses, by the webhooks' names.
func senderOf[S notify.Sender](newSender func(map[string]config.Secret) S) func([]config.Webhook) notify.Sender {
	return func(hooks []config.Webhook) notify.Sender {
		urls := map[string]config.Secret{}
		for _, w := range hooks {
			urls[w.Name] = w.URL
		}
		return newSender(urls)
	}
}

func (a *App) slackBot() (platform, bool, error) {
	cfg := a.Config.Slack
	if cfg.BotToken == "" && cfg.AppToken == "" && cfg.SigningSecret == "" {
		return nil, false, nil
	}
	b, err := slack.New(cfg, a.answers[bench.Team], a.Log)
	if err != nil {
		return nil, false, err
	}
	b.OnPanic = a.notePanic
	return b, cfg.BotToken != "", nil
}

func (a *App) discordBot() (platform, bool, error) {
	cfg := a.Config.Discord
	if cfg.BotToken == "" && cfg.PublicKey == "" {
		return nil, false, nil
	}
	b, err := discord.New(cfg, a.discordAnswerer, a.Log)
	if err != nil {
		return nil, false, err
	}
	b.OnPanic = a.notePanic
	return b, cfg.BotToken != "", nil
}

// connect makes the bots and senders that config switches on.
func (a *App) connect() error {
	a.platforms = map[bench.Platform]platform{}
	a.outbox = &outbox.Outbox{
		Store: a.Store, Scope: a.Config.Scope, BaseURL: a.Config.BaseURL, Log: a.Log, Now: a.Now, Sleep: a.Sleep, OnPanic: a.notePanic,
		Newest: (&weeklyChart{pipeline: a.Pipeline}).newest, Ranking: a.Config.News.Ranking,
		Words: a.Pipeline.Words, Senders: map[bench.Platform]notify.Sender{}, Webhooks: map[bench.Address]config.Secret{},
	}
	for _, d := range destinations {
		if d.webhooks != nil {
			a.connectWebhooks(d)
			continue
		}
		bot, canPost, err := d.bot(a)
		if err != nil {
			return err
		}
		if bot != nil {
			a.platforms[d.platform] = bot
		}
		if canPost {
			a.outbox.Senders[d.platform] = bot
		}
	}
	return nil
}

func (a *App) connectWebhooks(d destination) {
	var hooks []config.Webhook
	for _, w := range a.Config.Webhooks {
		if to := w.Address(); to.Platform == d.platform && w.Lacks() == "" {
			hooks = append(hooks, w)
			a.outbox.Webhooks[to] = w.URL
		}
	}
	if len(hooks) > 0 {
		a.outbox.Senders[d.platform] = d.webhooks(hooks)
	}
}

// fillInServers looks up the server of each Discord channel that was stored without one. Until then
// such a channel gets public news only, even in one of the team's servers.
func (a *App) fillInServers(ctx context.Context) {
	bot, canPost := a.outbox.Senders[bench.Discord].(*discord.Bot)
	if !canPost || len(a.Config.Discord.Servers) == 0 {
		return
	}
	a.report(ctx, "cannot look up the servers of Discord channels", a.guard("looking up Discord servers", func() error {
		subscribers, err := a.Store.Subscribers(ctx)
		for _, s := range subscribers {
			if s.Platform == bench.Discord && s.Server == "" {
				a.report(ctx, s.String()+" gets only public news until serve starts again and finds its server", a.fillInServer(ctx, bot, s.Address))
			}
		}
		return err
	}))
}

func (a *App) fillInServer(ctx context.Context, bot *discord.Bot, to bench.Address) error {
	server, err := bot.ServerOf(ctx, to.ID)
	if err != nil {
		return err
	}
	return a.Store.UpdateChannel(ctx, to, func(c *bench.Channel) error {
		c.Server = server
		return nil
	})
}
