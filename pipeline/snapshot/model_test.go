package snapshot_test

import (
	"fmt"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	st "benchwatch/internal/testkit/snapshottest"
	"benchwatch/pipeline/snapshot"
)

const lab = "acme"

// sold is an offer of one of the lab's models.
func sold(label, provider string, changes ...func(*bench.Offer)) bench.Offer {
	o := bench.Offer{Subject: bench.Subject{Label: label, Lab: lab}, Provider: provider, Rates: bench.Rates{Input: 1, Output: 4}}
	for _, change := range changes {
		change(&o)
	}
	return o
}

func free(o *bench.Offer)                 { o.Kind, o.Rates = bench.Unpriced, bench.Rates{} }
func open(o *bench.Offer)                 { o.Open = true }
func on(day bench.Day) func(*bench.Offer) { return func(o *bench.Offer) { o.Released = day } }

type catalogues map[string][]bench.Offer

func (c catalogues) day(t *testing.T) *st.Day {
	d := st.New(t)
	for source, offers := range c {
		d.Read(source, bench.Reading{Offers: offers})
	}
	return d
}

func TestListings(t *testing.T) {
	for _, tc := range []struct {
		name, source string
		offer        bench.Offer
		want         []string
		priced       bool
	}{
		{"the lab", bench.ModelsDev, sold("alder", lab), []string{"models-dev true"}, true},
		{"the lab's subscription", bench.ModelsDev, sold("alder", lab+"-coding-plan", free), []string{"models-dev true"}, false},
		{"a reseller", bench.LiteLLM, sold("alder", "host"), nil, true},
		{"a reseller's subscription", bench.ModelsDev, sold("alder", "host-coding-plan", free), nil, false},
		{"OpenRouter", bench.OpenRouter, sold("alder", bench.OpenRouter), []string{"openrouter false"}, true},
		{"a free offer", bench.OpenRouter, sold("acme/alder:free", bench.OpenRouter, free), []string{"openrouter false"}, false},
		{"a batch offer", bench.OpenRouter, sold("acme/alder:batch", bench.OpenRouter), nil, false},
		{"a benchmarker's price", bench.ArtificialAnalysis, sold("alder", lab), nil, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			m := catalogues{tc.source: {tc.offer, tc.offer}}.day(t).Build().Models[0]
			var got []string
			for _, l := range m.Listings {
				got = append(got, fmt.Sprint(l.Source, " ", l.Own))
			}
			if !slices.Equal(got, tc.want) || (m.Price != nil) != tc.priced || len(m.Labels) != 1 {
				t.Errorf("listings %q, price %v, labels %v", got, m.Price, m.Labels)
			}
		})
	}
}

func TestReleased(t *testing.T) {
	for _, tc := range []struct {
		name   string
		offers catalogues
		want   bench.Day
	}{
		{"the earliest trusted date", catalogues{
			bench.ModelsDev:  {sold("alder", lab, on("2030-05-09")), sold("alder", "host", on("2027-03-03"))},
			bench.OpenRouter: {sold("alder", bench.OpenRouter, on("2030-05-08"))},
		}, "2030-05-08"},
		{"else the resellers' median", catalogues{bench.ModelsDev: {
			sold("alder", "a", on("2027-03-03")), sold("alder", "b", on("2030-05-09")), sold("alder", "c", on("2030-06-01")),
		}}, "2030-05-09"},
		{"no placeholder", catalogues{bench.ModelsDev: {
			sold("alder", lab, on("2030-01-01")), sold("alder", "a", on("1970-01-21")), sold("alder", "b", on("2099-12-31")),
		}}, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := tc.offers.day(t).Build().Model("alder").Released; got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestOpen(t *testing.T) {
	for _, tc := range []struct {
		name   string
		offers catalogues
		want   bool
	}{
		{"the lab denies it", catalogues{bench.ModelsDev: {sold("alder", lab), sold("alder", "a", open), sold("alder", "b", open)}}, false},
		{"the lab says so", catalogues{bench.ModelsDev: {sold("alder", lab, open), sold("alder", "a"), sold("alder", "b")}}, true},
		{"silence is no denial", catalogues{bench.LiteLLM: {sold("alder", lab)}, bench.ModelsDev: {sold("alder", "a", open)}}, true},
		{"OpenRouter links the weights", catalogues{bench.OpenRouter: {sold("alder", bench.OpenRouter, open)}, bench.ModelsDev: {sold("alder", "a")}}, true},
		{"a link to the weights outweighs a denial", catalogues{
			bench.ModelsDev: {sold("alder", lab)}, bench.OpenRouter: {sold("alder", bench.OpenRouter, func(o *bench.Offer) { o.Weights = "acme/alder" })},
		}, true},
		{"one reseller of three", catalogues{bench.ModelsDev: {sold("alder", "a", open), sold("alder", "b"), sold("alder", "c")}}, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := tc.offers.day(t).Build().Model("alder").Open; got != tc.want {
				t.Errorf("got %v, want %v", got, tc.want)
			}
		})
	}
}

func TestNegotiatedPrices(t *testing.T) {
	d := catalogues{bench.ModelsDev: {sold("alder", lab), sold("birch", lab, free), sold("cedar", lab)}}.day(t)
	_, want := snapshot.Build(d.Input)
	d.Prices = map[string]config.Price{"acme/Alder": {Input: 0.5, Output: 2}, "birch": {Input: 3, Output: 3}, "mistyped": {Input: 1, Output: 1}}
	s, ids := snapshot.Build(d.Input)

	if m := s.Model("alder"); m.Price.Basis != bench.Negotiated || m.Price.Input != 0.5 || m.ListPrice.Input != 1 {
		t.Errorf("price %+v, list price %+v", m.Price, m.ListPrice)
	}
	if m := s.Model("birch"); m.Price.Input != 3 || m.ListPrice != nil {
		t.Errorf("price %+v, list price %+v", m.Price, m.ListPrice)
	}
	if m := s.Model("cedar"); m.Price != m.ListPrice {
		t.Errorf("another model got %+v", m.Price)
	}
	if len(s.Models) != 3 || len(ids) != len(want) {
		t.Errorf("a price made a model: %d models, ids %v", len(s.Models), ids)
	}
}

func TestSpeedBelongsToTheConfigurationMeasured(t *testing.T) {
	measured := func(label string, effort bench.Effort, tokens float64) bench.SpeedSample {
		return bench.SpeedSample{Subject: bench.Subject{Label: label, Effort: effort}, Speed: bench.Speed{TokensPerSecond: bench.Some(tokens)}}
	}
	d := st.New(t)
	d.Board(st.Counted("board", bench.Math), st.Row("alder", 1))
	d.Read(bench.ArtificialAnalysis, bench.Reading{Speeds: []bench.SpeedSample{measured("alder", bench.EffortHigh, 40), measured("alder:batch", "", 900)}})
	s := d.Build()
	if c := st.Configuration(t, s, "alder", bench.EffortHigh); c.Speed.TokensPerSecond.V != 40 || c.SpeedOrigins[0].Source != bench.ArtificialAnalysis {
		t.Errorf("got %+v from %v", c.Speed, c.SpeedOrigins)
	}
	if c := st.Configuration(t, s, "alder", bench.EffortDefault); c.Speed.TokensPerSecond.OK {
		t.Errorf("another effort or an alternate offer lent its speed: %+v", c.Speed)
	}
}
