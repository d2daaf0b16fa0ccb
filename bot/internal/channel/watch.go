package channel

import (
	"context"
	"slices"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

// maxWatches still fits in one message.
const maxWatches = 30

// Watch has the channel hear all news of one model.
func Watch(ctx context.Context, r Request) (Outcome, error) {
	u, err := r.Args.Usage()
	if err != nil {
		return Outcome{}, err
	}
	if r.Service == nil {
		return Outcome{}, answer.ErrNoSnapshot
	}
	find := r.Service.Find
	u.Workload = answer.SizeOrChat(u)
	if u.Workload.ID != "" {
		find = r.Service.FindPerToken
	}
	subject, err := find(u.Name, func(name string) string { return "watch " + u.For(name) })
	if err != nil {
		return Outcome{}, err
	}
	w := bench.Watch{Model: subject.ID, Workload: u.Workload, PerDay: u.PerDay}
	out, err := r.add(ctx, func(c *bench.Channel) error {
		switch i := slices.IndexFunc(c.Watches, func(old bench.Watch) bool { return old.Model == w.Model }); {
		case i >= 0:
			c.Watches[i] = w
		case len(c.Watches) >= maxWatches:
			return answer.Refuse("A channel can watch %d models. Unwatch one first, or subscribe to a whole lab.", maxWatches)
		default:
			c.Watches = append(c.Watches, w)
		}
		return nil
	})
	if err != nil {
		return Outcome{}, err
	}
	out.Message = r.Service.Watching(subject, u)
	return out, nil
}

// Unwatch stops the news of one model, or of all that the channel watches.
func Unwatch(ctx context.Context, r Request) (Outcome, error) {
	u, err := r.Args.Usage()
	if err != nil {
		return Outcome{}, err
	}
	var stopped []string
	out, err := r.change(ctx, nil, func(c *bench.Channel) error {
		ids, err := r.watched(c.Watches, u.Name)
		c.Watches = slices.DeleteFunc(c.Watches, func(w bench.Watch) bool { return slices.Contains(ids, w.Model) })
		for _, id := range ids {
			stopped = append(stopped, r.modelName(id))
		}
		return err
	})
	if err != nil {
		return Outcome{}, err
	}
	if !out.Changed {
		return out.say("", message.Text("This channel watches no model, so nothing changed."))
	}
	return out.say("", message.Textf("This channel no longer watches %s.", message.List(stopped)))
}

// watched finds the watches that a name stands for. A watched model may be gone from the sources,
// and a name that is ambiguous among all models may be plain among the few watched.
func (r Request) watched(watches []bench.Watch, name string) ([]string, error) {
	var ids []string
	for _, w := range watches {
		ids = append(ids, w.Model)
	}
	typed := strings.ToLower(strings.ReplaceAll(name, " ", "-"))
	switch {
	case ids == nil:
		return nil, errUnchanged
	case typed == "all":
		return ids, nil
	case slices.Contains(ids, typed):
		return []string{typed}, nil
	}
	var meant []string
	var found names.Found
	if r.Service != nil {
		found = r.Service.Finder.Find(name)
	}
	for _, id := range ids {
		m := r.model(id)
		matches := m == found.Model
		if found.Model == nil {
			matches = strings.Contains("-"+id+"-", "-"+typed+"-") || slices.Contains(found.Choices, m)
		}
		if matches {
			meant = append(meant, id)
		}
	}
	refusal := answer.Refuse("Which model do you mean by %s?", command.Quote(name))
	switch len(meant) {
	case 1:
		return meant, nil
	case 0:
		meant = ids
		refusal = answer.Refuse("This channel does not watch %s. Do you mean one of these?", command.Quote(name))
	}
	for _, id := range meant {
		refusal.Choices = append(refusal.Choices, answer.Choice{ID: id, Name: r.modelName(id), Command: "unwatch " + id})
	}
	return nil, refusal
}
