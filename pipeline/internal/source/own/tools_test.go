package own

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/pipeline/internal/fetch"
)

type files = map[string]string

// boards reads a folder, or its only file, and gives its boards and problems, or its error, one to a line.
func boards(t *testing.T, b settings, all files) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range all {
		b.File = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(b.File), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(b.File, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if len(all) != 1 {
		b.File = dir
	}
	return boardsOf(t, b)
}

func boardsOf(t *testing.T, b settings) string {
	t.Helper()
	b.ID, b.Category = "eval", bench.Coding
	src, _, err := New(b, builtIn)
	if err != nil {
		t.Fatal(err)
	}
	payloads, err := src.Endpoints[0].Fetch(t.Context(), fetch.NewClient(http.DefaultTransport))
	if err != nil {
		return "error: " + err.Error()
	}
	if stored := fmt.Sprintf("%s", payloads); strings.Contains(stored, "hush") {
		t.Errorf("a secret or a prompt would be stored: %s", stored)
	}
	reading, err := src.Endpoints[0].Parse(payloads)
	if err != nil {
		return "error: " + err.Error()
	}
	var lines []string
	for _, table := range reading.Tables {
		lines = append(lines, strings.TrimSpace(table.Board+" "+string(table.Scale))+": "+strings.Join(outline(table.Rows), " | "))
	}
	for _, p := range reading.Problems {
		lines = append(lines, p.Text)
	}
	return strings.Join(lines, "\n")
}

func check(t *testing.T, got string, want ...string) {
	t.Helper()
	if all := strings.Join(want, "\n"); got != all {
		t.Errorf("got\n%s\nwant\n%s", got, all)
	}
}

func promptfooColumn(provider, prompt string, passed, failed, errored int) string {
	return fmt.Sprintf(`{"provider":%q,"label":%q,"raw":"hush","metrics":{"score":%d,"testPassCount":%[3]d,"testFailCount":%d,"testErrorCount":%d}}`,
		provider, prompt, passed, failed, errored)
}

func TestPromptfooJSON(t *testing.T) {
	columns := []string{
		promptfooColumn("openai:chat:alder-2", "p", 4, 0, 0), promptfooColumn("openai:chat:alder-2", "q", 3, 1, 0),
		promptfooColumn("openai:chat:alder-2", "p", 2, 2, 0), promptfooColumn("openai:chat:alder-2", "q", 2, 2, 0),
		promptfooColumn("Alder 2 with RAG", "p", 3, 1, 0), promptfooColumn("ollama:chat:urn3.1:70b", "p", 1, 1, 2),
		promptfooColumn("https://example.com/chat?key=hush", "p", 1, 3, 0), promptfooColumn("openai:birch", "p", 0, 0, 4),
	}
	file := `{"results":{"version":3,"timestamp":"2026-03-14T10:00:00.000Z","prompts":[` + strings.Join(columns, ",") + `],
		"results":[{"provider":{"id":"openai:alder-2","label":"Alder 2 with RAG"},"response":{"output":"hush"}}]},
		"config":{"description":"Triage","providers":[{"id":"openai:alder-2","config":{"reasoning_effort":"high","apiKey":"hush"}},
		{"id":"openai:alder-2","config":{"reasoning":{"effort":"low"}}}]}}`
	check(t, boards(t, settings{}, files{"out.json": file}),
		"own-eval percent: alder-2 87.5 high 2026-03-14 pass rate, 8 tests | alder-2 (with RAG) 75 2026-03-14 pass rate, 4 tests | "+
			"alder-2 50 low 2026-03-14 pass rate, 8 tests | urn3.1:70b 50 2026-03-14 pass rate, 2 tests, without 2 that errored | "+
			"example.com 25 2026-03-14 pass rate, 4 tests",
		"birch on Triage: 4 of its 4 tests errored")
}

func TestPromptfooLinesAndCSV(t *testing.T) {
	test := func(column int, success bool, reason int) string {
		return fmt.Sprintf(`{"promptIdx":%d,"provider":{"id":"openai:alder-2","label":""},"prompt":{"raw":"hush","label":"p"},"success":%t,"failureReason":%d}`+"\n", column, success, reason)
	}
	for name, file := range (files{
		"out.jsonl": test(1, false, 1) + test(0, true, 0) + test(0, false, 1) + test(1, false, 2),
		"out.csv":   "n,[openai:alder-2] p,Status,Score,[openai:alder-2] p,Status,Score\n1,hush,PASS,1.00,\"[PASS]\nno\",FAIL,0.00\n2,no,FAIL,0.00,,ERROR,0.00\n",
		"old.csv":   "n,[openai:alder-2] p,[openai:alder-2] p\n1,[PASS] (1.00) hush,[FAIL] no\n2,[FAIL] no,[ERROR] down\n",
	}) {
		check(t, boards(t, settings{}, files{name: file}),
			"own-eval percent: alder-2 50 pass rate, 2 tests | alder-2 (set-up 2) 0 pass rate, 1 test, without 1 that errored")
	}
}

func TestOneEvaluationInSeveralFormatsCountsOnce(t *testing.T) {
	check(t, boards(t, settings{}, files{
		"out.json": `{"results":{"prompts":[` + promptfooColumn("openai:alder-2", "p", 1, 0, 0) + `]},"config":{"description":"Triage"}}`,
		"out.csv":  "n,[openai:alder-2] p,Status\n1,yes,PASS\n",
	}), "own-eval percent: alder-2 100 pass rate, 1 test")
}

func inspectLog(task, model, status, day string, accuracy any) string {
	return fmt.Sprintf(`{"version":2,"status":%q,"eval":{"task":%q,"model":%q,"model_args":{"api_key":"hush"}},"plan":{"config":{}},
		"results":{"scores":[{"name":"match","metrics":{"accuracy":{"value":%v},"stderr":{"value":0.1}}},{"name":"judge","metrics":{"mean":{"value":4}}}]},
		"stats":{"completed_at":"%sT10:00:00-04:00"},"samples":[{"input":"hush"}]}`, status, task, model, accuracy, day)
}

func archive(t *testing.T, method uint16, member, text string) string {
	t.Helper()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	w.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	f, err := w.CreateHeader(&zip.FileHeader{Name: member, Method: method})
	if err == nil {
		_, err = io.WriteString(f, text)
	}
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestInspectFolderGivesABoardForEachTask(t *testing.T) {
	logs := files{
		"1.eval":       archive(t, zstd.ZipMethodWinZip, "header.json", inspectLog("ours/triage", "openai/alder-2", "success", "2026-03-14", 0.2)),
		"2.eval":       archive(t, zip.Deflate, "header.json", inspectLog("triage", "openai-api/acme/birch", "success", "2026-03-15", 0.45)),
		"3.eval":       archive(t, zip.Deflate, "_journal/start.json", `{"eval":{"task":"triage","model":"openai/cedar"}}`),
		"4.json":       inspectLog("sql_repair", "openai/alder-2", "success", "2026-03-16", 0.8),
		"5.json":       inspectLog("sql_repair", "openai/birch", "success", "2026-03-16", "NaN"),
		"6.json":       inspectLog("sql_repair", "openai/alder-2", "error", "2026-03-17", 0.1),
		"7.json":       `{"version":2,`,
		"listing.json": `{"0.eval":{"task":"gone","status":"success","model":"a/b","primary_metric":{"name":"accuracy","value":1}}}`,
	}
	skipped := []string{
		`cedar on triage: its status is "started"`, "birch on sql_repair: its accuracy is not a number",
		`alder-2 on sql_repair: its status is "error"`, "7.json: line 1 is not valid JSON: unexpected end of JSON input",
	}
	triage := "percent: birch 45 2026-03-15 accuracy | alder-2 20 2026-03-14 accuracy"
	check(t, boards(t, settings{}, logs), append([]string{"own-eval-sql-repair percent: alder-2 80 2026-03-16 accuracy", "own-eval-triage " + triage}, skipped...)...)
	check(t, boards(t, settings{Task: "Triage"}, logs), append([]string{"own-eval " + triage}, skipped...)...)
	check(t, boards(t, settings{Task: "maths"}, logs), `error: no run has the task "maths": set task to one of "sql_repair", "triage"`)
	check(t, boards(t, settings{}, files{"listing.json": logs["listing.json"]}), "own-eval percent: b 100 accuracy")
	check(t, boards(t, settings{}, files{"book.xlsx": archive(t, zip.Deflate, "xl/workbook.xml", "")}),
		"error: read book.xlsx: this is a workbook or an archive: export the sheet as CSV")
}

func TestInspectMetric(t *testing.T) {
	log := inspectLog("triage", "openai/alder-2", "success", "2026-03-14", 0.2)
	const judged = "own-eval: alder-2 4 2026-03-14 mean"
	check(t, boards(t, settings{Metric: "judge"}, files{"1.json": log}), judged)
	check(t, boards(t, settings{}, files{"1.json": strings.Replace(log, `"scores"`, `"headline":{"score":"judge","metric":"mean"},"scores"`, 1)}), judged)
	check(t, boards(t, settings{Metric: "f1"}, files{"1.json": log}),
		`error: no run has a score: alder-2 on triage: it has no metric "f1": set metric to one of accuracy; stderr; mean`)
}

func TestAToolsFileAtAnAddress(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, inspectLog("triage", "openai/alder-2", "success", "2026-03-14", 0.2))
	}))
	defer server.Close()
	check(t, boardsOf(t, settings{URL: config.Secret(server.URL)}), "own-eval percent: alder-2 20 2026-03-14 accuracy")
}

