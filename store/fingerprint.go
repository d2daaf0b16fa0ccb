package store

import "context"

// NewestFingerprint is bytes that differ whenever Newest would load something else, also after a
// backup has been restored. It decodes no reading.
func (r reader) NewestFingerprint(ctx context.Context) (fingerprint []byte, err error) {
	err = r.get(ctx, &fingerprint, `SELECT id || ' ' || date || ' ' || hex(endpoints) FROM snapshots ORDER BY id DESC LIMIT 1`)
	return fingerprint, err
}
