package source

import (
	"archive/zip"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"

	"benchwatch/internal/bench"
)

// entry is one fictional model with its figure, as the publisher would write it.
type entry struct{ name, figure string }

// fixture serves one endpoint of a source in its publisher's format.
type fixture struct {
	source, endpoint string
	board            string  // where the figures end up; empty for offers, speeds and posts
	unit             float64 // the publisher's figure for our 1
	// files makes the answers by path under the source's address. The one at main holds the figures.
	main  string
	files func(rows []entry) map[string]string
}

// each formats every entry, with its name as %[1]s and its figure as %[2]s.
func each(rows []entry, format, separator string) string {
	texts := make([]string, len(rows))
	for i, r := range rows {
		texts[i] = strings.NewReplacer("%[1]s", r.name, "%[2]s", r.figure).Replace(format)
	}
	return strings.Join(texts, separator)
}

// one is the fixture of an endpoint that is one file: head, then each row, then tail.
func one(source, endpoint, board string, unit float64, path, head, row, separator, tail string) fixture {
	return fixture{source, endpoint, board, unit, path, func(rows []entry) map[string]string {
		return map[string]string{path: head + each(rows, row, separator) + tail}
	}}
}

// beside adds a file that does not depend on the rows.
func (f fixture) beside(path, body string) fixture {
	return f.then(func(files map[string]string) { files[path] = body })
}

// wrapped changes the main file.
func (f fixture) wrapped(wrap func(string) string) fixture {
	return f.then(func(files map[string]string) { files[f.main] = wrap(files[f.main]) })
}

func (f fixture) then(change func(files map[string]string)) fixture {
	inner := f.files
	f.files = func(rows []entry) map[string]string {
		files := inner(rows)
		change(files)
		return files
	}
	return f
}

// bare writes the figures of a JSON fixture as numbers. One that is no number stays a string.
func bare(text string) string {
	return regexp.MustCompile(`"#([\d.e-]+)"|("\s*)#`).ReplaceAllString(text, "$1$2")
}

func (f fixture) json() fixture { return f.wrapped(bare) }

