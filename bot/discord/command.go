package discord

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"benchwatch/bot"
	"benchwatch/digest/notify"
	"benchwatch/internal/clock"
)

const commandName = "bench"

// command is /bench. discordgo's type cannot say where it may be used.
type command struct {
	discordgo.ApplicationCommand
	Contexts         []int `json:"contexts"`
	IntegrationTypes []int `json:"integration_types"`
}

// Where a command may be used, and how its application may be installed.
const (
	inServers, inBotDMs, inOtherDMs    = 0, 1, 2
	installedToServer, installedToUser = 0, 1
)

func benchCommand(app application) command {
	c := command{
		ApplicationCommand: discordgo.ApplicationCommand{
			Type:        discordgo.ChatApplicationCommand,
			Name:        commandName,
			Description: "LLM leaderboards, prices and news",
		},
		Contexts:         []int{inServers, inBotDMs},
		IntegrationTypes: []int{installedToServer},
	}
	if app.usersCanInstall() { // or Discord would refuse the whole command
		c.Contexts = append(c.Contexts, inOtherDMs)
		c.IntegrationTypes = append(c.IntegrationTypes, installedToUser)
	}
	for _, def := range bot.Commands() {
		sub := &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionSubCommand, Name: def.Name, Description: def.Summary}
		for _, o := range def.Options {
			sub.Options = append(sub.Options, typedOption(o))
		}
		c.Options = append(c.Options, sub)
	}
	return c
}

func typedOption(o bot.Option) *discordgo.ApplicationCommandOption {
	typed := &discordgo.ApplicationCommandOption{
		Type:        discordgo.ApplicationCommandOptionString,
		Name:        o.Name,
		Description: o.Summary,
		Required:    o.Required,
	}
	switch o.Kind {
	case bot.NumberOption:
		typed.Type = discordgo.ApplicationCommandOptionNumber
	case bot.FlagOption:
		typed.Type = discordgo.ApplicationCommandOptionBoolean
	case bot.RoleOption:
		typed.Type = discordgo.ApplicationCommandOptionRole
	case bot.TextOption:
		for _, c := range o.Choices {
			typed.Choices = append(typed.Choices, &discordgo.ApplicationCommandOptionChoice{Name: c.Label, Value: c.Value})
		}
	default:
		typed.Autocomplete = true
	}
	return typed
}

// keepRegistering tries until Discord has the command or has refused it for good.
func (b *Bot) keepRegistering(ctx context.Context) {
	for pause := notify.NewBackOff(b.timing.retry); ; {
		err := b.register(ctx)
		if ctx.Err() != nil {
			return
		}
		b.mu.Lock()
		b.unregistered = err
		b.mu.Unlock()
		if err == nil {
			b.log.Info("registered /" + commandName)
			return
		}
		b.log.Error("cannot register /"+commandName, "error", err)
		failure := notify.Classify(err)
		if failure.Outcome == notify.Unauthorised {
			b.down(failure.Reason)
			return
		}
		if failure.Outcome == notify.Refused || !clock.Sleep(ctx, max(pause.NextBackOff(), failure.After)) {
			return
		}
	}
}

func (b *Bot) register(ctx context.Context) error {
	app, err := b.application(ctx)
	if err != nil {
		return err
	}
	return b.api.do(ctx, call{method: http.MethodPut, path: app.commandsPath(), bucket: "commands", body: []command{benchCommand(app)}})
}
