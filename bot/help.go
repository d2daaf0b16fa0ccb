package bot

import (
	"context"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/message"
)

type helpData struct {
	Commands []Command `json:"commands"`
}

// help explains the command that the topic opens with, or else lists them all.
func (b *Bot) help(_ context.Context, r Request, topic command.Args) (Reply, error) {
	word, _, _ := strings.Cut(strings.ToLower(string(topic)), " ")
	if c, ok := b.commands[word]; ok {
		return c.help(r.inChat()), nil
	}
	return overview(r.inChat()), nil
}

func (c Command) help(inChat bool) Reply {
	if c.Name == "help" {
		return overview(inChat)
	}
	examples := []message.Line{answer.Try("For example:", c.Example)}
	for _, tip := range c.tips {
		examples = append(examples, answer.Try(tip.fact, tip.example))
	}
	about := []message.Line{message.Text(c.Summary + "."), {{Text: c.Usage, Code: true}}}
	for _, text := range c.about {
		about = append(about, message.Text(text))
	}
	return Reply{Share: "help " + c.Name, Data: helpData{[]Command{c}}, Message: message.Message{Title: c.Name, Blocks: []message.Block{
		{Lines: about},
		{Lines: examples, Bullets: true},
	}}}
}

func overview(inChat bool) Reply {
	list := func(heading string, commands []Command) message.Block {
		block := message.Block{Heading: heading}
		for _, c := range commands {
			block.Lines = append(block.Lines, message.Line{{Text: c.Example, Code: true}, {Text: " – " + c.Summary}})
		}
		return block
	}
	where, how := "this channel", "No quotes are needed, and names are forgiving: opus 5, gpt5 high."
	if !inChat {
		where = "a Slack or Discord channel"
		how = "Type these after benchwatch ask. " + how
	}
	m := message.Message{Title: "What you can ask", Blocks: []message.Block{
		list("", questions()),
		list("News in "+where, settings()),
		list("The models of "+where, stackCommands()),
		note(message.Text(how)),
	}}
	m.Buttons = []message.Button{{Label: "Leaderboard", Command: "top"}, {Label: "New models", Command: "new"}, {Label: "Latest news", Command: "digest"}}
	return Reply{Message: m, Share: "help", Data: helpData{Commands()}}
}
