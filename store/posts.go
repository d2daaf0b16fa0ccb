package store

import (
	"context"
	"time"

	"benchwatch/internal/bench"
)

// postLife outlasts the thirty days in which a launch is followed up, and a weekly digest's wait after them.
const postLife = 40 * 24 * time.Hour

// Post is a message that has arrived, and that later news may amend.
type Post struct {
	ID      string        // of its delivery
	Message string        // the platform's id; empty if it cannot be edited
	News    PendingDigest `db:"letter"`
	Plain   bool
	Created Millis
}

// PutPost stores or replaces one of a channel's posts, and forgets those that nothing can amend any more.
func (t *Tx) PutPost(ctx context.Context, to bench.Address, p Post) error {
	err := t.exec(ctx, `DELETE FROM posts WHERE platform = ? AND channel = ? AND created < ?`, to.Platform, to.ID, At(p.Created.Time().Add(-postLife)))
	if err != nil {
		return err
	}
	return t.exec(ctx, `
		INSERT OR REPLACE INTO posts (platform, channel, id, message, letter, plain, created)
		SELECT platform, id, ?, ?, ?, ?, ? FROM channels WHERE platform = ? AND id = ?`, // it may have unsubscribed meanwhile
		p.ID, p.Message, p.News, p.Plain, p.Created, to.Platform, to.ID)
}

// Posts lists a channel's posts, oldest first.
func (r reader) Posts(ctx context.Context, to bench.Address) (posts []Post, err error) {
	err = r.list(ctx, &posts, `SELECT id, message, letter, plain, created FROM posts WHERE platform = ? AND channel = ? ORDER BY created`, to.Platform, to.ID)
	return posts, err
}
