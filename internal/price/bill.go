package price

import "benchwatch/internal/bench"

// Usage is the tokens of one request, or the sum of several.
type Usage struct {
	Input       int // all of it, with what is read from the cache or written to it
	Cached      int // of Input, read from the cache
	Written     int // of Input, written to the cache for five minutes
	WrittenHour int // of Input, written to it for an hour
	Output      int // all of it, with reasoning
	Reasoning   int // of Output
	// Requests decides the fee and, by the mean input, the tier. Zero is unknown: no fee and no tier.
	Requests int
}

// Bill prices a usage in USD. Tokens of a kind that has no rate pay that of plain input or output.
func Bill(r bench.Rates, u Usage) float64 {
	prompt := 0
	if u.Requests > 0 {
		prompt = u.Input / u.Requests
	}
	rate := RatesAt(r, prompt)
	input, output := bench.Some(rate.Input), bench.Some(rate.Output)
	written := rate.CacheWrite.Or(input)
	perMillion := float64(max(0, u.Input-u.Cached-u.Written-u.WrittenHour))*rate.Input +
		float64(u.Cached)*rate.CacheRead.Or(input).V +
		float64(u.Written)*written.V +
		float64(u.WrittenHour)*rate.CacheWriteHour.Or(written).V +
		float64(max(0, u.Output-u.Reasoning))*rate.Output +
		float64(u.Reasoning)*rate.Reasoning.Or(output).V
	return perMillion/1e6 + float64(u.Requests)*r.RequestFee
}

// RatesAt gives the rates of a request with so many input tokens: those of the highest tier that it
// passes, and what that omits from the tiers below.
func RatesAt(r bench.Rates, prompt int) bench.Tier {
	rate := bench.Tier{
		Input: r.Input, Output: r.Output, Reasoning: r.Reasoning,
		CacheRead: r.CacheRead, CacheWrite: r.CacheWrite, CacheWriteHour: r.CacheWriteHour,
	}
	for _, t := range r.Tiers {
		if prompt > t.Above {
			rate = fillTier(t, rate)
		}
	}
	return rate
}

// fillTier takes from other the rates that t lacks.
func fillTier(t, other bench.Tier) bench.Tier {
	t.CacheRead, t.Reasoning = t.CacheRead.Or(other.CacheRead), t.Reasoning.Or(other.Reasoning)
	t.CacheWrite, t.CacheWriteHour = t.CacheWrite.Or(other.CacheWrite), t.CacheWriteHour.Or(other.CacheWriteHour)
	return t
}

// AllReasoning gives the rates if every output token were one of reasoning, and reports whether they are dearer.
func AllReasoning(r bench.Rates) (bench.Rates, bool) {
	if r.Reasoning.V <= r.Output {
		return r, false
	}
	tiers := make([]bench.Tier, len(r.Tiers))
	for i, t := range r.Tiers {
		t.Output = max(t.Output, RatesAt(r, t.Above+1).Reasoning.V)
		tiers[i] = t
	}
	r.Output, r.Tiers = r.Reasoning.V, tiers
	return r, true
}
