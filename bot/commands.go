package bot

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"benchwatch/internal/bench"
)

// Commands defines every command, in the order that help lists them.
func Commands() []Command { return slices.Concat(questions(), channelCommands()) }

// Text writes the command as a user would type it, from its options' values by name. A flag's
// value is "true".
func (c Command) Text(values map[string]string) string {
	words := []string{c.Name}
	for _, o := range c.Options {
		value := strings.TrimSpace(values[o.Name])
		switch {
		case o.Kind == FlagOption && value == "true":
			words = append(words, o.Format)
		case o.Kind != FlagOption && value != "":
			words = append(words, fmt.Sprintf(o.Format, value))
		}
	}
	return strings.Join(words, " ")
}

var (
	modelOption    = Option{Name: "model", Summary: "The model's name", Kind: ModelOption, Required: true, Format: "%s"}
	labOption      = Option{Name: "lab", Summary: "Only one lab's models", Kind: LabOption, Format: "lab:%s"}
	openOption     = Option{Name: "open", Summary: "Only models with open weights", Kind: FlagOption, Format: "open"}
	categoryOption = Option{Name: "category", Summary: "The kind of task", Choices: choices(bench.Categories...), Format: "%s"}
	rankingOption  = Option{Name: "by", Summary: "The ranking to follow", Choices: choices(bench.Index, bench.Calibrated), Format: "by:%s"}
)

func questions() []Command {
	return []Command{{
		Name: "top", Summary: "The leaderboard: overall, by category or on one board",
		Usage:   "top [n] [category or board] [lab] [open] [all] [by:calibrated|quality|value|reliability|price|speed|latency]",
		Example: "top 5 coding open",
		Options: []Option{
			{Name: "count", Summary: "How many models to show", Kind: NumberOption, Format: "%s"},
			{Name: "board", Summary: "A category or a board", Kind: BoardOption, Format: "%s"},
			labOption,
			openOption,
			{Name: "all", Summary: "Every effort, not only each model's best", Kind: FlagOption, Format: "all"},
			{Name: "by", Summary: "What to sort by", Format: "by:%s",
				Choices: choices("index", "calibrated", "quality", "value", "reliability", "price", "speed", "latency")},
		},
	}, {
		Name: "model", Summary: "One model: ranks, price, speed and every result",
		Usage: "model NAME [on BOARD | on price | on speed]", Example: "model opus 5",
		Options: []Option{
			modelOption,
			{Name: "on", Summary: "A board, price or speed: show where that number came from", Kind: BoardOption, Format: "on %s"},
		},
	}, {
		Name: "compare", Summary: "Models side by side, on the boards that they share",
		Usage: "compare A vs B [vs C] [on CATEGORY]", Example: "compare gpt-5 vs opus 5",
		Options: []Option{
			modelOption,
			{Name: "with", Summary: "The second model", Kind: ModelOption, Required: true, Format: "vs %s"},
			{Name: "and", Summary: "A third model", Kind: ModelOption, Format: "vs %s"},
			{Name: "on", Summary: "Only the boards of one kind of task", Choices: categoryOption.Choices, Format: "on %s"},
		},
	}, {
		Name: "cost", Summary: "What a request costs and how long it takes, or a month of them",
		Usage: "cost NAME [workload | 12k in 600 out] [x 50k/day]", Example: "cost gpt-5 12k in 600 out x 50k/day",
		Options: usageOptions(),
	}, {
		Name: "pick", Summary: "The best models within your limits",
		Usage: "pick [category] [under $2] [open] [context 200k]", Example: "pick coding under $2",
		Options: []Option{
			categoryOption,
			{Name: "under", Summary: "Highest price, in dollars per million tokens (3:1 blend)", Kind: NumberOption, Format: "under $%s"},
			openOption,
			{Name: "context", Summary: "Smallest context window, such as 200k", Format: "context %s"},
		},
	}, {
		Name: "cheaper", Summary: "Models that are about as good for less, and the saving",
		Usage: "cheaper NAME [workload | 12k in 600 out] [x 50k/day]", Example: "cheaper opus 5",
		Options: usageOptions(),
	}, {
		Name: "why", Summary: "The arithmetic of a model's index, and what moved it",
		Usage: "why NAME", Example: "why gpt-5 high",
		Options: []Option{modelOption},
	}, {
		Name: "trend", Summary: "Score, rank and price over time",
		Usage: "trend NAME [vs NAME] [90 days] [by:calibrated]", Example: "trend gpt-5",
		Options: []Option{
			modelOption,
			{Name: "with", Summary: "Another model", Kind: ModelOption, Format: "vs %s"},
			{Name: "days", Summary: "How far back to look", Kind: NumberOption, Format: "%s days"},
			rankingOption,
		},
	}, {
		Name: "chart", Summary: "The frontier of any two measures, such as price and index",
		Usage: "chart [x] [y] [top 50 | all]", Example: "chart price vs calibrated",
		Options: []Option{
			{Name: "x", Summary: "The horizontal axis (price unless given)", Kind: MeasureOption, Format: "%s"},
			{Name: "y", Summary: "The vertical axis (the overall score unless given)", Kind: MeasureOption, Format: "vs %s"},
			{Name: "show", Summary: "More models than the frontier set", Choices: choices("top 50", "all"), Format: "%s"},
		},
	}, {
		Name: "media", Summary: "Image and video models: quality and price",
		Usage: "media [n] [text-to-image | image-editing | text-to-video | image-to-video]", Example: "media text-to-video",
		Options: []Option{{Name: "mode", Summary: "The kind of model", Choices: choices(bench.Modes...), Format: "%s"}},
	}, {
		Name: "new", Summary: "Models launched lately",
		Usage: "new [days] [lab] [open]", Example: "new 30",
		Options: []Option{{Name: "days", Summary: "How far back to look", Kind: NumberOption, Format: "%s"}, labOption, openOption},
	}, {
		Name: "digest", Summary: "The latest news, or one day's",
		Usage: "digest [date]", Example: "digest yesterday",
		Options: []Option{{Name: "date", Summary: "YYYY-MM-DD, today, yesterday or a weekday", Format: "%s"}},
	}, {
		Name: "sources", Summary: "Where the data comes from, how fresh it is, and its licences",
		Usage: "sources [source]", Example: "sources epoch",
		Options: []Option{{Name: "source", Summary: "One source, for its boards and problems", Format: "%s"}},
	}, {
		Name: "help", Summary: "What you can ask, with examples",
		Usage: "help [command]", Example: "help subscribe",
		Options: []Option{{Name: "command", Summary: "One command, for its details", Format: "%s"}},
	}}
}

