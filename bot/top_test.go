package bot_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/snapshottest"
)

// The leader stands 30 / 18.708 deviations above the mean: 50 + 15z = 74.05, and with six results
// its index is 50 + 24.05 × 6/9 = 66.04. Each next configuration has 2.67 less.
func TestTop(t *testing.T) {
	s := start(t, aviary(t), nil)
	s.ask("top by:index").says("Top 12 by index", "Index Boards Price", "1 Wren 3 high 66.0", "6 3.44", "2 Heron 2 63.4", "3 Finch 1 58.0", "Data: Bird Boards", "models.dev", "2030-06-30").
		data(map[string]any{"by": "index", "total": 12, "rows.0.model": "wren-3", "rows.0.effort": "high", "rows.0.index": 66.04,
			"rows.0.coverage": 6, "rows.0.price": 3.4375, "rows.5.model": "egret-1", "rows.5.price": nil})
	s.chat("top").says("Top 10 by calibrated score", "# Model", "Score ±", "Price").lacks("Index").
		data(map[string]any{"by": "calibrated", "rows.0.boards": 6, "rows.0.provisional": false})
	s.ask("top 3 all by:index").says("Wren 3 high", "Heron 2", "Wren 3 low 60.7").lacks("Finch")
	s.ask("top open").says("3 Finch 1", "5 Wren 2", "12 Tern 1", "place among all models").data(map[string]any{"total": 3})
	s.ask("top 2 by:calibrated").says("by calibrated score", "Score ± Boards Price", "Wren 3", "Heron 2")
	s.ask("top by:price").says("1 Tern 1", "0.10", "2 Wren 2", "0.63", "3 Finch 1", "0.70").lacks("Egret")
	s.ask("top 2 coding by:price").says("in coding by price", "Tern 1 12 0.10")
	s.ask("top 2 PUZZLES").says("Top 2 on puzzles", "Wren 3 high 80.0%", "Heron 2 75.0%", "https://example.com/puzzles", "weight 1")
	// The best of thirteen has the mid-rank percentile 12.5 / 13 on each board.
	s.ask("top 1 coding by:index").says("Score Band Boards", "Wren 3 high 96.2 96–96 3")
	s.chat(s.chat("top coding from Marsh").says("Top 2 from", "2 Heron 2", "4 Heron 1").lacks("Wren").Share).says("Top 2 from")
	s.ask("top lab:nobody").refuses("no lab")
	s.ask("top vision").says("No model is ranked in vision", "one of its boards")
	s.ask("top by:quality").refuses("Artificial Analysis Pro key")
	s.ask("top by:speed").refuses("key")
	s.chat(s.chat("top 2 puzles").refuses("“puzles”").button("puzzles")).says("Top 2 on puzzles")
}

func TestTiesDoNotChain(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		var rows []bench.Row
		for i, name := range []string{"Tern 1", "Kite 1", "Lark 1"} {
			row := run(name, "", float64(1000-4*i))
			row.Low, row.High = bench.Some(row.Score-5), bench.Some(row.Score+5)
			rows = append(rows, row)
		}
		day.Board(snapshottest.Counted("votes", bench.Preference), rows...)
	}), nil)
	s.ask("top votes").data(map[string]any{"rows.0.tied": true, "rows.1.tied": true, "rows.2.tied": false})
}

func TestACategoryWithOneBoardShowsThatBoard(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		day.Board(snapshottest.Counted("votes", bench.Preference), run("Tern 1", "", 1200), run("Heron 2", "", 1100))
	}), nil)
	s.ask("top vibes").says("Top 2 on votes", "1 Tern 1 1200", "too few models")
}

