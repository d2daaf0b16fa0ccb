package digest

import (
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

// With 7,500 of 10,000 tokens cached, a request costs $0.0425, and 30,000 of them $1,275.
func TestACheaperEqualSavesItsShareOfTheBill(t *testing.T) {
	size := bench.Workload{In: 10_000, Out: 1000}
	e := bench.Event{
		Kind: bench.CheaperEqual, Model: "heron", Subject: "Heron", Audience: bench.Watchers, Workload: size, Saving: 0.4,
		Was: &bench.Rates{Input: 10, Output: 10, CacheRead: bench.Some(1)}, Now: &bench.Rates{Input: 1, Output: 1},
	}
	m := View{Form: Daily, Events: []bench.Event{e}, Watches: []bench.Watch{{Model: "heron", Workload: size, PerDay: 1000}}}.Message()
	if text := m.Plain(200, false); !strings.Contains(text, "$510 a month less ($1,275 → $765)") {
		t.Errorf("got %s", text)
	}
}
