package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
)

type resultData struct {
	Board  string       `json:"board"`
	Effort bench.Effort `json:"effort"`
	Rank   int          `json:"rank"`
	runData
	Origin bench.Origin `json:"origin"`
	Marks  marks        `json:"marks"`
	Others []runData    `json:"other_runs,omitempty"`
}

type runData struct {
	Score float64   `json:"score"`
	Label string    `json:"label"`
	Date  bench.Day `json:"date,omitempty"`
	URL   string    `json:"url"`
}

// report credits a result and returns its JSON.
func (s *sheet) report(r *bench.Result) resultData {
	s.credit(r.Board.Source)
	run := func(row *bench.Row) runData {
		return runData{row.Score, row.Label, row.Date, cmp.Or(row.URL, r.Board.URL)}
	}
	data := resultData{Board: r.Board.ID, Effort: r.Configuration.Effort, Rank: r.Rank, runData: run(r.Row), Origin: r.Board.Origin, Marks: resultMarks(r)}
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
		slices.SortStableFunc(results[from:], func(a, b *bench.Result) int { return byUsefulness(a.Board, b.Board) })
	}
	return results
}

// byUsefulness puts first the boards that are live, weigh most, and have tested the most models.
func byUsefulness(a, b *bench.Board) int {
	worth := func(b *bench.Board) float64 {
		if b.Frozen {
			return -1
		}
		return b.Weight
	}
	return cmp.Or(cmp.Compare(worth(b), worth(a)), len(b.Results)-len(a.Results))
}

// results lists results under a heading for each effort.
func (s *sheet) results(results []*bench.Result) []resultData {
	data := []resultData{}
	var lines []message.Line
	for i, r := range results {
		data = append(data, s.report(r))
		lines = append(lines, resultLine(r))
		if c := r.Configuration; i+1 == len(results) || results[i+1].Configuration != c {
			s.bullets("Results"+whichEffort(c), lines)
			lines = nil
		}
	}
	return data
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
		{Text: dotted(resultMarks(r).aside()+" · "+boardRank(r), mediaPrice(r.Row), command.If(r.Board.Frozen, "frozen"), around("other runs ", strings.Join(runs, ", "), ""))},
	}
}

func boardRank(r *bench.Result) string {
	return "#" + positive(r.Rank) + " of " + positive(len(r.Board.Results))
}

func mediaPrice(r *bench.Row) string {
	return around("", some(r.Detail(bench.PricePerImage), message.USD), " per 1,000 images") +
		around("", some(r.Detail(bench.PricePerVideo), message.USD), " a minute")
}

type provenanceData struct {
	Model   string         `json:"model"`
	On      string         `json:"on"`
	Results []resultData   `json:"results,omitempty"`
	Price   *bench.Price   `json:"price,omitempty"`
	Speed   []bench.Origin `json:"speed,omitempty"`
}

const tracesPerPage = 3

// provenance traces a figure to what the sources said: link, date, label, fetch and payload.
func (d *Service) provenance(q Question, subject Subject, m command.Model) (Answer, error) {
	commandFor := func(id string) string { return command.Join("model", subject.words(), "on", id) }
	on, evidence, ok := d.evidence(subject, m.On)
	if !ok {
		return Answer{}, d.unknownFigure(m.On, commandFor)
	}
	s := d.sheet(q, commandFor(on.ID))
	s.Title = subject.Name + ": sources of " + on.Name
	s.shows(evidence)
	data := provenanceData{Model: subject.ID, On: on.ID, Price: evidence.Price, Speed: evidence.Speed}
	for _, r := range all(s, evidence.Results, m.Page, tracesPerPage) {
		data.Results = append(data.Results, s.report(r))
		s.traceResult(r)
	}
	if evidence.Price != nil {
		s.lines("", subject.otherDeal())
		s.tracePrice(subject.Model)
	}
	for _, c := range subject.configs() {
		if len(evidence.Speed) > 0 && c.Speed.TokensPerSecond.OK {
			s.traceSpeed(c)
		}
	}
	if len(s.Blocks) == 0 {
		s.say("No source gives %s for %s.", on.Name, subject.Name)
	}
	s.button("About "+subject.Name, "model", subject.words())
	return s.done(data)
}

