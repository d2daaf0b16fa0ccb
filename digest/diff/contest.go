package diff

import "slices"

// spare is how many places beyond the top are remembered, so that a model just outside it needs
// the margin to get in.
const spare = 20

// contest is one board or ranking on two days.
type contest struct {
	top      int
	was, now []entry
	order    *Order
	// earned reports whether a model's own results explain its moving that way.
	earned func(model string, up bool) bool
	// lost reports whether a model has just lost a result. That explains only a change of leader.
	lost func(was entry) bool
}

// move is one piece of rank news.
type move struct {
	entry
	from     int     // its rank the day before, or zero
	passed   []entry // those that it passed or pushed down; for a fall, those that passed it
	fell     bool
	entered  bool   // into the top
	leads    bool   // it is the new leader
	over     *entry // the leader before it
	departed bool   // that leader is gone
	inherits bool   // it leads only because that leader went or fell
	returns  bool   // it is back in a lead that it lost only by its absence
}

// moves finds the contest's news and brings its order up to date.
func (c contest) moves() []move {
	was, now := byModel(c.was), byModel(c.now)
	depth := c.top + spare
	if len(c.now) == 0 {
		return nil
	}
	renamed := c.renames(was, now)

	// Below the remembered head, yesterday's order is the announced one.
	var announced []string
	for _, id := range slices.Concat(c.order.Models, ids(c.was[:min(len(c.was), depth)])) {
		if _, ok := was[id]; ok && !slices.Contains(announced, renamed(id)) {
			was[renamed(id)] = was[id]
			announced = append(announced, renamed(id))
		}
	}
	var newcomers []entry
	for _, e := range c.now[:min(len(c.now), depth)] {
		if _, old := was[e.model.ID]; !old {
			newcomers = append(newcomers, e)
		} else if !slices.Contains(announced, e.model.ID) {
			announced = append(announced, e.model.ID)
		}
	}
	order := settle(announced, now, newcomers)
	if best := c.now[0]; len(announced) > 0 && order[0].model.ID != announced[0] && order[0].score < best.score {
		// Whoever replaces a leader must be the one that the table shows first.
		order = slices.Insert(slices.DeleteFunc(order, func(e entry) bool { return e.model == best.model }), 0, best)
	}

	var moves []move
	if len(announced) > 0 {
		moves = c.explain(announced, order, was, now)
	}
	if len(moves) > 0 && moves[0].leads {
		if c.order.Absent = ""; moves[0].departed || c.lost(was[announced[0]]) {
			c.order.Absent = announced[0]
		}
	}
	c.order.Models = ids(order[:min(len(order), depth)])
	return moves
}

// renames pairs a model that went with one that came in with its exact score.
func (c contest) renames(was, now map[string]entry) func(id string) string {
	arrivals := map[float64]string{}
	for _, e := range c.now {
		if _, old := was[e.model.ID]; !old {
			arrivals[e.score] = e.model.ID
		}
	}
	return func(id string) string {
		if _, stays := now[id]; !stays && arrivals[was[id].score] != "" {
			return arrivals[was[id].score]
		}
		return id
	}
}

// explain gives each change of order to the one model whose results caused it.
func (c contest) explain(announced []string, order []entry, was, now map[string]entry) []move {
	var rises, falls []move
	leader := was[announced[0]]
	leaderNow, leaderStays := now[announced[0]]
	if leaderStays { // perhaps under another name
		leader.model, leader.result, leader.score = leaderNow.model, leaderNow.result, leaderNow.score
	}
	for at, e := range order[:min(len(order), c.top)] {
		id := e.model.ID
		before := slices.Index(announced, id)
		m := move{entry: e, from: was[id].rank, entered: before < 0 || before >= c.top}
		if m.leads = at == 0 && before != 0; m.leads {
			m.over, m.departed = &leader, !leaderStays
		}
		var sank []entry // those that it passed by their own doing
		for _, other := range order[at+1:] {
			ahead := slices.Index(announced, other.model.ID)
			switch {
			case ahead < 0 || ahead >= c.top || other.score >= e.score:
			case before < 0:
				m.passed = append(m.passed, other)
			case ahead > before || !e.beats(other):
			case c.earned(id, true) && (!c.earned(other.model.ID, false) || e.score-was[id].score >= was[other.model.ID].score-other.score):
				m.passed = append(m.passed, other)
			case c.earned(other.model.ID, false):
				sank = append(sank, other)
			}
		}
		merit := before < 0 && c.earned(id, true) || before >= 0 && len(m.passed) > 0
		toppled := m.departed || slices.ContainsFunc(sank, func(o entry) bool { return o.model.ID == announced[0] }) ||
			c.lost(was[announced[0]]) && e.beats(now[announced[0]])
		m.returns = m.leads && !merit && id == c.order.Absent
		m.inherits = m.leads && !merit && !m.returns && toppled
		if e.rank <= c.top && (merit || m.returns || m.inherits) {
			rises = append(rises, m)
		}
		for _, other := range sank {
			i := slices.IndexFunc(falls, func(f move) bool { return f.model == other.model })
			if i < 0 {
				i, falls = len(falls), append(falls, move{entry: other, from: was[other.model.ID].rank, fell: true})
			}
			falls[i].passed = append(falls[i].passed, e)
		}
	}
	if len(rises) > 0 && rises[0].leads { // its line tells of the old leader's fall
		falls = slices.DeleteFunc(falls, func(f move) bool { return f.model.ID == announced[0] })
	}
	return append(rises, falls...)
}
