package source

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
)

func TestLiveBenchCosts(t *testing.T) {
	t.Parallel()
	read := func(costs string) *bench.Reading {
		return newPublisher(t, "livebench", "release", config.Source{Release: "20260625"}).mustRead(map[string]string{
			"/data/20260625/table.csv":       "model,c,r\na,60,80\nb,50,50\n",
			"/data/20260625/categories.json": `{"Coding":["c"],"Reasoning":["r"]}`,
			"/data/20260625/cost.csv":        costs,
		})
	}
	r := read("model,c,r,nq_c,nq_r,out_c,out_r,input_price_per_million,output_price_per_million\na,8,2,10,30,5000,1000,2,10\nb,1,,10,30,,,,\n")
	overall := table(t, r, "livebench").Rows
	for kind, want := range map[bench.DetailKind]float64{bench.AttemptCost: 0.25, bench.OutputTokens: 2000, bench.InputPrice: 2, bench.OutputPrice: 10} {
		same(t, string(kind), overall[0].Detail(kind).V, want)
	}
	same(t, "a category's cost", table(t, r, "livebench-coding").Rows[0].Detail(bench.AttemptCost).V, 0.8)
	same(t, "the details of a model that lacks a task", len(overall[1].Details), 0)
	same(t, "rows beside a page that is no cost file", len(table(t, read("<html>Not found</html>"), "livebench").Rows), 2)
}
