package command

import "strings"

// Model is the arguments of model.
type Model struct {
	Name string
	On   string // the figure whose provenance is asked for
	Page int
}

var onWords = phrase(`on (.+)`)

// Model reads NAME [on FIGURE].
func (a Args) Model() (Model, error) {
	s := scan(a)
	s.drop(allWords) // every effort is shown unless one is named
	q := Model{Page: s.page(), On: s.value(onWords)}
	q.Name = s.name()
	return q, s.err
}

// A Part is one of the answers about a model.
type Part string

// The parts, as they are typed after the model's name.
const (
	Card    Part = ""
	Results Part = "results"
	Efforts Part = "efforts"
)

var partWords = map[string]Part{"results": Results, "benchmarks": Results, "efforts": Efforts, "scores": Efforts, "details": Efforts}

// Part cuts the word that asks for more than a model's card from the end of its name.
func (m Model) Part() (name string, part Part) {
	space := strings.LastIndex(m.Name, " ")
	if part, ok := partWords[strings.ToLower(m.Name[space+1:])]; ok && space > 0 {
		return m.Name[:space], part
	}
	if m.Page > 1 {
		return m.Name, Results // only they have pages
	}
	return m.Name, Card
}
