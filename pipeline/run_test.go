package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/pipeline"
	"benchwatch/store"
)

const day = 24 * time.Hour

// rig is a pipeline that reads a stage.
type rig struct {
	*benchtest.Stage
	*benchtest.World
	t *testing.T
}

// newRig has taken its first snapshot.
func newRig(t *testing.T) *rig {
	t.Parallel()
	stage := benchtest.NewStage(t)
	r := &rig{stage, benchtest.New(t, stage.Config(t, "")), t}
	r.Pipeline.Now = r.Now
	r.expect()
	return r
}

func (r *rig) restart(more string) {
	r.Configure(r.t, r.Stage.Config(r.t, more))
	r.Pipeline.Now = r.Now
}

func summary(events []bench.Event) []string {
	var all []string
	for _, e := range events {
		if e.Audience != bench.OtherRanking {
			about := e.Model
			if about == "" {
				about = e.Source
			}
			all = append(all, strings.TrimSpace(string(e.Kind)+" "+about))
		}
	}
	return all
}

// expect runs at the stage's time, and checks the news.
func (r *rig) expect(want ...string) bench.Digest {
	r.t.Helper()
	result, err := r.Pipeline.Run(r.t.Context(), pipeline.Options{})
	if err != nil {
		r.t.Fatal(err)
	}
	r.Snapshot = result.Snapshot
	if d := cmp.Diff(want, summary(result.Digest.Events), cmpopts.EquateEmpty()); d != "" {
		r.t.Fatalf("the news of %s (-want +got):\n%s\n%+v", result.Digest.Date, d, result.Digest.Events)
	}
	return result.Digest
}

func (r *rig) nextDay(want ...string) bench.Digest {
	r.t.Helper()
	r.Advance(day)
	return r.expect(want...)
}

func (r *rig) head() store.Head {
	r.t.Helper()
	head, err := r.Store.Head(r.t.Context())
	if err != nil {
		r.t.Fatal(err)
	}
	return head
}

