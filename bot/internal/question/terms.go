package question

import (
	"regexp"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
)

// termAt reads the longest phrase or name that the words begin with.
func (q *question) termAt(rest []string) term {
	if strings.Trim(rest[0], ",-/&+") == "" {
		return term{kind: filler, words: 1}
	}
	if q.takeEffort(rest) {
		return term{kind: filler, words: 2}
	}
	name := q.modelAt(rest)
	for n := min(len(rest), longestPhrase); n >= max(name.words, 1); n-- {
		if t, ok := q.fixedTerm(rest[:n]); ok {
			t.words = n
			return t
		}
	}
	if name.words > 0 {
		return name
	}
	return q.leftover(rest)
}

// takeEffort gives "high effort" to the model named before it.
func (q *question) takeEffort(rest []string) bool {
	if len(rest) < 2 || rest[1] != "effort" || !isEffort(rest[0]) {
		return false
	}
	for i, t := range slices.Backward(q.terms) {
		if t.kind == model {
			q.terms[i].value += " effort:" + rest[0]
			return true
		}
	}
	return false
}

// fixedTerm reads words that are a phrase, a seller, a lab or a board.
func (q *question) fixedTerm(span []string) (term, bool) {
	text := strings.Join(span, " ")
	if t, ok := phrase(text); ok {
		return t, true
	}
	if slices.Contains(span, ",") {
		return term{}, false
	}
	labID := q.labs[plaintext.Fold(text)]
	id, _ := names.SellerOf(text)
	sellsHere := q.has(model, family) && q.follows("on", "via", "at", "through")
	if names.IsWellKnown(id) && len(text) > 2 {
		if isOnlySeller := labID == "" && !q.brands[text]; sellsHere || isOnlySeller {
			return term{kind: seller, value: id}, true
		}
	}
	if labID != "" {
		return term{kind: lab, value: labID}, true
	}
	if id := q.boardCalled(text); id != "" {
		return term{kind: board, value: id}, true
	}
	return term{}, false
}

var (
	wholeNumber  = regexp.MustCompile(`^\d{1,3}$`)
	snapshotDate = regexp.MustCompile(`^\d{4}`)
	billions     = regexp.MustCompile(`^[\d.]+b$`)
)

// leftover reads a word that is no name or phrase by itself.
func (q *question) leftover(rest []string) term {
	word := rest[0]
	if t, ok := q.sibling(rest); ok {
		return t
	}
	if wholeNumber.MatchString(word) {
		return term{kind: count, value: word, words: 1}
	}
	if billions.MatchString(word) && q.size == "" {
		q.size = "size:" + word
		return term{kind: filler, words: 1}
	}
	if t, ok := q.mistyped(word); ok {
		return t
	}
	return term{kind: unknown, words: 1}
}

// sibling reads the "5" of "kettle 4 vs 5" as a model of the family named before it.
func (q *question) sibling(rest []string) (term, bool) {
	named := q.all(model)
	if len(named) == 0 || !version.MatchString(rest[0]) || !q.follows("vs", "v", "versus", "or", "and", "to", "than", "with") {
		return term{}, false
	}
	typed := named[len(named)-1].typed
	if snapshotDate.MatchString(rest[0]) {
		if m := q.finder.Find(typed).Model; m != nil {
			return term{kind: model, value: m.ID + "-" + rest[0], words: 1}, true
		}
	}
	end := strings.IndexAny(typed, "0123456789")
	if end <= 0 {
		return term{}, false
	}
	brand := strings.FieldsFunc(typed[:end], isSeparator)
	if len(brand) == 0 {
		return term{}, false
	}
	t := q.modelAt(slices.Concat(brand, rest))
	t.words -= len(brand)
	return t, t.words > 0
}

// mistyped finds the one meaning of the long phrases that a word is a typo of.
func (q *question) mistyped(word string) (found term, ok bool) {
	const shortest = 6
	if len(word) < shortest {
		return term{}, false
	}
	for text, t := range phrases() {
		if len(text) < shortest || text[0] != word[0] || t.kind == filler || !command.IsTypo(word, text) {
			continue
		}
		if ok && t != found {
			return term{}, false
		}
		found, ok = t, true
	}
	found.words = 1
	return found, ok
}
