package pipeline_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/pipeline"
)

// sheet is what a public source says: a model's scores, or its input and output price, in each row.
type sheet []sheetRow

type sheetRow struct {
	name  string
	cells []float64
}

func (s sheet) clone() sheet {
	c := slices.Clone(s)
	for i := range c {
		c[i].cells = slices.Clone(c[i].cells)
	}
	return c
}

// with is a copy in which a row is set or added.
func (s sheet) with(name string, cells ...float64) sheet {
	c := s.clone()
	if i := slices.IndexFunc(c, func(r sheetRow) bool { return r.name == name }); i >= 0 {
		c[i].cells = cells
		return c
	}
	return append(c, sheetRow{name, cells})
}

// scaled is a copy with the rows whose names start with prefix multiplied.
func (s sheet) scaled(prefix string, by float64) sheet {
	c := s.clone()
	for _, r := range c {
		for i := range r.cells {
			if strings.HasPrefix(r.name, prefix) {
				r.cells[i] *= by
			}
		}
	}
	return c
}

// swapped is a copy whose first and last columns have changed places.
func (s sheet) swapped() sheet {
	c := s.clone()
	for _, r := range c {
		last := len(r.cells) - 1
		r.cells[0], r.cells[last] = r.cells[last], r.cells[0]
	}
	return c
}

// reversed is a copy with the first row's figures last.
func (s sheet) reversed() sheet {
	c := s.clone()
	for i := range c {
		c[i].cells = slices.Clone(s[len(s)-1-i].cells)
	}
	return c
}

// scores is a board of "wren-1", the best, to "wren-n". Its last column has an order of its own.
func scores(n int) sheet {
	var s sheet
	for i := range n {
		level := 90 - 60*float64(i)/float64(n)
		s = append(s, sheetRow{fmt.Sprint("wren-", i+1), []float64{level, level - 5, level - 10, float64(40 + i*7%20)}})
	}
	return s
}

// prices is eight models for each prefix, at $1 in and $4 out and upwards.
func prices(prefixes ...string) sheet {
	var s sheet
	for _, prefix := range prefixes {
		for i := 1.0; i <= 8; i++ {
			s = append(s, sheetRow{fmt.Sprint(prefix, i), []float64{i, 4 * i}})
		}
	}
	return s
}

const (
	liveBench = "livebench"
	epoch     = "epoch"
)

var (
	liveBenchColumns = []string{"Coding", "Mathematics", "Reasoning", "Language"}
	epochFiles       = []string{"gpqa_diamond.csv", "simpleqa_verified.csv", "chess_puzzles.csv", "mirrorcode.csv"}
)

// market is a pipeline that reads fictional sheets in the formats of four public sources.
type market struct {
	*rig
	sheets map[string]sheet
	// noColumn names the files of Epoch's archive that are served without their score column.
	noColumn []string
}

