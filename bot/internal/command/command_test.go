package command

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchwatch/internal/bench"
)

var thursday = time.Date(2026, 8, 20, 12, 0, 0, 0, time.UTC)

func isBoard(text string) bool { return text == "arc-agi 2" || text == "open llm" }

func result[T any](v T, err error) (any, error) { return v, err }

var parsers = map[string]func(Args) (any, error){
	"top":         func(a Args) (any, error) { return result(a.Top(isBoard)) },
	"model":       func(a Args) (any, error) { return result(a.Model()) },
	"compare":     func(a Args) (any, error) { return result(a.Compare()) },
	"cost":        func(a Args) (any, error) { return result(a.Usage()) },
	"pick":        func(a Args) (any, error) { return result(a.Pick()) },
	"trend":       func(a Args) (any, error) { return result(a.Trend()) },
	"chart":       func(a Args) (any, error) { return result(a.Chart()) },
	"media":       func(a Args) (any, error) { return result(a.Media()) },
	"new":         func(a Args) (any, error) { return result(a.New()) },
	"digest":      func(a Args) (any, error) { return result(a.Digest(thursday)) },
	"sources":     func(a Args) (any, error) { return result(a.Listing()) },
	"subscribe":   func(a Args) (any, error) { return result(a.Subscribe()) },
	"unsubscribe": func(a Args) (any, error) { return result(a.Unsubscribe()) },
}

func parse(text string) (any, error) {
	command, args := Split(text)
	return parsers[command](args)
}

func custom(in, out int) bench.Workload { return bench.Workload{ID: "custom", In: in, Out: out} }

var agent = bench.Workload{ID: "agent", In: 60_000, Out: 4_000}