// evidence gathers what stands behind a category, a board or a measure.
func (d *Service) evidence(subject Subject, word string) (on Named, all measure.Evidence, ok bool) {
	var of func(*bench.Configuration) measure.Evidence
	if category, isCategory := command.Category(word); isCategory {
		on = Named{string(category), categoryName(category)}
		of = func(c *bench.Configuration) measure.Evidence {
			return measure.Evidence{Results: inCategory(c, category)}
		}
	} else if b := d.board(word); b != nil {
		on, of = Named{b.ID, b.Name}, measure.OfBoard(b).Evidence
	} else if m, isMeasure := measure.Find(d.Snapshot, word); !isMeasure {
		return on, all, false
	} else if on, of = (Named{m.ID, measureName(m)}), m.Evidence; isCost(m) || m.ID == "value" {
		all.Price = subject.Price
	}
	for _, c := range subject.configs() {
		e := of(c)
		all.Results, all.Speed = append(all.Results, e.Results...), append(all.Speed, e.Speed...)
	}
	return on, all, true
}

func (s *sheet) traceResult(r *bench.Result) {
	b := r.Board
	interval := command.If(r.Low.OK && r.High.OK, "95% interval "+message.Score(b, r.Low.V)+" to "+message.Score(b, r.High.V))
	var details []string
	for _, d := range r.Details {
		details = append(details, humanize.CommafWithDigits(d.Value, 2)+" "+string(d.Kind))
	}
	lines := []message.Line{
		labelled("Score", dotted(message.Score(b, r.Score)+resultMarks(r).aside(), boardRank(r), interval,
			around("standardised ", some(r.Standard, tenths), ""), r.Note)),
		labelled("Details", dotted(details...)+command.If(r.Detail(bench.AttemptCost).OK, " (that cost is not a token price)")),
		rawLabel(r.Label),
		labelled("Dated", cmp.Or(around("", string(r.Date), " by the source"), around("not by the source; first seen ", string(r.Seen), ""))),
		append(labelled("Board", aboutBoard(b)+" · "), message.Span{Text: "see the result", URL: r.Link()}),
	}
	lines = append(lines, s.originLines(b.Origin)...)
	const mostRuns = 8
	for i, other := range r.Others {
		if s.paged && i == mostRuns {
			lines = append(lines, message.Textf("… and %s.", message.Count(len(r.Others)-i, "lower run")))
			break
		}
		lines = append(lines, append(labelled("Other run", dotted(message.Score(b, other.Score), string(other.Date), other.Note)+" · "),
			message.Span{Text: other.Label, URL: other.URL}))
	}
	s.lines(b.Name+atEffort(r.Configuration), lines...)
}

func rawLabel(label string) message.Line {
	if label == "" {
		return nil
	}
	return message.Line{{Text: "Label", Bold: true}, {Text: " "}, {Text: label, Code: true}}
}

// originLines say when and where the bytes were fetched, and how to see them as they were.
func (s *sheet) originLines(o bench.Origin) []message.Line {
	if o.Payload == "" {
		return nil
	}
	s.credit(o.Source)
	return []message.Line{
		append(labelled("Fetched", moment(o.Fetched)+" from "), message.Span{Text: s.sourceName(o.Source), URL: o.URL}),
		{{Text: "Payload", Bold: true}, {Text: " "}, {Text: "benchwatch payload " + o.Payload, Code: true}},
	}
}

func (s *sheet) tracePrice(m *bench.Model) {
	p := cmp.Or(m.ListPrice, m.Price)
	s.lines("", slices.Concat(s.priceLines(m), []message.Line{rawLabel(p.Label)}, s.originLines(p.Origin))...)
	for _, check := range p.Checks {
		s.credit(check.Origin.Source)
		verdict := cmp.Or(command.If(check.Contradicts, "contradicts the list price"), "does not contradict the list price")
		s.lines("Cross-check: "+s.sourceName(check.Origin.Source),
			slices.Concat([]message.Line{labelled("Price", dotted(message.Rates(check.Rates), verdict)), rawLabel(check.Label)}, s.originLines(check.Origin))...)
	}
}

func (s *sheet) traceSpeed(c *bench.Configuration) {
	lines := []message.Line{s.speedLine(c)}
	for _, origin := range c.SpeedOrigins {
		lines = append(lines, s.originLines(origin)...)
	}
	s.lines("", lines...)
}
