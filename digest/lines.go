package digest

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
	"benchwatch/templates"
)

const (
	maxLines     = 12 // leaves room in 15 for the title, the recap and the credits
	maxNames     = 8  // in a line that lists several models
	maxMoves     = 6  // of a model's further moves, in its line
	maxNameWidth = 80 // UTF-16 units
)

// item is what one line of a digest tells: an event, and its model's further rank moves.
type item struct {
	event    *bench.Event
	moves    []*bench.Event
	priority int
}

// lines words the events, most important first. Unless the digest is full, the least important of
// each kind share a line so as to fit maxLines, and a last line says where to read them.
func (v DigestView) lines(more message.Span) []message.Line {
	items := v.items()
	whole := len(items)
	if !v.Full && whole > maxLines {
		whole = maxLines
		for whole > 0 && whole+len(byKind(items[whole:])) >= maxLines {
			whole--
		}
	}
	var lines []message.Line
	for _, it := range items[:whole] {
		lines = append(lines, v.line(it))
	}
	if whole == len(items) {
		return lines
	}
	for _, events := range byKind(items[whole:]) {
		lines = append(lines, v.sharedLine(events))
	}
	shortened := v.Words.Tell("digest.shortened", bench.Facts{Count: len(items) - whole})
	return append(lines, message.Line{{Text: shortened + " "}, more})
}

func (v DigestView) items() []*item {
	all := make([]*item, len(v.Events))
	for i := range v.Events {
		all[i] = &item{event: &v.Events[i], priority: v.Events[i].Weight}
		if v.watch(v.Events[i].Model) != nil {
			all[i].priority += bench.PriorityWatched
		}
	}
	byPriority := func(a, b *item) int { return cmp.Compare(b.priority, a.priority) }
	slices.SortStableFunc(all, byPriority)
	if v.Full {
		return all
	}

	// A launch heads its model's line, else its most important move does.
	heads := map[string]*item{}
	for _, it := range all {
		firstMove := it.event.Kind == bench.RankChange && heads[it.event.Model] == nil
		if firstMove || it.event.Kind == bench.NewModel {
			heads[it.event.Model] = it
		}
	}
	var items []*item
	for _, it := range all {
		head := heads[it.event.Model]
		if it.event.Kind != bench.RankChange || head == it {
			items = append(items, it)
			continue
		}
		head.priority = max(head.priority, it.priority)
		if it.event.Board != head.event.Board { // a launch has already quoted its place on one board
			head.moves = append(head.moves, it.event)
		}
	}
	slices.SortStableFunc(items, byPriority)
	return items
}

// byKind groups the items' events, with the kinds in the order in which they first come.
func byKind(items []*item) [][]*bench.Event {
	var groups [][]*bench.Event
	for _, it := range items {
		i := slices.IndexFunc(groups, func(g []*bench.Event) bool { return g[0].Kind == it.event.Kind })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], it.event)
	}
	return groups
}

func (v DigestView) line(it *item) message.Line {
	e := *it.event
	text := strings.TrimPrefix(e.Text, e.Subject)
	for _, sentence := range []string{v.furtherMoves(it), v.monthly(e)} {
		if sentence != "" {
			text += " " + sentence
		}
	}
	line := message.Line{{Text: icon(e) + " "}, v.subject(e), {Text: text}}
	if e.Post != "" {
		line = append(line, message.Span{Text: " "}, message.Span{Text: v.say("digest.post"), URL: e.Post})
	}
	return line
}

// sharedLine names the subjects of some events of one kind.
func (v DigestView) sharedLine(events []*bench.Event) message.Line {
	names := make([]message.Line, len(events))
	for i, e := range events {
		names[i] = message.Line{v.subject(*e)}
		if e.Kind != bench.NewModel && e.Brief != "" {
			names[i] = append(names[i], message.Span{Text: " (" + e.Brief + ")"})
		}
	}
	kind := events[0].Kind.Info()
	return v.nameList(kind.Icon+" "+v.say(kind.Template+".rest")+":", names)
}

// nameList follows a heading with the first few names, and says how many more there are.
func (v DigestView) nameList(heading string, names []message.Line) message.Line {
	line := message.Text(heading + " ")
	for i, name := range names {
		if i == maxNames && !v.Full {
			return append(line, message.Span{Text: " " + v.Words.Tell("digest.unnamed", bench.Facts{Count: len(names) - i})})
		}
		if i > 0 {
			line = append(line, message.Span{Text: ", "})
		}
		line = append(line, name...)
	}
	return line
}

func icon(e bench.Event) string {
	switch {
	case e.Kind == bench.RankChange && e.To.V == 1 && !e.Facts.Tied:
		return "🏆"
	case e.Kind == bench.RankChange && e.From.OK && e.To.V > e.From.V:
		return "📉"
	}
	return e.Kind.Info().Icon
}

// furtherMoves sums up a model's other moves, the boards of each place together: "Also #1 on A, B; #3 on C."
func (v DigestView) furtherMoves(it *item) string {
	if len(it.moves) == 0 {
		return ""
	}
	named := it.moves[:min(len(it.moves), maxMoves)]
	f := templates.Fields{Kind: it.event.Kind, Facts: bench.Facts{Count: len(it.moves) - len(named)}}
	for i, e := range named {
		same := i > 0 && named[i-1].To == e.To && named[i-1].Facts.Fell == e.Facts.Fell && named[i-1].Facts.Tied == e.Facts.Tied
		f.Moves = append(f.Moves, templates.Move{Brief: e.Brief, Board: e.Facts.Board, SamePlace: same})
	}
	return v.Words.Say("digest.moves", f)
}

// subject is the event's name, linked to the model's page or else to the evidence.
func (v DigestView) subject(e bench.Event) message.Span {
	span := message.Span{Text: message.Clip(e.Subject, maxNameWidth), Bold: true, URL: e.URL}
	if v.BaseURL != "" && e.Model != "" {
		span.URL = v.BaseURL + "/models/" + e.Model + "/"
	}
	return span
}

// watch is the reader's watch of a model, or nil.
func (v DigestView) watch(model string) *bench.Watch {
	if i := slices.IndexFunc(v.Watches, func(w bench.Watch) bool { return w.Model == model }); i >= 0 {
		return &v.Watches[i]
	}
	return nil
}

// monthly says what a change of rates means at the volume that the channel gave.
func (v DigestView) monthly(e bench.Event) string {
	w := v.watch(e.Model)
	if e.Now == nil || w == nil || w.PerDay == 0 {
		return ""
	}
	if e.Negotiated {
		return v.say("digest.negotiated")
	}
	now := price.Monthly(*e.Now, w.Workload, w.PerDay).USD
	f := templates.Fields{Facts: bench.Facts{Now: message.USD(now)}}
	if e.Was != nil {
		was := price.Monthly(*e.Was, w.Workload, w.PerDay).USD
		f.Was, f.Amount, f.Up = message.USD(was), message.USD(math.Abs(now-was)), now > was
	}
	return v.Words.Say("digest.monthly", f)
}