func channelCommands() []Command {
	return []Command{{
		Name: "subscribe", Summary: "Send news to this channel",
		Usage:   "subscribe [digest | alerts] [filters] [daily | weekly on monday] [at 09:00 Europe/Berlin] [ping @group]",
		Example: "subscribe weekly on Monday at 09:00 Europe/Berlin",
		Options: []Option{
			{Name: "mode", Summary: "One digest a day, alerts as soon as there is news, or resume after a pause", Choices: choices("digest", "alerts", "resume"), Format: "%s"},
			{Name: "kinds", Summary: "Any of: new models, versions, ranks, prices, retirements, sources", Format: "%s"},
			{Name: "labs", Summary: "Only these labs, with commas between them", Kind: LabOption, Format: "lab %s"},
			categoryOption,
			openOption,
			{Name: "top", Summary: "Only models ranked this high", Kind: NumberOption, Format: "top %s"},
			rankingOption,
			{Name: "every", Summary: "How often the digest comes", Choices: schedules(), Format: "%s"},
			{Name: "at", Summary: "The digest's time of day, such as 09:00", Format: "at %s"},
			{Name: "zone", Summary: "The time zone, such as Europe/Berlin", Kind: ZoneOption, Format: "zone %s"},
			{Name: "ping", Summary: "A role to mention with each post", Kind: RoleOption, Format: "ping %s"},
			{Name: "quiet_days", Summary: "Post the digest even when there is no news", Kind: FlagOption, Format: "quiet days"},
		},
	}, {
		Name: "unsubscribe", Summary: "Stop this channel's news",
		Usage: "unsubscribe [digest | alerts | all]", Example: "unsubscribe alerts",
		Options: []Option{{Name: "what", Summary: "What to stop; all includes watched models", Choices: choices("digest", "alerts", "all"), Format: "%s"}},
	}, {
		Name: "subscriptions", Summary: "What this channel gets, and the models that it watches",
		Usage: "subscriptions", Example: "subscriptions",
	}, {
		Name: "watch", Summary: "Hear all news of a model that you use: price, retirement, cheaper equals",
		Usage: "watch NAME [workload | 12k in 600 out] [x 5k/day]", Example: "watch gpt-5 agent x 5k/day",
		Options: usageOptions(),
	}, {
		Name: "unwatch", Summary: "Stop watching a model",
		Usage: "unwatch NAME | all", Example: "unwatch gpt-5",
		Options: []Option{modelOption},
	}}
}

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

func schedules() []Choice {
	every := []string{"daily"}
	for d := range 7 {
		every = append(every, "weekly on "+((time.Monday+time.Weekday(d))%7).String())
	}
	return choices(every...)
}

func choices[S ~string](values ...S) []Choice {
	out := make([]Choice, len(values))
	for i, v := range values {
		out[i] = Choice{Label: string(v), Value: string(v)}
	}
	return out
}
