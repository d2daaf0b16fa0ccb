// Package diff finds the news in a snapshot. It compares with what was last announced, so slow
// drift is not lost, and it is pure: no clock, network or database. docs/news.md gives the rules.
package diff

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
)

// Input is what a day's news is found in.
type Input struct {
	Today  *bench.Snapshot
	Before *bench.Snapshot // the last daily run's, by today's method; nil on the first
	// Splice builds Before again with today's values of some boards. Measured against that, the
	// moves that those boards cause are no moves.
	Splice    func(boards map[string]bool) *bench.Snapshot
	News      config.News
	Formula   Formula
	Watched   map[string][]bench.Workload // models that any channel watches, and their distinct sizes of request
	Scheduled bool                        // Before should be of the day before
	Words     *Wording
}

// differ holds one comparison.
type differ struct {
	Input
	memory *Announced
	events []bench.Event

	baseline  *bench.Snapshot        // Before, with the boards that start afresh as they are today
	afresh    map[string]bool        // boards and catalogues that set a silent baseline today
	rescored  map[string]bool        // those of the boards that were read before
	absences  map[string]bool        // leaders whose going or return has been told today
	changes   map[configKey]Change   // today's new and revised results
	movedFrom map[string]bench.Rates // by model, for the list prices whose move counts from today
	labRanks  map[string]int
	drifts    map[*bench.Board]func(*bench.Result) float64
}

func newDiffer(in Input, memory *Announced) *differ {
	memory.init()
	d := &differ{
		Input: in, memory: memory, afresh: map[string]bool{}, rescored: map[string]bool{}, absences: map[string]bool{},
		labRanks: map[string]int{}, movedFrom: map[string]bench.Rates{}, drifts: map[*bench.Board]func(*bench.Result) float64{},
	}
	if d.Before == nil {
		d.Before = &bench.Snapshot{}
	}
	d.baseline = d.Before
	for _, m := range in.Today.Models {
		if rank := m.CalibratedRank; rank > 0 && m.Lab.ID != "" {
			d.labRanks[m.Lab.ID] = min(rank, cmp.Or(d.labRanks[m.Lab.ID], rank))
		}
	}
	d.findFreshCatalogues()
	return d
}

// Daily returns a day's events, most important first, and notes in memory that they were told.
func Daily(in Input, memory *Announced) []bench.Event {
	d := newDiffer(in, memory)
	d.missedRuns()
	d.methodChange()
	d.outages()
	d.rescorings()
	if boards := d.boardsAfresh(); in.Before != nil && len(boards) > 0 {
		d.baseline = in.Splice(boards)
	}
	d.launches()
	for _, m := range in.Today.Models {
		if known := memory.Models[m.ID]; known != nil {
			d.version(m, known)
			d.price(m, known)
			d.retirement(m, known)
		}
	}
	d.ranks()
	d.watches()
	return d.sorted()
}

// Launches returns only the new models, for a look between daily runs.
func Launches(in Input, memory *Announced) []bench.Event {
	d := newDiffer(in, memory)
	d.launches()
	return d.sorted()
}

func (d *differ) sorted() []bench.Event {
	slices.SortStableFunc(d.events, func(a, b bench.Event) int { return cmp.Compare(b.Weight, a.Weight) })
	return d.events
}

// tell words an event and adds it. The parts of its id say what makes it the same news, which is
// then never told again.
func (d *differ) tell(e bench.Event, template string, f facts, id ...string) {
	e.ID, e.Date = string(e.Kind)+":"+strings.Join(id, ":"), d.Today.Date
	text, brief := d.Words.say(template, f)
	e.Text, e.Brief = e.Subject+" "+text, brief
	d.events = append(d.events, e)
}

// about starts an event about a model, with all that filters ask of it.
func (d *differ) about(kind bench.Kind, m *bench.Model, weight int) bench.Event {
	e := bench.Event{
		Kind: kind, Model: m.ID, Subject: name(m), Lab: m.Lab.ID, Open: m.Open, Rank: m.RankBy(d.News.Ranking), Weight: weight,
	}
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

func (in Input) isWatched(m *bench.Model) bool { return len(in.Watched[m.ID]) > 0 }

// prominent reports whether either ranking has the model in its top fifty.
func prominent(m *bench.Model) bool {
	return m.Rank > 0 && min(m.Rank, cmp.Or(m.CalibratedRank, m.Rank)) <= 50
}

func (in Input) credits(sources ...string) []bench.Credit {
	slices.Sort(sources)
	var credits []bench.Credit
	for _, id := range slices.Compact(sources) {
		if s := in.Today.Source(id); s != nil {
			credits = append(credits, message.Credit(s))
		}
	}
	return credits
}

func (d *differ) sourceName(id string) string {
	if s := d.Today.Source(id); s != nil {
		return s.Name
	}
	return id
}

const maxName = 80 // characters

func name(m *bench.Model) string { return message.Clip(message.Clean(m.Name), maxName) }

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
	top := bench.BestOfEach(s.Ranked(w.Ranking))
	for _, c := range top[:min(len(top), 10)] {
		w.Top = append(w.Top, bench.Standing{Name: c.Name(), Score: c.Score(w.Ranking).V, Coverage: c.Coverage})
		sources = append(sources, countedSources(c)...)
	}
	w.Credits = in.credits(sources...)
	return w
}

func countedSources(c *bench.Configuration) []string {
	var sources []string
	for _, r := range c.Results {
		if r.Standard.OK {
			sources = append(sources, r.Board.Source)
		}
	}
	return sources
}
