package bot_test

import (
	"encoding/json"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/taskcost"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
)

// A code edit costs $0.105 on Heron 1 and $0.0048 on Finch 1, which is better.
func TestCheaper(t *testing.T) {
	s := start(t, aviary(t), nil)
	s.chat("cheaper heron 1").says("a task (estimated cost)", "Finch 1 is", "as good", "95% less").lacks("Tern", "Egret")
	r := s.chat("cheaper heron 1 code-edit x 1000/day").says("for coding", "$3,150 a month", "saving $3,006 a month").
		data(map[string]any{"alternatives.0.model": "finch-1", "alternatives.0.saving": 1 - 0.0048/0.105, "alternatives.0.usd_month_saved": 3006})
	s.chat(r.button("Compare with Finch 1")).says("A = Heron 1", "B = Finch 1")
	s.chat("cheaper heron 1 agent").says("No other model", "No model has a score in agents")
	s.chat("cheaper wren 3").says("No other model is about as good for less", "is the best that saves", "points behind")
	s.chat("cheaper egret 1").refuses("no known price")
}

func TestAdviceWithinALab(t *testing.T) {
	s := start(t, aviary(t), nil)
	for _, text := range []string{"cheaper heron 1 marsh", "cheaper heron 1 from Marsh", "cheaper heron 1 lab:marsh coding", "cheaper heron 1 marsh only"} {
		s.ask(text).data(map[string]any{"total": 1, "alternatives.0.model": "heron-2"})
	}
	s.ask("pick marsh coding").data(map[string]any{"total": 2, "choices.0.model": "heron-2"})
	s.chat(s.chat("pick marsh open").says("No model is within those limits").button("Any lab")).says("Finch 1")
	s.ask("pick cooking").refuses("“cooking”")
}

// At $1.25 in and $10 out, the reference task costs Wren 3 $0.1125 at high effort, and a third of that at low.
func TestPickWithinATaskCost(t *testing.T) {
	s := start(t, aviary(t), nil)
	s.ask("pick").data(map[string]any{"choices.0.effort": "high", "choices.0.task_usd": 0.1125})
	s.ask("pick under $0.05 a task").data(map[string]any{"choices.0.model": "wren-3", "choices.0.effort": "low"})
}

// offered reads the other models out of an answer of cheaper or pick.
func (r reply) offered() (rows []offeredModel) {
	r.t.Helper()
	var data struct{ Alternatives, Choices []offeredModel }
	raw, err := json.Marshal(r.Data)
	if err != nil || json.Unmarshal(raw, &data) != nil || len(data.Alternatives)+len(data.Choices) == 0 {
		r.t.Fatalf("%q offers nothing: %s", r.asked, r.text)
	}
	return append(data.Alternatives, data.Choices...)
}

func (r reply) thinkingUSD() float64 {
	r.t.Helper()
	var data struct {
		Thinking struct{ Workloads []struct{ USD float64 } }
	}
	raw, err := json.Marshal(r.Data)
	if err != nil || json.Unmarshal(raw, &data) != nil || len(data.Thinking.Workloads) == 0 {
		r.t.Fatalf("%q says nothing of thinking: %s", r.asked, r.text)
	}
	return data.Thinking.Workloads[0].USD
}

type offeredModel struct {
	Model  string
	Effort bench.Effort
	Saved  float64 `json:"usd_month_saved"`
}

