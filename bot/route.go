package bot

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/channel"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/message"
)

// askers answer the commands about the data.
var askers = map[string]func(*answer.Service, context.Context, answer.Question) (answer.Answer, error){
	"top":     (*answer.Service).Top,
	"model":   (*answer.Service).Model,
	"compare": (*answer.Service).Compare,
	"cost":    (*answer.Service).Cost,
	"pick":    (*answer.Service).Pick,
	"cheaper": (*answer.Service).Cheaper,
	"why":     (*answer.Service).Why,
	"trend":   (*answer.Service).Trend,
	"chart":   (*answer.Service).Chart,
	"media":   (*answer.Service).Media,
	"new":     (*answer.Service).New,
	"digest":  (*answer.Service).Digest,
	"sources": (*answer.Service).Sources,
}

// orders answer the commands about a channel.
var orders = map[string]func(context.Context, channel.Order) (channel.Outcome, error){
	"subscribe":     channel.Subscribe,
	"unsubscribe":   channel.Unsubscribe,
	"subscriptions": channel.Subscriptions,
	"watch":         channel.Watch,
	"unwatch":       channel.Unwatch,
}

// synonyms are what people try first. None of them changes anything.
var synonyms = map[string]string{
	"": "help", "h": "help", "commands": "help",
	"leaderboard": "top", "best": "top", "ranking": "top", "rankings": "top",
	"info": "model", "show": "model", "price": "cost", "prices": "cost", "pricing": "cost", "costs": "cost",
	"recommend": "pick", "history": "trend", "plot": "chart", "graph": "chart", "news": "digest",
	"source": "sources", "boards": "sources", "status": "sources", "subscription": "subscriptions", "watches": "subscriptions",
}

func isCommand(name string) bool { return name == "help" || askers[name] != nil || orders[name] != nil }

func (b *Bot) route(ctx context.Context, r Request, name string, args command.Args) Reply {
	name = cmp.Or(synonyms[name], name)
	var reply Reply
	var err error
	switch {
	case name == "help":
		return help(string(args), r.inChat())
	case !isCommand(name):
		return b.guess(ctx, r, name, args)
	case strings.EqualFold(string(args), "help"):
		return help(name, r.inChat())
	case askers[name] != nil:
		reply, err = b.ask(ctx, r, name, args)
	default:
		reply, err = b.order(ctx, r, name, args)
	}
	if err == nil {
		return reply
	}
	if refusal, ok := errors.AsType[*answer.Refusal](err); ok {
		return refuse(refusal)
	}
	if slip, ok := errors.AsType[command.Error](err); ok {
		c, _ := findCommand(name)
		return refuse(&answer.Refusal{Reason: string(slip)}, answer.Try("Usage:", c.Usage), answer.Try("For example:", c.Example))
	}
	b.options.Log.Error("cannot answer a command", "command", name, "error", err)
	return refuse(errInternal)
}

func (b *Bot) ask(ctx context.Context, r Request, name string, args command.Args) (Reply, error) {
	desk := b.desk()
	if desk == nil {
		return Reply{}, answer.ErrNoSnapshot
	}
	a, err := askers[name](desk, ctx, answer.Question{Args: args, Paged: r.inChat(), Now: b.options.Now().UTC()})
	return Reply{Message: a.Message, Data: a.Data, Share: command.If(len(a.Command) <= message.MaxCommand, a.Command)}, err
}

func (b *Bot) order(ctx context.Context, r Request, name string, args command.Args) (Reply, error) {
	o := channel.Order{
		Args: args, Address: r.Channel, User: r.User, Guild: r.Guild, Authorise: r.Authorise, Reachable: r.Reachable,
		Now: b.options.Now().UTC(), Desk: b.desk(), Store: b.options.Store,
	}
	if err := o.Check(); err != nil {
		return Reply{}, err
	}
	out, err := orders[name](ctx, o)
	return Reply{Message: out.Message, Data: out.Channel, Announce: out.Changed}, err
}

var errInternal = answer.Refuse("Something went wrong with that command. The operator's log has the details.")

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
