package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

type modelData struct {
	Model          string       `json:"model"`
	Name           string       `json:"name"`
	Lab            bench.Lab    `json:"lab"`
	AutoDetected   bool         `json:"auto_detected"`
	Open           bool         `json:"open"`
	Embedding      bool         `json:"embedding,omitempty"`
	Released       bench.Day    `json:"released,omitempty"`
	Context        int          `json:"context,omitempty"`
	Deprecated     bool         `json:"deprecated"`
	Retires        bench.Day    `json:"retires,omitempty"`
	Rank           int          `json:"rank,omitempty"`
	CalibratedRank int          `json:"calibrated_rank,omitempty"`
	Price          *price.JSON  `json:"price"`
	Efforts        []effortData `json:"efforts"`
	Results        []resultData `json:"results"` // all, or in the list of results those of the page
	price.EndJSON
}

type effortData struct {
	Effort      bench.Effort `json:"effort"`
	Index       bench.Num    `json:"index"`
	Coverage    int          `json:"coverage"`
	Calibrated  bench.Num    `json:"calibrated"`
	Low         bench.Num    `json:"calibrated_low"`
	High        bench.Num    `json:"calibrated_high"`
	Provisional bool         `json:"provisional"`
	Quality     bench.Num    `json:"quality"`
	Value       bench.Num    `json:"value"`
	Reliability bench.Num    `json:"reliability"`
	Speed       bench.Speed  `json:"speed"`
}

const resultsPerPage = 10

// Model gives a model's card, its results or its efforts, or traces one of its figures to the source.
func (svc *Service) Model(_ context.Context, q Question) (Answer, error) {
	m, err := q.Args.Model()
	if err != nil {
		return Answer{}, err
	}
	name, part := m.Part()
	if p, ok := svc.embedding(name); ok {
		return svc.embeddingCard(q, p)
	}
	commandFor := func(name string) string {
		return command.Join("model", name, cmp.Or(around("on ", m.On, ""), string(part)))
	}
	subject, err := svc.findMeasured(name, commandFor)
	if err != nil {
		return Answer{}, err
	}
	if m.On != "" {
		return svc.provenance(q, subject, m)
	}
	rb := svc.newReply(q, commandFor(subject.Words()))
	rb.Title = dotted(subject.title(), subject.Lab.Name)
	results := usefulFirst(subject.configs())
	switch part {
	case command.Results:
		results = rb.resultsPage(subject, results, m.Page)
	case command.Efforts:
		rb.scores(subject)
	default:
		rb.card(subject)
	}
	rb.namesakes(subject.Model, commandFor)
	if part != command.Card {
		rb.button("About "+subject.Name, "model", subject.Words())
	}
	rb.more("the model's page", modelPage(subject.Model))
	if rb.More.URL != "" {
		rb.Buttons = append(rb.Buttons, message.Button{Label: "Web page", URL: rb.More.URL})
	}
	data := describe(subject, svc.Snapshot.Date)
	for _, r := range results {
		data.Results = append(data.Results, resultJSON(r))
	}
	return rb.done(data)
}

func modelPage(m *bench.Model) string { return "/models/" + m.ID + "/" }

// resultsPage lists one page of a model's results, and returns them.
func (rb *replyBuilder) resultsPage(subject Subject, results []*bench.Result, page int) []*bench.Result {
	if len(results) == 0 {
		rb.say("No board has tested it yet.")
		return nil
	}
	rb.lines(lead(subject.title(), "has %s, the most telling first.", message.Count(len(results), "result")))
	shown := pageInChat(rb, results, page, resultsPerPage)
	rb.results(shown)
	rb.hint("Where a number is from:", command.Join("model", subject.ID, "on", shown[0].Board.ID))
	return shown
}

func describe(m Subject, today bench.Day) modelData {
	data := modelData{
		Model: m.ID, Name: m.Name, Lab: m.Lab, AutoDetected: !m.Known, Open: m.Open, Embedding: m.Embedding, Released: m.Released, Context: m.Context,
		Deprecated: m.Deprecated, Retires: m.Retires, Rank: m.Rank, CalibratedRank: m.CalibratedRank, Price: price.ToJSON(m.Price), Efforts: []effortData{},
		Results: []resultData{}, EndJSON: price.ToEndJSON(m.Model, today),
	}
	for _, c := range m.configs() {
		low, high := c.Calibrated.Interval()
		data.Efforts = append(data.Efforts, effortData{c.Effort, c.Index, c.Coverage, c.Calibrated.Score, low, high, c.Calibrated.Provisional, c.Quality, c.Value, c.Reliability, c.Speed})
	}
	return data
}

// scores gives every score of a model: overall, by task, cross-checked and at each effort.
func (rb *replyBuilder) scores(subject Subject) {
	m := subject.Model
	rb.lines(append(rb.rankLines(subject), rb.speedLine(subject.timed()))...)
	if subject.CalibratedRank > 0 {
		rb.button("Why this rank", "why", subject.Words())
	}
	if c := subject.config(); c != nil {
		rb.lines(rb.taskLine(m), rb.qualityLine(subject))
		rb.crossChecks(c)
	}
	if subject.Effort == "" && len(m.Configurations) > 1 {
		rb.effortTable(subject.configs())
	}
}

func atEffort(c *bench.Configuration) string { return around(" at ", effortName(c), " effort") }