func answer(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func TestAnOutageKeepsTheValuesAndIsToldOnce(t *testing.T) {
	r := newRig(t)
	for i, fault := range []http.HandlerFunc{benchtest.Down, answer("<html><h1>Bad gateway</h1></html>"), answer("model,score\nwren-5,70\nwren-6,68\n")} {
		r.Break("/b0", fault)
		r.nextDay([]string{"source_stale own-b0"}[min(i, 1):]...)
		if b := r.Snapshot.Board("own-b0"); len(b.Results) != 12 || !b.Stale || r.Snapshot.Source("own-b0").State != bench.StateStale {
			t.Fatalf("after fault %d the board has %d results, and stale is %t", i, len(b.Results), b.Stale)
		}
	}
	r.Break("/b0", nil)
	r.nextDay("source_recovered own-b0")
	if r.Snapshot.Board("own-b0").Stale {
		t.Error("the board is still flagged")
	}
}

func TestAShrinkIsAcceptedOnTheThirdDay(t *testing.T) {
	r := newRig(t)
	for i := 8; i <= 12; i++ {
		r.Score("/b0", fmt.Sprint("wren-", i), 0)
	}
	if e := r.nextDay("source_stale own-b0").Events[0]; !strings.Contains(e.Text, "from 12 models to 7") {
		t.Errorf("the alert says %q", e.Text)
	}
	r.expect() // running a date again is not a further run
	r.nextDay()
	r.nextDay("source_recovered own-b0")
	if n := len(r.Snapshot.Board("own-b0").Results); n != 7 {
		t.Errorf("the board has %d results, want 7", n)
	}
}

func TestACutDownCatalogueKeepsItsPrices(t *testing.T) {
	r := newRig(t)
	r.Break(benchtest.Catalogue, answer(`{"openai": {"models": {"gpt-9.1": {"modalities": {"input": ["text"], "output": ["text"]}, "cost": {"input": 9, "output": 9}}}}}`))
	r.nextDay("source_stale models-dev")
	if p := r.Snapshot.Model("gpt-9.1").Price; p.Input != 2 || !p.Stale {
		t.Errorf("the price is %+v", p)
	}
}

func TestAnUnchangedSourceIsNeitherSentNorStoredAgain(t *testing.T) {
	r := newRig(t)
	first, _ := r.Store.Newest(t.Context())
	r.nextDay()
	second, _ := r.Store.Newest(t.Context())
	if got := r.Statuses("/b0"); !slices.Equal(got, []int{200, 304}) {
		t.Errorf("the source answered %v", got)
	}
	for i, part := range second.Endpoints {
		if part.ReadingHash != first.Endpoints[i].ReadingHash {
			t.Errorf("%s was stored again", part.Source)
		}
	}
	if s := r.Snapshot.Source("own-b0"); s.Changed != "2030-01-07" || !s.LastSuccess.Equal(r.Now()) {
		t.Errorf("its content is of %s and its last success at %s", s.Changed, s.LastSuccess)
	}
}

func TestEveryResultLeadsToItsPayload(t *testing.T) {
	r := newRig(t)
	r.Score("/b0", "wren-12", 57.5)
	r.nextDay()
	origin := r.Snapshot.Board("own-b0").Origin
	payload, err := r.Store.Payload(t.Context(), origin.Payload)
	if err != nil || !strings.Contains(string(payload), `"wren-12",57.5`) || !origin.Fetched.Equal(r.Now()) {
		t.Errorf("the origin %+v leads to %q, %v", origin, payload, err)
	}
	for _, result := range r.Snapshot.Board("own-b0").Results {
		if want := map[bool]bench.Day{true: "2030-01-08", false: "2030-01-07"}[result.Score == 57.5]; result.Seen != want {
			t.Errorf("%s was first seen on %s, want %s", result.Label, result.Seen, want)
		}
	}
	old, err := r.Pipeline.Snapshot(t.Context(), "2030-01-07", bench.Team)
	if err != nil || old.Board("own-b0").Results[11].Score != 56 {
		t.Errorf("the day before has changed: %v", err)
	}
}

func TestAWeeklySourceIsReadWeekly(t *testing.T) {
	r := newRig(t)
	source := r.World.Config.Sources[bench.ModelsDev]
	source.Cadence = bench.Weekly
	r.World.Config.Sources[bench.ModelsDev] = source
	r.Configure(t, r.World.Config)
	r.Pipeline.Now = r.Now
	for range 8 {
		r.nextDay()
	}
	if got := len(r.Statuses(benchtest.Catalogue)); got != 2 {
		t.Errorf("it was read %d times in nine days, want 2", got)
	}
	if _, err := r.Pipeline.Run(t.Context(), pipeline.Options{Record: t.TempDir()}); err != nil || len(r.Statuses(benchtest.Catalogue)) != 3 {
		t.Errorf("a new recording lacks it: %v", err)
	}
}

func TestADateRunsAgainWithoutNewsAndAnOlderOneIsRefused(t *testing.T) {
	r := newRig(t)
	r.Sell("gpt-8", 1)
	r.nextDay("new_model gpt-8")
	r.expect()
	r.Sell("gpt-8.1", 1)
	if d := r.expect("new_model gpt-8.1"); d.ID != "2030-01-08-2" {
		t.Errorf("the day's second digest is %q", d.ID)
	}
	r.Advance(-day)
	if _, err := r.Pipeline.Run(t.Context(), pipeline.Options{}); err == nil || !strings.Contains(err.Error(), "before the newest snapshot") {
		t.Errorf("an older date gave %v", err)
	}
}

func TestADryRunAndAFailedRunStoreNothing(t *testing.T) {
	r := newRig(t)
	before := r.head()
	r.Sell("gpt-8", 1)
	r.Advance(day)
	if result, err := r.Pipeline.Run(t.Context(), pipeline.Options{DryRun: true}); err != nil || len(result.Digest.Events) != 1 {
		t.Fatalf("the dry run gave %+v, %v", result, err)
	}
	failure := errors.New("the outbox is full")
	if _, err := r.Pipeline.Run(t.Context(), pipeline.Options{Plan: func(context.Context, *store.Tx) error { return failure }}); !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}
	if r.head() != before {
		t.Error("a snapshot was stored")
	}
	r.expect("new_model gpt-8")
}