func TestLMEvalFolder(t *testing.T) {
	const march14 = 1773482400.5
	results := func(args string, shots int, acc float64) string {
		return fmt.Sprintf(`{"results":{"suite":{" ":" ","alias":"suite"},"quiz":{"acc,none":%v,"acc_stderr,none":"N/A","acc_norm,none":1},
			"quiz_law":{"acc,none":0.9},"prose":{"sample_len":9,"word_perplexity,none":12}},"group_subtasks":{"suite":["quiz","prose"],"quiz":["quiz_law"]},
			"n-shot":{"quiz":%d},"higher_is_better":{"prose":{"word_perplexity":false}},"config":{"model":"hf","model_args":%s},"date":%f}`, acc, shots, args, march14)
	}
	runs := files{
		"acme__urn-8b/results_1.json":  results(`"pretrained=acme/urn-8b,token=hush"`, 5, 0.62),
		"acme__urn-8b/results_2.json":  results(`"pretrained=acme/urn-8b"`, 0, 0.4),
		"acme__urn-8b/samples_1.jsonl": `{"doc":"hush"}`,
		".__lora/results_1.json":       results(`{"pretrained":"acme/urn-8b","peft":"./lora"}`, 5, 0.7),
		"__ckpt/results_1.json":        results(`"pretrained=/hush/sft/checkpoint-500/"`, 5, 0.5),
	}
	check(t, boards(t, settings{}, runs),
		"own-eval-quiz-0-shot percent: acme/urn-8b 40 2026-03-14 acc",
		"own-eval-quiz-5-shot percent: acme/urn-8b (adapter lora) 70 2026-03-14 acc | acme/urn-8b 62 2026-03-14 acc | sft checkpoint-500 50 2026-03-14 acc",
		"prose: a lower word_perplexity is better: give it a board with task and lower_is_better, or set metric")
	check(t, boards(t, settings{Task: "prose", LowerIsBetter: true}, files{"r.json": runs["acme__urn-8b/results_2.json"]}),
		"own-eval: acme/urn-8b 12 2026-03-14 word_perplexity")
}

