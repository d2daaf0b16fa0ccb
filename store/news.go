package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"benchwatch/internal/bench"
)

// DigestQuery chooses digests. Empty fields choose all.
type DigestQuery struct {
	ID           string
	Since, Until bench.Day
	After        int64 // a Digest.Seq
	Limit        int
}

// Digests returns digests with their events, newest first.
func (r reader) Digests(ctx context.Context, q DigestQuery) ([]bench.Digest, error) {
	where, order, args := `seq > ?`, `seq DESC`, []any{q.After}
	switch {
	case q.ID != "":
		where, args = `id = ?`, []any{q.ID}
	case q.Since != "" || q.Until != "":
		// "+seq" and this order have SQLite go by the index of dates, where it would scan every digest.
		where, order, args = `+seq > ? AND date BETWEEN ? AND ?`, `date DESC, seq DESC`, append(args, q.Since, cmp.Or(q.Until, "9999"))
	}
	var rows []struct {
		Seq  int64
		Body asJSON[bench.Digest]
	}
	body := `body`
	if r.scope == scopeNames[bench.Team] {
		body = `coalesce(team_body, body)`
	}
	err := r.list(ctx, &rows, `SELECT seq, `+body+` AS body FROM digests WHERE `+where+` ORDER BY `+order+` LIMIT ?`, append(args, cmp.Or(q.Limit, -1))...)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	digests := make([]bench.Digest, len(rows))
	byID := make(map[string]*bench.Digest, len(rows))
	for i, row := range rows {
		digests[i] = row.Body.V
		digests[i].Seq = row.Seq
		byID[digests[i].ID] = &digests[i]
	}
	events, err := r.events(ctx, `digest IN (SELECT value FROM json_each(?))`, asJSON[[]string]{slices.Collect(maps.Keys(byID))})
	for _, e := range events {
		if d := byID[e.Digest]; d != nil {
			d.Events = append(d.Events, e)
		}
	}
	return digests, err
}

// Events returns the events since a date, for every audience, oldest first.
func (r reader) Events(ctx context.Context, since bench.Day) ([]bench.Event, error) {
	return r.events(ctx, `date >= ?`, since)
}

// EventsByID returns those of the events that exist, oldest first.
func (r reader) EventsByID(ctx context.Context, ids []string) ([]bench.Event, error) {
	return r.events(ctx, `id IN (SELECT value FROM json_each(?))`, asJSON[[]string]{ids})
}

func (r reader) events(ctx context.Context, where string, args ...any) ([]bench.Event, error) {
	var rows []struct {
		Seq    int64
		Digest string
		Body   asJSON[bench.Event]
	}
	if err := r.list(ctx, &rows, `SELECT seq, digest, body FROM events WHERE `+where+` AND `+inScope, append(args, r.scope)...); err != nil {
		return nil, err
	}
	events := make([]bench.Event, len(rows))
	for i, row := range rows {
		events[i] = row.Body.V
		events[i].Seq, events[i].Digest = row.Seq, row.Digest
	}
	slices.SortFunc(events, func(a, b bench.Event) int { return cmp.Compare(a.Seq, b.Seq) }) // SQLite would copy every body to sort them
	return events, nil
}

// Unheard returns the events whose ids are not stored yet.
func (r reader) Unheard(ctx context.Context, events []bench.Event) ([]bench.Event, error) {
	ids := make([]string, len(events))
	for i, e := range events {
		ids[i] = e.ID
	}
	stored, err := r.EventsByID(ctx, ids)
	heard := map[string]bool{}
	for _, e := range stored {
		heard[e.ID] = true
	}
	return slices.DeleteFunc(slices.Clone(events), func(e bench.Event) bool {
		repeat := heard[e.ID]
		heard[e.ID] = true
		return repeat
	}), err
}

// PutDigest stores a digest as each scope has it, with its events, and gives both their ids.
func (t *Tx) PutDigest(ctx context.Context, d bench.ByScope[*bench.Digest]) error {
	if err := t.nameInstallation(ctx); err != nil {
		return err
	}
	public, team := d[bench.Public], d[bench.Team]
	id, err := t.newDigestID(ctx, team)
	if err != nil {
		return err
	}
	public.ID, team.ID = id, id
	err = t.get(ctx, &team.Seq, `INSERT INTO digests (id, date, body, team_body) VALUES (?1, ?2, ?3, nullif(?4, ?3)) RETURNING seq`,
		id, team.Date, asJSON[*bench.Digest]{public}, asJSON[*bench.Digest]{team})
	if err != nil {
		return err
	}
	public.Seq = team.Seq
	if err := t.putSilences(ctx, d); err != nil {
		return err
	}
	return putScoped(d, reflect.DeepEqual(public.Events, team.Events), func(scope string, d *bench.Digest) error {
		return t.putEvents(ctx, scope, d)
	})
}

// newDigestID is the date, "-alert" for an alert, and a number where that is taken.
func (t *Tx) newDigestID(ctx context.Context, d *bench.Digest) (string, error) {
	var taken []string
	err := t.list(ctx, &taken, `SELECT id FROM digests WHERE date = ?`, d.Date)
	base := string(d.Date)
	if d.Alert {
		base += "-alert"
	}
	id := base
	for n := 2; slices.Contains(taken, id); n++ {
		id = fmt.Sprintf("%s-%d", base, n)
	}
	return id, err
}

func (t *Tx) putEvents(ctx context.Context, scope string, d *bench.Digest) error {
	insert, err := t.tx.PrepareContext(ctx, `INSERT INTO events (id, digest, date, body, scope) VALUES (?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	for i := range d.Events {
		e := &d.Events[i]
		e.Digest = d.ID
		inserted, err := insert.ExecContext(uncut(ctx), e.ID, d.ID, e.Date, asJSON[*bench.Event]{e}, scope)
		if err != nil {
			return err
		}
		e.Seq, err = inserted.LastInsertId()
		if err != nil {
			return err
		}
	}
	return nil
}

// LastDigest is the Seq of the newest digest, or zero.
func (r reader) LastDigest(ctx context.Context) (seq int64, err error) {
	err = r.get(ctx, &seq, `SELECT coalesce(max(seq), 0) FROM digests`)
	return seq, err
}
