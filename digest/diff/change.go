package diff

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// lostDays is how long a result that has gone is remembered.
const lostDays = 90

func resultKey(r *bench.Result) string {
	return r.Configuration.Model.ID + " " + string(r.Configuration.Effort) + " " + r.Board.ID
}

// noResults stands for a configuration that a snapshot lacks.
var noResults = &bench.Configuration{}

// configIn finds a configuration in another snapshot. One that is not there has no results.
func configIn(s *bench.Snapshot, c *bench.Configuration) *bench.Configuration {
	m := s.Model(c.Model.ID)
	if m == nil {
		return noResults
	}
	return cmp.Or(m.At(c.Effort), noResults)
}

// ownChanges finds the configurations with a new or revised result that the rankings count. Every
// score moves when the pool does, so only these can earn a move.
func (d *differ) ownChanges() map[configKey]Change {
	changes, ratings := map[configKey]Change{}, map[string]float64{}
	for _, c := range d.Today.ByCalibrated {
		old := configIn(d.baseline, c)
		followed := within(c.Model, d.News.Top+spare) || d.isWatched(c.Model)
		change := Change{Date: d.Today.Date}
		for _, r := range c.Results {
			if !r.Standard.OK || d.newBaseline[r.Board.ID] || d.cameBack(r) {
				continue
			}
			switch was := resultOn(old, r.Board.ID); {
			case was == nil:
				change.New = append(change.New, r.Board.Name)
			case r.Board.Scale == bench.Rating && followed:
				key := resultKey(r)
				ratings[key] = cmp.Or(d.announced.Ratings[key], was.Score)
				if d.differs(r, ratings[key]) {
					change.Revised = append(change.Revised, r.Board.Name)
					ratings[key] = r.Score
				}
			case d.differs(r, was.Score):
				change.Revised = append(change.Revised, r.Board.Name)
			}
		}
		if len(change.New)+len(change.Revised) > 0 {
			changes[keyOf(c)] = change
		}
	}
	d.announced.Ratings = ratings
	return changes
}

// differs reports whether a result is further from a score than rounding or a refit would take it.
func (d *differ) differs(r *bench.Result, score float64) bool {
	if d.drifts[r.Board] == nil {
		d.drifts[r.Board] = driftOn(r.Board)
	}
	return math.Abs(r.Score-score) > d.drifts[r.Board](r)
}

// cameBack reports whether a result is one that had gone, as it does when a source serves part of a file.
func (d *differ) cameBack(r *bench.Result) bool {
	if len(d.announced.Lost) == 0 { // as on most days, which spares making every result's key
		return false
	}
	lost, ok := d.announced.Lost[resultKey(r)]
	return ok && !d.differs(r, lost.Score)
}

// lostBy names the boards that no longer show one of yesterday's configurations.
func (d *differ) lostBy(was *bench.Configuration) (boards []string) {
	now := configIn(d.Today, was)
	for _, r := range was.Results {
		b := d.Today.Board(r.Board.ID)
		if !r.Standard.OK || b == nil || resultOn(now, b.ID) != nil {
			continue
		}
		renamed := func(other *bench.Result) bool {
			return other.Score == r.Score && resultOn(configIn(d.baseline, other.Configuration), b.ID) == nil
		}
		if !slices.ContainsFunc(b.Results, renamed) {
			boards = append(boards, b.Name)
		}
	}
	return boards
}

func (d *differ) noteLostResults() {
	maps.DeleteFunc(d.announced.Lost, func(_ string, lost LostResult) bool { return d.Today.Date.Sub(lost.Date) > lostDays })
	for _, b := range d.Today.Boards {
		for _, r := range b.Results {
			if len(d.announced.Lost) > 0 {
				delete(d.announced.Lost, resultKey(r))
			}
		}
	}
	for _, m := range d.Before.Models {
		for _, was := range m.Configurations {
			now := configIn(d.Today, was)
			for _, r := range was.Results {
				board := r.Board.ID
				if resultOn(now, board) == nil && !d.rescored[board] && d.Today.Board(board) != nil {
					d.announced.Lost[resultKey(r)] = LostResult{r.Score, d.Today.Date}
				}
			}
		}
	}
}

type configKey struct {
	model  string
	effort bench.Effort
}

func keyOf(c *bench.Configuration) configKey { return configKey{c.Model.ID, c.Effort} }

func resultOn(c *bench.Configuration, board string) *bench.Result {
	if i := slices.IndexFunc(c.Results, func(r *bench.Result) bool { return r.Board.ID == board }); i >= 0 {
		return c.Results[i]
	}
	return nil
}
