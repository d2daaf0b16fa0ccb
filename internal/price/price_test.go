package price_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

const (
	modelsDev  = bench.ModelsDev
	liteLLM    = bench.LiteLLM
	openRouter = bench.OpenRouter
	analysis   = bench.ArtificialAnalysis
)

type change func(*price.Offer)

// offer charges four times as much for output as for input. The provider "lab" made the model.
func offer(source, provider string, input float64, changes ...change) price.Offer {
	o := price.Offer{
		Offer:  &bench.Offer{Subject: bench.Subject{Label: "alder"}, Provider: provider, Rates: bench.Rates{Input: input, Output: 4 * input}},
		Match:  &names.Match{Effort: bench.EffortDefault},
		Origin: &bench.Origin{Source: source},
		Own:    provider == "lab",
	}
	for _, c := range changes {
		c(&o)
	}
	return o
}

func dated(version string) change {
	return func(o *price.Offer) {
		o.Label, o.Match.Version, o.Match.Variant = o.Label+"-"+version, version, version
	}
}
func kind(k bench.OfferKind) change { return func(o *price.Offer) { o.Kind = k } }
func cache(usd float64) change      { return func(o *price.Offer) { o.Rates.CacheRead = bench.Some(usd) } }
func effort(e bench.Effort) change  { return func(o *price.Offer) { o.Match.Effort = e } }
func window(tokens int) change      { return func(o *price.Offer) { o.Context = tokens } }
func ends(day bench.Day) change     { return func(o *price.Offer) { o.Retires = day } }
func alternate(o *price.Offer)      { o.Match.AlternateOffer = true }
func deprecated(o *price.Offer)     { o.Deprecated = true }
func stale(o *price.Offer)          { o.Stale = true }

// sorted reverses the offers first, so that no case passes by the order that it was written in.
func sorted(offers price.Offers) price.Offers {
	slices.Reverse(offers)
	offers.Sort()
	return offers
}

