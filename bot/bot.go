package bot

import (
	"cmp"
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/question"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/plaintext"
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
	// Past builds an earlier day's snapshot, in the same scope as Snapshot. It gives nil for a day without a run.
	Past    func(context.Context, bench.Day) (*bench.Snapshot, error)
	OnPanic func() // called after a panic in a command has been logged
}

// Bot answers commands. It is safe for concurrent use.
type Bot struct {
	options  Options
	commands map[string]Command // by name and by alias
	limits   userLimits
	past     pastDays

	mu      sync.Mutex
	current *answer.Service // on the snapshot last seen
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
	o.Config = cmp.Or(o.Config, config.Default())
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	return &Bot{options: o, commands: commandsByWord(), limits: newUserLimits()}
}

// Answer runs one command.
func (b *Bot) Answer(ctx context.Context, r Request) (reply Reply) {
	defer b.recoverPanic(r.Text, func() { reply = refuse(errInternal) })
	if r.inChat() {
		leave, refusal := b.limits.admit(ctx, r, b.options.Now())
		if refusal != nil {
			return refuse(refusal)
		}
		defer leave()
	}
	reply = b.route(ctx, r)
	if r.inChat() {
		b.spell(reply.Blocks, r.Channel.Platform)
	}
	return reply
}

// recoverPanic, deferred, makes a panic cost only the one reply.
func (b *Bot) recoverPanic(text string, apologise func()) {
	if v := recover(); v != nil {
		b.options.Log.Error("panic in a command", "command", plaintext.Clip(text, 100), "panic", v, "stack", string(debug.Stack()))
		b.options.OnPanic()
		apologise()
	}
}

// service answers from the newest snapshot. It is nil before the first run.
func (b *Bot) service() *answer.Service {
	s := b.options.Snapshot()
	if s == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.current == nil || b.current.Snapshot != s {
		b.current = b.newService(s)
	}
	return b.current
}

// read reads a question about the newest snapshot. Before the first run it knows no names.
func (b *Bot) read(text string) question.Reading {
	service := b.service()
	if service == nil {
		service = b.newService(&bench.Snapshot{})
	}
	return service.Reader().Read(text, b.options.Now().UTC())
}

func (b *Bot) newService(s *bench.Snapshot) *answer.Service {
	return answer.New(s, b.options.Store, b.options.Config, b.options.Log)
}
