package price_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

func speed(tokens, firstToken, firstAnswer float64) bench.Speed {
	num := func(v float64) bench.Num { return bench.Num{V: v, OK: v != 0} }
	return bench.Speed{TokensPerSecond: num(tokens), FirstToken: num(firstToken), FirstAnswer: num(firstAnswer)}
}

func sample(source, provider, version string, s bench.Speed) price.Sample {
	return price.Sample{
		SpeedSample: &bench.SpeedSample{Provider: provider, Speed: s},
		Version:     version, Origin: &bench.Origin{Source: source}, Own: provider == "lab",
	}
}

func TestSpeed(t *testing.T) {
	host := func(provider string, tokens, firstToken float64) price.Sample {
		return sample(bench.OpenRouterSpeed, provider, "", speed(tokens, firstToken, 0))
	}
	for _, tc := range []struct {
		name    string
		samples []price.Sample
		want    bench.Speed
		origins int
	}{
		{"the median provider, each once", []price.Sample{host("a", 10, 1), host("b", 50, 2), host("c", 900, 3), host("c", 800, 3), host("c", 700, 3)}, speed(50, 2, 0), 1},
		{"the lab where it is measured", []price.Sample{host("lab", 40, 1), host("a", 500, 2), host("b", 600, 2)}, speed(40, 1, 0), 1},
		{"others where it is not", []price.Sample{host("lab", 0, 0), host("a", 500, 2)}, speed(500, 2, 0), 1},
		{"midway between two sources", []price.Sample{sample(analysis, "", "", speed(100, 1, 9)), host("a", 40, 2), host("b", 60, 2)}, speed(75, 1.5, 9), 2},
		{"no answer before the first token", []price.Sample{sample(analysis, "", "", speed(100, 1, 1)), host("a", 100, 3)}, speed(100, 2, 2), 2},
		{"the newest snapshot", []price.Sample{sample(analysis, "", "2029-01", speed(10, 1, 1)), sample(analysis, "", "2030-01", speed(90, 1, 1))}, speed(90, 1, 1), 1},
		{"nothing measured", []price.Sample{host("a", 0, -1)}, bench.Speed{}, 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got, origins := price.Speed(tc.samples); got != tc.want || len(origins) != tc.origins {
				t.Errorf("got %+v from %d sources, want %+v from %d", got, len(origins), tc.want, tc.origins)
			}
		})
	}
}
