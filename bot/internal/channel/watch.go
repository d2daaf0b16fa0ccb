package channel

import (
	"context"
	"slices"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// maxWatches still fits in one message.
const maxWatches = 30

// Watch has the channel hear all news of one model, with the price of the offer that it names.
func Watch(ctx context.Context, r Request) (Outcome, error) {
	u, err := r.Args.Usage()
	if err != nil {
		return Outcome{}, err
	}
	if r.Service == nil {
		return Outcome{}, answer.ErrNoSnapshot
	}
	if len(u.Names()) > 1 {
		return Outcome{}, answer.Refuse("Watch one model at a time.")
	}
	if u.PerDay > 0 || u.Caching.Given {
		u.Workload = u.Workloads()[0] // chat, unless one was given
	}
	p, err := r.Service.FindPurchase(u.Name, func(name string) string { return "watch " + u.For(name) })
	if err == nil && u.Workload.ID != "" {
		err = p.CountsTokens()
	}
	if err != nil {
		return Outcome{}, err
	}
	w := p.Watch()
	w.Workload, w.PerDay = u.Workload, u.PerDay
	out, err := r.add(ctx, func(c *bench.Channel) error {
		switch i := slices.IndexFunc(c.Watches, w.Same); {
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
	out.Message = r.Service.Watching(p, u)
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
		meant, err := r.watched(c.Watches, u.Name)
		c.Watches = slices.DeleteFunc(c.Watches, func(w bench.Watch) bool { return slices.ContainsFunc(meant, w.Same) })
		for _, w := range meant {
			stopped = append(stopped, r.watchName(w))
		}
		return err
	})
	if err != nil {
		return Outcome{}, err
	}
	if !out.Changed {
		return out.say("", message.Text("This channel watches no model, so nothing changed.")), nil
	}
	return out.say("", message.Textf("This channel no longer watches %s.", message.List(stopped))), nil
}

// watched finds the watches that a name stands for. A watched model may be gone from the sources,
// and a name that is ambiguous among all models may be plain among the few watched.
func (r Request) watched(watches []bench.Watch, name string) ([]bench.Watch, error) {
	where := func(keep func(bench.Watch) bool) []bench.Watch {
		return slices.DeleteFunc(slices.Clone(watches), func(w bench.Watch) bool { return !keep(w) })
	}
	typed := strings.ToLower(strings.ReplaceAll(name, " ", "-"))
	meant := where(func(w bench.Watch) bool { return strings.EqualFold(answer.WatchWords(w), typed) })
	switch {
	case len(watches) == 0:
		return nil, errUnchanged
	case typed == "all":
		return slices.Clone(watches), nil
	case len(meant) > 0:
		return meant, nil
	}
	var found price.Found
	if r.Service != nil {
		found = r.Service.Offers.Find(bench.OfferKey{ID: name})
		if p, err := r.Service.FindPurchase(name, func(string) string { return "" }); err == nil {
			found = p.Found
		}
	}
	if found.Model == nil {
		meant = where(func(w bench.Watch) bool {
			return strings.Contains("-"+w.Model+"-", "-"+typed+"-") || slices.Contains(found.Choices, r.model(w.Model))
		})
	} else {
		meant = where(found.Watch().Same)
		if len(meant) == 0 && !found.Special() { // a bare name also means the model's offers
			meant = where(func(w bench.Watch) bool { return w.Model == found.Model.ID })
		}
	}
	refusal := answer.Refuse("Which model do you mean by %s?", command.Quote(name))
	switch len(meant) {
	case 1:
		return meant, nil
	case 0:
		meant = watches
		refusal = answer.Refuse("This channel does not watch %s. Do you mean one of these?", command.Quote(name))
	}
	for _, w := range meant {
		refusal.Or(w.Model, r.watchName(w), "unwatch "+answer.WatchWords(w))
	}
	return nil, refusal
}

// bought finds what a watch pays for. It has no model if no source lists that today.
func (r Request) bought(w bench.Watch) price.Found {
	if r.Service == nil {
		return price.Found{}
	}
	return r.Service.Offers.Watched(w)
}

func (r Request) watchName(w bench.Watch) string {
	if found := r.bought(w); found.Special() {
		return answer.Purchase{Found: found}.Name()
	}
	name := w.Model
	if m := r.model(w.Model); m != nil {
		name = m.Name
	}
	if w.Offer != (bench.OfferKey{}) {
		name += " " + price.Where(w.Offer)
	}
	return name
}
