package main

import (
	"math"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/testenv"
)

func TestTheRecordedTimeline(t *testing.T) {
	recordings := testenv.Shared(t, "recordings")
	for name, key := range map[string]string{"keyless": "", "with Artificial Analysis": "any"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t)
			sh.env["ARTIFICIAL_ANALYSIS_API_KEY"] = key
			for _, digest := range strings.Split(sh.run("replay", recordings, "--to", "2026-08-20"), "Model news, ")[1:] {
				digest = digest[:strings.LastIndex(digest, "\n")] // without the next one's headline
				if n := len(strings.FieldsFunc(digest, func(r rune) bool { return r == '\n' })); n > 15 {
					t.Errorf("the digest of %.10s has %d lines", digest, n)
				}
			}
			checkExport(t, sh.run("export"))
			has(t, sh.run("ask", "cost", "gpt-5"), "$0.0035")
			sh.run("replay", recordings)
			checkEvents(t, sh.events(), key != "")
		})
	}
}

func TestAWatcherHearsOfTheRecordedDisputeOnce(t *testing.T) {
	t.Parallel()
	recordings, sh, slack := testenv.Shared(t, "recordings"), newShell(t), slackfake.New(t, slackfake.Options{Interval: -1})
	sh.env["ARTIFICIAL_ANALYSIS_API_KEY"] = "any"
	sh.env["BENCHWATCH_CONFIG"] = benchtest.WriteFile(t, "config.yaml",
		"webhooks: [{name: team, platform: slack, mode: alerts, kinds: retiring, watch: DeepSeek V4 Pro, url: "+slack.WebhookURL("C1")+"}]")
	for i, want := range []int{0, 1, 1} {
		sh.run("run", "--replay", recordings, "--date", string(bench.Day("2026-08-16").Add(i)))
		if posts := slack.Posts("C1"); len(posts) != want {
			t.Fatalf("after day %d the channel has %+v", i+1, posts)
		}
	}
	has(t, slack.Posts("C1")[0].Text, "DeepSeek V4 Pro is listed at $0.435", "disputed")
}

func checkEvents(t *testing.T, events []bench.PublicEvent, withAA bool) {
	counts := map[string]int{}
	for _, e := range events {
		counts[string(e.Kind)+" "+string(e.Date)+" "+e.Source]++
		if e.Kind == bench.SourceStale || e.Kind == bench.PriceChange && e.Date > "2026-08-20" { // the catalogues end there
			t.Errorf("%s: %s", e.Date, e.Text)
		}
		if e.Kind == bench.RankChange && e.To.V == 1 {
			counts["lead "+string(e.Date)+" "+e.Model+" "+e.Board]++
		}
		if e.Date < "2026-08-06" || e.Date > "2026-08-20" {
			continue
		}
		if counts[string(e.Kind)]++; e.Kind == bench.RankChange {
			if counts[string(e.Date)]++; counts[string(e.Date)] == 16 {
				t.Errorf("%s has more than 15 rank events", e.Date)
			}
		}
		for _, word := range append([]string{"batch", "free", "latest"}, knownLaunches...) {
			if e.Kind == bench.NewModel && strings.Contains(strings.Replace(e.Model, "qwen-", "qwen", 1), word) {
				counts[word]++
			}
		}
	}
	want := map[string]int{
		"batch": 0, "free": 0, "latest": 0,
		"lead 2026-04-29 gpt-5.5 arc-agi-2": 1, "rescored 2026-11-26 livebench": 1, "rank 2026-11-26 livebench": 0, "rank 2026-11-26 ": 0,
	}
	for _, id := range knownLaunches {
		want[id] = 1
	}
	if withAA {
		want["rescored 2026-08-07 artificial-analysis"], want["2026-08-07"] = 1, 0
	}
	for what, n := range want {
		if counts[what] != n {
			t.Errorf("%q: %d events, want %d", what, counts[what], n)
		}
	}
	if counts["new_model"] > 40 || counts["price"] > 5 {
		t.Errorf("August has %d new models and %d price events", counts["new_model"], counts["price"])
	}
}

// checkExport works the index out again from the exported results alone.
func checkExport(t *testing.T, text string) {
	type config struct{ Model, Effort string }
	doc := decode[struct {
		Boards []struct {
			ID, Category string
			Weight       float64
		}
		Results []struct {
			config
			Board        string
			Score        float64
			SelfReported bool `json:"self_reported"`
		}
		Rankings []struct {
			config
			Index *float64
		}
	}](t, text)
	type sums struct{ total, weight float64 }
	means, coverage := map[config]map[string]sums{}, map[config]float64{}
	for _, b := range doc.Boards {
		scores, models, mean, variance := map[config]float64{}, map[string]bool{}, 0.0, 0.0
		for _, r := range doc.Results {
			if r.Board == b.ID && !r.SelfReported {
				scores[r.config], models[r.Model], mean = r.Score, true, mean+r.Score
			}
		}
		mean /= float64(len(scores))
		for _, score := range scores {
			variance += (score - mean) * (score - mean) / float64(len(scores))
		}
		if b.Weight == 0 || len(models) < 5 || variance == 0 {
			continue
		}
		for c, score := range scores {
			if coverage[c]++; means[c] == nil {
				means[c] = map[string]sums{}
			}
			s := means[c][b.Category]
			means[c][b.Category] = sums{s.total + b.Weight*(50+15*max(-3, min(3, (score-mean)/math.Sqrt(variance)))), s.weight + b.Weight}
		}
	}
	ranked := 0
	for _, r := range doc.Rankings {
		m, n := 0.0, coverage[r.config]
		for _, s := range means[r.config] {
			m += s.total / s.weight / float64(len(means[r.config]))
		}
		if eligible := n >= 5 && len(means[r.config]) >= 2; eligible != (r.Index != nil) {
			t.Errorf("%v: eligible is %t", r.config, eligible)
		} else if want := 50 + (m-50)*n/(n+3); eligible {
			if ranked++; math.Abs(*r.Index-want) > 0.01 {
				t.Errorf("%v has index %g, want %g", r.config, *r.Index, want)
			}
		}
	}
	if ranked < 100 {
		t.Errorf("only %d configurations are ranked", ranked)
	}
}