// whichEffort is atEffort, which also says so where some of the model's results state none.
func whichEffort(c *bench.Configuration) string {
	if c.Effort == bench.EffortDefault && len(c.Model.Configurations) > 1 {
		return " with no effort stated"
	}
	return atEffort(c)
}

// rankLines give the model's score and one rank, in the ranking that news follows, and then its other score.
func (rb *replyBuilder) rankLines(subject Subject) []message.Line {
	c := leaderboard.Calibrated.Best(subject.configs())
	if c == nil {
		return []message.Line{Labelled("Unranked:", unranked(subject.config()))}
	}
	e := c.Calibrated
	lines := []message.Line{Labelled("Score", dotted(
		message.Tenths(e.Score.V)+whichEffort(c)+rb.showsScore(c).Aside(), rb.overallRank(bench.Calibrated, c),
		"90% interval "+band(e.Low, e.High)+", rank range "+rankRange(e), message.Count(e.Boards, "board")))}
	if c := leaderboard.Index.Best(subject.configs()); c != nil {
		score := message.Tenths(c.Index.V) + " on " + message.Count(c.Coverage, "board") + whichEffort(c)
		lines = append(lines, Labelled("Index", dotted(score+rb.showsMeasure(leaderboard.Index, c).Aside(), rb.overallRank(bench.Index, c))))
	}
	return lines
}

// overallRank is empty unless news follows that ranking, and the model is ranked there by that configuration.
func (rb *replyBuilder) overallRank(by bench.Ranking, c *bench.Configuration) string {
	if by != rb.ranking() {
		return ""
	}
	table := rb.overall(by)
	row, _ := table.Find(c.Model)
	if row.Configuration != c {
		return ""
	}
	text := "#" + positive(row.Rank) + " of " + positive(len(table.Rows))
	if row.Moved() != 0 {
		text += fmt.Sprintf(" (#%d on %s)", row.Was, table.Since)
	}
	return text
}

func (rb *replyBuilder) speedLine(c *bench.Configuration) message.Line {
	if c == nil {
		return nil
	}
	return Labelled("Speed", dotted(
		message.Whole(c.Speed.TokensPerSecond.V)+" tokens/s"+atEffort(c)+rb.showsSpeed(c).Aside(),
		around("first token in ", some(c.Speed.FirstToken, seconds), ""), around("first answer in ", some(c.Speed.FirstAnswer, seconds), "")))
}

// taskLine gives the model's rank in every category that has it, best first.
func (rb *replyBuilder) taskLine(m *bench.Model) message.Line {
	tasks := leaderboard.Tasks(m)
	slices.SortStableFunc(tasks, func(a, b leaderboard.Task) int { return cmp.Compare(a.Rank, b.Rank) })
	var parts []string
	for _, t := range tasks {
		parts = append(parts, categoryName(t.Category)+" #"+positive(t.Rank))
	}
	return Labelled("By task", strings.Join(parts, ", "))
}

func (rb *replyBuilder) qualityLine(subject Subject) message.Line {
	i := slices.IndexFunc(subject.configs(), func(c *bench.Configuration) bool { return c.Quality.OK })
	if i < 0 {
		return nil
	}
	c := subject.configs()[i]
	return Labelled("Quality", dotted(message.Tenths(c.Quality.V)+atEffort(c)+rb.shows(leaderboard.Quality.Evidence(c)).Aside(),
		around("Value ", some(c.Value, message.Tenths), " at "+some(c.ValuePrice.USD, message.USD)+" blended "+c.ValuePrice.Mix),
		around("Factual reliability ", some(c.Reliability, message.Tenths), "")))
}

func (rb *replyBuilder) crossChecks(c *bench.Configuration) {
	var line message.Line
	for _, check := range c.CrossChecks {
		r := check.Result
		rb.credit(r.Board.Source)
		caveats := leaderboard.ResultMarks(r).Words()
		if check.Note != "" {
			caveats = append(caveats, check.Note)
		}
		line = append(line, message.Span{Text: r.Board.Name, URL: r.Link()},
			message.Span{Text: " " + message.Score(r.Board, r.Score) + around(" (", strings.Join(caveats, ", "), ")")}, message.Span{Text: " · "})
	}
	if line == nil {
		return
	}
	line[len(line)-1].Text = around(" · DeepSWE cross-check ", some(c.DeepSWE, message.Tenths), " of 100")
	rb.section("Cross-checks"+atEffort(c), slices.DeleteFunc(line, func(span message.Span) bool { return span.Text == "" }))
}

func (rb *replyBuilder) effortTable(configs []*bench.Configuration) {
	tabulate(rb, "Efforts", configs,
		text("Effort", 0, func(c *bench.Configuration) string { return string(c.Effort) }),
		number("Score", 0, message.Tenths, func(c *bench.Configuration) bench.Num { return c.Calibrated.Score }),
		number("±", 0, message.Whole, func(c *bench.Configuration) bench.Num { return c.Calibrated.Margin() }),
		figure("Results", 0, func(c *bench.Configuration) string { return strconv.Itoa(len(c.Results)) }),
		number("Quality", 2, message.Tenths, func(c *bench.Configuration) bench.Num { return c.Quality }),
		number("Value", 3, message.Tenths, func(c *bench.Configuration) bench.Num { return c.Value }),
		number("Tok/s", 1, message.Whole, func(c *bench.Configuration) bench.Num { return c.Speed.TokensPerSecond }),
		text("", 0, func(c *bench.Configuration) string {
			return rb.symbols(rb.showsScore(c) | rb.showsSpeed(c))
		}))
}
