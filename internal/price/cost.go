package price

import "benchwatch/internal/bench"

// cachedShare is how much of the input is taken to be read from the cache.
const cachedShare = 0.75

// Amount is what some requests cost.
type Amount struct {
	USD    float64
	Cached bench.Num // the same with caching; absent without a cache price
	Tier   int       // the long-context threshold that a request passed, or 0
}

// Cost prices one request, at the highest long-context tier that it passes.
func Cost(r bench.Rates, w bench.Workload) Amount {
	rate := bench.Tier{Input: r.Input, Output: r.Output, CacheRead: r.CacheRead}
	for _, t := range r.Tiers {
		if w.Prompt() > t.Above {
			rate = t
		}
	}
	usd := func(input float64) float64 { return (float64(w.In)*input + float64(w.Out)*rate.Output) / 1e6 }
	cost := Amount{USD: usd(rate.Input), Tier: rate.Above}
	if rate.CacheRead.OK {
		cost.Cached = bench.Some(usd(cachedShare*rate.CacheRead.V + (1-cachedShare)*rate.Input))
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
	Tier          int       `json:"tier,omitempty"` // the long-context threshold that it passes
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