var fixtures = []fixture{
	one("aider", "aider-polyglot", "aider-polyglot", 1, "", "",
		"- model: %[1]s\n  pass_rate_2: %[2]s # second try\n  date: 2025-05-01\n", "\n", ""),
	one(bench.ArtificialAnalysis, "language", "aa-gpqa-diamond", 0.01, "/language/models?page=1",
		`{"intelligence_index_version":5,"pagination":{"page":1,"has_more":false},"data":[`,
		`{"id":"%[1]s","name":"%[1]s","model_creator":null,"evaluations":{"gpqa_diamond":"#%[2]s","hle":null},
		  "pricing":{"price_1m_input_tokens":1,"price_1m_output_tokens":4}}`, ",", "]}").json(),
	one(bench.ArtificialAnalysis, "text-to-video", "aa-text-to-video", 1, "/media/text-to-video/models",
		`{"tier":"pro","data":[`, `{"name":"%[1]s","elo":"#%[2]s","ci_95":null,"price_per_minute":6}`, ",", "]}").json(),
	one("bullshitbench", "bullshitbench", "bullshitbench", 0.01, "", "model,reasoning,green_rate,refusal_count\r\n",
		"%[1]s@reasoning=high,high,%[2]s,0\r\n", "", ""),
	one("cursorbench", "cursorbench", "cursorbench", 1, "",
		`<h1>CursorBench 9.1</h1><table><thead><tr><th></th><th>Model</th><th>Score</th><th><span>Steps</span><span>Steps / task</span></th></tr></thead><tbody>`,
		`<tr><td>1</td><td><span class="truncate">%[1]s</span></td><td>%[2]s<!-- -->%</td><td>1,200</td></tr>`, "", "</tbody></table>"),
	one("deepswe", "deepswe", "deepswe", 0.01, "", `{"generated_at":"2026-05-01T10:00:00+00:00","rows":[`,
		`{"model":"%[1]s","reasoning_effort":null,"pass_at_1":"#%[2]s","mean_agent_steps":40}`, ",", "]}").json(),
	one("eqbench", "creative-writing", "creative-writing", 1, "/creative_writing.js",
		"let leaderboardDataCreativeWritingV3 = `\nmodel_name,elo_score\n", "*%[1]s,%[2]s\n", "", "__metadata__,N/A\n`\ndraw();"),
	one("eqbench", "eq-bench", "eq-bench", 1, "/eqbench4/eqbench4_data.js",
		`window.EQBENCH4_DATA = {"models":[`, `{"model":"%[1]s","elo":"#%[2]s"}`, ",", "]};").json(),
	one("evalplus", "humaneval-plus", "humaneval-plus", 1, "", "{", `"%[1]s":{"pass@1":{"humaneval":99,"humaneval+":"#%[2]s"}}`, ",", "}").json(),
	one("frontiercode", "frontiercode", "frontiercode", 0.01, "/frontier-code-2.0/data.json",
		`{"data":{`, `"%[1]s":{"high":{"main":{"new_score":"#%[2]s","correct":0.99}}}`, ",", "}}").json(),
	one("frontiercode", "frontiercode-1-1", "frontiercode-1-1", 0.01, "/frontiercode-leaderboard/data.json",
		`{"v1":{"data":{"old":{"high":{"main":{"new_score":0.1}}}}},"v1_1":{"data":{`,
		`"%[1]s":{"none":{"main":{"new_score":"#%[2]s"},"extended":{"new_score":0.99}}}`, ",", "}}}").json(),
	one("hermes-index", "hermes-index", "hermes-index", 1, "", `<table><tr data-slot="table-row"><th>Model</th></tr>`,
		`<tr data-slot="table-row"><td data-column="model"><span class="truncate">%[1]s</span><span class="opacity-60">Teapot</span></td>
		 <td data-column="index"><span class="tabular-nums">%[2]s</span></td><td data-column="cost"><span class="tabular-nums">$2.50*</span></td></tr>`,
		"", "</table>"),
	one("kagi", "kagi", "kagi", 1, "", "Last task list revision: **May 1st, 2026**\n\n| model | %accuracy | provider |\n|---|---|---|\n",
		"| %[1]s | %[2]s | kagi |\n", "", "\n| a diagram | 50 |\n"),
	one(bench.LiteLLM, "offers", "", 1e-6, "", `{"sample_spec":{"mode":"one of: chat","max_input_tokens":"prose"},`,
		`"%[1]s":{"mode":"chat","litellm_provider":"teapot","input_cost_per_token":"#%[2]s","output_cost_per_token":1e-4}`, ",", "}").json(),
	one("livebench", "release", "livebench-coding", 1, "/data/20270102/table.csv", "model,code,notes\n", "%[1]s,%[2]s,\n", "", "").
		beside("/", `<script src="./static/js/main.12ab.js"></script>`).
		beside("/static/js/main.12ab.js", `var a=["2026-01-01"],b=["20261201","20270102"]`).
		beside("/data/20270102/categories.json", `{"Coding":["code"]}`),
	one("matharena", "matharena", "matharena", 1, "/", "<html><script>const releasePoints = [",
		`{"name":"%[1]s","capability":"#%[2]s","expected_cost":null}`, ",", "];</script></html>").json(),
	one("matharena", "aime-2026", "aime-2026", 1, "/competition_tables/aime--aime_2026", "<table>",
		`<tr class="model-row"><td class="model-name"><a class="model-link">%[1]s <span class="contamination-warning">⚠️</span></a></td>
		 <td class="metric-bar-cell--accuracy">%[2]s% ± 3.00%</td></tr>`, "", "</table>").
		wrapped(func(table string) string { return `{"table":` + strconv.Quote(table) + `,"problem_table":""}` }),
	one("mmmu", "leaderboard", "mmmu-pro", 1, "", `{"leaderboardData":[{"info":{"name":"Human","type":"human_expert"},"pro":{"overall":"88"}},`,
		`{"info":{"name":"%[1]s","type":"proprietary"},"pro":{"overall":"%[2]s","source":"author"}}`, ",", "]}"),
	one(bench.ModelsDev, "offers", "", 1, "", `{"teapot":{"models":{`, `"%[1]s":{"cost":{"input":"#%[2]s","output":100}}`, ",", "}}}").json(),
	one(bench.OpenRouter, "offers", "", 1e-6, "", `{"data":[{"id":"openrouter/auto","pricing":{"prompt":"-1"}},`,
		`{"id":"%[1]s","pricing":{"prompt":"%[2]s","completion":"0.0001"},"benchmarks":{"artificial_analysis":{"intelligence_index":50}}}`, ",", "]}"),
	one("ruler", "ruler", "ruler", 1, "", "|Models|4K|Avg.|wAvg. (inc)|\n|:---:|:---:|:---:|:---:|\n|[Base](https://example.com) (7B)|85|\n",
		"[%[1]s*](https://example.com/a_(b))|<ins>99</ins>|%[2]s|TBD\n", "", "\nNotes.\n"),
	one("scale-seal", "mcp-atlas", "mcp-atlas", 1, "/mcp_atlas", `1e:["$","div",null,{"entries":[`,
		`{"model":"%[1]s*","score":"#%[2]s","confidenceInterval_upper":"$undefined","maxScore":99}`, ",", "]}]").json().wrapped(nextPage),
	one("swebench", "swe-bench-verified", "swe-bench-verified", 1, "",
		`{"leaderboards":[{"name":"Verified","results":[{"folder":"20260101_other-agent","resolved":99,"tags":["Model: x"]}]},{"name":"Verified","results":[`,
		`{"name":"%[1]s","folder":"20260101_mini-v2.0.0_x","resolved":"#%[2]s","tags":["Model: %[1]s"],"checked":null}`, ",", "]}]}").json(),
	one("terminal-bench", "terminal-bench", "terminal-bench", 1, "",
		`{"leaderboard":{"package":"terminal-bench/terminal-bench","name":"4-1-0"},"pagination":{"total_pages":1},"rows":[`,
		`{"status":"display","metadata":{"model_display":{"label":"%[1]s"},"agent_display":"Shell"},"metrics":{"accuracy":"#%[2]s"}}`, ",", "]}").json(),
	one("vals", "vals-gpqa", "vals-gpqa", 1, "/_astro/benchmark_view_gpqa.Ab-1.json", `{"metadata":{"version":"1"},"tasks":{"overall":{`,
		`"%[1]s":{"accuracy":"#%[2]s","stderr":1,"reasoning_effort":"0.99"}`, ",", "}}}").json().
		beside("/benchmarks/gpqa", `<astro-island props="{&quot;benchmarkViewUrl&quot;:[0,&quot;/_astro/benchmark_view_gpqa.Ab-1.json&quot;]}">`),
	one("vals", "vals-mmmu", "vals-mmmu", 1, "/benchmarks/mmmu", `{"benchmarkView":[0,{"default":[0,{"tasks":[0,{"overall":[0,{`,
		`"%[1]s":[0,{"accuracy":[0,"#%[2]s"],"stderr":[0],"tags":[1,[[0,"a"]]]}]`, ",", "}]}]}]}]}").json().
		wrapped(func(props string) string {
			return `<html><astro-island props="` + html.EscapeString(props) + `"></astro-island>`
		}),
	one("epoch", "archive", "gpqa-diamond", 0.01, "", "Model version,Best score (across scorers),Notes\n", "%[1]s,%[2]s,\"two\nlines\"\n", "", "").
		wrapped(func(table string) string { return zipOf(map[string]string{"gpqa_diamond.csv": table}) }),
	{"arena", "webdev", "arena-webdev", 1, arenaPath, func(rows []entry) map[string]string {
		return map[string]string{arenaPath: arenaFile(rows)}
	}},
	{"openllm", "contents", "openllm-bbh", 1, "", func(rows []entry) map[string]string { return map[string]string{"": openLLMFile(rows)} }},
	{bench.OpenRouterSpeed, "endpoints", "", 1, "/teapot/kettle-1/endpoints", endpointFiles},
	{"announcements", "", "", 1, "", feedFiles},
	{bench.Deprecations, "notices", "", 1, "", noticeFiles},
}