var meanings = []struct {
	want  any
	texts []string
}{
	{Top{Page: 1}, []string{"top", " TOP? ", "/bench top", "benchwatch ask top", "top models", "`top`"}},
	{Top{Subject: "coding", Count: 5, Open: true, Page: 1}, []string{
		"top 5 coding open", "top open coding 5", "top coding n:5 open-weights", "top 5 “coding” —open", "top 5 open source models for coding"}},
	{Top{By: "price", All: true, Page: 2}, []string{"top all by:price page 2", "top page 2 --by=price --all", "top cheapest all efforts page 2"}},
	{Top{Subject: "arc-agi 2", Page: 1}, []string{"top arc-agi 2", "top arc–agi 2"}},
	{Top{Subject: "arc-agi 2", Count: 3, Page: 1}, []string{"top 3 arc-agi 2", "top arc-agi 2 n:3"}},
	{Top{Subject: "open llm", Page: 1}, []string{"top open llm"}},
	{Top{Subject: "open llm", Count: 5, Page: 1}, []string{"top 5 open llm", "top open llm 5"}},
	{Top{Subject: "open llm", Count: 5, Open: true, All: true, Page: 1}, []string{"top 5 open llm open all"}},
	{Model{Name: "gpt-5 high", Page: 1}, []string{`model "gpt-5 high"`, "model ‘gpt‑5’ high", "model gpt–5\u00a0high\u200b", "model gpt—5 high"}},
	{Model{Name: "gpt-5", On: "arc-agi 2", Page: 1}, []string{"model gpt-5 on arc-agi 2"}},
	{Compare{Names: []string{"a 1", "b", "c"}, Page: 1}, []string{"compare a 1 vs b vs c", "compare a 1, b, and c", "compare a 1 VS. b versus c", "compare a 1 to b and c"}},
	{Compare{Names: []string{"a", "grok code"}, On: bench.LongContext, Page: 1}, []string{"compare a vs grok code on long context", "compare a with grok code for long-context"}},
	{Usage{Name: "gpt-5", Workload: bench.Workload{ID: "summary", In: 12_000, Out: 600}}, []string{"cost gpt-5 summary", "cost gpt-5 Summarize", "cost gpt-5 for summarisation"}},
	{Usage{Name: "gpt-5", Workload: bench.Workload{ID: "chat", In: 400, Out: 300}}, []string{"cost gpt-5 chat reply"}},
	{Trend{Names: []string{"a"}}, []string{"trend a price", "trend of a by:price"}},
	{New{Days: 1, Lab: "openai", Open: true, Page: 1}, []string{"new 1 lab:openai open", "new open models from OpenAI today"}},
	{Usage{Name: "gpt-5"}, []string{"cost gpt-5", "cost of gpt-5?", "cost gpt-5 with caching"}},
	{Usage{Name: "gpt-5", Workload: custom(12_000, 600), PerDay: 50_000}, []string{
		"cost gpt-5 12k in 600 out x 50k/day", "cost gpt-5 12,000 in, 600 out × 50,000 per day", "cost gpt-5 in 12k out 600 x50k",
		"cost gpt-5 12k/600 50k requests a day", "cost gpt-5 12k/600 50k requests", "cost gpt-5 12k in 600 out 50k/day", "cost gpt-5 600 output tokens 12K input tokens x 1.5M/month"}},
	{Usage{Name: "gpt-5", Workload: agent, PerDay: 2400}, []string{"cost gpt-5 agent x 100/hour", "cost agent gpt-5 x 16800 weekly"}},
	{Usage{Name: "gpt-5", Workload: bench.Workload{ID: "totals", In: 60e9, Out: 30e6}, PerDay: 1.0 / 30}, []string{
		"cost gpt-5 60B in 30M out per month", "cost gpt-5 60B input tokens and 30M output tokens a month", "cost gpt-5 60b in/month 30m out/month",
		"cost gpt-5 2B/1M daily", "cost gpt-5 in 60B out 30M per month", "cost gpt-5 input: 60B, output: 30M/month"}},
	{Usage{Name: "gpt-5 chat", Workload: agent}, []string{"cost gpt-5 chat agent"}},
	{Usage{Name: "gpt-5", Workload: custom(60_000, 100)}, []string{"cost gpt-5 agent 100 out"}},
	{Pick{Category: bench.Coding, Under: 2, Open: true, Context: 200_000}, []string{
		"pick coding under $2 open context 200k", "pick the best open model for code with 200k context below 2 dollars", "pick coding <$2/M oss ctx:200,000"}},
	{Pick{Category: bench.LongContext, Under: 0.5}, []string{"pick long context under $0.50", "pick long-context $.5", "pick long context under 0,50"}},
	{Pick{Category: bench.Coding, TaskUnder: 0.1, Labs: "anthropic"}, []string{"pick anthropic coding under $0.10 a task", "pick code from Anthropic $0.1/task", "pick coding lab:anthropic below 0.10 per task"}},
	{Pick{Category: bench.Preference}, []string{"pick vibes"}},
	{Trend{Names: []string{"a", "b"}, Days: 90, By: bench.Calibrated}, []string{"trend a vs b 90 days by:calibrated", "trend a and b calibrated last 3 months"}},
	{Chart{Axes: []string{"price", "index"}, Top50: true, Page: 1}, []string{"chart price vs index top 50"}},
	{Chart{Axes: []string{"", "quality"}, All: true, Page: 1}, []string{"chart vs quality all"}},
	{Media{Mode: bench.ImageToVideo, Count: 5, Page: 1}, []string{"media 5 image to video", "media i2v top 5"}},
	{New{Days: 14, Page: 1}, []string{"new 14", "new 14 days", "new models in 2 weeks"}},
	{Digest{Date: "2026-08-19", Page: 1}, []string{"digest yesterday", "digest Wednesday", "digest 2026-08-19", "digest 2026/8/19", "digest aug 19", "digest 19th of August", "digest 19 August 2026", "digest for August 19, 2026"}},
	{Digest{Period: Period{LastWeek: true}, Page: 1}, []string{"digest last week", "digest for the last week"}},
	{Digest{Period: Period{Days: 7}, Page: 1}, []string{"digest this week", "digest weekly", "digest last 7 days"}},
	{Digest{Period: Period{From: "2026-08-10", To: "2026-08-16"}, Page: 1}, []string{"digest 2026-08-10 to 2026-08-16", "digest from 10 aug to 16 aug"}},
	{Digest{Date: "2025-12-31", Page: 1}, []string{"digest 31 dec"}},
	{Digest{Date: "2026-08-14", Page: 1}, []string{"digest fri"}},
	{Subscribe{Subscription: bench.Subscription{Launches: true}}, []string{"subscribe"}},
	{Subscribe{}, []string{"subscribe digest", "subscribe to the digest"}},
	{Subscribe{Resume: true}, []string{"subscribe resume"}},
	{Subscribe{Alerts: true, Subscription: bench.Subscription{Filter: bench.Filter{Kinds: []bench.Kind{bench.NewModel, bench.PriceChange}}}},
		[]string{"subscribe alerts new models, prices", "subscribe price changes and launches only", "subscribe alerts kinds:new_model,price", "subscribe alerts kind:price kind:new_model"}},
	{Subscribe{LabsNamed: true, Subscription: bench.Subscription{
		Filter:   bench.Filter{Labs: []string{"openai", "anthropic"}, Categories: []bench.Category{bench.Coding}, Open: true, Top: 10, Ranking: bench.Calibrated},
		Schedule: &bench.Schedule{Weekly: true, Weekday: time.Friday, Hour: 17, Minute: 30, Zone: "Europe/Berlin"}, Ping: "S12AB",
	}}, []string{
		"subscribe digest lab openai,anthropic coding open top 10 by:calibrated weekly on Friday at 17:30 zone Europe/Berlin ping S12AB",
		"subscribe ping S12AB fridays 5:30pm europe/berlin from openai and anthropic, coding, open weights, top10, calibrated",
		"subscribe lab:openai lab:anthropic category:coding open top:10 ranking:calibrated every friday at 17.30 Europe/Berlin ping:S12AB"}},
	{Subscribe{Subscription: bench.Subscription{Schedule: &bench.Schedule{Weekly: true, Weekday: time.Monday, Hour: 9, Zone: "UTC"}}}, []string{"subscribe weekly"}},
	{Unsubscribe{Digest: true, Alerts: true}, []string{"unsubscribe"}},
	{Unsubscribe{Alerts: true}, []string{"unsubscribe from all alerts"}},
	{Unsubscribe{Digest: true, Alerts: true, Watches: true}, []string{"unsubscribe all"}},
}

