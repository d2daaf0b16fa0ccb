package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
)

// Command defines one command for every platform. Routing, help, the guess at a typo and Discord's
// registration all follow from it.
type Command struct {
	Name    string   `json:"name"`
	Summary string   `json:"summary"` // at most 100 characters
	Usage   string   `json:"usage"`
	Example string   `json:"example"`
	Options []Option `json:"-"` // required ones first

	aliases []string // what people try first; none may stand for a command that changes anything
	about   []string // what help adds after the usage: all that the small print of an answer has no room for
	tips    []tip    // what help adds after the example
	run     handler
}

// A tip is a fact about a command, and an example that shows it.
type tip struct{ fact, example string }

// A handler parses a command's words and answers. The user reads a command.Error or an
// *answer.Refusal; any other error is only logged.
type handler func(b *Bot, ctx context.Context, r Request, args command.Args) (Reply, error)

// Commands defines every command, in the order that help lists them.
func Commands() []Command { return slices.Concat(questions(), settings(), stackCommands()) }

// commandsByWord finds each command by its name and by its aliases.
func commandsByWord() map[string]Command {
	byWord := map[string]Command{}
	for _, c := range Commands() {
		byWord[c.Name] = c
		for _, alias := range c.aliases {
			byWord[alias] = c
		}
	}
	return byWord
}

// Text writes the command as a user would type it, from its options' values by name. A flag's
// value is "true".
func (c Command) Text(values map[string]string) string {
	words := []string{c.Name}
	for _, o := range c.Options {
		value := strings.TrimSpace(values[o.Name])
		switch {
		case o.Kind == FlagOption && value == "true":
			words = append(words, o.Format)
		case o.Kind != FlagOption && value != "":
			words = append(words, fmt.Sprintf(o.Format, value))
		}
	}
	return strings.Join(words, " ")
}