func TestList(t *testing.T) {
	for _, tc := range []struct {
		name   string
		offers price.Offers
		want   string
	}{
		{"the lab before the marketplace", price.Offers{offer(modelsDev, "lab", 5), offer(openRouter, "", 2.5), offer(modelsDev, "host", 1)}, "5 lab 0"},
		{"models.dev before LiteLLM, never their mean", price.Offers{offer(modelsDev, "lab", 0.2), offer(liteLLM, "lab", 1)}, "0.2 lab 0"},
		{"the lab in LiteLLM before resellers", price.Offers{offer(liteLLM, "lab", 1), offer(modelsDev, "host", 2)}, "1 lab 0"},
		{"the undated offer", price.Offers{offer(modelsDev, "lab", 1), offer(modelsDev, "lab", 2, dated("2030-01-05"))}, "1 lab 0"},
		{"else the newest", price.Offers{offer(modelsDev, "lab", 2, dated("2030-01-05")), offer(modelsDev, "lab", 1, dated("2029-05-05"))}, "2 lab 0"},
		{"the offer without an effort", price.Offers{offer(modelsDev, "lab", 2), offer(modelsDev, "lab", 1, effort(bench.EffortThinking))}, "2 lab 0"},
		{"no alternate, special or free offer", price.Offers{
			offer(modelsDev, "host", 3), offer(modelsDev, "lab", 9, alternate), offer(modelsDev, "lab", 1, kind(bench.Special)),
			offer(modelsDev, "lab", 0), offer(openRouter, "", -1),
		}, "3 median 1"},
		{"an odd median", price.Offers{offer(modelsDev, "a", 1), offer(liteLLM, "b", 2), offer(openRouter, "", 90)}, "2 median 3"},
		{"an even median", price.Offers{offer(modelsDev, "a", 1), offer(modelsDev, "b", 2)}, "1.5 median 2"},
		{"a provider votes once, whatever a catalogue calls it", price.Offers{
			offer(modelsDev, "fireworks-ai", 1), offer(liteLLM, "fireworks_ai", 9), offer(modelsDev, "fireworks-ai", 9, dated("2029-05-05")),
			offer(modelsDev, "amazon-bedrock", 2), offer(liteLLM, "bedrock_converse", 9),
			offer(modelsDev, "google-vertex", 3), offer(liteLLM, "vertex_ai-llama_models", 9),
		}, "2 median 3"},
		{"OpenRouter speaks for itself", price.Offers{offer(openRouter, "", 2), offer(modelsDev, "openrouter", 1), offer(liteLLM, "openrouter", 1)}, "2 median 1"},
		{"a benchmarker sells nothing", price.Offers{offer(analysis, "", 2)}, "unpriced"},
		{"only a free tier", price.Offers{offer(modelsDev, "lab", 0, kind(bench.Unpriced))}, "unpriced"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := "unpriced"
			if p := sorted(tc.offers).List(); p != nil {
				got = fmt.Sprintf("%v %s %d", p.Input, p.Basis, p.Providers)
			}
			if got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestMedianCachePrice(t *testing.T) {
	for _, tc := range []struct {
		name   string
		offers price.Offers
		want   bench.Num
	}{
		{"half the providers cache", price.Offers{offer(modelsDev, "a", 1, cache(0.25)), offer(modelsDev, "b", 1)}, bench.Some(0.25)},
		{"few do", price.Offers{offer(modelsDev, "a", 1, cache(0.25)), offer(modelsDev, "b", 1), offer(modelsDev, "c", 1)}, bench.Num{}},
		{"dearer than plain input", price.Offers{offer(modelsDev, "a", 9, cache(8)), offer(modelsDev, "b", 1)}, bench.Num{}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := sorted(tc.offers).List().CacheRead; got != tc.want {
				t.Errorf("got %v, want %v", got, tc.want)
			}
		})
	}
}

func TestStaleOnlyByWhatThePriceRestsOn(t *testing.T) {
	if sorted(price.Offers{offer(modelsDev, "lab", 1), offer(liteLLM, "lab", 1, stale)}).List().Stale {
		t.Error("a stale cross-check marks the price")
	}
	if !sorted(price.Offers{offer(modelsDev, "a", 1), offer(liteLLM, "b", 1, stale)}).List().Stale {
		t.Error("a stale vote does not mark the median")
	}
}

func TestDisputes(t *testing.T) {
	lab := offer(modelsDev, "lab", 1)
	for _, tc := range []struct {
		name     string
		offers   price.Offers
		checks   []string
		disputed bool
	}{
		{"one source is no dispute", price.Offers{lab, offer(liteLLM, "lab", 1), offer(openRouter, "", 0.5)}, []string{"litellm 1 false", "openrouter 0.5 true"}, false},
		{"two are", price.Offers{lab, offer(openRouter, "", 3), offer(analysis, "", 2)}, []string{"openrouter 3 true", "artificial-analysis 2 true"}, true},
		{"20% is not over 20%", price.Offers{lab, offer(openRouter, "", 1.2), offer(analysis, "", 0.8)}, []string{"openrouter 1.2 false", "artificial-analysis 0.8 false"}, false},
		{"each by its newest snapshot", price.Offers{
			lab, offer(openRouter, "", 1), offer(openRouter, "", 3, dated("2030-05-05")),
			offer(analysis, "", 1, dated("2030-01-05")), offer(analysis, "", 3, dated("2030-05-05")),
		}, []string{"openrouter 3 true", "artificial-analysis 3 true"}, true},
		{"a catalogue speaks by the lab's offer", price.Offers{lab, offer(liteLLM, "lab", 1), offer(liteLLM, "host", 5)}, []string{"litellm 1 false"}, false},
		{"and never by resellers'", price.Offers{lab, offer(liteLLM, "host", 0.5), offer(openRouter, "", 0.5)}, []string{"openrouter 0.5 true"}, false},
		{"one dearer and one cheaper are no dispute", price.Offers{lab, offer(liteLLM, "lab", 5), offer(openRouter, "", 0.5)}, []string{"litellm 5 true", "openrouter 0.5 true"}, false},
		{"a snapshot that the lab has replaced does not speak", price.Offers{
			lab, offer(liteLLM, "lab", 1, dated("2030-05-05")), offer(openRouter, "", 1), offer(openRouter, "", 3, dated("2029-01-05")),
		}, []string{"litellm 1 false", "openrouter 1 false"}, false},
		{"a surcharge for thinking is no contradiction", price.Offers{
			lab, offer(analysis, "", 3, effort(bench.EffortHigh)), offer(analysis, "", 1, effort(bench.EffortNone)),
		}, []string{"artificial-analysis 1 false"}, false},
		{"a median that lags", price.Offers{
			offer(modelsDev, "a", 1), offer(modelsDev, "b", 1), offer(liteLLM, "a", 3), offer(analysis, "", 3),
		}, []string{"litellm 3 true", "artificial-analysis 3 true"}, true},
		{"a median of hosts that differ", price.Offers{
			offer(modelsDev, "a", 1), offer(modelsDev, "b", 2), offer(modelsDev, "c", 2), offer(modelsDev, "d", 3), offer(openRouter, "", 1), offer(analysis, "", 1.2),
		}, []string{"openrouter 1 false", "artificial-analysis 1.2 false"}, false},
		{"alternate offers are no evidence", price.Offers{lab, offer(openRouter, "", 0.5, alternate), offer(liteLLM, "lab", 0.5, kind(bench.Special))}, nil, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			p := sorted(tc.offers).List()
			var checks []string
			for _, q := range p.Checks {
				checks = append(checks, fmt.Sprint(q.Origin.Source, " ", q.Input, q.Contradicts))
			}
			if !slices.Equal(checks, tc.checks) || p.Disputed != tc.disputed {
				t.Errorf("got %q, disputed %v; want %q, %v", checks, p.Disputed, tc.checks, tc.disputed)
			}
		})
	}
}

func TestForValue(t *testing.T) {
	blended := func(o *price.Offer) { o.Blend721 = bench.Some(1.125) }
	list := &bench.Price{Rates: bench.Rates{Input: 2, Output: 6}, Basis: bench.LabPrice}
	negotiated := &bench.Price{Rates: bench.Rates{Input: 1, Output: 1, CacheRead: bench.Some(0.5)}, Basis: bench.Negotiated}
	for _, tc := range []struct {
		name   string
		model  *bench.Price
		offers price.Offers
		usd    float64
		mix    string
	}{
		{"the published blend", list, price.Offers{offer(analysis, "", 1, cache(0.1), blended)}, 1.125, "7:2:1"},
		{"else from its parts", list, price.Offers{offer(analysis, "", 1, cache(0.1))}, 0.67, "7:2:1"},
		{"else 3:1", list, price.Offers{offer(analysis, "", 1)}, 1.75, "3:1"},
		{"at its own effort", list, price.Offers{offer(analysis, "", 2, effort(bench.EffortHigh)), offer(analysis, "", 1)}, 3.5, "3:1"},
		{"else the list price", list, price.Offers{offer(analysis, "", 0)}, 3, "3:1"},
		{"a negotiated price first", negotiated, price.Offers{offer(analysis, "", 1, blended)}, 0.65, "7:2:1"},
		{"unpriced", nil, nil, 0, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := sorted(tc.offers).ForValue(&bench.Configuration{Model: &bench.Model{Price: tc.model}, Effort: bench.EffortHigh})
			want := bench.Blend{USD: bench.Num{V: tc.usd, OK: tc.usd > 0}, Mix: tc.mix}
			if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
