package site

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

const (
	trendDays = 365
	trendRows = 10
	modelNews = 20

	// An export leaves the long tail without feeds, pairs and pictures, which would be most of its time and size.
	featuredRanks = 100
	picturedRanks = 20
)

type modelData struct {
	*bench.Model
	Purpose  string // in a catalogue's words
	Verdict  string
	Marks    []string
	Facts    []fact
	Links    []tab
	Efforts  []effortRow
	Chart    *figure
	Tasks    []taskRow
	Measured []*bench.Configuration
	Offers   []*bench.SellerOffer
	Costs    []cost
	Timed    *bench.Configuration // whose speed the costs' times assume
	Changes  []bench.Point
	History  *figure
	News     []newsItem
	Feed     string // without its extension
}

// fact is one of the figures at the head of a model's page.
type fact struct {
	Name, Term string
	cell
}

type effortRow struct {
	*bench.Configuration
	Score, Task cell
}

func modelPage(ctx context.Context, r *request) (*response, error) {
	m := r.snapshot.Model(r.arg(0))
	if m == nil {
		return r.formerModelPage(ctx, r.arg(0))
	}
	points, err := r.trend(ctx, m)
	if err != nil {
		return nil, err
	}
	news, err := r.newsIndex(ctx)
	if err != nil {
		return nil, err
	}
	profile := r.judge().Profile(m).Facts
	data := modelData{
		Model: m, Purpose: profile.Purpose, Verdict: r.verdict(profile), Marks: r.modelMarks(m), Facts: r.facts(m), Efforts: r.efforts(m), Tasks: r.tasks(m),
		Measured: only(leaderboard.Efforts(m), isMeasured), Offers: price.WithoutTwins(price.CheapestFirst(m.Offers)),
		Costs: costs(m, bench.Workloads), Timed: leaderboard.Timed(m),
		Changes: changes(points), History: r.history(m, points), News: first(news.ofModel[m.ID], modelNews),
	}
	slices.SortStableFunc(data.Measured, func(a, b *bench.Configuration) int { return len(b.Results) - len(a.Results) })
	featured := r.featured(m, news)
	data.Links = r.modelLinks(m, featured)
	if featured {
		data.Feed = "/feeds/model/" + m.ID
	}
	p := page{Title: m.Name, Description: data.Verdict, Data: &data}
	if m.Price != nil {
		p.Description += " " + priceInWords(m.Price) + leaderboard.Evidence{Price: m.Price}.Marks(r.snapshot).Aside() + "."
	}
	if c, err := r.effortsChart(m); err == nil {
		data.Chart = &figure{Plot: c.Plot()}
		if !r.static || m.CalibratedRank <= picturedRanks {
			p.Chart = "/charts/efforts/" + m.ID + ".png"
		}
	}
	return r.show("model", p)
}

// featured reports whether a model has feeds, pairs and a calculator of its own.
func (sc *siteCache) featured(m *bench.Model, news *newsIndex) bool {
	amongBest := m.CalibratedRank > 0 && m.CalibratedRank <= featuredRanks
	return !sc.static || amongBest || len(news.ofModel[m.ID]) > 0
}

