package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/channel"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
)

// stackCommands are about what a channel uses, and what it may use.
func stackCommands() []Command {
	return []Command{{
		Name:    "stack",
		Summary: "The models that this channel watches: monthly cost, end dates, and the best change for each",
		Usage:   "stack",
		Example: "stack",
		run:     (*Bot).stack,
	}, {
		Name:    "rules",
		Summary: "Limit what advice may suggest in this channel",
		Usage:   "rules [only LABS or SELLERS] [never NAME] [needs FEATURE] [drop NAME] | clear",
		Example: "rules only anthropic, openai needs tools",
		run:     onChannel(channel.Rules),
		tips: []tip{
			{"A lab's name means its models, and a cloud's name where you buy them:", "rules only anthropic, bedrock"},
			{"To name a lab as the seller:", "rules only sellers anthropic, bedrock"},
			{"The features are " + strings.Join(bench.AllFeatures.Names(), ", ") + ":", "rules needs images"},
			{"A new only replaces the last; never and needs add up. To start again:", "rules clear"},
		},
		Options: []Option{
			{Name: "only", Summary: "The approved labs or sellers, with commas between them", Format: "only %s"},
			{Name: "never", Summary: "A model never to suggest", Kind: ModelOption, Format: "never %s"},
			{Name: "needs", Summary: "A feature that every model must have", Choices: choices(bench.AllFeatures.Names()...), Format: "needs %s"},
			{Name: "drop", Summary: "A lab, seller, model or feature to take out of the rules", Format: "drop %s"},
			{Name: "clear", Summary: "Take all rules away", Kind: FlagOption, Format: "clear"},
		},
	}}
}

// stack answers from the channel that it is typed in, and from no other. Share runs it again in that
// same channel. The terminal has no channel, and names one of the operator's webhooks.
func (b *Bot) stack(ctx context.Context, r Request, args command.Args) (Reply, error) {
	service := b.service()
	if service == nil {
		return Reply{}, answer.ErrNoSnapshot
	}
	if !r.inChat() {
		c, err := webhookNamed(ctx, r, string(args))
		if err != nil {
			return Reply{}, err
		}
		a := service.Stack("The stack of "+c.ID, c)
		return Reply{Message: a.Message, Data: a.Data}, nil
	}
	if args != "" {
		return Reply{}, command.Error("A stack is private to its channel, so stack takes no words: type it there.")
	}
	c, err := b.channelOf(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	a := service.Stack("This channel's stack", c)
	return Reply{Message: a.Message, Data: a.Data, Share: a.Command}, nil
}

// channelOf is the channel that a request was typed in. It is empty for the terminal.
func (b *Bot) channelOf(ctx context.Context, r Request) (bench.Channel, error) {
	if !r.inChat() || b.options.Store == nil {
		return bench.Channel{}, nil
	}
	c, err := b.options.Store.Channel(ctx, r.Channel)
	if err != nil {
		return c, fmt.Errorf("read %s: %w", r.Channel, err)
	}
	return c, nil
}

func webhookNamed(ctx context.Context, r Request, name string) (bench.Channel, error) {
	var all []bench.Channel
	if r.Webhooks != nil {
		var err error
		if all, err = r.Webhooks(ctx); err != nil {
			return bench.Channel{}, err
		}
	}
	all = slices.DeleteFunc(all, func(c bench.Channel) bool { return len(c.Watches) == 0 })
	if len(all) == 0 {
		return bench.Channel{}, answer.Refuse("A stack belongs to a channel: type stack there, after /bench, or give a webhook a watch in the config file. " +
			"benchwatch scan and benchwatch bill report on your own files.")
	}
	refusal := answer.Refuse("Which webhook's stack do you mean?")
	for _, c := range all {
		theOnlyOne := name == "" && len(all) == 1
		if theOnlyOne || strings.EqualFold(c.ID, name) {
			return c, nil
		}
		refusal.Or(c.ID, c.ID, "stack "+c.ID)
	}
	return bench.Channel{}, refusal
}
