// Package question reads a question in plain words as a command, with no language model. It finds the
// amounts, names and phrases in the text, in any order, and applies rules to what it found. It runs
// nothing, and is never sure of a command that changes a channel.
package question

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
)

// Reader reads questions about one snapshot. It is safe for concurrent use.
type Reader struct {
	snapshot *bench.Snapshot
	finder   *names.Finder
	isTypo   func(typed, word string) bool

	models      []*bench.Model
	nameWords   map[string]bool   // the words of their ids, without versions
	rankedWords map[string]bool   // those of the ranked models
	brands      map[string]bool   // the first words of the ranked models
	labs        map[string]string // ids, by folded name
	boards      map[string]bool   // folded names
}

// NewReader indexes a snapshot, which may be empty.
func NewReader(s *bench.Snapshot, finder *names.Finder, isTypo func(typed, word string) bool) *Reader {
	r := &Reader{
		snapshot: s, finder: finder, isTypo: isTypo, labs: map[string]string{}, boards: map[string]bool{},
		nameWords: map[string]bool{}, rankedWords: map[string]bool{}, brands: map[string]bool{},
	}
	r.learn()
	return r
}

// Reading is what a question means.
type Reading struct {
	Commands []string // the likeliest first; none if the text is no question for us
	Sure     bool     // the first may be run unasked
	Ignored  []string // words that were not understood
	Families []Family // those for which one member stands in the commands
	Fact     Fact     // what is asked about a model, where that is one thing on its card
	Model    string   // the model that Fact is about
}

// Family is a family as typed, and its newest member.
type Family struct {
	ID     string // as a filter takes it
	Typed  string
	Newest *bench.Model
}

// Fact is one thing about a model.
type Fact string

// The facts that can be asked for.
const (
	Inputs   Fact = "inputs"
	Tools    Fact = "tools"
	Context  Fact = "context"
	Cutoff   Fact = "cutoff"
	Released Fact = "released"
	Weights  Fact = "weights"
	Size     Fact = "size"
	Maker    Fact = "maker"
)

// A question is what was found in a text, and its reading so far.
type question struct {
	*Reader
	amounts
	terms   []term
	reading Reading
}

var (
	possessive  = regexp.MustCompile(`(?i)['’]s\b`)
	punctuation = regexp.MustCompile(`[?!()\[\]*]|[.:]+( |$)`)
	joined      = regexp.MustCompile(`\b(non|top)-?(\d+\b)|\b(non)-`)
)

// Read reads a question.
func (r *Reader) Read(text string, now time.Time) Reading {
	first, rest := command.Split(possessive.ReplaceAllString(text, ""))
	text = punctuation.ReplaceAllString(strings.ToLower(command.Join(first, string(rest))), " ")
	text = joined.ReplaceAllString(text, "$1$3 $2")
	q := &question{Reader: r}
	var left []string
	q.amounts, left = takeAmounts(strings.Join(strings.Fields(text), " "), now)
	for len(left) > 0 {
		t := q.termAt(left)
		t.typed = strings.Join(left[:t.words], " ")
		q.terms, left = append(q.terms, t), left[t.words:]
	}
	q.reading.Sure = true
	q.reading.Commands = slices.Compact(q.commands())
	q.weighCount()
	q.weighUnknown()
	return q.reading
}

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
		if len(text) < shortest || text[0] != word[0] || t.kind == filler || !q.isTypo(word, text) {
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

// follows reports whether the last term read is one of the words.
func (q *question) follows(words ...string) bool {
	return len(q.terms) > 0 && slices.Contains(words, q.terms[len(q.terms)-1].typed)
}

func (q *question) has(kinds ...kind) bool {
	return slices.ContainsFunc(q.terms, func(t term) bool { return slices.Contains(kinds, t.kind) })
}

func (q *question) all(kinds ...kind) []term {
	return slices.DeleteFunc(slices.Clone(q.terms), func(t term) bool { return !slices.Contains(kinds, t.kind) })
}

// one is the value of the first term of a kind, or "". A second value makes the reading unsure.
func (q *question) one(k kind) string {
	found := q.all(k)
	if len(found) == 0 {
		return ""
	}
	if slices.ContainsFunc(found, func(t term) bool { return t.value != found[0].value }) {
		q.reading.Sure = false
	}
	return found[0].value
}

// unsure offers commands without running one.
func (q *question) unsure(commands ...string) []string {
	q.reading.Sure = false
	return commands
}

// weighCount is unsure of a number that is not the length of a list. It may be a version, or days.
func (q *question) weighCount() {
	if !q.has(count) || q.reading.Commands == nil {
		return
	}
	name, _, _ := strings.Cut(q.reading.Commands[0], " ")
	isPlace := q.has(best) && name != "cost" // "is it in the top 10"
	if name != "top" && name != "media" && !isPlace {
		q.reading.Sure = false
	}
}

// weighUnknown decides what the words that were not understood do to the reading. One may be passed
// over, or two beside a model's name, unless it is a figure or what the question is about.
func (q *question) weighUnknown() {
	allowed, understood := 0, 0
	if q.has(model, family) {
		allowed = 2
	} else if q.has(category, board, lab) {
		allowed = 1
	}
	for i, t := range q.terms {
		if t.kind != unknown {
			if t.kind != filler {
				understood++
			}
			continue
		}
		q.reading.Ignored = append(q.reading.Ignored, t.typed)
		if hasDigit(t.typed) || q.isObject(i) {
			q.reading.Sure = false
		}
	}
	ignored := len(q.reading.Ignored)
	if ignored > allowed || ignored >= max(understood, 1) {
		q.reading.Sure = false
	}
	if ignored > understood && !q.has(model, family) {
		q.reading.Commands = nil
	}
	if q.reading.Commands == nil {
		q.reading.Sure = false
	}
}

// isObject reports whether a term stands where a model, a seller or a task would.
func (q *question) isObject(i int) bool {
	if i+1 < len(q.terms) && slices.Contains([]string{"vs", "or", "versus"}, q.terms[i+1].typed) {
		return true
	}
	if i == 0 {
		return false
	}
	before := q.terms[i-1]
	return slices.Contains([]kind{compare, not, support, better, model}, before.kind) ||
		slices.Contains([]string{"for", "at", "on", "in", "via", "from", "than", "or", "and", "by"}, before.typed)
}
