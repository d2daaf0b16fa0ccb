package answer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"benchwatch/bot/internal/syntax"
	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
)

// byMeasure reorders a leaderboard by a measure. Without one, it orders all that is worth listing.
func (d *Desk) byMeasure(m measure.Measure, within *leaderboard, allEfforts bool) (*leaderboard, error) {
	if err := d.available(m); err != nil {
		return nil, err
	}
	lb := &leaderboard{id: m.ID, by: m.ID, title: "by " + measureName(m), about: message.Text(aboutMeasure(m))}
	if m.ID != "price" { // every leaderboard has that column
		lb.columns = []column[standing]{figure(heading(m), 0, func(r standing) string { return m.Format(r.Score) })}
	}
	if within == nil {
		within = &leaderboard{rows: d.worthListing(m), shows: func(s *sheet, p place) marks { return s.showsScore(p.config) }}
		drop := len(lb.columns)
		lb.columns = append(lb.columns, indexColumn(drop), coverageColumn(drop))
	} else {
		lb.subject, lb.title = within.subject, within.title+" "+lb.title
		lb.about = append(lb.about, message.Span{Text: " Place is the rank " + within.title + "."})
		lb.columns = append(lb.columns, figure("Place", 0, func(r standing) string { return positive(r.within) }))
	}
	lb.shows = func(s *sheet, p place) marks { return s.shows(m.Evidence(p.config)) | within.shows(s, p) }

	seen := map[*bench.Model]bool{}
	for _, p := range d.sorted(within.rows, m) {
		if allEfforts || !seen[p.config.Model] {
			seen[p.config.Model] = true
			lb.add(p)
		}
	}
	return lb, nil
}

// sorted is the places that have the measure, best first. A retired model has no price to offer.
func (d *Desk) sorted(places []place, m measure.Measure) []place {
	var rows []place
	for _, p := range places {
		if v := m.Of(p.config); v.OK && (!isCost(m) || !p.config.Model.Retired(d.Snapshot.Date)) {
			rows = append(rows, place{config: p.config, score: v.V, result: p.result, within: p.rank})
		}
	}
	slices.SortStableFunc(rows, func(a, b place) int {
		if m.LowerIsBetter {
			return cmp.Compare(a.score, b.score)
		}
		return cmp.Compare(b.score, a.score)
	})
	return rows
}

func isCost(m measure.Measure) bool { return strings.HasPrefix(m.Unit, "USD") }

// worthListing is the configurations that have the measure. For a cost it is only the ranked ones,
// since the cheapest of all are models that nobody has tested.
func (d *Desk) worthListing(m measure.Measure) []place {
	var places []place
	if isCost(m) {
		for _, c := range d.Snapshot.ByIndex {
			places = append(places, place{config: c})
		}
		return places
	}
	for _, model := range d.Snapshot.Models {
		for _, c := range model.Configs {
			if m.Of(c).OK {
				places = append(places, place{config: c})
			}
		}
	}
	return places
}

// available refuses a measure whose inputs this installation lacks.
func (d *Desk) available(m measure.Measure) error {
	has := func(c *bench.Config) bool { return m.Of(c).OK }
	if m.Needs == "" || slices.ContainsFunc(d.Snapshot.Models, func(model *bench.Model) bool { return slices.ContainsFunc(model.Configs, has) }) {
		return nil
	}
	return Refuse("%s needs %s, and no model has its inputs here. Nothing is substituted for it.", m.Name, m.Needs)
}

// measureName is a measure's name for the middle of a sentence.
func measureName(m measure.Measure) string {
	if isOverall(m) || isCost(m) || m.ID == "speed" {
		return strings.ToLower(m.Name)
	}
	return m.Name
}

func heading(m measure.Measure) string {
	short := map[string]string{
		"index": "Index", "calibrated": "Cal.", "quality": "Quality", "value": "Value", "reliability": "Reliab.",
		"price": "$/1M", "speed": "Tok/s", "steps": "Steps",
	}
	return cmp.Or(short[m.ID], syntax.If(isCost(m), "Cost"), "Score")
}

func aboutMeasure(m measure.Measure) string {
	switch {
	case m.ID == "quality":
		return "Quality is half Intelligence Index and half factual reliability."
	case m.ID == "value":
		return "Value is Quality discounted by the 7:2:1 blended price (cached input, input, output), or by the 3:1 blend without one."
	case m.ID == "reliability":
		return "Factual reliability weighs right answers against wrong ones: 50 is neutral, not half right."
	case m.ID == "price":
		return "Ranked models that are still sold, cheapest first."
	}
	return m.Name + around(": ", m.Unit, "") + "."
}

// unknownFigure refuses a word that names no category, board or measure, and offers those that it
// may be short for, or a slip of.
func (d *Desk) unknownFigure(typed string, retry func(id string) string) error {
	refusal := Refuse("I know no category, board or measure called %s.", syntax.Quote(typed))
	for _, f := range Nearest(typed, d.Figures(), maxChoices) {
		refusal.Choices = append(refusal.Choices, Choice{f.ID, f.Name, retry(f.ID)})
	}
	if len(refusal.Choices) == 0 {
		refusal.Reason += " The categories are " + List(bench.Categories) + "; each source lists its boards."
	} else {
		refusal.Reason += " Do you mean one of these?"
	}
	return refusal
}

// Named is anything that users pick by id or name.
type Named struct{ ID, Name string }

// Figures lists the categories, then the measures, which end with the boards.
func (d *Desk) Figures() []Named {
	var all []Named
	for _, c := range bench.Categories {
		all = append(all, Named{string(c), categoryName(c)})
	}
	return append(all, d.Measures()...)
}

// Measures lists what a chart can plot.
func (d *Desk) Measures() []Named {
	var all []Named
	for _, m := range measure.All(d.Snapshot) {
		all = append(all, Named{m.ID, m.Name})
	}
	return all
}

// Nearest returns at most n of the items that begin with the text, then of those that contain it.
// Where there are none, it returns those that the text is a slip of.
func Nearest(typed string, items []Named, n int) []Named {
	want := fold(typed)
	var begin, contain, slips []Named
	for _, item := range items {
		id, name := fold(item.ID), fold(item.Name)
		switch {
		case strings.HasPrefix(id, want) || strings.HasPrefix(name, want):
			begin = append(begin, item)
		case strings.Contains(id, want) || strings.Contains(name, want):
			contain = append(contain, item)
		case IsSlip(want, id) || IsSlip(want, name):
			slips = append(slips, item)
		}
	}
	found := append(begin, contain...)
	if len(found) == 0 {
		found = slips
	}
	return found[:min(len(found), n)]
}

// IsSlip reports whether typed is a word mistyped: one wrong letter, two in a long word, or two
// neighbours swapped.
func IsSlip(typed, word string) bool {
	if n := len(typed) - len(word); n < -2 || n > 2 {
		return false
	}
	distance := levenshtein.ComputeDistance(typed, word)
	letters := func(s string) string { return string(slices.Sorted(slices.Values([]byte(s)))) }
	return distance <= 1 || distance == 2 && (len(word) >= 7 || letters(typed) == letters(word))
}

// fold keeps a text's letters and digits, in lower case.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r < 0x80 && (r < 'a' || r > 'z') && (r < '0' || r > '9') {
			return -1
		}
		return r
	}, strings.ToLower(text))
}
