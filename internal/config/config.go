// Package config reads the operator's settings from one optional YAML file and the environment.
package config

import (
	"log/slog"
	"time"

	"benchwatch/internal/bench"
)

// Config is every setting. config.example.yaml describes each key.
type Config struct {
	BaseURL   string `yaml:"base_url"`
	Listen    string `yaml:"listen"`
	Templates string `yaml:"templates"`

	Schedule Schedule `yaml:"schedule"`
	News     News     `yaml:"news"`

	Sources       map[string]Source `yaml:"sources"`
	Boards        map[string]Board  `yaml:"boards"`
	OwnBoards     []OwnBoard        `yaml:"own_boards"`
	Announcements []Announcement    `yaml:"announcements"`

	Models map[string]Model `yaml:"models"`
	Prices map[string]Price `yaml:"prices"`

	Webhooks []Webhook `yaml:"webhooks"`
	Slack    Slack     `yaml:"slack"`
	Discord  Discord   `yaml:"discord"`
}

// Secret is a token or webhook address. It prints masked; string(s) reveals it.
type Secret string

func (Secret) String() string { return "[secret]" }

// LogValue masks the secret in logs.
func (s Secret) LogValue() slog.Value { return slog.StringValue(s.String()) }

// Schedule says when `serve` runs and polls.
type Schedule struct {
	At   string        `yaml:"at"`
	Zone string        `yaml:"zone"`
	Poll time.Duration `yaml:"poll"`
}

// News tunes rank news.
type News struct {
	Ranking  bench.Ranking `yaml:"ranking"`
	Top      int           `yaml:"top"`
	BoardTop int           `yaml:"board_top"`
}

// Source overrides one built-in source.
type Source struct {
	Enabled *bool         `yaml:"enabled"`
	URL     string        `yaml:"url"` // replaces the source's address
	Cadence bench.Cadence `yaml:"cadence"`
	Key     Secret        `yaml:"key"`
	Release string        `yaml:"release"` // pins a LiveBench release
}

// Board overrides one built-in board.
type Board struct {
	Category bench.Category `yaml:"category"`
	Weight   *float64       `yaml:"weight"`
}

// OwnBoard is a board made of the operator's own results.
type OwnBoard struct {
	ID            string         `yaml:"id"`
	Name          string         `yaml:"name"`
	File          string         `yaml:"file"` // or a folder; relative to the config file
	URL           Secret         `yaml:"url"`  // may hold a token
	Link          string         `yaml:"link"`
	Category      bench.Category `yaml:"category"`
	Weight        *float64       `yaml:"weight"`
	Scale         bench.Scale    `yaml:"scale"`
	LowerIsBetter bool           `yaml:"lower_is_better"`
	Version       string         `yaml:"version"`
	Replaces      string         `yaml:"replaces"` // a built-in board that this one stands in for
	Task          string         `yaml:"task"`     // the one task to take, of several
	Metric        string         `yaml:"metric"`   // of an evaluation tool's, where the usual one will not do
	Rows          string         `yaml:"rows"`     // dotted path to the rows in JSON
	Decimal       string         `yaml:"decimal"`  // "." or ",", where the file is ambiguous
	Dates         string         `yaml:"dates"`    // "dmy" or "mdy", where the file is ambiguous
	Columns       Columns        `yaml:"columns"`
	Public        bool           `yaml:"public"` // it may reach pages, feeds and any Discord server
}

// Columns names the columns of an OwnBoard.
type Columns struct {
	Model  string `yaml:"model"`
	Score  string `yaml:"score"`
	Effort string `yaml:"effort"`
	Date   string `yaml:"date"`
	Link   string `yaml:"link"`
	Task   string `yaml:"task"`
	SetUp  string `yaml:"setup"`
	Metric string `yaml:"metric"`
}

// Announcement is a lab's news feed.
type Announcement struct {
	Lab string `yaml:"lab"`
	URL string `yaml:"url"`
}

// Model is the operator's entry for the model whose id is its key. It outranks the registry and
// the rules, so it can both join labels and keep them apart.
type Model = bench.ModelEntry

// Price is a negotiated price, in USD per million tokens.
type Price struct {
	Input      float64  `yaml:"input"`
	Output     float64  `yaml:"output"`
	CacheRead  *float64 `yaml:"cache_read"`
	CacheWrite *float64 `yaml:"cache_write"`
	Public     bool     `yaml:"public"` // it may reach pages, feeds and any Discord server
}

// Rates gives the price as a catalogue's would be.
func (p Price) Rates() bench.Rates {
	r := bench.Rates{Input: p.Input, Output: p.Output}
	if p.CacheRead != nil {
		r.CacheRead = bench.Some(*p.CacheRead)
	}
	if p.CacheWrite != nil {
		r.CacheWrite = bench.Some(*p.CacheWrite)
	}
	return r
}

// Webhook is an incoming webhook and the news that it gets.
type Webhook struct {
	Name     string `yaml:"name"`
	Platform string `yaml:"platform"`
	URL      Secret `yaml:"url"`
	URLEnv   string `yaml:"url_env"`
	// Secret signs the posts of the platform "json".
	Secret    Secret `yaml:"secret"`
	SecretEnv string `yaml:"secret_env"`

	Mode       string           `yaml:"mode"`
	Kinds      []bench.Kind     `yaml:"kinds"`
	Labs       []string         `yaml:"labs"`
	Categories []bench.Category `yaml:"categories"`
	Boards     []string         `yaml:"boards"`
	Open       bool             `yaml:"open"`
	Top        int              `yaml:"top"`
	Ranking    bench.Ranking    `yaml:"ranking"`
	Every      string           `yaml:"every"`
	At         string           `yaml:"at"`
	Zone       string           `yaml:"zone"`
	QuietDays  bool             `yaml:"quiet_days"`
	Rules      Rules            `yaml:"rules"`
	Ping       string           `yaml:"ping"`
	Watch      []Watch          `yaml:"watch"`
}

// Slack sets up the Slack bot.
type Slack struct {
	BotToken      Secret `yaml:"bot_token"`
	AppToken      Secret `yaml:"app_token"`
	SigningSecret Secret `yaml:"signing_secret"`
	APIURL        string `yaml:"api_url"`
	// Managers may change a channel's subscriptions: "members", "admins" or "listed".
	Managers string   `yaml:"managers"`
	Allow    []string `yaml:"allow"` // user ids that always may
}

// Discord sets up the Discord bot.
type Discord struct {
	BotToken  Secret `yaml:"bot_token"`
	PublicKey string `yaml:"public_key"`
	APIURL    string `yaml:"api_url"`
	// Servers are the ids of the team's own servers, which see its private boards and prices.
	Servers []string `yaml:"servers"`
}
