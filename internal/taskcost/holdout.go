package taskcost

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// Validation says how often task cost puts two costs that it was not given in the wrong order.
type Validation struct {
	Orders
	Publishers []PublisherOrders `json:"publishers"`
}

// PublisherOrders is the test of one publisher's costs, by a fit without them.
type PublisherOrders struct {
	Publisher string `json:"publisher"`
	Orders
}

// Orders counts pairs of two priced models' costs on one board.
type Orders struct {
	All      Tally `json:"all"`
	Measured Tally `json:"measured"` // both at a stated effort whose cost another publisher has measured
}

// Tally gives the shares of pairs in the wrong order, by task cost and by the 3:1 blend of the list
// price. A tie is half wrong, so 0.5 is chance. They are absent without any pair.
type Tally struct {
	Pairs     int       `json:"pairs"`
	TaskCost  bench.Num `json:"task_cost_wrong"`
	ListPrice bench.Num `json:"list_price_wrong"`

	byTask, byPrice float64
}

// A forecast is a left-out cost, with what was predicted of it.
type forecast struct {
	model             *bench.Model
	usd, task, listed float64
	measured          bool
}

// HoldOut leaves each publisher's costs out of the fit in turn, and checks the fit against their order.
func HoldOut(s *bench.Snapshot) Validation {
	byPublisher := map[string][]*bench.Result{}
	for _, m := range s.Models {
		for _, c := range m.Configurations {
			for _, r := range costed(c) {
				if m.ListPrice != nil {
					byPublisher[r.Board.MeasuredBy()] = append(byPublisher[r.Board.MeasuredBy()], r)
				}
			}
		}
	}
	v := Validation{Publishers: []PublisherOrders{}}
	for _, name := range slices.Sorted(maps.Keys(byPublisher)) {
		f := solve(s, func(r *bench.Result) bool { return r.Board.MeasuredBy() != name })
		p := PublisherOrders{Publisher: name}
		for _, board := range f.forecasts(byPublisher[name]) {
			p.count(board)
			v.count(board)
		}
		v.Publishers = append(v.Publishers, p)
	}
	return v
}

func (f *fit) forecasts(results []*bench.Result) map[*bench.Board][]forecast {
	lengths := f.effortLengths()
	models, configs := map[*bench.Model]float64{}, map[*bench.Configuration]float64{}
	for _, m := range f.models {
		models[m.Model] = m.value
		for _, c := range m.configs {
			configs[c.Configuration] = c.value
		}
	}
	boards := map[*bench.Board][]forecast{}
	for _, r := range results {
		c, m := statedLike(r.Configuration), r.Configuration.Model
		own, measured := configs[c]
		boards[r.Board] = append(boards[r.Board], forecast{
			model:    m,
			usd:      published(r).V * math.Exp(repricing(r, m.ListPrice.Rates).V),
			task:     Price(m.ListPrice.Rates) * math.Exp(lengths[levelOf(m, c.Effort)]+models[m]+own),
			listed:   m.ListPrice.Blended(),
			measured: measured && r.Configuration.Effort != bench.EffortDefault,
		})
	}
	return boards
}

func (o *Orders) count(board []forecast) {
	for i, a := range board {
		for _, b := range board[:i] {
			if a.model == b.model || a.usd == b.usd {
				continue
			}
			o.All.add(a, b)
			if a.measured && b.measured {
				o.Measured.add(a, b)
			}
		}
	}
}

func (t *Tally) add(a, b forecast) {
	wrong := func(x, y float64) float64 { return math.Abs(float64(cmp.Compare(x, y)-cmp.Compare(a.usd, b.usd))) / 2 }
	t.Pairs++
	t.byTask += wrong(a.task, b.task)
	t.byPrice += wrong(a.listed, b.listed)
	t.TaskCost, t.ListPrice = bench.Some(t.byTask/float64(t.Pairs)), bench.Some(t.byPrice/float64(t.Pairs))
}
