package bot

import (
	"cmp"
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/store"
)

// maxText is the longest command, in characters. The longest of any use has about 250.
const maxText = 500

// Options are what a Bot answers from. Each may be left out.
type Options struct {
	Snapshot func() *bench.Snapshot // gives nil before the first run
	Store    *store.Store           // without it there is no history, and no subscriptions
	Config   *config.Config
	Now      func() time.Time
	Log      *slog.Logger
	OnPanic  func() // called after a panic in a command has been logged
}

// Bot answers commands. It is safe for concurrent use.
type Bot struct {
	options Options
	users   users

	mu     sync.Mutex
	opened *answer.Service // on the snapshot last seen
}

// New makes a Bot.
func New(o Options) *Bot {
	if o.Snapshot == nil {
		o.Snapshot = func() *bench.Snapshot { return nil }
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.OnPanic == nil {
		o.OnPanic = func() {}
	}
	o.Config, o.Log = cmp.Or(o.Config, config.Default()), cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	return &Bot{options: o, users: newUsers()}
}

// Answer runs one command.
func (b *Bot) Answer(ctx context.Context, r Request) (reply Reply) {
	defer b.survive(r.Text, func() { reply = refuse(errInternal) })
	if r.inChat() {
		leave, refusal := b.users.admit(ctx, r, b.options.Now())
		if refusal != nil {
			return refuse(refusal)
		}
		defer leave()
	}
	if message.Length(r.Text) > maxText {
		reply = refuse(answer.Refuse("That is too long for a command: the most is %d characters.", maxText), tryHelp()...)
	} else {
		name, args := command.Split(r.Text)
		reply = b.route(ctx, r, name, args)
	}
	if r.inChat() {
		spell(reply.Blocks, r.Channel.Platform)
	}
	return reply
}

// survive, deferred, makes a panic cost only the one reply.
func (b *Bot) survive(text string, apologise func()) {
	if v := recover(); v != nil {
		b.options.Log.Error("panic in a command", "command", message.Clip(text, 100), "panic", v, "stack", string(debug.Stack()))
		b.options.OnPanic()
		apologise()
	}
}

// desk is nil before the first run.
func (b *Bot) desk() *answer.Service {
	s := b.options.Snapshot()
	if s == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.opened == nil || b.opened.Snapshot != s {
		b.opened = answer.New(s, b.options.Store, b.options.Config, b.options.Log)
	}
	return b.opened
}

func (r Request) inChat() bool { return r.Channel != bench.Address{} }
