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
		return refuse(answer.Refuse("That is too long for a command: the most is %d characters.", maxText), tryHelp()...)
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

// A query is a question about the data.
type query func(*answer.Service, context.Context, answer.Question) (answer.Answer, error)

// onData makes the handler of a query.
func onData(ask query) handler {
	return func(b *Bot, ctx context.Context, r Request, args command.Args) (Reply, error) {
		return ask.reply(ctx, b.service(), b.question(r, args))
	}
}

// onAdvice is onData for a query whose answer obeys the channel's rules.
func onAdvice(ask query) handler {
	return func(b *Bot, ctx context.Context, r Request, args command.Args) (Reply, error) {
		c, err := b.channelOf(ctx, r)
		if err != nil {
			return Reply{}, err
		}
		q := b.question(r, args)
		q.Rules = c.Rules
		return ask.reply(ctx, b.service(), q)
	}
}

func (b *Bot) question(r Request, args command.Args) answer.Question {
	return answer.Question{Args: args, Paged: r.inChat(), Undrawn: r.Undrawn, Now: b.options.Now().UTC()}
}

// reply asks a service, which is nil before the first run.
func (ask query) reply(ctx context.Context, service *answer.Service, q answer.Question) (Reply, error) {
	if service == nil {
		return Reply{}, answer.ErrNoSnapshot
	}
	a, err := ask(service, ctx, q)
	return Reply{Message: a.Message, Data: a.Data, Command: a.Command, Share: shareable(a.Command)}, err
}

// shareable is the command, or "" if it is too long for a button.
func shareable(command string) string {
	if len(command) > message.MaxCommand {
		return ""
	}
	return command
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

// note is a line of small print.
func note(line message.Line) message.Block {
	return message.Block{Note: true, Lines: []message.Line{line}}
}

func tryHelp() []message.Line {
	return []message.Line{answer.Try("Try, for example:", "top 5 coding"), answer.Try("For every command:", "help")}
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
