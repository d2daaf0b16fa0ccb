package answer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/measure"
)

type chartData struct {
	X        string          `json:"x"`
	Y        string          `json:"y"`
	Set      chart.Set       `json:"set"`
	Frontier []frontierPoint `json:"frontier"`
}

type frontierPoint struct {
	config *bench.Configuration
	configRef
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Marks marks   `json:"marks"`
}

// sets gives each set of a chart its word in the command and its button.
var sets = []struct {
	set         chart.Set
	word, label string
}{{chart.Default, "", "Frontier set"}, {chart.Top50, "top 50", "Top 50"}, {chart.All, "all", "All"}}

const frontierRows = 15

// Chart plots one measure against another, and lists the models that are unbeaten on both.
func (d *Service) Chart(ctx context.Context, q Question) (Answer, error) {
	c, err := q.Args.Chart()
	if err != nil {
		return Answer{}, err
	}
	if mode, ok := command.Mode(strings.Join(c.Axes, " ")); ok {
		return d.media(ctx, q, command.Media{Mode: mode, Page: c.Page})
	}
	shown := sets[0]
	if c.All {
		shown = sets[2]
	} else if c.Top50 {
		shown = sets[1]
	}
	x, y, err := d.axes(c.Axes, shown.word)
	if err != nil {
		return Answer{}, err
	}
	s := d.sheet(q, chartCommand(x.ID, y.ID, shown.word))
	p := d.picture(s.command, func() (*chart.Chart, error) { return chart.Frontier(d.Snapshot, x, y, shown.set) })
	plot, err := p.chart()
	if err != nil {
		return Answer{}, &Refusal{Reason: Sentence(err)}
	}
	s.Title = plot.Title
	data := chartData{X: x.ID, Y: y.ID, Set: shown.set, Frontier: []frontierPoint{}}
	for _, c := range plot.Frontier {
		marks := modelMarks(c.Model) | s.showsMeasure(x, c) | s.showsMeasure(y, c)
		data.Frontier = append(data.Frontier, frontierPoint{c, refer(c), x.Of(c).V, y.Of(c).V, marks})
	}
	s.frontier(all(s, data.Frontier, c.Page, frontierRows), x, y)
	if shown.set == chart.Default && len(plot.Notes) > 0 {
		s.note("%s", plot.Notes[0]) // how the set was chosen; the others explain the picture's own symbols
	}
	for _, b := range plot.Boards {
		s.credit(b.Source)
	}
	for _, other := range sets {
		if other != shown {
			s.button(other.label, chartCommand(x.ID, y.ID, other.word))
		}
	}
	s.attach(ctx, "frontier", p)
	return s.done(data)
}

func chartCommand(x, y, set string) string {
	return command.Join("chart", x, around("vs ", y, ""), set)
}

func (s *sheet) frontier(rows []frontierPoint, x, y measure.Measure) {
	xHead, yHead := heading(x), heading(y)
	if xHead == yHead {
		xHead, yHead = "x", "y"
	}
	tabulate(s, "Unbeaten on both", rows,
		text("Model", 0, func(p frontierPoint) string { return p.Name }),
		text("Effort", 0, func(p frontierPoint) string { return effortName(p.config) }),
		figure(yHead, 0, func(p frontierPoint) string { return cell(y, p.Y) }),
		figure(xHead, 0, func(p frontierPoint) string { return cell(x, p.X) }),
		text("", 0, func(p frontierPoint) string { return s.symbols(p.Marks) }))
	explain := func(head string, m measure.Measure) string {
		return command.If(head != m.Name, head+" is "+measureName(m)+around(" (", m.Unit, ")")+".")
	}
	s.note("%s", command.Join(explain(yHead, y), explain(xHead, x)))
}

// axes reads the measures of a chart. A lone price or speed is plotted against the overall score,
// and any other lone measure against price.
func (d *Service) axes(words []string, set string) (x, y measure.Measure, err error) {
	if len(words) == 1 {
		words = d.splitAxes(words[0])
	}
	words = append(slices.Clone(words), "", "")
	defaults := []string{"price", string(d.ranking())}
	var found [2]measure.Measure
	for i := range found {
		var ok bool
		if found[i], ok = d.axis(cmp.Or(words[i], defaults[i])); !ok {
			return x, y, d.unknownFigure(words[i], func(id string) string { words[i] = id; return chartCommand(words[0], words[1], set) })
		}
	}
	x, y = found[0], found[1]
	if words[1] == "" && !isCost(x) && !slices.Contains([]string{"speed", "latency", "steps"}, x.ID) {
		y = x
		x, _ = d.axis("price")
	}
	return x, y, nil
}

// splitAxes parts two measures that no "vs" stands between.
func (d *Service) splitAxes(text string) []string {
	isAxis := func(text string) bool { _, ok := d.axis(text); return ok }
	if isAxis(text) {
		return []string{text}
	}
	cuts := halves(text)
	for _, accept := range []func([]string) bool{
		func(half []string) bool { return isAxis(half[0]) && isAxis(half[1]) },
		func(half []string) bool { return isAxis(half[0]) }, // so that only the other is refused
	} {
		if i := slices.IndexFunc(cuts, accept); i >= 0 {
			return cuts[i]
		}
	}
	return []string{text}
}

// halves lists the ways to cut a few words in two. Longer text is no pair of names.
func halves(text string) [][]string {
	const mostWords = 10
	words := strings.Fields(text)
	var cuts [][]string
	for i := 1; i < len(words) && len(words) <= mostWords; i++ {
		cuts = append(cuts, []string{strings.Join(words[:i], " "), strings.Join(words[i:], " ")})
	}
	return cuts
}

// axis finds a measure, or a category's roll-up as one.
func (d *Service) axis(word string) (measure.Measure, bool) {
	category, isCategory := command.Category(word)
	if _, isWorkload := bench.FindWorkload(strings.ToLower(word)); isWorkload || !isCategory {
		return measure.Find(d.Snapshot, word)
	}
	return measure.Measure{
		ID: string(category), Name: capital(categoryName(category)), Unit: "mean percentile", Format: tenths,
		Evidence: func(c *bench.Configuration) measure.Evidence {
			return measure.Evidence{Results: inCategory(c, category)}
		},
		Of: func(c *bench.Configuration) bench.Num {
			r, ok := c.Rollup(category)
			return bench.Num{V: r.Score, OK: ok && r.Live}
		},
	}, true
}
