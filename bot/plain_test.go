package bot_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/internal/testkit/testenv"
)

// startIn asks about a world on the day of its snapshot, with its past days.
func startIn(t *testing.T, w *benchtest.World) session {
	now := w.Snapshot.Date.Time()
	return session{t, bot.New(bot.Options{
		Snapshot: func() *bench.Snapshot { return w.Snapshot }, Store: w.Store,
		Now: func() time.Time { now = now.Add(time.Second); return now },
		Past: func(ctx context.Context, day bench.Day) (*bench.Snapshot, error) {
			return w.Pipeline.SnapshotIfAny(ctx, day, bench.Team)
		},
	}), w.Store}
}

// labelled reads the two columns of a file of questions.
func labelled(t *testing.T, path string) (rows [][2]string) {
	t.Helper()
	raw, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(raw)), "\n")[1:] {
		text, label, _ := strings.Cut(line, "\t")
		rows = append(rows, [2]string{text, label})
	}
	return rows
}

func sortedWords(text string) []string { return slices.Sorted(slices.Values(strings.Fields(text))) }

// readsAs reports whether a question runs the same command as its label. One marked "?" must only be
// offered, and "-" must be refused.
func (s session) readsAs(text, label string) (got reply, right bool) {
	got = s.chat(text)
	if label == "-" {
		return got, got.Failed
	}
	if offered, ok := strings.CutPrefix(label, "?"); ok {
		return got, got.Command == "" && len(got.Buttons) > 0 && got.Buttons[0].Command == offered
	}
	return got, slices.Equal(sortedWords(got.Command), sortedWords(s.chat(label).Command))
}

func TestPlainQuestions(t *testing.T) {
	testenv.Long(t)
	w := benchtest.Demo(t)
	for _, half := range []string{"first", "second"} {
		t.Run(half, func(t *testing.T) {
			s := startIn(t, w)
			for _, row := range labelled(t, "testdata/questions-"+half+".tsv") {
				if got, right := s.readsAs(row[0], row[1]); !right {
					t.Errorf("%q ran %q, want %q: %.150s", row[0], got.Command, row[1], got.text)
				}
			}
		})
	}
}

func TestQuestionsAboutRealModels(t *testing.T) {
	typed := labelled(t, testenv.Shared(t, "cases")+"/typed.tsv")
	s := startIn(t, benchtest.Recorded(t, "2026-08-20", "2026-08-20", true))
	// In the order of the file.
	commands := []string{
		"help", "top", "top writing", "top open size:30b", "chart", "top by:context", "top agents needs:tools", "top lab:openai", "top not:openai", "top gpqa",
		"top 5 epoch-swe-bench-verified", "model gemini 3.7 flash", "model gpt-4o", "model kimi-k3", "model kimi-k3", "model gpt-5.5", "model grok-4.6",
		"model opus 5 on swe bench", "compare grok-4.6 vs opus 5", "compare sonnet 5 vs gpt-5.6-terra on coding", "top family:gemini by:price",
		"cost gpt-5.5 vs sonnet 5", "cost gpt-5.4-mini 2k in 500 out x 100k/day", "cost gpt-5.5 batch", "cost sonnet 4.5 on bedrock", "providers kimi-k3",
		"cheaper gpt-4.1", "cheaper gpt-4o", "retiring claude-sonnet-4", "retiring", "new 7", "digest 30 days prices", "trend opus 5",
		"?subscribe alerts prices", "sources",
	}
	if len(typed) != len(commands) {
		t.Fatalf("%d questions for %d commands", len(typed), len(commands))
	}
	for i, row := range typed {
		got, right := s.readsAs(row[0], commands[i])
		if !right || got.Failed != strings.HasPrefix(commands[i], "?") {
			t.Errorf("%q ran %q, want %q: %.300s", row[0], got.Command, commands[i], got.text)
		}
	}
	s.chat("does kimi k3 support vision").says("Kimi K3 reads text", "images")
	s.chat("knowledge cutoff gpt-5.5").says("GPT-5.5 has a knowledge cut-off of 2025-12")
}

func TestAnAnswerShowsHowItWasRead(t *testing.T) {
	s := start(t, aviary(t), nil)
	r := s.chat("how much is heron at 1,000 requests a day?").says("Read as /bench cost heron-2", "Heron 2 is the newest “heron”")
	if object, err := r.JSON(); err != nil || !strings.HasPrefix(string(object), `{"command":"cost heron-2 x 1000/day","model":"heron-2",`) {
		t.Errorf("its JSON is %s, %v", object, err)
	}
	s.chat("cost wren 3").lacks("Read as")
	s.chat("ask what is wren 3's context window").says("Wren 3 has a context of 400k tokens")
	s.chat("honestly how much is wren 3").says("leaving out “honestly”")
	s.chat("best small open model").says("top size:40b open")
	s.chat("how much is wren 3 for 5k agent requests a day").says("cost wren-3 agent x 5000/day")
	s.chat("best model with a 1m context under $5").says("pick under $5 context 1000000")
	s.chat("top 5 quality").refuses("Pro key")
	s.chat("how much is wren 9").refuses("Which model")
	s.chat(s.chat("best model for dentistry").refuses("not sure").button("top")).says("Top")
	s.chat("is wren 3 better than zzyzx").refuses("not sure")
}