// newMarket has taken its first snapshot. More is further settings of sources, with URL for the stage's.
func newMarket(t *testing.T, more ...string) *market {
	t.Parallel()
	stage := benchtest.NewStage(t)
	m := &market{sheets: map[string]sheet{
		liveBench: scores(70), epoch: scores(20),
		bench.ModelsDev: prices("openai/gpt-9.", "anthropic/claude-opus-9."), bench.OpenRouter: prices("openai/gpt-9.", "qwen/qwen9."),
	}}
	settings := append([]string{
		`livebench: {url: URL/livebench, release: "20300101"}`, "epoch: {url: URL/epoch}",
		"models-dev: {url: URL/models-dev}", "openrouter: {url: URL/openrouter}",
	}, more...)
	builtIn, _ := pipeline.New(config.Default())
	for _, src := range builtIn.Sources() {
		if !slices.ContainsFunc(settings, func(s string) bool { return strings.HasPrefix(s, src.ID+":") }) {
			settings = append(settings, src.ID+": {enabled: false}")
		}
	}
	text := strings.ReplaceAll("sources:\n  "+strings.Join(settings, "\n  ")+"\n", "URL", stage.URL)
	cfg, err := config.Load(benchtest.WriteFile(t, "config.yaml", text), func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	m.rig = &rig{stage, benchtest.New(t, cfg), t}
	m.Pipeline.Now = m.Now
	if len(more) == 0 {
		m.day()
	}
	return m
}

func (m *market) publish() {
	var categories []string
	for _, c := range liveBenchColumns {
		categories = append(categories, fmt.Sprintf("%q: [%q]", c, c))
	}
	table := "model," + strings.Join(liveBenchColumns, ",") + "\n"
	for _, r := range m.sheets[liveBench] {
		table += fmt.Sprintf("%s,%g,%g,%g,%g\n", r.name, r.cells[0], r.cells[1], r.cells[2], r.cells[3])
	}
	m.Break("/livebench/data/20300101/categories.json", answer("{"+strings.Join(categories, ",")+"}"))
	m.Break("/livebench/data/20300101/table.csv", answer(table))
	m.Break("/epoch", m.archive())

	const text = `"modalities": {"input": ["text"], "output": ["text"]}`
	shops := map[string][]string{}
	for _, r := range m.sheets[bench.ModelsDev] {
		shop, id, _ := strings.Cut(r.name, "/")
		shops[shop] = append(shops[shop], fmt.Sprintf(`%q: {%s, "cost": {"input": %g, "output": %g}}`, id, text, r.cells[0], r.cells[1]))
	}
	m.Break("/models-dev", answer(fmt.Sprintf(`{"openai": {"models": {%s}}, "anthropic": {"models": {%s}}}`,
		strings.Join(shops["openai"], ","), strings.Join(shops["anthropic"], ","))))
	var offers []string
	for _, r := range m.sheets[bench.OpenRouter] {
		offers = append(offers, fmt.Sprintf(`{"id": %q, "architecture": {"input_modalities": ["text"], "output_modalities": ["text"]},
			"pricing": {"prompt": "%.12f", "completion": "%.12f"}}`, r.name, r.cells[0]/1e6, r.cells[1]/1e6))
	}
	m.Break("/openrouter", answer(`{"data": [`+strings.Join(offers, ",")+`]}`))
}

func (m *market) archive() http.HandlerFunc {
	files := map[string]string{}
	for column, file := range epochFiles {
		files[file] = "Model version,Best score (across scorers)\n"
		for _, r := range m.sheets[epoch] {
			files[file] += fmt.Sprintf("%s,%g\n", r.name, r.cells[column]/100)
		}
	}
	for _, file := range m.noColumn {
		files[file] = "Model version,Remark\nwren-1,good\n"
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for file, text := range files {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: file})
		if err != nil {
			m.t.Fatal(err)
		}
		fmt.Fprint(w, text)
	}
	if err := archive.Close(); err != nil {
		m.t.Fatal(err)
	}
	return answer(packed.String())
}

// run publishes the sheets and runs the next day.
func (m *market) run() []bench.Event {
	m.t.Helper()
	m.publish()
	m.Advance(day)
	result, err := m.Pipeline.Run(m.t.Context(), pipeline.Options{})
	if err != nil {
		m.t.Fatal(err)
	}
	m.Snapshot = result.Snapshot
	return result.Digest.Events
}

// day is run with a check of the news, in any order. Follow-ups of launches are let pass.
func (m *market) day(want ...string) []bench.Event {
	m.t.Helper()
	events := slices.DeleteFunc(m.run(), func(e bench.Event) bool { return e.Kind == "follow_up" })
	if got := slices.Sorted(slices.Values(summary(events))); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		m.t.Fatalf("the news of %s is %q, want %q:\n%s", m.Snapshot.Date, got, want, texts(events))
	}
	return events
}

func texts(events []bench.Event) (all string) {
	for _, e := range events {
		all += e.Text + "\n"
	}
	return all
}

func says(t *testing.T, events []bench.Event, words ...string) {
	t.Helper()
	for _, w := range words {
		if !strings.Contains(texts(events), w) {
			t.Errorf("the news lacks %q:\n%s", w, texts(events))
		}
	}
}

func (m *market) costs(model string, input float64) {
	m.t.Helper()
	if p := m.Snapshot.Model(model).ListPrice; p == nil || p.Input != input {
		m.t.Errorf("%s costs %+v, want an input price of %g", model, p, input)
	}
}
