package bot_test

import (
	"bytes"
	"context"
	"image/png"
	"testing"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/internal/testkit/testenv"
)

func isPicture(t *testing.T, r reply) {
	t.Helper()
	if r.Chart == nil || r.Chart.Alt == "" {
		t.Fatalf("%q has no chart with alt text", r.asked)
	}
	if _, err := png.DecodeConfig(bytes.NewReader(r.Chart.PNG)); err != nil {
		t.Errorf("%q: %v", r.asked, err)
	}
}

func secondRun(day *snapshottest.Day, _ map[string]*bench.Offer) {
	table := &day.Endpoints[0].Reading.Tables[0]
	table.Rows = append(table.Rows, run("Wren 3", "high", 77))
}

func TestModel(t *testing.T) {
	s := start(t, aviary(t, secondRun), nil)
	s.ask("model wren 3").says("Wren 3 is #1 overall", "Heron 2", "at high effort, on 6 boards", "$1.25 in / $10 out", "A task costs about", "400k context",
		"12 results: model wren-3 results").lacks("Index", "puzzles").
		data(map[string]any{"model": "wren-3", "rank": 1, "efforts.#": 2, "results.#": 12, "price.input": 1.25})
	card := s.chat("model wren 3").lacks("model wren-3")
	s.chat(card.button("Efforts")).says("at high effort · #1 of 12 · 90% interval", "Index 66.0 on 6 boards at high effort", "By task reasoning #1, coding #1", "Effort Score ± Results")
	s.chat(card.button("Cost")).says("Cost of Wren 3")
	s.chat(card.button("Compare")).says("Wren 3 vs Heron 2")
	s.ask("model wren 3 results").says("Results at high effort", "puzzles <https://example.com/puzzles> 80.0% · #1 of 12 · other runs 77.0%",
		"Results at low effort", "its best is 80.0% at high effort, #1 of 12")
	s.chat(s.chat(card.button("12 results")).says("Page 1 of 2").button("Next")).says("Results at low effort").lacks("Price")
	s.chat("model wren 3 low").says("Wren 3 (low) is not its best effort: the model is #1 overall at high effort", "at low effort").lacks("80.0%")
	s.chat("model wren 3 low scores").says("Index 60.7").lacks("low effort · #")
	s.ask("model wren 3 medium").refuses("Nobody has measured Wren 3 at medium effort", "Wren 3 (high)")
	s.ask("model egret 1").says("Price unknown")
}

func TestProvenance(t *testing.T) {
	s := start(t, aviary(t, secondRun, disputed), nil)
	s.chat("model wren 3 high on puzzles").says("Score 80.0%", "Label wren-3", "Dated 2030-06-01 by the source", "<https://example.com/puzzles>",
		"Fetched 2030-06-30 06:00 UTC from Bird Boards", "benchwatch payload c0ffee", "Other run 77.0%").
		data(map[string]any{"results.0.origin.payload": "c0ffee", "results.0.label": "wren-3", "results.0.other_runs.0.score": 77})
	s.chat("model finch 1 on price").says("$0.40 in / $1.60 out", "benchwatch payload beef", "Cross-check: LiteLLM", "$1.20 in / $4.80 out · contradicts")
	s.ask("model finch 1 on coding").data(map[string]any{"results.#": 3})
	s.ask("model finch 1 on speed").says("No source gives speed")
	s.ask("model finch 1 on riddle").refuses("model finch-1 on riddles")
}

func TestNamesAreForgivingButNeverGuessed(t *testing.T) {
	s := start(t, aviary(t), nil)
	for _, text := range []string{"model Heron-2", "model heron2", "model “heron 2”", "MODEL heron–2?", "model herron 2", "heron 2", "/bench info heron 2"} {
		s.chat(text).says("Heron 2 is #2 overall")
	}
	r := s.chat("cost heron 9 agent x 5k/day").refuses("Which model do you mean").data(map[string]any{"choices.#": 2})
	s.chat(r.button("Heron 1")).says("Cost of Heron 1", "agent", "5,000 requests a day")
	s.chat(s.chat("compare finch 1 vs heron 9").refuses("Which").button("Heron 2")).says("Finch 1 vs Heron 2")
	s.chat(s.chat("compare finch 1 vs heron").says("Finch 1 vs Heron 2", "Heron 2 is the newest “heron”").button("Every Heron")).says("Heron 2", "Heron 1")
	s.ask("model zzyzx").refuses("no model called “zzyzx”")
	if r.Share != "" {
		t.Errorf("a refusal can be shared as %q", r.Share)
	}
}

func TestAnUntestedNamesakePointsToTheRankedModels(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		day.Read(bench.OpenRouter, bench.Reading{Offers: []bench.Offer{offer("Wren", "aviary", 1, 1)}})
	}), nil)
	s.chat(s.chat("cost wren chat").says("Not the same as Wren").button("Wren 3")).says("Cost of Wren 3", "$0.0035")
}

