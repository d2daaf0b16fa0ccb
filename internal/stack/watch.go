package stack

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// watchName is what to type for the item: its offer, or its model where that has the same terms.
func (i Item) watchName() string {
	if i.Found.StandIn {
		return i.Found.Asked.String()
	}
	if w := i.Found.Watch(); w.Offer != (bench.OfferKey{}) {
		return w.Offer.String()
	}
	return i.Found.Model.ID
}

// Command is the chat command that adds the item to a channel's stack.
func (i Item) Command() string {
	words := []string{"watch", i.watchName()}
	w := i.Workload
	if i.PerDay == 0 {
		return strings.Join(words, " ")
	}
	words = append(words, fmt.Sprintf("%d in %d out", w.In, w.Out))
	if w.CacheRead > 0 {
		words = append(words, strconv.Itoa(w.CacheRead), "cached")
	}
	if w.CacheWrite > 0 {
		words = append(words, strconv.Itoa(w.CacheWrite), "written")
	}
	if w.ID == bench.Totals {
		return strings.Join(append(words, "per month"), " ")
	}
	return strings.Join(append(words, fmt.Sprintf("x %.0f/month", i.PerDay*bench.DaysPerMonth)), " ")
}

// howToWatch gives the commands, and the config, that make the items a channel's stack.
func howToWatch(items []Item) []message.Block {
	chat := message.Block{Heading: "To hear of their ends and prices, type in a channel"}
	webhook := message.Block{Heading: "Or give a webhook in config", Lines: []message.Line{message.Text("watch:")}}
	items = slices.DeleteFunc(slices.Clone(items), func(i Item) bool { return i.Found.StandIn && i.Found.Price() == nil }) // they are gone
	if len(items) == 0 {
		return nil
	}
	for _, item := range items {
		chat.Lines = append(chat.Lines, message.Line{{Text: "/bench " + item.Command(), Code: true}})
		webhook.Lines = append(webhook.Lines, message.Line{{Text: "  - " + item.config(), Code: true}})
	}
	return []message.Block{chat, webhook}
}

// config is the item as an entry of a webhook's watch.
func (i Item) config() string {
	fields := []string{fmt.Sprintf("model: %q", i.watchName())}
	requests := int(math.Round(i.PerDay * bench.DaysPerMonth))
	w := i.Workload
	for _, part := range []struct {
		key    string
		tokens int
	}{{"monthly_input", w.In}, {"monthly_output", w.Out}, {"cached", w.CacheRead}, {"written", w.CacheWrite}} {
		if part.tokens > 0 {
			fields = append(fields, fmt.Sprintf("%s: %d", part.key, part.tokens*requests))
		}
	}
	return "{" + strings.Join(fields, ", ") + "}"
}
