package site

import (
	"fmt"
	"strconv"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// The cells and headings that several tables share.

var (
	rankHeading    = heading{ID: "rank", Name: "Rank", Term: "rank", Role: rankRole}
	modelHeading   = heading{ID: "name", Name: "Model", Term: "effort", Role: nameRole}
	priceHeading   = heading{ID: "price", Name: "Price", Unit: "per 1M tokens", Term: "price", Role: numberRole}
	taskHeading    = heading{ID: "task", Name: "Task cost", Term: "task-cost", Role: moreRole}
	contextHeading = heading{ID: "context", Name: "Context", Term: "context", Role: moreRole, HighFirst: true}
)

func numberCell(n bench.Num, format func(float64) string) cell {
	if !n.OK {
		return cell{}
	}
	return cell{Text: format(n.V), Value: n}
}

func countCell(n int) cell { return numberCell(positive(n), message.Whole) }

// positive is absent for zero, which stands for unknown or unranked.
func positive(n int) bench.Num { return bench.Num{V: float64(n), OK: n > 0} }

func rankCell(row leaderboard.Row) cell {
	c := cell{Text: row.RankText(), Value: positive(row.Rank)}
	switch moved := row.Moved(); {
	case row.New:
		c.Note, c.Tone = "new", "up"
	case moved > 0:
		c.Note, c.Tone = "▲"+strconv.Itoa(moved), "up"
	case moved < 0:
		c.Note, c.Tone = "▼"+strconv.Itoa(-moved), "down"
	}
	return c
}

// scoreCell is a row's figure, over its interval or band.
func scoreCell(by leaderboard.Measure, row leaderboard.Row) cell {
	c := numberCell(bench.Some(row.Score), by.Format)
	bound := message.Whole
	if by.Kind == leaderboard.KindBoard {
		bound = by.Format
	}
	if row.Low.OK && row.High.OK {
		c.Note = bound(row.Low.V) + " to " + bound(row.High.V)
	}
	return c
}

func rankRangeCell(e bench.Estimate) cell {
	c := countCell(e.BestRank)
	if e.WorstRank != e.BestRank {
		c.Text = fmt.Sprintf("%d–%d", e.BestRank, e.WorstRank)
	}
	return c
}

func (sc *siteCache) modelCell(m *bench.Model) cell {
	return cell{Text: m.Name, Link: modelPath(m), Note: m.Lab.Name, Marks: sc.modelMarks(m)}
}

func (sc *siteCache) configurationCell(c *bench.Configuration) cell {
	named := sc.modelCell(c.Model)
	named.Aside = statedEffort(c)
	return named
}

func statedEffort(c *bench.Configuration) string {
	if c.Effort == bench.EffortDefault {
		return ""
	}
	return string(c.Effort)
}

func (sc *siteCache) modelMarks(m *bench.Model) []string {
	var marks []string
	if m.Open {
		marks = append(marks, openWeights)
	}
	retired := m.Retires != "" && m.Ended(sc.snapshot.Date)
	if m.Deprecated && !retired {
		marks = append(marks, deprecated)
	}
	return append(marks, (leaderboard.ModelMarks(m) | leaderboard.Retired.When(retired)).Words()...)
}

func (sc *siteCache) priceMarks(p *bench.Price) []string {
	return leaderboard.Evidence{Price: p}.Marks(sc.snapshot).Words()
}

func (sc *siteCache) priceCell(p *bench.Price) cell {
	if p == nil {
		return cell{}
	}
	c := numberCell(bench.Some(p.Blended()), message.Blend)
	c.Note, c.Marks = message.Rates(p.Rates), sc.priceMarks(p)
	return c
}

func priceInWords(p *bench.Price) string {
	if p.Basis == bench.MedianPrice {
		return message.Rates(p.Rates) + " per 1M tokens at resellers"
	}
	return message.Rates(p.Rates) + " per 1M tokens"
}

// measureCell is a configuration's figure, with the marks on its evidence.
func (sc *siteCache) measureCell(by leaderboard.Measure, c *bench.Configuration) cell {
	shown := numberCell(by.Of(c), by.Format)
	if shown.Value.OK {
		shown.Marks = by.Evidence(c).Marks(sc.snapshot).Words()
	}
	return shown
}

// taskCell leaves the price's own marks to the price beside it.
func taskCell(c *bench.Configuration) cell {
	shown := numberCell(c.TaskCost.USD, leaderboard.TaskCost.Format)
	shown.Marks = leaderboard.Estimated.When(shown.Value.OK && !c.TaskCost.Measured()).Words()
	return shown
}

func contextCell(m *bench.Model) cell {
	return numberCell(positive(m.Context), leaderboard.Context.Format)
}

// mediaPrice is what a result's board says that 1,000 images or a minute of video cost.
func mediaPrice(r *bench.Result) cell { return numberCell(leaderboard.MediaPrice(r), message.USD) }
