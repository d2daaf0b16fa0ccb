package price_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

func TestContext(t *testing.T) {
	for _, tc := range []struct {
		name   string
		offers price.Offers
		want   int
	}{
		{"the lab's word", price.Offers{offer(liteLLM, "lab", 1, window(200)), offer(modelsDev, "lab", 1), offer(modelsDev, "a", 1, window(900))}, 200},
		{"else the median", price.Offers{offer(modelsDev, "a", 1, window(8)), offer(modelsDev, "b", 1, window(128)), offer(openRouter, "", 1, window(9000))}, 128},
		{"an alternate offer only when there is nothing else", price.Offers{offer(modelsDev, "lab", 0, window(32), alternate), offer(modelsDev, "a", 1, window(128))}, 128},
		{"a free model", price.Offers{offer(openRouter, "", 0, window(32), alternate)}, 32},
		{"unknown", price.Offers{offer(modelsDev, "lab", 1)}, 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := sorted(tc.offers).Context(); got != tc.want {
				t.Errorf("got %d, want %d", got, tc.want)
			}
		})
	}
}

func TestRetirement(t *testing.T) {
	const past, soon, later bench.Day = "2030-05-01", "2030-08-01", "2030-12-01"
	preview := func(o *price.Offer) { o.Match.Variant += " preview" }
	old, newest := dated("2028-03-03"), dated("2029-09-09")
	alive := offer(modelsDev, "lab", 1)
	for _, tc := range []struct {
		name       string
		offers     price.Offers
		deprecated bool
		retires    bench.Day
	}{
		{"the lab's mark", price.Offers{offer(modelsDev, "lab", 1, deprecated), offer(liteLLM, "lab", 1)}, true, ""},
		{"the lab's date", price.Offers{alive, offer(liteLLM, "lab", 1, ends(soon))}, false, soon},
		{"the last of its dates", price.Offers{offer(liteLLM, "lab", 1, old, ends(soon)), offer(liteLLM, "lab", 1, newest, ends(later))}, false, later},
		{"not a reseller's", price.Offers{alive, offer(modelsDev, "host", 1, deprecated), offer(openRouter, "", 1, ends(soon))}, false, ""},
		{"not one snapshot's", price.Offers{alive, offer(modelsDev, "lab", 1, old, deprecated), offer(liteLLM, "lab", 1, newest), offer(liteLLM, "lab", 1, old, ends(soon))}, false, ""},
		{"a bare name ends with its newest snapshot", price.Offers{alive, offer(liteLLM, "lab", 1), offer(liteLLM, "lab", 1, newest, ends(soon))}, false, soon},
		{"and a snapshot with its other spelling", price.Offers{offer(liteLLM, "lab", 1, newest), offer(liteLLM, "lab", 1, newest, ends(past))}, false, past},
		{"but not if the lab's shop has long outlived that", price.Offers{alive, offer(liteLLM, "lab", 1), offer(liteLLM, "lab", 1, newest, ends(past))}, false, ""},
		{"nor with a preview", price.Offers{offer(liteLLM, "lab", 1), offer(liteLLM, "lab", 1, newest, preview, ends(soon))}, false, ""},
		{"nor with one effort", price.Offers{offer(liteLLM, "lab", 1), offer(liteLLM, "lab", 1, effort(bench.EffortThinking), ends(soon))}, false, ""},
		{"but with both of its modes", price.Offers{offer(liteLLM, "lab", 1), offer(liteLLM, "lab", 1, effort(bench.EffortThinking), ends(soon)),
			offer(liteLLM, "lab", 1, effort(bench.EffortNone), ends(soon))}, false, soon},
		{"a preview ends with its release", price.Offers{offer(liteLLM, "lab", 1, ends(soon)), offer(liteLLM, "lab", 1, preview)}, false, soon},
		{"a snapshot does not end with the bare name", price.Offers{offer(liteLLM, "lab", 1, ends(soon)), offer(liteLLM, "lab", 1, newest)}, false, ""},
		{"nor the bare name with an older snapshot than the shop's", price.Offers{offer(modelsDev, "lab", 1, newest), offer(liteLLM, "lab", 1), offer(liteLLM, "lab", 1, old, ends(soon))}, false, ""},
		{"not by a catalogue that lacks the newest snapshot", price.Offers{offer(modelsDev, "lab", 1, newest), offer(liteLLM, "lab", 1, old, ends(soon))}, false, ""},
		{"not an alternate offer's", price.Offers{offer(modelsDev, "lab", 1, alternate, deprecated)}, false, ""},
		{"a fine-tuning offer keeps nothing alive", price.Offers{offer(liteLLM, "lab", 1, ends(soon)), offer(liteLLM, "lab", 1, kind(bench.Special))}, false, soon},
		{"not a placeholder", price.Offers{offer(liteLLM, "lab", 1, ends("2098-12-31"))}, false, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if deprecated, retires, _ := sorted(tc.offers).Retirement("2030-06-30"); deprecated != tc.deprecated || retires != tc.retires {
				t.Errorf("got %v %q, want %v %q", deprecated, retires, tc.deprecated, tc.retires)
			}
		})
	}
}
