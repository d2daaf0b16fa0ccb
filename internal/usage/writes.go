package usage

import (
	"math"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// rounding is the most that two amounts written to six places can differ by chance, in dollars.
const rounding = 2e-6

// inferWrites fills in a request's cache writes, for which OpenRouter's export has no column. It gives
// what caching added to the cost: the surcharge on writes, less the saving on reads. billed is the
// cost of the tokens, with that in it.
func inferWrites(u *price.Usage, rates *bench.Rates, billed, added float64) (storage float64) {
	rate := price.RatesAt(*rates, u.Input)
	if !rate.CacheWrite.OK {
		return 0
	}
	saved := float64(u.Cached) * (rate.Input - rate.CacheRead.Or(bench.Some(rate.Input)).V) / 1e6
	plain := (float64(u.Input)*rate.Input + float64(u.Output)*rate.Output) / 1e6
	if rate.CacheWrite.V < rate.Input {
		// Such a price, as Gemini's, is for storing what is then read. Either all of it was stored or none.
		storage = float64(u.Cached) * rate.CacheWrite.V / 1e6
		if math.Abs(plain-saved+storage-billed) < rounding {
			return storage
		}
		return 0
	}
	if rate.CacheWrite.V == rate.Input || billed <= added {
		return 0
	}
	// The price may have changed since, so what was added is carried to today's.
	surcharge := 1e6 * (added*plain/(billed-added) + saved)
	uncached := float64(u.Input - u.Cached)
	tokens := surcharge / (rate.CacheWrite.V - rate.Input)
	const slack = 1.1
	if tokens > slack*uncached && rate.CacheWriteHour.V > rate.CacheWrite.V {
		u.WrittenHour = int(math.Round(min(surcharge/(rate.CacheWriteHour.V-rate.Input), uncached)))
	} else if surcharge > 1e6*rounding {
		u.Written = int(math.Round(min(tokens, uncached)))
	}
	return 0
}
