package leaderboard

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// Kind is the sort of figure that a measure is. It decides who is listed and what a tie is.
type Kind int

// The kinds.
const (
	KindRanking       Kind = iota + 1 // the index or the calibrated score
	KindQuality                       // Quality, Value or Factual reliability
	KindRollup                        // a category's mean percentile
	KindCategoryScore                 // the calibrated score in one category
	KindBoard
	KindCost   // dollars
	KindTiming // speed or latency
	KindSteps
	KindContext
)

// Measure is one figure that a configuration may have.
type Measure struct {
	ID            string
	Kind          Kind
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

	Board    *bench.Board   // of KindBoard
	Category bench.Category // of KindRollup and KindCategoryScore
}

// IsRanking reports whether the measure is the index or the calibrated score.
func (m Measure) IsRanking() bool { return m.Kind == KindRanking }

// Available reports whether any configuration has the measure.
func (m Measure) Available(s *bench.Snapshot) bool {
	has := func(c *bench.Configuration) bool { return m.Of(c).OK }
	return slices.ContainsFunc(s.Models, func(model *bench.Model) bool { return slices.ContainsFunc(model.Configurations, has) })
}

const (
	needsPro     = "an Artificial Analysis Pro key"
	needsTimings = "an Artificial Analysis or OpenRouter key"
)

// The measures that do not depend on which boards there are.
var (
	Index = Measure{ID: string(bench.Index), Kind: KindRanking, Name: "Index", Format: message.Tenths, Evidence: counted,
		Of: func(c *bench.Configuration) bench.Num { return c.Index }}
	Calibrated = Measure{ID: string(bench.Calibrated), Kind: KindRanking, Name: "Calibrated score", Format: message.Tenths, Evidence: fitted,
		Of: func(c *bench.Configuration) bench.Num { return c.Calibrated.Score }}

	Quality     = quality("quality", "Quality", func(c *bench.Configuration) bench.Num { return c.Quality })
	Value       = quality("value", "Value", func(c *bench.Configuration) bench.Num { return c.Value })
	Reliability = quality("reliability", "Factual reliability", func(c *bench.Configuration) bench.Num { return c.Reliability })

	Price = dollars("price", "Price", "USD per 1M tokens, 3:1 blend", bench.Rates.Blended)
	Speed = Measure{ID: "speed", Kind: KindTiming, Name: "Speed", Unit: "output tokens per second", Log: true,
		Format: message.Whole, Needs: needsTimings, Evidence: timings,
		Of: func(c *bench.Configuration) bench.Num { return c.Speed.TokensPerSecond }}
	Latency = Measure{ID: "latency", Kind: KindTiming, Name: "Latency", Unit: "seconds to the first token", LowerIsBetter: true, Log: true,
		Format: message.Hundredths, Needs: needsTimings, Evidence: timings,
		Of: func(c *bench.Configuration) bench.Num { return c.Speed.FirstToken }}
	Steps = Measure{ID: "steps", Kind: KindSteps, Name: "DeepSWE steps", Unit: "mean per attempt", LowerIsBetter: true,
		Format: message.Whole, Needs: "the DeepSWE source", Of: steps, Evidence: stepInputs}
	Context = Measure{ID: "context", Kind: KindContext, Name: "Context", Unit: "tokens", Log: true,
		Format:   func(tokens float64) string { return message.Tokens(int(tokens)) },
		Evidence: func(c *bench.Configuration) Evidence { return Evidence{Price: c.Model.Price} }, // from the same catalogues
		Of: func(c *bench.Configuration) bench.Num {
			return bench.Num{V: float64(c.Model.Context), OK: c.Model.Context > 0}
		}}
)

var fixed = append([]Measure{Index, Calibrated, Quality, Value, Reliability, Price, TaskCost, Speed, Latency, Steps, Context}, workloadCosts()...)

// Measures lists all that Find knows: the fixed measures, then the language boards.
func Measures(s *bench.Snapshot) []Measure {
	all := slices.Clone(fixed)
	for _, b := range s.Boards {
		if b.Mode == "" {
			all = append(all, OfBoard(b))
		}
	}
	return all
}

// OfRanking is the score of an overall ranking, or of the default one for "".
func OfRanking(by bench.Ranking) Measure {
	if cmp.Or(by, Default) == bench.Calibrated {
		return Calibrated
	}
	return Index
}

// OfBoard is the score on one board.
func OfBoard(b *bench.Board) Measure {
	return Measure{
		ID: b.ID, Kind: KindBoard, Board: b, Name: b.Name, Unit: b.Unit, LowerIsBetter: b.LowerIsBetter,
		Format:   func(v float64) string { return message.Score(b, v) },
		Evidence: func(c *bench.Configuration) Evidence { return OfResult(c.ResultOn(b)) },
		Of: func(c *bench.Configuration) bench.Num {
			if r := c.ResultOn(b); r != nil {
				return bench.Some(r.Score)
			}
			return bench.Num{}
		},
	}
}

// InCategory is a ranking's measure of one category: the calibrated score there, or the index's roll-up.
func InCategory(by bench.Ranking, category bench.Category) Measure {
	if by == bench.Index {
		return rollup(category)
	}
	return CalibratedIn(category)
}

// rollup is a category's mean percentile. One that rests only on frozen boards is listed only among all efforts.
func rollup(category bench.Category) Measure {
	return Measure{
		ID: string(category), Kind: KindRollup, Category: category, Name: message.Heading(category), Unit: "mean percentile", Format: message.Tenths,
		Evidence: func(c *bench.Configuration) Evidence {
			return resultsWhere(c, func(r *bench.Result) bool {
				return r.Board.Category == category && !r.Board.Composite && !r.Board.Retired
			})
		},
		Of: func(c *bench.Configuration) bench.Num {
			r, ok := c.Rollup(category)
			return bench.Num{V: r.Score, OK: ok && r.Live}
		},
	}
}

// CalibratedIn is the calibrated score in one category, or overall for "".
func CalibratedIn(category bench.Category) Measure {
	if category == "" {
		return Calibrated
	}
	return Measure{
		ID: string(category), Kind: KindCategoryScore, Category: category, Name: message.Heading(category), Unit: "calibrated score", Format: message.Tenths,
		Evidence: func(c *bench.Configuration) Evidence {
			e := fitted(c)
			e.Results = slices.DeleteFunc(e.Results, func(r *bench.Result) bool { return r.Board.Category != category })
			return e
		},
		Of: func(c *bench.Configuration) bench.Num {
			score, ok := c.CategoryScore(category)
			return bench.Num{V: score.Score, OK: ok}
		},
	}
}

func quality(id, name string, of func(*bench.Configuration) bench.Num) Measure {
	return Measure{ID: id, Kind: KindQuality, Name: name, Format: message.Tenths, Evidence: qualityInputs, Needs: needsPro, Of: of}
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
		ID: id, Kind: KindCost, Name: name, Unit: unit, LowerIsBetter: true, Log: true, Format: message.USD,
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
	if c.Index.OK && !c.Corroborated() {
		e.Caveats = OnePublisher
	}
	return e
}

// fitted is the model's results at every effort, since the fit ties its efforts together.
func fitted(c *bench.Configuration) Evidence {
	e := Evidence{Caveats: Provisional.When(c.Calibrated.Provisional)}
	for _, effort := range c.Model.Configurations {
		for _, r := range effort.Results {
			if r.Fitted {
				e.Results = append(e.Results, r)
			}
		}
	}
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
