package bench

import (
	"regexp"
	"slices"
	"time"
)

// Platform is a way of reaching a channel.
type Platform string

// The platforms.
const (
	Slack          Platform = "slack"
	Discord        Platform = "discord"
	SlackWebhook   Platform = "slack-webhook"
	DiscordWebhook Platform = "discord-webhook"
	TeamsWebhook   Platform = "teams-webhook"
	JSONWebhook    Platform = "json-webhook" // signed, for any other program
)

// WebhookKind is a platform that is reached by an incoming webhook.
type WebhookKind struct {
	Platform Platform
	Name     string         // as config spells it
	Path     *regexp.Regexp // matches the path of its addresses; nil if they do not show the platform
	Pings    bool           // its posts can mention a group
	Signed   bool           // its posts are signed with a secret
}

// WebhookKinds lists them all.
var WebhookKinds = []WebhookKind{
	{Platform: SlackWebhook, Name: "slack", Path: regexp.MustCompile(`^/services/`), Pings: true},
	{Platform: DiscordWebhook, Name: "discord", Path: regexp.MustCompile(`/webhooks/`), Pings: true},
	{Platform: TeamsWebhook, Name: "teams", Path: regexp.MustCompile(`/workflows/[^/]+/triggers/`)},
	{Platform: JSONWebhook, Name: "json", Signed: true},
}

// IsWebhook reports whether the platform is reached by an incoming webhook, not by a bot.
func (p Platform) IsWebhook() bool {
	return slices.ContainsFunc(WebhookKinds, func(k WebhookKind) bool { return k.Platform == p })
}

// Address identifies a channel. A webhook goes by its name in config, never by its secret URL.
type Address struct {
	Platform Platform `json:"platform"`
	ID       string   `json:"id"`
}

func (a Address) String() string { return string(a.Platform) + ":" + a.ID }

// Channel is one destination and what it asked for. Channels are stored as JSON.
type Channel struct {
	Address
	// Server is the Discord server that the channel is in, which decides the scope of its news.
	Server string `json:"server,omitempty"`

	Digest  *Subscription `json:"digest,omitempty"`
	Alerts  *Subscription `json:"alerts,omitempty"`
	Watches []Watch       `json:"watches,omitempty"`
	Rules   Rules         `json:"rules,omitzero"`
	// Paused says why nothing can be delivered and how to fix it. News waits meanwhile.
	Paused string `json:"paused,omitempty"`
}

// GetsNews reports whether the channel has a subscription or a watch.
func (c *Channel) GetsNews() bool { return c.Digest != nil || c.Alerts != nil || len(c.Watches) > 0 }

// Empty reports whether there is nothing to keep of the channel.
func (c *Channel) Empty() bool { return !c.GetsNews() && c.Rules.IsZero() }

// Subscriptions lists those of the digest and the alerts that the channel has.
func (c *Channel) Subscriptions() []*Subscription {
	return slices.DeleteFunc([]*Subscription{c.Digest, c.Alerts}, func(s *Subscription) bool { return s == nil })
}

// Subscription is a standing request for news.
type Subscription struct {
	Filter
	// Schedule holds a digest back until a local time. Without one it follows the daily run.
	Schedule *Schedule `json:"schedule,omitempty"`
	// Launches also sends a digest's new models as soon as they are seen.
	Launches  bool      `json:"launches,omitempty"`
	QuietDays bool      `json:"quiet_days,omitempty"` // post even when there is no news
	Ping      string    `json:"ping,omitempty"`       // the id of one role or user group
	By        string    `json:"by,omitempty"`         // the user's id
	Since     time.Time `json:"since"`                // news and schedule start here
}

// Filter chooses events. Empty fields let everything through.
type Filter struct {
	Kinds      []Kind     `json:"kinds,omitempty"`
	Labs       []string   `json:"labs,omitempty"` // ids
	Categories []Category `json:"categories,omitempty"`
	Models     []string   `json:"models,omitempty"` // ids
	Boards     []string   `json:"boards,omitempty"` // ids
	Open       bool       `json:"open,omitempty"`
	Top        int        `json:"top,omitempty"`
	Ranking    Ranking    `json:"ranking,omitempty"` // empty follows config
}

// Watch is a model that a channel uses, and how it buys it.
type Watch struct {
	Model    string   `json:"model"`
	Offer    OfferKey `json:"offer,omitzero"` // zero for the model at its own price
	Workload Workload `json:"workload,omitzero"`
	PerDay   float64  `json:"per_day,omitempty"` // requests
}

// Same reports whether two watches are of one thing, whatever their volumes.
func (w Watch) Same(other Watch) bool {
	if w.Offer != (OfferKey{}) {
		return w.Offer == other.Offer // an alias may have moved to another model
	}
	return w.Model == other.Model && w.Offer == other.Offer
}

// Covers reports whether an event is news for this watch.
func (w Watch) Covers(e Event) bool {
	switch e.Kind {
	case CheaperEqual:
		if e.Offer != w.Offer || e.Workload != w.Workload.Size() {
			return false
		}
	case PriceChange, PriceDisputed:
		if e.Offer != w.Offer { // the list price is not what an offer's buyer pays
			return false
		}
	case Retiring:
		if e.Reminder && e.Offer != w.Offer { // an offer has reminders of its own
			return false
		}
	}
	if e.Offer != (OfferKey{}) {
		return e.Offer == w.Offer
	}
	return w.Model == e.Model || w.Model == e.Over
}
