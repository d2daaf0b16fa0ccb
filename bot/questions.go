package bot

import (
	"fmt"

	"benchwatch/bot/internal/answer"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// questions are the commands that change nothing, in the order that help lists them.
func questions() []Command {
	return []Command{{
		Name:    "ask",
		Summary: "A question in plain words",
		Usage:   "ask QUESTION",
		Example: "ask what is the best open model for coding",
		run:     (*Bot).ask,
		Options: []Option{{Name: "question", Summary: "What you want to know", Required: true, Format: "%s"}},
	}, {
		Name:    "top",
		aliases: []string{"leaderboard", "best", "ranking", "rankings"},
		Summary: "The leaderboard: overall, by category or on one board",
		Usage:   "top [n] [category or board] [lab] [open] [all] [by:index|quality|value|reliability|price|speed|latency|context] [on DATE]",
		Example: "top 5 coding open",
		run:     (*Bot).top,
		about: []string{
			"Score allows for how hard each board is, and 50 is average; ± is its 90% interval. In a category it is moved toward a model's results there.",
			"= is a shared rank: within 1.0 point of the first of those rows or, on a board, within its interval.",
			"Price is dollars per million tokens, blended 3:1 input to output.",
		},
		tips: []tip{
			{"The categories are " + message.List(bench.Categories) + ":", "top math"},
			{"Any board:", "top gpqa"},
			{"By the plain average of its boards, however hard they are:", "top by:index"},
			{"Every effort, not only each model's best:", "top all"},
			{"Filter by lab:, not:, family:, size:, context: or needs:, here and in pick and cheaper:", "top not:openai size:30b needs:tools"},
			{"An earlier day:", "top on yesterday"},
			{"Any table as Markdown or CSV:", "top 5 as markdown"},
		},
		Options: []Option{
			{Name: "count", Summary: "How many models to show", Kind: NumberOption, Format: "%s"},
			{Name: "board", Summary: "A category or a board", Kind: BoardOption, Format: "%s"},
			labOption,
			openOption,
			{Name: "all", Summary: "Every effort, not only each model's best", Kind: FlagOption, Format: "all"},
			{Name: "by", Summary: "What to sort by", Format: "by:%s",
				Choices: choices("index", "calibrated", "quality", "value", "reliability", "price", "speed", "latency", "context")},
			{Name: "date", Summary: "An earlier day, as YYYY-MM-DD", Format: "on %s"},
		},
	}, {
		Name:    "model",
		aliases: []string{"info", "show"},
		Summary: "One model: its rank, rivals, price and context",
		Usage:   "model NAME [results | efforts | on BOARD | on price | on speed]",
		Example: "model opus 5",
		run:     onData((*answer.Service).Model),
		about: []string{
			"The card gives the model's rank at its best effort, against the version before it and its nearest rivals. ± is a 90% interval.",
			"Add results to the name for every result with its link, or efforts for its scores by effort and by task.",
		},
		tips: []tip{
			{"One effort:", "model gpt-5 high"},
			{"Where a number is from, with its date, raw label and payload:", "model gpt-5 on gpqa"},
			{"Where the price is from, and what other sources say:", "model gpt-5 on price"},
		},
		Options: []Option{
			modelOption,
			{Name: "on", Summary: "A board, price or speed: show where that number came from", Kind: BoardOption, Format: "on %s"},
		},
	}, {
		Name:    "compare",
		Summary: "Models side by side, on the boards that they share",
		Usage:   "compare A vs B [vs C] [on CATEGORY]",
		Example: "compare gpt-5 vs opus 5",
		run:     onData((*answer.Service).Compare),
		about: []string{
			"Without a named effort, each model is at its best. Where a board ran only other efforts, the best of those stands in, marked °.",
			"Ties win nothing, nor do self-reported results or composites of other boards.",
		},
		tips: []tip{
			{"Up to four models, or efforts of one:", "compare gpt-5 high vs low"},
			{"A dated snapshot of a model, beside another or its undated runs:", "compare deepseek-v4-flash vs 0731"},
			{"One kind of task:", "compare gpt-5 vs opus 5 on coding"},
		},
		Options: []Option{
			modelOption,
			{Name: "with", Summary: "The second model", Kind: ModelOption, Required: true, Format: "vs %s"},
			{Name: "and", Summary: "A third model", Kind: ModelOption, Format: "vs %s"},
			{Name: "on", Summary: "Only the boards of one kind of task", Choices: categoryOption.Choices, Format: "on %s"},
		},
	}, {
		Name:    "cost",
		aliases: []string{"price", "prices", "pricing", "costs"},
		Summary: "What a request costs and how long it takes, or a month of them",
		Usage:   "cost NAME [on SELLER] [batch] [vs NAME] [workload | 12k in 600 out] [90% cached] [x 50k/day]",
		Example: "cost gpt-5 12k in 600 out x 50k/day",
		run:     onData((*answer.Service).Cost),
		tips: []tip{
			{"All five workloads (chat, summary, code-edit, agent and extraction):", "cost gpt-5"},
			{"A volume may be per hour, day, week or month:", "cost gpt-5 agent x 2M/month"},
			{"A month's tokens, as your bill gives them:", "cost gpt-5 50M in 10M out per month"},
			{"An exact id, a seller or a mode gets that offer's price:", "cost gpt-5 on azure"},
			{"Tokens read from the cache and written to it are part of the input:", "cost gpt-5 50k in 1k out 45k cached 2k written"},
		},
		Options: append(purchaseOptions(), Option{Name: "versus", Summary: "Another model to price beside it", Kind: ModelOption, Format: "vs %s"}),
	}, {
		Name:    "providers",
		aliases: []string{"offers", "sellers", "provider"},
		Summary: "Every seller of a model, with region, mode, rates and end date; the cheapest first",
		Usage:   "providers NAME",
		Example: "providers gpt-5",
		run:     onData((*answer.Service).Providers),
		about: []string{
			"The order is that of the 3:1 blend of input and output. A seller's further ids on the same terms are left out.",
			"Hosts of open weights may serve different quantisations.",
		},
		Options: []Option{modelOption},
	}, {
		Name:    "pick",
		aliases: []string{"recommend"},
		Summary: "The best models within your limits",
		Usage:   "pick [category] [lab] [under $2] [open] [context 200k]",
		Example: "pick coding under $2",
		run:     onAdvice((*answer.Service).Pick),
		about: []string{
			"Score is the calibrated score, $/task the cost of one task with its thinking, and Best the chance that a model truly is the best of those that fit.",
			adviceRule,
		},
		tips: []tip{{"The price limit is dollars per million tokens, blended 3:1 input to output:", "pick under $0.50 open context 200k"},
			{"Or limit the cost of a task, thinking included:", "pick coding under $0.10 a task"}},
		Options: []Option{
			categoryOption,
			{Name: "under", Summary: "Highest price, in dollars per million tokens (3:1 blend)", Kind: NumberOption, Format: "under $%s"},
			{Name: "under_task", Summary: "Highest cost of a task, in dollars", Kind: NumberOption, Format: "under $%s a task"},
			{Name: "lab", Summary: "Only this lab's models", Format: "from %s"},
			openOption,
			{Name: "context", Summary: "Smallest context window, such as 200k", Format: "context %s"},
		},
	}, {
		Name:    "cheaper",
		Summary: "Ways to pay less: a lower effort, another seller, batch, or another model",
		Usage:   "cheaper NAME [category] [lab] [workload | 12k in 600 out] [x 50k/day]",
		Example: "cheaper opus 5",
		run:     onAdvice((*answer.Service).Cheaper),
		about: []string{
			"About as good means at most 2 points behind, and cheaper means at least 20% less. " + adviceRule,
			fmt.Sprintf("Unless you say otherwise, the effort is the model's best, and %d%% of a long input is cached wherever there is a cache price.", price.CachedPercent),
			"Your output tokens are taken to include thinking. They are scaled, as is an agent's whole bill, by what each model and effort spends on a task.",
			"Savings do not add up, and benchmarks are not your work: try a change first.",
		},
		tips:    []tip{{"The saving in dollars a month:", "cheaper gpt-5 agent x 5k/day"}},
		Options: usageOptions(),
	}, {
		Name:    "why",
		Summary: "The results that lift and lower a model's score, and what moved it",
		Usage:   "why NAME [by:index]",
		Example: "why gpt-5 high",
		run:     onData((*answer.Service).Why),
		about: []string{
			"Alone is the score that a result points to by itself, given how hard its board is.",
			"Effect is how far it moves the score at its effort. A model's efforts move together.",
		},
		Options: []Option{modelOption, rankingOption},
	}, {
		Name:    "trend",
		aliases: []string{"history"},
		Summary: "Score, rank and price over time",
		Usage:   "trend NAME [vs NAME] [90 days] [by:index]",
		Example: "trend gpt-5",
		run:     onData((*answer.Service).Trend),
		tips:    []tip{{"Up to four models and 365 days:", "trend gpt-5 vs opus 5 90 days"}},
		Options: []Option{
			modelOption,
			{Name: "with", Summary: "Another model", Kind: ModelOption, Format: "vs %s"},
			{Name: "days", Summary: "How far back to look", Kind: NumberOption, Format: "%s days"},
			rankingOption,
		},
	}, {
		Name:    "chart",
		aliases: []string{"plot", "graph"},
		Summary: "The frontier of any two measures, such as price and score",
		Usage:   "chart [x] [y] [top 50 | all]",
		Example: "chart price vs calibrated",
		run:     onData((*answer.Service).Chart),
		tips: []tip{
			{"An axis is index, calibrated, quality, value, reliability, task, price, speed, latency, steps, a workload, a category or a board:", "chart agent vs coding"},
			{"More than the frontier set:", "chart top 50"},
		},
		Options: []Option{
			{Name: "x", Summary: "The horizontal axis (task cost unless given)", Kind: MeasureOption, Format: "%s"},
			{Name: "y", Summary: "The vertical axis (the overall score unless given)", Kind: MeasureOption, Format: "vs %s"},
			{Name: "show", Summary: "More models than the frontier set", Choices: choices("top 50", "all"), Format: "%s"},
		},
	}, {
		Name:    "media",
		Summary: "Image and video models: quality and price",
		Usage:   "media [n] [text-to-image | image-editing | text-to-video | image-to-video]",
		Example: "media text-to-video",
		run:     onData((*answer.Service).Media),
		Options: []Option{{Name: "mode", Summary: "The kind of model", Choices: choices(bench.Modes...), Format: "%s"}},
	}, {
		Name:    "new",
		Summary: "Models launched lately",
		Usage:   "new [days] [lab] [open]",
		Example: "new 30",
		run:     onData((*answer.Service).New),
		Options: []Option{{Name: "days", Summary: "How far back to look", Kind: NumberOption, Format: "%s"}, labOption, openOption},
	}, {
		Name:    "retiring",
		aliases: []string{"retirements", "deprecations", "deprecated", "eol"},
		Summary: "What ends when, and its successor",
		Usage:   "retiring [days] [lab or seller]",
		Example: "retiring 90",
		run:     onData((*answer.Service).Retiring),
		about: []string{
			"Each date is that seller's own. With +, the seller promises to sell it until then, and may go on.",
		},
		tips: []tip{
			{"One seller's dates:", "retiring azure"},
			{"One lab's models, wherever they are sold:", "retiring lab:anthropic"},
		},
		Options: []Option{
			{Name: "days", Summary: "How far ahead to look", Kind: NumberOption, Format: "%s"},
			{Name: "seller", Summary: "Only one seller, such as openai, azure or bedrock", Format: "%s"},
			labOption,
		},
	}, {
		Name:    "digest",
		aliases: []string{"news"},
		Summary: "The latest news, or that of a day or a period",
		Usage:   "digest [date | last week | 30 days] [prices]",
		Example: "digest yesterday",
		run:     onData((*answer.Service).Digest),
		tips:    []tip{{"A date gives all of that day's news:", "digest monday"}, {"A period gives its main stories:", "digest last week"}},
		Options: []Option{{Name: "date", Summary: "YYYY-MM-DD, today, yesterday, a weekday, or a period such as last week", Format: "%s"}},
	}, {
		Name:    "sources",
		aliases: []string{"source", "boards", "status"},
		Summary: "Where the data comes from, how fresh it is, and its licences",
		Usage:   "sources [source]",
		Example: "sources epoch",
		run:     onData((*answer.Service).Sources),
		Options: []Option{{Name: "source", Summary: "One source, for its boards and problems", Format: "%s"}},
	}, {
		Name:    "help",
		aliases: []string{"", "h", "commands"},
		Summary: "What you can ask, with examples",
		Usage:   "help [command]",
		Example: "help subscribe",
		run:     (*Bot).help,
		Options: []Option{{Name: "command", Summary: "One command, for its details", Format: "%s"}},
	}}
}

const adviceRule = "Advice leaves out models that are unpriced, retiring, or measured by only one publisher."
