package answer

import (
	"fmt"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// A replyBuilder is an answer being written. It collects the sources, marks and notes of what is put on
// it, so that the small print covers exactly what is shown.
type replyBuilder struct {
	message.Message
	*Service
	command string // gives this answer's first page
	paged   bool
	undrawn bool
	page    int
	sources []string
	marks   leaderboard.Marks
	notes   []message.Line
	hints   []message.Line
}

func (svc *Service) newReply(q Question, command string) *replyBuilder {
	return &replyBuilder{Service: svc, command: command, paged: q.Paged, undrawn: q.Undrawn, page: 1}
}

// lines adds a block of the lines that are not empty, if there are any.
func (rb *replyBuilder) lines(lines ...message.Line) { rb.section("", lines...) }

// section is lines under a heading.
func (rb *replyBuilder) section(heading string, lines ...message.Line) {
	if lines = Filled(lines...); len(lines) > 0 {
		rb.Blocks = append(rb.Blocks, message.Block{Heading: heading, Lines: lines})
	}
}

func (rb *replyBuilder) bullets(heading string, lines []message.Line) {
	if len(lines) > 0 {
		rb.Blocks = append(rb.Blocks, message.Block{Heading: heading, Lines: lines, Bullets: true})
	}
}

func (rb *replyBuilder) say(format string, args ...any) { rb.lines(message.Textf(format, args...)) }

// note adds sentences to the small print, leaving out empty ones.
func (rb *replyBuilder) note(sentences ...string) {
	rb.notes = append(rb.notes, message.Text(command.Join(sentences...)))
}

// hint tells of a command in the small print.
func (rb *replyBuilder) hint(text, command string) { rb.hints = append(rb.hints, Try(text, command)) }

// next offers a command: as a button in chat, and otherwise as something to type.
func (rb *replyBuilder) next(label string, words ...string) {
	rb.button(label, words...)
	if text := command.Join(words...); !rb.paged || len(text) > message.MaxCommand {
		rb.hint(label+":", text)
	}
}

// Try makes a line that ends in something to type.
func Try(text, command string) message.Line {
	return message.Line{{Text: text + " "}, {Text: command, Code: true}}
}

func (rb *replyBuilder) button(label string, words ...string) {
	rb.Buttons = AddButton(rb.Buttons, label, command.Join(words...))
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
func (rb *replyBuilder) link(path string) string {
	if rb.config.BaseURL == "" {
		return ""
	}
	return strings.TrimSuffix(rb.config.BaseURL, "/") + path
}

// more names the page of the site that has whatever a platform must leave out.
func (rb *replyBuilder) more(text, path string) {
	if url := rb.link(path); url != "" {
		rb.More = message.Span{Text: text, URL: url}
	}
}

func (rb *replyBuilder) credit(sources ...string) {
	for _, id := range sources {
		if !slices.Contains(rb.sources, id) {
			rb.sources = append(rb.sources, id)
		}
	}
}

// shows credits the data behind a figure, and returns the marks that the figure needs.
func (rb *replyBuilder) shows(e leaderboard.Evidence) leaderboard.Marks {
	rb.credit(e.Sources()...)
	return e.Marks(rb.Snapshot)
}

// symbols writes marks for a table, and has the legend explain them.
func (rb *replyBuilder) symbols(m leaderboard.Marks) string {
	rb.marks |= m
	return m.Symbols()
}

// showsPrice is shows for a price, which may be nil.
func (rb *replyBuilder) showsPrice(p *bench.Price) leaderboard.Marks {
	return rb.shows(leaderboard.Evidence{Price: p})
}

// showsSpeed is shows for a configuration's speed.
func (rb *replyBuilder) showsSpeed(c *bench.Configuration) leaderboard.Marks {
	return rb.shows(leaderboard.Evidence{Speed: c.SpeedOrigins})
}

// showsScore is shows for a configuration's calibrated score.
func (rb *replyBuilder) showsScore(c *bench.Configuration) leaderboard.Marks {
	return rb.showsMeasure(leaderboard.Calibrated, c)
}

// showsMeasure is shows for any measure of a configuration. Our own scores also rest on boards that it is not on.
func (rb *replyBuilder) showsMeasure(m leaderboard.Measure, c *bench.Configuration) leaderboard.Marks {
	if m.IsRanking() || m.Kind == leaderboard.KindCategoryScore {
		rb.credit(rb.required...)
	}
	return rb.shows(m.Evidence(c))
}

// sourceName is what people call a source.
func (rb *replyBuilder) sourceName(id string) string {
	if src := rb.Snapshot.Source(id); src != nil {
		return src.Name
	}
	return id
}

// done adds the small print.
func (rb *replyBuilder) done(data any) (Answer, error) {
	if lines := rb.smallPrint(); len(lines) > 0 {
		rb.Blocks = append(rb.Blocks, message.Block{Lines: lines, Note: true})
	}
	if credits := rb.credits(); rb.Credits == nil && credits != nil {
		rb.Credits = slices.Concat(credits, message.Text(" · as of "+string(rb.Snapshot.Date)))
	}
	return Answer{Message: rb.Message, Command: rb.pageCommand(rb.page), Data: data}, nil
}

// smallPrint is one line of the marks and notes. What to type next ends that line in chat, and has its own lines in a terminal.
func (rb *replyBuilder) smallPrint() []message.Line {
	var legend message.Line
	add := func(gap string, part message.Line) {
		if len(legend) > 0 && part.String() != "" {
			legend = append(legend, message.Span{Text: gap})
		}
		legend = append(legend, part...)
	}
	if rb.marks != 0 {
		add(" ", message.Text(rb.marks.Legend()+"."))
	}
	for _, note := range rb.notes {
		add(" ", note)
	}
	hints := rb.hints
	if rb.paged {
		for _, hint := range hints {
			add(" · ", hint)
		}
		hints = nil
	}
	if legend.String() == "" {
		return hints
	}
	return slices.Insert(hints, 0, legend)
}

// namedInChat is how many sources a chat answer names before it counts the rest.
const namedInChat = 3

// credits names the sources shown. Chat counts the later ones, but never one whose terms ask for a credit.
func (rb *replyBuilder) credits() message.Line {
	var owed, others []bench.Credit
	for _, src := range rb.Snapshot.Sources {
		if !slices.Contains(rb.sources, src.ID) {
			continue
		}
		if src.Credit != "" || strings.HasPrefix(src.Licence, "CC") {
			owed = append(owed, message.Credit(src))
		} else {
			others = append(others, message.Credit(src))
		}
	}
	room := max(namedInChat-len(owed), 1)
	if !rb.paged || len(others) <= room+1 {
		return message.Credits(append(owed, others...))
	}
	return message.Credits(append(owed, others[:room]...),
		message.Span{Text: fmt.Sprintf(" and %d more in ", len(others)-room)}, message.Span{Text: "sources", Code: true})
}

// open puts that sentence before all that has been written.
func (rb *replyBuilder) open(sentence message.Line) {
	rb.Blocks = slices.Insert(rb.Blocks, 0, message.Block{Lines: []message.Line{sentence}})
}
