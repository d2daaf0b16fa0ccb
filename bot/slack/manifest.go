package slack

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/slack-go/slack"

	"benchwatch/internal/address"
)

const scopePost = "chat:write"

// scope is something that the app asks for, and what for.
type scope struct{ name, use string }

var neededScopes = []scope{
	{"commands", "offer /bench"},
	{scopePost, "post news"},
	{"channels:history", "check what it delivered to public channels"},
	{"groups:history", "check what it delivered to private channels"},
	{"files:write", "show charts"},
	{"users:read", "tell members from guests"},
}

// optionalScopes are those that an install may lack, and lose only their use.
var optionalScopes = []scope{
	{"app_mentions:read", "answer mentions, in threads too"},
	{"im:history", "answer direct messages"},
	{"channels:read", "notice a read-only public channel"},
	{"groups:read", "notice a read-only private channel"},
	{"usergroups:read", "name the group that news pings"},
}

// Manifest returns the JSON from which Slack creates the app: for signed HTTP at baseURL, or for
// Socket Mode if that is "". https://docs.slack.dev/reference/app-manifest
func Manifest(baseURL string) ([]byte, error) {
	var m manifest
	m.Metadata.MajorVersion = 1
	m.Display.Name = "benchwatch"
	m.Display.Description = "LLM leaderboards, prices and launch news"
	m.Features.AppHome.Home, m.Features.AppHome.Messages = true, true
	m.Features.BotUser.DisplayName = "benchwatch"
	for _, s := range slices.Concat(neededScopes, optionalScopes) {
		m.OAuthConfig.Scopes.Bot = append(m.OAuthConfig.Scopes.Bot, s.name)
	}
	m.Settings.EventSubscriptions = &slack.EventSubscriptions{BotEvents: []string{eventHome, eventMention, eventDirect}}
	m.Settings.SocketModeEnabled = baseURL == ""
	m.Settings.Interactivity = &slack.Interactivity{IsEnabled: true}
	command := slack.ManifestSlashCommand{
		Command:      "/bench",
		Description:  "Rank, compare and price language models",
		UsageHint:    "top | model NAME | compare A vs B | cost NAME | subscribe | help",
		ShouldEscape: true, // so that a user group arrives as its id
	}
	if baseURL != "" {
		if u, ok := address.Parse(baseURL); !ok || u.Scheme != "https" || u.RawQuery != "" {
			return nil, fmt.Errorf("%q is not an https address that Slack can call; give one, or use Socket Mode, which needs none", baseURL)
		}
		baseURL = strings.TrimRight(baseURL, "/")
		command.Url = baseURL + commandsPath
		m.Settings.Interactivity.RequestUrl = baseURL + interactionsPath
		m.Settings.EventSubscriptions.RequestUrl = baseURL + eventsPath
	}
	m.Features.SlashCommands = []slack.ManifestSlashCommand{command}
	data, err := json.MarshalIndent(m, "", "  ")
	return append(data, '\n'), err
}

// manifest says outright that the Messages tab is not read-only, where slack-go would leave a false value out.
type manifest struct {
	slack.Manifest
	Features struct {
		slack.Features
		AppHome struct {
			Home     bool `json:"home_tab_enabled"`
			Messages bool `json:"messages_tab_enabled"`
			ReadOnly bool `json:"messages_tab_read_only_enabled"`
		} `json:"app_home"`
	} `json:"features"`
}
