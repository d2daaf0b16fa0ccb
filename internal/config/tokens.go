package config

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// placeholder is a variable's name where its value was meant to be.
	placeholder = regexp.MustCompile(`\$\{|\{\{|^\$[A-Z_]+$`)
	hexKey      = regexp.MustCompile(`^[0-9a-fA-F]{64}$`)
)

// The prefixes of Slack's tokens: https://docs.slack.dev/authentication/tokens
const slackUserOrBot, slackApp = "xox", "xapp-"

// validateTokens finds those that cannot be right, before any request. It quotes none.
func (c *Config) validateTokens() error {
	const (
		botToken      = "slack.bot_token (SLACK_BOT_TOKEN)"
		appToken      = "slack.app_token (SLACK_APP_TOKEN)"
		signingSecret = "slack.signing_secret (SLACK_SIGNING_SECRET)"
		discordToken  = "discord.bot_token (DISCORD_BOT_TOKEN)"
		publicKey     = "discord.public_key (DISCORD_PUBLIC_KEY)"
	)
	s, d := c.Slack, c.Discord
	faults := []error{
		token(botToken, s.BotToken), token(appToken, s.AppToken), token(signingSecret, s.SigningSecret),
		token(discordToken, Secret(strings.TrimPrefix(string(d.BotToken), "Bot "))), token(publicKey, Secret(d.PublicKey)),
		require(!s.BotToken.begins(slackApp), botToken+": this is the app token; the bot token begins with xoxb-"),
		require(!s.AppToken.begins(slackUserOrBot), appToken+": this is the bot token; the app token begins with xapp-"),
		require(!s.SigningSecret.begins(slackUserOrBot, slackApp), signingSecret+": this is a token; copy the Signing Secret from Basic Information"),
		require(!d.BotToken.begins(slackUserOrBot, slackApp), discordToken+": this is a Slack token"),
		require(!hexKey.MatchString(string(d.BotToken)), discordToken+": this is the public key; copy the token from the Bot page"),
		require(d.PublicKey == "" || hexKey.MatchString(d.PublicKey), publicKey+": it must be 64 hex digits; copy it from General Information in the Developer Portal"),
	}
	if s.APIURL == "" { // a proxy may have tokens of its own
		faults = append(faults,
			require(s.BotToken == "" || s.BotToken.begins(slackUserOrBot), botToken+": it must begin with xoxb-; copy it from OAuth & Permissions"),
			require(s.AppToken == "" || s.AppToken.begins(slackApp), appToken+": it must begin with xapp-; make one under Basic Information"))
	}
	for _, id := range slices.Sorted(maps.Keys(c.Sources)) {
		faults = append(faults, notAPlaceholder("sources."+id+".key", c.Sources[id].Key))
	}
	for _, w := range c.Webhooks {
		faults = append(faults, under("webhook "+w.Name, cmp.Or(notAPlaceholder("url", w.URL), token("secret", w.Secret), signingKey(w.Secret))))
	}
	return cmp.Or(faults...)
}

func (s Secret) begins(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(string(s), prefix) })
}

func notAPlaceholder(key string, value Secret) error {
	return require(!placeholder.MatchString(string(value)), key+": this is a variable's name, which is not expanded here: give the value, or leave it out and set the variable")
}

func token(key string, value Secret) error {
	stray := func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII || r == '"' || r == '\'' }
	return cmp.Or(notAPlaceholder(key, value), require(!strings.ContainsFunc(string(value), stray), key+": it holds a space, a quote or a stray character: copy it again"))
}

// signingKey follows https://www.standardwebhooks.com.
func signingKey(secret Secret) error {
	const shortest = 24 // bytes
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(string(secret), "whsec_"))
	sound := err == nil && len(key) >= shortest
	return require(secret == "" || sound, fmt.Sprintf("secret: it must be whsec_ and at least %d bytes in base64, as from `echo whsec_$(openssl rand -base64 32)`", shortest))
}
