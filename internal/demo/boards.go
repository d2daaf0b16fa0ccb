package demo

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

var (
	apex   = test{"apex_agents_external", bench.Agents, 92}
	arcAGI = test{"arc_agi_2_external", bench.Reasoning, 78}
)

const ownRun = "Best score (across scorers)"

// epochTests are named as the files in Epoch's archive, each with its score column.
var epochTests = []struct {
	test
	column string
}{
	{test{"gpqa_diamond", bench.Reasoning, 28}, ownRun},
	{test{"otis_mock_aime_2024_2025", bench.Math, 40}, ownRun},
	{test{"simpleqa_verified", bench.Knowledge, 72}, ownRun},
	{test{"weirdml_external", bench.Coding, 62}, "Accuracy"},
	{arcAGI, "Score"},
	{apex, "Pass@1 score"},
}

func epoch(w *world) ([]byte, error) {
	tables := map[string][][]string{"epoch_capabilities_index/eci_scores.csv": eciScores(w), "model_metadata.csv": epochModels(w)}
	for _, t := range epochTests {
		table := [][]string{{"Model version", t.column, "Release date", "Organization"}}
		for _, r := range w.tested(t.test) {
			table = append(table, []string{r.label("%s_%s", r.id()), number(r.share(t.test)), string(r.released), r.lab})
		}
		tables[t.id+".csv"] = table
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err != nil {
			return nil, err
		}
		if err := csv.NewWriter(member).WriteAll(tables[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func eciScores(w *world) [][]string {
	table := [][]string{{"Model", "Display name", "eci", "eci_ci_low", "eci_ci_high", "date", "Organization", "Accessibility group"}}
	for _, m := range w.models {
		eci := func(offset float64) string { return number(round(115+m.ability/2+luck(m.name, "eci")+offset, 2)) }
		table = append(table, []string{m.name, m.name, eci(0), eci(-2.5), eci(2.5), string(m.released), m.lab, m.weights()})
	}
	return table
}

func epochModels(w *world) [][]string {
	table := [][]string{{"model_version", "model_group", "date", "display_name", "organization", "accessibility"}}
	for _, r := range w.runs() {
		table = append(table, []string{r.label("%s_%s", r.id()), r.name, string(r.released), r.label("%s (%s)", r.name), r.lab, r.weights()})
	}
	return table
}

func (m *model) weights() string {
	if m.open {
		return "Open weights"
	}
	return "Closed weights"
}

// liveBenchTests are named as LiveBench's categories.
var liveBenchTests = []test{
	{"Reasoning", bench.Reasoning, 38},
	{"Coding", bench.Coding, 45},
	{"Mathematics", bench.Math, 34},
	{"Language", bench.Writing, 48},
	{"IF", bench.Instructions, 55},
}

func liveBenchCategories(*world) ([]byte, error) {
	columns := map[string][]string{}
	for _, t := range liveBenchTests {
		columns[t.id] = []string{slug(t.id)}
	}
	return json.Marshal(columns)
}

func liveBenchTable(w *world) ([]byte, error) {
	table := [][]string{{"model"}}
	for _, t := range liveBenchTests {
		table[0] = append(table[0], slug(t.id))
	}
	for _, r := range w.tested(liveBenchTests[0]) {
		row := []string{r.label("%s-%s-effort", r.id())}
		for _, t := range liveBenchTests {
			row = append(row, number(round(100*r.share(t), 1)))
		}
		table = append(table, row)
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(table)
	return out.Bytes(), err
}

func deepSWE(w *world) ([]byte, error) {
	t := test{"deepswe", bench.Coding, 76}
	var rows []object
	var newest bench.Day
	for _, r := range w.tested(t) {
		if r.ability < 50 {
			continue
		}
		pass, steps := r.share(t), round(85+35*luck(r.name, "steps")-15*float64(r.step), 1)
		model := strings.ReplaceAll(r.id(), ".", "-")
		row := object{
			"model": model, "harness": "mini-swe-agent", "reasoning_effort": nil, "config": r.label("%s_%s", model),
			"pass_at_1": pass, "ci_lo": round(pass-0.03, 3), "ci_hi": round(pass+0.03, 3), "ci_half": 0.03,
			"mean_agent_steps": steps, "mean_output_tokens": round(900*steps, 0),
			"mean_cost_usd": round(steps*r.output/200, 2), "mean_duration_seconds": round(900*steps/r.speed, 0),
		}
		if r.effort != "" {
			row["reasoning_effort"] = r.effort
		}
		rows, newest = append(rows, row), max(newest, r.released)
	}
	return json.Marshal(object{"generated_at": newest.Time(), "n_tasks_in_set": 100, "rows": rows})
}
