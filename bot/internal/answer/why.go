package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/score"
)

type whyData struct {
	configRef
	By          bench.Ranking `json:"by"`
	Calibrated  bench.Num     `json:"calibrated"`
	Low         bench.Num     `json:"calibrated_low"`
	High        bench.Num     `json:"calibrated_high"`
	Provisional bool          `json:"provisional"`
	Lifts       []whyLift     `json:"lifts"` // of the model's results at every effort, the greatest first

	Index      bench.Num     `json:"index"`
	Coverage   int           `json:"coverage"`
	Mean       bench.Num     `json:"mean"` // of the categories
	Categories []whyCategory `json:"categories"`

	Since            bench.Day `json:"since,omitempty"`
	IndexBefore      bench.Num `json:"index_before"`
	CalibratedBefore bench.Num `json:"calibrated_before"`
	Changed          []string  `json:"changed"` // the boards with a new or changed result since then
}

type whyLift struct {
	result  *bench.Result
	Board   string       `json:"board"`
	Effort  bench.Effort `json:"effort"`
	Score   float64      `json:"score"`
	Implied float64      `json:"implied"` // the calibrated score that it points to by itself
	Lift    float64      `json:"lift"`    // what it adds to that effort's score
}

// How many results are shown on each side.
const (
	terminalLifts = 5
	chatLifts     = 3
)

// Why explains a configuration's score, and what has moved it.
func (svc *Service) Why(_ context.Context, q Question) (Answer, error) {
	w, err := q.Args.Why()
	if err != nil {
		return Answer{}, err
	}
	by := cmp.Or(w.By, svc.ranking())
	commandFor := func(name string) string { return command.Join("why", name, svc.byWords(by)) }
	subject, err := svc.findMeasured(w.Name, commandFor)
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, commandFor(subject.Words()))
	c := subject.bestBy(leaderboard.OfRanking(by))
	data := whyData{
		configRef: refer(c), By: by, Calibrated: c.Calibrated.Score, Provisional: c.Calibrated.Provisional, Lifts: liftsOf(c),
		Index: c.Index, Coverage: c.Coverage, Categories: []whyCategory{}, Changed: []string{},
	}
	data.Low, data.High = c.Calibrated.Interval()
	data.addIndex(c)
	if by == bench.Index {
		rb.whyIndex(subject, c, w.Page, &data)
	} else {
		rb.whyCalibrated(subject, c, &data)
	}
	return rb.done(data)
}

func liftsOf(c *bench.Configuration) []whyLift {
	lifts := []whyLift{}
	for _, r := range leaderboard.Calibrated.Evidence(c).Results {
		lifts = append(lifts, whyLift{r, r.Board.ID, r.Configuration.Effort, r.Score, r.Implied, r.Lift})
	}
	slices.SortStableFunc(lifts, func(a, b whyLift) int { return cmp.Compare(b.Lift, a.Lift) })
	return lifts
}

func (rb *replyBuilder) whyCalibrated(subject Subject, c *bench.Configuration, data *whyData) {
	e := c.Calibrated
	rb.button("All results", "model", subject.Words(), string(command.Results))
	if !e.Score.OK {
		rb.Title = "Why " + c.Name() + " has no score"
		rb.say("%s", unranked(c))
		return
	}
	rb.Title = "Why " + c.Name() + " scores " + message.Tenths(e.Score.V)
	lines := []message.Line{liftLead(c, data.Lifts), message.Textf("It rests on %s from %s%s. Its 90%% interval is %s, which spans ranks %s.",
		message.Count(e.Boards, "board"), message.Count(c.Model.Publishers, "publisher"), rb.showsScore(c).Aside(), band(e.Low, e.High), rankRange(e))}
	if e.Provisional {
		lines = append(lines, message.Textf("Until %d publishers and %d boards have tested it, the score is provisional and leans toward the models that it was tested with.",
			score.MinPublishers, score.MinBoards))
	}
	if e.HeldBack >= 0.05 {
		lines = append(lines, message.Textf("It is %s lower than its results suggest: one result, or its own lab's, cannot take the lead.", message.Tenths(e.HeldBack)))
	}
	rb.lines(lines...)
	rb.whatMoved(bench.Calibrated, c, data)

	split := sort.Search(len(data.Lifts), func(i int) bool { return data.Lifts[i].Lift < 0 })
	lowering := slices.Clone(data.Lifts[split:])
	slices.Reverse(lowering)
	rb.liftTable("Lift it most", c, data.Lifts[:split])
	rb.liftTable("Lower it most", c, lowering)
	rb.note("Alone is the score that a result points to, and Effect how far it moves the score at its effort.")
	rb.button("Trend", "trend", subject.ID)
}

