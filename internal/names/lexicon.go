package names

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
)

// lexicon finds models by the words of their names and labs.
type lexicon struct {
	models  []*bench.Model
	holders map[string][]int // rising indexes of models, by word
	sorted  []string
}

// ofLab marks the words of a lab's name, which need more letters to match: "op" is Opus, not OpenAI.
const ofLab = "@"

func newLexicon(models []*bench.Model) lexicon {
	x := lexicon{models: models, holders: map[string][]int{}}
	for i, m := range models {
		words := label.Words(m.Name + "/" + m.ID)
		for _, w := range label.Words(m.Lab.Name) {
			words = append(words, ofLab+w)
		}
		for _, w := range words {
			if list := x.holders[w]; len(list) == 0 || list[len(list)-1] != i {
				x.holders[w] = append(list, i)
			}
		}
	}
	x.sorted = slices.Sorted(maps.Keys(x.holders))
	return x
}

// beginning lists the words with that prefix.
func (x *lexicon) beginning(prefix string) []string {
	from, _ := slices.BinarySearch(x.sorted, prefix)
	to, _ := slices.BinarySearch(x.sorted, prefix+"\xff")
	return x.sorted[from:to]
}

// holding lists the models that have all the words. A word that no name has may be the start of
// one ("son" for "sonnet"), and so may the last if it is unfinished.
func (x *lexicon) holding(words []string, unfinished bool) []*bench.Model {
	held := make([]int, len(x.models))
	for n, w := range words {
		forms := []string{w, ofLab + w}
		beingTyped := unfinished && n == len(words)-1
		unknown := x.holders[w] == nil && label.NamesAlone(w)
		if beingTyped || unknown {
			forms = append(forms, x.beginning(w)...)
			if len(w) > 3 {
				forms = append(forms, x.beginning(ofLab+w)...)
			}
		}
		for _, form := range forms {
			for _, i := range x.holders[form] {
				if held[i] == n {
					held[i]++
				}
			}
		}
	}
	var fits []*bench.Model
	for i, n := range held {
		if n == len(words) {
			fits = append(fits, x.models[i])
		}
	}
	return fits
}

// mend corrects each unknown word that is one typo from a known one. Of several, it takes the only
// one that occurs in a name together with the other words.
func (x *lexicon) mend(words []string, unfinished bool) []string {
	mended := slices.Clone(words)
	known := slices.Clone(words)
	if unfinished {
		known = known[:len(known)-1]
	}
	known = slices.DeleteFunc(known, func(w string) bool { return x.holders[w] == nil || ParseEffort(w) != "" })
	for i, w := range words {
		if !label.NamesAlone(w) || label.Distinguishing(w) || len(x.beginning(w))+len(x.beginning(ofLab+w)) > 0 || ParseEffort(w) != "" {
			continue
		}
		var fixes []string
		for _, word := range x.sorted {
			if isTypo(w, word) && slices.ContainsFunc(x.holding(append(known, word), false), func(m *bench.Model) bool { return !obscure(m) }) {
				fixes = append(fixes, word)
			}
		}
		if len(fixes) == 1 {
			mended[i] = fixes[0]
		}
	}
	return mended
}

// isTypo reports whether typed is word with two neighbours swapped or, from four letters on, with one
// letter wrong, added or missing. From eight letters on, two may be.
func isTypo(typed, word string) bool {
	allowed := min(max(len(typed), len(word))/4, 2)
	if len(typed) > len(word)+allowed || len(word) > len(typed)+allowed || !strings.ContainsAny(word[:min(2, len(word))], typed[:2]) {
		return false
	}
	for i := 1; len(typed) == len(word) && i < len(word); i++ {
		if typed[i-1] != word[i-1] {
			if typed[i-1] == word[i] && typed[i] == word[i-1] && typed[i+1:] == word[i+1:] {
				return true
			}
			break
		}
	}
	return levenshtein.ComputeDistance(typed, word) <= allowed
}
