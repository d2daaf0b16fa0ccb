package pipeline

import (
	"cmp"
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
	lockWait     = 15 * time.Minute // longer than any run
	clockSlack   = 48 * time.Hour   // between this machine's clock and the sources'
	blindDays    = 7                // how far the date may move while no source can confirm it
	mistypedDays = 31               // how far a replayed date may lie past every date that is known
	replayedAt   = 6 * time.Hour    // the time of day that a recorded run is given
	recapWithin  = 200              // digests
)

// ErrNothingRead means that a run had no values at all to store.
var ErrNothingRead = errors.New("no source could be read")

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
	c, fetched, err := p.readSources(ctx, o, st)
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
func (p *Pipeline) findNews(ctx context.Context, vs *viewState, st *state, endpoints []bench.Endpoint, o Options) (err error) {
	d, last := &vs.digest, st.daily
	vs.today, vs.ids = vs.build(d.Date, endpoints, vs.ids)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	in := diff.Input{Today: vs.today, Before: vs.before, Public: st.public(vs), News: p.config.News, Formula: vs.formula, Words: p.Words, Scheduled: o.Scheduled}
	in.Channels, in.Replayed = vs.channels, o.History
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
	if d.Events, err = news.Unheard(ctx, found.Events); err != nil {
		return err
	}
	d.Recap, err = recap(ctx, news)
	return err
}

func (p *Pipeline) lock(ctx context.Context) (unlock func(), err error) {
	waiting, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	if unlock, err = p.Store.Lock(waiting, "run"); errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = fmt.Errorf("another run has held %s for %s: let it finish or stop it, and try again", p.Store.Dir(), lockWait)
	}
	return unlock, err
}

// readSources settles the run's date and reads the sources, or says why no snapshot may be taken.
func (p *Pipeline) readSources(ctx context.Context, o Options, st *state) (c collector, fetched []*fetchResult, err error) {
	live := fetch.NewClient(nil)
	c = collector{Pipeline: p, get: live, now: p.Now().UTC().Truncate(time.Second)}
	c.date = p.config.Today(c.now)
	var last []*fetchResult
	var lastDate bench.Day
	if st.daily != nil {
		last, lastDate = resultsOf(st.newest.Endpoints), st.daily.Date
	}
	if o.Replay != "" {
		recording, err := fetch.OpenRecording(o.Replay)
		if err != nil {
			return c, nil, err
		}
		end := slices.Max(append(recording.Days(), ""))
		if o.Date > max(end, c.date, lastDate).Add(mistypedDays) {
			return c, nil, fmt.Errorf("%s is over a month after both today and the recording, and would block every run before it: check the date", o.Date)
		}
		c.date = cmp.Or(o.Date, end, c.date)
		c.get, c.now = recording.On(c.date), c.date.Time().Add(replayedAt)
	}
	if c.date < lastDate {
		return c, nil, fmt.Errorf("%s is before the newest snapshot, of %s: check the date, or use another folder with --data", c.date, lastDate)
	}
	if o.Record != "" {
		recorder, openErr := fetch.NewRecorder(o.Record, c.date, c.get)
		if openErr != nil {
			return c, nil, openErr
		}
		c.get, c.all = recorder, recorder.Empty() // a recording must replay into an empty folder
		defer func() { err = errors.Join(err, recorder.Close()) }()
	}
	if fetched, err = c.collect(ctx, last); err != nil {
		return c, nil, err
	}

	// A date from a wrong clock would block every run until the calendar caught up with it.
	answered := slices.ContainsFunc(fetched, func(r *fetchResult) bool { return r.answered })
	switch told := live.Clock(); {
	case !slices.ContainsFunc(fetched, func(r *fetchResult) bool { return r.Reading != nil }):
		err = nothingRead(fetched, o)
	case c.clockWrong(told):
		err = fmt.Errorf("this machine's clock says %s, but the sources say %s: set the clock; nothing was stored", c.date, bench.DayOf(told))
	case o.Replay == "" && !answered && c.date.Sub(lastDate) > blindDays:
		err = fmt.Errorf("no source answers, and the clock has moved from %s to %s: check both; nothing was stored", lastDate, c.date)
	}
	return c, fetched, err
}

// clockWrong reports whether the time that the sources have told, if any, is far from ours.
func (c collector) clockWrong(told time.Time) bool {
	return !told.IsZero() && c.now.Sub(told).Abs() > clockSlack
}

func nothingRead(failed []*fetchResult, o Options) error {
	cause := "every source is turned off"
	switch {
	case len(failed) > 0:
		cause = failed[0].Source + ": " + failed[0].Failure
	case o.Replay != "":
		cause = "the recording has no answer by that date"
	}
	return fmt.Errorf("%w (%s), so nothing was stored; `benchwatch demo` shows a run without the network", ErrNothingRead, cause)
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
