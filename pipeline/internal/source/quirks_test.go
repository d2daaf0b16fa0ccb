package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/pipeline/internal/fetch"
)

// parse gives one body to an endpoint.
func parse(t testing.TB, source, endpoint, body string) *bench.Reading {
	t.Helper()
	r, err := findEndpoint(t, load(t, withKeys()), source, endpoint).Parse([]fetch.Payload{{Body: []byte(body)}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// outline is each row's label, effort, score and marks.
func outline(t bench.Table) []string {
	var lines []string
	for _, r := range t.Rows {
		line := fmt.Sprintf("%s|%s|%g|%s", r.Label, r.Effort, r.Score, r.Note)
		if r.SelfReported {
			line += "|self-reported"
		}
		if r.Provisional {
			line += "|provisional"
		}
		lines = append(lines, line)
	}
	return lines
}

func TestBoardQuirks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, source, board, body string
		want                      []string
	}{
		{"pairs of models", "aider", "aider-polyglot",
			"- {model: a + b, pass_rate_2: 80, date: 2025-01-01}\n- {model: a, edit_format: diff, reasoning_effort: high, pass_rate_2: 70, date: 2025-01-01}",
			[]string{"a|high|70|diff"}},
		{"effort in the name, but not a size", "swebench", "swe-bench-verified", `{"leaderboards":[{"name":"Verified","results":[
			{"name":"Kettle (medium reasoning)","folder":"20260101_mini-v1.7.0_a","resolved":60,"tags":["Model: kettle"],"checked":true},
			{"name":"Urn medium","folder":"20260101_mini-v0.0.0_b","resolved":50,"tags":["Model: urn-medium"],"checked":"false (see notes)"},
			{"name":"Alone on a new harness","folder":"20260201_mini-v2.0.0_c","resolved":70,"tags":["Model: mug"]}]}]}`,
			[]string{"kettle|medium|60|mini-SWE-agent 1.7.0", "urn-medium||50|mini-SWE-agent 0.0.0|self-reported"}},
		{"none as a level and as the only setting", "frontiercode", "frontiercode", `{"harness":{"a":"Shell"},"data":{
			"a":{"none":{"main":{"new_score":0.2}},"max":{"main":{"new_score":0.4}}},"b":{"none":{"main":{"new_score":0.3}}},"c":{"0.99":{"main":{"new_score":0.1}}}}}`,
			[]string{"a|max|40|Shell", "b||30|", "a|none|20|Shell", "c||10|"}},
		{"notes and moving aliases", "kagi", "kagi", "|model|%accuracy|\n|-|-|\n|a (see note below)|60|\n|b (points to c)|50|\n|b (no thinking)|40|\n",
			[]string{"a||60|", "b (no thinking)||40|"}},
		{"names that repeat", "ruler", "ruler",
			"|Models|Avg.|\n[Urn](https://huggingface.co/teapot/Urn-70B) (70B)|90|\n[Urn*](https://huggingface.co/teapot/Urn-8B) (8B)|80|\n[Mug](https://example.com) (7B)|70|\n",
			[]string{"teapot/Urn-70B||90|", "teapot/Urn-8B||80||self-reported", "Mug (7B)||70|"}},
		{"refusals", "bullshitbench", "bullshitbench", "green_rate,refusal_count,model,reasoning\n0.54,35,lab/a@reasoning=xhigh,xhigh\n",
			[]string{"lab/a|xhigh|54|refusals count as misses: 35"}},
		{"hidden rows and ensembles", "terminal-bench", "terminal-bench", `{"leaderboard":{"package":"terminal-bench/terminal-bench","name":"4-1-0"},"rows":[
			{"status":"hide","metadata":{"model_display":"a"},"metrics":{"accuracy":90}},
			{"status":"display","metadata":{"model_display":"Multiple"},"metrics":{"accuracy":80}},
			{"status":"display","metadata":{"model_display":"b","agent_display":"Shell","reasoning_effort":"max","verified":false},"metrics":{"accuracy":70}}]}`,
			[]string{"b|max|70|Shell|self-reported"}},
		{"estimates", "matharena", "aime-2026", `{"table":"<table>` +
			`<tr class='model-row'><td class='model-name'><a class='model-link'>a</a></td><td class='metric-bar-cell--accuracy' data-predicted='yes'>90%</td></tr>` +
			`<tr class='model-row'><td class='model-name'><a class='model-link'>b</a></td><td class='metric-bar-cell--accuracy'>N/A</td></tr>` +
			`<tr class='model-row'><td class='model-name'><a class='model-link'>c</a><span class='contamination-warning'>!</span></td>` +
			`<td class='metric-bar-cell--accuracy'>70.5% ± 2%</td></tr></table>"}`,
			[]string{"c||70.5|released after the competition"}},
		{"a provisional figure", "hermes-index", "hermes-index", `<table><tr data-slot="table-row"><td data-column="model"><span class="truncate">a</span></td>
			<td data-column="index"><span class="tabular-nums">60.5</span>*</td></tr></table>`,
			[]string{"a||60.5||provisional"}},
		{"both effort fields", "vals", "vals-gpqa",
			`{"tasks":{"overall":{"x/a":{"accuracy":60,"compute_effort":"max"},"x/b":{"accuracy":50,"reasoning_effort":"low"}}}}`,
			[]string{"x/a|max|60|", "x/b|low|50|"}},
	} {
		t.Run(c.source+"/"+c.name, func(t *testing.T) {
			r := parse(t, c.source, c.board, c.body)
			same(t, "rows", outline(table(t, r, c.board)), c.want)
			same(t, "problems", r.Problems, []bench.Problem(nil))
		})
	}
}

func TestSWEBenchNeverMixesHarnessVersions(t *testing.T) {
	t.Parallel()
	run := `{"folder":"20260101_mini-v%[2]s_x","resolved":50,"tags":["Model: %[1]s"]}`
	rows := []entry{{"old", "1.9.0"}, {"a", "2.0.0"}, {"b", "2.0.0"}, {"c", "2.1.0"}, {"d", "2.0.0"}, {"e", "2.0.0"}}
	got := parse(t, "swebench", "swe-bench-verified", `{"leaderboards":[{"name":"Verified","results":[`+each(rows, run, ",")+"]}]}").Tables[0]
	same(t, "models", slices.Sorted(maps.Keys(scores(got))), []string{"a", "b", "c", "d", "e"})
	same(t, "version", got.Version, "mini-SWE-agent 2")
}

func TestEpochLosesOnlyTheBadBoard(t *testing.T) {
	t.Parallel()
	r := parse(t, "epoch", "archive", zipOf(map[string]string{
		"gpqa_diamond.csv":       "Model version,mean_score\na,0.5\n",
		"arc_agi_2_external.csv": "Score,Model version,Name,Source\n0.5,a_120K,\"A (120K, High)\",\n0.4,b_low,,System card\n0.9,,An agent,\n",
		"model_metadata.csv":     "model_version,model_group\na_120K,A \n,\n",
	}))
	same(t, "rows", outline(table(t, r, "arc-agi-2")), []string{"a_120K|high|50|", "b_low||40||self-reported"})
	same(t, "link", r.Tables[0].Rows[0].Link, "A")
	same(t, "problems", r.Problems, []bench.Problem{
		{Board: "gpqa-diamond", Lost: true, Text: `gpqa_diamond.csv: read CSV: no column "Best score (across scorers)"`},
	})
}

func TestLiveBenchWeightsAndNewCategories(t *testing.T) {
	t.Parallel()
	r := newPublisher(t, "livebench", "release", config.Source{Release: "20260625"}).mustRead(map[string]string{
		"/data/20260625/table.csv":       "model,c1,c2,tea\na,60,80,40\nb,50,\n",
		"/data/20260625/categories.json": `{"Coding":["c1","c2"],"Tea Making":["tea"],"_overall_weights":{"Coding":2}}`,
	})
	same(t, "coding", scores(table(t, r, "livebench-coding")), map[string]float64{"a": 70, "b": 50})
	same(t, "overall", scores(table(t, r, "livebench")), map[string]float64{"a": (2*70 + 40) / 3})
	same(t, "a new category", table(t, r, "livebench-tea-making").Name, "LiveBench Tea Making")
}

func TestTerminalBenchAsksForThePinnedVersion(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, "terminal-bench", "terminal-bench", config.Source{Release: "2.0"})
	page := `{"leaderboard":{"package":"terminal-bench/terminal-bench-2","name":"2-0"},"pagination":{"total_pages":2},
		"rows":[{"status":"display","metadata":{"model_display":"a"},"metrics":{"accuracy":70}}]}`
	got := p.mustRead(map[string]string{"": page}).Tables[0]
	same(t, "version and rows", fmt.Sprint(got.Version, " ", len(got.Rows)), "2.0 2")
	same(t, "second request", p.requests[1].body, `{"package":"terminal-bench/terminal-bench-2","name":"2-0","page":2,"page_size":100}`)

	_, err := p.read(map[string]string{"": strings.Replace(page, "2-0", "main", 1)})
	fails(t, err, "not the leaderboard of version 2.0")

	request := harborBoardOf("4.1").request("https://example.com/read")
	if request(1).Key() == request(2).Key() {
		t.Error("a recording cannot tell the pages apart")
	}
}

