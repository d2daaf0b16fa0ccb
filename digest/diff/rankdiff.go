package diff

import (
	"slices"

	"benchwatch/internal/bench"
)

// Why a change of order is told.
const (
	Entered          bench.Reason = "entered"  // new there, by a result of its own
	Overtook         bench.Reason = "overtook" // by its own results
	Fell             bench.Reason = "fell"     // by its own results
	LeaderReturned   bench.Reason = "leader_returned"
	LeaderLeft       bench.Reason = "leader_left"
	LeaderFell       bench.Reason = "leader_fell"
	LeaderLostResult bench.Reason = "leader_lost_result"
)

// Why it is not.
const (
	WithinMargin bench.Reason = "within_margin"
	NoOwnResult  bench.Reason = "no_own_result" // the pool moved it, or an old result came back
	BelowTop     bench.Reason = "below_top"
)

// spare is how many places beyond the top are remembered, so that a model just outside it needs
// the margin to get in.
const spare = 20

// rankDiff compares one board or ranking on two days.
type rankDiff struct {
	top      int
	was, now standings
	order    *Order
	// earned reports whether a model's own results explain its moving that way.
	earned func(model string, up bool) bool
	// lostResult reports whether one of yesterday's entries has lost a result. That explains only a change of leader.
	lostResult func(was entry) bool

	announced []string // the order that readers know, by today's ids
}

// move is a change in one model's place.
type move struct {
	entry
	reason  bench.Reason
	from    int           // its rank the day before, or zero
	passed  []entry       // those that it passed or pushed down; for a fall, those that passed it
	down    bool          // it fell
	entered bool          // into the top
	former  *formerLeader // set if it is the new leader
}

// formerLeader is the leader that readers knew, on both days.
type formerLeader struct {
	was  entry
	now  entry // perhaps under another name; as it was, if it is gone
	gone bool
}

// inherits reports whether the model leads only because the former leader went or fell.
func (m move) inherits() bool {
	return m.reason == LeaderLeft || m.reason == LeaderFell || m.reason == LeaderLostResult
}

// moves finds the changes of order, and brings the announced order up to date.
func (r *rankDiff) moves() (told, untold []move) {
	if len(r.now.entries) == 0 {
		return nil, nil
	}
	order := r.settle(r.recall())
	if len(r.announced) > 0 {
		told, untold = r.explain(order)
	}
	if len(told) > 0 && told[0].former != nil {
		r.order.Absent = ""
		if former := told[0].former; former.gone || r.lostResult(former.was) {
			r.order.Absent = r.announced[0]
		}
	}
	r.order.Models = ids(head(order, r.top+spare))
	return told, untold
}

// recall fills in the announced order, and returns today's leading entries that were not there
// yesterday. Below the remembered head, yesterday's order is the announced one.
func (r *rankDiff) recall() (newcomers []entry) {
	// A model that went is the one that came in with its exact score.
	arrivals := map[float64]string{}
	for _, e := range r.now.entries {
		if !r.was.has(e.id()) {
			arrivals[e.score] = e.id()
		}
	}
	announce := func(id string) {
		if !slices.Contains(r.announced, id) {
			r.announced = append(r.announced, id)
		}
	}
	for _, id := range slices.Concat(r.order.Models, ids(head(r.was.entries, r.top+spare))) {
		was, ok := r.was.find(id)
		if !ok {
			continue
		}
		if renamed := arrivals[was.score]; renamed != "" && !r.now.has(id) {
			id = renamed
		}
		if !r.was.has(id) {
			r.was.byModel[id] = &was
		}
		announce(id)
	}
	for _, e := range head(r.now.entries, r.top+spare) {
		if r.was.has(e.id()) {
			announce(e.id())
		} else {
			newcomers = append(newcomers, e)
		}
	}
	return newcomers
}

// settle is the announced order with today's scores. A model passes another only by beating it
// clearly, so two that swap within the margin never move. Newcomers take their true places.
func (r *rankDiff) settle(newcomers []entry) []entry {
	var order []entry
	for _, id := range r.announced {
		if e, ok := r.now.find(id); ok {
			at := slices.IndexFunc(order, e.beats)
			if at < 0 {
				at = len(order)
			}
			order = slices.Insert(order, at, e)
		}
	}
	for _, e := range newcomers {
		at := len(order)
		for at > 0 && order[at-1].score < e.score {
			at--
		}
		order = slices.Insert(order, at, e)
	}
	// Whoever replaces a leader must be the one that the table shows first.
	if best := r.now.entries[0]; len(r.announced) > 0 && order[0].id() != r.announced[0] && order[0].score < best.score {
		order = slices.DeleteFunc(order, func(e entry) bool { return e.Model == best.Model })
		order = slices.Insert(order, 0, best)
	}
	return order
}

