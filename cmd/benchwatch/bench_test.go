package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/store"
)

// everySource is a shell with the keys that turn every source on.
func everySource(b *testing.B) (sh *shell, recordings string) {
	sh = newShell(b)
	sh.env["ARTIFICIAL_ANALYSIS_API_KEY"], sh.env["OPENROUTER_API_KEY"] = "any", "any"
	return sh, testenv.Shared(b, "recordings")
}

// timed runs a command as a process of its own, and gives its whole life and its peak memory.
func (sh *shell) timed(args ...string) (seconds, mebibytes float64) {
	start := time.Now()
	status, memory := sh.spawn(context.Background, args...)
	if seconds = time.Since(start).Seconds(); status != 0 {
		sh.t.Fatal(args, "failed")
	}
	_, peak, _ := strings.Cut(memory, "VmHWM:")
	_, _ = fmt.Sscan(peak, &mebibytes) // it stays zero off Linux
	return seconds, mebibytes / 1024
}

const coldDate = "2026-08-20"

// decodeDay times the decoding of that day's JSON into any, which is the yardstick of a cold start.
func decodeDay(b *testing.B) (seconds, bytes float64) {
	files := map[string]string{}
	for line := range strings.Lines(string(testenv.ReadShared(b, "recordings/index.tsv"))) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); cells[0] <= coldDate && cells[2] == "200" {
			files[cells[1]] = cells[3]
		}
	}
	for _, file := range files {
		var v any
		body := testenv.ReadShared(b, "recordings/"+file)
		if start := time.Now(); json.Unmarshal(body, &v) == nil {
			seconds += time.Since(start).Seconds()
			bytes += float64(len(body))
		}
	}
	return seconds, bytes
}