func TestTopButtons(t *testing.T) {
	s := start(t, aviary(t), nil)
	first := s.chat("top").says("Top 10", "Page 1 of 2").lacks("Tern")
	second := s.chat(first.button("Next")).says("Places 11–12", "11 Swift 1", "12 Tern 1")
	s.chat(second.Share).says("Places 11–12")
	s.chat(second.button("Previous")).says("Top 10")
	s.chat("top page 99").says("Places 11–12")
	all := s.chat(first.button("All efforts")).says("all efforts", "low")
	s.chat(all.button("Best effort")).lacks("low ")
	s.chat(s.chat(first.button("By index")).says("by index").button("By calibrated")).says("by calibrated score")
}

func TestTopShowsMovement(t *testing.T) {
	snapshot := aviary(t)
	snapshot.Since, snapshot.Before = "2030-06-23", map[string]bench.Point{"wren-3": {Calibrated: bench.Some(40)}, "heron-2": {Calibrated: bench.Some(70)}, "gone-1": {Calibrated: bench.Some(60)}, "gone-2": {Calibrated: bench.Some(50)}}
	s := start(t, snapshot, nil)
	s.ask("top 3").says("▲3 Wren 3", "▼1 Heron 2", "new Finch 1").data(map[string]any{"since": "2030-06-23", "rows.0.moved": 3, "rows.1.moved": -1, "rows.2.new": true})
	s.chat("top 3").says("Up since 2030-06-23: Finch 1 (new) and Wren 3 (▲3)")
}

func TestTopShowsTiesAndCaveats(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		for i, part := range day.Endpoints[:6] {
			table := &part.Reading.Tables[0]
			table.Rows = append(table.Rows, snapshottest.Row("Magpie 9", 79))
			day.Boards[i].Publisher = "one"
		}
		own := run("Heron 2", "", 90)
		own.SelfReported = true
		day.Board(bench.BoardInfo{ID: "claims", Name: "Claims", Source: "boards"}, own, run("Tern 1", "", 50))
	}), nil)
	s.ask("top 3").says("Wren 3 high", "§", "§ provisional").data(map[string]any{"rows.0.provisional": true})
	s.ask("top 3 by:index").says("=1 Wren 3", "†", "=1 Magpie 9", "†?", "3 Heron 2", "† measured by one publisher only", "? auto-detected", "= is a shared rank").
		data(map[string]any{"rows.1.tied": true, "rows.2.tied": false, "rows.1.marks.0": "one publisher", "rows.1.marks.1": "auto-detected"})
	s.ask("top claims").says("Heron 2", "^", "1 Tern 1", "^ self-reported", "not counted").lacks("1 Heron")
	s.ask("pick").says("No model can be recommended yet", "only one publisher")
}

// Intelligence 52, Correct 0.5 and Incorrect 0.2 give Quality 72.5 and reliability 65, and at $1.125 Value 50.
func TestQualityValueAndSpeed(t *testing.T) {
	s := start(t, aviary(t, withAA), nil)
	for by, want := range map[string]float64{"quality": 72.5, "reliability": 65, "value": 50, "speed": 100} {
		s.ask("top by:"+by).says("Wren 3", "Source: AA").data(map[string]any{"total": 1, "rows.0.score": want})
	}
	s.ask("model wren 3 scores").says("100 tokens/s at high effort", "Quality 72.5", "Value 50.0 at $1.125 blended 7:2:1", "Factual reliability 65.0")
	s.ask("model wren 3 on speed").says("100 tokens/s", "first token in 2.0 s", "Source: AA").data(map[string]any{"speed.0.source": "artificial-analysis"})
}

func TestMedia(t *testing.T) {
	s := start(t, aviary(t, withAA), nil)
	// Arena prefers the other one, which does not change the order. The better of two has percentile 75.
	r := s.ask("media images").says("AA Images", "1 Easel 2 1200 40.00 1010 25", "2 Crayon 1 1100 8.00 1090 75", "per 1,000 images", "Bradley-Terry", "Source: AA").
		lacks("Elo").data(map[string]any{"mode": "text-to-image", "rows.0.price": 40, "rows.1.arena": 1090})
	isPicture(t, r)
	s.ask("top 1 image").says("Easel 2").lacks("Crayon")
	s.ask("top").lacks("Easel")
	s.ask("media video").refuses("text-to-video")
	s.ask("cost easel 2").refuses("no price per token")
	start(t, aviary(t, arenaImages), nil).ask("media").says("Arena Images", "1 Crayon 1 1090", "Prices need").lacks("Source: AA")
}

