package answer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/names"
)

type compareData struct {
	Models []contender `json:"models"`
	Boards []contest   `json:"boards"`
}

// A contender is one of the models compared.
type contender struct {
	subject Subject
	config  *bench.Configuration
	results []*bench.Result // one for each board that has tested it
	configRef
	Index      bench.Num `json:"index"`
	Calibrated bench.Num `json:"calibrated"`
	Coverage   int       `json:"coverage"`
	Price      bench.Num `json:"price"` // the 3:1 blend
	Wins       int       `json:"wins"`
	Marks      marks     `json:"marks"`
}

// A contest is the contenders' results on one board, in their order.
type contest struct {
	board   *bench.Board
	results []*bench.Result // nil where one has none
	winner  int             // -1 for a tie
	Board   string          `json:"board"`
	Scores  []bench.Num     `json:"scores"`
	Marks   []marks         `json:"marks"`
}

const contestsPerPage = 15

// Compare sets models side by side, on the boards that they share.
func (d *Service) Compare(ctx context.Context, q Question) (Answer, error) {
	c, err := q.Args.Compare()
	if err != nil {
		return Answer{}, err
	}
	commandFor := func(names []string) string { return compareCommand(names) + around(" on ", string(c.On), "") }
	subjects, err := d.rivals(c.Names, commandFor)
	if err != nil {
		return Answer{}, err
	}
	s := d.sheet(q, commandFor(wordsOf(subjects)))
	var data compareData
	var titles []string
	for _, subject := range subjects {
		who := s.contender(subject)
		if c.On != "" {
			who.results = slices.DeleteFunc(who.results, func(r *bench.Result) bool { return r.Board.Category != c.On })
		}
		data.Models, titles = append(data.Models, who), append(titles, subject.title())
	}
	data.Boards = contests(data.Models)
	s.Title = strings.Join(titles, " vs ") + around(" on ", categoryName(c.On), "")
	s.verdict(data)
	shown := all(s, data.Boards, c.Page, contestsPerPage)
	if s.page == 1 {
		s.sideBySide(data.Models)
		for _, subject := range subjects {
			s.lines("", subject.otherDeal())
		}
	}
	s.contestTable(data.Models, shown)
	if s.page == 1 && len(shown) > 0 {
		s.attach(ctx, "compare", d.picture(s.command, func() (*chart.Chart, error) { return d.compareChart(data) }))
	}
	return s.done(data)
}

func compareCommand(names []string) string { return "compare " + strings.Join(names, " vs ") }

func wordsOf(subjects []Subject) []string {
	words := make([]string, len(subjects))
	for i, subject := range subjects {
		words[i] = subject.words()
	}
	return words
}

// rivals finds two or more different configurations. "gpt-5 high vs low" names one model twice.
func (d *Service) rivals(typed []string, retry func(names []string) string) ([]Subject, error) {
	if len(typed) == 1 {
		typed = d.splitModels(typed[0])
	}
	if len(typed) < 2 {
		return nil, command.Error("Name at least two models, with vs between them.")
	}
	for i, name := range typed[1:] {
		if effort := names.ParseEffort(name); effort != "" {
			if before, err := d.Find(typed[i], func(name string) string { return name }); err == nil {
				typed[i+1] = Subject{before.Model, effort, before.deal}.words()
			}
		}
	}
	subjects, err := d.findEach(typed, retry)
	for i, subject := range subjects {
		if slices.ContainsFunc(subjects[:i], func(other Subject) bool { return other.Model == subject.Model && other.config() == subject.config() }) {
			return nil, Refuse("That names %s twice. Name two models, or two efforts of one.", subject.title())
		}
	}
	return subjects, err
}

// splitModels parts two names that no "vs" stands between, if there is just one way to.
func (d *Service) splitModels(text string) []string {
	isModel := func(text string) bool { return d.Finder.Find(text).Model != nil }
	cuts := slices.DeleteFunc(halves(text), func(half []string) bool { return !isModel(half[0]) || !isModel(half[1]) })
	if len(cuts) != 1 || isModel(text) {
		return []string{text}
	}
	return cuts[0]
}

// contender takes the effort named, else the model's best. In that case a board that ran the model
// only at other efforts counts too, with the best of those: publishers seldom choose the same one.
func (s *sheet) contender(subject Subject) contender {
	c := cmp.Or(subject.config(), &bench.Configuration{Model: subject.Model, Effort: bench.EffortDefault})
	who := contender{
		subject: subject, config: c, results: slices.Clone(c.Results), configRef: refer(c),
		Index: c.Index, Calibrated: c.Calibrated.Score, Coverage: c.Coverage, Price: blended(c.Model),
		Marks: modelMarks(c.Model) | s.showsScore(c) | s.showsPrice(c.Model),
	}
	for _, other := range subject.configs() {
		for _, r := range other.Results {
			if i := slices.IndexFunc(who.results, isOn(r.Board)); i < 0 {
				who.results = append(who.results, r)
			} else if who.results[i].Configuration != c && r.Rank < who.results[i].Rank {
				who.results[i] = r
			}
		}
	}
	return who
}

func isOn(b *bench.Board) func(*bench.Result) bool {
	return func(r *bench.Result) bool { return r.Board == b }
}

// contests is the boards that all of the models share or, if there is none, that two of them do.
// It counts the models' wins, but not on composites, which would count their parts twice.
func contests(models []contender) []contest {
	entrants, most := map[*bench.Board]int{}, 0
	var boards []*bench.Board
	for _, who := range models {
		for _, r := range who.results {
			if entrants[r.Board]++; entrants[r.Board] == 2 {
				boards = append(boards, r.Board)
			}
			most = max(most, entrants[r.Board])
		}
	}
	boards = slices.DeleteFunc(boards, func(b *bench.Board) bool { return most == len(models) && entrants[b] < most })
	slices.SortStableFunc(boards, byUsefulness)
	out := make([]contest, len(boards))
	for i, b := range boards {
		if out[i] = contestOn(b, models); out[i].winner >= 0 && !b.Composite {
			models[out[i].winner].Wins++
		}
	}
	return out
}

func contestOn(b *bench.Board, models []contender) contest {
	n := len(models)
	on := contest{board: b, Board: b.ID, results: make([]*bench.Result, n), Scores: make([]bench.Num, n), Marks: make([]marks, n)}
	best := len(b.Results) + 1
	for i, who := range models {
		at := slices.IndexFunc(who.results, isOn(b))
		if at < 0 {
			continue
		}
		r := who.results[at]
		on.results[i], on.Scores[i], on.Marks[i] = r, bench.Some(r.Score), resultMarks(r)|when(r.Configuration != who.config && b.Role != bench.RoleECI, otherEffort) // ECI has no effort
		if r.Rank < best {
			best, on.winner = r.Rank, i
		} else if r.Rank == best {
			on.winner = -1
		}
	}
	return on
}

// compareChart draws the very results that the table shows.
func (d *Service) compareChart(data compareData) (*chart.Chart, error) {
	configs, mixed := make([]*bench.Configuration, len(data.Models)), false
	for i, who := range data.Models {
		configs[i] = &bench.Configuration{Model: who.config.Model, Effort: who.Effort, Results: who.results}
		if slices.ContainsFunc(data.Boards, func(on contest) bool { return on.Marks[i]&otherEffort != 0 }) {
			configs[i].Effort, mixed = bench.EffortDefault, true
		}
	}
	c, err := chart.Compare(d.Snapshot, configs)
	if err == nil && mixed {
		c.Notes = append(c.Notes, "Each model is at its best-ranked effort, or at another where a board has not run that one.")
	}
	return c, err
}
