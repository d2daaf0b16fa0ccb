package chart

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// Series is one model's history, oldest first.
type Series struct {
	Model  *bench.Model
	Points []bench.Point
}

const maxSeries = 8

// track is one of the figures that a trend follows.
type track struct {
	word     string // in alt text
	style    axisStyle
	of       func(bench.Point) bench.Num
	format   func(float64) string
	stepped  bool // it holds until it jumps
	evidence func(*bench.Model) leaderboard.Evidence
}

func scoreTrack(by bench.Ranking) track {
	score := leaderboard.OfRanking(by)
	return track{
		word: strings.ToLower(score.Name), format: score.Format,
		style: axisStyle{title: score.Name, label: plain, ticks: 5},
		of: func(p bench.Point) bench.Num {
			v, _ := p.Standing(by)
			return v
		},
		evidence: func(m *bench.Model) leaderboard.Evidence {
			if best := score.Best(m.Configurations); best != nil {
				return score.Evidence(best)
			}
			return leaderboard.Evidence{}
		},
	}
}

func rankTrack(by bench.Ranking) track {
	format := func(v float64) string { return "#" + plain(v) }
	return track{
		word: "rank", format: format, evidence: scoreTrack(by).evidence,
		style: axisStyle{title: "Rank", reversed: true, whole: true, label: format, ticks: 4},
		of: func(p bench.Point) bench.Num {
			_, rank := p.Standing(by)
			return bench.Num{V: float64(rank), OK: rank > 0}
		},
	}
}

var priceTrack = track{
	word: "price", format: message.USD, stepped: true,
	style:    axisStyle{title: "List price (USD per 1M tokens, 3:1 blend), cheaper is up", log: true, reversed: true, label: message.USD, ticks: 4},
	of:       func(p bench.Point) bench.Num { return p.Price },
	evidence: func(m *bench.Model) leaderboard.Evidence { return leaderboard.Evidence{Price: m.ListPrice} },
}

// Trend draws the models' score, rank and price over time, leaving out what none of them has.
func Trend(s *bench.Snapshot, models []Series, by bench.Ranking) (*Chart, error) {
	if len(models) > maxSeries {
		return nil, fmt.Errorf("a trend chart takes at most %d models", maxSeries)
	}
	by = cmp.Or(by, leaderboard.Default)
	models = filter(models, func(m Series) bool { return len(m.Points) > 0 })
	c := &Chart{}
	var names []string
	var days []bench.Day
	var labs []bench.Lab
	for _, m := range models {
		labs = append(labs, m.Model.Lab)
	}
	marks := distinctMarks(labs)
	for i, m := range models {
		if len(models) > 1 {
			c.legend = append(c.legend, key{m.Model.Name, marks[i]})
		}
		names = append(names, spoken(m.Model.Name))
		days = append(days, m.Points[0].Date, m.Points[len(m.Points)-1].Date)
	}

	var body history
	data := provenance{snapshot: s}
	stories := make([][]string, len(models))
	for _, t := range []track{scoreTrack(by), rankTrack(by), priceTrack} {
		var lines []line
		for i, m := range models {
			if l, ok := t.line(m.Points); ok {
				stories[i] = append(stories[i], t.story(l))
				l.mark = marks[i]
				l.label = t.format(l.last().y) + data.add(t.evidence(m.Model))
				lines = append(lines, l)
			}
		}
		if lines != nil {
			body.strips = append(body.strips, newStrip(t.style, lines))
		}
	}
	if body.strips == nil {
		return nil, errors.New("there is no history to chart yet: a model needs a rank or a price")
	}

	first, last := slices.Min(days), slices.Max(days)
	body.x = timeAxis(first, last)
	c.body = body
	c.Title = "Trend of " + strings.Join(names, " and ")
	if len(names) > 2 {
		c.Title = "Trend of " + message.Count(len(names), "model")
	}
	c.subtitle = fmt.Sprintf("%s to %s, each model at its best effort. Better is up.", first, last)
	for i := range names {
		names[i] += ": " + strings.Join(stories[i], ", ")
	}
	c.Alt = altText(fmt.Sprintf("Line charts from %s to %s. ", first, last), names)
	data.credit(c)
	return c, nil
}

// line reads the track's figure from a history. Days without it break the line.
func (t track) line(points []bench.Point) (line, bool) {
	l := line{stepped: t.stepped}
	broken := true
	for _, p := range points {
		v := t.of(p)
		if !v.OK || !plottable(v.V, t.style.log) {
			broken = true
			continue
		}
		if broken {
			l.runs = append(l.runs, nil)
			broken = false
		}
		run := &l.runs[len(l.runs)-1]
		*run = append(*run, sample{dayNumber(p.Date), v.V})
	}
	return l, l.runs != nil
}

func (t track) story(l line) string {
	from, to := t.format(l.runs[0][0].y), t.format(l.last().y)
	if from == to {
		return t.word + " " + to
	}
	return t.word + " from " + from + " to " + to
}

func dayNumber(d bench.Day) float64 { return float64(d.Time().Unix() / (24 * 60 * 60)) }

func timeAxis(first, last bench.Day) axis {
	const maxTicks = 7
	span := max(1, float64(last.Sub(first)))
	a := axis{min: dayNumber(last) - span*1.03, max: dayNumber(last) + span*0.03, scale: plot.LinearScale{}}
	tick := func(d bench.Day, layout string) {
		a.ticks = append(a.ticks, plot.Tick{Value: dayNumber(d), Label: d.Time().Format(layout)})
	}
	for _, step := range []int{1, 2, 7, 14} {
		if int(span)/step < maxTicks {
			for d := last; d >= first; d = d.Add(-step) {
				tick(d, "2 Jan")
			}
			return a
		}
	}
	step := int(span)/30/(maxTicks-1) + 1
	for t := last.Time().AddDate(0, 0, 1-last.Time().Day()); bench.DayOf(t) >= first; t = t.AddDate(0, -step, 0) {
		tick(bench.DayOf(t), "Jan 2006")
	}
	return a
}
