package diff

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/snapshottest"
)

// world is a fictional field that a test changes from day to day.
type world struct {
	t       *testing.T
	date    bench.Day
	boards  map[string]*board
	offers  map[string]map[string]*bench.Offer // by source, then by any key
	stale   map[string]string
	posts   []bench.Post
	news    config.News
	formula Formula
	watches []bench.Watch
	notices []*bench.Notice

	announced  []byte
	silent     []bench.Silence // of the last run
	heard      map[string]bool
	before     *bench.Snapshot
	lastBoards map[string]*board
}

type board struct {
	bench.BoardInfo
	version  string
	scores   map[string]float64
	interval float64 // half its width
}

// nth is the model that starts in that place on every board, from 1.
func nth(place int) string { return snapshottest.Name(place) }

// newWorld has thirty models, two points apart on six boards of six publishers. Two points on every
// board are 1.15 points of the index: the spread is 17.3, and 15 × 2 / 17.3 × 6/9 = 1.15.
func newWorld(t *testing.T) *world {
	w := &world{
		t: t, date: snapshottest.Today, news: followingTheIndex(), announced: []byte("{}"), heard: map[string]bool{},
		boards: map[string]*board{}, stale: map[string]string{}, formula: Formula{Version: "1"},
		offers: map[string]map[string]*bench.Offer{bench.ModelsDev: {}, bench.OpenRouter: {}, bench.LiteLLM: {}},
	}
	for i := range 6 {
		w.addBoard(fmt.Sprint("b", i), bench.Categories[i%3])
	}
	for source := range w.offers {
		for i := range 4 {
			w.offer(source, "stall", nth(100+i), 1)
		}
	}
	return w
}

func (w *world) addBoard(id string, category bench.Category) *board {
	b := &board{BoardInfo: snapshottest.Counted(id, category), scores: map[string]float64{}}
	b.Scale = bench.Percent
	for place := 1; place <= 30; place++ {
		b.scores[nth(place)] = float64(82 - 2*place)
	}
	w.boards[id] = b
	return b
}

// everywhere adds to a model's score on every board; to zero, for a new one. A new model gets a
// tenth more on each board than on the last, so that it ties with nothing.
func (w *world) everywhere(model string, points float64) {
	for i, id := range slices.Sorted(maps.Keys(w.boards)) {
		if _, old := w.boards[id].scores[model]; !old {
			w.boards[id].scores[model] = float64(i+1) / 10
		}
		w.boards[id].scores[model] += points
	}
}

// watch has channels watch a model at those workloads, or else at none in particular.
func (w *world) watch(model string, workloads ...bench.Workload) {
	if len(workloads) == 0 {
		workloads = []bench.Workload{{}}
	}
	for _, workload := range workloads {
		w.watches = append(w.watches, bench.Watch{Model: model, Workload: workload})
	}
}

// buy has a channel watch an offer, and not its model.
func (w *world) buy(key bench.OfferKey) { w.watches = append(w.watches, bench.Watch{Offer: key}) }

func (w *world) offer(source, provider, label string, input float64) *bench.Offer {
	o := &bench.Offer{Subject: bench.Subject{Label: label}, Provider: provider, Rates: bench.Rates{Input: input, Output: 4 * input}}
	if w.offers[source] == nil {
		w.offers[source] = map[string]*bench.Offer{}
	}
	w.offers[source][provider+"/"+label] = o
	return o
}

// labOffer lists a model in its own lab's catalogue.
func (w *world) labOffer(label string, input float64) *bench.Offer {
	o := w.offer(bench.ModelsDev, "openai", label, input)
	o.Lab = "openai"
	return o
}