func TestRunsAtOnceTellEachThingOnce(t *testing.T) {
	r := newRig(t)
	r.Sell("gpt-8", 1)
	r.Advance(day)
	var wg sync.WaitGroup
	for range 3 {
		other, err := store.Open(t.Context(), r.Dir)
		if err != nil {
			t.Fatal(err)
		}
		defer other.Close()
		p, _ := pipeline.New(r.World.Config)
		p.Store, p.Now = other, r.Now
		wg.Go(func() {
			if _, err := p.Run(t.Context(), pipeline.Options{}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if digests, err := r.Store.Digests(t.Context(), store.DigestQuery{Since: "2030-01-08"}); err != nil || len(digests) != 1 || len(digests[0].Events) != 1 {
		t.Errorf("got %+v, %v", digests, err)
	}
}

func TestAClockThatJumpsAheadStoresNothing(t *testing.T) {
	r := newRig(t)
	r.Pipeline.Now = func() time.Time { return r.Now().AddDate(5, 0, 0) }
	if _, err := r.Pipeline.Run(t.Context(), pipeline.Options{}); err == nil || !strings.Contains(err.Error(), "set the clock") {
		t.Fatalf("got %v", err)
	}
	r.Pipeline.Now = r.Now
	r.Sell("gpt-8", 1)
	r.nextDay("new_model gpt-8")
}

func TestAFirstRunWithNoSourcePointsToTheDemo(t *testing.T) {
	stage := benchtest.NewStage(t)
	for _, path := range []string{benchtest.Catalogue, "/b0", "/b1", "/b2", "/b3", "/b4", "/b5"} {
		stage.Break(path, benchtest.Down)
	}
	_, err := benchtest.New(t, stage.Config(t, "")).Pipeline.Run(t.Context(), pipeline.Options{})
	if !errors.Is(err, pipeline.ErrNothingRead) || !strings.Contains(err.Error(), "503") || !strings.Contains(err.Error(), "benchwatch demo") {
		t.Errorf("got %v", err)
	}
}

func TestARecordedRunReplaysToTheSameNews(t *testing.T) {
	r := newRig(t)
	recording := t.TempDir()
	for i := range 2 {
		r.Advance(day)
		r.Sell(fmt.Sprint("gpt-8.", i+1), 1)
		if _, err := r.Pipeline.Run(t.Context(), pipeline.Options{Record: recording}); err != nil {
			t.Fatal(err)
		}
	}
	requests := len(r.Statuses("/b0"))
	again := benchtest.New(t, r.World.Config)
	again.Replay(t, recording, "", "9999")
	events, _ := again.Store.Events(t.Context(), "")
	if got := summary(events); !slices.Equal(got, []string{"new_model gpt-8.2"}) || len(again.Snapshot.Boards) != 6 || len(r.Statuses("/b0")) != requests {
		t.Errorf("the replay found %v on %d boards", got, len(again.Snapshot.Boards))
	}
}

func TestAPollAlertsOnceAndTheDailyDigestRecaps(t *testing.T) {
	r := newRig(t)
	poller := pipeline.Poller{Pipeline: r.Pipeline}
	poll := func(want ...string) {
		t.Helper()
		r.Advance(30 * time.Minute)
		if events, err := poller.Poll(t.Context(), nil); err != nil || !slices.Equal(summary(events), want) {
			t.Fatalf("the poll found %v, %v; want %v", summary(events), err, want)
		}
	}
	before := r.head()
	poll()
	r.Sell("gpt-9.1", 1) // not a launch, so it waits for the daily run
	poll()
	poll()
	r.Break(benchtest.Catalogue, benchtest.Down)
	poll()
	r.Break(benchtest.Catalogue, nil)
	if got := r.Statuses(benchtest.Catalogue); !slices.Equal(got, []int{200, 304, 200, 304}) || r.head() != before || len(r.Statuses("/b0")) != 1 {
		t.Fatalf("quiet polls got %v, stored something or read a board", got)
	}
	r.Sell("gpt-8", 1)
	poll("new_model gpt-8")
	poll()
	if s, err := r.Pipeline.Snapshot(t.Context(), "", bench.Team); err != nil || s.Model("gpt-8") == nil {
		t.Fatalf("commands cannot see the launch: %v", err)
	}
	r.restart("")
	if d := r.nextDay("price gpt-9.1"); !slices.Equal(summary(d.Recap), []string{"new_model gpt-8"}) {
		t.Errorf("the recap is %v", summary(d.Recap))
	}
	if d := r.nextDay(); len(d.Recap) > 0 {
		t.Errorf("it is recapped twice")
	}
}

func TestAnAliasRewritesHistoryAndKeepsWatchesWithoutNews(t *testing.T) {
	r := newRig(t)
	for b := range 6 {
		r.Score(fmt.Sprint("/b", b), "spoonbill", 55.5)
	}
	r.nextDay("new_model spoonbill", "rank spoonbill")
	channel := bench.Address{Platform: bench.Slack, ID: "C1"}
	if err := r.Store.UpdateChannel(t.Context(), channel, func(c *bench.Channel) error {
		c.Watches = []bench.Watch{{Model: "spoonbill", PerDay: 5}}
		return nil
	}); err != nil {
		t.Fatal(err)
	}

	r.restart("models:\n  heron: {aliases: [spoonbill, wren-3]}\n")
	if days, err := r.Pipeline.Recompute(t.Context()); err != nil || days != 2 {
		t.Fatalf("recomputed %d days: %v", days, err)
	}
	trend, _ := r.Store.Trend(t.Context(), "heron", "")
	if len(trend) != 2 || trend[0].Rank != 3 || trend[1].Rank != 3 {
		t.Errorf("the trend is %+v", trend)
	}
	if c, _ := r.Store.Channel(t.Context(), channel); len(c.Watches) != 1 || c.Watches[0] != (bench.Watch{Model: "heron", PerDay: 5}) {
		t.Errorf("the watches are %+v", c.Watches)
	}
	r.nextDay()
	r.restart("")
	r.nextDay()
}

// Of two names for one model in a team's file the shorter counts, so this alias changes what the file is read as.
func TestAnAliasThatChangesAnOwnBoardsReadingMakesNoNews(t *testing.T) {
	r := newRig(t)
	for b := range 6 {
		r.Score(fmt.Sprint("/b", b), "egret", 55.5)
	}
	r.nextDay("new_model egret", "rank egret")
	r.restart("models:\n  heron: {aliases: [egret, wren-3]}\n")
	r.nextDay()
	r.restart("")
	r.nextDay()
}

func TestAWeightChangeIsToldOnceAndRecomputesSafely(t *testing.T) {
	r := newRig(t)
	r.Score("/b0", "wren-12", 100)
	r.nextDay("rank wren-12") // on the index; the fit takes one wild result for noise
	r.nextDay()
	r.World.Config.OwnBoards[0].Weight = new(0.0)
	r.Configure(t, r.World.Config)
	r.Pipeline.Now = r.Now

	ctx, interrupt := context.WithCancel(t.Context())
	r.Pipeline.Progress = func(string, int, int) { interrupt() }
	if days, err := r.Pipeline.Recompute(ctx); days != 1 || !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted recompute did %d days: %v", days, err)
	}
	if trend, _ := r.Store.Trend(t.Context(), "wren-12", ""); len(trend) != 1 || trend[0].Rank != 12 {
		t.Errorf("a half-done trend mixes methods: %+v", trend)
	}
	if days, err := r.Pipeline.Recompute(t.Context()); days != 2 || err != nil {
		t.Fatalf("the second recompute did %d days: %v", days, err)
	}
	if e := r.nextDay("rescored").Events[0]; !strings.Contains(e.Text, "b0 has weight 0") {
		t.Errorf("the change is told as %q", e.Text)
	}
	r.nextDay()
}
