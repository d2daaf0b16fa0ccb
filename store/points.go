package store

import (
	"context"
	"database/sql"
	"slices"

	"benchwatch/internal/bench"
)

const pointColumns = `date, model, rank, score, coverage, calibrated_rank, calibrated, price`

// PutPoints replaces a stored day's points, noting the method that made them.
func (t *Tx) PutPoints(ctx context.Context, date bench.Day, method string, points bench.ByScope[[]bench.Point]) error {
	if err := t.exec(ctx, `DELETE FROM points WHERE date = ?`, date); err != nil {
		return err
	}
	insert, err := t.tx.PrepareContext(ctx, `INSERT INTO points (scope, `+pointColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	err = putScoped(points, slices.Equal(points[bench.Public], points[bench.Team]), func(scope string, points []bench.Point) error {
		for _, p := range points {
			_, err := insert.ExecContext(uncut(ctx), scope, string(date), p.Model, p.Rank, null(p.Index), p.Coverage, p.CalibratedRank, null(p.Calibrated), null(p.Price))
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return t.exec(ctx, `UPDATE snapshots SET method = ? WHERE polled = 0 AND date = ?`, method, date)
}

// Trend is a model's standing on each day since a date, oldest first. Days that a recompute has
// not reached are left out, so a trend never mixes two methods.
func (r reader) Trend(ctx context.Context, model string, since bench.Day) ([]bench.Point, error) {
	return r.points(ctx, `model = ? AND date IN (
		SELECT date FROM snapshots WHERE polled = 0 AND date >= ?
		AND method = (SELECT method FROM snapshots WHERE polled = 0 ORDER BY date DESC LIMIT 1))`, model, since)
}

// WeekBefore is every model's standing a week before date by that method, or as near to it as history allows.
func (r reader) WeekBefore(ctx context.Context, date bench.Day, method string) ([]bench.Point, error) {
	return r.points(ctx, `date = coalesce(
		(SELECT max(date) FROM snapshots WHERE polled = 0 AND method = ?1 AND date <= ?2),
		(SELECT min(date) FROM snapshots WHERE polled = 0 AND method = ?1 AND date < ?3))`, method, date.Add(-7), date)
}

func (r reader) points(ctx context.Context, where string, args ...any) ([]bench.Point, error) {
	rows, err := r.q.QueryContext(uncut(ctx), `SELECT `+pointColumns+` FROM points WHERE `+where+` AND `+inScope+` ORDER BY date`, append(args, r.scope)...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var points []bench.Point
	for rows.Next() {
		var p bench.Point
		var index, calibrated, price sql.NullFloat64
		if err := rows.Scan(&p.Date, &p.Model, &p.Rank, &index, &p.Coverage, &p.CalibratedRank, &calibrated, &price); err != nil {
			return nil, err
		}
		p.Index, p.Calibrated, p.Price = num(index), num(calibrated), num(price)
		points = append(points, p)
	}
	return points, rows.Err()
}

func null(n bench.Num) sql.NullFloat64 { return sql.NullFloat64{Float64: n.V, Valid: n.OK} }

func num(n sql.NullFloat64) bench.Num { return bench.Num{V: n.Float64, OK: n.Valid} }
