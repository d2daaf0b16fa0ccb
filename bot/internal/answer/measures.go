package answer

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
)

// byMeasure reorders a leaderboard by a measure. Without one, it orders all that is worth listing.
func (d *Service) byMeasure(m measure.Measure, within *leaderboard, allEfforts bool) (*leaderboard, error) {
	if err := d.available(m); err != nil {
		return nil, err
	}
	lb := measured(m, aboutMeasure(m))
	if within == nil {
		lb.shows = func(s *sheet, p place) marks { return s.showsMeasure(m, p.config) | s.showsScore(p.config) }
		drop := len(lb.columns) // a phone has room for the index only where no other column takes it
		if allEfforts {
			drop++
		}
		lb.columns = append(lb.columns, indexColumn(drop), coverageColumn(drop))
		lb.fill(d.sorted(d.worthListing(m), m), allEfforts)
		return lb, nil
	}
	var places []place
	for i, p := range within.rows {
		// Another effort's speed or cost would say little of the run that earned the place, so it only stands in.
		configs := []*bench.Configuration{p.config}
		if !allEfforts && (m.IsRanking() || !m.Of(p.config).OK) {
			configs = p.config.Model.Configurations
		}
		for _, c := range configs {
			places = append(places, place{config: c, result: p.result, within: &within.rows[i]})
		}
	}
	lb.reorders(within, m, allEfforts)
	lb.fill(d.sorted(places, m), allEfforts)
	return lb, nil
}

// bySkill orders a category as pick does. That score needs only one of its boards, so a model may
// have no place among the roll-ups.
func (d *Service) bySkill(category bench.Category, within *leaderboard, allEfforts bool) *leaderboard {
	m, in := measure.OfCategory(category), "in "+categoryName(category)
	places := d.worthListing(m)
	for i, p := range places {
		same := func(w place) bool { return w.config == p.config || !allEfforts && w.config.Model == p.config.Model }
		if at := slices.IndexFunc(within.rows, same); at >= 0 {
			places[i].within = &within.rows[at]
		}
	}
	lb := measured(m, "Cal. is the calibrated score "+in+", which pick also uses, not the overall one.")
	lb.reorders(within, m, allEfforts)
	lb.title = in + " by " + measureName(m)
	lb.fill(d.sorted(places, m), allEfforts)
	return lb
}

// measured starts a leaderboard that is ordered by a measure.
func measured(m measure.Measure, about string) *leaderboard {
	lb := &leaderboard{id: m.ID, by: m.ID, title: "by " + measureName(m), about: message.Text(about)}
	if m.ID != "price" { // every leaderboard has that column
		lb.columns = []column[standing]{figure(heading(m), 0, func(r standing) string { return m.Format(r.Score) })}
	}
	return lb
}

// reorders has the leaderboard show each row's place on another.
func (lb *leaderboard) reorders(within *leaderboard, m measure.Measure, allEfforts bool) {
	lb.subject, lb.title = within.subject, within.title+" "+lb.title
	lb.about = append(lb.about, message.Span{Text: " Place is the rank " + within.title + command.If(!allEfforts, ", at the model's best effort there") + "."})
	lb.columns = append(lb.columns, figure("Place", 0, func(r standing) string {
		if r.within == nil {
			return ""
		}
		return positive(r.within.rank)
	}))
	lb.shows = func(s *sheet, p place) marks {
		if p.within == nil {
			return s.showsMeasure(m, p.config)
		}
		return s.showsMeasure(m, p.config) | within.shows(s, *p.within)
	}
}

// fill ranks sorted places: all of them, or each model's first.
func (lb *leaderboard) fill(places []place, allEfforts bool) {
	seen := map[*bench.Model]bool{}
	for _, p := range places {
		if allEfforts || !seen[p.config.Model] {
			seen[p.config.Model] = true
			lb.add(p)
		}
	}
}

// sorted is the places that have the measure, best first. A retired model has no price to offer.
func (d *Service) sorted(places []place, m measure.Measure) []place {
	var rows []place
	for _, p := range places {
		if v := m.Of(p.config); v.OK && (!isCost(m) || !p.config.Model.Retired(d.Snapshot.Date)) {
			p.score = v.V
			rows = append(rows, p)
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
func (d *Service) worthListing(m measure.Measure) []place {
	var places []place
	if isCost(m) {
		for _, c := range d.Snapshot.ByIndex {
			places = append(places, place{config: c})
		}
		return places
	}
	for _, model := range d.Snapshot.Models {
		for _, c := range model.Configurations {
			if m.Of(c).OK {
				places = append(places, place{config: c})
			}
		}
	}
	return places
}

// available refuses a measure whose inputs this installation lacks.
func (d *Service) available(m measure.Measure) error {
	has := func(c *bench.Configuration) bool { return m.Of(c).OK }
	if m.Needs == "" || slices.ContainsFunc(d.Snapshot.Models, func(model *bench.Model) bool { return slices.ContainsFunc(model.Configurations, has) }) {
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
	return cmp.Or(short[m.ID], command.If(isCost(m), "Cost"), "Score")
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
	case "index", "calibrated":
		return "The order is that of the overall " + measureName(m) + "."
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
