package usage

import (
	"math"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// perMillion is the number of tokens that a rate is for.
const perMillion = 1e6

// rounding is the most that two amounts written to six places can differ by chance, in dollars.
const rounding = 2e-6

// inferWrites fills in a request's cache writes, for which OpenRouter's export has no column. It gives
// what caching added to the cost: the surcharge on writes, less the saving on reads. t has the
// request's cost without caching.
func inferWrites(u *price.Usage, rate bench.Tier, t *Totals, added float64) (storage float64) {
	if !rate.CacheWrite.OK {
		return 0
	}
	saved := float64(u.Cached) * (rate.Input - rate.CacheRead.Or(bench.Some(rate.Input)).V) / perMillion
	if rate.CacheWrite.V < rate.Input {
		// Such a price, as Gemini's, is for storing what is then read. Either all of it was stored or none.
		storage = float64(u.Cached) * rate.CacheWrite.V / perMillion
		if math.Abs(t.Uncached-saved+storage-(t.BilledUncached+added)) < rounding {
			return storage
		}
		return 0
	}
	if rate.CacheWrite.V == rate.Input || t.BilledUncached <= 0 {
		return 0
	}
	// The price may have changed since, so what was added is carried to today's.
	surcharge := perMillion * (added*t.Uncached/t.BilledUncached + saved)
	uncached := float64(u.Input - u.Cached)
	tokens := surcharge / (rate.CacheWrite.V - rate.Input)
	const slack = 1.1 // well over all of the input means the dearer writes that last an hour
	if tokens > slack*uncached && rate.CacheWriteHour.V > rate.CacheWrite.V {
		u.WrittenHour = int(math.Round(min(surcharge/(rate.CacheWriteHour.V-rate.Input), uncached)))
	} else if surcharge > perMillion*rounding {
		u.Written = int(math.Round(min(tokens, uncached)))
	}
	return 0
}
