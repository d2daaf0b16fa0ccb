package price

import "benchwatch/internal/bench"

// CachedPercent is how much of the input is taken to be read from the cache.
const CachedPercent = 75

const cachedShare = CachedPercent / 100.0

// Amount is what some requests cost.
type Amount struct {
	USD    float64   // without caching
	Cached bench.Num // with the workload's caching, else the usual; absent without a cache price
	Tier   int       // the long-context threshold that a request passed, or 0
}

// Billed is the amount with caching if the workload states its caching, and else without.
func (a Amount) Billed(w bench.Workload) float64 {
	if w.StatesCaching() && a.Cached.OK {
		return a.Cached.V
	}
	return a.USD
}

// Cost prices one request, or a month's totals.
func Cost(r bench.Rates, w bench.Workload) Amount {
	u := Usage{Input: w.In, Output: w.Out, Requests: 1}
	if w.ID == bench.Totals {
		u.Requests = 0
	}
	rate := RatesAt(r, w.Prompt())
	cost := Amount{USD: Bill(r, u), Tier: rate.Above}
	if w.StatesCaching() {
		u.Cached, u.Written = w.CacheRead, w.CacheWrite
		if rate.CacheRead.OK || rate.CacheWrite.OK {
			cost.Cached = bench.Some(Bill(r, u))
		}
	} else if rate.CacheRead.OK {
		u.Cached = w.In // and then the usual share of that saving, which need not be whole tokens
		cost.Cached = bench.Some(cachedShare*Bill(r, u) + (1-cachedShare)*cost.USD)
	}
	return cost
}

// Monthly prices a month of so many requests a day.
func Monthly(r bench.Rates, w bench.Workload, perDay float64) Amount {
	one, requests := Cost(r, w), perDay*bench.DaysPerMonth
	return Amount{USD: one.USD * requests, Cached: one.Cached.Times(requests), Tier: one.Tier}
}

// Estimate is one row of a table of costs.
type Estimate struct {
	bench.Workload
	USD           bench.Num `json:"usd"`
	Cached        bench.Num `json:"usd_cached"`
	Seconds       bench.Num `json:"seconds"`
	Monthly       bench.Num `json:"usd_month"`
	MonthlyCached bench.Num `json:"usd_month_cached"`
	Tier          int       `json:"tier,omitempty"`     // the long-context threshold that it passes
	TooLong       bool      `json:"too_long,omitempty"` // the seller would refuse it
}

// Estimates prices and times each workload, and a month of it if perDay is above zero. The price
// and the timed configuration may be nil.
func Estimates(p *bench.Price, timed *bench.Configuration, workloads []bench.Workload, perDay float64) []Estimate {
	rows := make([]Estimate, len(workloads))
	for i, w := range workloads {
		row := Estimate{Workload: w}
		isRequest := w.ID != bench.Totals // of a month's tokens, nothing is known of one request
		if timed != nil && isRequest {
			row.Seconds = timed.Speed.Seconds(w)
		}
		if p != nil && isRequest {
			one := Cost(p.Rates, w)
			row.USD, row.Cached, row.Tier = bench.Some(one.USD), one.Cached, one.Tier
		}
		if p != nil && perDay > 0 {
			month := Monthly(p.Rates, w, perDay)
			row.Monthly, row.MonthlyCached = bench.Some(month.USD), month.Cached
		}
		rows[i] = row
	}
	return rows
}
