package config

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// off, as a variable's value, says that it is left out on purpose. One that is merely unset may be
// missing by accident, as it is under cron.
const off = "off"

// The two that are enough for a webhook of signed JSON.
const jsonVariable, jsonSecretVariable = "JSON_WEBHOOK_URL", "JSON_WEBHOOK_SECRET"

// keyVariables hold the keys of sources, by the sources' ids.
var keyVariables = []struct{ source, name string }{
	{bench.ArtificialAnalysis, "ARTIFICIAL_ANALYSIS_API_KEY"},
	{bench.OpenRouterSpeed, "OPENROUTER_API_KEY"},
}

// environment looks variables up.
type environment func(name string) string

func (e environment) isOff(name string) bool {
	return name != "" && strings.EqualFold(strings.TrimSpace(e(name)), off)
}

func (e environment) value(name string) string {
	if name == "" || e.isOff(name) {
		return ""
	}
	return strings.TrimSpace(e(name))
}

func (e environment) secret(name string) Secret { return Secret(e.value(name)) }

func webhookVariable(kind bench.WebhookKind) string {
	return strings.ToUpper(kind.Name) + "_WEBHOOK_URL"
}

func (c *Config) readEnv(env environment) {
	c.Slack.BotToken = cmp.Or(env.secret("SLACK_BOT_TOKEN"), c.Slack.BotToken)
	c.Slack.AppToken = cmp.Or(env.secret("SLACK_APP_TOKEN"), c.Slack.AppToken)
	c.Slack.SigningSecret = cmp.Or(env.secret("SLACK_SIGNING_SECRET"), c.Slack.SigningSecret)
	c.Slack.APIURL = cmp.Or(env.value("SLACK_API_URL"), c.Slack.APIURL)
	c.Discord.BotToken = cmp.Or(env.secret("DISCORD_BOT_TOKEN"), c.Discord.BotToken)
	c.Discord.PublicKey = cmp.Or(env.value("DISCORD_PUBLIC_KEY"), c.Discord.PublicKey)
	c.Discord.APIURL = cmp.Or(env.value("DISCORD_API_URL"), c.Discord.APIURL)

	for _, v := range keyVariables {
		if key := env.secret(v.name); key != "" {
			s := c.Sources[v.source]
			s.Key = key
			c.Sources[v.source] = s
		}
	}

	c.Webhooks = slices.DeleteFunc(c.Webhooks, func(w Webhook) bool { return env.isOff(w.URLEnv) || env.isOff(w.SecretEnv) })
	for _, kind := range bench.WebhookKinds {
		name := webhookVariable(kind)
		url := env.secret(name)
		claimed := slices.ContainsFunc(c.Webhooks, func(w Webhook) bool { return w.URLEnv == name || w.URL == url })
		if url != "" && !claimed {
			c.Webhooks = append(c.Webhooks, Webhook{Name: name, Platform: kind.Name, URLEnv: name})
		}
	}
	for i := range c.Webhooks {
		w := &c.Webhooks[i]
		if w.URLEnv == jsonVariable && w.Secret == "" {
			w.SecretEnv = cmp.Or(w.SecretEnv, jsonSecretVariable)
		}
		w.URL = cmp.Or(env.secret(w.URLEnv), w.URL)
		w.Secret = cmp.Or(env.secret(w.SecretEnv), w.Secret)
	}
}

// Switch is a variable that is enough to switch a destination or a source on.
type Switch struct {
	Variable string
	// To is the destination, with no ID for all of a bot's channels. It is zero for a source's key.
	To    bench.Address
	State SwitchState
}

// SwitchState says what a variable does in this process.
type SwitchState int

// The states.
const (
	Unset    SwitchState = iota // and its part is off, perhaps by accident
	Set                         // its part is on because of it
	Needless                    // it says "off", or the config file decides its part
)

// Switches lists the state of each, for a config that was loaded with the same getenv.
func (c *Config) Switches(getenv func(string) string) []Switch {
	env := environment(getenv)
	var all []Switch
	add := func(name string, to bench.Address, isOn, fileDecides bool) {
		s := Switch{Variable: name, To: to}
		switch {
		case env.isOff(name) || fileDecides:
			s.State = Needless
		case env.value(name) != "":
			s.State = Set
		case isOn:
			s.State = Needless
		}
		all = append(all, s)
	}
	add("SLACK_BOT_TOKEN", bench.Address{Platform: bench.Slack}, c.Slack.BotToken != "", false)
	add("DISCORD_BOT_TOKEN", bench.Address{Platform: bench.Discord}, c.Discord.BotToken != "", false)
	for _, v := range keyVariables {
		source := c.Sources[v.source]
		add(v.name, bench.Address{}, source.Key != "", source.Enabled != nil && !*source.Enabled)
	}
	for _, kind := range bench.WebhookKinds {
		name := webhookVariable(kind)
		inFile := slices.ContainsFunc(c.Webhooks, func(w Webhook) bool {
			hasItsAddress := w.URL != "" && w.URL == env.secret(name)
			usesIt := hasItsAddress || w.URLEnv == name
			return usesIt && w.Name != name
		})
		add(name, bench.Address{Platform: kind.Platform, ID: name}, false, inFile)
	}
	return all
}