func TestFolderOfTables(t *testing.T) {
	check(t, boards(t, settings{}, files{
		"2026-01-05.csv": "model,score\na,90", "run_20260701.md": "|model|score|\n|-|-|\n|a|40|",
		"README.md": "How to run it", "notes.txt": "hush", "prices.csv": "model,input,output\na,1,2",
	}), "own-eval: a 90 2026-01-05 | a 40 2026-07-01", `prices.csv: no column "score": set columns.score to one of "model", "input", "output"`)
}

func TestStrayFilesCostOnlyThemselvesAndAreNotStored(t *testing.T) {
	check(t, boards(t, settings{}, files{
		"2026-07-01.csv": "model,score\na,40", "2026-08-01.csv": "", "keys.json": `{"key":"hush",}`, "use.csv": "model,requests\na,9000",
	}), "own-eval: a 40 2026-07-01", "2026-08-01.csv: the file is empty: export it again",
		"keys.json: line 1 is not valid JSON: invalid character '}' looking for beginning of object key string",
		`use.csv: its figures are "requests", unlike the other files' scores`)
}

func TestAFoldersTablesAreComparedWithEachOther(t *testing.T) {
	check(t, boards(t, settings{}, files{"base.csv": "model,score\na,60", "finetuned.csv": "model,score\na,92"}), "own-eval: a (tuned) 92 | a 60")
	check(t, boards(t, settings{}, files{"1.csv": "model,setup,score\na,none,60", "2.csv": "model,setup,score\na,RAG,92"}), "own-eval: a (RAG) 92 | a 60")
	check(t, boards(t, settings{}, files{"1.csv": "model,score\na,0.8\nb,0.7", "2.csv": "model,score\na,80%"}),
		"error: 1.csv has scores from 0 to 1, and 2.csv from 0 to 100: write them all in one way")
}

