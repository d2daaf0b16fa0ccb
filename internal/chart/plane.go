package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// plane is the two measures of a scatter.
type plane struct{ x, y leaderboard.Measure }

// dot is a configuration on a plane.
type dot struct {
	config   *bench.Configuration
	x, y     float64
	frontier bool
	mark     mark
	flag     string // leads to a note
}

// dots are the configurations that have both measures.
func (p plane) dots(configs []*bench.Configuration) []dot {
	var dots []dot
	for _, c := range configs {
		x, y := p.x.Of(c), p.y.Of(c)
		if x.OK && y.OK && plottable(x.V, p.x.Log) && plottable(y.V, p.y.Log) {
			dots = append(dots, dot{config: c, x: x.V, y: y.V})
		}
	}
	return dots
}

// betterFirst orders two values of a measure.
func betterFirst(m leaderboard.Measure, a, b float64) int {
	if m.LowerIsBetter {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(b, a)
}

// rank sorts the dots highest first and marks those that no other beats on one axis while at least
// matching them on the other.
func (p plane) rank(dots []dot) {
	slices.SortStableFunc(dots, func(a, b dot) int { return cmp.Or(betterFirst(p.y, a.y, b.y), betterFirst(p.x, a.x, b.x)) })
	var last dot
	for i := range dots {
		d := &dots[i]
		level := d.x == last.x && d.y == last.y
		d.frontier = i == 0 || level || betterFirst(p.x, d.x, last.x) < 0
		if d.frontier {
			last = *d
		}
	}
}

// styleOf puts the measure's name where the format says.
func styleOf(m leaderboard.Measure, format string) axisStyle {
	style := axisStyle{title: m.Name, log: m.Log, reversed: m.LowerIsBetter, label: plain, ticks: 8}
	if m.Unit != "" {
		style.title += " (" + m.Unit + ")"
	}
	if m.LowerIsBetter {
		style.title += ", lower is better"
	}
	style.title = fmt.Sprintf(format, style.title)
	switch sample := m.Format(1); {
	case strings.HasPrefix(sample, "$"):
		style.label = m.Format
	case strings.HasSuffix(sample, "%"):
		style.label, style.most = func(v float64) string { return plain(v) + "%" }, 100
	}
	return style
}

// framing is the margins beyond the best values, as shares of their range.
type framing struct{ right, top float64 }

// framings are tried in turn. The frontier's labels fit best above it and to its right.
var framings = []framing{{0.1, 0.1}, {0.1, 0.22}, {0.27, 0.16}, {0.45, 0.16}}

func (p plane) axes(dots []dot, f framing) (x, y axis) {
	var xs, ys []float64
	for _, d := range dots {
		xs, ys = append(xs, d.x), append(ys, d.y)
	}
	return styleOf(p.x, "%s →").fit(xs, 0.13, f.right), styleOf(p.y, "↑ %s").fit(ys, 0.07, f.top)
}

// scatterChart draws ranked dots.
func (p plane) scatterChart(s *bench.Snapshot, dots []dot, title, subtitle string, notes []string) *Chart {
	// Labels and legend keys go to the frontier first, then from the top down.
	dots = slices.Concat(filter(dots, func(d dot) bool { return d.frontier }), filter(dots, func(d dot) bool { return !d.frontier }))
	c := &Chart{Title: title, Notes: notes, subtitle: fmt.Sprintf("%s on %s. Better is right and up.", subtitle, s.Date)}
	var labs []bench.Lab
	data := provenance{snapshot: s}
	for i, d := range dots {
		labs = append(labs, d.config.Model.Lab)
		dots[i].flag = data.add(p.x.Evidence(d.config), p.y.Evidence(d.config))
		if d.frontier {
			c.Frontier = append(c.Frontier, d.config)
		}
	}
	markFor, keys := labLegend(labs)
	for i := range dots {
		dots[i].mark = markFor(labs[i])
	}
	if len(c.Frontier) > 1 {
		keys = append(keys, key{name: "Unbeaten on both axes"})
	}
	c.legend, c.body = keys, scatter{p, dots}
	c.Alt = p.describe(s.Date, len(dots), dots[:len(c.Frontier)])
	data.credit(c)
	return c
}

func (p plane) describe(day bench.Day, count int, frontier []dot) string {
	var items []string
	for _, d := range frontier {
		items = append(items, fmt.Sprintf("%s at %s and %s", spoken(d.config.Name()), p.y.Format(d.y), p.x.Format(d.x)))
	}
	return altText(fmt.Sprintf("Scatter chart of %s against %s on %s, with %s; better is right and up. Unbeaten on both: ",
		spoken(p.y.Name), spoken(p.x.Name), day, message.Count(count, "point")), items)
}

// nameOf clips a configuration's name without losing its effort.
func nameOf(c *bench.Configuration, t typeface, limit vg.Length) string {
	effort := strings.TrimPrefix(c.Name(), c.Model.Name)
	return t.clip(c.Model.Name, limit-t.width(effort)) + effort
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(v T) bool { return !keep(v) })
}