func TestEverySpellingMeansTheSame(t *testing.T) {
	for _, m := range meanings {
		for _, text := range m.texts {
			got, err := parse(text)
			if diff := cmp.Diff(m.want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
				t.Errorf("%q: error %v, -want +got:\n%s", text, err, diff)
			}
		}
	}
}

func TestBadWordsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"top 0":                           "whole number from 1",
		"top -3":                          "not a number of models",
		"top 99999":                       "the most is 5000",
		"top page 0":                      "not a page",
		"model":                           "Name a model",
		"compare a, b, c, d, e":           "at most 4",
		"cost gpt-5 -5 in 3 out":          "not a number of tokens",
		"cost gpt-5 1.5 in":               "whole number of tokens",
		"cost gpt-5 1e99 in":              "not a number of tokens",
		"cost gpt-5 12.000 in":            "unclear",
		"cost gpt-5 0 in 0 out":           "at least one token",
		"cost gpt-5 1M tokens":            "as a size",
		"compare a vs b on cooking":       "not a category",
		"cost gpt-5 lots in":              "as a size",
		"cost gpt-5 x 0/day":              "at least one request",
		"cost gpt-5 x many":               "not a number of requests",
		"cost gpt-5 x 50k/fortnight":      "not a number of requests",
		"pick under $0":                   "above zero",
		"pick under €2":                   "not a price in dollars",
		"pick coding math":                "one category",
		"pick cheap coding":               "how cheap",
		"trend a 2 years":                 "365 days at most",
		"trend a by:vibes":                "not a ranking",
		"chart a vs b vs c":               "two axes",
		"media audio":                     "“audio”",
		"new 91":                          "the most is 90",
		"digest 2026-02-30":               "YYYY-MM-DD",
		"digest 03/04/2026":               "YYYY-MM-DD",
		"subscribe daily at 25:00":        "not a time of day",
		"subscribe at 9 Mars/Olympus":     "not a time zone",
		"subscribe alerts weekly":         "as soon as there is news",
		"subscribe digest alerts":         "one at a time",
		"subscribe mondays and fridays":   "on one day",
		"subscribe lab":                   "Name a lab",
		"subscribe ping S123 ping S456":   "one role or group",
		"unsubscribe me from the letters": "“me letters”",
	} {
		_, err := parse(text)
		if _, worded := errors.AsType[Error](err); !worded || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

// FuzzParse gives every parser any text. A usage that is accepted must also survive being written
// on a button and read back.
func FuzzParse(f *testing.F) {
	for _, m := range meanings {
		f.Add(m.texts[len(m.texts)-1])
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, args := Split(text[:min(len(text), 500)])
		for name, parser := range parsers {
			if _, err := parser(args); err != nil && !errors.As(err, new(Error)) {
				t.Errorf("%s: %v is not worded for users", name, err)
			}
		}
		u, err := args.Usage()
		if err != nil {
			return
		}
		again, err := parse("cost " + u.For("wren"))
		if got := again.(Usage); err != nil || got.Workload != u.Workload || math.Abs(got.PerDay-u.PerDay) > 1e-9*u.PerDay {
			t.Errorf("%+v came back as %+v, %v", u, got, err)
		}
	})
}
