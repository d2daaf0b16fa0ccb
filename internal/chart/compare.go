package chart

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

const (
	maxCompared = 4
	maxPlotRows = 18
)

// Compare draws a comparison.
func Compare(s *bench.Snapshot, compared leaderboard.Comparison) (*Chart, error) {
	configs, shared := compared.Entrants, compared.Boards
	if len(configs) < 2 || len(configs) > maxCompared {
		return nil, fmt.Errorf("a comparison chart takes 2 to %d models", maxCompared)
	}
	if len(shared) == 0 {
		return nil, errors.New("these models share no board, so there is nothing to chart")
	}
	c := &Chart{}
	var labs []bench.Lab
	for _, config := range configs {
		labs = append(labs, config.Model.Lab)
	}
	body := dotPlot{heading: "Board", columns: distinctMarks(labs)}
	var names []string
	for i, config := range configs {
		c.legend = append(c.legend, key{config.Name(), body.columns[i]})
		names = append(names, spoken(config.Name()))
	}

	data := provenance{snapshot: s}
	shown := spread(shared)
	for _, on := range shown {
		body.rows = append(body.rows, comparisonRow(on, body.columns, &data))
	}
	c.subtitle = fmt.Sprintf("Scores on %s on %s. Better is right.", message.Count(len(shared), "shared board"), s.Date)
	body.ends = [2]string{"worst", "board's best"}
	if percent := zoom(body.rows); percent < 100 {
		body.ends[0] = ""
		c.Notes = []string{fmt.Sprintf("Each line spans the top %.0f%% of the range from a board's worst score to its best.", percent)}
	}
	if len(shown) < len(shared) {
		c.Notes = append(c.Notes, fmt.Sprintf("The chart has room for %d boards, taken from every category.", len(shown)))
	}
	c.body, c.Alt = body, describeComparison(names, shared)
	c.Title = strings.Join(names, " vs ")
	if len(names) > 2 {
		c.Title = message.Count(len(names), "model") + " compared"
	}
	data.credit(c)
	return c, nil
}

// zoom stretches the top of every track alike, as far as keeps all points on it, since leading
// models would else lie in a heap. It returns how much is left, in percent.
func zoom(rows []plotRow) float64 {
	lowest := 1.0
	for _, r := range rows {
		for _, p := range r.points {
			if p.text != "" {
				lowest = min(lowest, p.at)
			}
		}
	}
	shown := max(0.1, math.Ceil((1-lowest)*10)/10)
	for _, r := range rows {
		for i := range r.points {
			r.points[i].at = between(1-shown, 1, r.points[i].at)
		}
	}
	return 100 * shown
}

// spread picks the boards that there is room for, taking from each category in turn, and returns
// them by category.
func spread(shared []leaderboard.BoardComparison) []leaderboard.BoardComparison {
	picked := slices.Clone(shared)
	slices.SortStableFunc(picked, func(a, b leaderboard.BoardComparison) int { return cmp.Compare(b.Board.Weight, a.Board.Weight) })
	turn, taken := map[*bench.Board]int{}, map[bench.Category]int{}
	for _, on := range picked {
		turn[on.Board] = taken[on.Board.Category]
		taken[on.Board.Category]++
		if on.Board.Weight == 0 { // it waits for all that count
			turn[on.Board] += len(shared)
		}
	}
	slices.SortStableFunc(picked, func(a, b leaderboard.BoardComparison) int { return cmp.Compare(turn[a.Board], turn[b.Board]) })
	picked = picked[:min(len(picked), maxPlotRows)]
	position := func(on leaderboard.BoardComparison) int { return slices.Index(bench.Categories, on.Board.Category) }
	slices.SortStableFunc(picked, func(a, b leaderboard.BoardComparison) int { return cmp.Compare(position(a), position(b)) })
	return picked
}

func comparisonRow(on leaderboard.BoardComparison, marks []mark, data *provenance) plotRow {
	field := on.Board.Results
	r := plotRow{name: on.Board.Name, points: make([]plotPoint, len(marks))}
	for i, result := range on.Results {
		if result != nil {
			r.points[i] = plotPoint{
				mark: marks[i], best: slices.Contains(on.Leaders, i),
				at:   between(field[len(field)-1].Score, field[0].Score, result.Score),
				text: message.Score(on.Board, result.Score) + data.add(leaderboard.OfResult(result), leaderboard.Evidence{Caveats: on.Marks[i]}),
			}
		}
	}
	return r
}

func describeComparison(names []string, shared []leaderboard.BoardComparison) string {
	var items []string
	for i, name := range names {
		led := filter(shared, func(on leaderboard.BoardComparison) bool { return slices.Contains(on.Leaders, i) })
		items = append(items, fmt.Sprintf("%s on %d", name, len(led)))
	}
	return altText(fmt.Sprintf("Dot chart of scores on %s. First or joint first: ", message.Count(len(shared), "shared board")), items)
}
