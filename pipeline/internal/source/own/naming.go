package own

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchwatch/pipeline/internal/source/own/internal/evaltool"
)

// nameSetUps puts each run's set-up in its name. One that all runs share is only how the board was
// run, unless it is a tune.
func nameSetUps(runs []run) {
	differ := slices.ContainsFunc(runs, func(r run) bool { return !strings.EqualFold(r.setUp, runs[0].setUp) })
	for i, r := range runs {
		if differ || tuneWord.MatchString(r.setUp) {
			runs[i].Label = evaltool.WithSetUp(r.Label, r.setUp)
		}
	}
}

var tuneWord = regexp.MustCompile(`(?i)(^|[^a-z])((fine[- _]?)?tun(ed?|ing)|ft|sft|dpo|q?lora|adapter)([^a-z]|$)`)

// withoutNamesakes keeps the plainest of the spellings that have a score on one task at one moment. A
// team that lists both "gpt-5" and "gpt-5*" means two things by them, and only the first is the stock model.
func withoutNamesakes(runs []run) (kept []run, skipped []string) {
	spelling := func(r run) string { return cmp.Or(r.written, r.Label) }
	slices.SortStableFunc(runs, func(a, b run) int {
		return cmp.Or(cmp.Compare(len(spelling(a)), len(spelling(b))), cmp.Compare(spelling(a), spelling(b)))
	})
	type occasion struct {
		task string
		at   int64
	}
	plainest := map[occasion]string{}
	for _, r := range runs {
		o := occasion{r.task, r.at.Unix()}
		plainest[o] = cmp.Or(plainest[o], spelling(r))
		if spellingless(plainest[o]) == spellingless(spelling(r)) {
			kept = append(kept, r)
		} else {
			skipped = append(skipped, fmt.Sprintf("%.60q is the same model as %.60q, whose score counts: if it is a tune or a set-up, say so in brackets", spelling(r), plainest[o]))
		}
	}
	return kept, skipped
}

var separators = strings.NewReplacer(" ", "-", "_", "-")

func spellingless(label string) string { return separators.Replace(strings.ToLower(label)) }

var instructionTuned = regexp.MustCompile(`-(instruct|it|chat)\b`)

// markBaseModels keeps "Llama-3.1-8B" apart from "Llama-3.1-8B-Instruct" where a team ran both. Elsewhere
// the short name is how people write the tuned model.
func markBaseModels(runs []run) {
	isBase := map[string]bool{}
	for _, r := range runs {
		if name := spellingless(r.Label); sized.MatchString(name) && instructionTuned.MatchString(name) {
			isBase[instructionTuned.ReplaceAllString(name, "")] = true
		}
	}
	for i, r := range runs {
		if isBase[spellingless(r.Label)] {
			runs[i].Label += " (base)"
		}
	}
}

var sized = regexp.MustCompile(`\d[bm]\b`)
