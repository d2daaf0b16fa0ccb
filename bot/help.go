package bot

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

type helpData struct {
	Commands []commandData `json:"commands"`
}

type commandData struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Usage   string `json:"usage"`
	Example string `json:"example"`
}

// details is what help adds about one command: a fact, and a command that shows it.
var details = map[string][][2]string{
	"top": {
		{"The categories are " + answer.List(bench.Categories) + ":", "top math"},
		{"Any board:", "top gpqa"},
		{"Allowing for how hard each board is, which is fairer to new models:", "top by:calibrated"},
		{"Every effort, not only each model's best:", "top all"},
	},
	"model": {
		{"One effort:", "model gpt-5 high"},
		{"Where a number is from, with its date, raw label and payload:", "model gpt-5 on gpqa"},
		{"Where the price is from, and what other sources say:", "model gpt-5 on price"},
	},
	"compare": {
		{"Up to four models, or efforts of one:", "compare gpt-5 high vs low"},
		{"One kind of task:", "compare gpt-5 vs opus 5 on coding"},
	},
	"cost": {
		{"All five workloads (chat, summary, code-edit, agent and extraction):", "cost gpt-5"},
		{"A volume may be per hour, day, week or month:", "cost gpt-5 agent x 2M/month"},
		{"A month's tokens, as your bill gives them:", "cost gpt-5 50M in 10M out per month"},
	},
	"pick":    {{"The price limit is dollars per million tokens, blended 3:1 input to output:", "pick under $0.50 open context 200k"}},
	"cheaper": {{"The saving in dollars a month:", "cheaper gpt-5 agent x 5k/day"}},
	"trend":   {{"Up to four models and 365 days:", "trend gpt-5 vs opus 5 90 days"}},
	"chart": {
		{"An axis is index, calibrated, quality, value, reliability, price, speed, latency, steps, a workload, a category or a board:", "chart agent vs coding"},
		{"More than the frontier set:", "chart top 50"},
	},
	"digest": {{"A date gives all of that day's news:", "digest monday"}},
	"watch":  {{"With a month's tokens, as your bill gives them:", "watch gpt-5 50M in 10M out per month"}},
	"subscribe": {
		{"A daily digest, and new models as soon as they are seen:", "subscribe"},
		{"The kinds are new models, versions, ranks, prices, retirements, rescored and sources:", "subscribe alerts new models, prices"},
		{"Filter by lab, category, open weights, rank and ranking:", "subscribe digest lab openai,anthropic coding top 10 by:calibrated"},
		{"Ping one user group or role:", "subscribe alerts retirements ping @platform-team"},
		{"A channel has one digest and one set of alerts; subscribing again replaces it. To end a pause:", "subscribe resume"},
	},
}

func findCommand(name string) (Command, bool) {
	commands := Commands()
	if i := slices.IndexFunc(commands, func(c Command) bool { return c.Name == cmp.Or(synonyms[name], name) }); i >= 0 {
		return commands[i], true
	}
	return Command{}, false
}

func describe(commands ...Command) helpData {
	var data helpData
	for _, c := range commands {
		data.Commands = append(data.Commands, commandData{c.Name, c.Summary, c.Usage, c.Example})
	}
	return data
}

// help explains the command that the topic opens with, or else lists them all.
func help(topic string, inChat bool) Reply {
	name, _, _ := strings.Cut(strings.ToLower(topic), " ")
	c, ok := findCommand(name)
	if !ok || c.Name == "help" {
		return overview(inChat)
	}
	examples := []message.Line{answer.Try("For example:", c.Example)}
	for _, detail := range details[c.Name] {
		examples = append(examples, answer.Try(detail[0], detail[1]))
	}
	return Reply{Share: "help " + c.Name, Data: describe(c), Message: message.Message{Title: c.Name, Blocks: []message.Block{
		{Lines: []message.Line{message.Text(c.Summary + "."), {{Text: c.Usage, Code: true}}}},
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
	m := message.Message{Title: "What you can ask", Blocks: []message.Block{
		list("", questions()),
		list("News in "+cmp.Or(command.If(inChat, "this channel"), "a Slack or Discord channel"), channelCommands()),
		{Note: true, Lines: []message.Line{message.Text(command.If(!inChat, "Type these after benchwatch ask. ") +
			"No quotes are needed, and names are forgiving: opus 5, gpt5 high.")}},
	}}
	m.Buttons = []message.Button{{Label: "Leaderboard", Command: "top"}, {Label: "New models", Command: "new"}, {Label: "Latest news", Command: "digest"}}
	return Reply{Message: m, Share: "help", Data: describe(Commands()...)}
}
