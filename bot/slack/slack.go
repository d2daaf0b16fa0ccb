// Package slack carries /bench and the news to and from Slack. Commands and events arrive over Socket Mode or
// signed HTTP; news leaves through the Web API or incoming webhooks. Text from users and sources
// never becomes a mention, and no token or secret address reaches an error or a log.
package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/slack-go/slack"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"benchwatch/bot"
	"benchwatch/digest/notify"
	"benchwatch/internal/address"
	"benchwatch/internal/config"
	"benchwatch/internal/guard"
)

// Bot is one Slack app in one workspace. It is a notify.Sender.
type Bot struct {
	// OnPanic, if set before Run, is called when a panic has been caught and logged.
	OnPanic func()

	cfg     config.Slack
	answers bot.Answerer
	log     *slog.Logger
	timing  timing

	apiURL  *url.URL
	client  *client
	api     *slack.Client
	seen    *otter.Cache[string, struct{}] // requests already taken
	workers workerPool
	// charts has the uploads, so that sharing a chart, or asking for it again, leaves no other file in the workspace.
	charts   *otter.Cache[chartKey, chartFile]
	groups   *otter.Cache[string, string] // the names of user groups, by id
	unsigned rate.Sometimes               // logs requests with a bad signature, which anybody can send
	socket   atomic.Pointer[notify.Health]
}

// timing holds every wait that the bot chooses.
type timing struct {
	post    time.Duration   // between messages to one channel
	redial  time.Duration   // between sockets, after a short burst
	silence time.Duration   // without a ping, before a socket counts as dead
	refused time.Duration   // before a refused app token is tried again
	chart   []time.Duration // before each try at showing an upload
}

// New makes a bot without touching the network. With nil answers it only sends.
func New(cfg config.Slack, answers bot.Answerer, log *slog.Logger) (*Bot, error) {
	base := strings.TrimRight(cmp.Or(cfg.APIURL, slack.APIURL), "/") + "/"
	apiURL, ok := address.Parse(base)
	if !ok {
		return nil, errors.New("slack.api_url (SLACK_API_URL) is not an http or https address; Slack's own is " + slack.APIURL)
	}
	if !slices.Contains([]string{"", managersMembers, managersAdmins, managersListed}, cfg.Managers) {
		return nil, fmt.Errorf("slack.managers is %q; use members, admins or listed", cfg.Managers)
	}
	b := &Bot{
		cfg: cfg, answers: answers, log: cmp.Or(log, slog.New(slog.DiscardHandler)),
		apiURL: apiURL, client: newClient(), unsigned: rate.Sometimes{Interval: time.Minute},
		seen:    otter.Must(&otter.Options[string, struct{}]{ExpiryCalculator: otter.ExpiryCreating[string, struct{}](replayWindow)}),
		charts:  otter.Must(&otter.Options[chartKey, chartFile]{MaximumSize: maxCharts}),
		groups:  otter.Must(&otter.Options[string, string]{ExpiryCalculator: otter.ExpiryWriting[string, string](groupNameLife)}),
		workers: workerPool{places: semaphore.NewWeighted(maxAnswers), byUser: map[string]int{}},
		timing: timing{
			post:    postInterval,
			redial:  2 * time.Second,
			silence: 30 * time.Second,
			refused: 5 * time.Minute,
			chart:   []time.Duration{time.Second, 3 * time.Second, 8 * time.Second, 18 * time.Second}, // the 30 s that Slack advises
		},
	}
	b.api = b.newAPI(b.client)
	b.socket.Store(&notify.Health{Detail: "Socket Mode: not connected yet"})
	return b, nil
}

func (b *Bot) newAPI(c doer) *slack.Client {
	return slack.New(string(b.cfg.BotToken), slack.OptionAppLevelToken(string(b.cfg.AppToken)),
		slack.OptionAPIURL(b.apiURL.String()), slack.OptionHTTPClient(c))
}

// guard turns a panic in work into an error.
func (b *Bot) guard(what string, work func() error) error {
	return guard.Do(b.log, b.OnPanic, what, work)
}

func (b *Bot) usesSocket() bool { return b.answers != nil && b.cfg.AppToken != "" }
func (b *Bot) usesHTTP() bool   { return b.answers != nil && b.cfg.SigningSecret != "" }

// Run keeps Socket Mode up, where configured, until ctx ends, then waits for answers under way.
// Trouble with the connection shows in Health and never ends it.
func (b *Bot) Run(ctx context.Context) error {
	if b.usesSocket() {
		b.keepSocket(ctx)
	}
	<-ctx.Done()
	return b.workers.close()
}

// Health reports whether commands can arrive.
func (b *Bot) Health() notify.Health {
	switch {
	case b.usesSocket():
		return *b.socket.Load()
	case b.usesHTTP():
		return notify.Health{Connected: true, Detail: "signed HTTP"}
	}
	return notify.Health{Connected: true, Detail: "sending only"}
}
