package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/semaphore"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/plausible"
	"benchwatch/pipeline/internal/source"
	"benchwatch/store"
)

// job is one endpoint to read.
type job struct {
	*fetchResult
	adapter source.Endpoint
	parser  string // identifies the code and settings that read it today
	own     bool   // it is a team's own board

	// What it has read, if that needs weighing.
	payloads []store.Blob // packed, as far as they are not stored yet
	fetches  []bench.Fetch
	reading  *bench.Reading
}

// series names the blobs that are likely to resemble the job's.
func (j *job) series() string { return j.Source + " " + j.ID }

// read fetches and parses.
func (c *collector) read(ctx context.Context, j *job, parsers *semaphore.Weighted) error {
	var turn fetch.Turn
	defer turn.End()
	payloads, err := j.adapter.Fetch(ctx, conditional{collector: c, last: j.fetchResult, turn: &turn})
	if err != nil {
		return err
	}
	j.answered = true
	if err := parsers.Acquire(ctx, 1); err != nil {
		return err
	}
	defer parsers.Release(1)
	return c.parse(ctx, j, payloads)
}

// parse reads payloads that have changed. It leaves the endpoint alone if it fails, so that the
// validators of a bad answer are never kept.
func (c *collector) parse(ctx context.Context, j *job, payloads []fetch.Payload) error {
	fetches := make([]bench.Fetch, len(payloads))
	for i, p := range payloads {
		fetches[i] = bench.Fetch{Key: p.URL, Payload: store.Hash(p.Body), ETag: p.ETag, LastModified: p.LastModified}
	}
	same := slices.EqualFunc(fetches, j.Fetches, func(a, b bench.Fetch) bool { return a.Payload == b.Payload })
	counting := len(j.Held) > 0 && !c.polling // each daily run brings a hold nearer to its end
	if same && j.Parser == j.parser && !counting {
		j.Fetches = fetches
		return nil
	}
	reading, err := j.adapter.Parse(payloads)
	if err != nil {
		return err
	}
	packed, err := c.pack(ctx, j, fetches, payloads)
	if err != nil {
		return err
	}
	reading.Revision = c.revisionOf(j.Source)
	j.payloads, j.fetches, j.reading = packed, fetches, reading
	return nil
}

// pack readies those of a job's payloads for storing that are not stored yet.
func (c *collector) pack(ctx context.Context, j *job, fetches []bench.Fetch, payloads []fetch.Payload) ([]store.Blob, error) {
	var blobs []store.Blob
	for i, f := range fetches {
		_, waiting := j.unstoredBlob(f.Payload)
		if !waiting && slices.ContainsFunc(j.Fetches, func(old bench.Fetch) bool { return old.Payload == f.Payload }) {
			continue
		}
		blob, err := c.Store.Pack(ctx, fmt.Sprint(j.series(), " payload ", i), payloads[i].Body)
		if err != nil {
			return nil, err
		}
		blobs = append(blobs, blob)
	}
	return blobs, nil
}

// weigh takes what can be believed of a job's reading, and readies it for storing.
func (c *collector) weigh(ctx context.Context, j *job, witnesses plausible.Witnesses) error {
	next := c.view(bench.Team).accept(j.Endpoint, claim{
		reading: j.reading, origins: originsOf(j.Source, j.fetches, c.now), date: c.date,
		comparable: j.Parser == j.parser, own: j.own, polling: c.polling, witnesses: witnesses,
	})
	blob, err := c.Store.PackReading(ctx, j.series(), j.reading)
	if err != nil {
		return err
	}
	next.ReadingHash, next.Fetches, next.Parser = blob.Hash, j.fetches, j.parser
	j.Endpoint, j.unstored, j.parsed = next, append([]store.Blob{blob}, j.payloads...), true
	return nil
}

// note records how a job went.
func (c *collector) note(j *job, err error) {
	if err == nil {
		j.Failure, j.PlainFailure, j.LastSuccess = "", "", c.now
		return
	}
	cause := shortCause(err.Error())
	switch {
	case c.polling:
		c.Log.Warn("a source could not be polled", "source", j.Source, "endpoint", j.ID, "cause", cause)
	case !errors.Is(err, fetch.ErrNotRecorded):
		j.Failure, j.PlainFailure = cause, inPlainWords(err, j.answered)
	}
}
