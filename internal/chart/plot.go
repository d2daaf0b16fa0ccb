package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

// Plot is a chart for a page to draw at any width, with text of the page's own size.
type Plot struct {
	Subtitle string
	Alt      string
	Notes    []string
	X, Y     Scale
	Points   []Point    // the most important last, so that it lies on top
	Line     []Position // the frontier, or a history
	LineName string     // for the legend; may be empty
	Legend   []LegendKey
}

// Position is in percent of a plot's width and height, from its top left.
type Position struct{ X, Y float64 }

// Scale is an axis of a Plot.
type Scale struct {
	Title string
	Ticks []Tick
}

// Tick is a labelled place on an axis, in percent from the left or the top.
type Tick struct {
	At    float64
	Label string
}

// Symbol is how a point looks: an SVG path around the origin, and a CSS colour.
type Symbol struct{ Path, Colour string }

// LegendKey says whose points have a symbol.
type LegendKey struct {
	Name string
	Symbol
}

// Point is one named point of a Plot.
type Point struct {
	Position
	Symbol
	Name, Figures string
	Model         *bench.Model // nil in a history
	Frontier      bool
	Labels        []Label // where its name always shows; elsewhere it shows on demand
}

// pageFraming leaves little margin, since a page's labels may lie on either side of a point.
var pageFraming = framing{right: 0.08, top: 0.1}

// Plot lays a scatter out for a page. It is nil for any other kind of chart.
func (c *Chart) Plot() *Plot {
	s, ok := c.body.(scatter)
	if !ok {
		return nil
	}
	x, y := s.axes(s.dots, pageFraming)
	p := newPlot(x, y)
	p.Subtitle, p.Alt, p.Notes = c.subtitle, c.Alt, c.Notes
	for _, d := range s.dots {
		point := Point{
			Position: position(x, y, d.x, d.y), Symbol: d.mark.symbol(float64(s.radius(d))), Model: d.config.Model, Frontier: d.frontier,
			Name: spoken(d.config.Name()) + d.flag, Figures: figure(s.y, d.y) + " · " + figure(s.x, d.x),
		}
		p.Points = append(p.Points, point)
		if d.frontier {
			p.Line = append(p.Line, point.Position)
		}
	}
	placeLabels(p.Points)
	slices.Reverse(p.Points)
	for _, k := range c.legend {
		if k.isLine() {
			p.LineName = k.name
		} else {
			p.Legend = append(p.Legend, LegendKey{k.name, k.mark.symbol(markRadius)})
		}
	}
	return p
}

func figure(m leaderboard.Measure, v float64) string {
	switch {
	case m.ID == leaderboard.TaskCost.ID:
		return m.Format(v) + " a task"
	case m.LowerIsBetter:
		return m.Format(v)
	}
	return "score " + m.Format(v)
}

// maxHistoryPoints is about as many as a phone can show apart.
const maxHistoryPoints = 30

// ScoreHistory plots a model's score by day, for a page. It is nil without two days that have one.
func ScoreHistory(m *bench.Model, days []bench.Point) *Plot {
	score := scoreTrack(leaderboard.Default)
	days = filter(days, func(day bench.Point) bool { return score.of(day).OK })
	if len(days) < 2 {
		return nil
	}
	var scores []float64
	for _, day := range days {
		scores = append(scores, score.of(day).V)
	}
	first, last := days[0].Date, days[len(days)-1].Date
	// A point either way is a tie, so the axis spans at least that: noise must not look like a climb.
	span := []float64{slices.Min(scores) - leaderboard.TieMargin, slices.Max(scores) + leaderboard.TieMargin}
	x, y := timeAxis(first, last), score.style.fit(span, 0.1, 0.1)
	p := newPlot(x, y)
	p.Alt = fmt.Sprintf("Line chart of the score from %s to %s.", first, last)
	every := len(days)/maxHistoryPoints + 1
	for i, day := range days {
		at := position(x, y, dayNumber(day.Date), scores[i])
		p.Line = append(p.Line, at)
		if (len(days)-1-i)%every == 0 {
			figures := fmt.Sprintf("score %s · #%d", score.format(scores[i]), day.CalibratedRank)
			p.Points = append(p.Points, Point{Position: at, Symbol: markOf(m.Lab).symbol(smallRadius), Name: string(day.Date), Figures: figures})
		}
	}
	return p
}

func newPlot(x, y axis) *Plot {
	p := &Plot{X: Scale{Title: x.title}, Y: Scale{Title: y.title}}
	for _, t := range x.ticks {
		p.X.Ticks = append(p.X.Ticks, Tick{100 * x.share(t.Value), t.Label})
	}
	for _, t := range y.ticks {
		p.Y.Ticks = append(p.Y.Ticks, Tick{100 * (1 - y.share(t.Value)), t.Label})
	}
	return p
}

func position(x, y axis, across, up float64) Position {
	return Position{100 * x.share(across), 100 * (1 - y.share(up))}
}

func (m mark) symbol(radius float64) Symbol {
	s := Symbol{Colour: pageColour(m.colour)}
	if m.shape == circle {
		s.Path = fmt.Sprintf("M%[1]g 0A%[1]g %[1]g 0 1 0 -%[1]g 0A%[1]g %[1]g 0 1 0 %[1]g 0Z", radius)
		return s
	}
	var corners []string
	for _, corner := range m.shape.corners(radius) {
		corners = append(corners, fmt.Sprintf("%.1f %.1f", corner.X, -corner.Y)) // a page's Y runs down
	}
	s.Path = "M" + strings.Join(corners, " ") + "Z"
	return s
}

func pageColour(c color.RGBA) string {
	for _, swap := range darkColours {
		if swap.light == c {
			return "light-dark(" + hex(c) + "," + hex(swap.dark) + ")"
		}
	}
	return hex(c)
}

// Tenth says how far across a position is, from 0 to 10. A page shifts a name by as much, to keep it inside.
func (p Position) Tenth() int { return int(math.Round(p.X / 10)) }
