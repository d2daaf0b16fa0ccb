package answer

import (
	"cmp"
	"slices"
	"strings"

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
		drop := len(lb.columns) // a phone has room for the index only where no other column takes it
		if allEfforts {
			drop++
		}
		lb.columns = append(lb.columns, indexColumn(drop), coverageColumn(drop))
	} else {
		lb.subject, lb.title = within.subject, within.title+" "+lb.title
		lb.about = append(lb.about, message.Span{Text: " Place is the rank " + within.title + "."})
		lb.columns = append(lb.columns, figure("Place", 0, func(r standing) string { return positive(r.within) }))
	}
	lb.shows = func(s *sheet, p place) marks { return s.showsMeasure(m, p.config) | within.shows(s, p) }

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
	if m.IsRanking() || isCost(m) || m.ID == "speed" || m.ID == "latency" {
		return strings.ToLower(m.Name)
	}
	return m.Name
}

func heading(m measure.Measure) string {
	short := map[string]string{
		"index": "Index", "calibrated": "Cal.", "quality": "Quality", "value": "Value", "reliability": "Reliab.",
		"price": "$/1M", "speed": "Tok/s", "latency": "Wait", "steps": "Steps",
	}
	return cmp.Or(short[m.ID], syntax.If(isCost(m), "Cost"), "Score")
}

// cell writes a measure for a table.
func cell(m measure.Measure, v float64) string {
	if m.ID == "price" {
		return dollars(v)
	}
	return m.Format(v)
}

func aboutMeasure(m measure.Measure) string {
	switch m.ID {
	case "quality":
		return "Quality is half Intelligence Index and half factual reliability."
	case "value":
		return "Value is Quality discounted by the 7:2:1 blended price (cached input, input, output), or by the 3:1 blend without one."
	case "reliability":
		return "Factual reliability weighs right answers against wrong ones: 50 is neutral, not half right."
	case "price":
		return "Ranked models that are still sold, cheapest first."
	}
	return m.Name + around(": ", m.Unit, "") + "."
}
