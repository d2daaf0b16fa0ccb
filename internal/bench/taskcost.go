package bench

// TaskCost is what the reference task costs a configuration at today's price. It is absent without a
// price or a measured cost.
type TaskCost struct {
	USD       Num
	Low, High float64 // the 90% interval

	// Length is the tokens that it spends on a task, where a typical model at high effort spends 1.
	// Error is the standard error of its logarithm.
	Length, Error float64
	// Thinking is the tokens that it thinks for each one that it shows.
	Thinking float64

	Runs []CostRun // the published costs of this very configuration, by board id
}

// Measured reports whether a publisher has given the configuration's cost. Otherwise it is
// estimated, from the price, the effort and the model's other efforts: say so wherever it is quoted.
func (t TaskCost) Measured() bool { return len(t.Runs) > 0 }

// CostRun is a cost that a board has published.
type CostRun struct {
	Result *Result
	USD    float64 // carried to today's list price, where the price at the time is known
}

// Verbosity is how many more tokens a model spends than a typical one at the same effort, as a
// logarithm with its standard error. The zero value is "not measured".
type Verbosity struct{ Mean, Error float64 }
