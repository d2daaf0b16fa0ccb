package diff

import (
	"fmt"
	"io"
	"strings"
	"text/template"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/templates"
)

// facts is what the templates in news.tmpl can say. Each kind of event fills the fields that it has.
// Operators' templates name them, so they are never renamed.
type facts struct {
	Lab, Source, Board, Mode, Effort   string
	Price, Context, Score              string
	Was, Now, Cause, Confidence        string
	Other, OtherScore, Workload        string
	Boards, Others, New, Revised, Lost []string
	Date                               bench.Day
	From, To, Of, Top                  int
	Count, Days, Percent               int

	Open, Auto, Unpriced, Disputed, Median, Up, Kept bool
	Leads, Entered, Fell, Departed, Returns, Theirs  bool
}

func (f *facts) quote(p *bench.Price) {
	f.Price, f.Disputed, f.Median = message.Rates(p.Rates), p.Disputed, p.Basis == bench.MedianPrice
}

// Wording puts events into words.
type Wording struct{ builtIn, own *template.Template }

// NewWording reads news.tmpl. One in dir, which may be empty, redefines as many templates as it likes.
func NewWording(dir string) (*Wording, error) {
	const file = "news.tmpl"
	builtIn, err := template.New(file).Funcs(template.FuncMap{"list": list, "count": message.Count}).ParseFS(templates.FS(""), file)
	if err != nil || dir == "" {
		return &Wording{builtIn, builtIn}, err
	}
	own, err := template.Must(builtIn.Clone()).ParseFS(templates.FS(dir), file)
	if err != nil {
		return nil, fmt.Errorf("templates: %w", err)
	}
	for _, t := range own.Templates() {
		if err := t.Execute(io.Discard, facts{}); err != nil {
			return nil, fmt.Errorf("templates: %w", err)
		}
	}
	return &Wording{builtIn, own}, nil
}

// say gives an event's text, which follows its subject, and its brief form.
func (w *Wording) say(name string, f facts) (text, brief string) {
	render := func(name string) string {
		var b strings.Builder
		if w.own.ExecuteTemplate(&b, name, f) != nil { // a fault in a rare branch must not cost the news
			b.Reset()
			_ = w.builtIn.ExecuteTemplate(&b, name, f)
		}
		return strings.Join(strings.Fields(message.Clean(b.String())), " ")
	}
	return render(name), render(name + ".brief")
}

// list names the first few items: "A, B and 3 more".
func list(limit int, items []string) string {
	if limit = max(limit, 1); len(items) > limit+1 {
		items = append(items[:limit:limit], fmt.Sprintf("%d more", len(items)-limit))
	}
	if n := len(items); n > 1 {
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
	return strings.Join(items, "")
}
