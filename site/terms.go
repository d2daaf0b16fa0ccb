package site

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
)

// term is a word of our own, or a mark on a figure, with what it means.
type term struct {
	ID, Name, Meaning string
	IsMark, Warns     bool
}

// The marks that package leaderboard does not give.
const (
	openWeights = "open weights"
	deprecated  = "deprecated"
	earliest    = "at the earliest"
)

// terms is the glossary. Each is explained where it stands, and all are on the method page.
var terms = []term{
	{ID: "calibrated", Name: "Score", Meaning: "The calibrated score: one figure from every board, allowing for how hard each is. 50 is average. The range under it is a 90% interval."},
	{ID: "rank", Name: "Rank", Meaning: "= marks a shared rank: those rows are too close to call. ▲ and ▼ are places gained and lost in about a week."},
	{ID: "rank-range", Name: "Likely rank", Meaning: "Where the model would stand at the two ends of its score’s interval. A wide range means little evidence."},
	{ID: "effort", Name: "Effort", Meaning: "How hard a model was told to think, such as low, high or max. It follows the name. More effort usually scores more and costs more. Tables show each model’s best."},
	{ID: "boards", Name: "Boards", Meaning: "How many benchmarks stand behind the score."},
	{ID: "index", Name: "Index", Meaning: "The plain average of a model’s standardised results, by category. It needs five boards, and undersells a model that only hard boards have tested."},
	{ID: "roll-up", Name: "Roll-up", Meaning: "The mean of a model’s percentiles on this category’s boards, favouring recent results. The range under it runs from its lowest to its highest."},
	{ID: "board-score", Name: "Result", Meaning: "The publisher’s own figure. A range under it is the publisher’s interval."},
	{ID: "effect", Name: "Effect", Meaning: "How many points the model’s score would fall without this result."},
	{ID: "weight", Name: "Weight", Meaning: "How much a board counts: 1, or 0.5 if it is narrow, saturated or overlaps another. A board of weight 0 is shown and not counted."},
	{ID: "quality", Name: "Quality", Meaning: "Half intelligence and half factual reliability, both from Artificial Analysis."},
	{ID: "value", Name: "Value", Meaning: "Quality, discounted by the price under it."},
	{ID: "reliability", Name: "Factual reliability", Meaning: "Correct answers less incorrect ones. 50 is neutral, not “half right”."},
	{ID: "price", Name: "Price", Meaning: "US dollars for a million tokens, three of input to one of output. It is the lab’s list price, or else the median of the sellers’."},
	{ID: "task-cost", Name: "Task cost", Meaning: "What one reference task costs, thinking included. A model with cheap tokens that thinks at length can be the dearer one."},
	{ID: "context", Name: "Context", Meaning: "The most tokens that one request can hold."},
	{ID: "speed", Name: "Speed", Meaning: "Output tokens per second."},
	{ID: "caching", Name: "Caching", Meaning: "Input that repeats between requests can be read from a cache, at a lower price. A seller without a cache price charges it in full."},
	{ID: "thinking", Name: "Thinking", Meaning: "Roughly what the model’s hidden reasoning would add at its best effort. The standard workloads count visible tokens only; output tokens that you give are taken to include it."},
	{ID: "frontier", Name: "Frontier", Meaning: "The dashed line joins the models that no other shown beats on both score and cost."},
	{ID: "best-value", Name: "Best for the money", Meaning: "The lowest task cost among the twenty best models, leaving out those whose score is provisional or whose cost is only estimated."},

	{Name: openWeights, IsMark: true, Meaning: "Its weights are published, so others can host it."},
	{Name: "provisional", IsMark: true, Warns: true, Meaning: "Little evidence so far: fewer than two publishers or five boards, or a result that its publisher may still change."},
	{Name: "one publisher", IsMark: true, Warns: true, Meaning: "All of its results at this effort come from one publisher."},
	{Name: "self-reported", IsMark: true, Warns: true, Meaning: "The model’s maker supplied the result. It has no rank, and enters neither the score nor the index."},
	{Name: "stale", IsMark: true, Warns: true, Meaning: "A source could not be read, so its last good values are used."},
	{Name: "disputed price", IsMark: true, Warns: true, Meaning: "Two other sources contradict the price by more than 20%."},
	{Name: "negotiated price", IsMark: true, Meaning: "The operator of this site set the price."},
	{Name: "estimated cost", IsMark: true, Meaning: "No board has published what this model spends at this effort, so its task cost is estimated."},
	{Name: "other effort", IsMark: true, Meaning: "The board ran the model at another effort than the one compared."},
	{Name: "auto-detected", IsMark: true, Meaning: "No catalogue lists the name, so rules alone matched its results."},
	{Name: deprecated, IsMark: true, Warns: true, Meaning: "Its lab advises against new use, and will end it."},
	{Name: "retired", IsMark: true, Warns: true, Meaning: "Of a model: its lab has ended it. Of a board: it is superseded or given up, and counts only in the calibrated score."},
	{Name: "frozen", IsMark: true, Meaning: "The board is no longer updated."},
	{Name: earliest, IsMark: true, Meaning: "The seller promises the model until this day, and may keep it longer."},
}

func findMark(name string) term {
	if i := slices.IndexFunc(terms, func(t term) bool { return t.IsMark && t.Name == name }); i >= 0 {
		return terms[i]
	}
	return term{Name: name}
}

// legend explains the marks that some rows of cells have.
func legend(rows ...[]cell) []term {
	shown := map[string]bool{}
	for _, row := range rows {
		for _, c := range row {
			for _, mark := range c.Marks {
				shown[mark] = true
			}
		}
	}
	return only(terms, func(t term) bool { return t.IsMark && shown[t.Name] })
}

func markClass(name string) string {
	if findMark(name).Warns {
		return "mark warn"
	}
	return "mark"
}

// popover is the id of the element that holds a term's meaning.
func (t term) popover() string {
	if t.IsMark {
		return "mark-" + strings.ReplaceAll(t.Name, " ", "-")
	}
	return "term-" + t.ID
}

// termButton is the question mark that opens a term's meaning. A popover needs no script.
func termButton(id string) (template.HTML, error) {
	i := slices.IndexFunc(terms, func(t term) bool { return t.ID == id })
	if i < 0 {
		return "", fmt.Errorf("there is no term %q", id)
	}
	var m markup
	m.raw(`<button type="button" class="term"`)
	m.attribute("popovertarget", terms[i].popover())
	m.attribute("aria-label", "Explain: "+terms[i].Name)
	m.raw(">?</button>")
	return m.html(), nil
}

// markButtons are marks that open their meanings. A long table has a legend instead.
func markButtons(names ...string) template.HTML {
	var m markup
	for _, name := range names {
		m.raw(` <button type="button"`)
		m.attribute("class", markClass(name))
		m.attribute("popovertarget", findMark(name).popover())
		m.raw(">")
		m.text(name)
		m.raw("</button>")
	}
	return m.html()
}

// addDefinitions ends a page's main part with the meanings that its buttons open.
func addDefinitions(page string) string {
	wanted := map[string]bool{}
	for rest := range strings.SplitSeq(page, ` popovertarget="`) {
		id, _, _ := strings.Cut(rest, `"`)
		wanted[id] = true
	}
	var m markup
	for _, t := range terms {
		if wanted[t.popover()] {
			m.raw(`<p popover id="` + t.popover() + `">`)
			m.element("b", "", "", t.Name)
			m.text(" " + t.Meaning)
			m.raw("</p>\n")
		}
	}
	return strings.Replace(page, "</main>", m.String()+"</main>", 1)
}
