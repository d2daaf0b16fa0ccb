package evaltool

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// promptfoo's formats: https://www.promptfoo.dev/docs/configuration/outputs/

// column is one provider's tests with one prompt.
type column struct {
	id, label string // of the provider
	effort    string
	prompt    string

	passed, failed, errored int
	score                   bench.Num // the sum over the tests
}

// erroredTest is the failureReason of a test that got no answer.
const erroredTest = 2

const (
	promptsPath    = "results.prompts"
	oldPromptsPath = "results.table.head.prompts" // before version 3
)

func isPromptfoo(doc gjson.Result) bool {
	return first(doc, promptsPath+".0.provider", oldPromptsPath+".0.provider").Exists()
}

func isPromptfooTest(line gjson.Result) bool {
	return line.Get("promptIdx").Exists() && line.Get("provider.id").Exists()
}

func (s *Summary) addPromptfoo(doc gjson.Result, metric string) {
	ids := map[string]string{} // by label: a column has only the one or the other
	for _, test := range doc.Get("results.results").ForEach {
		ids[test.Get("provider.label").Str] = test.Get("provider.id").Str
	}
	var columns []column
	for _, p := range first(doc, promptsPath, oldPromptsPath).ForEach {
		c := column{
			id: p.Get("provider").Str, prompt: first(p, "label", "id").Str, score: number(p.Get("metrics.score")),
			passed: int(p.Get("metrics.testPassCount").Int()), failed: int(p.Get("metrics.testFailCount").Int()),
			errored: int(p.Get("metrics.testErrorCount").Int()),
		}
		if id, labelled := ids[c.id]; labelled {
			c.id, c.label = id, c.id
		}
		columns = append(columns, c)
	}
	config := doc.Get("config")
	addSettings(columns, config.Get("providers"))
	s.addColumns(columns, Run{Task: config.Get("description").Str, At: timeOf(doc.Get("results.timestamp"))}, metric)
}

// addSettings takes the effort, and the model of a provider whose id lacks it, from the config. Its
// providers are in the order of their columns.
func addSettings(columns []column, providers gjson.Result) {
	settings := map[string][]gjson.Result{}
	for _, p := range providers.ForEach {
		c := column{id: cmp.Or(p.Get("id").Str, p.Str), label: p.Get("label").Str}
		settings[c.name()] = append(settings[c.name()], p.Get("config"))
	}
	seen := map[[2]string]int{}
	for i, c := range columns {
		key := [2]string{c.name(), c.prompt}
		if inOrder := settings[c.name()]; seen[key] < len(inOrder) {
			columns[i].configure(inOrder[seen[key]])
		}
		seen[key]++
	}
}

// onlyARoute is a provider's id without a model: "openai:chat".
var onlyARoute = regexp.MustCompile(`^[\w-]+:(` + apis + `)$`)

func (c *column) configure(config gjson.Result) {
	c.effort = first(config, "reasoning_effort", "reasoning.effort", "effort").Str
	if c.effort == "" && config.Get("thinking.type").Str == "enabled" {
		c.effort = string(bench.EffortThinking)
	}
	if model := config.Get("model").Str; model != "" && onlyARoute.MatchString(c.id) {
		c.id += ":" + model
	}
}

func (s *Summary) addPromptfooTests(tests iter.Seq[gjson.Result], metric string) {
	byIndex := map[int64]column{}
	for test := range tests {
		i := test.Get("promptIdx").Int()
		c := byIndex[i]
		c.id, c.label, c.prompt = test.Get("provider.id").Str, test.Get("provider.label").Str, test.Get("prompt.label").Str
		c.score = c.score.Plus(number(test.Get("score")))
		switch {
		case test.Get("success").Bool():
			c.passed++
		case test.Get("failureReason").Int() == erroredTest:
			c.errored++
		default:
			c.failed++
		}
		byIndex[i] = c
	}
	var columns []column
	for _, i := range slices.Sorted(maps.Keys(byIndex)) {
		columns = append(columns, byIndex[i])
	}
	s.addColumns(columns, Run{}, metric)
}

// addColumns gives each provider one run, over all its prompts. A test that errored is missing, not failed.
func (s *Summary) addColumns(columns []column, eval Run, metric string) {
	var runs []Run
	totals := map[Run]column{}
	copies := map[[3]string]int{}
	sold := map[string]bool{}
	for _, c := range columns {
		if model, custom := providerModel(c.id); !custom {
			sold[plaintext.Fold(model)] = true
		}
	}
	for _, c := range columns {
		run := eval
		run.Model, run.Effort = c.name(), c.effort
		if script, custom := providerModel(c.id); custom && sold[plaintext.Fold(run.Model)] { // it is labelled with the model that it wraps
			run.Model = WithSetUp(run.Model, script)
		}
		key := [3]string{run.Model, c.effort, c.prompt}
		copies[key]++
		if n := copies[key]; n > 1 { // one model, listed again with other settings and no label
			run.Model = WithSetUp(run.Model, fmt.Sprint("set-up ", n))
		}
		total, seen := totals[run]
		if !seen {
			runs = append(runs, run)
		}
		total.passed += c.passed
		total.failed += c.failed
		total.errored += c.errored
		total.score = total.score.Plus(c.score)
		totals[run] = total
	}
	for _, run := range runs {
		s.addTotal(run, totals[run], metric)
	}
}

func (s *Summary) addTotal(run Run, total column, metric string) {
	answered := total.passed + total.failed
	if answered == 0 || total.errored > answered {
		s.skip(run, fmt.Sprintf("%d of its %s errored", total.errored, message.Count(answered+total.errored, "test")))
		return
	}
	run.Note = message.Count(answered, "test")
	if total.errored > 0 {
		run.Note += fmt.Sprintf(", without %d that errored", total.errored)
	}
	s.add(run, []measure{
		{name: "pass rate", value: bench.Some(float64(total.passed) / float64(answered))},
		{name: "score", value: total.score.Times(1 / float64(answered))},
	}, metric)
}
