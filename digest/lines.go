package digest

import (
	"math"
	"slices"
	"strings"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/price"
	"benchwatch/templates"
)

const (
	maxNames     = 8  // in a line that lists several models
	maxMajors    = 24 // every major launch is named, short of a flood
	maxMoves     = 4  // of a model's further moves, in its line
	maxNameWidth = 80 // UTF-16 units
	// details begins the figures in an event's text. A story has them on a line of their own.
	details = " • "
)

// day words the entries and the recap. Unless the digest is full they fit maxLines, and a note says where to read them whole.
func (v View) day(entries []*entry, more message.Span) []message.Block {
	var closing []message.Line
	if len(v.Recap) > 0 {
		closing = append(closing, v.recap())
	}
	if v.Editable && v.Form == Alert && slices.ContainsFunc(v.Events, awaitsFollowUp) {
		closing = append(closing, message.Text(v.say("digest.updates")))
	}
	l := layout{whole: entries}
	if !v.Full {
		l = arrange(entries, maxLines-len(closing))
	}
	var lines []message.Line
	for _, it := range l.whole {
		if it.isStory() && l.stories > 0 {
			l.stories--
			lines = append(lines, v.story(it)...)
		} else {
			lines = append(lines, v.line(it))
		}
	}
	for _, list := range l.lists {
		lines = append(lines, v.sharedLine(list))
	}
	blocks := []message.Block{{Lines: append(lines, closing...)}}
	if len(l.lists) > 0 {
		blocks = append(blocks, v.moreNote(more))
	}
	return blocks
}

func awaitsFollowUp(e bench.Event) bool {
	f := e.Facts
	unsettled := f.Verdict.Rank == 0 || f.Verdict.Provisional || f.Price == ""
	return e.Kind == bench.NewModel && f.Mode == "" && unsettled
}

func (v View) moreNote(more message.Span) message.Block {
	return message.Block{Note: true, Lines: []message.Line{{{Text: v.say("digest.more") + " "}, more}}}
}

func (v View) recap() message.Line {
	entries := make([]*entry, len(v.Recap))
	for i := range v.Recap {
		entries[i] = &entry{event: &v.Recap[i]}
	}
	return v.nameList(v.say("digest.recap"), v.briefs(entries), maxNames)
}

// line tells an entry whole.
func (v View) line(it *entry) message.Line {
	e := *it.event
	text := strings.TrimPrefix(e.Text, e.Subject)
	for _, sentence := range []string{v.furtherMoves(it), v.monthly(e)} {
		if sentence != "" {
			text += " " + sentence
		}
	}
	line := message.Line{{Text: icon(e) + " "}, v.subject(e), {Text: text}}
	link := func(label, url string) {
		line = append(line, message.Span{Text: " "}, message.Span{Text: v.say(label), URL: url})
	}
	if e.Post != "" {
		link("digest.post", e.Post)
	}
	if e.Kind == bench.NewModel && e.Facts.Weights != "" {
		link("digest.weights", "https://huggingface.co/"+e.Facts.Weights)
	}
	return line
}

// story is line, broken before its details.
func (v View) story(it *entry) []message.Line {
	line := v.line(it)
	const text = 2 // the span after the icon and the name
	lead, rest, found := strings.Cut(line[text].Text, details)
	if !found {
		return []message.Line{line}
	}
	second := append(message.Text(strings.TrimLeft(details, " ")+rest), line[text+1:]...)
	return []message.Line{{line[0], line[1], {Text: lead}}, second}
}

// sharedLine names the subjects of some entries of one sort.
func (v View) sharedLine(list []*entry) message.Line {
	most := maxNames
	if list[0].isStory() {
		most = maxMajors
	}
	return v.nameList(list[0].event.Kind.Info().Icon+" "+v.say(list[0].list()+".rest")+":", v.briefs(list), most)
}

// briefs gives each entry's subject, with its news in a few words.
func (v View) briefs(list []*entry) []message.Line {
	names := make([]message.Line, len(list))
	for i, it := range list {
		names[i] = message.Line{v.subject(*it.event)}
		if brief := it.event.Brief; brief != "" {
			names[i] = append(names[i], message.Span{Text: " (" + brief + ")"})
		}
	}
	return names
}

// nameList follows a heading with the first few names, and says how many more there are.
func (v View) nameList(heading string, names []message.Line, most int) message.Line {
	line := message.Text(heading + " ")
	for i, name := range names {
		if i == most && !v.Full {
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
func (v View) furtherMoves(it *entry) string {
	if len(it.moves) == 0 {
		return ""
	}
	named := it.moves[:min(len(it.moves), maxMoves)]
	f := templates.Fields{Kind: it.event.Kind, Facts: bench.Facts{Count: len(it.moves) - len(named)}}
	for i, e := range named {
		same := i > 0 && named[i-1].To == e.To && named[i-1].Facts.Fell == e.Facts.Fell && named[i-1].Facts.Tied == e.Facts.Tied
		same = same && !named[i-1].Facts.Overall && !e.Facts.Overall // which is no board to list
		f.Moves = append(f.Moves, templates.Move{Brief: e.Brief, Board: e.Facts.Board, SamePlace: same})
	}
	return v.Words.Say("digest.moves", f)
}

// subject is the event's name, linked to the model's page or else to the evidence.
func (v View) subject(e bench.Event) message.Span {
	span := message.Span{Text: plaintext.Clip(e.Subject, maxNameWidth), Bold: true, URL: e.URL}
	if v.BaseURL != "" && e.HasPage() {
		span.URL = v.BaseURL + "/models/" + e.Model + "/"
	}
	return span
}

// watch is the reader's watch of a model, or nil.
func (v View) watch(model string) *bench.Watch {
	if i := slices.IndexFunc(v.Watches, func(w bench.Watch) bool { return w.Model == model }); i >= 0 {
		return &v.Watches[i]
	}
	return nil
}

// monthly says what a change of rates means at the volume that the channel gave.
func (v View) monthly(e bench.Event) string {
	i := slices.IndexFunc(v.Watches, func(w bench.Watch) bool { return w.Covers(e) && w.PerDay > 0 })
	if e.Now == nil || i < 0 {
		return ""
	}
	w := v.Watches[i]
	if e.Kind == bench.Retiring && e.Offer != w.Offer { // the lab's rates are not what an offer's buyer pays
		return ""
	}
	if e.Negotiated {
		return v.say("digest.negotiated")
	}
	now := price.Monthly(*e.Now, w.Workload, w.PerDay).Billed(w.Workload)
	f := templates.Fields{Facts: bench.Facts{Now: message.USD(now)}}
	if e.Was != nil {
		was := price.Monthly(*e.Was, w.Workload, w.PerDay).Billed(w.Workload)
		// A cheaper equal saves a share of the bill that cheaper starts from.
		if use := (advice.Use{Workload: w.Workload, PerDay: w.PerDay}); e.Saving > 0 && !use.IsTask() {
			cents := 100 * use.Monthly(use.BillAt(*e.Was)).V
			was, now = math.Round(cents)/100, math.Round(cents*(1-e.Saving))/100
			f.Now = message.USD(now)
		}
		f.Was, f.Amount, f.Up = message.USD(was), message.USD(math.Abs(now-was)), now > was
	}
	return v.Words.Say("digest.monthly", f)
}
