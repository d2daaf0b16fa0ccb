package bot_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/store"
)

// In these, %s stands for the name of one of the fifty leading models, and %t for another.
var (
	textCommands = []string{
		"top", "top 25 all by:calibrated", "top coding open", "top gpqa", "top by:price", "top by:speed", "model %s", "model %s on price", "model opus",
		"model cluade opsu 5", "cost %s", "cost %s on bedrock vs %t batch 90% cached", "providers %s", "cost %s 12k in 600 out x 50k/day", "pick", "pick coding under $2", "cheaper %s", "why %s", "new", "new 90",
		"how much is %s at 100k requests a day, 2k in 500 out", "what is the best open model under 30b for coding", "swebench verified top 5", "top 25 as csv",
		"digest", "digest 2026-08-13", "sources", "help", "subscriptions", "what is the best model for my team",
	}
	chartCommands = []string{"chart", "chart speed calibrated top 50", "chart all", "compare %s vs %t", "trend %s", "trend %s 365 days", "media"}
)

// A rig is the real field of 2026-08-20 on top of a made-up history.
type rig struct {
	snapshot *bench.Snapshot
	store    *store.Store
	leaders  []*bench.Configuration
}

func newRig(b *testing.B, s *bench.Snapshot, days int) rig {
	r := rig{s, openStore(b), bench.BestOfEach(s.ByIndex)[:50]}
	write(b, r.store, func(tx *store.Tx) error {
		for age := days - 1; age >= 0; age-- {
			date := s.Date.Add(-age)
			if err := putDay(b, tx, date, r.standings(date), r.news(date)); err != nil {
				return err
			}
		}
		return nil
	})
	return r
}

func (r rig) standings(date bench.Day) (points []bench.Point) {
	for i, c := range r.leaders {
		wobble := float64((date.Time().YearDay()*(i+1))%7) / 5
		points = append(points, bench.Point{Model: c.Model.ID, Rank: i + 1, Index: bench.Some(c.Index.V + wobble), Coverage: c.Coverage, Price: bench.Some(1 + wobble)})
	}
	return points
}

// news is ten events, two of them launches.
func (r rig) news(date bench.Day) (events []bench.Event) {
	for i := range 10 {
		m := r.snapshot.Models[(date.Time().YearDay()*10+i)%len(r.snapshot.Models)]
		events = append(events, event(date, []bench.Kind{bench.NewModel, bench.RankChange}[min(i/2, 1)], m.ID, strings.Repeat(" did something", 10)))
	}
	return events
}

// bot has a clock that outruns the flood limit.
func (r rig) bot() *bot.Bot {
	var ticks atomic.Int64
	return bot.New(bot.Options{Snapshot: func() *bench.Snapshot { return r.snapshot }, Store: r.store,
		Now: func() time.Time { return r.snapshot.Date.Time().Add(time.Duration(ticks.Add(1)) * time.Second) }})
}

func (r rig) time(b *testing.B, answerer *bot.Bot, user int, command string, i int) time.Duration {
	name := func(i int) string { return r.leaders[i%len(r.leaders)].Model.Name }
	text := strings.NewReplacer("%s", name(i), "%t", name(i+1)).Replace(command)
	began := time.Now()
	reply := answerer.Answer(b.Context(), bot.Request{Text: text, Channel: lobby, User: fmt.Sprint(user)})
	took := time.Since(began)
	if reply.Failed && strings.Contains(reply.Plain(80, false), "went wrong") || slices.Contains(chartCommands, command) && reply.Chart == nil && !strings.HasPrefix(command, "compare") {
		b.Errorf("%s: %s", text, reply.Plain(80, false))
	}
	return took
}

func report(b *testing.B, what string, times []time.Duration) {
	if slices.Sort(times); len(times) > 0 {
		b.ReportMetric(times[len(times)/2].Seconds()*1000, what+"p50-ms")
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, what+"p99-ms")
	}
}

func recordedField(b *testing.B) *bench.Snapshot {
	return benchtest.Recorded(b, "2026-08-20", "2026-08-20", true).Snapshot
}

var histories = []struct {
	name string
	days int
}{{"month", 30}, {"decade", 3653}}

// BenchmarkCommand times each command alone. Every chart is drawn afresh.
func BenchmarkCommand(b *testing.B) {
	field := recordedField(b)
	for _, h := range histories {
		r := newRig(b, field, h.days)
		for _, command := range slices.Concat(textCommands, chartCommands) {
			b.Run(h.name+"/"+strings.NewReplacer("%s", "A", "%t", "B", "/", "-").Replace(command), func(b *testing.B) {
				answerer := r.bot()
				r.time(b, answerer, 0, "new", 0) // indexes the snapshot
				var times []time.Duration
				for i := 0; b.Loop(); i++ {
					if slices.Contains(chartCommands, command) {
						b.StopTimer()
						answerer = r.bot()
						r.time(b, answerer, 0, "sources", 0)
						b.StartTimer()
					}
					times = append(times, r.time(b, answerer, 0, command, i))
				}
				report(b, "", times)
			})
		}
	}
}

// BenchmarkHundredUsers has each of 100 users send a command about once a second, the most that the
// flood limit allows, while a writer commits a day ten times a second. One command in fifty makes
// a chart. An operation is five commands from every user.
func BenchmarkHundredUsers(b *testing.B) {
	field := recordedField(b)
	for _, h := range histories {
		r := newRig(b, field, h.days)
		b.Run(h.name, func(b *testing.B) {
			answerer := r.bot()
			r.time(b, answerer, 0, "new", 0)
			defer r.keepWriting(b)()
			var mu sync.Mutex
			times := map[string][]time.Duration{}
			for round := uint64(0); b.Loop(); round++ {
				var users sync.WaitGroup
				for user := range 100 {
					rng := rand.New(rand.NewPCG(round, uint64(user)))
					users.Go(func() {
						for range 5 {
							time.Sleep(time.Duration(rng.Int64N(int64(2 * time.Second))))
							kind, commands := "text-", textCommands
							if rng.IntN(50) == 0 {
								kind, commands = "chart-", chartCommands
							}
							took := r.time(b, answerer, user, commands[rng.IntN(len(commands))], rng.IntN(50))
							mu.Lock()
							times[kind] = append(times[kind], took)
							mu.Unlock()
						}
					})
				}
				users.Wait()
			}
			for kind, took := range times {
				report(b, kind, took)
			}
		})
	}
}

// keepWriting stores the newest day's standings again and again, until it is stopped.
func (r rig) keepWriting(b *testing.B) (stop func()) {
	ctx, cancel := context.WithCancel(b.Context())
	date := r.snapshot.Date
	var writer sync.WaitGroup
	writer.Go(func() {
		for ctx.Err() == nil {
			if err := r.store.Write(b.Context(), func(tx *store.Tx) error {
				return tx.PutPoints(b.Context(), date, "test", bench.Scoped(r.standings(date)))
			}); err != nil {
				b.Error(err)
			}
			time.Sleep(100 * time.Millisecond)
		}
	})
	return func() { cancel(); writer.Wait() }
}