// nextPage cuts data into two scripts, as Next.js does.
func nextPage(data string) string {
	const script = "<script>self.__next_f.push([1,%q])</script>"
	return fmt.Sprintf("<html><script>self.__next_f.push([0])</script>"+script+script, data[:len(data)/2], data[len(data)/2:])
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func zipOf(members map[string]string) string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	for name, text := range members {
		must(io.WriteString(must(w.Create(name)), text))
	}
	must(0, w.Close())
	return out.String()
}

// number is for typed formats, in which a bad figure can only be an impossible one.
func (e entry) number() float64 {
	if v, err := strconv.ParseFloat(e.figure, 64); err == nil {
		return v
	}
	return -1
}

func parquetOf[T any](rows []T) string {
	var out strings.Builder
	must(0, parquet.Write(&out, rows, parquet.Compression(&parquet.Snappy)))
	return out.String()
}

const arenaPath = "/webdev/latest-00000-of-00001.parquet"

func arenaFile(rows []entry) string {
	type row struct {
		Model    string   `parquet:"model_name"`
		Lab      string   `parquet:"organization,dict"`
		Licence  string   `parquet:"license,optional"`
		Rating   float64  `parquet:"rating"`
		Low      *float64 `parquet:"rating_lower"`
		High     *float64 `parquet:"rating_upper"`
		Votes    int64    `parquet:"vote_count"`
		Category string   `parquet:"category,dict"`
		Date     string   `parquet:"leaderboard_publish_date"`
	}
	all := []row{{Model: "elsewhere", Rating: 1500, Category: "webdev-react"}}
	for _, r := range rows {
		all = append(all, row{Model: r.name, Rating: r.number(), Votes: 100, Category: "overall", Date: "2026-05-01"})
	}
	return parquetOf(all)
}

