package bot

import (
	"fmt"

	"benchwatch/internal/bench"
)

// Option is a typed argument, for platforms that have them.
type Option struct {
	Name     string // lower case, at most 32 characters
	Summary  string // at most 100 characters
	Kind     OptionKind
	Required bool
	Choices  []Choice // at most 25, for TextOption
	// Format turns a value into words of the text command, as in "vs %s". A true FlagOption adds
	// Format as it is.
	Format string
}

// OptionKind is the type of an Option.
type OptionKind int

// The kinds of option.
const (
	TextOption OptionKind = iota
	NumberOption
	FlagOption
	RoleOption  // the value is the role's id
	ModelOption // this kind and those below are completed by Suggest
	BoardOption // a category or a board
	LabOption
	MeasureOption // an axis of a chart
	ZoneOption
)

// Choice is a value to pick, both parts at most 100 characters long.
type Choice struct {
	Label string
	Value string
}

// The options that several commands share.
var (
	modelOption    = Option{Name: "model", Summary: "The model's name", Kind: ModelOption, Required: true, Format: "%s"}
	labOption      = Option{Name: "lab", Summary: "Only one lab's models", Kind: LabOption, Format: "lab:%s"}
	openOption     = Option{Name: "open", Summary: "Only models with open weights", Kind: FlagOption, Format: "open"}
	categoryOption = Option{Name: "category", Summary: "The kind of task", Choices: choices(bench.Categories...), Format: "%s"}
	rankingOption  = Option{Name: "by", Summary: "The ranking to follow", Choices: choices(bench.Index, bench.Calibrated), Format: "by:%s"}
)

// usageOptions name a model and say how it is used.
func usageOptions() []Option {
	workload := Option{Name: "workload", Summary: "A standard size of request", Format: "%s"}
	for _, w := range bench.Workloads {
		workload.Choices = append(workload.Choices, Choice{fmt.Sprintf("%s (%d in, %d out)", w.ID, w.In, w.Out), w.ID})
	}
	return []Option{
		modelOption,
		workload,
		{Name: "input", Summary: "Input tokens in one request, such as 12k", Format: "%s in"},
		{Name: "output", Summary: "Output tokens in one request, such as 600", Format: "%s out"},
		{Name: "per_day", Summary: "Requests a day, such as 50k", Format: "x %s/day"},
	}
}

// purchaseOptions also say how the model is bought.
func purchaseOptions() []Option {
	return append(usageOptions(),
		Option{Name: "cached", Summary: "Input read from the cache, such as 90% or 9k", Format: "%s cached"},
		Option{Name: "written", Summary: "Input written to the cache, such as 5% or 2k", Format: "%s written"},
		Option{Name: "seller", Summary: "Where you buy it, such as bedrock or azure eu", Format: "on %s"},
		Option{Name: "batch", Summary: "At the batch price", Kind: FlagOption, Format: "batch"})
}

func choices[S ~string](values ...S) []Choice {
	out := make([]Choice, len(values))
	for i, v := range values {
		out[i] = Choice{Label: string(v), Value: string(v)}
	}
	return out
}
