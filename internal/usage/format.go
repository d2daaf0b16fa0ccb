package usage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

// field is something that a column can hold.
type field int

// The counts come first, then the dollars, then the text.
const (
	input field = iota
	output
	cached
	written
	writtenHour
	reasoning
	requests
	audioInput
	audioOutput
	searches

	cost
	ownKeyCost // billed by the provider, for a request made with the user's own key there
	cacheCost  // what caching added to cost, or took off it
	searchCost
	fileCost

	model
	seller
	host // who served a request that a marketplace sold
	region
	batch
	mode
	speed
	window
	kind
	currency
	date
	month
	fields
)

const (
	firstDollars = cost
	firstText    = model
)

// format is a kind of usage file.
type format struct {
	name   string
	seller string // of all its rows, if it has one
	// columns gives each field's names, with spaces between them and the usual one first.
	columns  map[field]string
	required []field
	// inputOmitsCache is set where the input leaves out what is read from the cache or written to it.
	inputOmitsCache bool
	// perRequest is set where a row is one request.
	perRequest bool
	// lineItems is set where a token type follows the model, after a comma.
	lineItems bool
}

func (f *format) costsOnly() bool { return f.columns[input] == "" }

var tokenFields = []field{model, input, output}

// formats are tried in this order.
var formats = []*format{{
	name: "OpenRouter's requests", seller: bench.OpenRouter, required: tokenFields, perRequest: true,
	columns: map[field]string{
		model: "model_permaslug", input: "tokens_prompt", output: "tokens_completion", cached: "tokens_cached", reasoning: "tokens_reasoning",
		cost: "cost_total", ownKeyCost: "byok_usage_inference", cacheCost: "cost_cache", searchCost: "cost_web_search", fileCost: "cost_file_processing",
		host: "provider_name", mode: "variant", date: "created_at",
	},
}, {
	name: "OpenRouter's days", seller: bench.OpenRouter, required: tokenFields,
	columns: map[field]string{
		model: "Slug", input: "Prompt_Tokens", output: "Completion_Tokens", reasoning: "Reasoning_Tokens", requests: "Requests",
		cost: "Usage", ownKeyCost: "BYOK_Usage", date: "Date",
	},
}, {
	name: "Anthropic's tokens", seller: "anthropic", required: tokenFields, inputOmitsCache: true,
	columns: map[field]string{
		model: "model_version model", input: "usage_input_tokens_no_cache", output: "usage_output_tokens", cached: "usage_input_tokens_cache_read",
		written: "usage_input_tokens_cache_write_5m", writtenHour: "usage_input_tokens_cache_write_1h", searches: "web_search_count",
		mode: "usage_type", speed: "speed", region: "inference_geo", window: "context_window", date: "usage_date_utc",
	},
}, {
	name: "Anthropic's costs", seller: "anthropic", required: []field{model, cost, date},
	columns: map[field]string{model: "model", cost: "cost_usd", mode: "usage_type", speed: "speed", region: "inference_geo", date: "usage_date_utc"},
}, {
	name: "OpenAI's usage", seller: "openai", required: []field{model, input, output, requests},
	columns: map[field]string{
		model: "model", input: "input_tokens", output: "output_tokens", cached: "input_cached_tokens", written: "input_cache_write_tokens",
		requests: "num_model_requests", audioInput: "input_audio_tokens", audioOutput: "output_audio_tokens",
		batch: "batch", mode: "service_tier", date: "start_time_iso start_time",
	},
}, {
	name: "OpenAI's costs", seller: "openai", required: []field{model, cost}, lineItems: true,
	columns: map[field]string{model: "line_item", cost: "amount_value", currency: "amount_currency", date: "start_time_iso start_time"},
}, {
	name: "Cursor's events", required: tokenFields, inputOmitsCache: true,
	columns: map[field]string{
		model: "Model", input: "Input_(w/o_Cache_Write)", output: "Output_Tokens Output", cached: "Cache_Read", written: "Input_(w/_Cache_Write)",
		cost: "Cost", kind: "Kind", date: "Date",
	},
}, {
	// Anthropic's API counts like this.
	name: "a table of API usage", required: []field{model, input, output, cached}, inputOmitsCache: true,
	columns: plainColumns("input_tokens", "cache_read_input_tokens"),
}, {
	name: "a plain table", required: tokenFields,
	columns: plainColumns("input_tokens input prompt_tokens tokens_in in", "cached_tokens cached cache_read cache_read_tokens cached_input_tokens cache_read_input_tokens"),
}}

func plainColumns(inputNames, cachedNames string) map[field]string {
	return map[field]string{
		model: "model model_id model_name", input: inputNames, output: "output_tokens output completion_tokens tokens_out out",
		cached: cachedNames, written: "written_tokens written cache_write cache_write_tokens cache_creation_input_tokens",
		requests: "requests api_requests calls", cost: "cost cost_usd usd spend billed",
		seller: "seller provider custom_llm_provider", region: "region", mode: "mode", date: "date day", month: "month",
	}
}

// layout is where a file keeps each field.
type layout struct {
	*format
	places [fields]int // among the cells, or -1
}

// layoutOf finds the first format whose required columns a row names.
func layoutOf(cells []string) (layout, bool) {
	header := foldAll(cells)
	for _, f := range formats {
		l := layout{format: f}
		for i := range fields {
			l.places[i] = place(header, f.columns[i])
		}
		if !slices.ContainsFunc(f.required, func(i field) bool { return l.places[i] < 0 }) {
			return l, true
		}
	}
	return layout{}, false
}

// foldAll makes "Input Tokens" and "input_tokens" one name.
func foldAll(names []string) []string {
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = plaintext.Fold(name)
	}
	return folded
}

func place(header []string, names string) int {
	for name := range strings.FieldsSeq(names) {
		if i := slices.Index(header, plaintext.Fold(name)); i >= 0 {
			return i
		}
	}
	return -1
}

// column is a field's usual name. Messages use it in place of the file's own text.
func (f *format) column(i field) string {
	name, _, _ := strings.Cut(f.columns[i], " ")
	return name
}

func (l *layout) checkDuplicates(cells []string) error {
	header := foldAll(cells)
	for i, at := range l.places {
		if at >= 0 && slices.Contains(header[at+1:], header[at]) {
			return fmt.Errorf("two columns are named %s: rename or delete one", l.column(field(i)))
		}
	}
	return nil
}

// unknownFormat names the columns that were looked for. It quotes nothing of the file, which may hold keys.
func unknownFormat() error {
	var text strings.Builder
	text.WriteString("no row names the columns of a usage file: save it as CSV, with one of these sets of columns")
	for _, f := range formats {
		var names []string
		for _, i := range f.required {
			names = append(names, f.column(i))
		}
		fmt.Fprintf(&text, "\n%s: %s", f.name, strings.Join(names, ", "))
	}
	return errors.New(text.String())
}