func TestATrialDoesNotDisplaceAFullRun(t *testing.T) {
	limited := strings.NewReplacer(`"model_args"`, `"config":{"limit":2},"model_args"`, `"scores"`, `"completed_samples":2,"scores"`)
	trial := limited.Replace(inspectLog("triage", "openai/alder-2", "success", "2026-03-15", 1))
	check(t, boards(t, settings{}, files{"1.json": inspectLog("triage", "openai/alder-2", "success", "2026-03-14", 0.2), "2.json": trial}),
		"own-eval percent: alder-2 20 2026-03-14 accuracy", "alder-2 on triage: it was a trial, limited to some of the samples")
	check(t, boards(t, settings{}, files{"2.json": trial}), "own-eval percent: alder-2 100 2026-03-15 accuracy, 2 samples")
}

func TestToolsNameWhatWasPutOnAModel(t *testing.T) {
	lmEval := func(args string) string {
		return fmt.Sprintf(`{"results":{"quiz":{"acc,none":0.5}},"config":{"model_args":"pretrained=urn-8b,%s"}}`, args)
	}
	for file, want := range map[string]string{
		lmEval("quantization=awq"):  "urn-8b (awq) 50 acc",
		lmEval("gguf_file=q4.gguf"): "urn-8b (q4.gguf) 50 acc",
		inspectLog("quiz", "vllm/urn-8b:acme/lora", "success", "2026-03-14", 0.5): "urn-8b (adapter acme lora) 50 2026-03-14 accuracy",
		`{"results":{"prompts":[` + promptfooColumn("alder-2", "p", 1, 0, 0) + "," + promptfooColumn("openai:alder-2", "p", 0, 1, 0) +
			`],"results":[{"provider":{"id":"file://rag.py","label":"alder-2"}}]}}`: "alder-2 (rag.py) 100 pass rate, 1 test | alder-2 0 pass rate, 1 test",
		`{"results":{"prompts":[` + promptfooColumn("openai:chat", "p", 1, 0, 0) +
			`]},"config":{"providers":[{"id":"openai:chat","config":{"model":"birch"}}]}}`: "birch 100 pass rate, 1 test",
	} {
		check(t, boards(t, settings{}, files{"out.json": file}), "own-eval percent: "+want)
	}
}
