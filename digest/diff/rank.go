package diff

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/verdict"
	"benchwatch/templates"
)

// More reasons of rank news.
const (
	MovedFar    bench.Reason = "moved_far"    // told to watchers
	FirstRanked bench.Reason = "first_ranked" // told to watchers
	SmallMove   bench.Reason = "small_move"   // of a watched model
	SameAbsence bench.Reason = "same_absence" // a leader's going or return has been told of another board
)

const (
	// changeDays is how long a change in a model's results can explain its passing another.
	changeDays = 14
	// What is a large move for a watched model, at any rank.
	largePlaces = 3
	largePoints = 2.0
)

func (d *differ) ranks() {
	old := d.announced.Orders
	d.announced.Orders = map[string]*Order{}
	carry := func(id string, order *Order) *Order {
		d.announced.Orders[id] = cmp.Or(order, &Order{})
		return d.announced.Orders[id]
	}
	d.changes = d.ownChanges()
	for _, by := range []bench.Ranking{bench.Index, bench.Calibrated} {
		if d.baseline != d.Before {
			delete(old, string(by))
		}
		d.rankingMoves(by, carry(string(by), old[string(by)]))
	}
	// The larger board first: it is the one that tells of a leader who goes from several.
	larger := func(a, b *bench.Board) int { return len(b.Results) - len(a.Results) }
	for _, b := range slices.SortedStableFunc(slices.Values(d.Today.Boards), larger) {
		if verdict.MakesNews(b) && !d.newBaseline[b.ID] && d.News.BoardTop > 0 {
			d.boardMoves(b, carry(b.ID, old[b.ID]))
		}
	}
	d.noteLostResults()
}

// absentee is the leader whose going or coming back a move only shows, if any. That is one piece
// of news however many boards it led.
func (m move) absentee() string {
	switch m.reason {
	case LeaderLeft:
		return m.former.was.id()
	case LeaderReturned:
		return m.id()
	}
	return ""
}

func (d *differ) recordUntold(board string, moves ...move) {
	for _, m := range moves {
		d.record(bench.RankChange, m.id(), decision{reason: m.reason, board: board})
	}
}

func (d *differ) boardMoves(b *bench.Board, order *Order) {
	r := &rankDiff{top: d.News.BoardTop, was: boardStandings(d.Before.Board(b.ID)), now: boardStandings(b), order: order}
	r.lostResult = func(entry) bool { return false }
	r.earned = func(id string, up bool) bool {
		now, listed := r.now.find(id)
		if !listed || d.cameBack(now.Result) {
			return false
		}
		was, old := r.was.find(id)
		if !old {
			return true
		}
		return now.score != was.score && (now.score > was.score) == up
	}
	told, untold := r.moves()
	d.recordUntold(b.ID, untold...)
	for _, m := range told {
		d.record(bench.RankChange, m.id(), d.boardMove(b, r, m))
	}
}

func (d *differ) boardMove(b *bench.Board, r *rankDiff, m move) decision {
	if id := m.absentee(); id != "" {
		if d.absences[id] {
			return decision{reason: SameAbsence, board: b.ID}
		}
		d.absences[id] = true
	}
	e := d.aboutMove(m, b.ID, r)
	e.Minor = minor(b)
	e.Weight = bench.PriorityBoardMove - m.Rank
	e.Source, e.URL, e.Categories = b.Source, m.Result.Link(), []bench.Category{categoryOf(b)}
	e.Credits = append(e.Credits, d.credits(b.Source)...)
	e.Facts.Board, e.Facts.Score = b.Name, message.Score(b, m.Score)
	if was, ok := r.was.find(m.id()); ok && was.Score != m.Score {
		e.Facts.Was = message.Score(b, was.Score)
	}
	if e.Facts.Leads && !e.Facts.Tied {
		e.Weight = bench.PriorityBoardLead + int((bench.PriorityMainBoardLead-bench.PriorityBoardLead)*min(b.Weight, 1))
	}
	if next, ok := r.runnerUp(m); ok {
		e.Facts.OtherScore = message.Score(b, next.Score)
	}
	return d.tell(m.reason, e, b.ID, m.id(), string(d.Today.Date))
}

func (d *differ) rankingMoves(by bench.Ranking, order *Order) {
	r := &rankDiff{top: d.News.Top, was: overallStandings(d.baseline, by), now: overallStandings(d.Today, by), order: order}
	d.noteChanges(r)
	r.lostResult = func(was entry) bool { return len(d.lostBy(was.Configuration)) > 0 }
	r.earned = func(id string, up bool) bool {
		change, ok := order.Changes[id]
		return ok && change.Up == up
	}
	told, untold := r.moves()
	d.recordUntold(string(by), untold...)
	audience, large := bench.OtherRanking, []move(nil)
	if by == d.News.Ranking {
		audience, large = bench.Everyone, d.largeMoves(by, r, told)
		for _, m := range told {
			d.absences[m.absentee()] = true
		}
	}
	for _, m := range told {
		d.record(bench.RankChange, m.id(), d.rankingMove(by, r, m, audience))
	}
	for _, m := range large {
		d.record(bench.RankChange, m.id(), d.rankingMove(by, r, m, bench.Watchers))
	}
	for _, m := range slices.Concat(told, large) {
		delete(order.Changes, m.id())
	}
}

