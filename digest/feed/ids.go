package feed

import (
	"github.com/google/uuid"

	"benchwatch/internal/bench"
	"benchwatch/store"
)

// ids makes permanent ids that no other installation gives (RFC 4287, 4.2.6). What a folder
// published before it had an id of its own keeps the id that readers know.
type ids store.Installation

func (in ids) feed(filter string) string {
	if in.After > 0 {
		return urn("", "feed", filter)
	}
	return urn(in.ID, "feed", filter)
}

func (in ids) digest(d bench.Digest) string { return urn(in.at(d), "digest", d.ID) }

func (in ids) event(d bench.Digest, e bench.Event) string { return urn(in.at(d), "event", e.ID) }

// at is the installation's id when the digest was stored.
func (in ids) at(d bench.Digest) string {
	if d.Seq <= in.After {
		return ""
	}
	return in.ID
}

// urn is a UUID, because a tag: URI would need a domain, and ids must outlive base_url.
func urn(installation, kind, id string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("benchwatch"+installation+":"+kind+":"+id)).URN()
}
