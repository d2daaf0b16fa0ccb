package site

import "benchwatch/internal/bench"

type taskCostJSON struct {
	USD       bench.Num `json:"task_usd"`
	Low       bench.Num `json:"task_usd_low"`
	High      bench.Num `json:"task_usd_high"`
	Estimated bool      `json:"task_usd_estimated"`
}

func newTaskCostJSON(t bench.TaskCost) taskCostJSON {
	if !t.USD.OK {
		return taskCostJSON{}
	}
	return taskCostJSON{USD: t.USD, Low: bench.Some(t.Low), High: bench.Some(t.High), Estimated: !t.Measured()}
}
