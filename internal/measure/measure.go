// Package measure names the figures by which configurations can be sorted or plotted.
package measure

import (
	"strconv"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// Measure is one figure that a configuration may have.
type Measure struct {
	ID            string // a word that Find accepts
	Name          string
	Unit          string // such as "USD per 1M tokens, 3:1 blend"; empty for a score
	LowerIsBetter bool
	Log           bool // its values span orders of magnitude
	Of            func(*bench.Configuration) bench.Num
	Format        func(float64) string

	// Needs says what an operator must switch on to get the measure, if anything.
	Needs string
	// Evidence says what a configuration's figure is made of.
	Evidence func(*bench.Configuration) Evidence
}

// Evidence is the data behind a figure, for credits and caveats.
type Evidence struct {
	Results []*bench.Result
	Price   *bench.Price
	Speed   []bench.Origin
	// OnePublisher is set for an overall score that no second publisher's results bear out.
	OnePublisher bool
}

const (
	needsPro     = "an Artificial Analysis Pro key"
	needsTimings = "an Artificial Analysis or OpenRouter key"
)

// fixed are the measures that do not depend on which boards there are.
var fixed = append([]Measure{
	{ID: "index", Name: "Index", Format: decimal, Evidence: counted,
		Of: func(c *bench.Configuration) bench.Num { return c.Index }},
	{ID: "calibrated", Name: "Calibrated score", Format: decimal, Evidence: counted,
		Of: func(c *bench.Configuration) bench.Num { return c.Calibrated.Score }},
	{ID: "quality", Name: "Quality", Format: decimal, Evidence: qualityInputs, Needs: needsPro,
		Of: func(c *bench.Configuration) bench.Num { return c.Quality }},
	{ID: "value", Name: "Value", Format: decimal, Evidence: qualityInputs, Needs: needsPro,
		Of: func(c *bench.Configuration) bench.Num { return c.Value }},
	{ID: "reliability", Name: "Factual reliability", Format: decimal, Evidence: qualityInputs, Needs: needsPro,
		Of: func(c *bench.Configuration) bench.Num { return c.Reliability }},
	dollars("price", "Price", "USD per 1M tokens, 3:1 blend", bench.Rates.Blended),
	{ID: "speed", Name: "Speed", Unit: "output tokens per second", Log: true, Format: whole,
		Needs: needsTimings, Evidence: timings,
		Of: func(c *bench.Configuration) bench.Num { return c.Speed.TokensPerSecond }},
	{ID: "latency", Name: "Latency", Unit: "seconds to the first token", LowerIsBetter: true, Log: true, Format: hundredths,
		Needs: needsTimings, Evidence: timings,
		Of: func(c *bench.Configuration) bench.Num { return c.Speed.FirstToken }},
	{ID: "steps", Name: "DeepSWE steps", Unit: "mean per attempt", LowerIsBetter: true, Format: whole,
		Needs: "the DeepSWE source", Of: steps, Evidence: stepInputs},
}, workloadCosts()...)

// All lists every measure: the overall scores, price, speed, latency, steps, the workloads' costs, then the
// language boards.
func All(s *bench.Snapshot) []Measure {
	all := append([]Measure(nil), fixed...)
	for _, b := range s.Boards {
		if b.Mode == "" {
			all = append(all, OfBoard(b))
		}
	}
	return all
}

// OfBoard is the score on one board.
func OfBoard(b *bench.Board) Measure {
	results := func(c *bench.Configuration) Evidence {
		for i, r := range c.Results {
			if r.Board == b {
				return Evidence{Results: c.Results[i : i+1]}
			}
		}
		return Evidence{}
	}
	return Measure{
		ID: b.ID, Name: b.Name, Unit: b.Unit, LowerIsBetter: b.LowerIsBetter, Evidence: results,
		Format: func(v float64) string { return message.Score(b, v) },
		Of: func(c *bench.Configuration) bench.Num {
			if e := results(c); e.Results != nil {
				return bench.Some(e.Results[0].Score)
			}
			return bench.Num{}
		},
	}
}

// OfCategory is the calibrated score in one category.
func OfCategory(category bench.Category) Measure {
	return Measure{
		ID: string(bench.Calibrated), Name: "Calibrated score", Format: decimal, Evidence: counted,
		Of: func(c *bench.Configuration) bench.Num {
			if skill, ok := c.CategoryScore(category); ok {
				return bench.Some(skill.Score)
			}
			return bench.Num{}
		},
	}
}

func workloadCosts() []Measure {
	var costs []Measure
	for _, w := range bench.Workloads {
		unit := "USD per request, " + message.Tokens(w.In) + " in / " + message.Tokens(w.Out) + " out"
		costs = append(costs, dollars(w.ID, "Cost of "+w.ID, unit, func(r bench.Rates) float64 { return price.Cost(r, w).USD }))
	}
	return costs
}

func dollars(id, name, unit string, usd func(bench.Rates) float64) Measure {
	return Measure{
		ID: id, Name: name, Unit: unit, LowerIsBetter: true, Log: true, Format: message.USD,
		Evidence: func(c *bench.Configuration) Evidence { return Evidence{Price: c.Model.Price} },
		Of: func(c *bench.Configuration) bench.Num {
			if c.Model.Price == nil {
				return bench.Num{}
			}
			return bench.Some(usd(c.Model.Price.Rates))
		},
	}
}

func steps(c *bench.Configuration) bench.Num {
	if e := stepInputs(c); e.Results != nil {
		return e.Results[0].Detail(bench.Steps)
	}
	return bench.Num{}
}

func stepInputs(c *bench.Configuration) Evidence {
	return resultsWhere(c, func(r *bench.Result) bool {
		return r.Board.Role == bench.RoleDeepSWE && r.Detail(bench.Steps).OK
	})
}

func timings(c *bench.Configuration) Evidence { return Evidence{Speed: c.SpeedOrigins} }

func counted(c *bench.Configuration) Evidence {
	e := resultsWhere(c, func(r *bench.Result) bool { return r.Standard.OK })
	e.OnePublisher = c.Publishers == 1
	return e
}

func qualityInputs(c *bench.Configuration) Evidence {
	return resultsWhere(c, func(r *bench.Result) bool {
		role := r.Board.Role
		return role == bench.RoleIntelligence || role == bench.RoleCorrect || role == bench.RoleIncorrect
	})
}

func resultsWhere(c *bench.Configuration, keep func(*bench.Result) bool) Evidence {
	var e Evidence
	for _, r := range c.Results {
		if keep(r) {
			e.Results = append(e.Results, r)
		}
	}
	return e
}

func decimal(v float64) string    { return strconv.FormatFloat(v, 'f', 1, 64) }
func hundredths(v float64) string { return strconv.FormatFloat(v, 'f', 2, 64) }
func whole(v float64) string      { return strconv.FormatFloat(v, 'f', 0, 64) }
