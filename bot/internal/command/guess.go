package command

import (
	"slices"
	"strings"
)

// Vocabulary is what a guess is checked against.
type Vocabulary struct {
	Commands []string                 // their names
	Lookup   func(word string) string // the command that has this name or alias, or ""
	IsTypo   func(typed, word string) bool
	Data     Data // nil before the first run
}

// Data tells what the words of a text stand for today.
type Data interface {
	Ranks(text string) bool // the text is a category, a board or a measure
	Names(text string) bool // the text is a model, or part of the names of some
}

// Call is a command with its arguments.
type Call struct {
	Name string
	Args Args
}

func (c Call) String() string { return Join(c.Name, string(c.Args)) }

// Guess is what a text that opens with no command means.
type Guess struct {
	Sure      Call // zero where the user has to choose
	Maybe     []Call
	Mentioned string // the first command named in the text
}

// Guess reads text that opens with no command: "gpt-5", "coding", "a vs b", a typo or a sentence.
// It is only ever sure of a command that changes nothing.
func (v Vocabulary) Guess(word string, args Args) Guess {
	text := Join(word, string(args))
	if count, ok := strings.CutPrefix(word, "top"); ok && strings.Trim(count, "0123456789") == "" {
		return Guess{Sure: Call{"top", Args(Join(count, string(args)))}}
	}
	if word == "cheapest" || word == "fastest" || v.ranks(text) {
		return Guess{Sure: Call{"top", Args(text)}}
	}
	name, subject := v.readSentence(text)
	guess := Guess{Mentioned: name, Maybe: v.similar(word, args)}
	if guess.Maybe != nil {
		return guess
	}
	if v.Data != nil && Args(text).Versus() {
		return Guess{Sure: Call{"compare", Args(text)}}
	}
	if v.names(text) {
		return Guess{Sure: Call{"model", Args(text)}}
	}
	if name == "" {
		return guess
	}
	if subject == "" || v.ranks(subject) || v.names(subject) {
		guess.Maybe = []Call{{name, Args(subject)}}
	}
	return guess
}

func (v Vocabulary) ranks(text string) bool { return v.Data != nil && v.Data.Ranks(text) }

func (v Vocabulary) names(text string) bool { return v.Data != nil && v.Data.Names(text) }

// similar lists the commands that a word may be short for, or a typo of.
func (v Vocabulary) similar(word string, args Args) (calls []Call) {
	const shortest = 3
	for _, name := range v.Commands {
		isShortFor := len(word) >= shortest && strings.HasPrefix(name, word)
		if isShortFor || v.IsTypo(word, name) {
			calls = append(calls, Call{name, args})
		}
	}
	return calls
}

var smallTalk = strings.Fields("what whats which how much is are does do the a me of for at please model models")

// readSentence finds the first command in text such as "how much does gpt-5 cost", and what it is about.
func (v Vocabulary) readSentence(text string) (name, subject string) {
	var rest []string
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if slices.Contains(smallTalk, word) {
			continue
		}
		if found := v.Lookup(word); name == "" && found != "" && found != "help" {
			name = found
		} else {
			rest = append(rest, word)
		}
	}
	return name, Join(rest...)
}
