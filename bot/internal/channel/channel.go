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

// Request is one command about a channel.
type Request struct {
	Args        command.Args
	Address     bench.Address
	User, Guild string
	Now         time.Time
	Service     *answer.Service // nil before the first run
	Store       *store.Store
	// Authorise and Reachable are those of bot.Request.
	Authorise, Reachable func(context.Context) error
}

// Outcome is the reply to a Request.
type Outcome struct {
	message.Message
	Changed bool
	Channel bench.Channel // as it now stands
}

// errUnchanged ends a change that finds nothing to do.
var errUnchanged = errors.New("unchanged")

// Check refuses a request that has no channel to be about. The commands assume that it has passed.
func (r Request) Check() error {
	switch {
	case r.Address == bench.Address{}:
		return answer.Refuse("That is for a Slack or Discord channel: type it there, after /bench. A webhook takes the same filters and watches under webhooks: in the config file.")
	case r.Store == nil:
		return answer.Refuse("Subscriptions are not kept here.")
	}
	return nil
}

// add is change for a request that asks for news. That shows the channel to be reachable, so it also
// ends a pause.
func (r Request) add(ctx context.Context, edit func(*bench.Channel) error) (Outcome, error) {
	return r.change(ctx, r.Reachable, func(c *bench.Channel) error {
		err := edit(c)
		c.Paused = ""
		c.Server = r.Guild
		return err
	})
}

// change edits the channel in one transaction, if the user may and the further check passes.
func (r Request) change(ctx context.Context, check func(context.Context) error, edit func(*bench.Channel) error) (Outcome, error) {
	for _, check := range []func(context.Context) error{r.Authorise, check} {
		if check == nil {
			continue
		}
		if err := check(ctx); err != nil {
			return Outcome{}, &answer.Refusal{Reason: answer.Sentence(err)}
		}
	}
	var out Outcome
	err := r.Store.UpdateChannel(ctx, r.Address, func(c *bench.Channel) error {
		err := edit(c)
		out.Channel = *c
		return err
	})
	out.Changed = err == nil
	if err != nil && !errors.Is(err, errUnchanged) {
		return Outcome{}, fmt.Errorf("change %s: %w", r.Address, err)
	}
	return out, nil
}

// say sets the reply to the lines that are not empty.
func (out Outcome) say(title string, lines ...message.Line) Outcome {
	out.Message = message.Message{Title: title, Blocks: []message.Block{{Lines: answer.Filled(lines...)}}}
	return out
}

// read is the channel as it stands.
func (r Request) read(ctx context.Context) (Outcome, error) {
	c, err := r.Store.Channel(ctx, r.Address)
	if err != nil {
		return Outcome{}, fmt.Errorf("read %s: %w", r.Address, err)
	}
	return Outcome{Channel: c}, nil
}
