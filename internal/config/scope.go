package config

import (
	"slices"

	"benchwatch/internal/bench"
)

// Scope says what a channel may see. The Slack workspace and the webhooks are the operator's own,
// but anyone who has the invite link can add the bot to a Discord server.
func (c *Config) Scope(platform bench.Platform, server string) bench.Scope {
	if platform == bench.Discord && !slices.Contains(c.Discord.Servers, server) {
		return bench.Public
	}
	return bench.Team
}
