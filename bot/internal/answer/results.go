package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

type resultData struct {
	Board  string       `json:"board"`
	Effort bench.Effort `json:"effort"`
	Rank   int          `json:"rank,omitempty"`
	runData
	Origin bench.Origin      `json:"origin"`
	Marks  leaderboard.Marks `json:"marks"`
	Others []runData         `json:"other_runs,omitempty"`
}

type runData struct {
	Score float64   `json:"score"`
	Label string    `json:"label"`
	Date  bench.Day `json:"date,omitempty"`
	URL   string    `json:"url"`
}

func resultJSON(r *bench.Result) resultData {
	run := func(row *bench.Row) runData {
		return runData{row.Score, row.Label, row.Date, cmp.Or(row.URL, r.Board.URL)}
	}
	data := resultData{Board: r.Board.ID, Effort: r.Configuration.Effort, Rank: r.Rank, runData: run(r.Row), Origin: r.Board.Origin, Marks: leaderboard.ResultMarks(r)}
	for _, other := range r.Others {
		data.Others = append(data.Others, run(other))
	}
	return data
}

// usefulFirst lists the results of each configuration in turn, by the usefulness of their boards.
func usefulFirst(configs []*bench.Configuration) []*bench.Result {
	var results []*bench.Result
	for _, c := range configs {
		from := len(results)
		results = append(results, c.Results...)
		slices.SortStableFunc(results[from:], func(a, b *bench.Result) int { return leaderboard.ByUsefulness(a.Board, b.Board) })
	}
	return results
}

// results lists results under a heading for each effort.
func (rb *replyBuilder) results(results []*bench.Result) {
	var lines []message.Line
	for i, r := range results {
		rb.credit(r.Board.Source)
		lines = append(lines, resultLine(r))
		if c := r.Configuration; i+1 == len(results) || results[i+1].Configuration != c {
			rb.bullets("Results"+whichEffort(c), lines)
			lines = nil
		}
	}
}

func resultLine(r *bench.Result) message.Line {
	const mostRuns = 3
	var runs []string
	for _, other := range r.Others[:min(len(r.Others), mostRuns)] {
		runs = append(runs, message.Score(r.Board, other.Score))
	}
	if more := len(r.Others) - mostRuns; more > 0 {
		runs = append(runs, fmt.Sprintf("%d more", more))
	}
	return message.Line{
		{Text: r.Board.Name, URL: r.Link()}, {Text: " "}, {Text: message.Score(r.Board, r.Score), Bold: true},
		{Text: dotted(leaderboard.ResultMarks(r).Aside()+" · "+boardRank(r), mediaPrice(r.Row), boardState(r.Board), around("other runs ", strings.Join(runs, ", "), ""))},
	}
}

// boardState says why a board takes no new results, if it takes none.
func boardState(b *bench.Board) string {
	switch {
	case b.Retired && b.SupersededBy != "":
		return "superseded board"
	case b.Retired:
		return "retired board"
	case b.Frozen:
		return "no longer updated"
	}
	return ""
}

// boardRank is the model's rank on the result's board. A rank that another effort earned stands beside that effort's score.
func boardRank(r *bench.Result) string {
	if r.SelfReported {
		return "unranked"
	}
	text := "#%d of %d"
	if r.Rank > 0 {
		return fmt.Sprintf(text, r.Rank, r.Board.Ranked)
	}
	best := leaderboard.ModelResult(r.Configuration.Model, r.Board)
	return "its best is " + message.Score(r.Board, best.Score) + whichEffort(best.Configuration) + ", " + fmt.Sprintf(text, best.Rank, r.Board.Ranked)
}

func mediaPrice(r *bench.Row) string {
	return around("", some(r.Detail(bench.PricePerImage), message.USD), " per 1,000 images") +
		around("", some(r.Detail(bench.PricePerVideo), message.USD), " a minute")
}

type provenanceData struct {
	Model   string         `json:"model"`
	On      string         `json:"on"`
	Results []resultData   `json:"results,omitempty"`
	Price   *price.JSON    `json:"price,omitempty"`
	Speed   []bench.Origin `json:"speed,omitempty"`
}

const tracesPerPage = 3

// provenance traces a figure to what the sources said: link, date, label, fetch and payload.
func (svc *Service) provenance(q Question, subject Subject, m command.Model) (Answer, error) {
	commandFor := func(id string) string { return command.Join("model", subject.words(), "on", id) }
	on, evidence, ok := svc.evidence(subject, m.On)
	if !ok {
		return Answer{}, svc.unknownFigure(m.On, commandFor)
	}
	rb := svc.newReply(q, commandFor(on.ID))
	rb.Title = subject.Name + ": sources of " + on.Name
	rb.shows(evidence)
	data := provenanceData{Model: subject.ID, On: on.ID, Price: price.ToJSON(evidence.Price), Speed: evidence.Speed}
	for _, r := range all(rb, evidence.Results, m.Page, tracesPerPage) {
		rb.credit(r.Board.Source)
		data.Results = append(data.Results, resultJSON(r))
		rb.traceResult(r)
	}
	if evidence.Price != nil {
		rb.lines("", subject.otherDeal())
		rb.tracePrice(subject.Model)
	}
	for _, c := range subject.configs() {
		if len(evidence.Speed) > 0 && c.Speed.TokensPerSecond.OK {
			rb.traceSpeed(c)
		}
	}
	if len(rb.Blocks) == 0 {
		rb.say("No source gives %s for %s.", on.Name, subject.Name)
	}
	rb.button("About "+subject.Name, "model", subject.words())
	return rb.done(data)
}

