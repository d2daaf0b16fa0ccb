package chart

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// axis maps values to a side of a panel.
type axis struct {
	title    string
	min, max float64
	scale    plot.Normalizer
	ticks    []plot.Tick
}

// axisStyle is what an axis needs to know apart from its values.
type axisStyle struct {
	title    string
	log      bool
	reversed bool
	whole    bool                 // ticks only at whole numbers, from 1
	label    func(float64) string // of a tick
	ticks    int                  // at most
	most     float64              // the highest possible value, if there is one
}

// fit makes an axis that holds the values, with margins at its start and end as shares of their range.
func (s axisStyle) fit(values []float64, before, after float64) axis {
	low, high := slices.Min(values), slices.Max(values)
	a := axis{title: s.title, scale: plot.LinearScale{}}
	if s.reversed {
		before, after = after, before
	}
	if s.log {
		factor := func(pad float64) float64 { return math.Max(math.Pow(high/low, pad), 1.1) }
		a.min, a.max, a.scale = low/factor(before), high*factor(after), plot.LogScale{}
	} else {
		span := high - low
		if span <= math.Abs(high)/1e6 {
			span = math.Max(10, math.Abs(high)/5)
		}
		a.min, a.max = low-span*before, high+span*after
	}
	if s.reversed {
		a.scale = plot.InvertedScale{Normalizer: a.scale}
	}
	for _, v := range s.tickValues(a.min, a.max) {
		// A margin may reach where no value can.
		negative, beforeFirst := v < 0 && low >= 0, v < 1 && s.whole
		aboveMost := s.most != 0 && v > s.most
		if !negative && !beforeFirst && !aboveMost {
			a.ticks = append(a.ticks, plot.Tick{Value: v, Label: s.label(v)})
		}
	}
	return a
}

// tickValues are the densest round numbers that the axis has room for.
func (s axisStyle) tickValues(low, high float64) []float64 {
	if s.log && high/low > 5 {
		for _, digits := range [][]float64{{1, 2, 5}, {1, 3}} {
			if values := decades(low, high, digits, 1); len(values) <= s.ticks {
				return values
			}
		}
		return decades(low, high, []float64{1}, 1+int(math.Log10(high)-math.Log10(low))/s.ticks)
	}
	least := (high - low) / float64(s.ticks)
	if s.whole {
		low, least = math.Max(low, 1), math.Max(least, 1)
	}
	steps := decades(least, 10*least, []float64{1, 2, 5}, 1)
	var values []float64
	for i := 0; i < s.ticks && len(steps) > 0; i++ {
		if v := tidy((math.Ceil(low/steps[0]) + float64(i)) * steps[0]); v <= high {
			values = append(values, v)
		}
	}
	return values
}

// decades lists the digits times every nth power of ten, from low to high.
func decades(low, high float64, digits []float64, every int) []float64 {
	var values []float64
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power += every {
		for _, d := range digits {
			if v := tidy(d * math.Pow10(power)); low <= v && v <= high {
				values = append(values, v)
			}
		}
	}
	return values
}

// tidy removes the noise of binary arithmetic from a round number.
func tidy(v float64) float64 {
	if v == 0 {
		return 0 // and not -0
	}
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
	return v
}

func plain(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// plottable reports whether an axis can hold v. The bounds are far beyond any real score or price;
// they keep the arithmetic of scales finite.
func plottable(v float64, log bool) bool {
	const largest, smallestOnLog = 1e15, 1e-12
	if log && v <= smallestOnLog {
		return false
	}
	return math.Abs(v) < largest
}

func (a axis) share(v float64) float64 { return a.scale.Normalize(a.min, a.max, v) }

// panel is a plotting area with its axes.
type panel struct {
	draw.Canvas
	x, y axis
}

const (
	tickColumn = 46 // holds the vertical axis's tick labels
	axisLine   = 20 // holds a title or the horizontal axis's tick labels
)

// newPanel leaves room in c for the axes' ticks and titles.
func newPanel(c draw.Canvas, x, y axis) panel {
	below := vg.Length(axisLine)
	if x.title != "" {
		below += axisLine
	}
	return panel{draw.Crop(c, tickColumn, 0, below, -axisLine), x, y}
}

// drawAxes draws the grid, ticks and titles. The vertical title lies flat above its axis, where a
// phone's reader need not turn to read it.
func (p panel) drawAxes() {
	x, y := p.x, p.y
	if x.title != "" {
		strongType.write(p, strongType.clip(x.title, textWidth), p.Max.X, p.Min.Y-axisLine*3/2, right)
	}
	strongType.write(p, strongType.clip(y.title, textWidth), p.Min.X-tickColumn, p.Max.Y+axisLine/2+4, left)
	for _, t := range y.ticks {
		at := p.Y(y.share(t.Value))
		p.StrokeLine2(gridLine, p.Min.X, at, p.Max.X, at)
		tickType.write(p, tickType.clip(t.Label, tickColumn+margin-gap), p.Min.X-5, at, right)
	}
	for _, t := range x.ticks {
		at := p.X(x.share(t.Value))
		p.StrokeLine2(gridLine, at, p.Min.Y, at, p.Max.Y)
	}
	p.StrokeLine2(leaderLine, p.Min.X, p.Min.Y, p.Max.X, p.Min.Y)
	p.writeTicksBelow()
}

// writeTicksBelow labels the horizontal axis, but for the ticks whose labels would collide.
func (p panel) writeTicksBelow() {
	var taken []vg.Rectangle
	for _, t := range p.x.ticks {
		at, half := p.X(p.x.share(t.Value)), tickType.width(t.Label)/2+2
		box := rect(at-half, 0, at+half, 1)
		inside := box.Min.X > 0 && box.Max.X < width-margin/2
		if inside && !slices.ContainsFunc(taken, func(r vg.Rectangle) bool { return overlap(r, box) }) {
			tickType.write(p, t.Label, at, p.Min.Y-axisLine/2-3, centre)
			taken = append(taken, box)
		}
	}
}

func (p panel) at(x, y float64) vg.Point {
	return vg.Point{X: p.X(p.x.share(x)), Y: p.Y(p.y.share(y))}
}