func openLLMFile(rows []entry) string {
	type row struct {
		Name      string   `parquet:"fullname"`
		Precision string   `parquet:"Precision"`
		Uploaded  string   `parquet:"Upload To Hub Date"`
		Official  bool     `parquet:"Official Providers"`
		Flagged   bool     `parquet:"Flagged"`
		BBH       float64  `parquet:"BBH"`
		Average   *float64 `parquet:"Average ⬆️"`
		GPQA      *float64 `parquet:"GPQA"`
		MuSR      *float64 `parquet:"MUSR"`
		MMLU      *float64 `parquet:"MMLU-PRO"`
		Math      *float64 `parquet:"MATH Lvl 5"`
		IFEval    *float64 `parquet:"IFEval"`
	}
	all := []row{{Name: "hobby/merge", BBH: 99}, {Name: "lab/flagged", Official: true, Flagged: true, BBH: 99}}
	for _, r := range rows {
		all = append(all, row{Name: r.name, Official: true, BBH: r.number()})
	}
	return parquetOf(all)
}

func endpointFiles(rows []entry) map[string]string {
	files := map[string]string{"": `{"data":[` + each(rows, `{"id":"%[1]s","pricing":{"prompt":"0.000001"}}`, ",") + "]}"}
	for _, r := range rows {
		files["/"+r.name+"/endpoints"] = bare(each([]entry{r}, `{"data":{"id":"%[1]s","endpoints":[
			{"tag":"teapot/fp8","status":0,"latency_last_30m":{"p50":800},"throughput_last_30m":{"p50":"#%[2]s","p90":500}},
			{"tag":"teapot/flex","status":0,"throughput_last_30m":{"p50":3}},
			{"tag":"teapot/ultrafast","status":0,"throughput_last_30m":{"p50":900}},
			{"tag":"teapot/rocket","service_tier":"rocket","status":0,"throughput_last_30m":{"p50":900}},
			{"tag":"ailing","status":-2,"throughput_last_30m":{"p50":4}},
			{"tag":"quiet","status":0,"latency_last_30m":null,"throughput_last_30m":null}]}}`, ""))
	}
	return files
}

// feedStart turns a figure into a post's date: four days after it for each point.
const feedStart bench.Day = "2025-01-01"

func feedFiles(rows []entry) map[string]string {
	dated := slices.Clone(rows)
	for i, r := range rows {
		if v := r.number(); v > 0 {
			dated[i].figure = feedStart.Add(int(4 * v)).Time().Format(time.RFC1123Z)
		}
	}
	return map[string]string{"": `<?xml version="1.0"?><rss version="2.0"><channel>` +
		each(dated, "<item><title>%[1]s</title><link>https://example.com/%[1]s</link><pubDate>%[2]s</pubDate></item>", "\n") + "</channel></rss>"}
}
