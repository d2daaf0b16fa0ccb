package diff

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const (
	// changeDays is how long a change in a model's results can explain its passing another.
	changeDays = 14
	// What is a large move for a watched model, at any rank.
	largePlaces = 3
	largePoints = 2.0
)

func (d *differ) ranks() {
	old := d.memory.Orders
	d.memory.Orders = map[string]*Order{}
	order := func(id string, afresh bool) *Order {
		if d.memory.Orders[id] = old[id]; afresh || old[id] == nil {
			d.memory.Orders[id] = &Order{}
		}
		return d.memory.Orders[id]
	}
	d.changes = d.ownChanges()
	for _, by := range []bench.Ranking{bench.Index, bench.Calibrated} {
		d.rankingMoves(by, order(string(by), d.baseline != d.Before))
	}
	// The larger board first: it is the one that tells of a leader who goes from several.
	for _, b := range slices.SortedStableFunc(slices.Values(d.Today.Boards), func(a, b *bench.Board) int { return len(b.Results) - len(a.Results) }) {
		if ranked(b) && !d.afresh[b.ID] && d.News.BoardTop > 0 {
			d.boardMoves(b, order(b.ID, false))
		}
	}
	d.noteLostResults()
}

// repeats reports whether a move is only one more trace of a leader's going or coming back, which
// is one piece of news however many boards it led.
func (d *differ) repeats(m move) bool {
	id := m.model.ID
	if m.inherits && m.departed {
		id = m.over.model.ID
	} else if !m.returns {
		return false
	}
	told := d.absences[id]
	d.absences[id] = true
	return told
}

func (d *differ) boardMoves(b *bench.Board, order *Order) {
	c := contest{top: d.News.BoardTop, was: boardEntries(d.Before.Board(b.ID)), now: boardEntries(b), order: order}
	was, now := byModel(c.was), byModel(c.now)
	c.earned = func(id string, up bool) bool {
		before, old := was[id]
		if !old {
			return !d.cameBack(now[id].result)
		}
		return now[id].score != before.score && now[id].score > before.score == up && !d.cameBack(now[id].result)
	}
	c.lost = func(entry) bool { return false }
	for _, m := range slices.DeleteFunc(c.moves(), d.repeats) {
		e, f := d.rankEvent(m, b.ID, b.Name, c.top, 300)
		e.Source, e.URL, e.Credits, e.Categories = b.Source, m.result.Link(), append(e.Credits, d.credits(b.Source)...), []bench.Category{categoryOf(b)}
		if m.leads {
			e.Weight = 480 + int(40*min(b.Weight, 1))
		}
		f.Score = message.Score(b, m.result.Score)
		if before, ok := was[m.model.ID]; ok && before.score != m.score {
			f.Was = message.Score(b, before.result.Score)
		}
		if m.leads && !m.departed {
			f.OtherScore = message.Score(b, m.over.result.Score)
		}
		d.tell(e, "rank", f, b.ID, m.model.ID, string(d.Today.Date))
	}
}

func (d *differ) rankingMoves(by bench.Ranking, order *Order) {
	c := contest{top: d.News.Top, was: rankingEntries(d.baseline, by), now: rankingEntries(d.Today, by), order: order}
	was, now := byModel(c.was), byModel(c.now)
	pending := map[string]Change{}
	for id, change := range order.Changes {
		if d.Today.Date.Sub(change.Date) <= changeDays {
			pending[id] = change
		}
	}
	for _, e := range c.now {
		if change, ok := d.changes[keyOf(e.config)]; ok {
			before, old := was[e.model.ID]
			change.Up = !old || e.score > before.score
			pending[e.model.ID] = change
		}
	}
	order.Changes = pending
	c.earned = func(id string, up bool) bool {
		change, ok := pending[id]
		return ok && change.Up == up
	}
	c.lost = func(was entry) bool { return len(d.lostBy(was.config)) > 0 }

	moves := c.moves()
	public := len(moves)
	if by == d.News.Ranking {
		for _, m := range moves {
			d.repeats(m)
		}
		moves = append(moves, d.largeMoves(c, moves, was, now)...)
	}
	title := map[bench.Ranking]string{bench.Index: "the index", bench.Calibrated: "the calibrated ranking"}[by]
	for i, m := range moves {
		e, f := d.rankEvent(m, string(by), title, c.top, 620)
		e.Credits = append(e.Credits, d.credits(countedSources(m.config)...)...)
		if m.leads {
			e.Weight = 900
		}
		if i >= public {
			e.Audience = bench.Watchers
		} else if by != d.News.Ranking {
			e.Audience = bench.OtherRanking
		}
		f.Score, f.Count = fmt.Sprintf("%.1f", m.score), m.config.Coverage
		cause := pending[m.model.ID]
		if m.leads && !m.departed {
			f.OtherScore = fmt.Sprintf("%.1f", m.over.score)
			if m.inherits {
				cause, f.Theirs, f.Lost = pending[m.over.model.ID], true, d.lostBy(m.over.config)
			}
		}
		f.New, f.Revised = cause.New, cause.Revised
		d.tell(e, "rank", f, string(by), m.model.ID, string(d.Today.Date))
	}
	for _, m := range moves {
		delete(pending, m.model.ID)
	}
}

// largeMoves finds watched models that their own results have carried far from where they were last said to be.
func (d *differ) largeMoves(c contest, told []move, was, now map[string]entry) []move {
	var moves []move
	places := map[string]Place{}
	for _, id := range slices.Sorted(maps.Keys(d.Watched)) {
		e, ok := now[id]
		if !ok {
			continue
		}
		from := cmp.Or(c.order.Watched[id], Place{was[id].rank, was[id].score})
		places[id] = Place{e.rank, e.score}
		far := from.Rank == 0 || math.Abs(e.score-from.Score) >= largePoints && max(e.rank-from.Rank, from.Rank-e.rank) >= largePlaces
		up := from.Rank == 0 || e.rank < from.Rank
		switch {
		case slices.ContainsFunc(told, func(m move) bool { return m.model == e.model }):
		case !far:
			places[id] = from
		case c.earned(id, up) && (from.Rank == 0 || up == (e.score > from.Score)):
			moves = append(moves, move{entry: e, from: from.Rank, fell: !up})
		}
	}
	c.order.Watched = places
	return moves
}

func (d *differ) rankEvent(m move, board, title string, top, weight int) (bench.Event, facts) {
	e := d.about(bench.RankChange, m.model, weight-m.rank)
	e.Board, e.To = board, bench.Some(float64(m.rank))
	f := facts{Board: title, To: m.rank, Top: top, Leads: m.leads && m.rank == 1, Fell: m.fell, Entered: m.entered && (m.from == 0 || m.from > top), Departed: m.departed, Returns: m.returns}
	// Others may have come in above it, so a model can pass one and still stand no higher.
	if m.from > 0 && m.from != m.rank && m.fell == (m.rank > m.from) {
		e.From, f.From = bench.Some(float64(m.from)), m.from
	}
	if m.config.Effort != bench.EffortDefault {
		f.Effort = string(m.config.Effort)
	}
	// A board often has a launch before any catalogue has its price.
	if p := m.model.ListPrice; p != nil && !m.fell && d.justReleased(m.model) && d.Before.Model(m.model.ID) != nil {
		f.quote(p)
		e.Credits = d.credits(p.Origin.Source)
	}
	if m.leads {
		e.Over, f.Other = m.over.model.ID, name(m.over.model)
	}
	for _, other := range m.passed {
		f.Others = append(f.Others, name(other.model))
	}
	return e, f
}