func TestOpenRouterSpeed(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, bench.OpenRouterSpeed, "endpoints", config.Source{})
	files := endpointFiles([]entry{{"teapot/a", "90"}, {"teapot/gone", "80"}, {"teapot/a:batch", "70"}})
	delete(files, "/teapot/gone/endpoints")
	same(t, "samples", p.mustRead(files).Speeds, []bench.SpeedSample{{
		Subject: bench.Subject{Label: "teapot/a", Lab: "teapot"}, Provider: "teapot",
		Speed: bench.Speed{TokensPerSecond: bench.Some(90), FirstToken: bench.Some(0.8)},
	}})
	same(t, "requests", len(p.requests), 3)
	same(t, "key", p.requests[1].header.Get("Authorization"), "Bearer "+testKey)

	files["/teapot/a/endpoints"] = strings.Replace(files["/teapot/a/endpoints"], "800", "0.8", 1)
	_, err := p.read(files)
	fails(t, err, "cannot be in milliseconds")
}

func TestFeedKeepsItsNewestPosts(t *testing.T) {
	t.Parallel()
	var items string
	for day := range 80 {
		items += fmt.Sprintf(`<entry><title>Post  %d</title><link href="/news/%[1]d"/><updated>%sT23:30:00-02:00</updated></entry>`, day, feedStart.Add(day))
	}
	items += `<entry><title>Odd</title><link href="javascript:alert(1)"/><updated>2026-01-01T00:00:00Z</updated></entry>`
	r := must(parseFeed([]byte(`<feed xmlns="http://www.w3.org/2005/Atom">`+items+"</feed>"), config.Announcement{Lab: "teapot", URL: "https://me:secret@example.com/feed?token=1"}))
	same(t, "posts", len(r.Posts), 50)
	same(t, "newest", r.Posts[0], bench.Post{Lab: "teapot", Title: "Post 79", URL: "https://example.com/news/79", Date: feedStart.Add(80)})
	same(t, "problems", len(r.Problems), 1)
}

