package command

import (
	"math"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
)

// Caching is the shares of the input that are read from the cache and written to it.
type Caching struct {
	Read, Written float64
	Given         bool
}

// Of gives a workload that caching.
func (c Caching) Of(w bench.Workload) bench.Workload {
	if c.Given {
		w.CacheRead = int(math.Round(c.Read * float64(w.In)))
		w.CacheWrite = min(int(math.Round(c.Written*float64(w.In))), w.In-w.CacheRead)
	}
	return w
}

const cachePart = `(` + numeric + `(?: ?%)?|rest)`

var (
	cachedWords  = phrase(`(?:of which )?` + cachePart + tokens + ` (?:cached(?: in(?:put)?)?|cache[ _-](?:reads?|hits?)|read from (?:the )?cache)|cached: ?(\S+)`)
	writtenWords = phrase(`(?:and )?(?:the )?` + cachePart + tokens + ` (?:written(?: to (?:the )?cache)?|cache[ _-]writes?)|written: ?(\S+)`)
)

// caching reads the cached and written parts, each a percentage or so many tokens of the workload's input.
// perTyped turns typed tokens into the workload's, which are a month's if it is a total.
func (s *scanner) caching(read, written string, w bench.Workload, perTyped float64) Caching {
	if read == "" && written == "" {
		return Caching{}
	}
	share := func(text string) float64 {
		if number, isPercent := strings.CutSuffix(text, "%"); isPercent {
			return s.amount(strings.TrimSpace(number), "a percentage", 100) / 100
		}
		if text == "" || strings.EqualFold(text, "rest") {
			return 0
		}
		if w.In == 0 {
			s.fail("Give the input too, as in 12k in 600 out 9k cached, or give a share, as in 75%% cached.")
			return 0
		}
		return s.quantity(text, "a number of tokens", maxTotal) * perTyped / float64(w.In)
	}
	c := Caching{Read: share(read), Written: share(written), Given: true}
	if c.Read+c.Written > 1+1e-12 {
		s.fail("Cached and written tokens are part of the input, so they cannot be more than it. Give the whole input before “in”.")
	}
	if strings.EqualFold(written, "rest") {
		c.Written = 1 - c.Read
	} else if strings.EqualFold(read, "rest") {
		c.Read = 1 - c.Written
	}
	return c
}

// cacheWords writes the caching so that a command reads it back.
func (u Usage) cacheWords() string {
	if !u.Caching.Given {
		return ""
	}
	read, written := strconv.Itoa(u.Workload.CacheRead), strconv.Itoa(u.Workload.CacheWrite)
	if u.Workload.In == 0 {
		percent := func(share float64) string { return Number(math.Round(share*1e8)/1e6) + "%" }
		read, written = percent(u.Caching.Read), percent(u.Caching.Written)
	}
	if u.Caching.Written == 0 {
		return read + " cached"
	}
	return read + " cached " + written + " written"
}
