// Package evaltool takes the scores out of the files that promptfoo, Inspect and lm-evaluation-harness
// write. It keeps nothing else of them: they also hold prompts and answers, and may hold keys.
package evaltool

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/sheet"
	"benchwatch/pipeline/internal/source/internal/read"
)

// Summary is all that is kept of some files. It is stored as their payload, so its tags never change.
type Summary struct {
	Runs    []Run    `json:"evaluation_runs"`
	Skipped []string `json:"skipped,omitzero"` // each says what has no score, and why
}

// Run is one model's score on one task.
type Run struct {
	Model  string `json:"model"`
	Effort string `json:"effort,omitzero"`
	Task   string `json:"task,omitzero"`
	// Options are the task's own. Runs with different ones do not compare.
	Options       string    `json:"options,omitzero"`
	Metric        string    `json:"metric"`
	Score         float64   `json:"score"`
	LowerIsBetter bool      `json:"lower_is_better,omitzero"`
	At            time.Time `json:"at,omitzero"`
	Note          string    `json:"note,omitzero"`
	Samples       int64     `json:"samples,omitzero"` // zero where the file does not say
	Limited       bool      `json:"limited,omitzero"` // the tool was told to run only some of them
}

// ReadJSON reads valid JSON or JSON Lines. It gives nil for what no tool wrote. An empty metric is the tool's first.
func ReadJSON(text, metric string) *Summary {
	var s Summary
	switch doc := gjson.Parse(text); {
	case isPromptfoo(doc):
		s.addPromptfoo(doc, metric)
	case isPromptfooTest(doc):
		s.addPromptfooTests(func(yield func(gjson.Result) bool) { gjson.ForEachLine(text, yield) }, metric)
	case doc.IsArray() && isPromptfooTest(doc.Get("0")):
		s.addPromptfooTests(slices.Values(doc.Array()), metric)
	case isInspectLog(doc):
		s.addInspectLog(doc, metric)
	case isLMEval(doc):
		s.addLMEval(doc, metric)
	case IsInspectListing(text):
		s.addInspectListing(doc, metric)
	default:
		return nil
	}
	return &s
}

func (s *Summary) skip(run Run, why string) {
	subject := fmt.Sprintf("%.80s", run.Model)
	if run.Task != "" {
		subject += fmt.Sprintf(" on %.80s", run.Task)
	}
	s.Skipped = append(s.Skipped, subject+": "+why)
}

// measure is one of the figures that a tool gives for a run.
type measure struct {
	name    string
	aliases []string // other words that choose it
	value   bench.Num
}

// add gives the run the wanted measure, or with none wanted the first.
func (s *Summary) add(run Run, measures []measure, wanted string) {
	i := slices.IndexFunc(measures, func(m measure) bool {
		isWanted := func(name string) bool { return strings.EqualFold(name, wanted) }
		return wanted == "" || isWanted(m.name) || slices.ContainsFunc(m.aliases, isWanted)
	})
	switch {
	case len(measures) == 0:
		s.skip(run, "it has no score")
	case i < 0:
		var names []string
		for _, m := range measures {
			names = append(names, m.name)
		}
		s.skip(run, fmt.Sprintf("it has no metric %q: set metric to one of %.200s", wanted, strings.Join(names, "; ")))
	case !measures[i].value.OK:
		s.skip(run, fmt.Sprintf("its %.80s is not a number", measures[i].name))
	default:
		run.Metric, run.Score = sheet.Fold(measures[i].name), measures[i].value.V
		s.Runs = append(s.Runs, run)
	}
}

func number(v gjson.Result) bench.Num {
	return read.Figure(v.String())
}

// first is the value at the first of the paths that has one.
func first(doc gjson.Result, paths ...string) gjson.Result {
	for _, p := range paths {
		if v := doc.Get(p); v.String() != "" {
			return v
		}
	}
	return gjson.Result{}
}

// timeOf is zero for what is no time.
func timeOf(v gjson.Result) time.Time {
	day, err := sheet.Dates.Value(v.String(), "")
	if err != nil {
		return time.Time{}
	}
	return sheet.Moment(day, v.String())
}

func (r *Run) setSamples(n int64, limited bool) {
	r.Limited = limited
	if n > 0 {
		r.Samples, r.Note = n, message.Count(int(n), "sample")
	}
}

// WithSetUp names a model as a team would name its own set-up of it.
func WithSetUp(model, setUp string) string {
	if setUp == "" {
		return model
	}
	return model + " (" + setUp + ")"
}

// adapterName is the set-up of a model that has an adapter on it.
func adapterName(location string) string {
	return "adapter " + strings.ReplaceAll(localModel(location), "/", " ")
}

var (
	checkpoint = regexp.MustCompile(`(?i)^(checkpoint|ckpt|(global_)?step|epoch|final|best|last|merged|adapter|lora|model|hf)([-_]?\w*\d)?$`)
	hubCache   = regexp.MustCompile(`models--([^/]+?)--([^/]+)/snapshots/`)
)

// localModel names weights by their folder and the one above it, which is what tells one tune from
// another. The rest of the path is nobody's business.
func localModel(name string) string {
	if cached := hubCache.FindStringSubmatch(name); cached != nil {
		return cached[1] + "/" + cached[2]
	}
	above, last := path.Split(path.Clean(strings.ReplaceAll(name, `\`, "/")))
	parent := strings.Trim(path.Base(above), "./~")
	switch {
	case parent == "":
		return last
	case checkpoint.MatchString(last):
		return parent + " " + last
	}
	return parent + "/" + last
}