// verdict is in the words that a launch is told with.
func (sc *siteCache) verdict(facts bench.Facts) string {
	var sentences []string
	if facts.Verdict.Rank > 0 {
		sentences = append(sentences, message.Capital(sc.words.Tell("verdict.place", facts))+".")
	} else if facts.Board != "" {
		sentences = append(sentences, facts.Score+" on "+facts.Board+".")
	}
	sentences = append(sentences, sc.words.Tell("verdict", facts))
	if facts.Verdict.Rank > 0 {
		sentences = append(sentences, sc.words.Tell("verdict.evidence", facts)+".")
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

// neighbours are the rivals and the predecessor that a model's verdict names.
func (sc *siteCache) neighbours(m *bench.Model) (configs []*bench.Configuration) {
	v := sc.judge().Of(m)
	for _, row := range append(slices.Clone(v.Rivals), v.Predecessor) {
		if row.Configuration != nil && !slices.Contains(configs, row.Configuration) {
			configs = append(configs, row.Configuration)
		}
	}
	return configs
}

func (sc *siteCache) modelLinks(m *bench.Model, featured bool) (links []tab) {
	if !hasPage(m) {
		return nil
	}
	if featured {
		for _, other := range sc.neighbours(m) {
			links = append(links, tab{Name: "Compare with " + other.Model.Name, Path: comparePath(m, other.Model)})
		}
	}
	links = append(links, tab{Name: "Compare with…", Path: comparePath(m)})
	if featured && slices.ContainsFunc(m.Offers, (*bench.SellerOffer).Priced) {
		links = append(links, tab{Name: "Work out your cost", Path: "/cost/of/" + m.ID + "/"})
	}
	return links
}

func (sc *siteCache) facts(m *bench.Model) []fact {
	if m.Media {
		return mediaFacts(m)
	}
	var facts []fact
	if row, ranked := sc.overall().Find(m); ranked {
		rank := cell{Text: row.RankText(), Note: "of " + message.Whole(float64(len(sc.overall().Rows))) + ", likely " + rankRangeCell(row.Calibrated).Text}
		score := scoreCell(sc.overall().By, row)
		score.Note, score.Marks = joinParts(score.Note, effortNote(row.Configuration)), sc.overall().Evidence(row).Marks(sc.snapshot).Words()
		facts = append(facts, fact{"Rank", "rank-range", rank}, fact{"Score", "calibrated", score}, fact{"Task cost", "task-cost", taskCell(row.Configuration)})
	}
	if m.Price != nil {
		listed := sc.priceCell(m.Price)
		listed.Note = priceInWords(m.Price)
		facts = append(facts, fact{"Price", "price", listed})
	} else {
		facts = append(facts, fact{"Price", "price", cell{Text: absent, Note: "no list price"}})
	}
	facts = append(facts, fact{"Context", "context", contextCell(m)})
	if timed := leaderboard.Timed(m); timed != nil {
		speed := sc.measureCell(leaderboard.Speed, timed)
		speed.Note = effortNote(timed)
		facts = append(facts, fact{"Tokens per second", "speed", speed})
	}
	return only(facts, func(f fact) bool { return f.Text != "" })
}

// mediaFacts is an image or video model's place and price in each of its pools.
func mediaFacts(m *bench.Model) (facts []fact) {
	for _, c := range leaderboard.Efforts(m) {
		for _, r := range c.Results {
			rank := cell{Text: leaderboard.ResultRank(r), Note: effortNote(c)}
			usd := mediaPrice(r)
			usd.Note = joinParts(string(r.Board.Mode), effortNote(c))
			facts = append(facts, fact{Name: r.Board.Name, cell: rank}, fact{Name: "Price " + leaderboard.MediaUnit(r.Board.Mode), cell: usd})
		}
	}
	return only(facts, func(f fact) bool { return f.Text != "" })
}

func effortNote(c *bench.Configuration) string {
	if effort := statedEffort(c); effort != "" {
		return effort + " effort"
	}
	return ""
}

// taskRow is a model's place in one category, as that category's page has it.
type taskRow struct {
	leaderboard.Task
	RankText string
}

func (sc *siteCache) tasks(m *bench.Model) []taskRow {
	return each(leaderboard.Tasks(m), func(task leaderboard.Task) taskRow {
		row, _ := sc.categories()[task.Category].Find(m)
		return taskRow{task, row.RankText()}
	})
}

// efforts is the scored efforts, the best first.
func (sc *siteCache) efforts(m *bench.Model) []effortRow {
	scored := only(leaderboard.Efforts(m), func(c *bench.Configuration) bool { return c.Calibrated.Score.OK })
	return each(scored, func(c *bench.Configuration) effortRow {
		return effortRow{c, configurationScore(c), taskCell(c)}
	})
}

// configurationScore is the calibrated score with its interval, or absent.
func configurationScore(c *bench.Configuration) cell {
	if !c.Calibrated.Score.OK {
		return cell{}
	}
	row := leaderboard.Row{Score: c.Calibrated.Score.V}
	row.Low, row.High = c.Calibrated.Interval()
	return scoreCell(leaderboard.Calibrated, row)
}

// byTask orders results by category, then by the board's name.
func byTask(results []*bench.Result) []*bench.Result {
	return slices.SortedStableFunc(slices.Values(results), func(a, b *bench.Result) int {
		task := slices.Index(bench.Categories, a.Board.Category) - slices.Index(bench.Categories, b.Board.Category)
		return cmp.Or(task, cmp.Compare(a.Board.Name, b.Board.Name))
	})
}

func (sc *siteCache) trend(ctx context.Context, m *bench.Model) ([]bench.Point, error) {
	return sc.opts.Store.Trend(ctx, m.ID, sc.snapshot.Date.Add(-trendDays))
}

func (sc *siteCache) history(m *bench.Model, points []bench.Point) *figure {
	plot := chart.ScoreHistory(m, points)
	if plot == nil {
		return nil
	}
	plot.Subtitle = "The scale follows the field, so a score also moves as other models and boards arrive."
	f := &figure{Plot: plot}
	if !sc.static {
		f.Picture = "/charts/trend/" + m.ID + ".svg"
	}
	return f
}

// changes is the latest days on which the rank, coverage or price was new, newest first.
func changes(points []bench.Point) []bench.Point {
	days := slices.CompactFunc(slices.Clone(points), func(a, b bench.Point) bool {
		return a.CalibratedRank == b.CalibratedRank && a.Coverage == b.Coverage && a.Price == b.Price
	})
	slices.Reverse(days)
	return first(days, trendRows)
}
