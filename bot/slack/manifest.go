package slack

import (
	"encoding/json"
	"fmt"
	"strings"

	"benchwatch/internal/address"

	"github.com/slack-go/slack"
)

const scopePost = "chat:write"

// scopes is everything that the app asks for, and what for.
var scopes = []struct{ name, use string }{
	{"commands", "offer /bench"},
	{scopePost, "post news"},
	{"channels:history", "check what it delivered to public channels"},
	{"groups:history", "check what it delivered to private channels"},
	{"files:write", "show charts"},
	{"users:read", "tell members from guests"},
}

// Manifest returns the JSON from which Slack creates the app: for signed HTTP at baseURL, or for
// Socket Mode if that is "". https://docs.slack.dev/reference/app-manifest
func Manifest(baseURL string) ([]byte, error) {
	var m slack.Manifest
	m.Metadata.MajorVersion = 1
	m.Display.Name = "benchwatch"
	m.Display.Description = "LLM leaderboards, prices and launch news"
	m.Features.BotUser.DisplayName = "benchwatch"
	for _, s := range scopes {
		m.OAuthConfig.Scopes.Bot = append(m.OAuthConfig.Scopes.Bot, s.name)
	}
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
	}
	m.Features.SlashCommands = []slack.ManifestSlashCommand{command}
	data, err := json.MarshalIndent(m, "", "  ")
	return append(data, '\n'), err
}