// noteChanges brings up to date the changes in models' own results that have made no news yet.
func (d *differ) noteChanges(r *rankDiff) {
	pending := map[string]Change{}
	for id, change := range r.order.Changes {
		if d.Today.Date.Sub(change.Date) <= changeDays {
			pending[id] = change
		}
	}
	for _, e := range r.now.entries {
		if change, ok := d.changes[keyOf(e.Configuration)]; ok {
			change.Up = !r.was.has(e.id()) || r.gain(e) > 0
			pending[e.id()] = change
		}
	}
	r.order.Changes = pending
}

func (d *differ) rankingMove(by bench.Ranking, r *rankDiff, m move, audience bench.Audience) decision {
	e := d.aboutMove(m, string(by), r)
	e.Audience, e.Weight = audience, bench.PriorityOverallMove-m.Rank
	e.Credits = append(e.Credits, d.credits(scoreSources(m.Configuration, by)...)...)
	f := &e.Facts
	f.Board = d.Words.Say("rank.ranking", templates.Fields{Ranking: by})
	f.Score, f.Count, f.Overall = message.Tenths(m.Score), m.Boards, by == bench.Calibrated
	cause := r.order.Changes[m.id()]
	if m.former != nil {
		e.Weight = bench.PriorityOverallLead
	}
	if next, ok := r.runnerUp(m); ok {
		f.OtherScore = message.Tenths(next.Score)
	}
	if m.former != nil && !m.former.gone && m.inherits() {
		cause = r.order.Changes[m.former.now.id()]
		f.Theirs, f.Lost = true, d.lostBy(m.former.was.Configuration)
	}
	f.New, f.Revised = cause.New, cause.Revised
	return d.tell(m.reason, e, string(by), m.id(), string(d.Today.Date))
}

// largeMoves finds watched models that their own results have carried far from where they were last said to be.
func (d *differ) largeMoves(by bench.Ranking, r *rankDiff, told []move) (moves []move) {
	places := map[string]Place{}
	for _, id := range d.watched.models {
		e, ok := r.now.find(id)
		if !ok {
			continue
		}
		places[id] = e.place()
		if slices.ContainsFunc(told, func(m move) bool { return m.Model == e.Model }) {
			continue
		}
		from := cmp.Or(r.order.Watched[id], r.was.of(id).place())
		m := move{entry: e, reason: r.judgeWatched(e, from), from: from.Rank, down: from.Rank > 0 && e.Rank > from.Rank}
		if m.reason == SmallMove {
			places[id] = from // so that small moves add up
		}
		if m.reason == MovedFar || m.reason == FirstRanked {
			moves = append(moves, m)
		} else if e.Rank != r.was.of(id).Rank {
			d.recordUntold(string(by), m)
		}
	}
	r.order.Watched = places
	return moves
}

func (r *rankDiff) judgeWatched(e entry, from Place) bench.Reason {
	up := e.Rank < from.Rank
	switch {
	case from.Rank == 0 && r.earned(e.id(), true):
		return FirstRanked
	case from.Rank == 0:
		return NoOwnResult
	case math.Abs(e.score-from.Score) < largePoints, max(e.Rank-from.Rank, from.Rank-e.Rank) < largePlaces:
		return SmallMove
	case r.earned(e.id(), up) && up == (e.score > from.Score):
		return MovedFar
	}
	return NoOwnResult
}

// minor reports whether a board is one of the narrow, saturated or overlapping ones that count for less.
func minor(b *bench.Board) bool { return b.Weight < 1 && !b.Composite && b.Mode == "" && !b.Own() }

// runnerUp is the best model behind a new leader, unless the news is that the former one has gone.
func (r *rankDiff) runnerUp(m move) (entry, bool) {
	i := slices.IndexFunc(r.now.entries, func(e entry) bool { return e.Model != m.Model })
	if m.former == nil || m.former.gone || i < 0 {
		return entry{}, false
	}
	return r.now.entries[i], true
}

// aboutMove starts an event about a move on a board or in a ranking.
func (d *differ) aboutMove(m move, board string, r *rankDiff) bench.Event {
	e, top := d.about(bench.RankChange, m.Model), r.top
	e.Board, e.To = board, bench.Some(float64(m.Rank))
	wasOutside := m.from == 0 || m.from > top
	e.Facts = bench.Facts{To: m.Rank, Tied: m.Tied, Top: top, Fell: m.down, Entered: m.entered && wasOutside, Returns: m.reason == LeaderReturned}
	f := &e.Facts
	// Others may have come in above it, so a model can pass one and still stand no higher.
	if m.from > 0 && m.from != m.Rank && m.down == (m.Rank > m.from) {
		e.From, f.From = bench.Some(float64(m.from)), m.from
	}
	if m.Effort != bench.EffortDefault {
		f.Effort = string(m.Effort)
	}
	if m.former != nil {
		e.Over = m.former.now.id()
		f.Leads, f.Other, f.Departed = m.Rank == 1, verdict.Name(m.former.now.Model), m.former.gone
	}
	if next, ok := r.runnerUp(m); ok {
		if next.id() != e.Over {
			f.Former = f.Other
		}
		f.Other, f.Tied = verdict.Name(next.Model), !m.leads(next)
	}
	for _, other := range m.passed {
		f.Others = append(f.Others, verdict.Name(other.Model))
	}
	return e
}
