package price

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"benchwatch/internal/bench"
)

// Sample is a measurement of one configuration's speed.
type Sample struct {
	*bench.SpeedSample
	Effort  bench.Effort
	Version string // the dated snapshot that its label names
	Origin  *bench.Origin
	Own     bool // of an endpoint that the model's own lab runs
}

// ByEffort yields the samples of each effort of one model.
func ByEffort(samples []Sample) iter.Seq2[bench.Effort, []Sample] {
	return groupBy(samples, func(s Sample) bench.Effort { return s.Effort })
}

// Speed is the median of the sources' figures, with the origins of those figures.
func Speed(samples []Sample) (bench.Speed, []bench.Origin) {
	var speeds []bench.Speed
	var origins []bench.Origin
	for _, group := range groupBy(samples, func(s Sample) string { return s.Origin.Source }) {
		group = current(group)
		if speed := sourceSpeed(group); speed != (bench.Speed{}) {
			origin := slices.MinFunc(group, func(a, b Sample) int { return cmp.Compare(a.Origin.URL, b.Origin.URL) }).Origin
			speeds = append(speeds, speed)
			origins = append(origins, *origin)
		}
	}
	speed := medianSpeed(speeds)
	if speed.FirstAnswer.OK { // only one source times it, and no answer comes before the first token
		speed.FirstAnswer.V = max(speed.FirstAnswer.V, speed.FirstToken.V)
	}
	return speed, origins
}

// current keeps one source's samples of the lab's own endpoints if there are any, and of those the
// undated ones, else the newest snapshot's.
func current(samples []Sample) []Sample {
	order := func(a, b Sample) int {
		return cmp.Or(
			first(a.Speed.TokensPerSecond.OK, b.Speed.TokensPerSecond.OK),
			first(a.Own, b.Own),
			first(a.Version == "", b.Version == ""),
			cmp.Compare(b.Version, a.Version),
		)
	}
	best := slices.MinFunc(samples, order)
	return slices.DeleteFunc(samples, func(s Sample) bool { return order(s, best) != 0 })
}

// sourceSpeed is the median across providers, each once however many endpoints it has.
func sourceSpeed(samples []Sample) bench.Speed {
	var providers []bench.Speed
	for _, endpoints := range groupBy(samples, func(s Sample) string { return s.Provider }) {
		speeds := make([]bench.Speed, len(endpoints))
		for i, e := range endpoints {
			speeds[i] = e.Speed
		}
		providers = append(providers, medianSpeed(speeds))
	}
	return medianSpeed(providers)
}

func medianSpeed(speeds []bench.Speed) bench.Speed {
	of := func(figure func(bench.Speed) bench.Num) bench.Num {
		values := make([]float64, 0, len(speeds))
		for _, s := range speeds {
			if v := figure(s).V; v > 0 {
				values = append(values, v)
			}
		}
		return median(values)
	}
	return bench.Speed{
		TokensPerSecond: of(func(s bench.Speed) bench.Num { return s.TokensPerSecond }),
		FirstToken:      of(func(s bench.Speed) bench.Num { return s.FirstToken }),
		FirstAnswer:     of(func(s bench.Speed) bench.Num { return s.FirstAnswer }),
	}
}

// groupBy splits samples by a key, and yields the groups in the keys' order.
func groupBy[K cmp.Ordered](samples []Sample, key func(Sample) K) iter.Seq2[K, []Sample] {
	groups := map[K][]Sample{}
	for _, s := range samples {
		groups[key(s)] = append(groups[key(s)], s)
	}
	return func(yield func(K, []Sample) bool) {
		for _, k := range slices.Sorted(maps.Keys(groups)) {
			if !yield(k, groups[k]) {
				return
			}
		}
	}
}
