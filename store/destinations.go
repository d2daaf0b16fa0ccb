package store

import (
	"context"

	"benchwatch/internal/bench"
)

// Destination is how a channel's deliveries stand.
type Destination struct {
	bench.Address
	Paused string
	Behind bool // a digest has yet to be weighed for it

	Waiting int
	Oldest  Millis // of the waiting messages
	Reason  string // why one of them has failed, if any has

	Refused     int
	LastRefusal Millis    `db:"last_refusal"`
	RefusedNews bench.Day `db:"refused_news"` // the newest date that a refused message told of
}

// Destinations lists every channel that asks for news.
func (r reader) Destinations(ctx context.Context) (all []Destination, err error) {
	err = r.list(uncut(ctx), &all, `
		SELECT c.platform, c.id, paused, told < (SELECT coalesce(max(seq), 0) FROM digests) AS behind,
			count(*) FILTER (WHERE state != 'refused') AS waiting,
			coalesce(min(created) FILTER (WHERE state != 'refused'), 0) AS oldest,
			coalesce(max(reason) FILTER (WHERE state != 'refused'), '') AS reason,
			count(*) FILTER (WHERE state = 'refused') AS refused,
			coalesce(max(last_try) FILTER (WHERE state = 'refused'), 0) AS last_refusal,
			coalesce(max(letter ->> 'to') FILTER (WHERE state = 'refused'), '') AS refused_news
		FROM channels c LEFT JOIN outbox o ON o.platform = c.platform AND o.channel = c.id
		GROUP BY c.platform, c.id`)
	return all, err
}
