package pipeline

import (
	"context"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source"
	"benchwatch/store"
)

// reparse reads a stored day's payloads again where older adapters read them, so that a change of
// parser is never taken for a change in the world. What is stored stays as it is.
func (p *Pipeline) reparse(ctx context.Context, in *store.Inputs) error {
	for _, e := range in.States() {
		adapter, known := p.adapter(e)
		if !known || e.Reading == nil || e.Reading.Revision == p.revisionOf(e.Source) {
			continue
		}
		payloads := make([]fetch.Payload, len(e.Fetches))
		for n, f := range e.Fetches {
			body, err := p.Store.Payload(ctx, f.Payload)
			if err != nil {
				return err
			}
			payloads[n] = fetch.Payload{URL: f.Key, Body: body}
		}
		// Today's adapter may need a file that the old one did not fetch. The old reading then stands.
		if reading, err := adapter.Parse(payloads); err == nil {
			reading.Revision = p.revisionOf(e.Source)
			e.Reading = inPlaceOf(e, reading)
		}
	}
	return nil
}

// revisionOf identifies what reads a source's payloads. A team's own rows are combined by model, so there
// the aliases are a part of it.
func (p *Pipeline) revisionOf(sourceID string) string {
	if strings.HasPrefix(sourceID, bench.OwnPrefix) {
		return source.Revision + " " + p.view(bench.Team).names.Fingerprint()
	}
	return source.Revision
}

func (p *Pipeline) adapter(e *bench.Endpoint) (source.Endpoint, bool) {
	for _, src := range p.allSources() {
		for _, adapter := range src.Endpoints {
			if src.ID == e.Source && adapter.ID == e.ID {
				return adapter, true
			}
		}
	}
	return source.Endpoint{}, false
}

// inPlaceOf gives a second reading of an endpoint's payloads the first one's origins and dates, and
// the older values that it was holding.
func inPlaceOf(e *bench.Endpoint, next *bench.Reading) *bench.Reading {
	old := e.Reading
	next.Origin, next.Unscored = old.Origin, old.Unscored
	next.Tables = slices.DeleteFunc(next.Tables, func(t bench.Table) bool { return e.Held.Touches(t.Board) })
	for i := range next.Tables {
		t := &next.Tables[i]
		was := findTable(old, t.Board)
		if was == nil {
			was = &bench.Table{Changed: e.Changed, Origin: originsOf(e.Source, e.Fetches, e.LastSuccess).of(t)}
		}
		t.Origin = was.Origin
		stamp(t, was, was.Changed)
	}
	for _, was := range old.Tables {
		if e.Held.Touches(was.Board) {
			next.Tables = append(next.Tables, was)
		}
	}
	if e.Held.Touches(offersHold) {
		next.Offers, next.Extras, next.Speeds = old.Offers, old.Extras, old.Speeds
	}
	next.Notices = recarryNotices(old.Notices, next.Notices)
	return next
}
