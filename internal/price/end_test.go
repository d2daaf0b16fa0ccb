package price_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
	"benchwatch/internal/testkit/snapshottest"
)

// shelf is a day's catalogues and notices. The day is 2030-06-30.
type shelf struct {
	shop, table, router []bench.Offer // on models.dev, LiteLLM and OpenRouter
	notices             []bench.Notice
}

func sold(provider, id string, retires bench.Day) bench.Offer {
	return bench.Offer{Subject: bench.Subject{Label: id, Released: "2029-03-05"}, Provider: provider, Rates: bench.Rates{Input: 1, Output: 4}, Retires: retires}
}

func declared(provider, id string, shutdown bench.Day, successors ...string) bench.Notice {
	return bench.Notice{Provider: provider, ID: id, Listed: "2030-04-02", Declared: "2030-04-01", Shutdown: shutdown, Successors: successors}
}

func undeclared(provider, id string, listed, shutdown bench.Day) bench.Notice {
	return bench.Notice{Provider: provider, ID: id, Listed: listed, Shutdown: shutdown}
}

func (sh shelf) build(t *testing.T) (*bench.Snapshot, *price.Finder) {
	day := snapshottest.New(t)
	day.Sources = []*bench.Source{{SourceInfo: bench.SourceInfo{ID: bench.ModelsDev}, Changed: day.Date}}
	day.Read(bench.ModelsDev, bench.Reading{Offers: append(sh.shop, sold("openai", "gpt-9.7", ""), sold("openai", "gpt-9.8", ""))})
	day.Read(bench.LiteLLM, bench.Reading{Offers: sh.table})
	day.Read(bench.OpenRouter, bench.Reading{Offers: sh.router})
	day.Read(bench.Deprecations, bench.Reading{Notices: sh.notices})
	s := day.Build()
	return s, price.NewFinder(s, names.NewFinder(s).Find)
}

func TestEnds(t *testing.T) {
	const soon, later, past bench.Day = "2030-08-01", "2030-12-01", "2030-04-20"
	bare, old, newest := sold("openai", "gpt-9", ""), sold("openai", "gpt-9-2029-03-05", ""), sold("openai", "gpt-9-2029-09-09", "")
	cloud := sold("azure", "gpt-9", "")
	type want map[string]bench.Day // by what is typed
	for name, tc := range map[string]struct {
		shelf
		want
	}{
		"the only snapshot's end is the model's, and its resellers', but no cloud's": {
			shelf{shop: []bench.Offer{bare, cloud}, router: []bench.Offer{sold("", "openai/gpt-9", "")}, notices: []bench.Notice{declared("OpenAI", old.Label, soon)}},
			want{"gpt-9": soon, "openrouter/openai/gpt-9": soon, "azure/gpt-9": ""},
		},
		"an old snapshot's is not": {
			shelf{shop: []bench.Offer{bare, old, newest}, notices: []bench.Notice{declared("OpenAI", old.Label, soon)}},
			want{"gpt-9": "", old.Label: soon, newest.Label: ""},
		},
		"an id that has left the catalogues keeps its notice": {
			shelf{shop: []bench.Offer{bare, newest}, notices: []bench.Notice{declared("OpenAI", old.Label, past)}},
			want{"gpt-9": "", old.Label: past},
		},
		"nor is a preview's": {
			shelf{shop: []bench.Offer{bare}, notices: []bench.Notice{declared("OpenAI", "gpt-9-preview", soon)}},
			want{"gpt-9": "", "gpt-9-preview": soon},
		},
		"nor a fine-tune's": {
			shelf{shop: []bench.Offer{bare}, table: []bench.Offer{sold("openai", "ft:gpt-9", "")}, notices: []bench.Notice{declared("OpenAI", "ft:gpt-9", soon)}},
			want{"gpt-9": "", "ft:gpt-9:example::abc": soon},
		},
		"nor a cloud's": {
			shelf{shop: []bench.Offer{bare, cloud}, notices: []bench.Notice{declared("Azure", "gpt-9", soon)}},
			want{"gpt-9": "", "azure/gpt-9": soon},
		},
		"a notice outranks a catalogue": {
			shelf{table: []bench.Offer{sold("openai", "gpt-9", soon)}, notices: []bench.Notice{declared("OpenAI", "gpt-9", later)}},
			want{"gpt-9": later},
		},
		"a notice covers every region": {
			shelf{table: []bench.Offer{sold("bedrock", "eu.anthropic.claude-opus-9-20290305-v1:0", "")}, notices: []bench.Notice{declared("AWS Bedrock", "anthropic.claude-opus-9-20290305-v1:0", soon)}},
			want{"eu.anthropic.claude-opus-9-20290305-v1:0": soon},
		},
		"an undated id takes its newest snapshot's date from a catalogue": {
			shelf{shop: []bench.Offer{bare, cloud}, table: []bench.Offer{sold("azure", "azure/"+old.Label, soon), sold("azure", "azure/"+newest.Label, later)}},
			want{"gpt-9": "", "azure/gpt-9": later},
		},
		"a cloud's id does not end with an old version that it has outlived": {
			shelf{shop: []bench.Offer{bare, cloud, sold("azure", old.Label, ""), sold("azure", newest.Label, "")}, notices: []bench.Notice{undeclared("Azure", "gpt-9", "2030-04-01", past)}},
			want{"azure/gpt-9": ""},
		},
		"a placeholder is no date": {
			shelf{shop: []bench.Offer{bare}, router: []bench.Offer{sold("", "openai/gpt-9", "2098-12-31")}},
			want{"openrouter/openai/gpt-9": ""},
		},
		"a notice that went long before its date is withdrawn, and one that came true is not": {
			shelf{shop: []bench.Offer{bare, cloud}, notices: []bench.Notice{
				{Provider: "OpenAI", ID: "gpt-9", Shutdown: later, Missing: "2030-05-01"},
				{Provider: "Azure", ID: "gpt-9", Declared: "2030-01-01", Shutdown: past, Missing: "2030-05-01"},
			}},
			want{"gpt-9": "", "azure/gpt-9": past},
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, finder := tc.build(t)
			for typed, want := range tc.want {
				if end, _ := finder.End(finder.Find(bench.OfferKey{ID: typed})); end.Retires != want {
					t.Errorf("%s ends on %q, want %q", typed, end.Retires, want)
				}
			}
		})
	}
}

