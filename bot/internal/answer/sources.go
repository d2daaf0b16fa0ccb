package answer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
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
func (d *Service) Sources(_ context.Context, q Question) (Answer, error) {
	l, err := q.Args.Listing()
	if err != nil {
		return Answer{}, err
	}
	if l.Name != "" {
		return d.source(q, l)
	}
	order := []bench.SourceState{bench.StateStale, bench.StateOK, bench.StateFrozen, bench.StateOff}
	sources := slices.SortedStableFunc(slices.Values(d.Snapshot.Sources), func(a, b *bench.Source) int {
		return slices.Index(order, a.State) - slices.Index(order, b.State)
	})
	s := d.sheet(q, "sources")
	data, counts := sourcesData{Date: d.Snapshot.Date}, map[bench.SourceState]int{}
	for _, src := range sources {
		data.Sources = append(data.Sources, d.describeSource(src))
		counts[src.State]++
	}
	var states []string
	for _, state := range order {
		states = append(states, around("", positive(counts[state]), " "+string(state)))
	}
	s.Title = "Sources on " + string(d.Snapshot.Date) + ": " + dotted(states...)
	var lines []message.Line
	for _, src := range all(s, data.Sources, l.Page, sourcesPerPage) {
		lines = append(lines, message.Line{{Text: src.Name, URL: src.URL}, {Text: " "}, {Text: string(src.State), Bold: true},
			{Text: around(" (", message.Clip(src.Cause, 100), ")") + around(" · ", dotted(src.health(), around("licence: ", src.Licence, "")), "")}})
	}
	s.bullets("", lines)
	if len(sources) > 0 {
		s.hint("Old content is not a fault: stale means that a fetch failed. For one source's boards and problems:", "sources "+sources[0].ID)
	}
	s.more("all sources", "/sources/")
	return s.done(data)
}

func (d *Service) describeSource(src *bench.Source) sourceData {
	data := sourceData{
		ID: src.ID, Name: src.Name, State: src.State, Cause: src.Cause, LastSuccess: src.LastSuccess,
		Rows: src.Rows, Licence: src.Licence, URL: src.URL, Problems: src.Problems,
	}
	if src.Changed != "" {
		data.AgeDays = bench.Some(float64(max(d.Snapshot.Date.Sub(src.Changed), 0)))
	}
	for _, b := range d.Snapshot.Boards {
		if b.Source == src.ID {
			data.Boards = append(data.Boards, b.ID)
		}
	}
	return data
}

func (src sourceData) health() string {
	if src.LastSuccess.IsZero() {
		return command.If(src.State != bench.StateOff, "never read")
	}
	age := some(src.AgeDays, func(days float64) string { return "content " + message.Count(int(days), "day") + " old" })
	return dotted("read "+moment(src.LastSuccess), age, message.Count(src.Rows, "row"), command.If(len(src.Problems) > 0, message.Count(len(src.Problems), "problem")))
}

func (d *Service) findSource(typed string) (*bench.Source, error) {
	var all []Named
	for _, src := range d.Snapshot.Sources {
		if message.Fold(typed) == message.Fold(src.ID) || message.Fold(typed) == message.Fold(src.Name) {
			return src, nil
		}
		all = append(all, Named{src.ID, src.Name})
	}
	near := Nearest(typed, all, maxChoices)
	if len(near) == 1 {
		return d.Snapshot.Source(near[0].ID), nil
	}
	refusal := Refuse("I know no source called %s.", command.Quote(typed))
	for _, src := range near {
		refusal.Choices = append(refusal.Choices, Choice{src.ID, src.Name, "sources " + src.ID})
	}
	refusal.Choices = append(refusal.Choices, Choice{Name: "All sources", Command: "sources"})
	return nil, refusal
}

func (d *Service) source(q Question, l command.Listing) (Answer, error) {
	src, err := d.findSource(l.Name)
	if err != nil {
		return Answer{}, err
	}
	s, data := d.sheet(q, "sources "+src.ID), d.describeSource(src)
	s.Title = src.Name + " is " + string(src.State)
	s.credit(src.ID)
	s.lines("", labelled("Cause", src.Cause), labelled("Health", data.health()), labelled("Cadence", string(src.Cadence)),
		labelled("Licence", src.Licence), labelled("Terms", src.Restriction),
		labelled("Untested:", command.If(src.Described, "its adapter was written from a description, and has met no real payload.")))
	if src.URL != "" {
		s.lines("", message.Line{{Text: src.URL, URL: src.URL}})
	}
	const mostProblems = 5
	var problems, boards []message.Line
	for i, problem := range src.Problems {
		if s.paged && i == mostProblems {
			problems = append(problems, message.Textf("… and %d more", len(src.Problems)-i))
			break
		}
		problems = append(problems, message.Text(problem))
	}
	s.bullets("Problems", problems)
	for _, id := range all(s, data.Boards, l.Page, sourcesPerPage) {
		b := d.Snapshot.Board(id)
		boards = append(boards, message.Line{{Text: b.Name, URL: b.URL},
			{Text: fmt.Sprintf("%s · %s · ", when(b.Stale, stale).aside(), dotted(message.Count(len(b.Results), "result"), aboutBoard(b)))}, {Text: "top " + b.ID, Code: true}})
	}
	s.bullets("Boards", boards)
	s.button("All sources", "sources")
	return s.done(sourcesData{Date: d.Snapshot.Date, Sources: []sourceData{data}})
}
