package leaderboard

import (
	"math"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// TaskCost is what a configuration spends on the reference task, thinking included.
var TaskCost = Measure{
	ID: "task", Kind: KindCost, Name: "Task cost", Unit: "USD per task", LowerIsBetter: true, Log: true, Format: roughUSD,
	Of: func(c *bench.Configuration) bench.Num { return c.TaskCost.USD },
	Evidence: func(c *bench.Configuration) Evidence {
		e := Evidence{Price: c.Model.Price, Caveats: Estimated.When(c.TaskCost.USD.OK && !c.TaskCost.Measured())}
		for _, run := range c.TaskCost.Runs {
			e.Results = append(e.Results, run.Result)
		}
		return e
	},
}

// roughUSD keeps two figures, since no task cost is known more closely.
func roughUSD(usd float64) string {
	if usd <= 0 {
		return message.USD(usd)
	}
	unit := math.Pow(10, math.Floor(math.Log10(usd))-1)
	return message.USD(math.Round(usd/unit) * unit)
}
