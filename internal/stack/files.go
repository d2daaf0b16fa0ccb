package stack

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
	"benchwatch/internal/scan"
	"benchwatch/internal/usage"
)

// Scanned makes one item of each offer that a scan found.
func Scanned(places []scan.Place) []Item {
	var items []Item
	seen := map[string]bool{}
	for _, p := range places {
		if p.Found.Model == nil {
			continue
		}
		item := Item{Name: p.ID, Found: p.Found}
		if name := item.watchName(); !seen[name] {
			seen[name] = true
			items = append(items, item)
		}
	}
	return items
}

// Billed makes one item of each offer that has a price, with its usage scaled to a month.
func Billed(lines []usage.Line) []Item {
	var items []Item
	var months []month
	for _, line := range lines {
		if !line.USD.OK {
			continue
		}
		item := Item{Found: line.Found}
		item.Name = item.watchName()
		i := slices.IndexFunc(items, func(other Item) bool { return other.Name == item.Name })
		if i < 0 {
			i, items, months = len(items), append(items, item), append(months, month{})
		}
		share := bench.DaysPerMonth / float64(line.Days)
		months[i].add(line.Tokens, share)
		items[i].Monthly = items[i].Monthly.Plus(line.USD.Times(share))
	}
	for i := range items {
		items[i].Workload, items[i].PerDay = months[i].volume()
	}
	return items
}

// month is a month's tokens and requests.
type month struct {
	in, out, cached, written, requests float64
	uncounted                          bool // some of the requests are not known
}

func (m *month) add(u price.Usage, share float64) {
	m.in += share * float64(u.Input)
	m.out += share * float64(u.Output)
	m.cached += share * float64(u.Cached)
	m.written += share * float64(u.Written+u.WrittenHour)
	m.requests += share * float64(u.Requests)
	m.uncounted = m.uncounted || u.Requests == 0
}

// volume is the mean request where that is known, since its size decides tiers, caching and what model can take it.
func (m month) volume() (w bench.Workload, perDay float64) {
	requests := max(1, math.Round(m.requests))
	w.ID = "custom"
	if m.uncounted {
		requests, w.ID = 1, bench.Totals
	}
	mean := func(tokens float64) int { return int(math.Round(tokens / requests)) }
	w.In, w.Out, w.CacheRead = mean(m.in), mean(m.out), mean(m.cached)
	w.CacheWrite = min(mean(m.written), w.In-w.CacheRead)
	if w.In+w.Out == 0 {
		return bench.Workload{}, 0
	}
	return w, requests / bench.DaysPerMonth
}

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

// HowToWatch gives the commands, and the config, that make the items a channel's stack.
func HowToWatch(items []Item) []message.Block {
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
