package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// keptDays is how many past snapshots stay in memory, so that turning a page builds none.
const keptDays = 2

// runsWithinDays is how far back a run may be that stands in for a day without one.
const runsWithinDays = 8

// pastDays builds one past snapshot at a time, and keeps the latest few.
type pastDays struct {
	mu   sync.Mutex
	asOf *answer.Service // a newer snapshot may have been scored another way, and ends them
	kept []*answer.Service
}

// top is the leaderboard of today, or of the day named.
func (b *Bot) top(ctx context.Context, r Request, args command.Args) (Reply, error) {
	args, day := args.CutDay(b.options.Now().UTC())
	top, q, today := query((*answer.Service).Top), b.question(r, args), b.service()
	if today == nil || day == "" || day == today.Snapshot.Date {
		return top.reply(ctx, today, q)
	}
	then, err := b.serviceOn(ctx, day, today)
	if err != nil {
		return Reply{}, err
	}
	reply, err := top.reply(ctx, then, q)
	if err != nil {
		return Reply{}, err
	}
	if !strings.HasPrefix(reply.Command, "top") {
		return Reply{}, answer.Refuse("Only a leaderboard of language models, without a price limit, can be had for a past day.")
	}
	if then.Snapshot.Date != day {
		reply.Blocks = append(reply.Blocks, note(message.Textf("There was no run on %s, so this is the last one before it.", day)))
	}
	on := "on " + string(then.Snapshot.Date)
	reply.Title = command.Join(reply.Title, on)
	for _, block := range reply.Blocks { // what the small print suggests is of that day too
		for _, line := range block.Lines {
			for i, span := range line {
				if span.Code && strings.HasPrefix(span.Text, "top") {
					line[i].Text += " " + on
				}
			}
		}
	}
	return reply.qualified(on), nil
}

func (b *Bot) serviceOn(ctx context.Context, day bench.Day, today *answer.Service) (*answer.Service, error) {
	if day > today.Snapshot.Date {
		return nil, answer.Refuse("There is no leaderboard for %s: the newest is of %s.", day, today.Snapshot.Date)
	}
	if b.options.Past == nil {
		return nil, answer.ErrNoHistory
	}
	past := &b.past
	past.mu.Lock()
	defer past.mu.Unlock()
	if past.asOf != today {
		past.asOf, past.kept = today, nil
	}
	for back := range runsWithinDays {
		service, err := b.builtOn(ctx, day.Add(-back))
		if service != nil || err != nil {
			return service, err
		}
	}
	return nil, answer.Refuse("There was no run on %s or in the week before, so there is no leaderboard for it.", day)
}

// builtOn gives nil for a day without a run. The caller holds the lock.
func (b *Bot) builtOn(ctx context.Context, day bench.Day) (*answer.Service, error) {
	kept := b.past.kept
	if i := slices.IndexFunc(kept, func(s *answer.Service) bool { return s.Snapshot.Date == day }); i >= 0 {
		return kept[i], nil
	}
	s, err := b.options.Past(ctx, day)
	if err != nil {
		return nil, fmt.Errorf("build the snapshot of %s: %w", day, err)
	}
	if s == nil {
		return nil, nil
	}
	service := b.newService(s)
	b.past.kept = append([]*answer.Service{service}, kept[:min(len(kept), keptDays-1)]...)
	return service, nil
}