func (rb *replyBuilder) liftTable(title string, c *bench.Configuration, lifts []whyLift) {
	shown := terminalLifts
	if rb.paged {
		shown = chatLifts
	}
	tabulate(rb, title, lifts[:min(len(lifts), shown)],
		text("Board", 0, func(l whyLift) string { return l.result.Board.Name }),
		text("Effort", 2, func(l whyLift) string { return effortName(l.result.Configuration) }),
		figure("Result", 0, func(l whyLift) string { return message.Score(l.result.Board, l.Score) }),
		figure("Alone", 1, func(l whyLift) string { return message.Whole(l.Implied) }),
		figure("Effect", 0, func(l whyLift) string { return fmt.Sprintf("%+.2f", l.Lift) }),
		text("", 0, func(l whyLift) string {
			return rb.symbols(leaderboard.ResultMarks(l.result) | leaderboard.OtherEffort.When(l.result.Configuration != c))
		}))
}

// unranked says why a configuration, which may be nil, has no calibrated score.
func unranked(c *bench.Configuration) string {
	switch {
	case c == nil || len(c.Results) == 0:
		return "No board has tested it yet."
	case c.Model.Media:
		return "Image and video models are ranked apart from language models."
	}
	return fmt.Sprintf("None of its results%s counts: a score needs an independent one, on a board that has a weight and %d models.", atEffort(c), score.MinModels)
}

const (
	nothingChanged = "Its own results have not changed."
	boardsChanged  = "It has no new result: the boards that count have changed."
)

// whatMoved compares with last week, which is known only for a model's best configuration.
func (rb *replyBuilder) whatMoved(by bench.Ranking, c *bench.Configuration, data *whyData) {
	since := rb.Snapshot.Since
	if since == "" {
		rb.lines(Labelled("No history yet:", "this is the first day."))
		return
	}
	measure := leaderboard.OfRanking(by)
	changed := slices.DeleteFunc(measure.Evidence(c).Results, func(r *bench.Result) bool { return r.Seen <= since })
	slices.SortStableFunc(changed, func(a, b *bench.Result) int { // a board's best result first, to stand for it
		return cmp.Or(leaderboard.ByUsefulness(a.Board, b.Board), cmp.Compare(b.Percentile, a.Percentile))
	})
	data.Since = since
	changed = slices.CompactFunc(changed, func(a, b *bench.Result) bool { return a.Board == b.Board })
	for _, r := range changed {
		data.Changed = append(data.Changed, r.Board.ID)
	}
	move, cause := "", nothingChanged
	if row, _ := rb.overall(by).Find(c.Model); row.Configuration == c {
		before := rb.Snapshot.Before[c.Model.ID]
		data.IndexBefore, data.CalibratedBefore = before.Index, before.Calibrated
		move, cause = movement(by, row, before)
	}
	if len(changed) > 0 {
		cause = "New or changed: " + listResults(changed) + "."
	}
	rb.lines(Labelled("Since "+string(since)+":", command.Join(move, cause)))
}

// movement says how a row has moved, and the cause if none of its own results is new.
func movement(by bench.Ranking, row leaderboard.Row, before bench.Point) (move, cause string) {
	was, _ := before.Standing(by)
	if !was.OK {
		return fmt.Sprintf("newly ranked, at #%d.", row.Rank), boardsChanged
	}
	from, to := message.Tenths(was.V), message.Tenths(row.Score)
	parts := []string{strings.ToLower(heading(leaderboard.OfRanking(by))) + " " + fromTo(from, to), "rank " + fromTo("#"+positive(row.Was), "#"+positive(row.Rank))}
	if by == bench.Index {
		parts = append(parts, "boards "+fromTo(positive(before.Coverage), positive(row.Coverage)))
	}
	move = dotted(parts...) + "."
	switch {
	case by == bench.Index && before.Coverage != row.Coverage:
		return move, boardsChanged
	case row.Moved() != 0 || from != to:
		return move, "Its own results have not changed: other models' results moved it."
	}
	return move, nothingChanged
}

func fromTo(from, to string) string {
	if from == to {
		return "still " + to
	}
	return from + " → " + to
}

func listResults(results []*bench.Result) string {
	const most = 5
	var parts []string
	for _, r := range results {
		parts = append(parts, r.Board.Name+" "+message.Score(r.Board, r.Score))
	}
	return message.ListFirst(most, parts)
}

// liftLead names the results that move a score most. The lifts come greatest first.
func liftLead(c *bench.Configuration, lifts []whyLift) message.Line {
	var moves []string
	if len(lifts) > 0 && lifts[0].Lift > 0 {
		moves = append(moves, "lifted most by "+lifts[0].result.Board.Name)
	}
	if last := len(lifts) - 1; last >= 0 && lifts[last].Lift < 0 {
		moves = append(moves, "lowered most by "+lifts[last].result.Board.Name)
	}
	return Labelled(c.Name(), around("is ", message.List(moves), "."))
}
