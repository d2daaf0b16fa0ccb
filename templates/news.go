package templates

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"
	"text/template"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

const newsFile = "news.tmpl"

// Fields is what a template in news.tmpl can say. Operators' templates name these fields, so none
// is ever renamed.
type Fields struct {
	bench.Facts

	Kind            bench.Kind
	Subject         string // the name of the model or source, for a headline
	Title           string // of the kind; in the title of a digest, its headline
	Brief           string // of the last of several moves
	Ranking         bench.Ranking
	Since           bench.Day // the first day of a digest of several; Date is its last
	Models, Sources int
	Moves           []Move
	Amount          string // dollars a month
	In, Out         string // tokens
	Monthly, Cached bool   // of those tokens
}

// Move is one of a model's further rank moves, in the line of its main news.
type Move struct {
	Brief, Board string
	SamePlace    bool // as the move before it
}

// News puts events and digests into words. A nil News has the built-in words.
type News struct{ own *template.Template }

var builtInNews = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{"list": message.ListFirst, "count": message.Count}
	return template.Must(template.New(newsFile).Funcs(funcs).ParseFS(builtIn, newsFile))
})

// LoadNews reads the news.tmpl in dir, if there is one. It redefines as many templates as it likes.
func LoadNews(dir string) (*News, error) {
	if dir == "" {
		return &News{builtInNews()}, nil
	}
	own, err := template.Must(builtInNews().Clone()).ParseFS(FS(dir), newsFile)
	if err != nil {
		return nil, fmt.Errorf("templates: %w", err)
	}
	for _, t := range own.Templates() {
		if err := t.Execute(io.Discard, Fields{}); err != nil {
			return nil, fmt.Errorf("templates: %w", err)
		}
	}
	return &News{own}, nil
}

// Say renders a template as one line of plain text. Where an operator's fails, the built-in one
// speaks: a fault in a rare branch must not cost the news.
func (n *News) Say(name string, f Fields) string {
	var b strings.Builder
	data := f.flat()
	if n == nil || n.own.ExecuteTemplate(&b, name, data) != nil {
		b.Reset()
		_ = builtInNews().ExecuteTemplate(&b, name, data) // a name that it lacks says nothing
	}
	return strings.Join(strings.Fields(plaintext.Clean(b.String())), " ")
}

// Tell is Say for a template that needs only facts.
func (n *News) Tell(name string, f bench.Facts) string { return n.Say(name, Fields{Facts: f}) }

// Event words an event by its template and facts: in full, and in the few words that follow its name in a list.
func (n *News) Event(e bench.Event) (text, brief string) {
	return e.Subject + " " + n.Tell(e.Template, e.Facts), n.Tell(e.Template+".brief", e.Facts)
}

// Why says in words why a change was not told.
func (n *News) Why(reason bench.Reason) string {
	return cmp.Or(n.Say("silent."+string(reason), Fields{}), strings.ReplaceAll(string(reason), "_", " "))
}
