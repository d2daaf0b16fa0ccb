package bot

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/bot/internal/question"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

const readAsLabel = "Read as"

// maxOffers is how many commands are offered for a question that is unclear.
const maxOffers = 3

// ask takes its words as if they stood alone, but only offers a command that changes the channel.
func (b *Bot) ask(ctx context.Context, r Request, args command.Args) (Reply, error) {
	if args == "" {
		return Reply{}, command.Error("Ask a question.")
	}
	r.Text = throughAsk.ReplaceAllString(r.Text, "") // args has lost its apostrophes
	word, rest := command.Split(r.Text)
	if c, ok := b.commands[word]; ok && !c.onlyReads(rest) {
		text := command.Join(c.Name, string(rest))
		return offer(text, []string{text}, "That would change this channel. To go ahead:"), nil
	}
	return b.understand(ctx, r), nil
}

// throughAsk matches a text up to its first "ask", or all of one in which only Split can find that word.
var throughAsk = regexp.MustCompile(`(?is)^.*?ask|^.*`)

// onlyReads reports whether the command, with these words, is sure to change nothing.
func (c Command) onlyReads(args command.Args) bool {
	isQuestion := slices.ContainsFunc(questions(), func(q Command) bool { return q.Name == c.Name })
	showsSettings := args == "" && slices.Contains([]string{"subscriptions", "stack", "rules"}, c.Name)
	return isQuestion || showsSettings
}

// understand answers a command, or a question in plain words. A command that works keeps its meaning.
// One that is refused may have been the first word of a sentence, as in "price drops".
func (b *Bot) understand(ctx context.Context, r Request) Reply {
	word, args := command.Split(r.Text)
	c, isCommand := b.commands[word]
	if !isCommand {
		return b.answerWords(ctx, r, word, args)
	}
	if b.opensSentence(word, args) {
		if reading := b.read(r.Text); reading.Whole() {
			return b.runReading(ctx, r, reading)
		}
	}
	reply := b.run(ctx, r, c, args)
	refusal, isRefused := reply.Data.(*answer.Refusal)
	if !isRefused || !refusal.Unread || args == "" || c.Name == "ask" || !c.onlyReads(args) {
		return reply
	}
	reading := b.read(r.Text)
	if reading.Whole() {
		second := b.runReading(ctx, r, reading)
		again, isRefusedAgain := second.Data.(*answer.Refusal)
		if !isRefusedAgain || !again.Unread || len(again.Choices) > len(refusal.Choices) {
			return second
		}
	}
	if isAlias := word != c.Name; isAlias && refusal.Choices == nil && !reading.Sure && reading.Commands != nil {
		return offer(command.Join(word, string(args)), reading.Commands, "")
	}
	return reply
}

// opensSentence reports whether a command would take these words and mistake them: top reads "best
// cheap model" as the cheapest, and help takes any topic.
func (b *Bot) opensSentence(word string, args command.Args) bool {
	first, _, _ := strings.Cut(strings.ToLower(string(args)), " ")
	switch word {
	case "best":
		service := b.service()
		return args != "" && service != nil && !service.Ranks(string(args))
	case "help":
		return first == "me" || first == "us"
	}
	return false
}

// answerWords answers text that opens with no command.
func (b *Bot) answerWords(ctx context.Context, r Request, word string, args command.Args) Reply {
	text := command.Join(word, string(args))
	reading := b.read(r.Text)
	if slices.Contains(reading.Ignored, word) {
		if meant := similar(word, args); meant != nil {
			return offer(text, meant, "")
		}
	}
	if reading.Sure {
		return b.runReading(ctx, r, reading)
	}
	if bare, ok := b.bare(text); ok {
		return b.runReading(ctx, r, question.Reading{Commands: []string{bare}})
	}
	if len(reading.Commands) == 0 {
		return offer(text, similar(word, args), "")
	}
	if name, rest := command.Split(reading.Commands[0]); !b.commands[name].onlyReads(rest) {
		return offer(text, reading.Commands, "Words alone change nothing here. To go ahead:")
	}
	return offer(text, reading.Commands, "")
}

// bare reads text that is nothing but a measure, the name of some model, or names with "vs" between them.
func (b *Bot) bare(text string) (string, bool) {
	service := b.service()
	switch {
	case service == nil:
		return "", false
	case service.Ranks(text):
		return "top " + text, true
	case service.Names(text):
		return "model " + text, true
	}
	c, err := command.Args(text).Compare()
	isUnknown := func(name string) bool { return !service.Names(name) && names.ParseEffort(name) == "" }
	return "compare " + text, err == nil && command.Args(text).Versus() && !slices.ContainsFunc(c.Names, isUnknown)
}

// similar lists the commands that a word may be short for, or a typo of.
func similar(word string, args command.Args) (meant []string) {
	const shortest = 3
	for _, c := range Commands() {
		isShortFor := len(word) >= shortest && strings.HasPrefix(c.Name, word)
		if isShortFor || command.IsTypo(word, c.Name) {
			meant = append(meant, command.Join(c.Name, string(args)))
		}
	}
	return meant
}

// runReading runs the likeliest command, under a line that shows it.
func (b *Bot) runReading(ctx context.Context, r Request, reading question.Reading) Reply {
	text := reading.Commands[0]
	name, args := command.Split(text)
	c, ok := b.commands[name]
	if !ok || !c.onlyReads(args) {
		return offer(text, reading.Commands, "")
	}
	reply := b.run(ctx, r, c, args)
	readAs := answer.Try(readAsLabel, reply.Command)
	for _, f := range reading.Families {
		readAs = append(readAs, message.Span{Text: " · " + f.Newest.Name + " is the newest " + command.Quote(f.Typed)})
		reply.Buttons = answer.AddButton(reply.Buttons, "Every "+message.Capital(f.Typed), "top family:"+f.ID)
	}
	if reading.Ignored != nil {
		readAs = append(readAs, message.Span{Text: " · leaving out " + command.Quote(strings.Join(reading.Ignored, " "))})
	}
	lead := []message.Block{note(readAs)}
	if reading.Fact != "" && !reply.Failed {
		if line := b.service().Fact(reading.Model, reading.Fact); line != nil {
			lead = append(lead, message.Block{Lines: []message.Line{line}})
		}
	}
	reply.Blocks = append(lead, reply.Blocks...)
	return reply
}

// offer gives commands as buttons, and runs none. The reason may be left out for text that is unclear.
func offer(text string, commands []string, reason string) Reply {
	refusal := &answer.Refusal{Reason: reason}
	for _, c := range commands[:min(len(commands), maxOffers)] {
		name, _, _ := strings.Cut(c, " ")
		refusal.Or(name, c, c)
	}
	switch {
	case reason != "":
		return refuse(refusal)
	case commands == nil:
		refusal.Reason = "I did not understand " + command.Quote(text) + "."
	default:
		refusal.Reason = "I am not sure about " + command.Quote(text) + ". Do you mean this?"
	}
	return refuse(refusal, tryHelp()...)
}
