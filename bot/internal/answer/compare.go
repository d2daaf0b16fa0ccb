package answer

import (
	"context"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/names"
)

type compareData struct {
	Models []contender   `json:"models"`
	Boards []boardScores `json:"boards"`
}

// A contender is one of the models compared.
type contender struct {
	subject Subject
	config  *bench.Configuration
	configRef
	Index      bench.Num         `json:"index"`
	Calibrated bench.Num         `json:"calibrated"`
	Coverage   int               `json:"coverage"`
	Price      bench.Num         `json:"price"` // the 3:1 blend
	Wins       int               `json:"wins"`
	Marks      leaderboard.Marks `json:"marks"`
}

// boardScores is the contenders' results on one board, in their order.
type boardScores struct {
	Board  string              `json:"board"`
	Scores []bench.Num         `json:"scores"`
	Marks  []leaderboard.Marks `json:"marks"`
}

const (
	boardsPerPage = 15
	summaryRows   = 11 // of the first page, which leaves room for a few boards
)

// Compare sets models, or two snapshots of one, side by side on the boards that they share.
func (svc *Service) Compare(ctx context.Context, q Question) (Answer, error) {
	c, err := q.Args.Compare()
	if err != nil {
		return Answer{}, err
	}
	if pair, ok := svc.snapshotsNamed(c.Names); ok {
		return svc.compareSnapshots(q, c, pair)
	}
	commandFor := func(names []string) string { return compareOn(c.On, names) }
	subjects, words, err := svc.rivals(c.Names, commandFor)
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, commandFor(words))
	data := compareData{Boards: []boardScores{}}
	var titles []string
	var entrants []leaderboard.Entrant
	for _, subject := range subjects {
		who := rb.contender(subject)
		data.Models, titles = append(data.Models, who), append(titles, subject.title())
		entrants = append(entrants, leaderboard.Entrant{Configuration: who.config, AnyEffort: subject.Effort == ""})
	}
	compared := leaderboard.Compare(entrants, c.On)
	for i, wins := range compared.Wins {
		data.Models[i].Wins = wins
	}
	for _, on := range compared.Boards {
		data.Boards = append(data.Boards, newBoardScores(on))
	}
	rb.Title = strings.Join(titles, " vs ") + around(" on ", categoryName(c.On), "")
	rb.better(data.Models, c.On)
	rb.wins(data.Models, compared)
	shown := compared.Boards
	if rb.paged || c.Page > 1 {
		shown = paginateAfter(rb, shown, c.Page, boardsPerPage, summaryRows)
	}
	if rb.page == 1 {
		rb.sideBySide(data.Models)
		for _, subject := range subjects {
			rb.lines(subject.otherDeal())
		}
	}
	rb.boardTable(data.Models, shown)
	if rb.page == 1 && len(shown) > 0 {
		rb.attach(ctx, "compare", svc.picture(rb.command, func() (*chart.Chart, error) { return chart.Compare(svc.Snapshot, compared) }))
	}
	return rb.done(data)
}

func compareCommand(names ...string) string { return "compare " + strings.Join(names, " vs ") }

// compareOn is compareCommand for the boards of one category, or all for "".
func compareOn(category bench.Category, names []string) string {
	return compareCommand(names...) + around(" on ", string(category), "")
}

// rivals finds two or more different configurations. "gpt-5 high vs low" names one model twice.
func (svc *Service) rivals(typed []string, retry func(names []string) string) (subjects []Subject, words []string, err error) {
	if len(typed) == 1 {
		typed = svc.splitModels(typed[0])
	}
	if len(typed) < 2 {
		return nil, nil, command.Error("Name at least two models, with vs between them.")
	}
	for i, name := range typed[1:] {
		if effort := names.ParseEffort(name); effort != "" {
			if before, err := svc.Find(typed[i], func(name string) string { return name }); err == nil {
				typed[i+1] = Subject{before.Model, effort, before.deal}.Words()
			}
		}
	}
	subjects, words, err = findEach(svc.findMeasured, typed, retry)
	for i, subject := range subjects {
		if slices.ContainsFunc(subjects[:i], func(other Subject) bool { return other.Model == subject.Model && other.config() == subject.config() }) {
			return nil, nil, Refuse("That names %s twice. Name two models, or two efforts of one.", subject.title())
		}
	}
	return subjects, words, err
}

// splitModels parts two names that no "vs" stands between, if there is just one way to.
func (svc *Service) splitModels(text string) []string {
	isModel := func(text string) bool { return svc.Finder.Find(text).Model != nil }
	cuts := slices.DeleteFunc(halves(text), func(half []string) bool { return !isModel(half[0]) || !isModel(half[1]) })
	if len(cuts) != 1 || isModel(text) {
		return []string{text}
	}
	return cuts[0]
}

// contender is the subject at the effort named, else at its best.
func (rb *replyBuilder) contender(subject Subject) contender {
	by := leaderboard.OfRanking(rb.ranking())
	c := subject.bestBy(by)
	return contender{
		subject: subject, config: c, configRef: refer(c),
		Index: c.Index, Calibrated: c.Calibrated.Score, Coverage: c.Coverage, Price: blended(c.Model),
		Marks: leaderboard.ModelMarks(c.Model) | rb.showsMeasure(by, c) | rb.showsPrice(c.Model.Price),
	}
}

func newBoardScores(on leaderboard.BoardComparison) boardScores {
	scores := make([]bench.Num, len(on.Results))
	for i, r := range on.Results {
		if r != nil {
			scores[i] = bench.Some(r.Score)
		}
	}
	return boardScores{on.Board.ID, scores, on.Marks}
}
