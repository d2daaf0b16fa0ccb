package stack

import (
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
	"benchwatch/internal/usage"
)

// billedItems makes one item of each offer that has a price, with its usage scaled to a month.
func billedItems(lines []usage.Line) []Item {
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