// againstDecoding reports a command's time as a multiple of decodeDay's. The two take turns.
func againstDecoding(b *testing.B, command func() (seconds, mebibytes float64)) {
	const turns = 15 // a single one can be out by a factor of two
	var commands, decodes []float64
	var peak, size float64
	for b.Loop() {
		for range turns {
			seconds, memory := command()
			commands = append(commands, seconds)
			peak = max(peak, memory)

			seconds, size = decodeDay(b)
			decodes = append(decodes, seconds)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*bench.UpperMedian(commands), "command-ms")
	b.ReportMetric(1000*bench.UpperMedian(decodes), "decode-ms")
	b.ReportMetric(bench.UpperMedian(commands)/bench.UpperMedian(decodes), "ratio")
	b.ReportMetric(size/1e6, "JSON-MB")
	b.ReportMetric(peak, "peak-MiB")
}

// BenchmarkColdRun times a whole run into an empty folder.
func BenchmarkColdRun(b *testing.B) {
	againstDecoding(b, func() (float64, float64) {
		sh, recordings := everySource(b)
		return sh.timed("run", "--replay", recordings, "--date", coldDate)
	})
}

// BenchmarkColdAsk times `ask top` in a new process, on a folder whose first reader has left the cache.
func BenchmarkColdAsk(b *testing.B) {
	sh, recordings := everySource(b)
	sh.run("run", "--replay", recordings, "--date", coldDate)
	sh.timed("ask", "top")
	againstDecoding(b, func() (float64, float64) { return sh.timed("ask", "top") })
}

// BenchmarkGrowth measures the data folder over the fourteen days after 2026-08-06.
func BenchmarkGrowth(b *testing.B) {
	for b.Loop() {
		sh, recordings := everySource(b)
		sizeOn := func(date string) (bytes float64) {
			sh.run("replay", recordings, "--from", "2026-08-06", "--to", date)
			entries, _ := os.ReadDir(sh.data)
			for _, e := range entries {
				if info, err := e.Info(); err == nil {
					bytes += float64(info.Size())
				}
			}
			return bytes
		}
		first := sizeOn("2026-08-06")
		b.ReportMetric((sizeOn("2026-08-20")-first)/14/1e6, "MB/day")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkTenfoldRun reports what ten times the models and results cost a whole run on an ordinary
// day, when a hundredth of the scores change. The smaller field has 11,400 results, like the real one.
func BenchmarkTenfoldRun(b *testing.B) {
	const days = 6
	for b.Loop() {
		var seconds, memory [2][]float64
		for size, models := range []int{1_900, 19_000} {
			recorder, stage := staged(b, "")
			sh, recording, rng := newShell(b), b.TempDir(), rand.New(rand.NewPCG(1, 1))
			sh.env = recorder.env
			for day := range days {
				for i := range models {
					name := snapshottest.Name(i)
					for board := 0; board < 6 && (day == 0 || rng.IntN(100) == 0); board++ {
						stage.Sell(name, float64(1+i%20))
						stage.Score(fmt.Sprint("/b", board), name, 10+float64(i%70)+math.Round(1000*rng.Float64())/100)
					}
				}
				recorder.run("run", "--dry-run", "--record", recording)
				took, peak := sh.timed("run", "--replay", recording)
				seconds[size], memory[size] = append(seconds[size], took), append(memory[size], peak)
				stage.Advance(24 * time.Hour)
			}
		}
		b.ReportMetric(bench.UpperMedian(seconds[1][1:])/bench.UpperMedian(seconds[0][1:]), "time-ratio")
		b.ReportMetric(bench.UpperMedian(memory[1][1:])/bench.UpperMedian(memory[0][1:]), "memory-ratio")
		b.ReportMetric(1000*bench.UpperMedian(seconds[1][1:]), "large-ms")
	}
	b.ReportMetric(0, "ns/op")
}

// aged has the real 2026-08-06, and before it that many days with the same points and ten events each.
func aged(b *testing.B, days int) *shell {
	sh, recordings := everySource(b)
	sh.run("replay", recordings, "--from", "2026-08-06", "--to", "2026-08-06")
	ctx, last := b.Context(), newest(b, sh.data)
	withStore(b, sh.data, func(st *store.Store) error {
		points, err := st.WeekBefore(ctx, last.Date.Add(7), last.Method)
		for age := days; age >= 0 && err == nil; age-- {
			in := *last
			in.Date = last.Date.Add(-age)
			d := bench.Digest{Date: in.Date, Created: in.Date.Time(), Replayed: true}
			for i, p := range points[:10] {
				d.Events = append(d.Events, bench.Event{ID: fmt.Sprint(age, " ", i), Date: in.Date, Kind: bench.Kinds[i%5], Model: p.Model, Text: "Something happened."})
			}
			err = st.Write(ctx, func(tx *store.Tx) error {
				return errors.Join(tx.PutSnapshot(ctx, &in), tx.PutPoints(ctx, in.Date, in.Method, bench.Scoped(points)), tx.PutDigest(ctx, bench.Scoped(&d)))
			})
		}
		return err
	})
	return sh
}

// BenchmarkTenYears reports what ten years of history cost, as a multiple of one month. The two
// folders take turns at fourteen real days; `ask` is a start-up and a command.
func BenchmarkTenYears(b *testing.B) {
	recordings := testenv.Shared(b, "recordings")
	for b.Loop() {
		shells := []*shell{aged(b, 30), aged(b, 3652)}
		seconds := map[string]*[2][]float64{"run": {}, "top": {}, "trend": {}, "new": {}}
		for day := range 14 {
			for i, sh := range shells {
				for name, args := range map[string][]string{
					"run": {"run", "--replay", recordings, "--date", string(bench.Day("2026-08-07").Add(day))},
					"top": {"ask", "top"}, "trend": {"ask", "trend", "gpt-5"}, "new": {"ask", "new"},
				} {
					took, _ := sh.timed(args...)
					seconds[name][i] = append(seconds[name][i], took)
				}
			}
		}
		for name, s := range seconds {
			b.ReportMetric(bench.UpperMedian(s[1])/bench.UpperMedian(s[0]), name+"-ratio")
			b.ReportMetric(1000*bench.UpperMedian(s[1]), name+"-ms")
		}
		if info, err := os.Stat(filepath.Join(shells[1].data, store.FileName)); err == nil {
			b.ReportMetric(float64(info.Size())/1e6, "database-MB")
		}
	}
	b.ReportMetric(0, "ns/op")
}
