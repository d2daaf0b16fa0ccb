package evaltool

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// lm-evaluation-harness writes a results_*.json for each run: see lm_eval/loggers/evaluation_tracker.py
// in https://github.com/EleutherAI/lm-evaluation-harness.

func isLMEval(doc gjson.Result) bool {
	if !first(doc, "model_name", "config.model_args", "config.model").Exists() {
		return false
	}
	for _, task := range doc.Get("results").ForEach {
		for key := range task.ForEach {
			if strings.Contains(key.Str, ",") || strings.HasSuffix(key.Str, "_stderr") {
				return true
			}
		}
	}
	return false
}

// addLMEval gives a run for each task. A group with a score, such as mmlu, stands for its subtasks.
func (s *Summary) addLMEval(doc gjson.Result, metric string) {
	results, groups := doc.Get("results").Map(), doc.Get("group_subtasks").Map()
	shots, counts, directions := doc.Get("n-shot").Map(), doc.Get("n-samples").Map(), doc.Get("higher_is_better").Map()
	covered := map[string]bool{}
	var cover func(group string)
	cover = func(group string) {
		for _, task := range groups[group].ForEach {
			if !covered[task.Str] && task.Str != group {
				covered[task.Str] = true
				cover(task.Str)
			}
		}
	}
	for group := range groups {
		if len(lmEvalMeasures(results[group])) > 0 {
			cover(group)
		}
	}
	model, at := lmEvalModel(doc), timeOf(doc.Get("date"))
	limited := doc.Get("config.limit").Float() > 0
	for name, figures := range doc.Get("results").ForEach {
		task, measures := name.Str, lmEvalMeasures(figures)
		onlyAHeading := len(measures) == 0 && groups[task].Get("0").Exists()
		if covered[task] || onlyAHeading {
			continue
		}
		run := Run{Model: model, Task: task, At: at}
		run.setSamples(counts[task].Get("effective").Int(), limited)
		if n := shots[task]; n.Type == gjson.Number {
			run.Options = n.Raw + "-shot"
		}
		s.add(run, measures, metric)
	}
	for i, run := range s.Runs {
		name, _, _ := strings.Cut(run.Metric, ",")
		s.Runs[i].LowerIsBetter = directions[run.Task].Map()[name].Type == gjson.False
	}
}

// lmEvalMeasures reads keys such as "acc,none" and "exact_match,strict-match": a metric and its filter.
func lmEvalMeasures(task gjson.Result) []measure {
	var measures []measure
	for key, value := range task.ForEach {
		name, _, _ := strings.Cut(key.Str, ",")
		aboutTheTask := slices.Contains([]string{"alias", "name", "samples", "sample_len", "sample_count", ""}, strings.TrimSpace(name))
		if !aboutTheTask && !strings.HasSuffix(name, "_stderr") {
			measures = append(measures, measure{strings.TrimSuffix(key.Str, ",none"), []string{name, key.Str}, number(value)})
		}
	}
	return measures
}

// lmEvalModel names the weights, with the adapter, revision or quantisation that was put on them.
func lmEvalModel(doc gjson.Result) string {
	args := modelArgs(doc.Get("config.model_args"))
	base := cmp.Or(args["pretrained"], args["model"], args["path"], args["engine"])
	if base == "" {
		return localModel(cmp.Or(doc.Get("model_name").Str, doc.Get("config.model").Str))
	}
	var setUp []string
	if adapter := cmp.Or(args["peft"], args["delta"], args["lora_local_path"]); adapter != "" {
		setUp = append(setUp, adapterName(adapter))
	}
	if revision := cmp.Or(args["revision"], "main"); revision != "main" {
		setUp = append(setUp, "revision "+revision)
	}
	if method := args["quantization"]; method != "" && method != "None" {
		setUp = append(setUp, method)
	}
	if file := args["gguf_file"]; file != "" {
		setUp = append(setUp, path.Base(file))
	}
	if gptq := cmp.Or(args["autogptq"], args["gptqmodel"]); gptq != "" && !strings.EqualFold(gptq, "false") {
		setUp = append(setUp, "gptq")
	}
	for _, bits := range []string{"4bit", "8bit"} {
		if strings.EqualFold(args["load_in_"+bits], "true") {
			setUp = append(setUp, bits)
		}
	}
	return WithSetUp(localModel(base), strings.Join(setUp, ", "))
}

// modelArgs reads an object, or "pretrained=a/b,dtype=auto".
func modelArgs(v gjson.Result) map[string]string {
	args := map[string]string{}
	for name, value := range v.Map() {
		args[name] = value.String()
	}
	for pair := range strings.SplitSeq(v.Str, ",") {
		name, value, _ := strings.Cut(pair, "=")
		args[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return args
}
