package bot

import (
	"context"
	"slices"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/syntax"
)

// guess answers text that opens with no command: "gpt-5", "coding", "a vs b", a slip or a sentence.
func (b *Bot) guess(ctx context.Context, r Request, word string, args syntax.Args) Reply {
	text := syntax.Join(word, string(args))
	if count, ok := strings.CutPrefix(word, "top"); ok && strings.Trim(count, "0123456789") == "" {
		return b.route(ctx, r, "top", syntax.Args(syntax.Join(count, string(args))))
	}
	desk := b.desk()
	if word == "cheapest" || word == "fastest" || desk != nil && desk.Ranks(text) {
		return b.route(ctx, r, "top", syntax.Args(text))
	}
	meant := slips(word, args)
	switch {
	case meant != nil || desk == nil:
	case syntax.Args(text).Versus():
		return b.route(ctx, r, "compare", syntax.Args(text))
	case desk.Names(text):
		return b.route(ctx, r, "model", syntax.Args(text))
	}
	advice := tryHelp()
	if c, about, ok := readSentence(text); ok {
		advice[0] = answer.Try("Try, for example:", c.Example)
		if meant == nil && (about == "" || desk != nil && (desk.Ranks(about) || desk.Names(about))) {
			meant = []answer.Choice{commandChoice(c, about)}
		}
	}
	refusal := answer.Refuse("I did not understand %s.%s", syntax.Quote(text), syntax.If(meant != nil, " Do you mean this?"))
	refusal.Choices = meant
	return refuse(refusal, advice...)
}

// slips is the commands that a word may be short for, or a slip of.
func slips(word string, args syntax.Args) (meant []answer.Choice) {
	for _, c := range Commands() {
		if answer.IsSlip(word, c.Name) || len(word) >= 3 && strings.HasPrefix(c.Name, word) {
			meant = append(meant, commandChoice(c, string(args)))
		}
	}
	return meant
}

func commandChoice(c Command, args string) answer.Choice {
	command := syntax.Join(c.Name, args)
	return answer.Choice{ID: c.Name, Name: command, Command: command}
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
	return c, syntax.Join(rest...), found
}
