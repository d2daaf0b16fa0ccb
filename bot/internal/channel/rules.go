package channel

import (
	"context"
	"errors"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/stack"
)

// Rules shows or changes what advice may suggest to the channel.
func Rules(ctx context.Context, r Request) (Outcome, error) {
	q, err := r.Args.Rules()
	if err != nil {
		return Outcome{}, err
	}
	if r.Service == nil {
		return Outcome{}, answer.ErrNoSnapshot
	}
	catalogue := r.Service.Catalogue()
	if !q.Changes {
		out, err := r.read(ctx)
		return out.sayRules(catalogue), err
	}
	out, err := r.change(ctx, nil, func(c *bench.Channel) error {
		old := c.Rules
		if q.Clear {
			old = bench.Rules{}
		}
		rules, err := catalogue.Apply(old, q.TypedRules)
		if err != nil {
			return ruleRefusal(err)
		}
		if rules.Key() == c.Rules.Key() {
			return errUnchanged
		}
		c.Rules, c.Server = rules, r.Guild
		return nil
	})
	if err != nil {
		return Outcome{}, err
	}
	return out.sayRules(catalogue), nil
}

func ruleRefusal(err error) error {
	fault, ok := errors.AsType[*stack.RuleError](err)
	if !ok {
		return err
	}
	refusal := &answer.Refusal{Reason: fault.Reason + " Nothing changed."}
	for _, m := range fault.Choices {
		refusal.Or(m.ID, m.Name, command.Join("rules never", m.ID))
	}
	return refusal
}

func (out Outcome) sayRules(catalogue stack.Catalogue) Outcome {
	rules := out.Channel.Rules
	if rules.IsZero() {
		return out.say("", message.Text("This channel has no rules, so advice may suggest any model."),
			answer.Try("To set some:", "rules only anthropic, openai needs tools"))
	}
	var warning message.Line
	if !catalogue.AllowsAny(rules) {
		warning = message.Line{{Text: "No scored model on sale meets all of them.", Bold: true}}
	}
	return out.say("This channel's rules",
		message.Text(message.Capital(catalogue.Describe(rules))+"."), warning,
		message.Text("They hold for pick, cheaper, stack and news of cheaper models in this channel."),
		answer.Try("To take one away:", "rules drop NAME"), answer.Try("To take all away:", "rules clear"))
}