// evidence gathers what stands behind a category, a board or a measure.
func (svc *Service) evidence(subject Subject, word string) (on Named, all leaderboard.Evidence, ok bool) {
	m, ok := leaderboard.Find(svc.Snapshot, word)
	if category, isCategory := command.Category(word); isCategory {
		m = leaderboard.OfCategory(category)
	} else if b := svc.board(word); b != nil {
		m = leaderboard.OfBoard(b)
	} else if !ok {
		return on, all, false
	}
	if isCost(m) || m.ID == leaderboard.Value.ID {
		all.Price = subject.Price
	}
	for _, c := range subject.configs() {
		all = all.And(m.Evidence(c))
	}
	return Named{m.ID, measureName(m)}, all, true
}

func (rb *replyBuilder) traceResult(r *bench.Result) {
	b := r.Board
	var interval string
	if r.Low.OK && r.High.OK {
		interval = positive(b.IntervalLevel()) + "% interval " + message.Score(b, r.Low.V) + " to " + message.Score(b, r.High.V)
	}
	var details []string
	for _, d := range r.Details {
		details = append(details, humanize.CommafWithDigits(d.Value, 2)+" "+string(d.Kind))
	}
	var costNote string
	if r.Detail(bench.AttemptCost).OK {
		costNote = " (that cost is not a token price)"
	}
	lines := []message.Line{
		labelled("Score", dotted(message.Score(b, r.Score)+leaderboard.ResultMarks(r).Aside(), boardRank(r), interval,
			around("standardised ", some(r.Standard, message.Tenths), ""), r.Note)),
		labelled("Details", dotted(details...)+costNote),
		rawLabel(r.Label),
		labelled("Dated", cmp.Or(around("", string(r.Date), " by the source"), around("not by the source; first seen ", string(r.Seen), ""))),
		append(labelled("Board", aboutBoard(b)+" · "), message.Span{Text: "see the result", URL: r.Link()}),
	}
	lines = append(lines, rb.originLines(b.Origin)...)
	const mostRuns = 8
	for i, other := range r.Others {
		if rb.paged && i == mostRuns {
			lines = append(lines, message.Textf("… and %s.", message.Count(len(r.Others)-i, "lower run")))
			break
		}
		lines = append(lines, append(labelled("Other run", dotted(message.Score(b, other.Score), string(other.Date), other.Note)+" · "),
			message.Span{Text: other.Label, URL: other.URL}))
	}
	rb.lines(b.Name+atEffort(r.Configuration), lines...)
}

func rawLabel(label string) message.Line {
	if label == "" {
		return nil
	}
	return message.Line{{Text: "Label", Bold: true}, {Text: " "}, {Text: label, Code: true}}
}

// originLines say when and where the bytes were fetched, and how to see them as they were.
func (rb *replyBuilder) originLines(o bench.Origin) []message.Line {
	if o.Payload == "" {
		return nil
	}
	rb.credit(o.Source)
	return []message.Line{
		append(labelled("Fetched", message.Moment(o.Fetched)+" from "), message.Span{Text: rb.sourceName(o.Source), URL: o.URL}),
		{{Text: "Payload", Bold: true}, {Text: " "}, {Text: "benchwatch payload " + o.Payload, Code: true}},
	}
}

func (rb *replyBuilder) tracePrice(m *bench.Model) {
	p := cmp.Or(m.ListPrice, m.Price)
	rb.lines("", slices.Concat(rb.priceLines(m), []message.Line{rawLabel(p.Label)}, rb.originLines(p.Origin))...)
	for _, check := range p.Checks {
		rb.credit(check.Origin.Source)
		verdict := "does not contradict the list price"
		if check.Contradicts {
			verdict = "contradicts the list price"
		}
		rb.lines("Cross-check: "+rb.sourceName(check.Origin.Source),
			slices.Concat([]message.Line{labelled("Price", dotted(message.Rates(check.Rates), verdict)), rawLabel(check.Label)}, rb.originLines(check.Origin))...)
	}
}

func (rb *replyBuilder) traceSpeed(c *bench.Configuration) {
	lines := []message.Line{rb.speedLine(c)}
	for _, origin := range c.SpeedOrigins {
		lines = append(lines, rb.originLines(origin)...)
	}
	rb.lines("", lines...)
}
