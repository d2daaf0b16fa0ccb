package answer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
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
	X     float64           `json:"x"`
	Y     float64           `json:"y"`
	Marks leaderboard.Marks `json:"marks"`
}

// A chartSet is a set of models to plot, with its word in the command and its button.
type chartSet struct {
	set         chart.Set
	word, label string
}

var (
	frontierSet = chartSet{chart.Default, "", "Frontier set"}
	top50Set    = chartSet{chart.Top50, "top 50", "Top 50"}
	wholeSet    = chartSet{chart.All, "all", "All"}
)

const frontierRows = 15

// Chart plots one measure against another, and lists the models that are unbeaten on both.
func (svc *Service) Chart(ctx context.Context, q Question) (Answer, error) {
	c, err := q.Args.Chart()
	if err != nil {
		return Answer{}, err
	}
	if mode, ok := command.Mode(strings.Join(c.Axes, " ")); ok {
		return svc.media(ctx, q, command.Media{Mode: mode, Page: c.Page})
	}
	shown := frontierSet
	if c.All {
		shown = wholeSet
	} else if c.Top50 {
		shown = top50Set
	}
	x, y, err := svc.axes(c.Axes, shown.word)
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, chartCommand(x.ID, y.ID, shown.word))
	p := svc.picture(rb.command, func() (*chart.Chart, error) { return chart.Frontier(svc.Snapshot, x, y, shown.set) })
	plot, err := p.chart()
	if err != nil {
		return Answer{}, &Refusal{Reason: Sentence(err)}
	}
	rb.Title = plot.Title
	data := chartData{X: x.ID, Y: y.ID, Set: shown.set, Frontier: []frontierPoint{}}
	for _, c := range plot.Frontier {
		marks := leaderboard.ModelMarks(c.Model) | rb.showsMeasure(x, c) | rb.showsMeasure(y, c)
		data.Frontier = append(data.Frontier, frontierPoint{c, refer(c), x.Of(c).V, y.Of(c).V, marks})
	}
	rb.frontier(pageInChat(rb, data.Frontier, c.Page, frontierRows), x, y)
	if shown.set == chart.Default && len(plot.Notes) > 0 {
		rb.note(plot.Notes[0]) // how the set was chosen; the others explain the picture's own symbols
	}
	for _, b := range plot.Boards {
		rb.credit(b.Source)
	}
	for _, other := range []chartSet{frontierSet, top50Set, wholeSet} {
		if other != shown {
			rb.button(other.label, chartCommand(x.ID, y.ID, other.word))
		}
	}
	rb.attach(ctx, "frontier", p)
	return rb.done(data)
}

func chartCommand(x, y, set string) string {
	return command.Join("chart", x, around("vs ", y, ""), set)
}

func (rb *replyBuilder) frontier(rows []frontierPoint, x, y leaderboard.Measure) {
	xHead, yHead := heading(x), heading(y)
	if xHead == yHead {
		xHead, yHead = "x", "y"
	}
	tabulate(rb, "Unbeaten on both", rows,
		text("Model", 0, func(p frontierPoint) string { return p.Name }),
		text("Effort", 0, func(p frontierPoint) string { return effortName(p.config) }),
		figure(yHead, 0, func(p frontierPoint) string { return cell(y, p.Y) }),
		figure(xHead, 0, func(p frontierPoint) string { return cell(x, p.X) }),
		text("", 0, func(p frontierPoint) string { return rb.symbols(p.Marks) }))
	explain := func(head string, m leaderboard.Measure) string {
		if head == m.Name {
			return ""
		}
		return head + " is " + measureName(m) + around(" (", m.Unit, ")") + "."
	}
	rb.note(explain(yHead, y), explain(xHead, x))
}

// axes reads the measures of a chart. A lone price or speed is plotted against the overall score,
// and any other lone measure against task cost.
func (svc *Service) axes(words []string, set string) (x, y leaderboard.Measure, err error) {
	if len(words) == 1 {
		words = svc.splitAxes(words[0])
	}
	words = append(slices.Clone(words), "", "")
	defaults := []string{leaderboard.TaskCost.ID, string(svc.ranking())}
	var found [2]leaderboard.Measure
	for i := range found {
		var ok bool
		found[i], ok = svc.axis(cmp.Or(words[i], defaults[i]))
		if !ok {
			return x, y, svc.unknownFigure(words[i], func(id string) string { words[i] = id; return chartCommand(words[0], words[1], set) })
		}
	}
	x, y = found[0], found[1]
	if words[1] == "" && !isCost(x) && x.Kind != leaderboard.KindTiming && x.Kind != leaderboard.KindSteps {
		x, y = leaderboard.TaskCost, x
	}
	return x, y, nil
}

// splitAxes parts two measures that no "vs" stands between.
func (svc *Service) splitAxes(text string) []string {
	isAxis := func(text string) bool { _, ok := svc.axis(text); return ok }
	if isAxis(text) {
		return []string{text}
	}
	cuts := slices.DeleteFunc(halves(text), func(half []string) bool { return !isAxis(half[0]) })
	if i := slices.IndexFunc(cuts, func(half []string) bool { return isAxis(half[1]) }); i >= 0 {
		return cuts[i]
	}
	return firstOr(cuts, []string{text}) // so that only the unknown half is refused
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

// axis finds a measure, or a category's score as one.
func (svc *Service) axis(word string) (leaderboard.Measure, bool) {
	category, isCategory := command.Category(word)
	if _, isWorkload := bench.FindWorkload(strings.ToLower(word)); isWorkload || !isCategory {
		return leaderboard.Find(svc.Snapshot, word)
	}
	return leaderboard.CalibratedIn(category), true
}
