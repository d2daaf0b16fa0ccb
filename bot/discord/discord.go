// Package discord carries news and /bench to Discord. A bot's message arrives exactly once and a
// webhook's at least once; no text can ping anyone, and no error or log line holds a secret.
package discord

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/semaphore"

	"benchwatch/bot"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	"benchwatch/internal/guard"
)

// Bot is a Discord application. Delivery uses REST alone, so it works while the gateway is down.
type Bot struct {
	// OnPanic, if set before Run, is called when a panic has been caught and logged.
	OnPanic func()

	api       *client // with the bot token
	replies   *client // without: an interaction brings its own
	key       ed25519.PublicKey
	answers   func(guild string) bot.Answerer
	log       *slog.Logger
	timing    timing
	directory *directory

	seen      *otter.Cache[string, struct{}] // ids of interactions, while a request that bears one could pass as fresh
	exchanges *semaphore.Weighted
	workers   *semaphore.Weighted

	mu           sync.Mutex
	health       notify.Health
	unregistered error
}

// timing is how long the bot waits for things.
type timing struct {
	quick   time.Duration // for an answer, before deferring: Discord waits 3 s for the first response
	answer  time.Duration // for an answer, before giving up
	open    time.Duration // for the gateway to become ready
	silence time.Duration // for any frame from it: heartbeats are answered about every 41 s
	retry   time.Duration // before the first new attempt to connect or register
}

// New makes a bot without using the network. answers chooses who answers in a server, since only some
// may see private data; the id is "" in a direct message. With nil answers the bot only sends.
func New(cfg config.Discord, answers func(guild string) bot.Answerer, log *slog.Logger) (*Bot, error) {
	root, err := apiRoot(cfg.APIURL)
	if err != nil {
		return nil, err
	}
	token := strings.TrimPrefix(strings.TrimSpace(string(cfg.BotToken)), "Bot ")
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("DISCORD_BOT_TOKEN holds a space or a stray character: copy it again from the Bot page of the Developer Portal")
	}
	b := &Bot{
		api:       newClient(root, token),
		replies:   newClient(root, ""),
		answers:   answers,
		log:       log.With("platform", "discord"),
		timing:    timing{quick: 1500 * time.Millisecond, answer: 30 * time.Second, open: 10 * time.Second, silence: 100 * time.Second, retry: time.Second},
		seen:      otter.Must(&otter.Options[string, struct{}]{ExpiryCalculator: otter.ExpiryCreating[string, struct{}](2 * maxAge)}),
		exchanges: semaphore.NewWeighted(maxExchanges),
		workers:   semaphore.NewWeighted(maxWorkers),
		health:    notify.Health{Detail: "connecting to the gateway"},
	}
	b.directory = &directory{api: b.api, guard: b.guard, surveying: semaphore.NewWeighted(1)}
	switch key := strings.TrimSpace(cfg.PublicKey); {
	case key != "":
		b.key, err = hex.DecodeString(key)
		if err != nil || len(b.key) != ed25519.PublicKeySize {
			return nil, errors.New("DISCORD_PUBLIC_KEY is not 64 hex digits: copy it from General Information in the Developer Portal")
		}
		b.health = notify.Health{Connected: true, Detail: "signed HTTP"}
	case token == "":
		return nil, errors.New("the Discord bot has no credentials: set DISCORD_BOT_TOKEN")
	}
	return b, nil
}

// Run registers /bench and keeps the gateway up until ctx ends, then waits for answers under way.
// Trouble with Discord, even a bad token, shows in Health and does not end it.
func (b *Bot) Run(ctx context.Context) error {
	var tasks sync.WaitGroup
	if b.answers != nil && b.api.token != "" {
		tasks.Go(func() { b.guarded("registering /"+commandName, func() { b.keepRegistering(ctx) }) })
		tasks.Go(func() { b.directory.complete(ctx) }) // so that the first news need not wait for it
		if b.key == nil {
			tasks.Go(func() { b.superviseGateway(ctx) })
		}
	}
	<-ctx.Done()
	tasks.Wait()
	b.down("stopped")
	return b.exchanges.Acquire(context.WithoutCancel(ctx), maxExchanges)
}

// guard turns a panic in work into an error.
func (b *Bot) guard(what string, work func() error) error {
	return guard.Do(b.log, b.OnPanic, what, work)
}

// guarded runs work whose panic, once logged, needs no other handling.
func (b *Bot) guarded(what string, work func()) {
	_ = b.guard(what, func() error {
		work()
		return nil
	})
}

// Health says whether commands can reach the bot.
func (b *Bot) Health() notify.Health {
	b.mu.Lock()
	defer b.mu.Unlock()
	h := b.health
	if h.Connected && b.unregistered != nil {
		h.Detail += "; /" + commandName + " could not be registered: " + b.unregistered.Error()
	}
	return h
}

func (b *Bot) up() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.health = notify.Health{Connected: true, Detail: "gateway", Connects: b.health.Connects + 1}
}

func (b *Bot) down(why string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.health.Connected, b.health.Detail = false, why
}
