package digest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const (
	maxNames     = 8  // in a line that lists several models
	maxBriefs    = 6  // of a model's further board moves, in its line
	maxNameWidth = 80 // UTF-16 units
)

// story is one line of a digest: an event, with the same model's rank moves folded in.
type story struct {
	kind    bench.Kind
	weight  int
	subject message.Line // stands for it in a condensed line
	count   int          // of the stories that it stands for
	line    message.Line
}

var looks = map[bench.Kind]struct{ icon, heading string }{
	bench.NewModel:        {"🆕", "Also new"},
	bench.NewVersion:      {"🔁", "New versions"},
	bench.RankChange:      {"📈", "Other rank moves"},
	bench.PriceChange:     {"💲", "Other price changes"},
	bench.Retiring:        {"⏳", "Retiring"},
	bench.Rescored:        {"📐", "Rescored"},
	bench.SourceStale:     {"⚠️", "Stale, keeping their last values"},
	bench.SourceRecovered: {"✅", "Working again"},
	bench.MissedRun:       {"⚠️", "Missed runs"},
	bench.PriceDisputed:   {"❓", "Disputed prices"},
	bench.CheaperEqual:    {"💡", "Cheaper equals for"},
}

func (e DigestView) stories() []story {
	events := slices.Clone(e.Events)
	slices.SortStableFunc(events, func(a, b bench.Event) int { return cmp.Compare(e.weight(b), e.weight(a)) })

	// A launch heads its model's line, else the weightiest move does.
	head, moves := map[string]string{}, map[string][]bench.Event{}
	for _, event := range events {
		if event.Kind == bench.NewModel || event.Kind == bench.RankChange && head[event.Model] == "" {
			head[event.Model] = event.ID
		}
	}
	var heads []bench.Event
	for _, event := range events {
		if event.Kind == bench.RankChange && head[event.Model] != event.ID && !e.Full {
			moves[head[event.Model]] = append(moves[head[event.Model]], event)
		} else {
			heads = append(heads, event)
		}
	}

	stories := make([]story, len(heads))
	for i, event := range heads {
		stories[i] = e.story(event, moves[event.ID])
	}
	slices.SortStableFunc(stories, func(a, b story) int { return cmp.Compare(b.weight, a.weight) })
	return stories
}

func (e DigestView) story(event bench.Event, moves []bench.Event) story {
	subject := e.subject(event)
	s := story{kind: event.Kind, weight: e.weight(event), count: 1, subject: message.Line{subject}}
	if event.Kind != bench.NewModel && event.Brief != "" {
		s.subject = append(s.subject, message.Span{Text: " (" + event.Brief + ")"})
	}
	text := strings.TrimPrefix(event.Text, event.Subject)
	if len(moves) > 0 {
		s.weight = max(s.weight, e.weight(moves[0]))
		text += alsoMoved(event, moves)
	}
	if watch, ok := e.watch(event); ok {
		text += monthly(event, watch)
	}
	s.line = message.Line{{Text: icon(event) + " "}, subject, {Text: text}}
	if event.Post != "" {
		s.line = append(s.line, message.Span{Text: " "}, message.Span{Text: "Announcement", URL: event.Post})
	}
	return s
}

func icon(e bench.Event) string {
	switch {
	case e.Kind == bench.RankChange && e.To.V == 1:
		return "🏆"
	case e.Kind == bench.RankChange && e.From.OK && e.To.V > e.From.V:
		return "📉"
	}
	return looks[e.Kind].icon
}

// alsoMoved sums up a model's further moves, the boards of each place together: " Also #1 on A, B; #3 on C."
func alsoMoved(head bench.Event, moves []bench.Event) string {
	// A launch has already quoted its place on one board.
	moves = slices.DeleteFunc(slices.Clone(moves), func(m bench.Event) bool { return m.Board == head.Board })
	if len(moves) == 0 {
		return ""
	}
	text, last := " Also ", ""
	if head.Kind == bench.NewModel {
		text = " Already "
	}
	for i, m := range moves[:min(len(moves), maxBriefs)] {
		place, board, ok := strings.Cut(m.Brief, " on ")
		switch {
		case i == 0:
			text += m.Brief
		case ok && place == last:
			text += ", " + board
		default:
			text += "; " + m.Brief
		}
		last = place
	}
	if rest := len(moves) - maxBriefs; rest > 0 {
		text += "; and moves on " + message.Count(rest, "more board")
	}
	return text + "."
}

// subject is the event's name, linked to the model's page or else to the evidence.
func (e DigestView) subject(event bench.Event) message.Span {
	span := message.Span{Text: message.Clip(event.Subject, maxNameWidth), Bold: true, URL: event.URL}
	if e.BaseURL != "" && event.Model != "" {
		span.URL = e.BaseURL + "/models/" + event.Model + "/"
	}
	return span
}

func (e DigestView) watch(event bench.Event) (bench.Watch, bool) {
	i := slices.IndexFunc(e.Watches, func(w bench.Watch) bool { return w.Model == event.Model })
	if i < 0 {
		return bench.Watch{}, false
	}
	return e.Watches[i], true
}

// weight puts the reader's own models first.
func (e DigestView) weight(event bench.Event) int {
	if _, ok := e.watch(event); ok {
		return event.Weight + 1000
	}
	return event.Weight
}

// monthly says what a change of rates means at the volume that the channel gave.
func monthly(e bench.Event, w bench.Watch) string {
	if e.Now == nil || w.PerDay == 0 {
		return ""
	}
	if e.Negotiated {
		return " Your negotiated price stands."
	}
	requests := w.PerDay * bench.DaysPerMonth
	now := e.Now.Cost(w.Workload).USD * requests
	if e.Was == nil {
		return fmt.Sprintf(" At your volume that is %s a month.", message.USD(now))
	}
	was := e.Was.Cost(w.Workload).USD * requests
	change := message.USD(was-now) + " a month less"
	if now > was {
		change = message.USD(now-was) + " a month more"
	}
	return fmt.Sprintf(" At your volume that is %s (%s → %s).", change, message.USD(was), message.USD(now))
}

// condense brings the stories within maxLines. The least important of one kind share a line, and
// if that is not enough, a last line says what is left out.
func condense(stories []story, more message.Span) []story {
	for keep := min(len(stories), maxLines); ; keep-- {
		lines := slices.Concat(stories[:keep], byKind(stories[keep:]))
		if keep == len(stories) {
			return lines
		}
		if len(lines) < maxLines || keep == 0 {
			shortened := message.Line{{Text: fmt.Sprintf("%s shortened: ", message.Count(len(stories)-keep, "item"))}, more}
			return append(lines, story{line: shortened})
		}
	}
}

func byKind(stories []story) []story {
	var lines []story
	for _, s := range stories {
		i := slices.IndexFunc(lines, func(l story) bool { return l.kind == s.kind })
		switch {
		case i < 0:
			look := looks[s.kind]
			s.line = slices.Concat(message.Text(look.icon+" "+look.heading+": "), s.subject)
			lines = append(lines, s)
			continue
		case lines[i].count < maxNames:
			lines[i].line = slices.Concat(lines[i].line, message.Text(", "), s.subject)
		}
		lines[i].count++
	}
	for i, l := range lines {
		if l.count > maxNames {
			lines[i].line = slices.Concat(l.line, message.Textf(" and %d more", l.count-maxNames))
		}
	}
	return lines
}
