package chart

import (
	"cmp"
	"errors"
	"fmt"
	"math"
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
func Compare(s *bench.Snapshot, configs []*bench.Configuration) (*Chart, error) {
	if len(configs) < 2 || len(configs) > maxCompared {
		return nil, fmt.Errorf("a comparison chart takes 2 to %d models", maxCompared)
	}
	shared := sharedBoards(configs)
	if len(shared) == 0 {
		return nil, errors.New("these models share no board, so there is nothing to chart")
	}
	c := &Chart{}
	var labs []bench.Lab
	for _, config := range configs {
		labs = append(labs, config.Model.Lab)
	}
	body := ladder{heading: "Board", columns: distinctMarks(labs)}
	var names []string
	for i, config := range configs {
		c.legend, names = append(c.legend, key{config.Name(), body.columns[i]}), append(names, spoken(config.Name()))
	}

	var data provenance
	shown := spread(shared)
	for _, on := range shown {
		body.rungs = append(body.rungs, on.rung(body.columns, &data))
	}
	c.subtitle = fmt.Sprintf("Scores on %s on %s. Better is right.", message.Count(len(shared), "shared board"), s.Date)
	body.ends = [2]string{"worst", "board's best"}
	if percent := zoom(body.rungs); percent < 100 {
		body.ends[0] = ""
		c.Notes = []string{fmt.Sprintf("Each line spans the top %.0f%% of the range from a board's worst score to its best.", percent)}
	}
	if len(shown) < len(shared) {
		c.Notes = append(c.Notes, fmt.Sprintf("The chart has room for %d boards, taken from every category.", len(shown)))
	}
	c.Title, c.body, c.Alt = strings.Join(names, " vs "), body, describeContests(names, shared)
	if len(names) > 2 {
		c.Title = message.Count(len(names), "model") + " compared"
	}
	data.credit(c, s)
	return c, nil
}

// zoom stretches the top of every track alike, as far as keeps all beads on it, since leading
// models would else lie in a heap. It returns how much is left, in percent.
func zoom(rungs []rung) float64 {
	lowest := 1.0
	for _, r := range rungs {
		for _, b := range r.beads {
			if b.text != "" {
				lowest = min(lowest, b.at)
			}
		}
	}
	shown := max(0.1, math.Ceil((1-lowest)*10)/10)
	for _, r := range rungs {
		for i := range r.beads {
			r.beads[i].at = between(1-shown, 1, r.beads[i].at)
		}
	}
	return 100 * shown
}

func sharedBoards(configs []*bench.Configuration) []*contest {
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
