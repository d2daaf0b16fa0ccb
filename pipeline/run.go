package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"benchwatch/digest/diff"
	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/store"
)

const (
	lockWait    = 15 * time.Minute // longer than any run
	recapWithin = 200              // digests
)

// Options choose what a run reads and what it does with the news.
type Options struct {
	Replay string    // a recording to read in place of the network
	Date   bench.Day // in that recording; its last date if empty
	Record string    // a folder to record the answers in
	DryRun bool      // store nothing
	// History marks news that no channel is told.
	History bool
	// Scheduled marks a run that should follow one of the day before; a gap is news.
	Scheduled bool
	Plan      Planner
}

// Result is what a run found, in the team's scope.
type Result struct {
	Snapshot *bench.Snapshot
	Digest   bench.Digest
}

// Days lists the dates in a recording, oldest first.
func Days(recording string) ([]bench.Day, error) {
	r, err := fetch.OpenRecording(recording)
	if err != nil {
		return nil, err
	}
	return r.Days(), nil
}

// Run takes one daily snapshot. It waits for any other run, and stores everything or nothing.
func (p *Pipeline) Run(ctx context.Context, o Options) (*Result, error) {
	unlock, err := p.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	st, err := p.loadState(ctx)
	if err != nil {
		return nil, err
	}
	c := p.newCollector()
	fetched, err := c.readSources(ctx, o, st)
	if err != nil {
		return nil, err
	}
	for _, vs := range st.views {
		vs.digest = bench.Digest{Date: c.date, Created: c.now, Replayed: o.History}
		if err := p.findNews(ctx, vs, st, endpointsOf(fetched), o); err != nil {
			return nil, err
		}
	}
	if !o.DryRun {
		err = p.commit(ctx, st, fetched, o.Plan)
	}
	return &Result{st.team().today, st.team().digest}, err
}

// findNews builds a view's snapshot and fills in its digest.
func (p *Pipeline) findNews(ctx context.Context, vs *viewState, st *state, endpoints []bench.Endpoint, o Options) error {
	d, last := &vs.digest, st.daily
	vs.today, vs.ids = vs.build(d.Date, endpoints, vs.ids)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	in := p.diffInput(st, vs)
	in.Formula, in.Channels = vs.formula, vs.channels
	in.Scheduled, in.Replayed = o.Scheduled, o.History
	in.Splice = func(boards map[string]bool) *bench.Snapshot {
		s, _ := vs.build(d.Date, splice(last.Endpoints, endpoints, boards), vs.ids)
		return s
	}
	if last == nil {
		d.Welcome = diff.Welcome(in)
	}
	found := diff.Daily(in, &vs.announced)
	d.Silent = found.Silent
	news := p.Store.For(vs.scope)
	unheard, err := news.Unheard(ctx, found.Events)
	if err != nil {
		return err
	}
	d.Events = unheard
	d.Recap, err = recap(ctx, news)
	return err
}

// diffInput is what a run and a poll alike compare. The public view comes first, so its snapshot is
// there for the team's.
func (p *Pipeline) diffInput(st *state, vs *viewState) diff.Input {
	in := diff.Input{Today: vs.today, Before: vs.before, News: p.config.News, Words: p.Words}
	if vs.scope != bench.Public {
		in.Public = st.views[0].today
	}
	return in
}

// lock waits for any other run, poll or change of method.
func (p *Pipeline) lock(ctx context.Context) (unlock func(), err error) {
	waiting, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	unlock, err = p.Store.Lock(waiting, "run")
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = fmt.Errorf("another run has held %s for %s: let it finish or stop it, and try again", p.Store.Dir(), lockWait)
	}
	return unlock, err
}

// recap lists the events of the alerts since the last daily digest.
func recap(ctx context.Context, news *store.Store) ([]bench.Event, error) {
	head, err := news.Head(ctx)
	if err != nil {
		return nil, err
	}
	recent, err := news.Digests(ctx, store.DigestQuery{Since: head.Day, Limit: recapWithin})
	var events []bench.Event
	for _, d := range recent {
		if !d.Alert {
			break
		}
		events = slices.Concat(d.Events, events)
	}
	return events, err
}
