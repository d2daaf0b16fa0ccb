package bot

import (
	"context"
	"errors"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/channel"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// route answers a request with the command that its text names, or seems to mean.
func (b *Bot) route(ctx context.Context, r Request) Reply {
	if plaintext.Length(r.Text) > maxText {
		return refuse(answer.Refuse("That is too long for a command: the most is %d characters.", maxText), tryHelp(firstExample)...)
	}
	text, format := cutFormat(r.Text)
	if format == "" {
		return b.understand(ctx, r)
	}
	r.Text = text
	return export(b.understand(ctx, r), format)
}

// run answers with a command, and notes which it was.
func (b *Bot) run(ctx context.Context, r Request, c Command, args command.Args) Reply {
	reply := b.call(ctx, r, c, args)
	if reply.Command == "" && c.Name != "ask" {
		reply.Command = command.Join(c.Name, string(args))
	}
	return reply
}

func (b *Bot) call(ctx context.Context, r Request, c Command, args command.Args) Reply {
	if strings.EqualFold(string(args), "help") {
		return c.help(r.inChat())
	}
	reply, err := c.run(b, ctx, r, args)
	if err == nil {
		return reply
	}
	if refusal, ok := errors.AsType[*answer.Refusal](err); ok {
		return refuse(refusal)
	}
	if cause, ok := errors.AsType[command.Error](err); ok {
		return refuse(&answer.Refusal{Reason: string(cause), Unread: true}, answer.Try("Usage:", c.Usage), answer.Try("For example:", c.Example))
	}
	b.options.Log.Error("cannot answer a command", "command", c.Name, "error", err)
	return refuse(errInternal)
}

// onData makes the handler of a question about the data.
func onData(ask func(*answer.Service, context.Context, answer.Question) (answer.Answer, error)) handler {
	return func(b *Bot, ctx context.Context, r Request, args command.Args) (Reply, error) {
		service := b.service()
		if service == nil {
			return Reply{}, answer.ErrNoSnapshot
		}
		a, err := ask(service, ctx, answer.Question{Args: args, Paged: r.inChat(), Now: b.options.Now().UTC()})
		reply := Reply{Message: a.Message, Data: a.Data, Command: a.Command}
		if len(a.Command) <= message.MaxCommand {
			reply.Share = a.Command
		}
		return reply, err
	}
}

// onChannel makes the handler of a command about the channel that it is typed in.
func onChannel(do func(context.Context, channel.Request) (channel.Outcome, error)) handler {
	return func(b *Bot, ctx context.Context, r Request, args command.Args) (Reply, error) {
		request := channel.Request{
			Args: args, Address: r.Channel, User: r.User, Guild: r.Guild, Authorise: r.Authorise, Reachable: r.Reachable,
			Now: b.options.Now().UTC(), Service: b.service(), Store: b.options.Store,
		}
		if err := request.Check(); err != nil {
			return Reply{}, err
		}
		out, err := do(ctx, request)
		return Reply{Message: out.Message, Data: out.Channel, Announce: out.Changed}, err
	}
}

var errInternal = answer.Refuse("Something went wrong with that command. The operator's log has the details.")

const firstExample = "top 5 coding"

func tryHelp(example string) []message.Line {
	return []message.Line{answer.Try("Try, for example:", example), answer.Try("For every command:", "help")}
}

// maxButtons is two rows in Discord.
const maxButtons = 10

// refuse says why there is no answer, and what to do instead.
func refuse(r *answer.Refusal, advice ...message.Line) Reply {
	reply := Reply{Message: message.Say(r.Reason), Failed: true, Data: r}
	choices := message.Block{Bullets: true}
	for _, c := range r.Choices {
		line := answer.Try(c.Name+":", c.Command)
		if c.Name == c.Command {
			line = line[1:]
		}
		choices.Lines = append(choices.Lines, line)
		if len(reply.Buttons) < maxButtons {
			reply.Buttons = answer.AddButton(reply.Buttons, c.Name, c.Command)
		}
	}
	if choices.Lines != nil {
		reply.Blocks = append(reply.Blocks, choices)
	}
	if advice != nil {
		reply.Blocks = append(reply.Blocks, message.Block{Lines: advice})
	}
	return reply
}