func TestWordsChangeNothingWithoutAClick(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	for _, text := range []string{
		"notify me about price changes", "please subscribe", "keep an eye on wren 3", "can you watch wren 3", "ask subscribe", "ask watch wren 3",
		"ask ask watch wren 3", "ask /bench subscribe", "ask rules only marsh", "ask unsubscribe all",
	} {
		if r := s.chat(text).refuses().announced(false); len(r.Buttons) == 0 {
			t.Errorf("%q offers nothing: %s", text, r.text)
		}
	}
	s.holds(bench.Channel{})
	s.chat(s.chat("keep an eye on wren 3").button("watch wren-3")).announced(true)
}

func TestFilters(t *testing.T) {
	snapshot := aviary(t)
	snapshot.Model("finch-1").Parameters, snapshot.Model("tern-1").Parameters = 70, 8
	snapshot.Model("ibis-1").Features.Set(bench.Tools, true)
	s := start(t, snapshot, nil)
	for text, want := range map[string]map[string]any{
		"top not:aviary":       {"total": 2, "rows.0.model": "heron-2"},
		"top lab:aviary,marsh": {"total": 12},
		"top family:wren":      {"total": 2, "rows.1.model": "wren-2"},
		"top size:30b":         {"total": 1, "rows.0.model": "tern-1"},
		"top size:30b+":        {"total": 1, "rows.0.model": "finch-1"},
		"top context:200k":     {"total": 1, "rows.0.model": "wren-3"},
		"top needs:tools":      {"total": 1, "rows.0.model": "ibis-1"},
		"top by:context":       {"rows.0.model": "wren-3", "rows.0.score": 400_000},
		"pick not:aviary":      {"total": 2, "choices.0.model": "heron-2"},
		"pick size:30b":        {"total": 1, "choices.0.model": "tern-1"},
	} {
		r := s.ask(text).data(want)
		s.ask(r.Command).data(want)
	}
	s.ask("cheaper heron 1 not:aviary").says("not from").data(map[string]any{"total": 1, "alternatives.0.model": "heron-2"})
	s.ask("top not:nobody").refuses("no lab")
	s.ask("top family:dodo").refuses("no family")
	s.ask("top needs:wings").refuses("not one of tools")
	s.ask("top size:big").refuses("not a size")
}

func TestTopOnAPastDay(t *testing.T) {
	testenv.Long(t)
	w := benchtest.Demo(t)
	s, before := startIn(t, w), string(w.Snapshot.Since)
	s.chat("top").says("Kettle 5")
	r := s.chat("top 5 on " + before).says("on " + before).lacks("Kettle 5").data(map[string]any{"date": before})
	s.chat(r.button("Next")).data(map[string]any{"date": before})
	s.chat("top on " + string(w.Snapshot.Since.Add(1))).says("last one before").data(map[string]any{"date": before})
	s.chat("top on 2001-01-01").refuses("no run on 2001-01-01")
	s.chat("top 2999-01-01").refuses("the newest is of")
}

func TestTwoSnapshotsOfAModel(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		info := snapshottest.Counted("songs", bench.Writing)
		info.Source = "boards"
		day.Board(info, snapshottest.Row("heron-2-2030-01-15", 40), snapshottest.Row("heron-2-2030-05-20", 55))
	}), nil)
	for _, text := range []string{"compare heron-2-2030-01-15 vs heron-2-2030-05-20", "compare heron 2 0115 vs 0520", "is heron-2-0115 better than heron-2-0520"} {
		s.chat(text).says("01-15 scores better in 0", "05-20 in 1").data(map[string]any{"boards.#": 1, "boards.0.scores.0": 40, "boards.0.scores.1": 55})
	}
	s.chat("compare heron 2 0115 vs 0301").refuses("labelled 03-01")
}

func TestTablesForAMemo(t *testing.T) {
	s := start(t, aviary(t), nil)
	r := s.ask("top 2 as csv")
	if lines := strings.Split(r.Export, "\n"); len(lines) != 4 || !strings.Contains(lines[1], ",Wren 3,") || r.Command != "top 2 as csv" {
		t.Errorf("%q gives:\n%s", r.Command, r.Export)
	}
	s.chat(s.chat("best 2 models for coding in markdown").says("Read as", "| Wren 3 |", "| Heron 2 |").button("Next")).says("| Finch 1 |")
	s.chat("help as csv").says("no table")
}