func TestAdviceOnARecordedDay(t *testing.T) {
	w := benchtest.New(t, config.Default())
	w.Replay(t, testenv.Shared(t, "recordings/full"), "2026-08-20", "2026-08-20")
	s := start(t, w.Snapshot, nil)
	each := func(text string, holds func(*bench.Model, offeredModel) bool) {
		t.Helper()
		for _, row := range s.ask(text).offered() {
			if !holds(w.Snapshot.Model(row.Model), row) {
				t.Errorf("%q offers %+v", text, row)
			}
		}
	}

	// LiveBench paid $0.3020 and $0.2926 a question.
	s.ask("cheaper gpt-5.4 xhigh").says("Muse Spark 1.2 (xhigh) costs only 3% less", "LiveBench")
	each("cheaper gpt-5.4 xhigh", func(m *bench.Model, _ offeredModel) bool { return m.ID != "muse-spark-1.2" })

	s.ask("cheaper opus 5 agent").says("Effort high", "DeepSWE has 72.8% for $6.08, against 73.6% for $11.84 at max").
		data(map[string]any{"same_model.0.kind": "effort", "same_model.0.effort": "high"})
	each("cheaper gpt-4o agent", func(m *bench.Model, row offeredModel) bool {
		_, tested := m.At(row.Effort).CategoryScore(bench.Agents)
		return tested && m.Features.Has(bench.Tools) && m.Context >= 64_000
	})

	// 45,000 tokens at $0.30, 15,000 at $3 and 4,000 at $15, 180,000 times.
	s.ask("cheaper sonnet 4.6 agent x 6k/day").says("$21,330 a month", "75% of the input is cached")
	each("cheaper sonnet 4.6 agent x 6k/day", func(_ *bench.Model, row offeredModel) bool { return row.Saved > 0 && row.Saved < 21_330 })

	each("cheaper gpt-4.1 350k in 2k out", func(m *bench.Model, _ offeredModel) bool { return m.ID != "gpt-5-mini" && m.Context >= 352_000 })
	for _, text := range []string{"pick anthropic coding", "cheaper sonnet 4.6 anthropic"} {
		each(text, func(m *bench.Model, _ offeredModel) bool { return m.Lab.ID == "anthropic" })
	}
	s.ask("cheaper kimi k2.7 code").data(map[string]any{"model": "kimi-k2.7-code"}).lacks("for coding")
	if high, low := s.ask("cost gpt-5.5 xhigh chat"), s.ask("cost gpt-5.5 low chat"); high.thinkingUSD() < 2*low.thinkingUSD() {
		t.Errorf("the efforts hardly differ:\n%s\n%s", high.text, low.text)
	}
	s.ask("cheaper eu.anthropic.claude-sonnet-4-6 100k in 10k out 0% cached").says("Bedrock", "$0.495", "Cache more")
	s.ask("cheaper opus 5 on anthropic").lacks("from Anthropic")
	s.ask("cheaper gpt-5.5:batch 900M in 60M out per month").says("$3,150").lacks("On OpenRouter:")
	s.ask("pick vision").lacks("within those limits")
	s.ask("cheaper gpt-5.6 sol").lacks("(one publisher", "†")
	each("cheaper gpt-5.6 sol", func(m *bench.Model, _ offeredModel) bool { return m.Publishers > 1 })

	if v := taskcost.HoldOut(w.Snapshot); v.Measured.TaskCost.V > 0.16 || v.All.TaskCost.V >= v.All.ListPrice.V {
		t.Errorf("task cost has too many pairs in the wrong order: %+v", v.Orders)
	}
}

// Without a measurement, high effort is e^1.5 times as long as none, and low e^0.4 times. Output costs $10.
func TestCostShowsWhatThinkingAdds(t *testing.T) {
	s := start(t, aviary(t), nil)
	s.ask("cost wren 3 high chat").says("$0.0035", "Thinking at high effort", "1,000 tokens", "$0.01").
		data(map[string]any{"workloads.0.usd": 0.0035, "thinking.effort": "high", "thinking.workloads.0.tokens": 1045, "thinking.workloads.0.usd": 0.01045})
	s.ask("cost wren 3 low chat").data(map[string]any{"workloads.0.usd": 0.0035, "thinking.workloads.0.tokens": 148})
	s.ask("cost wren 3").says("Thinking at high effort", "chat", "agent").data(map[string]any{"thinking.workloads.#": 5})
	s.ask("cost wren 3 effort:none chat").lacks("Thinking")
	s.ask("cost wren 3 high 12k in 600 out").lacks("Thinking at")
}
