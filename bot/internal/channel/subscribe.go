package channel

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

// Subscribe starts, or replaces, the channel's digest or its alerts.
func Subscribe(ctx context.Context, r Request) (Outcome, error) {
	q, err := r.Args.Subscribe()
	if err != nil {
		return Outcome{}, err
	}
	if q.Resume {
		return resume(ctx, r)
	}
	s := q.Subscription
	s.By, s.Since = r.User, r.Now
	s.Labs, err = r.labs(q)
	if err != nil {
		return Outcome{}, err
	}
	s.Boards, err = r.boards(q.Boards)
	if err != nil {
		return Outcome{}, err
	}
	if err := r.checkPing(s.Ping); err != nil {
		return Outcome{}, err
	}
	var old *bench.Subscription
	out, err := r.add(ctx, func(c *bench.Channel) error {
		slot := &c.Digest
		if q.Alerts {
			slot = &c.Alerts
		}
		old = *slot
		*slot = &s
		return nil
	})
	if err != nil {
		return Outcome{}, err
	}
	changed, other := bench.Channel{Digest: &s}, bench.Channel{Alerts: out.Channel.Alerts}
	if q.Alerts {
		changed, other = bench.Channel{Alerts: &s}, bench.Channel{Digest: out.Channel.Digest}
	}
	lines := r.subscriptionLines(changed)
	if old != nil && r.describe(old, q.Alerts) != r.describe(&s, q.Alerts) {
		lines = append(lines, message.Text("It replaces: "+r.describe(old, q.Alerts)))
	}
	lines = append(lines, r.subscriptionLines(other)...)
	return out.say("Subscribed", append(lines, answer.Try("News starts from now. To stop:", "unsubscribe"))...), nil
}

func resume(ctx context.Context, r Request) (Outcome, error) {
	out, err := r.add(ctx, func(c *bench.Channel) error {
		if c.Paused == "" {
			return errUnchanged
		}
		return nil
	})
	if err != nil {
		return Outcome{}, err
	}
	if !out.Changed {
		return out.say("", answer.Try("This channel is not paused. To see what it gets:", "subscriptions")), nil
	}
	return out.say("Resumed", message.Text("The news that was waiting is on its way.")), nil
}

// boards turns words into the ids of boards.
func (r Request) boards(words []string) (ids []string, err error) {
	for _, word := range words {
		var b *bench.Board
		if r.Service != nil {
			b = leaderboard.FindBoard(r.Service.Snapshot, word)
		}
		if b == nil {
			return nil, command.Error("I know no board called " + command.Quote(word) + ".")
		}
		ids = append(ids, b.ID)
	}
	return ids, nil
}

// labs turns the words left over into the ids of labs. An unknown one is refused, since a typo
// would otherwise silence the channel.
func (r Request) labs(q command.Subscribe) ([]string, error) {
	find := func(typed string) (string, bool) {
		if r.Service == nil { // there is nothing to check it against
			id := names.LabOf(typed).ID
			return id, q.LabsNamed && id != ""
		}
		lab, ok := r.Service.Lab(typed)
		return lab.ID, ok
	}
	var ids []string
	for _, typed := range q.Labs {
		words := strings.Fields(typed)
		if _, ok := find(typed); ok {
			words = []string{typed}
		}
		for _, word := range words {
			id, ok := find(word)
			if !ok {
				return nil, r.unknownLab(word, typed, q.LabsNamed)
			}
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

func (r Request) unknownLab(word, typed string, named bool) error {
	if r.Service != nil && !named {
		if m := r.Service.Finder.Find(typed).Model; m != nil {
			return answer.Refuse("%s is a model. To hear of one model, watch it.", m.Name).Or(m.ID, "Watch "+m.Name, "watch "+m.ID)
		}
	}
	reason := "I know no lab called " + command.Quote(word) + "."
	if !named {
		reason = command.Quote(word) + " is not a kind of news, a lab, a category or a time."
	}
	if r.Service != nil {
		if near := answer.Nearest(word, r.Service.Labs(), 1); len(near) > 0 {
			reason += " Do you mean lab " + near[0].ID + "?"
		}
	}
	return command.Error(reason)
}

var (
	slackGroup  = regexp.MustCompile(`^S[A-Z0-9]{2,20}$`)
	discordRole = regexp.MustCompile(`^[0-9]{1,20}$`)
)

// checkPing lets one user group or role through, and nothing that reaches everyone.
func (r Request) checkPing(id string) error {
	if id == "" {
		return nil
	}
	if r.Address.Platform == bench.Slack {
		if slackGroup.MatchString(id) {
			return nil
		}
		return answer.Refuse("A subscription can ping one user group, and not a person, @here, @channel or @everyone. Type @ and pick the group from Slack's list.")
	}
	if !discordRole.MatchString(id) || id == r.Guild {
		return answer.Refuse("A subscription can ping one role, and not a person, @here or @everyone. Pick the role in the ping option.")
	}
	return nil
}

// Unsubscribe stops the digest, the alerts, or everything.
func Unsubscribe(ctx context.Context, r Request) (Outcome, error) {
	q, err := r.Args.Unsubscribe()
	if err != nil {
		return Outcome{}, err
	}
	var stopped []string
	out, err := r.change(ctx, nil, func(c *bench.Channel) error {
		if q.Digest && c.Digest != nil {
			stopped = append(stopped, "the digest")
			c.Digest = nil
		}
		if q.Alerts && c.Alerts != nil {
			stopped = append(stopped, "alerts")
			c.Alerts = nil
		}
		if q.Watches && len(c.Watches) > 0 {
			stopped = append(stopped, "news of "+message.Count(len(c.Watches), "watched model"))
			c.Watches = nil
		}
		if stopped == nil {
			return errUnchanged
		}
		return nil
	})
	if err != nil {
		return Outcome{}, err
	}
	title, lines := "", []message.Line{message.Text("This channel has no such subscription, so nothing changed.")}
	if out.Changed {
		title, lines = "Unsubscribed", []message.Line{message.Textf("This channel no longer gets %s.", message.List(stopped))}
	}
	if left := r.subscriptionLines(out.Channel); left != nil {
		lines = slices.Concat(lines, []message.Line{message.Text("It still gets:")}, left)
	}
	if n := len(out.Channel.Watches); n > 0 {
		lines = append(lines, answer.Try("It still watches "+message.Count(n, "model")+". To stop that too:", "unwatch all"))
	}
	return out.say(title, lines...), nil
}
