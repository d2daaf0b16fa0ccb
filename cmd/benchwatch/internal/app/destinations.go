package app

import (
	"context"
	"net/http"

	"benchwatch/bot/discord"
	"benchwatch/bot/slack"
	"benchwatch/digest/notify"
	"benchwatch/digest/outbox"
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

// connect makes the bots and senders that config switches on.
func (a *App) connect() (err error) {
	cfg := a.Config
	a.platforms = map[bench.Platform]platform{}
	a.outbox = &outbox.Outbox{
		Store: a.Store, Scope: cfg.Scope, BaseURL: cfg.BaseURL, Log: a.Log, Now: a.Now, Pace: a.Pace,
		Senders: map[bench.Platform]notify.Sender{}, Webhooks: map[bench.Address]config.Secret{},
	}
	if cfg.Slack.BotToken+cfg.Slack.AppToken+cfg.Slack.SigningSecret != "" {
		if a.platforms[bench.Slack], err = slack.New(cfg.Slack, a.answers[bench.Team], a.Log); err != nil {
			return err
		}
	}
	if cfg.Discord.BotToken != "" || cfg.Discord.PublicKey != "" {
		if a.platforms[bench.Discord], err = discord.New(cfg.Discord, a.discordAnswerer, a.Log); err != nil {
			return err
		}
	}
	for p, token := range map[bench.Platform]config.Secret{bench.Slack: cfg.Slack.BotToken, bench.Discord: cfg.Discord.BotToken} {
		if token != "" {
			a.outbox.Senders[p] = a.platforms[p]
		}
	}

	urls := map[bench.Platform]map[string]config.Secret{bench.SlackWebhook: {}, bench.DiscordWebhook: {}}
	for _, w := range cfg.Webhooks {
		if to := w.Address(); w.URL != "" {
			urls[to.Platform][to.ID], a.outbox.Webhooks[to] = w.URL, w.URL
		}
	}
	if hooks := urls[bench.SlackWebhook]; len(hooks) > 0 {
		a.outbox.Senders[bench.SlackWebhook] = slack.NewWebhooks(hooks)
	}
	if hooks := urls[bench.DiscordWebhook]; len(hooks) > 0 {
		a.outbox.Senders[bench.DiscordWebhook] = discord.NewWebhooks(hooks)
	}
	return nil
}