// explain gives each change of order to the one model whose results caused it.
func (r *rankDiff) explain(order []entry) (told, untold []move) {
	var falls []move
	for at, e := range head(order, r.top) {
		p := r.passes(e, order[at+1:])
		before := slices.Index(r.announced, e.id())
		m := move{entry: e, from: r.was.of(e.id()).Rank, passed: p.byRising, entered: before < 0 || before >= r.top}
		if at == 0 && before != 0 {
			m.former = r.formerLeader()
		}
		m.reason = r.judgeRise(m, p)
		switch m.reason {
		case Unchanged, NoOwnResult, BelowTop:
			untold = append(untold, m)
		default:
			told = append(told, m)
		}
		falls = r.addFalls(falls, p.byFalling, e)
	}
	if len(told) > 0 && told[0].former != nil { // its line tells of the former leader's fall
		falls = slices.DeleteFunc(falls, func(f move) bool { return f.id() == r.announced[0] })
	}
	return append(told, falls...), append(untold, r.nearMisses(order)...)
}

// passes sorts the models of the top that one has gone ahead of, by whose results did it.
type passes struct{ byRising, byFalling, unexplained []entry }

func (r *rankDiff) passes(e entry, behind []entry) (p passes) {
	before := slices.Index(r.announced, e.id())
	for _, other := range behind {
		otherBefore := slices.Index(r.announced, other.id())
		if otherBefore < 0 || otherBefore >= r.top || other.score >= e.score {
			continue
		}
		if before < 0 { // a newcomer pushes down all that it stands above
			p.byRising = append(p.byRising, other)
			continue
		}
		if otherBefore > before || !e.beats(other) {
			continue
		}
		rose, fell := r.earned(e.id(), true), r.earned(other.id(), false)
		switch {
		case rose && !fell, rose && r.gain(e) >= -r.gain(other):
			p.byRising = append(p.byRising, other)
		case fell:
			p.byFalling = append(p.byFalling, other)
		default:
			p.unexplained = append(p.unexplained, other)
		}
	}
	return p
}

func (r *rankDiff) gain(e entry) float64 { return e.score - r.was.of(e.id()).score }

func (r *rankDiff) formerLeader() *formerLeader {
	was := r.was.of(r.announced[0])
	if now, stays := r.now.find(r.announced[0]); stays {
		return &formerLeader{was: was, now: now}
	}
	return &formerLeader{was: was, now: was, gone: true}
}

// judgeRise says why a model's place in the top is news, or is not.
func (r *rankDiff) judgeRise(m move, p passes) bench.Reason {
	newcomer := !slices.Contains(r.announced, m.id())
	changed := newcomer || m.former != nil || len(p.byRising)+len(p.unexplained) > 0
	switch {
	case !changed:
		return Unchanged
	case m.Rank > r.top:
		return BelowTop
	case newcomer && r.earned(m.id(), true):
		return Entered
	case !newcomer && len(p.byRising) > 0:
		return Overtook
	case m.former == nil:
		return NoOwnResult
	case m.id() == r.order.Absent:
		return LeaderReturned
	case m.former.gone:
		return LeaderLeft
	case slices.Contains(ids(p.byFalling), m.former.now.id()):
		return LeaderFell
	case r.lostResult(m.former.was) && m.beats(m.former.now):
		return LeaderLostResult
	}
	return NoOwnResult
}

// addFalls notes that some models have fallen behind one. Each gets one move, however many passed it.
func (r *rankDiff) addFalls(falls []move, fallen []entry, behind entry) []move {
	for _, e := range fallen {
		i := slices.IndexFunc(falls, func(f move) bool { return f.Model == e.Model })
		if i < 0 {
			i = len(falls)
			falls = append(falls, move{entry: e, reason: Fell, from: r.was.of(e.id()).Rank, down: true})
		}
		falls[i].passed = append(falls[i].passed, behind)
	}
	return falls
}

// nearMisses finds the models that have today gone ahead of one in the top, but by too little.
func (r *rankDiff) nearMisses(order []entry) (moves []move) {
	for at, e := range order {
		was, old := r.was.find(e.id())
		swapped := func(other entry) bool {
			otherWas, ok := r.was.find(other.id())
			return ok && e.score > other.score && was.score <= otherWas.score
		}
		if old && slices.ContainsFunc(head(order, min(at, r.top)), swapped) {
			moves = append(moves, move{entry: e, reason: WithinMargin})
		}
	}
	return moves
}