func TestEarliestDates(t *testing.T) {
	for name, tc := range map[string]struct {
		notice bench.Notice
		want   bool
	}{
		"far off when it was listed":         {undeclared("OpenAI", "gpt-9", "2030-06-01", "2031-06-01"), true},
		"eighteen months after release":      {undeclared("OpenAI", "gpt-9", "2030-06-01", "2030-09-05"), true},
		"near, and at no such term":          {undeclared("OpenAI", "gpt-9", "2030-06-01", "2030-10-20"), false},
		"at such a term, but declared since": {declared("OpenAI", "gpt-9", "2030-09-05"), false},
	} {
		s, _ := shelf{shop: []bench.Offer{sold("openai", "gpt-9", "")}, notices: []bench.Notice{tc.notice}}.build(t)
		if m := s.Model("gpt-9"); m.Earliest != tc.want || m.Retires != tc.notice.Shutdown {
			t.Errorf("%s: got %+v", name, m.End)
		}
	}
}

func TestASuccessorThatHasEndedGivesWayToItsOwn(t *testing.T) {
	dearer := sold("azure", "gpt-9.8", "")
	dearer.Rates.Input = 3
	s, finder := shelf{
		shop: []bench.Offer{sold("openai", "gpt-9", ""), sold("azure", "gpt-9", ""), dearer},
		notices: []bench.Notice{
			declared("OpenAI", "gpt-9", "2030-08-01", "gpt-9.7"), declared("OpenAI", "gpt-9.7", "2030-05-01", "gpt-9.8"),
			declared("Azure", "gpt-9", "2030-12-01"),
		},
	}.build(t)
	if got := s.Model("gpt-9").Successor.Key(); got != "gpt-9.8" {
		t.Errorf("the successor is %q", got)
	}
	if end, _ := finder.End(finder.Find(bench.OfferKey{ID: "azure/gpt-9"})); end.Successor.Price().Input != 3 {
		t.Errorf("one who buys at Azure is quoted %+v for the successor", end.Successor.Price())
	}
}

func TestAPriceThatTheLabsShopLacksIsMarked(t *testing.T) {
	s, _ := shelf{table: []bench.Offer{sold("openai", "gpt-9", ""), sold("openai", "gpt-9.7", "")}}.build(t)
	if !s.Model("gpt-9").Delisted || s.Model("gpt-9.7").Delisted {
		t.Errorf("delisted: gpt-9 %t, gpt-9.7 %t", s.Model("gpt-9").Delisted, s.Model("gpt-9.7").Delisted)
	}
}
