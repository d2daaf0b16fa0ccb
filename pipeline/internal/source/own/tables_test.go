package own

import (
	"fmt"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
)

func TestTablesMeanWhatTheTeamMeant(t *testing.T) {
	for name, tc := range map[string]struct {
		b          settings
		file, want string
	}{
		"Markdown": {file: "# Ours\n\n| Run | By |\n|--|--|\n| 7 | us |\n\nText | more\n\n| # | **Model** | Pass rate |\n|:-:|:--|--:|\n" +
			"| 1 | alder [^1] | **81.5** |\n| 2 | [Birch \\| 2](https://example.com/b-3) | 79* |\n\n| Model | Latency |\n|--|--|\n| cedar | 900 |\n\n[^1]: ours",
			want: "alder 81.5 | Birch | 2 79"},
		"Markdown keeps its line numbers": {file: "Intro\r\n\r\nmodel | score\r\n--- | ---\r\na | 2\r\nb | 3\r\nc | 1x", want: `b 3 | a 2 | row 7: "1x" is not a number`},
		"HTML":                            {file: "model,score\n<b>Support Bot</b>&nbsp;,5", want: "Support Bot 5"},
		"Windows-1252":                    {file: "model;score\nMod\xe8le \x93A\x94;5", want: "Modèle “A” 5"},
		"the only other column":           {file: "Rank,LLM,Tickets closed,Cost\n1,a,5,9", want: "a 5"},
		"margins":                         {file: "model,score\na,81.5 ± 1.2\nb,70 (+/- 2)\nc,60+/-3", want: "a 81.5 | b 70 | c 60"},
		"fractions":                       {file: "model,score\na,45/50\nb,80% (40/50)\nc,1 / 200", want: "a 90 | b 80 | c 0.5"},
		"Python's NaN":                    {file: `[{"model":"NaN \" NaN","score":5,"se":-Infinity},{"model":"b","score":NaN}]`, want: `NaN " NaN 5`},
		"JSON around its rows":            {file: `{"name":"ours","runs":[{"model_name":"a","accuracy":5}]}`, want: "a 5"},
		"one line of JSON":                {file: `{"model":"a","score":5}`, want: "a 5"},
		"effort and date":                 {file: "model,Effort,Date,score\na,low,2026-01-05,5\na,high,2026-01-05,7", want: "a 7 high 2026-01-05 | a 5 low 2026-01-05"},
		"another kind of effort":          {file: "model,effort,score\na,2 days,5", want: "a 5"},
		"dates that decide nothing":       {file: "model,score,date\na,5,01/02/2026", want: `a 5 | row 2: "01/02/2026" is ambiguous`},
		"dates that decide":               {file: "model,score,date\na,5,01/02/2026\na,6,02/01/2026", want: `error: row 2: "01/02/2026" is ambiguous`},
		"the later run of a day":          {file: "model,score,date\na,40,2026-07-01 1:00 PM\na,90,2026-07-01 9:00 AM", want: "a 40 2026-07-01"},
		"tasks":                           {file: "model,task,score\na,x,100\na,y,0\na,z,20\na,Average,40\nb,x,90\nb,y,90\nb,z,90", want: "b 90 mean of 3 tasks | a 40 mean of 3 tasks"},
		"tasks that no title names":       {file: "model,area,score\na,x,100\nA,y,0", want: "a 50 mean of 2 rows"},
		"each task at its newest": {file: "model,task,score,date\na,x,100,2026-01-05\na,y,20,2026-01-06\na,x,40,2026-07-01\nb,x,50,2026-07-01",
			want: "b 50 2026-07-01 only 1 of 2 tasks | a 30 2026-07-01 mean of 2 tasks"},
		"a task spelled two ways": {file: "model,task,score\na,x,10\na,y,20\nb,X.,30\nb,ｙ,40", want: "b 35 mean of 2 tasks | a 15 mean of 2 tasks"},
		"Unix times":              {file: "model,score,timestamp\na,90,1773482400\na,40,1773482460000", want: "a 40 2026-03-14"},
		"coloured Markdown":       {file: "|model|score|\n|-|-|\n\x1b[1m|a|5|\x1b[0m", want: "a 5"},
		"one task":                {settings{Task: "Y"}, "model,task,score\na,x,100\na,y,20", "a 20"},
		"set-ups":                 {file: "model,setup,score\na,,80\na,RAG,88", want: "a (RAG) 88 | a 80"},
		"base and tuned":          {file: "model,score\nurn-8b,30\nurn-8b-instruct,60", want: "urn-8b-instruct 60 | urn-8b (base) 30"},
		"several metrics":         {file: "model,metric,value\na,accuracy,80\na,latency,900", want: `error: its rows have different metrics: set metric to one of "accuracy", "latency"`},
		"one metric":              {settings{Metric: "accuracy"}, "model,metric,value\na,accuracy,80\na,latency,900", "a 80"},
		"footers":                 {file: "model,score\nTotal Recall 7B,5\nTOTAL (2 models),160\nStd Dev,1.2\nMean of all models,80", want: "Total Recall 7B 5"},
		"a second table":          {file: "model,score\na,5\n\nLatency\nmodel,score\na,900\nb,800", want: "a 5 | row 6: a second table has the same models"},
		"a table beside":          {file: "model,score\na,5\nModel,latency_ms\nb,900\nmodel,score\nc,4", want: "a 5 | c 4 | row 3: another table begins"},
		"a table of others":       {file: "model,score\na,5\n\nEndpoint,p50\neu,900", want: "a 5 | row 4: another table begins"},
		"a bridge keeps runs":     {settings{Replaces: "quiz", Columns: config.Columns{Score: "pass"}}, "model,pass\na,5\na,7", "a 7 | a 5"},
	} {
		got := outcome(t, tc.b, tc.file)
		isMessage := strings.Contains(tc.want, "row ") && strings.HasPrefix(got, tc.want)
		if got != tc.want && !isMessage {
			t.Errorf("%s:\n got %s\nwant %s", name, got, tc.want)
		}
	}
}

