package leaderboard

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
)

// Entrant is one side of a comparison.
type Entrant struct {
	*bench.Configuration
	// AnyEffort lets the model's best other effort stand in on a board that has not run this one.
	// Publishers seldom choose the same effort.
	AnyEffort bool
}

// NewEntrant is a model at one effort or, for "", at its best. It reports false if no board has run that effort.
func NewEntrant(m *bench.Model, effort bench.Effort) (Entrant, bool) {
	if effort != "" {
		return Entrant{Configuration: m.At(effort)}, m.At(effort) != nil
	}
	configs := append(Efforts(m), &bench.Configuration{Model: m, Effort: bench.EffortDefault}) // for one that has no results
	return Entrant{Configuration: configs[0], AnyEffort: true}, true
}

// Comparison sets configurations side by side.
type Comparison struct {
	Entrants []Entrant
	// Boards are those that all of the entrants share or, if there is none, that two of them do.
	Boards  []BoardComparison
	Counted int   // how many of the boards can be won
	Wins    []int // by entrant
}

// BoardComparison is the entrants' results on one board, in their order.
type BoardComparison struct {
	Board   *bench.Board
	Results []*bench.Result // nil where an entrant has none
	Marks   []Marks
	// Leaders are the entrants with the best independent result, and those that tie with it. There
	// are none unless two results are independent.
	Leaders []int
}

// Winner is the entrant that leads alone.
func (b BoardComparison) Winner() (entrant int, ok bool) {
	if len(b.Leaders) != 1 {
		return 0, false
	}
	return b.Leaders[0], true
}

// Compare compares entrants on the boards of a category, or on all boards for "".
func Compare(entrants []Entrant, category bench.Category) Comparison {
	c := Comparison{Entrants: entrants, Wins: make([]int, len(entrants))}
	for _, b := range sharedBoards(entrants, category) {
		on := compareOn(b, entrants)
		c.Boards = append(c.Boards, on)
		if b.Composite || len(on.Leaders) == 0 { // a composite would count its parts twice
			continue
		}
		c.Counted++
		if winner, ok := on.Winner(); ok {
			c.Wins[winner]++
		}
	}
	return c
}

func (e Entrant) efforts() []*bench.Configuration {
	if e.AnyEffort {
		return e.Model.Configurations
	}
	return []*bench.Configuration{e.Configuration}
}

func (e Entrant) resultOn(b *bench.Board) *bench.Result {
	if r := e.ResultOn(b); r != nil {
		return r
	}
	if c := OfBoard(b).Best(e.efforts()); c != nil {
		return c.ResultOn(b)
	}
	return nil
}

func sharedBoards(entrants []Entrant, category bench.Category) []*bench.Board {
	tested := map[*bench.Board]int{}
	for _, e := range entrants {
		seen := map[*bench.Board]bool{}
		for _, c := range e.efforts() {
			for _, r := range c.Results {
				wanted := category == "" || r.Board.Category == category
				if wanted && !seen[r.Board] {
					seen[r.Board] = true
					tested[r.Board]++
				}
			}
		}
	}
	var byAll, byTwo []*bench.Board
	for b, n := range tested {
		if n == len(entrants) {
			byAll = append(byAll, b)
		}
		if n >= 2 {
			byTwo = append(byTwo, b)
		}
	}
	shared := byAll
	if len(shared) == 0 {
		shared = byTwo
	}
	slices.SortFunc(shared, ByUsefulness)
	return shared
}

func compareOn(b *bench.Board, entrants []Entrant) BoardComparison {
	on := BoardComparison{Board: b, Results: make([]*bench.Result, len(entrants)), Marks: make([]Marks, len(entrants))}
	var independent []Row
	for i, e := range entrants {
		r := e.resultOn(b)
		if r == nil {
			continue
		}
		standsIn := r.Configuration != e.Configuration && b.Role != bench.RoleECI // ECI has no effort
		on.Results[i], on.Marks[i] = r, ResultMarks(r)|OtherEffort.When(standsIn)
		if !r.SelfReported {
			independent = append(independent, resultRow(r))
		}
	}
	if len(independent) < 2 {
		return on
	}
	m := OfBoard(b)
	best := slices.MinFunc(independent, m.order)
	for i, r := range on.Results {
		if r != nil && !r.SelfReported && m.Ties(best, resultRow(r)) {
			on.Leaders = append(on.Leaders, i)
		}
	}
	return on
}

// ByUsefulness puts first the boards that are live, weigh most, and have the most results.
func ByUsefulness(a, b *bench.Board) int {
	worth := func(b *bench.Board) float64 {
		if b.Frozen {
			return -1
		}
		return b.Weight
	}
	return cmp.Or(cmp.Compare(worth(b), worth(a)), len(b.Results)-len(a.Results), cmp.Compare(a.ID, b.ID))
}