func TestSources(t *testing.T) {
	s := start(t, aviary(t), nil)
	s.ask("sources").says("4 ok · 1 off", "Bird Boards <https://example.com/> ok", "2030-06-30 06:00 UTC", "content 10 days old", "78 rows", "CC0", "AA off (needs a key)").
		data(map[string]any{"sources.#": 5, "sources.0.state": "ok", "sources.0.content_age_days": 10})
	s.ask("sources bird").says("Bird Boards is ok", "compilers", "13 results", "top compilers")
	s.ask("sources nowhere").refuses("no source")
}

func TestTopByLatency(t *testing.T) {
	start(t, aviary(t, withAA), nil).ask("top by:latency").says("by latency", "Wren 3", "2.00", "seconds to the first token")
	start(t, aviary(t), nil).ask("top by:latency").refuses("needs an Artificial Analysis or OpenRouter key")
}

// Kite 1 tops two coding boards at high effort, which is too few for an overall score. Its speed,
// like its scores, belongs to the configuration with no effort stated.
func TestAnotherOrderKeepsAModelWhoseBestEffortLacksTheMeasure(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		for _, part := range day.Endpoints[3:5] {
			table := &part.Reading.Tables[0]
			table.Rows = append(table.Rows, run("Kite 1", "high", 95))
		}
		speed := func(name string, effort bench.Effort, tokens float64) bench.SpeedSample {
			return bench.SpeedSample{Subject: bench.Subject{Label: idOf(name), Effort: effort}, Speed: bench.Speed{TokensPerSecond: bench.Some(tokens)}}
		}
		day.Read(bench.ArtificialAnalysis, bench.Reading{Speeds: []bench.SpeedSample{
			speed("Kite 1", "", 90), speed("Wren 3", bench.EffortHigh, 50), speed("Wren 3", bench.EffortLow, 200)}})
	}), nil)
	s.ask("top 1 coding by:index").says("1 Kite 1 high")
	s.ask("top 1 coding").says("1 Wren 3 high") // two good results of one effort do not outweigh the rest
	for _, text := range []string{"top patches by:index", "top patches by:calibrated", "top patches by:puzzles"} {
		s.ask(text).says("Kite 1", "at the model's best effort there").data(map[string]any{"total": 12})
	}
	s.ask("top patches by:speed").says("1 Kite 1 90 1", "2 Wren 3 high 50 2")
	s.ask("top patches all by:speed").says("1 Wren 3 low 200 4", "2 Kite 1 90 10", "3 Wren 3 high 50 2")
	s.ask("top patches by:price").says("Kite 1 high")
}

func TestACategoryByCalibratedScoreAgreesWithPick(t *testing.T) {
	snapshot := aviary(t)
	skill := func(model string, effort bench.Effort, score float64) *bench.Configuration {
		c := snapshottest.Configuration(t, snapshot, model, effort)
		c.CategoryScores = []bench.CategoryScore{{Category: bench.Coding, Score: score, Error: 2}}
		return c
	}
	skill("tern-1", bench.EffortDefault, 99).Rollups = nil
	skill("wren-3", bench.EffortLow, 95)
	s := start(t, snapshot, nil)
	s.ask("pick coding").says("Tern 1 99.0", "Wren 3 low 95.0")
	s.ask("top coding").says("in coding", "1 Tern 1 99.0", "2 Wren 3 low 95.0", "results in coding").
		data(map[string]any{"by": "coding", "total": 12, "rows.0.score": 99})
	s.ask("top coding all by:calibrated").says("2 Wren 3 low 95.0", "3 Wren 3 high")
	s.ask("top patches by:calibrated").says("1 Wren 3 high", "overall calibrated score")
}
