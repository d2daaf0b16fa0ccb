package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
)

const (
	clockSlack   = 48 * time.Hour // between this machine's clock and the sources'
	blindDays    = 7              // how far the date may move while no source can confirm it
	mistypedDays = 31             // how far a replayed date may lie past every date that is known
	replayedAt   = 6 * time.Hour  // the time of day that a recorded run is given
)

// ErrNothingRead means that a run had no values at all to store.
var ErrNothingRead = errors.New("no source could be read")

// readSources settles the run's date and reads the sources, or says why no snapshot may be taken.
func (c *collector) readSources(ctx context.Context, o Options, st *state) (fetched []*fetchResult, err error) {
	var last []*fetchResult
	var lastDate bench.Day
	if st.daily != nil {
		last, lastDate = resultsOf(st.newest.Endpoints), st.daily.Date
	}
	if o.Replay != "" {
		if err := c.replay(o, lastDate); err != nil {
			return nil, err
		}
	}
	if c.date < lastDate {
		return nil, fmt.Errorf("%s is before the newest snapshot, of %s: check the date, or use another folder with --data", c.date, lastDate)
	}
	if o.Record != "" {
		recorder, openErr := fetch.NewRecorder(o.Record, c.date, c.get)
		if openErr != nil {
			return nil, openErr
		}
		c.get, c.all = recorder, recorder.Empty() // a recording must replay into an empty folder
		defer func() { err = errors.Join(err, recorder.Close()) }()
	}
	fetched, err = c.collect(ctx, last)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(fetched, func(r *fetchResult) bool { return r.Reading != nil }) {
		return nil, nothingRead(fetched, o)
	}
	answered := slices.ContainsFunc(fetched, func(r *fetchResult) bool { return r.answered })
	if err := c.checkClock(); err != nil {
		return nil, err
	}
	if o.Replay == "" && !answered && c.date.Sub(lastDate) > blindDays {
		return nil, fmt.Errorf("no source answers, and the clock has moved from %s to %s: check both; nothing was stored", lastDate, c.date)
	}
	return fetched, nil
}

// replay puts a day of a recording in the place of the network and the clock.
func (c *collector) replay(o Options, lastDate bench.Day) error {
	recording, err := fetch.OpenRecording(o.Replay)
	if err != nil {
		return err
	}
	end := slices.Max(append(recording.Days(), ""))
	if o.Date > max(end, c.date, lastDate).Add(mistypedDays) {
		return fmt.Errorf("%s is over a month after both today and the recording, and would block every run before it: check the date", o.Date)
	}
	c.date = cmp.Or(o.Date, end, c.date)
	c.get, c.now = recording.On(c.date), c.date.Time().Add(replayedAt)
	return nil
}

// checkClock refuses a time that is far from the one that the sources have told. A date from a wrong clock
// would block every run until the calendar caught up with it.
func (c *collector) checkClock() error {
	if told := c.live.Clock(); !told.IsZero() && c.now.Sub(told).Abs() > clockSlack {
		return fmt.Errorf("this machine's clock says %s, but the sources say %s: set the clock; nothing was stored", c.date, bench.DayOf(told))
	}
	return nil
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
