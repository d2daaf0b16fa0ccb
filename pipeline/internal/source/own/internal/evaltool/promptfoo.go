package evaltool

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/sheet"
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
	addEfforts(columns, config.Get("providers"))
	s.addColumns(columns, Run{Task: config.Get("description").Str, At: timeOf(doc.Get("results.timestamp"))}, metric)
}

// addEfforts takes them from the config, whose providers are in the order of their columns.
func addEfforts(columns []column, providers gjson.Result) {
	efforts := map[string][]string{}
	for _, p := range providers.ForEach {
		c := column{id: cmp.Or(p.Get("id").Str, p.Str), label: p.Get("label").Str}
		effort := first(p, "config.reasoning_effort", "config.reasoning.effort", "config.effort").Str
		efforts[c.name()] = append(efforts[c.name()], effort)
	}
	seen := map[[2]string]int{}
	for i, c := range columns {
		key := [2]string{c.name(), c.prompt}
		if inOrder := efforts[c.name()]; seen[key] < len(inOrder) {
			columns[i].effort = inOrder[seen[key]]
		}
		seen[key]++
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

var (
	columnTitle = regexp.MustCompile(`(?s)^\[([^\]]+)\] (.*)`)
	verdict     = regexp.MustCompile(`^\[?(PASS|FAIL|ERROR)(\]|\.?$)`)
)

// ReadCSV reads promptfoo's CSV, which has a row for each test. It gives nil for any other text.
func ReadCSV(text, metric string) (*Summary, error) {
	rows, err := sheet.Open(strings.NewReader(text), func(cells []string) bool {
		return len(cells) > 1 && slices.ContainsFunc(cells, columnTitle.MatchString)
	})
	if err != nil {
		return nil, nil //nolint:nilerr // it is not promptfoo's
	}
	columns, places := csvColumns(rows.Header)
	verdicts := 0
	for {
		row, err := rows.Next()
		switch {
		case err != nil && verdicts == 0:
			return nil, nil //nolint:nilerr // nor is a table without verdicts
		case errors.Is(err, io.EOF):
			var s Summary
			s.addColumns(columns, Run{}, metric)
			return &s, nil
		case err != nil:
			return nil, err
		}
		for i, place := range places {
			if place < len(row.Cells) && columns[i].count(row.Cells[place]) {
				verdicts++
			}
		}
	}
}

// csvColumns also gives the place of each one's verdicts: under the "Status" beside it or, in older files, before its answers.
func csvColumns(header []string) (columns []column, places []int) {
	for i, title := range header {
		parts := columnTitle.FindStringSubmatch(title)
		if parts == nil {
			continue
		}
		if i+1 < len(header) && sheet.Fold(header[i+1]) == "status" {
			i++
		}
		columns = append(columns, column{id: parts[1], prompt: parts[2]})
		places = append(places, i)
	}
	return columns, places
}

// count reports whether the cell holds a verdict.
func (c *column) count(cell string) bool {
	word := verdict.FindStringSubmatch(strings.ToUpper(sheet.Tidy(cell[:min(len(cell), len(" [ERROR] "))])))
	switch {
	case word == nil:
		return false
	case word[1] == "PASS":
		c.passed++
	case word[1] == "FAIL":
		c.failed++
	default:
		c.errored++
	}
	return true
}

// addColumns gives each provider one run, over all its prompts. A test that errored is missing, not failed.
func (s *Summary) addColumns(columns []column, eval Run, metric string) {
	var runs []Run
	totals := map[Run]column{}
	copies := map[[3]string]int{}
	for _, c := range columns {
		run := eval
		run.Model, run.Effort = c.name(), c.effort
		key := [3]string{run.Model, c.effort, c.prompt}
		copies[key]++
		if n := copies[key]; n > 1 { // one model, listed again with other settings and no label
			run.Model = withSetUp(run.Model, fmt.Sprint("set-up ", n))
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

// name is the provider's model, with what its label adds to that.
func (c column) name() string {
	model, custom := providerModel(c.id)
	switch {
	case c.label == "":
		return model
	case custom:
		return c.label
	}
	// Of "GPT-5 with RAG" for gpt-5, that is "with RAG"; of "Sonnet", nothing.
	added := slices.DeleteFunc(strings.FieldsFunc(c.label, isLabelBreak), func(word string) bool {
		return strings.Contains(plaintext.Fold(c.id), plaintext.Fold(word))
	})
	return withSetUp(model, strings.Join(added, " "))
}

func isLabelBreak(r rune) bool { return strings.ContainsRune(" -_/:,()[]", r) }

// route is the seller and the API in a provider's id: "anthropic:messages:".
var route = regexp.MustCompile(`(?i)^[\w-]+:((chat|completion|responses|messages|converse|text-generation):)?`)

// providerModel finds the model in a provider's id. A team's own script or server is custom, and
// goes by its file or host: the rest of a command or an address may be a secret.
func providerModel(id string) (model string, custom bool) {
	scheme, rest, _ := strings.Cut(id, ":")
	switch scheme {
	case "http", "https", "ws", "wss", "webhook":
		if u, err := url.Parse(strings.TrimPrefix(id, "webhook:")); err == nil && u.Host != "" {
			return u.Hostname(), true
		}
		return scheme, true
	case "file", "exec", "python", "golang", "ruby":
		return cmp.Or(scriptName.FindString(rest), scheme), true
	}
	if scheme == "ft" || strings.Contains(id, " ") { // CSV gives a label in the place of the id
		return id, false
	}
	return route.ReplaceAllString(id, ""), false
}

var scriptName = regexp.MustCompile(`[\w-]+\.(py|[cm]?[jt]s|go|rb|sh|ya?ml)\b`)
