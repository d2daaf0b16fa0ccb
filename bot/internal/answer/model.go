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
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
)

type modelData struct {
	Model          string       `json:"model"`
	Name           string       `json:"name"`
	Lab            bench.Lab    `json:"lab"`
	AutoDetected   bool         `json:"auto_detected"`
	Open           bool         `json:"open"`
	Released       bench.Day    `json:"released,omitempty"`
	Context        int          `json:"context,omitempty"`
	Deprecated     bool         `json:"deprecated"`
	Retires        bench.Day    `json:"retires,omitempty"`
	Rank           int          `json:"rank,omitempty"`
	CalibratedRank int          `json:"calibrated_rank,omitempty"`
	Price          *bench.Price `json:"price"`
	Efforts        []effortData `json:"efforts"`
	Results        []resultData `json:"results"` // those of the page
}

type effortData struct {
	Effort      bench.Effort `json:"effort"`
	Index       bench.Num    `json:"index"`
	Coverage    int          `json:"coverage"`
	Calibrated  bench.Num    `json:"calibrated"`
	Quality     bench.Num    `json:"quality"`
	Value       bench.Num    `json:"value"`
	Reliability bench.Num    `json:"reliability"`
	Speed       bench.Speed  `json:"speed"`
}

const resultsPerPage = 10

// Model describes one model with every result, or traces one of its figures to the source.
func (d *Service) Model(_ context.Context, q Question) (Answer, error) {
	m, err := q.Args.Model()
	if err != nil {
		return Answer{}, err
	}
	commandFor := func(name string) string { return command.Join("model", name, around("on ", m.On, "")) }
	subject, err := d.findMeasured(m.Name, commandFor)
	if err != nil {
		return Answer{}, err
	}
	if m.On != "" {
		return d.provenance(q, subject, m)
	}
	s := d.sheet(q, commandFor(subject.words()))
	s.Title = dotted(subject.title(), subject.Lab.Name)
	results := all(s, usefulFirst(subject.configs()), m.Page, resultsPerPage)
	if s.page == 1 {
		s.overview(subject)
		s.lines("", subject.otherDeal())
	}
	s.namesakes(subject.Model, commandFor)
	data := describe(subject)
	data.Results = s.results(results)
	if len(results) > 0 {
		s.hint("A rank on a board counts every effort of every model. Where a number is from:", command.Join("model", subject.ID, "on", results[0].Board.ID))
	}
	s.modelButtons(subject)
	return s.done(data)
}

func describe(m Subject) modelData {
	data := modelData{
		Model: m.ID, Name: m.Name, Lab: m.Lab, AutoDetected: !m.Known, Open: m.Open, Released: m.Released, Context: m.Context,
		Deprecated: m.Deprecated, Retires: m.Retires, Rank: m.Rank, CalibratedRank: m.CalibratedRank, Price: m.Price, Efforts: []effortData{},
	}
	for _, c := range m.configs() {
		data.Efforts = append(data.Efforts, effortData{c.Effort, c.Index, c.Coverage, c.Calibrated.Score, c.Quality, c.Value, c.Reliability, c.Speed})
	}
	return data
}

func (s *sheet) overview(subject Subject) {
	m := subject.Model
	facts := dotted(around("Released ", string(m.Released), ""), around("", contextSize(m), " context"),
		command.If(m.Open, "open weights"), command.If(!m.Known, "auto-detected: nobody has reviewed this name"))
	var lines []message.Line
	if facts != "" {
		lines = append(lines, message.Text(facts))
	}
	lines = append(lines, s.retirement(m))
	for _, l := range m.Listings {
		s.credit(l.Source)
	}
	if m.Media {
		s.lines("", lines...)
		return
	}
	s.lines("", slices.Concat(lines, s.rankLines(subject), s.priceLines(m), []message.Line{s.speedLine(subject.timed())})...)
	if c := subject.config(); c != nil {
		s.lines("", s.rollupLine(c), s.qualityLine(subject))
		s.crossChecks(c)
	}
	if subject.Effort == "" && len(m.Configurations) > 1 {
		s.effortTable(m.Configurations)
	}
}

func atEffort(c *bench.Configuration) string { return around(" at ", effortName(c), " effort") }

// whichEffort is atEffort, which also says so where some of the model's results state none.
func whichEffort(c *bench.Configuration) string {
	return cmp.Or(atEffort(c), command.If(len(c.Model.Configurations) > 1, " with no effort stated"))
}

// rankLines give each overall score, with the rank where it is the one that the model is ranked by.
func (s *sheet) rankLines(subject Subject) []message.Line {
	c := subject.config()
	if c == nil || !c.Index.OK {
		return []message.Line{labelled("Unranked:", unranked(c))}
	}
	rank := func(by bench.Ranking, c *bench.Configuration, n int) string {
		if c != bestBy(c.Model.Configurations, by) {
			return ""
		}
		text := "#" + positive(n) + " of " + positive(s.rankedModels())
		if _, before := s.Snapshot.Before[c.Model.ID].Standing(by); before != 0 && before != n {
			text += fmt.Sprintf(" (#%d on %s)", before, s.Snapshot.Since)
		}
		return text
	}
	lines := []message.Line{labelled("Index", dotted(
		tenths(c.Index.V)+" on "+message.Count(c.Coverage, "board")+whichEffort(c)+s.showsScore(c).aside(), rank(bench.Index, c, subject.Rank)))}
	if c = bestBy(subject.configs(), bench.Calibrated); c != nil {
		e := c.Calibrated
		lines = append(lines, labelled("Calibrated", dotted(tenths(e.Score.V)+whichEffort(c)+s.showsScore(c).aside(), rank(bench.Calibrated, c, subject.CalibratedRank),
			"90% interval "+band(e.Low, e.High)+", rank range "+rankRange(e))))
	}
	return lines
}