func (w *world) build(boards map[string]*board) *bench.Snapshot {
	day := snapshottest.New(w.t)
	day.Date = w.date
	rows := map[string]int{}
	for _, b := range boards {
		all := snapshottest.Rows(b.scores)
		for i := range all {
			if b.interval > 0 {
				all[i].Low, all[i].High = bench.Some(all[i].Score-b.interval), bench.Some(all[i].Score+b.interval)
			}
		}
		day.Board(b.BoardInfo, all...).Version = b.version
		rows[b.Source] += len(all)
	}
	for source, offers := range w.offers {
		reading := bench.Reading{Posts: w.posts}
		for _, o := range offers {
			reading.Offers = append(reading.Offers, *o)
		}
		day.Read(source, reading)
		rows[source] += len(offers)
	}
	for _, n := range w.notices {
		day.Read(bench.Deprecations, bench.Reading{Notices: []bench.Notice{*n}})
		rows[bench.Deprecations]++
	}
	for _, id := range slices.Sorted(maps.Keys(rows)) {
		s := &bench.Source{SourceInfo: bench.SourceInfo{ID: id, Name: id}, State: bench.StateOK, Rows: rows[id], Cause: w.stale[id]}
		if s.Cause != "" {
			s.State, s.Faults = bench.StateStale, []bench.Fault{{Kind: bench.Outage, Cause: s.Cause, Kept: true}}
		}
		day.Sources = append(day.Sources, s)
	}
	return day.Build()
}

// run takes the next day's snapshot. What was announced goes through JSON, as it does between runs, and an
// id is heard only once, as in the store.
func (w *world) run() []bench.Event {
	w.t.Helper()
	w.date = w.date.Add(1)
	var announced Announced
	err := json.Unmarshal(w.announced, &announced)
	if err != nil {
		w.t.Fatal(err)
	}
	in := Input{Today: w.build(w.boards), Before: w.before, News: w.news, Formula: w.formula, Channels: []bench.Channel{{Watches: w.watches}}, Scheduled: true}
	in.Splice = func(afresh map[string]bool) *bench.Snapshot {
		mixed := maps.Clone(w.lastBoards)
		for id := range afresh {
			if delete(mixed, id); w.boards[id] != nil {
				mixed[id] = w.boards[id]
			}
		}
		return w.build(mixed)
	}
	news := Daily(in, &announced)
	w.silent = news.Silent
	events := slices.DeleteFunc(news.Events, func(e bench.Event) bool {
		heard := w.heard[e.ID]
		w.heard[e.ID] = true
		return heard || e.Audience == bench.OtherRanking
	})
	w.before, w.lastBoards = in.Today, map[string]*board{}
	for id, b := range w.boards {
		kept := *b
		kept.scores = maps.Clone(b.scores)
		w.lastBoards[id] = &kept
	}
	if w.announced, err = json.Marshal(announced); err != nil {
		w.t.Fatal(err)
	}
	return events
}

// rebase is what a change of aliases or method does to what was announced, where no id changes.
func (w *world) rebase() {
	w.t.Helper()
	var announced Announced
	err := json.Unmarshal(w.announced, &announced)
	if err != nil {
		w.t.Fatal(err)
	}
	announced.Rebase(w.before, func(string) string { return "" })
	if w.announced, err = json.Marshal(announced); err != nil {
		w.t.Fatal(err)
	}
}

// expect runs a day and checks its events, each written as "kind model-or-source board".
func (w *world) expect(want ...string) []bench.Event {
	w.t.Helper()
	events := w.run()
	var got, texts []string
	for _, e := range events {
		about := e.Model
		if about == "" {
			about = e.Source
		}
		if e.Kind == bench.RankChange {
			about += " " + e.Board
		}
		got, texts = append(got, strings.TrimSpace(string(e.Kind)+" "+about)), append(texts, e.Text)
	}
	if d := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()); d != "" {
		w.t.Fatalf("the news of %s (-want +got):\n%s\n%s", w.date, d, strings.Join(texts, "\n"))
	}
	return events
}

func rank(model, board string) string { return "rank " + model + " " + board }

func says(t *testing.T, e bench.Event, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.ToLower(e.Text), strings.ToLower(part)) {
			t.Errorf("%q does not say %q", e.Text, part)
		}
	}
}

// followingTheIndex is the default settings with the ranking whose moves can be worked out by hand.
func followingTheIndex() config.News {
	news := config.Default().News
	news.Ranking = bench.Index
	return news
}