func TestATitleOrAFractionShowsPercentages(t *testing.T) {
	for _, file := range []string{"model,Score (%)\na,50", "model,score\na,1/2"} {
		if got, err := parse(t, settings{}, file); err != nil || got.Tables[0].Scale != bench.Percent {
			t.Errorf("%q gives %+v, %v", file, got, err)
		}
	}
}

func TestOtherColumnsKeepATuneFromItsModel(t *testing.T) {
	const unclear = "error: the column"
	for _, tc := range []struct{ title, first, second, want string }{
		{"Fine-tuned", "no", "yes", "a (Fine-tuned) 92 | a 60 | b 50"},
		{"Adapter", "", "support", "a (Adapter support) 92 | a 60 | b 50"},
		{"RAG", "FALSE", "TRUE", "a (RAG) 92 | a 60 | b 50"},
		{"Method", "baseline", "ReAct", "a (Method ReAct) 92 | a 60 | b 50"},
		{"Notes", "", "fine-tuned on tickets", "a (fine-tuned on tickets) 92 | a 60 | b 50"},
		{"Reasoning", "low", "high", "a 92 high | a 60 low | b 50 low"},
		{"Thinking", "off", "on", "a 92 thinking | a 60 | b 50"},
		{"Tested", "2026-07-14", "2026-01-14", "a 92 2026-01-14 | a 60 2026-07-14 | b 50 2026-07-14"},
		{"Status", "done", "failed", `a 60 | b 50 | row 3: its status is "failed"`},
		{"Status", "passed", "running", `a 60 | b 50 | row 3: its status is "running"`},
		{"Skill", "sql", "triage", "a 76 mean of 2 rows | b 50"},
		{"RAG", "71.5", "80", "a 76 mean of 2 rows | b 50"},
		{"Temperature", "0", "0.7", "a (Temperature 0.7) 92 | a 60 | b 50"},
		{"Latency", "1.5s", "2s", "a 76 mean of 2 rows | b 50"},
		{"Prompt", "baseline", "v2", unclear},
		{"Comment", "", "Friday's", unclear},
	} {
		got := outcome(t, settings{}, fmt.Sprintf("model,%s,score\na,%s,60\na,%s,92\nb,%[2]s,50", tc.title, tc.first, tc.second))
		refused := tc.want == unclear && strings.HasPrefix(got, unclear)
		if got != tc.want && !refused {
			t.Errorf("%s:\n got %s\nwant %s", tc.title, got, tc.want)
		}
	}
}

