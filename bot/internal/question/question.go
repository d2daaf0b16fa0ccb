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
)

// Reader reads questions about one snapshot. It is safe for concurrent use.
type Reader struct {
	snapshot *bench.Snapshot
	finder   *names.Finder

	models      []*bench.Model
	nameWords   map[string]bool   // the words of their ids, without versions
	rankedWords map[string]bool   // those of the ranked models
	brands      map[string]bool   // the first words of the ranked models
	labs        map[string]string // ids, by folded name
	boards      map[string]bool   // folded names
}

// NewReader indexes a snapshot, which may be empty. boards has every name of its boards, folded.
func NewReader(s *bench.Snapshot, finder *names.Finder, boards map[string]bool) *Reader {
	r := &Reader{
		snapshot: s, finder: finder, labs: map[string]string{}, boards: boards,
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

// Whole reports whether the reading is sure, and leaves no word out.
func (r Reading) Whole() bool { return r.Sure && r.Ignored == nil }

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
