package source

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
)

// measured keeps the figures that can be measurements: publishers write zero for "unknown".
func measured(s bench.Speed) bench.Speed {
	for _, n := range []*bench.Num{&s.TokensPerSecond, &s.FirstToken, &s.FirstAnswer} {
		*n = rounded(*n)
		if n.V <= 0 || n.V > 1e5 {
			*n = bench.Num{}
		}
	}
	return s
}

func sortSpeeds(samples []bench.SpeedSample) {
	slices.SortFunc(samples, func(a, b bench.SpeedSample) int {
		return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Provider, b.Provider),
			cmp.Compare(a.Speed.TokensPerSecond.V, b.Speed.TokensPerSecond.V), cmp.Compare(a.Speed.FirstToken.V, b.Speed.FirstToken.V))
	})
}
