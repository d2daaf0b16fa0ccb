package bot

import (
	"context"
	"log/slog"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
)

// Options are what a Bot answers from.
type Options struct {
	Snapshot func() *bench.Snapshot // gives nil before the first run
	Store    interface {
		Channel(context.Context, bench.Address) (bench.Channel, error)
	}
	Config *config.Config
	Now    func() time.Time
	Log    *slog.Logger
}

// Bot answers commands. It is safe for concurrent use.
type Bot struct{ options Options }

// New makes a Bot.
func New(o Options) *Bot { return &Bot{options: o} }

// Answer lists the commands.
func (b *Bot) Answer(context.Context, Request) Reply {
	var lines []message.Line
	for _, c := range Commands() {
		lines = append(lines, message.Line{{Text: c.Example, Code: true}, {Text: " " + c.Summary}})
	}
	return Reply{Message: message.Message{Title: "Commands", Blocks: []message.Block{{Lines: lines}}}}
}

// Suggest completes a partly typed option.
func (b *Bot) Suggest(OptionKind, string) []Choice { return nil }
