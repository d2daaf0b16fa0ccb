package bot

import (
	"context"
	"slices"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
)

// guess answers text that opens with no command: "gpt-5", "coding", "a vs b", a slip or a sentence.
func (b *Bot) guess(ctx context.Context, r Request, word string, args command.Args) Reply {
	text := command.Join(word, string(args))
	if count, ok := strings.CutPrefix(word, "top"); ok && strings.Trim(count, "0123456789") == "" {
		return b.route(ctx, r, "top", command.Args(command.Join(count, string(args))))
	}
	desk := b.desk()
	if word == "cheapest" || word == "fastest" || desk != nil && desk.Ranks(text) {
		return b.route(ctx, r, "top", command.Args(text))
	}
	meant := slips(word, args)
	switch {
	case meant != nil || desk == nil:
	case command.Args(text).Versus():
		return b.route(ctx, r, "compare", command.Args(text))
	case desk.Names(text):
		return b.route(ctx, r, "model", command.Args(text))
	}
	advice := tryHelp()
	if c, about, ok := readSentence(text); ok {
		advice[0] = answer.Try("Try, for example:", c.Example)
		if meant == nil && (about == "" || desk != nil && (desk.Ranks(about) || desk.Names(about))) {
			meant = []answer.Choice{commandChoice(c, about)}
		}
	}
	refusal := answer.Refuse("I did not understand %s.%s", command.Quote(text), command.If(meant != nil, " Do you mean this?"))
	refusal.Choices = meant
	return refuse(refusal, advice...)
}

// slips is the commands that a word may be short for, or a slip of.
func slips(word string, args command.Args) (meant []answer.Choice) {
	for _, c := range Commands() {
		if answer.IsSlip(word, c.Name) || len(word) >= 3 && strings.HasPrefix(c.Name, word) {
			meant = append(meant, commandChoice(c, string(args)))
		}
	}
	return meant
}

func commandChoice(c Command, args string) answer.Choice {
	text := command.Join(c.Name, args)
	return answer.Choice{ID: c.Name, Name: text, Command: text}
}

var smallTalk = strings.Fields("what whats which how much is are does do the a me of for at please model models")

// readSentence finds the first command in text such as "how much does gpt-5 cost", and what it is about.
func readSentence(text string) (c Command, about string, found bool) {
	var rest []string
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if slices.Contains(smallTalk, word) {
			continue
		}
		if named, ok := findCommand(word); ok && !found && named.Name != "help" {
			c, found = named, true
		} else {
			rest = append(rest, word)
		}
	}
	return c, command.Join(rest...), found
}
