package chart

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
)

const (
	maxCompared = 4
	maxRungs    = 18
)

// contest is the results of the compared configurations on one board.
type contest struct {
	board   *bench.Board
	results []*bench.Result // by configuration; nil where it has none
	entered int
}

// Compare shows configurations on the boards that they all share or, if there is none, that two of
// them share.
func Compare(s *bench.Snapshot, configs []*bench.Config) (*Chart, error) {
	if len(configs) < 2 || len(configs) > maxCompared {
		return nil, fmt.Errorf("a comparison chart takes 2 to %d models", maxCompared)
	}
	shared := sharedBoards(configs)
	if len(shared) == 0 {
		return nil, errors.New("these models share no board, so there is nothing to chart")
	}
	c := &Chart{subtitle: fmt.Sprintf("Scores on %s, %s. Each line spans a board's whole field.", message.Count(len(shared), "shared board"), s.Date)}
	body := ladder{heading: "Board", ends: [2]string{"worst", "best"}}
	var names []string
	for _, config := range configs {
		m := markOf(config.Model.Lab).unlike(c.legend)
		c.legend, body.columns = append(c.legend, key{config.Name(), m}), append(body.columns, m)
		names = append(names, spoken(config.Name()))
	}

	var data provenance
	shown := spread(shared)
	for _, on := range shown {
		body.rungs = append(body.rungs, on.rung(body.columns, &data))
	}
	if len(shown) < len(shared) {
		c.Notes = []string{fmt.Sprintf("Showing %d of them, drawn from every category, those that count most first.", len(shown))}
	}
	c.Title, c.body, c.Alt = strings.Join(names, " vs "), body, describeContests(names, shared)
	data.credit(c, s)
	return c, nil
}

func sharedBoards(configs []*bench.Config) []*contest {
	var all []*contest
	byBoard := map[*bench.Board]*contest{}
	for i, config := range configs {
		for _, r := range config.Results {
			on := byBoard[r.Board]
			if on == nil {
				on = &contest{board: r.Board, results: make([]*bench.Result, len(configs))}
				byBoard[r.Board], all = on, append(all, on)
			}
			on.results[i] = r
			on.entered++
		}
	}
	if shared := filter(all, func(on *contest) bool { return on.entered == len(configs) }); len(shared) > 0 {
		return shared
	}
	return filter(all, func(on *contest) bool { return on.entered > 1 })
}

// spread picks the boards that there is room for, taking from each category in turn, and returns
// them by category.
func spread(shared []*contest) []*contest {
	picked := slices.Clone(shared)
	slices.SortStableFunc(picked, func(a, b *contest) int { return cmp.Compare(b.board.Weight, a.board.Weight) })
	turn, taken := map[*contest]int{}, map[bench.Category]int{}
	for _, on := range picked {
		turn[on] = taken[on.board.Category]
		taken[on.board.Category]++
		if on.board.Weight == 0 {
			turn[on] += len(shared)
		}
	}
	slices.SortStableFunc(picked, func(a, b *contest) int { return cmp.Compare(turn[a], turn[b]) })
	picked = picked[:min(len(picked), maxRungs)]
	position := func(on *contest) int { return slices.Index(bench.Categories, on.board.Category) }
	slices.SortStableFunc(picked, func(a, b *contest) int { return cmp.Compare(position(a), position(b)) })
	return picked
}

func (on *contest) rung(marks []mark, data *provenance) rung {
	field := on.board.Results
	r := rung{name: on.board.Name, beads: make([]bead, len(marks))}
	for i, result := range on.results {
		if result != nil {
			r.beads[i] = bead{
				mark: marks[i], best: on.leads(i),
				at:   between(field[len(field)-1].Score, field[0].Score, result.Score),
				text: message.Score(on.board, result.Score) + data.add(measure.Evidence{Results: on.results[i : i+1]}),
			}
		}
	}
	return r
}

// leads reports whether a configuration has a result that none of the others beats.
func (on *contest) leads(i int) bool {
	mine := on.results[i]
	return mine != nil && !slices.ContainsFunc(on.results, func(r *bench.Result) bool { return r != nil && r.Rank < mine.Rank })
}

func describeContests(names []string, shared []*contest) string {
	var items []string
	for i, name := range names {
		items = append(items, fmt.Sprintf("%s on %d", name, len(filter(shared, func(on *contest) bool { return on.leads(i) }))))
	}
	return altText(fmt.Sprintf("Dot chart of scores on %s. First or joint first: ", message.Count(len(shared), "shared board")), items)
}
