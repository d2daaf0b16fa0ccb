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

func roughUSD(usd float64) string { return message.USD(TwoFigures(usd)) }

// TwoFigures rounds what rests on a task cost, since none is known more closely.
func TwoFigures(v float64) float64 {
	if v <= 0 {
		return v
	}
	unit := math.Pow(10, math.Floor(math.Log10(v))-1)
	return math.Round(v/unit) * unit
}
