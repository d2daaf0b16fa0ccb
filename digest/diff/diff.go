// Package diff finds the news in a snapshot. It compares with what was last announced, so slow
// drift is not lost, and it is pure: no clock, network or database. docs/news.md gives the rules.
package diff

import (
	"cmp"
	"slices"
	"sync"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/verdict"
	"benchwatch/templates"
)

// Input is what a day's news is found in.
type Input struct {
	Today  *bench.Snapshot
	Before *bench.Snapshot // the last daily run's, by today's method; nil on the first
	Public *bench.Snapshot // today's without the team's private inputs; nil if Today is that
	// Splice builds Before again with today's values of some boards. Measured against that, the
	// moves that those boards cause are no moves.
	Splice    func(boards map[string]bool) *bench.Snapshot
	News      config.News
	Formula   Formula
	Channels  []bench.Channel // whose watches make news of their own
	Replayed  bool            // no channel hears this day, so their news is left for a run that they do hear
	Scheduled bool            // Before should be of the day before
	Words     *templates.News
}

// differ holds one comparison.
type differ struct {
	Input
	announced *Announced
	found     News
	watched   watchList

	baseline    *bench.Snapshot        // Before, with the boards that set a new baseline as they are today
	newBaseline map[string]bool        // boards and catalogues whose changes make no news today
	firstSight  map[string]bool        // those of them that were not read before
	rescored    map[string]bool        // those of the boards that were read before
	absences    map[string]bool        // leaders whose going or return has been told today
	changes     map[configKey]Change   // today's new and revised results
	movedFrom   map[string]bench.Rates // by model id or offer key, for the prices whose move counts from today
	judge       func() *verdict.Judge
	renames     func() *renames
	posts       []bench.Post // recent enough to announce a launch
	drifts      map[*bench.Board]func(*bench.Result) float64
}

func newDiffer(in Input, announced *Announced) *differ {
	announced.init()
	in.Before = cmp.Or(in.Before, &bench.Snapshot{})
	d := &differ{
		Input: in, announced: announced, baseline: in.Before, posts: recentPosts(in.Today),
		newBaseline: map[string]bool{}, firstSight: map[string]bool{}, rescored: map[string]bool{}, absences: map[string]bool{},
		movedFrom: map[string]bench.Rates{}, drifts: map[*bench.Board]func(*bench.Result) float64{},
	}
	if !in.Replayed {
		d.watched = newWatchList(in.Channels)
	}
	d.judge = sync.OnceValue(func() *verdict.Judge { return verdict.NewJudge(in.Today) })
	d.renames = sync.OnceValue(d.newRenames)
	d.findNewCatalogues()
	return d
}

// Daily returns a day's news, and notes in announced that it was told.
func Daily(in Input, announced *Announced) News {
	d := newDiffer(in, announced)
	d.record(bench.MissedRun, "", d.missedRuns())
	d.record(bench.Rescored, "", d.methodChange())
	d.health()
	d.rescorings()
	if boards := d.boardsToSplice(); in.Before != nil && len(boards) > 0 {
		d.baseline = in.Splice(boards)
	}
	d.retractions()
	d.launches()
	for _, m := range in.Today.Models {
		if known := announced.Models[m.ID]; known != nil {
			d.record(bench.NewVersion, m.ID, d.version(m, known))
			d.record(bench.PriceChange, m.ID, d.price(m, known))
			d.record(bench.PriceChange, m.ID, d.marketPrice(m, known))
			d.record(bench.FollowUp, m.ID, d.followUp(m, known))
			d.record(bench.Retiring, m.ID, d.retirement(m, known))
		}
	}
	d.departures()
	d.ranks()
	if !in.Replayed {
		d.watches()
	}
	return d.news()
}

// Launches judges only the new models, for a look between daily runs.
func Launches(in Input, announced *Announced) News {
	d := newDiffer(in, announced)
	d.launches()
	return d.news()
}

func (d *differ) news() News {
	slices.SortStableFunc(d.found.Events, func(a, b bench.Event) int { return cmp.Compare(b.Weight, a.Weight) })
	return d.found
}

// about starts an event about a model, with all that filters ask of it.
func (d *differ) about(kind bench.Kind, m *bench.Model) bench.Event {
	e := bench.Event{Kind: kind, Model: m.ID, Subject: verdict.Name(m), Lab: m.Lab.ID, Open: m.Open, Rank: m.RankBy(d.News.Ranking)}
	e.Private = d.Public != nil && d.Public.Model(m.ID) == nil
	for _, c := range m.Configurations {
		for _, r := range c.Results {
			if category := categoryOf(r.Board); category != "" && !slices.Contains(e.Categories, category) {
				e.Categories = append(e.Categories, category)
			}
		}
	}
	return e
}

// categoryOf gives an image or video board its mode, which no filter by category lets through.
func categoryOf(b *bench.Board) bench.Category { return cmp.Or(bench.Category(b.Mode), b.Category) }

const prominentRank = 50

// within reports whether either ranking has the model among its first so many.
func within(m *bench.Model, top int) bool {
	return slices.ContainsFunc([]int{m.Rank, m.CalibratedRank}, func(rank int) bool { return rank > 0 && rank <= top })
}

func prominent(m *bench.Model) bool { return within(m, prominentRank) }

func (in Input) credits(sources ...string) []bench.Credit {
	return message.SourceCredits(in.Today, sources...)
}

// scoreSources is the sources whose results make a configuration's score in that ranking.
func scoreSources(c *bench.Configuration, by bench.Ranking) []string {
	return leaderboard.OfRanking(by).Evidence(c).Sources()
}

// Welcome sums up the very first snapshot.
func Welcome(in Input) *bench.Welcome {
	s := in.Today
	w := &bench.Welcome{Boards: len(s.Boards), Ranking: in.News.Ranking}
	for _, src := range s.Sources {
		if src.Rows > 0 {
			w.Sources++
		}
	}
	for _, m := range s.Models {
		if len(m.Listings) > 0 {
			w.Models++
		}
	}
	var sources []string
	top := leaderboard.Overall(s, w.Ranking).Rows
	for _, c := range top[:min(len(top), 10)] {
		w.Top = append(w.Top, bench.Standing{Name: c.Name(), Rank: c.Rank, Score: c.Score, Coverage: c.Boards})
		sources = append(sources, scoreSources(c.Configuration, w.Ranking)...)
	}
	w.Credits = in.credits(sources...)
	return w
}
