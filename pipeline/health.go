package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source"
)

// Causes of failure, in plain words.
const (
	unreadable  = "its data is not in the form that benchwatch expects"
	unreachable = "it could not be read"
)

// shortCause is as much of an error as may reach a digest.
func shortCause(text string) string {
	const maxLength = 200
	return plaintext.Clip(plaintext.Clean(text), maxLength)
}

// inPlainWords says what went wrong with an endpoint, for readers who cannot mend it.
func inPlainWords(err error, answered bool) string {
	refusal, refused := errors.AsType[*fetch.StatusError](err)
	switch {
	case answered:
		return unreadable
	case !refused:
		return unreachable
	}
	words := "its site is down"
	switch status := refusal.Status; {
	case status == http.StatusTooManyRequests:
		words = "it is limiting requests"
	case status == http.StatusNotFound || status == http.StatusGone:
		words = "its data is not at the usual address"
	case status < http.StatusInternalServerError:
		words = "it refused the request"
	}
	return fmt.Sprintf("%s (HTTP %d)", words, refusal.Status)
}

// summarise gives a source's state from those of its endpoints.
func (v *view) summarise(src source.Source, endpoints []bench.Endpoint) *bench.Source {
	s := &bench.Source{SourceInfo: src.SourceInfo, State: bench.StateOK}
	var causes []string
	for _, e := range endpoints {
		if e.Failure != "" && !v.board(e.ID).Retired { // the page of a retired board may go at any time
			causes = append(causes, e.Failure)
			s.Faults = append(s.Faults, v.failure(&e, len(endpoints) > 1))
		}
		for _, h := range e.Held {
			fault := v.heldFault(&e, h)
			s.Faults = append(s.Faults, fault)
			if fault.Kind != bench.Doubted && fault.Kept {
				causes = append(causes, aboutBoard(fault.Board, h.Cause))
			}
		}
		if e.Reading != nil {
			addReading(s, e)
		}
	}
	causes = slices.Compact(causes)
	switch {
	case len(endpoints) == 0:
		s.State, s.Cause = bench.StateOff, cmp.Or(src.Off, "not read yet")
	case len(causes) > 0:
		s.State, s.Cause = bench.StateStale, shortCause(causes[0])
		if len(causes) > 1 {
			s.Cause += ", and " + message.Count(len(causes)-1, "more fault")
		}
	case src.Cadence == bench.Frozen:
		s.State = bench.StateFrozen
	}
	return s
}

// failure describes an endpoint that failed. If it is one board of several, it goes by that board's name.
func (v *view) failure(e *bench.Endpoint, oneOfSeveral bool) bench.Fault {
	fault := bench.Fault{Kind: bench.Outage, Cause: cmp.Or(e.PlainFailure, unreachable), Kept: e.Reading != nil}
	if b := v.board(e.ID); oneOfSeveral && b.Source == e.Source {
		fault.Board = b.Name
	}
	return fault
}

func (v *view) heldFault(e *bench.Endpoint, h bench.Hold) bench.Fault {
	fault := bench.Fault{
		Kind: bench.Outage, Board: v.board(h.Board).Name, Subject: h.Subject, Cause: h.Cause,
		RunsLeft: bench.HoldRuns - h.Runs, Kept: true, Minor: h.Minor,
	}
	switch {
	case h.Doubt:
		fault.Kind = bench.Doubted
	case e.Reading != nil && e.Reading.Lost(h.Board):
		fault.Kind, fault.Cause, fault.RunsLeft = bench.Unreadable, unreadable, 0
		fault.Kept = h.Board == offersHold || findTable(e.Reading, h.Board) != nil
	}
	return fault
}

func addReading(s *bench.Source, e bench.Endpoint) {
	if s.LastSuccess.IsZero() || e.LastSuccess.Before(s.LastSuccess) {
		s.LastSuccess = e.LastSuccess
	}
	r := e.Reading
	s.Changed = max(s.Changed, e.Changed)
	s.Rows += len(r.Offers) + len(r.Speeds) + len(r.Posts) + len(r.Notices)
	for _, t := range r.Tables {
		s.Rows += len(t.Rows)
	}
	for _, problem := range r.Problems {
		s.Problems = append(s.Problems, aboutBoard(problem.Board, problem.Text))
	}
}

func aboutBoard(board, text string) string { return bench.Fault{Board: board, Cause: text}.String() }
