package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// Set says which configurations a frontier chart shows.
type Set string

// The sets.
const (
	// Default is the frontier, the top eight models, and the best in each band of the horizontal
	// axis, among recent configurations with enough results.
	Default Set = "default"
	// Top50 is the best configuration of the first fifty models in the default ranking.
	Top50 Set = "top50"
	// All is every configuration that has both measures.
	All Set = "all"
)

const (
	leaders      = 8
	bandsAcross  = 8
	topSet       = 50
	recentMonths = 18
	minResults   = 8
)

// Frontier plots y against x, so that better is right and up.
func Frontier(s *bench.Snapshot, x, y leaderboard.Measure, set Set) (*Chart, error) {
	if x.ID == y.ID {
		return nil, fmt.Errorf("a chart needs two different measures, and both are %s", x.Name)
	}
	p := plane{x, y}
	var configs []*bench.Configuration
	for _, m := range s.Models {
		if !m.Media {
			configs = append(configs, m.Configurations...)
		}
	}
	dots := p.dots(configs)
	if len(dots) == 0 {
		return nil, p.whyEmpty(configs)
	}
	p.rank(dots)

	var subtitle string
	var notes []string
	switch set {
	case All:
		subtitle = "All " + message.Count(len(dots), "configuration")
	case Top50:
		dots = topModels(dots, topSet)
		p.rank(dots)
		subtitle = "The top " + message.Count(len(dots), "model") + " by " + strings.ToLower(leaderboard.OfRanking(leaderboard.Default).Name)
	default:
		pool, note := eligible(dots, s.Date)
		p.rank(pool)
		dots = p.highlights(pool)
		notes = []string{note}
		subtitle = fmt.Sprintf("The best %d of %s", len(dots), message.Count(len(pool), "configuration"))
	}
	across := x.Name
	if x.Log { // price, cost and speed, which are not names
		across = strings.ToLower(across)
	}
	return p.scatterChart(s, dots, y.Name+" against "+across, subtitle, notes), nil
}

func (p plane) whyEmpty(configs []*bench.Configuration) error {
	for _, m := range []leaderboard.Measure{p.y, p.x} {
		if slices.ContainsFunc(configs, func(c *bench.Configuration) bool { return m.Of(c).OK }) {
			continue
		}
		if m.Needs != "" {
			return fmt.Errorf("no model has a figure for %s, which needs %s", m.Name, m.Needs)
		}
		return fmt.Errorf("no model has a figure for %s yet", m.Name)
	}
	return fmt.Errorf("no model has both %s and %s at the same effort: try another pair", p.y.Name, p.x.Name)
}

// eligible applies the default set's rules, gives them up one by one while they leave too few
// models to compare, and says which hold.
func eligible(dots []dot, today bench.Day) ([]dot, string) {
	since := bench.DayOf(today.Time().AddDate(0, -recentMonths, 0))
	tested := filter(dots, func(d dot) bool { return d.config.Calibrated.Boards >= minResults })
	// Boards often have a new model before any source gives its date.
	recent := filter(tested, func(d dot) bool { return cmp.Or(d.config.Model.Released, today) >= since })
	enough := func(pool []dot) bool { return len(pool) == len(dots) || len(topModels(pool, leaders)) == leaders }
	switch {
	case enough(recent):
		return recent, fmt.Sprintf("Chosen from those released in the last %d months with at least %d results.", recentMonths, minResults)
	case enough(tested):
		return tested, fmt.Sprintf("Too few models are from the last %d months, so older ones with at least %d results count too.", recentMonths, minResults)
	}
	return dots, fmt.Sprintf("Too few models are recent with at least %d results, so every model counts.", minResults)
}

// topModels is the best dot of each of the first n models in the default ranking. Unranked ones come last.
func topModels(dots []dot, n int) []dot {
	dotOf := make(map[*bench.Configuration]dot, len(dots))
	configs := make([]*bench.Configuration, len(dots))
	for i, d := range dots {
		dotOf[d.config] = d
		configs[i] = d.config
	}
	best := bench.BestOfEach(leaderboard.OfRanking(leaderboard.Default).Sorted(configs))
	var top []dot
	for _, c := range best[:min(n, len(best))] {
		top = append(top, dotOf[c])
	}
	return top
}

// highlights picks the default set from a ranked pool.
func (p plane) highlights(pool []dot) []dot {
	chosen := map[*bench.Configuration]bool{}
	for _, d := range topModels(pool, leaders) {
		chosen[d.config] = true
	}
	x, _ := p.axes(pool, framings[0])
	low, high := 1.0, 0.0
	for _, d := range pool {
		low, high = min(low, x.share(d.x)), max(high, x.share(d.x))
	}
	filled := map[int]bool{}
	for _, d := range pool {
		band := min(bandsAcross-1, int(bandsAcross*(x.share(d.x)-low)/cmp.Or(high-low, 1)))
		if !filled[band] || d.frontier {
			filled[band], chosen[d.config] = true, true
		}
	}
	return filter(pool, func(d dot) bool { return chosen[d.config] })
}
