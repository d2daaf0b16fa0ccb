package bot

// explanations are what help adds for a command: all that the one line under its answer has no room for.
var explanations = map[string][]string{
	"top": {
		"Score allows for how hard each board is, and 50 is average; ± is its 90% interval. In a category it is moved toward a model's results there.",
		"= is a shared rank: within 1.0 point of the first of those rows or, on a board, within its interval.",
		"Price is dollars per million tokens, blended 3:1 input to output.",
	},
	"model": {
		"The card gives the model's rank at its best effort, against the version before it and its nearest rivals. ± is a 90% interval.",
		"Add results to the name for every result with its link, or efforts for its scores by effort and by task.",
	},
	"compare": {
		"Without a named effort, each model is at its best. Where a board ran only other efforts, the best of those stands in, marked °.",
		"Ties win nothing, nor do self-reported results or composites of other boards.",
	},
	"providers": {
		"The order is that of the 3:1 blend of input and output. A seller's further ids on the same terms are left out.",
		"Hosts of open weights may serve different quantisations.",
	},
	"pick": {
		"Score is the calibrated score, $/task the cost of one task with its thinking, and Best the chance that a model truly is the best of those that fit.",
		adviceRule,
	},
	"cheaper": {
		"About as good means at most 2 points behind, and cheaper means at least 20% less. " + adviceRule,
		"Unless you say otherwise, the effort is the model's best, and 75% of a long input is cached wherever there is a cache price.",
		"Your output tokens are taken to include thinking. They are scaled, as is an agent's whole bill, by what each model and effort spends on a task.",
		"Savings do not add up, and benchmarks are not your work: try a change first.",
	},
	"why": {
		"Alone is the score that a result points to by itself, given how hard its board is.",
		"Effect is how far it moves the score at its effort. A model's efforts move together.",
	},
	"retiring": {
		"Each date is that seller's own. With +, the seller promises to sell it until then, and may go on.",
	},
}

const adviceRule = "Advice leaves out models that are unpriced, retiring, or measured by only one publisher."
