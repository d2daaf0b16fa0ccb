package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

type sourcesData struct {
	Date    bench.Day    `json:"date"`
	Sources []sourceData `json:"sources"`
}

type sourceData struct {
	ID          string            `json:"id"`
	Name        string            `json:"name"`
	State       bench.SourceState `json:"state"`
	Cause       string            `json:"cause,omitempty"`
	Faults      []bench.Fault     `json:"faults,omitempty"`
	LastSuccess time.Time         `json:"last_success,omitzero"`
	AgeDays     bench.Num         `json:"content_age_days"`
	Rows        int               `json:"rows"`
	Licence     string            `json:"licence"`
	URL         string            `json:"url"`
	Boards      []string          `json:"boards,omitempty"`
	Problems    []string          `json:"problems,omitempty"`
}

const sourcesPerPage = 13

// Sources lists the sources, those that need attention first, or describes one.
func (svc *Service) Sources(_ context.Context, q Question) (Answer, error) {
	l, err := q.Args.Listing()
	if err != nil {
		return Answer{}, err
	}
	if l.Name != "" {
		return svc.source(q, l)
	}
	order := []bench.SourceState{bench.StateStale, bench.StateOK, bench.StateFrozen, bench.StateOff}
	sources := slices.SortedStableFunc(slices.Values(svc.Snapshot.Sources), func(a, b *bench.Source) int {
		return cmp.Or(slices.Index(order, a.State)-slices.Index(order, b.State), len(b.Faults)-len(a.Faults))
	})
	rb := svc.newReply(q, "sources")
	data, counts := sourcesData{Date: svc.Snapshot.Date}, map[bench.SourceState]int{}
	for _, src := range sources {
		data.Sources = append(data.Sources, svc.describeSource(src))
		counts[src.State]++
	}
	var states []string
	for _, state := range order {
		states = append(states, around("", positive(counts[state]), " "+string(state)))
	}
	rb.Title = "Sources on " + string(svc.Snapshot.Date) + ": " + dotted(states...)
	var lines []message.Line
	for _, src := range pageInChat(rb, data.Sources, l.Page, sourcesPerPage) {
		lines = append(lines, message.Line{{Text: src.Name, URL: src.URL}, {Text: " "}, {Text: string(src.State), Bold: true},
			{Text: around(" (", src.trouble(), ")") + around(" · ", dotted(src.health(), around("licence: ", src.Licence, "")), "")}})
	}
	rb.bullets("", lines)
	if len(sources) > 0 {
		rb.hint("Old content is not a fault: stale means that a fetch failed. For one source's boards, problems and held changes:", "sources "+sources[0].ID)
	}
	rb.more("all sources", "/sources/")
	return rb.done(data)
}

func (svc *Service) describeSource(src *bench.Source) sourceData {
	data := sourceData{
		ID: src.ID, Name: src.Name, State: src.State, Cause: src.Cause, Faults: src.Faults, LastSuccess: src.LastSuccess,
		Rows: src.Rows, Licence: src.Licence, URL: src.URL, Problems: src.Problems,
	}
	if src.Changed != "" {
		data.AgeDays = bench.Some(float64(max(svc.Snapshot.Date.Sub(src.Changed), 0)))
	}
	for _, b := range svc.Snapshot.Boards {
		if b.Source == src.ID {
			data.Boards = append(data.Boards, b.ID)
		}
	}
	return data
}

// trouble is the source's first fault in plain words, or why it is off.
func (src sourceData) trouble() string {
	if len(src.Faults) == 0 {
		return src.Cause
	}
	const longest = 140 // characters
	text := plaintext.Clip(src.Faults[0].String(), longest)
	if src.Faults[0].Kind == bench.Doubted {
		text = "held: " + text
	}
	return text + around(", and ", positive(len(src.Faults)-1), " more")
}

// heldLine says what is held, why, and until when.
func heldLine(f bench.Fault) string {
	switch {
	case !f.Kept:
		return f.String() + ". There are no earlier values."
	case f.RunsLeft > 0:
		return f.String() + ". Accepted if it stands for " + message.Count(f.RunsLeft, "more daily run") + "."
	}
	return f.String() + ". The last good values stand."
}

// firstFew makes lines of texts, and in chat only of the first few.
func firstFew(texts []string, paged bool) []message.Line {
	const most = 5
	var lines []message.Line
	for i, text := range texts {
		if paged && i == most {
			return append(lines, message.Textf("… and %d more", len(texts)-i))
		}
		lines = append(lines, message.Text(text))
	}
	return lines
}

func (src sourceData) health() string {
	if src.LastSuccess.IsZero() && src.State == bench.StateOff {
		return ""
	}
	if src.LastSuccess.IsZero() {
		return "never read"
	}
	age := some(src.AgeDays, func(days float64) string { return "content " + message.Count(int(days), "day") + " old" })
	var problems string
	if len(src.Problems) > 0 {
		problems = message.Count(len(src.Problems), "problem")
	}
	return dotted("read "+message.Moment(src.LastSuccess), age, message.Count(src.Rows, "row"), problems)
}

func (svc *Service) findSource(typed string) (*bench.Source, error) {
	var all []Named
	for _, src := range svc.Snapshot.Sources {
		if plaintext.Fold(typed) == plaintext.Fold(src.ID) || plaintext.Fold(typed) == plaintext.Fold(src.Name) {
			return src, nil
		}
		all = append(all, Named{src.ID, src.Name})
	}
	near := Nearest(typed, all, maxChoices)
	if len(near) == 1 {
		return svc.Snapshot.Source(near[0].ID), nil
	}
	refusal := unknownWords("I know no source called %s.", command.Quote(typed))
	for _, src := range near {
		refusal.Or(src.ID, src.Name, "sources "+src.ID)
	}
	return nil, refusal.Or("", "All sources", "sources")
}

func (svc *Service) source(q Question, l command.Listing) (Answer, error) {
	src, err := svc.findSource(l.Name)
	if err != nil {
		return Answer{}, err
	}
	rb, data := svc.newReply(q, "sources "+src.ID), svc.describeSource(src)
	rb.Title = src.Name + " is " + string(src.State)
	rb.credit(src.ID)
	var untested message.Line
	if src.Described {
		untested = Labelled("Untested:", "its adapter was written from a description, and has met no real payload.")
	}
	rb.lines(Labelled("Cause", src.Cause), Labelled("Health", data.health()), Labelled("Cadence", string(src.Cadence)),
		Labelled("Licence", src.Licence), Labelled("Terms", src.Restriction), untested)
	if src.URL != "" {
		rb.lines(message.Line{{Text: src.URL, URL: src.URL}})
	}
	var held []string
	for _, f := range src.Faults {
		held = append(held, heldLine(f))
	}
	rb.bullets("Held", firstFew(held, rb.paged))
	rb.bullets("Problems", firstFew(src.Problems, rb.paged))
	var boards []message.Line
	for _, id := range pageInChat(rb, data.Boards, l.Page, sourcesPerPage) {
		b := svc.Snapshot.Board(id)
		boards = append(boards, message.Line{{Text: b.Name, URL: b.URL},
			{Text: fmt.Sprintf("%s · %s · ", leaderboard.Stale.When(b.Stale).Aside(), dotted(message.Count(len(b.Results), "result"), aboutBoard(b)))}, {Text: "top " + b.ID, Code: true}})
	}
	rb.bullets("Boards", boards)
	rb.button("All sources", "sources")
	return rb.done(sourcesData{Date: svc.Snapshot.Date, Sources: []sourceData{data}})
}