func (s *sheet) rankedModels() int {
	n := 0
	for _, m := range s.Snapshot.Models {
		if m.Rank > 0 {
			n++
		}
	}
	return n
}

// bestBy is the configuration with the highest score in a ranking, or nil if none has one.
func bestBy(configs []*bench.Configuration, by bench.Ranking) *bench.Configuration {
	var best *bench.Configuration
	for _, c := range configs {
		if score := c.Score(by); score.OK && (best == nil || score.V > best.Score(by).V) {
			best = c
		}
	}
	return best
}

func (s *sheet) speedLine(c *bench.Configuration) message.Line {
	if c == nil {
		return nil
	}
	return labelled("Speed", dotted(
		whole(c.Speed.TokensPerSecond.V)+" tokens/s"+atEffort(c)+s.shows(measure.Evidence{Speed: c.SpeedOrigins}).aside(),
		around("first token in ", some(c.Speed.FirstToken, seconds), ""), around("first answer in ", some(c.Speed.FirstAnswer, seconds), "")))
}

func (s *sheet) rollupLine(c *bench.Configuration) message.Line {
	rollups := slices.SortedStableFunc(slices.Values(c.Rollups), func(a, b bench.Rollup) int { return cmp.Compare(b.Score, a.Score) })
	var parts []string
	for _, r := range rollups {
		s.shows(measure.Evidence{Results: inCategory(c, r.Category)})
		parts = append(parts, categoryName(r.Category)+" "+whole(r.Score))
	}
	return labelled("Percentile", strings.Join(parts, ", "))
}

func (s *sheet) qualityLine(subject Subject) message.Line {
	i := slices.IndexFunc(subject.configs(), func(c *bench.Configuration) bool { return c.Quality.OK })
	if i < 0 {
		return nil
	}
	c := subject.configs()[i]
	quality, _ := measure.Find(s.Snapshot, "quality")
	return labelled("Quality", dotted(tenths(c.Quality.V)+atEffort(c)+s.shows(quality.Evidence(c)).aside(),
		around("Value ", some(c.Value, tenths), " at "+some(c.ValuePrice.USD, message.USD)+" blended "+c.ValuePrice.Mix),
		around("Factual reliability ", some(c.Reliability, tenths), "")))
}

func (s *sheet) crossChecks(c *bench.Configuration) {
	var line message.Line
	for _, check := range c.CrossChecks {
		r := check.Result
		s.credit(r.Board.Source)
		caveats := resultMarks(r).words()
		if check.Note != "" {
			caveats = append(caveats, check.Note)
		}
		line = append(line, message.Span{Text: r.Board.Name, URL: r.Link()},
			message.Span{Text: " " + message.Score(r.Board, r.Score) + around(" (", strings.Join(caveats, ", "), ")")}, message.Span{Text: " · "})
	}
	if line == nil {
		return
	}
	line[len(line)-1].Text = around(" · DeepSWE cross-check ", some(c.DeepSWE, tenths), " of 100")
	s.lines("Cross-checks"+atEffort(c), slices.DeleteFunc(line, func(span message.Span) bool { return span.Text == "" }))
}

func (s *sheet) effortTable(configs []*bench.Configuration) {
	num := func(name string, drop int, format func(float64) string, of func(*bench.Configuration) bench.Num) column[*bench.Configuration] {
		return figure(name, drop, func(c *bench.Configuration) string { return some(of(c), format) })
	}
	tabulate(s, "Efforts", configs,
		text("Effort", 0, func(c *bench.Configuration) string { return string(c.Effort) }),
		num("Index", 0, tenths, func(c *bench.Configuration) bench.Num { return c.Index }),
		num("Cal.", 0, tenths, func(c *bench.Configuration) bench.Num { return c.Calibrated.Score }),
		figure("n", 0, func(c *bench.Configuration) string { return strconv.Itoa(c.Coverage) }),
		num("Quality", 2, tenths, func(c *bench.Configuration) bench.Num { return c.Quality }),
		num("Value", 3, tenths, func(c *bench.Configuration) bench.Num { return c.Value }),
		num("Tok/s", 1, whole, func(c *bench.Configuration) bench.Num { return c.Speed.TokensPerSecond }),
		text("", 0, func(c *bench.Configuration) string {
			return s.symbols(s.showsScore(c) | s.shows(measure.Evidence{Speed: c.SpeedOrigins}))
		}))
}

func (s *sheet) modelButtons(subject Subject) {
	if subject.Effort != "" && len(subject.Configurations) > 1 {
		s.button("All efforts", "model", subject.ID)
	}
	if subject.Rank > 0 {
		s.button("Why this rank", "why", subject.words())
	}
	if subject.Price != nil {
		s.button("Cost", "cost", subject.words())
	}
	if url := s.link("/models/" + subject.ID + "/"); url != "" {
		s.More = message.Span{Text: "the model's page", URL: url}
		s.Buttons = append(s.Buttons, message.Button{Label: "Web page", URL: url})
	}
}
