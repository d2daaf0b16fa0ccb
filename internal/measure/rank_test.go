package measure_test

import (
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
)

func TestTiesDoNotChain(t *testing.T) {
	got := measure.Ties([]float64{70, 69.2, 68.4, 67.6, 60}, func(float64) int { return 1 }, measure.Near)
	if want := []bool{false, true, false, true, false}; !slices.Equal(got, want) {
		t.Errorf("ties are %v, want %v", got, want)
	}
}

func TestALabsOwnClaimTakesNoRank(t *testing.T) {
	b := new(bench.Board)
	for _, row := range []bench.Row{{Score: 90, SelfReported: true}, {Score: 80}, {Score: 80, SelfReported: true}, {Score: 80}, {Score: 70}} {
		b.Results = append(b.Results, &bench.Result{Row: &row, Configuration: &bench.Configuration{Model: new(bench.Model)}})
	}
	if _, got := measure.Placings(b, false); !slices.Equal(got, []int{0, 1, 0, 1, 3}) {
		t.Errorf("ranks are %v", got)
	}
}
