package site

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

const (
	maxCompared    = 4
	suggestedPairs = 6 // the leaders, each with the next
)

type compareData struct {
	Typed         [maxCompared]string
	Problems      []string
	Models        []cell
	Lead          string
	Facts, Boards []compareRow
	Marks         []term
	Suggestions   []tab
}

// compareRow is one figure of every model.
type compareRow struct {
	Key  string // by which an export's script joins the pages of single models
	Head cell
	Term string
	Of   []compareCell
}

type compareCell struct {
	cell
	Leads bool
}

func comparePath(models ...*bench.Model) string {
	return "/compare/" + strings.Join(each(models, func(m *bench.Model) string { return m.ID }), "/") + "/"
}

// comparePage takes its models from the path, or by any name from the query.
func comparePage(_ context.Context, r *request) (*response, error) {
	typed := listOf(r.query["model"])
	for _, id := range listOf([]string{r.arg(0), r.arg(1)}) {
		m, err := r.model(id)
		if err != nil {
			return nil, err
		}
		typed = append(typed, m.ID)
	}
	if len(typed) > maxCompared {
		return nil, badQuery("Compare at most %d models at a time.", maxCompared)
	}
	var data compareData
	entrants := r.entrants(typed, &data)
	p := page{Title: "Compare models", Description: "Two to four models side by side, on the boards that they share.", Data: &data}
	if len(entrants) == 0 {
		data.Suggestions = r.suggestedPairs()
		return r.show("compare", p)
	}
	compared := leaderboard.Compare(entrants, "")
	data.Models = each(entrants, func(e leaderboard.Entrant) cell { return r.configurationCell(e.Configuration) })
	data.Facts, data.Boards = r.compareFacts(entrants), each(compared.Boards, r.compareBoard)
	data.Marks = marksOf(data)
	if len(entrants) > 1 {
		data.Lead = tally(compared)
		p.Title, p.Description = strings.Join(each(entrants, asTyped), " vs "), data.Lead
	}
	return r.show("compare", p)
}

// entrants finds what was typed, and notes in the form what each was taken for, or why it was not.
func (sc *siteCache) entrants(typed []string, form *compareData) (entrants []leaderboard.Entrant) {
	for i, name := range typed {
		found := sc.finder().Find(name)
		if m := sc.snapshot.Model(name); m != nil {
			found.Model, found.Effort = m, ""
		}
		form.Typed[i] = name
		if found.Model == nil {
			form.Problems = append(form.Problems, notOneModel(name, found))
			continue
		}
		entrant, ok := leaderboard.NewEntrant(found.Model, found.Effort)
		switch {
		case !ok:
			form.Problems = append(form.Problems, fmt.Sprintf("No board has run %s at %s effort.", found.Model.Name, found.Effort))
		case slices.ContainsFunc(entrants, func(other leaderboard.Entrant) bool { return other.Name() == entrant.Name() }):
			form.Problems = append(form.Problems, entrant.Name()+" is named twice.")
		default:
			entrants = append(entrants, entrant)
		}
		if name == found.Model.ID && sc.finder().Find(found.Model.Name).Model == found.Model {
			form.Typed[i] = found.Model.Name
		}
	}
	return entrants
}

func (sc *siteCache) suggestedPairs() (pairs []tab) {
	leaders := first(only(sc.bestFirst(), func(m *bench.Model) bool { return m.CalibratedRank > 0 }), suggestedPairs+1)
	for i := 1; i < len(leaders); i++ {
		a, b := leaders[i-1], leaders[i]
		pairs = append(pairs, tab{Name: a.Name + " vs " + b.Name, Path: comparePath(a, b)})
	}
	return pairs
}

func (sc *siteCache) compareFacts(entrants []leaderboard.Entrant) (rows []compareRow) {
	add := func(name, term string, of func(*bench.Configuration) cell) {
		cells := each(entrants, func(entrant leaderboard.Entrant) compareCell { return compareCell{cell: of(entrant.Configuration)} })
		if slices.ContainsFunc(cells, func(c compareCell) bool { return c.Text != "" }) {
			rows = append(rows, compareRow{name, cell{Text: name}, term, cells})
		}
	}
	add("Rank", "rank-range", func(c *bench.Configuration) cell {
		if !c.Calibrated.Score.OK {
			return cell{}
		}
		return cell{Text: sc.overall().RowsOf([]*bench.Configuration{c})[0].RankText(), Note: "likely " + rankRangeCell(c.Calibrated).Text}
	})
	add("Score", "calibrated", func(c *bench.Configuration) cell {
		score := configurationScore(c)
		score.Marks = sc.measureCell(leaderboard.Calibrated, c).Marks
		return score
	})
	add("Task cost", "task-cost", taskCell)
	add("Price per 1M tokens", "price", func(c *bench.Configuration) cell { return sc.priceCell(c.Model.Price) })
	add("Context", "context", func(c *bench.Configuration) cell { return contextCell(c.Model) })
	add("Speed", "speed", func(c *bench.Configuration) cell { return sc.measureCell(leaderboard.Speed, c) })
	add("Released", "", func(c *bench.Configuration) cell { return cell{Text: string(c.Model.Released)} })
	add("Ends", "", func(c *bench.Configuration) cell { return endCell(c.Model.End) })
	return rows
}

func (sc *siteCache) compareBoard(on leaderboard.BoardComparison) compareRow {
	b := on.Board
	row := compareRow{Key: b.ID, Head: cell{Text: b.Name, Link: boardPath(b), Note: cmp.Or(message.Heading(b.Category), "Overall")}}
	for i, r := range on.Results {
		var c compareCell
		if r != nil {
			c.cell = cell{Text: message.Score(b, r.Score), Link: message.SafeURL(r.Link()), Note: modelRankOn(r), Marks: on.Marks[i].Words()}
			c.Leads = slices.Contains(on.Leaders, i) && len(on.Leaders) < len(on.Results)
		}
		row.Of = append(row.Of, c)
	}
	return row
}

// modelRankOn is the rank of a result's model on its board, which another effort may have earned.
func modelRankOn(r *bench.Result) string {
	best := leaderboard.ModelResult(r.Configuration.Model, r.Board)
	switch {
	case best == nil || r.SelfReported:
		return ""
	case best != r:
		return leaderboard.ResultRank(best) + " at " + string(best.Configuration.Effort) + " effort"
	}
	return leaderboard.ResultRank(r)
}

// asTyped names an entrant with its effort only if that was chosen.
func asTyped(e leaderboard.Entrant) string {
	if e.AnyEffort {
		return e.Model.Name
	}
	return e.Name()
}

// tally says who wins on how many boards.
func tally(c leaderboard.Comparison) string {
	if c.Counted == 0 {
		return "No independent board has tested two of these."
	}
	level := c.Counted
	var parts []string
	for i, wins := range c.Wins {
		parts = append(parts, fmt.Sprintf("%s leads on %d", c.Entrants[i].Name(), wins))
		level -= wins
	}
	text := "Of " + message.Count(c.Counted, "shared board") + ", " + message.List(parts) + "."
	if level > 0 {
		text += fmt.Sprintf(" Too close to call: %d.", level)
	}
	return text
}

func marksOf(data compareData) []term {
	cells := slices.Clone(data.Models)
	for _, row := range slices.Concat(data.Facts, data.Boards) {
		cells = append(cells, each(row.Of, func(c compareCell) cell { return c.cell })...)
	}
	return legend(cells)
}
