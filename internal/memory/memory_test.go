package memory

import (
	"math"
	"runtime/debug"
	"testing"
)

func TestTheLimitFollowsTheData(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(math.MaxInt64))
	t.Cleanup(func() { limit = 0 })
	expect := func(when string, want int64) {
		t.Helper()
		if got := debug.SetMemoryLimit(-1); got != want {
			t.Errorf("%s the limit is %d, want %d", when, got, want)
		}
	}
	Tune(func(string) string { return "off" })
	MakeRoom(1e6)
	expect("with GOMEMLIMIT", math.MaxInt64)

	Tune(func(name string) string { return map[string]string{"GOGC": "100"}[name] })
	MakeRoom(30_000)
	expect("with little data", 320<<20)
	MakeRoom(1e6)
	MakeRoom(30_000)
	expect("with much data in one view", 3.6e9)
}