func TestWhy(t *testing.T) {
	snapshot := aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		day.Endpoints[0].Reading.Tables[0].Rows[0].Seen = "2030-06-29"
		day.Board(bench.BoardInfo{ID: "side", Name: "Side", Source: "boards"}, snapshottest.Row("Magpie 9", 1))
	})
	snapshot.Since, snapshot.Before = "2030-06-23", map[string]bench.Point{
		"wren-3": {Rank: 2, Index: bench.Some(62), Coverage: 5}, "heron-2": {Rank: 1, Index: bench.Some(64), Coverage: 6}}
	s := start(t, snapshot, nil)
	s.ask("why wren 3 by:index").says("2 categories average 74.05", "50 + (74.05 - 50) × 6 / 9 = 66.04", "62.0 → 66.0", "#2 → #1", "New or changed: puzzles 80.0%",
		"REASONING 74.1", "puzzles 80.0% 74.1 1").data(map[string]any{"index": 66.04, "categories.#": 2, "changed.0": "puzzles"})
	s.ask("why heron 2 by:index").says("#1 → #2", "other models' results moved it")
	s.ask("why magpie 9 by:index").says("has no index", "5 boards in 2 categories")
	s.ask("why magpie 9").says("has no score", "None of its results counts")
}

func TestCompare(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		day.Board(bench.BoardInfo{ID: "golf", Name: "Golf", Source: "boards", LowerIsBetter: true}, run("Wren 3", "low", 9), run("Heron 2", "", 7))
		day.Board(bench.BoardInfo{ID: "solo", Name: "Solo", Source: "boards"}, run("Heron 2", "", 7), snapshottest.Row("Magpie 9", 1))
	}), nil)
	r := s.chat("compare wren 3 vs heron 2").says("Wren 3 (high) is ahead of Heron 2 overall", "A = Wren 3 (high): ahead on 6 of 7", "B = Heron 2: ahead on 1 of 7", "Rank #1 #2", "Boards 6 6", "$/1M in $1.25 $5",
		"Board A B Win", "Page 1 of 2").
		data(map[string]any{"models.0.wins": 6, "boards.#": 7, "boards.6.scores.1": 7})
	isPicture(t, r)
	s.chat(r.button("Next")).says("Golf °9.00 7.00 B", "° run at another effort")
	s.ask("compare wren 3 vs heron 2").says("puzzles 80.0% 75.0% A").lacks("Solo")
	s.ask("compare wren 3 high vs heron 2").says("6 of 6").lacks("Golf")
	s.ask("compare wren 3 high vs low vs finch 1").says("Rank #1 – #3").data(map[string]any{"models.1.index": 60.69, "boards.#": 6})
	s.ask("compare finch 1 heron 2").says("Finch 1 vs Heron 2")
	s.ask("finch 1 vs magpie 9").says("share no board")
	s.ask("compare wren 3").refuses("two models", "For example")
	s.ask("compare wren 3 vs wren3 high").refuses("twice")
}

func TestChart(t *testing.T) {
	testenv.Long(t)
	s := start(t, aviary(t), nil)
	// By 3:1 price and index, only these four have no cheaper and better rival; Wren 3 leads at $3.44.
	s.chat("chart").says("Calibrated score against task cost").data(map[string]any{"y": "calibrated"})
	r := s.chat("chart price vs index").says("Unbeaten on both", "Wren 3 high 66.0 3.44", "Finch 1 58.0 0.70", "Wren 2 52.7 0.63", "Tern 1 34.0 0.10").
		data(map[string]any{"x": "price", "y": "index", "set": "default", "frontier.#": 4})
	isPicture(t, r)
	if again := s.chat("chart price index"); &again.Chart.PNG[0] != &r.Chart.PNG[0] {
		t.Error("the same chart was drawn twice")
	}
	s.chat(r.button("Top 50")).data(map[string]any{"set": "top50"})
	s.chat(r.button("All")).data(map[string]any{"set": "all"})
	s.ask("chart agent coding").data(map[string]any{"x": "agent", "y": "coding", "frontier.0.x": 0.115})
	s.ask("chart puzzles").data(map[string]any{"x": "task", "y": "puzzles"})
	s.ask("chart price vs quality").refuses("Pro key")
	s.ask("chart price vs price").refuses("two different measures")
	s.ask("chart price puzles").refuses("“puzles”", "chart price vs puzzles")
}

func TestAChartThatCannotBeDrawnLeavesTheText(t *testing.T) {
	late, cancel := context.WithCancel(t.Context())
	cancel()
	s := start(t, aviary(t), nil)
	r := s.Answer(late, bot.Request{Text: "chart"})
	if text := r.Plain(80, false); r.Failed || r.Chart != nil || !bytes.Contains([]byte(text), []byte("Finch 1")) {
		t.Errorf("want the frontier without a picture, got:\n%s", text)
	}
	isPicture(t, s.ask("chart"))
}

func TestCompareOnOneCategory(t *testing.T) {
	r := start(t, aviary(t), nil).ask("compare wren 3 vs heron 2 on coding").says("on coding", "ahead on 3 of 3").lacks("puzzles")
	if r.Share != "compare wren-3 vs heron-2 on coding" {
		t.Errorf("it is shared as %q", r.Share)
	}
}

func TestWhyByIndexLeadsToTheResults(t *testing.T) {
	s := start(t, aviary(t), nil)
	s.chat(s.chat("why heron 2 by:index").button("All results")).says("has 6 results")
}
