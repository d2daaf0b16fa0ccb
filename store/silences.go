package store

import (
	"context"
	"slices"

	"benchwatch/internal/bench"
)

// Silences returns what the daily runs since a date saw and did not tell, oldest first.
func (r reader) Silences(ctx context.Context, since bench.Day) ([]bench.Silence, error) {
	var rows []struct {
		Date bench.Day
		Body []byte
	}
	if err := r.list(ctx, &rows, `SELECT date, body FROM silences WHERE date >= ? AND `+inScope+` ORDER BY date, rowid`, since, r.scope); err != nil {
		return nil, err
	}
	var all []bench.Silence
	seen := map[bench.Silence]bool{} // a date may run again
	for _, row := range rows {
		var ofRun []bench.Silence
		if err := unpackJSON(row.Body, &ofRun); err != nil {
			return nil, err
		}
		for _, s := range ofRun {
			s.Date = row.Date
			if !seen[s] {
				seen[s] = true
				all = append(all, s)
			}
		}
	}
	return all, nil
}

func (t *Tx) putSilences(ctx context.Context, d bench.ByScope[*bench.Digest]) error {
	return putScoped(d, slices.Equal(d[bench.Public].Silent, d[bench.Team].Silent), func(scope string, d *bench.Digest) error {
		if len(d.Silent) == 0 {
			return nil
		}
		packed, err := packJSON(d.Silent)
		if err != nil {
			return err
		}
		return t.exec(ctx, `INSERT INTO silences (date, scope, body) VALUES (?, ?, ?)`, d.Date, scope, packed)
	})
}