func TestPriceQuirks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		source, body string
		want         []string
	}{
		{bench.ModelsDev, `{"lab":{"models":{
			"a":{"cost":{"input":0.049999999999999996,"output":2,"tiers":[{"input":1,"output":3,"tier":{"type":"context","size":272000}}],"context_over_200k":{"input":1,"output":3}}},
			"a-latest":{"cost":{"input":1,"output":1}},"text-embedding-3":{"cost":{"input":1,"output":1}},"b":{"cost":{"input":0,"output":0}}}},
			"lab-coding-plan":{"models":{"a":{"cost":{"input":1,"output":1}}}}}`,
			[]string{"lab a  0.05/2 >272000:1/3", "lab b unpriced 0/0", "lab-coding-plan a unpriced 0/0"}},
		{bench.LiteLLM, `{"us.lab.a":{"mode":"chat","litellm_provider":"bedrock","input_cost_per_token":1.1e-6,"output_cost_per_token":2.2e-6},
			"b":{"mode":"responses","litellm_provider":"lab","tiered_pricing":[
				{"range":[0,256000.0],"input_cost_per_token":1e-6,"output_cost_per_token":2e-6},{"range":[256000.0,1e6],"input_cost_per_token":3e-6,"output_cost_per_token":4e-6}]},
			"c":{"mode":"chat","litellm_provider":"lab","input_cost_per_token":0.135,"output_cost_per_token":0.5},"d":{"mode":"embedding","litellm_provider":"lab"}}`,
			[]string{"bedrock us.lab.a special 1.1/2.2", "lab b  1/2 >256000:3/4", "lab c unpriced 0/0"}},
		{bench.OpenRouter, `{"data":[{"id":"~lab/a","pricing":{"prompt":"0.000001","completion":"0.000001"}},
			{"id":"lab/a","pricing":{"prompt":"0.00000022","completion":"0.000001","overrides":[{"utc_start":100,"utc_end":900,"prompt":"0.00000044","completion":"0.000002"}]}},
			{"id":"lab/varies","pricing":{"prompt":"-1","completion":"-1"}},{"id":"openrouter/auto","pricing":{"prompt":"-1","completion":"-1"}},
			{"id":"lab/a:batch","pricing":{"prompt":"0.0000001","completion":"0.0000005"}},{"id":"lab/a:free","pricing":{"prompt":"0","completion":"0"}}]}`,
			[]string{"openrouter lab/a  0.44/2", "openrouter lab/a:batch special 0.1/0.5", "openrouter lab/a:free unpriced 0/0"}},
	} {
		var got []string
		for _, o := range parse(t, c.source, "offers", c.body).Offers {
			line := fmt.Sprintf("%s %s %s %g/%g", o.Provider, o.Label, o.Kind, o.Rates.Input, o.Rates.Output)
			for _, tier := range o.Rates.Tiers {
				line += fmt.Sprintf(" >%d:%g/%g", tier.Above, tier.Input, tier.Output)
			}
			got = append(got, line)
		}
		same(t, c.source, got, c.want)
	}
}