func TestTheNewestRunCountsHoweverItIsDated(t *testing.T) {
	for _, dates := range [][2]string{
		{"Jan 2026", "Jul 2026"}, {"2026-01", "2026-07"}, {"Wed Jan 14 10:00:00 UTC 2026", "Tue Jul 14 10:00:00 UTC 2026"},
		{"2026-07-14_09-00-00", "2026-07-14_10-00-00"}, {"2026-07-14T09-00-00.123", "2026-07-14T10-00-00.123"},
		{"2026-07-14 12:00:00+02:00", "2026-07-14 11:00:00+00:00"}, {"20260714T090000Z", "20260714T100000Z"},
		{"Wed, Jan 14, 2026", "Tue, Jul 14, 2026"}, {"46217.25", "46217.75"}, {"14. März 2026", "14. Okt. 2026"},
	} {
		got, err := parse(t, settings{}, fmt.Sprintf("model,score,date\nopenai/gpt-5,90,%q\ngpt-5,40,%q", dates[0], dates[1]))
		if err != nil {
			t.Fatal(dates, err)
		}
		rows := got.Tables[0].Rows
		newest := rows[len(rows)-1]
		olderIsOlder := len(rows) == 1 || rows[0].Date < newest.Date
		if newest.Score != 40 || !olderIsOlder || len(got.Problems) > 0 {
			t.Errorf("%q give %v, %v", dates, outline(rows), got.Problems)
		}
	}
}

func TestFootersAreNoModels(t *testing.T) {
	for _, footer := range []string{
		"Mean ± SD", "All models", "Σ", "Std. deviation", "25%", "Ø", "平均", "Итого", "Média", "Gesamtergebnis", "Total général",
		"Average accuracy", "Écart type", "Number of models", "Average - all", "95% CI",
	} {
		check(t, outcome(t, settings{}, "model,score\nDelta,6\nMax 2,5\n"+footer+",75"), "Delta 6 | Max 2 5")
	}
}

func TestTablesAsTeamsKeepThem(t *testing.T) {
	const header = "| Model | Score |\n|-|-|\n"
	for name, tc := range map[string]struct{ file, want string }{
		"examples and comments": {"```\n" + header + "|x|1|\n```\n<!--\n" + header + "|y|2|\n-->\n" + header + "|a|5|", "a 5"},
		"pasted output":         {"```\n" + header + "|a|5|\n```", "a 5"},
		"ornaments":             {header + "| 🥇 a | 81 ✅ |\n| b :trophy: | 70 ↓ |\n| ~~c~~ | 99 |", "a 81 | b 70 | row 5: it is struck out"},
		"dated sections":        {"## January 2026\n" + header + "|a|90|\n## Results of 2026-07-14\n" + header + "|a|40|", "a 90 2026-01-01 | a 40 2026-07-14"},
		"a wider second table":  {header + "|a|5|\n\n| Model | By | Score |\n|-|-|-|\n|b|us|4|", "a 5 | b 4"},
		"facts before results":  {"| Model | Context |\n|-|-|\n|a|400000|\n\n| Model | Solved |\n|-|-|\n|a|50|", "a 50"},
		"merged cells":          {"model,task,score\na,x,100\n,y,0\nb,x,90\n,y,90", "b 90 mean of 2 tasks | a 50 mean of 2 tasks"},
		"verdicts":              {"model,test,result\na,x,PASS\na,y,FAIL", "a 50 mean of 2 tasks"},
		"answers beside tasks":  {"model,input,output,score\na,Why?,So,1\na,How?,Thus,0\nb,Why?,Eh,1\nb,How?,Oh,1", "b 1 mean of 2 rows | a 0.5 mean of 2 rows"},
		"tasks by two names":    {"model,task,score\nopenai/gpt-5,x,100\ngpt-5,y,0", "openai/gpt-5 50 mean of 2 tasks"},
		"dated snapshots":       {"model,score\ngpt-4o-2024-05-13,50\ngpt-4o-2024-08-06,60", "gpt-4o-2024-08-06 60 | gpt-4o-2024-05-13 50"},
		"only a tune":           {"model,setup,score\na,fine-tuned,92", "a (fine-tuned) 92"},
		"a marked namesake":     {"model,score\ngpt-5*,92\ngpt-5,60", `gpt-5 60 | "gpt-5*" is the same model as "gpt-5"`},
		"lower is better":       {"model,Score (lower is better)\na,5", "error: the title"},
		"dates that are none":   {"model,score,date\na,90,Q1\na,40,Q3", "error: 2 of 2 rows are unreadable"},
	} {
		got := outcome(t, settings{}, tc.file)
		isMessage := strings.Contains(tc.want, "error: ") || strings.Contains(tc.want, "same model")
		if isMessage {
			got = got[:min(len(got), len(tc.want))]
		}
		if got != tc.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, tc.want)
		}
	}
}
