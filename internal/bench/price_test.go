package bench_test

import (
	"testing"

	"benchwatch/internal/bench"
)

func TestBlended(t *testing.T) {
	if got := (bench.Rates{Input: 1.25, Output: 10}).Blended(); got != 3.4375 {
		t.Errorf("got %v, want 3.4375", got)
	}
}

func TestSeconds(t *testing.T) {
	some := bench.Some
	for _, tc := range []struct {
		name  string
		speed bench.Speed
		want  bench.Num
	}{
		{"from the first answer", bench.Speed{TokensPerSecond: some(100), FirstToken: some(0.5), FirstAnswer: some(12)}, some(15)},
		{"else from the first token", bench.Speed{TokensPerSecond: some(100), FirstToken: some(0.5)}, some(3.5)},
		{"no wait known", bench.Speed{TokensPerSecond: some(100)}, bench.Num{}},
		{"no speed known", bench.Speed{FirstToken: some(0.5)}, bench.Num{}},
		{"a speed of zero", bench.Speed{TokensPerSecond: some(0), FirstToken: some(0.5)}, bench.Num{}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := tc.speed.Seconds(bench.Workload{In: 400, Out: 300}); got != tc.want {
				t.Errorf("got %v, want %v", got, tc.want)
			}
		})
	}
}

func TestFindWorkload(t *testing.T) {
	if w, ok := bench.FindWorkload("agent"); !ok || w.In != 60_000 || w.Out != 4_000 {
		t.Errorf("agent is %v, %v", w, ok)
	}
	if w, ok := bench.FindWorkload("poetry"); ok {
		t.Errorf("found %v", w)
	}
}
