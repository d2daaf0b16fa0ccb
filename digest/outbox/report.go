package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"benchwatch/store"
)

const channelsNamed = 3 // in an error; the rest are counted

// undelivered says which channels lack news after a flush that began at since, and what happens next.
func (o *Outbox) undelivered(ctx context.Context, since time.Time) error {
	refused, err := o.Store.Refusals(ctx, since)
	if err != nil {
		return err
	}
	var waiting []store.Delivery
	for platform := range o.Senders {
		heads, err := o.Store.Heads(ctx, platform)
		if err != nil {
			return err
		}
		waiting = append(waiting, heads...)
	}
	paused, err := o.paused(ctx, since)
	if err != nil {
		return err
	}
	groups := slices.DeleteFunc([]string{
		o.describe(waiting, "the next run tries again"),
		o.describe(paused, "nothing is sent there until the cause is mended and `benchwatch doctor --send` resumes it"),
		o.describe(refused, "even plain text was refused, so that message is given up"),
	}, func(group string) bool { return group == "" })
	if len(groups) == 0 {
		return nil
	}
	return errors.New("news has not reached " + strings.Join(groups, "; nor "))
}

// paused lists the paused channels that the operator should hear of. A bot's channel that was paused
// before this flush is its members' to mend; a webhook is always the operator's.
func (o *Outbox) paused(ctx context.Context, since time.Time) ([]store.Delivery, error) {
	subscribers, err := o.Store.Paused(ctx)
	if err != nil {
		return nil, err
	}
	var paused []store.Delivery
	for _, s := range subscribers {
		queue, err := o.Store.Queue(ctx, s.Address)
		if err != nil {
			return nil, err
		}
		justPaused := len(queue) > 0 && queue[0].LastTry >= store.At(since)
		if justPaused || s.Platform.IsWebhook() {
			paused = append(paused, store.Delivery{Platform: s.Platform, Channel: s.ID, Reason: "paused: " + s.Paused})
		}
	}
	return paused, nil
}

// describe names this process's channels among stuck, with their reasons, or is "" if there are none.
func (o *Outbox) describe(stuck []store.Delivery, next string) string {
	var channels []string
	for _, d := range stuck {
		if o.Serves(d.Address()) {
			channels = append(channels, fmt.Sprintf("%s (%s)", d.Address(), cmp.Or(d.Reason, "not tried yet")))
		}
	}
	if len(channels) == 0 {
		return ""
	}
	slices.Sort(channels)
	if more := len(channels) - channelsNamed; more > 0 {
		channels = append(channels[:channelsNamed], fmt.Sprint(more, " more"))
	}
	return strings.Join(channels, ", ") + ": " + next
}
