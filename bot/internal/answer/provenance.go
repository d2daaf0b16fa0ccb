package answer

import (
	"cmp"
	"slices"

	"github.com/dustin/go-humanize"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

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
	commandFor := func(id string) string { return command.Join("model", subject.Words(), "on", id) }
	on, evidence, ok := svc.evidence(subject, m.On)
	if !ok {
		return Answer{}, svc.unknownFigure(m.On, commandFor)
	}
	rb := svc.newReply(q, commandFor(on.ID))
	rb.Title = subject.Name + ": sources of " + on.Name
	rb.shows(evidence)
	data := provenanceData{Model: subject.ID, On: on.ID, Price: price.ToJSON(evidence.Price), Speed: evidence.Speed}
	for _, r := range pageInChat(rb, evidence.Results, m.Page, tracesPerPage) {
		rb.credit(r.Board.Source)
		data.Results = append(data.Results, resultJSON(r))
		rb.traceResult(r)
	}
	if evidence.Price != nil {
		rb.lines(subject.otherDeal())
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
	rb.button("About "+subject.Name, "model", subject.Words())
	return rb.done(data)
}

// evidence gathers what stands behind a category, a board or a measure.
func (svc *Service) evidence(subject Subject, word string) (on Named, all leaderboard.Evidence, ok bool) {
	m, ok := leaderboard.Find(svc.Snapshot, word)
	if category, isCategory := command.Category(word); isCategory {
		m = leaderboard.CalibratedIn(category)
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
		Labelled("Score", dotted(message.Score(b, r.Score)+leaderboard.ResultMarks(r).Aside(), boardRank(r), interval,
			around("standardised ", some(r.Standard, message.Tenths), ""), r.Note)),
		Labelled("Details", dotted(details...)+costNote),
		labelledCode("Label", r.Label),
		Labelled("Dated", cmp.Or(around("", string(r.Date), " by the source"), around("not by the source; first seen ", string(r.Seen), ""))),
		append(Labelled("Board", aboutBoard(b)+" · "), message.Span{Text: "see the result", URL: r.Link()}),
	}
	lines = append(lines, rb.originLines(b.Origin)...)
	const mostRuns = 8
	for i, other := range r.Others {
		if rb.paged && i == mostRuns {
			lines = append(lines, message.Textf("… and %s.", message.Count(len(r.Others)-i, "other run")))
			break
		}
		lines = append(lines, append(Labelled("Other run", dotted(message.Score(b, other.Score), string(other.Date), other.Note)+" · "),
			message.Span{Text: other.Label, URL: other.URL}))
	}
	rb.section(b.Name+atEffort(r.Configuration), lines...)
}

// originLines say when and where the bytes were fetched, and how to see them as they were.
func (rb *replyBuilder) originLines(o bench.Origin) []message.Line {
	if o.Payload == "" {
		return nil
	}
	rb.credit(o.Source)
	return []message.Line{
		append(Labelled("Fetched", message.Moment(o.Fetched)+" from "), message.Span{Text: rb.sourceName(o.Source), URL: o.URL}),
		labelledCode("Payload", "benchwatch payload "+o.Payload),
	}
}

func (rb *replyBuilder) tracePrice(m *bench.Model) {
	p := cmp.Or(m.ListPrice, m.Price)
	rb.lines(slices.Concat(rb.priceLines(m), []message.Line{labelledCode("Label", p.Label)}, rb.originLines(p.Origin))...)
	for _, check := range p.Checks {
		rb.credit(check.Origin.Source)
		verdict := "does not contradict the list price"
		if check.Contradicts {
			verdict = "contradicts the list price"
		}
		rb.section("Cross-check: "+rb.sourceName(check.Origin.Source),
			slices.Concat([]message.Line{Labelled("Price", dotted(message.Rates(check.Rates), verdict)), labelledCode("Label", check.Label)}, rb.originLines(check.Origin))...)
	}
}

func (rb *replyBuilder) traceSpeed(c *bench.Configuration) {
	lines := []message.Line{rb.speedLine(c)}
	for _, origin := range c.SpeedOrigins {
		lines = append(lines, rb.originLines(origin)...)
	}
	rb.lines(lines...)
}
