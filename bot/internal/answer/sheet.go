package answer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
)

// A sheet is an answer being written. It collects the sources, marks and notes of what is put on
// it, so that the small print covers exactly what is shown.
type sheet struct {
	message.Message
	*Service
	command string // gives this answer's first page
	paged   bool
	page    int
	sources []string
	marks   marks
	notes   []message.Line
}

func (d *Service) sheet(q Question, command string) *sheet {
	return &sheet{Service: d, command: command, paged: q.Paged, page: 1}
}

// lines adds a block of the lines that are not empty, if there are any.
func (s *sheet) lines(heading string, lines ...message.Line) {
	lines = slices.DeleteFunc(lines, func(l message.Line) bool { return len(l) == 0 })
	if len(lines) > 0 {
		s.Blocks = append(s.Blocks, message.Block{Heading: heading, Lines: lines})
	}
}

func (s *sheet) bullets(heading string, lines []message.Line) {
	if len(lines) > 0 {
		s.Blocks = append(s.Blocks, message.Block{Heading: heading, Lines: lines, Bullets: true})
	}
}

func (s *sheet) say(format string, args ...any) { s.lines("", message.Textf(format, args...)) }

func (s *sheet) note(format string, args ...any) {
	s.notes = append(s.notes, message.Textf(format, args...))
}

// hint tells of a command in the small print.
func (s *sheet) hint(text, command string) { s.notes = append(s.notes, Try(text, command)) }

// Try makes a line that ends in something to type.
func Try(text, command string) message.Line {
	return message.Line{{Text: text + " "}, {Text: command, Code: true}}
}

func (s *sheet) button(label string, words ...string) {
	s.Buttons = AddButton(s.Buttons, label, command.Join(words...))
}

// AddButton adds a button, unless it is there already or its command is too long for one.
func AddButton(buttons []message.Button, label, command string) []message.Button {
	repeated := slices.ContainsFunc(buttons, func(b message.Button) bool { return b.Command == command })
	if repeated || len(command) > message.MaxCommand {
		return buttons
	}
	return append(buttons, message.Button{Label: label, Command: command})
}

// link is the address of a page of the site, or "" if the site has no public address.
func (s *sheet) link(path string) string {
	if s.config.BaseURL == "" {
		return ""
	}
	return strings.TrimSuffix(s.config.BaseURL, "/") + path
}

// more names the page of the site that has whatever a platform must leave out.
func (s *sheet) more(text, path string) {
	if url := s.link(path); url != "" {
		s.More = message.Span{Text: text, URL: url}
	}
}

func (s *sheet) credit(sources ...string) {
	for _, id := range sources {
		if !slices.Contains(s.sources, id) {
			s.sources = append(s.sources, id)
		}
	}
}

// shows credits the data behind a figure, and returns the marks that the figure needs.
func (s *sheet) shows(e measure.Evidence) marks {
	var m marks
	for _, r := range e.Results {
		s.credit(r.Board.Source)
		m |= when(r.Board.Stale, stale)
	}
	for _, origin := range e.Speed {
		s.credit(origin.Source)
		src := s.Snapshot.Source(origin.Source)
		m |= when(src != nil && src.State == bench.StateStale, stale)
	}
	if p := e.Price; p != nil {
		s.credit(p.Origin.Source)
		for _, check := range p.Checks {
			if p.Disputed && check.Contradicts {
				s.credit(check.Origin.Source)
			}
		}
		m |= priceMarks(p)
	}
	return m
}

// showsPrice is shows for a model's price.
func (s *sheet) showsPrice(m *bench.Model) marks { return s.shows(measure.Evidence{Price: m.Price}) }

// showsScore is shows for a configuration's index or calibrated score. Those and their ranks also
// rest on boards that the configuration is not on.
func (s *sheet) showsScore(c *bench.Configuration) marks {
	s.credit(s.required...)
	m := when(c.Index.OK && !c.Corroborated(), onePublisher)
	for i, r := range c.Results {
		if r.Standard.OK {
			m |= s.shows(measure.Evidence{Results: c.Results[i : i+1]})
		}
	}
	return m
}

// showsMeasure is shows for any measure of a configuration.
func (s *sheet) showsMeasure(m measure.Measure, c *bench.Configuration) marks {
	if m.IsRanking() {
		return s.showsScore(c)
	}
	return s.shows(m.Evidence(c))
}

// sourceName is what people call a source.
func (s *sheet) sourceName(id string) string {
	if src := s.Snapshot.Source(id); src != nil {
		return src.Name
	}
	return id
}

// all is paginate for a list that a terminal shows whole.
func all[T any](s *sheet, items []T, page, size int) []T {
	if !s.paged && page == 1 {
		return items
	}
	return paginate(s, items, page, size)
}

// paginate returns one page of items, the last if there are fewer, and says how to turn it.
func paginate[T any](s *sheet, items []T, page, size int) []T {
	pages := max((len(items)+size-1)/size, 1)
	s.page = min(page, pages)
	if s.page > 1 {
		s.button("Previous", s.pageCommand(s.page-1))
	}
	if s.page < pages {
		s.button("Next", s.pageCommand(s.page+1))
	}
	if next := s.pageCommand(s.page + 1); s.page < pages && (!s.paged || len(next) > message.MaxCommand) {
		s.hint(fmt.Sprintf("Page %d of %d. Next:", s.page, pages), next)
	} else if pages > 1 {
		s.note("Page %d of %d.", s.page, pages)
	}
	return items[(s.page-1)*size : min(s.page*size, len(items))]
}

func (s *sheet) pageCommand(page int) string {
	return command.Join(s.command, command.If(page > 1, "page "+strconv.Itoa(page)))
}

// done adds the small print.
func (s *sheet) done(data any) (Answer, error) {
	notes := s.notes
	if s.marks != 0 {
		notes = slices.Insert(notes, 0, message.Text(s.marks.legend()))
	}
	if len(notes) > 0 {
		s.Blocks = append(s.Blocks, message.Block{Lines: notes, Note: true})
	}
	var credits []bench.Credit
	for _, src := range s.Snapshot.Sources {
		if slices.Contains(s.sources, src.ID) {
			credits = append(credits, message.Credit(src))
		}
	}
	if s.Credits == nil && credits != nil {
		s.Credits = append(message.Credits(credits), message.Span{Text: " · as of " + string(s.Snapshot.Date)})
	}
	return Answer{Message: s.Message, Command: s.pageCommand(s.page), Data: data}, nil
}
