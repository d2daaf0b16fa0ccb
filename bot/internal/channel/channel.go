// Package channel answers the commands that show or change what news a channel gets.
package channel

import (
	"context"
	"errors"
	"fmt"
	"time"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/store"
)

// Order is one command about a channel.
type Order struct {
	Args        command.Args
	Address     bench.Address
	User, Guild string
	Now         time.Time
	Desk        *answer.Service // nil before the first run
	Store       *store.Store
	// Authorise and Reachable are those of bot.Request.
	Authorise, Reachable func(context.Context) error
}

// Outcome is the reply to an Order.
type Outcome struct {
	message.Message
	Changed bool
	Channel bench.Channel // as it now stands
}

// errUnchanged ends a change that finds nothing to do.
var errUnchanged = errors.New("unchanged")

// Check refuses an order that has no channel to be about. The commands assume that it has passed.
func (o Order) Check() error {
	switch {
	case o.Address == bench.Address{}:
		return answer.Refuse("That is for a Slack or Discord channel: type it there, after /bench. A webhook takes the same filters and watches under webhooks: in the config file.")
	case o.Store == nil:
		return answer.Refuse("Subscriptions are not kept here.")
	}
	return nil
}

// add is change for an order that asks for news. That shows the channel to be reachable, so it also
// ends a pause.
func (o Order) add(ctx context.Context, edit func(*bench.Channel) error) (Outcome, error) {
	return o.change(ctx, o.Reachable, func(c *bench.Channel) error {
		err := edit(c)
		c.Paused = ""
		c.Server = o.Guild
		return err
	})
}

// change edits the channel in one transaction, if the user may and the further check passes.
func (o Order) change(ctx context.Context, check func(context.Context) error, edit func(*bench.Channel) error) (Outcome, error) {
	for _, check := range []func(context.Context) error{o.Authorise, check} {
		if check == nil {
			continue
		}
		if err := check(ctx); err != nil {
			return Outcome{}, &answer.Refusal{Reason: answer.Sentence(err)}
		}
	}
	var out Outcome
	err := o.Store.UpdateChannel(ctx, o.Address, func(c *bench.Channel) error {
		err := edit(c)
		out.Channel = *c
		return err
	})
	if out.Changed = err == nil; err != nil && !errors.Is(err, errUnchanged) {
		return Outcome{}, fmt.Errorf("change %s: %w", o.Address, err)
	}
	return out, nil
}

// say sets the reply to the lines that are not empty.
func (out Outcome) say(title string, lines ...message.Line) (Outcome, error) {
	block := message.Block{}
	for _, line := range lines {
		if line != nil {
			block.Lines = append(block.Lines, line)
		}
	}
	out.Message = message.Message{Title: title, Blocks: []message.Block{block}}
	return out, nil
}
