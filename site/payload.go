package site

import (
	"context"
	"errors"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/store"
)

const (
	opaque = "application/octet-stream"
	// ownSource begins the source id of each of the operator's own boards.
	ownSource = "own-"
)

// sharedPayloads is the hashes that the snapshot cites and that anyone may have.
func sharedPayloads(s *bench.Snapshot) map[string]bool {
	shared := map[string]bool{}
	cite := func(o bench.Origin) {
		source := s.Source(o.Source)
		if o.Payload != "" && source != nil && source.Restriction == "" && !strings.HasPrefix(source.ID, ownSource) {
			shared[o.Payload] = true
		}
	}
	for _, b := range s.Boards {
		cite(b.Origin)
	}
	for _, m := range s.Models {
		for _, p := range []*bench.Price{m.Price, m.ListPrice} {
			if p == nil {
				continue
			}
			cite(p.Origin)
			for _, q := range p.Checks {
				cite(q.Origin)
			}
		}
		for _, c := range m.Configurations {
			for _, o := range c.SpeedOrigins {
				cite(o)
			}
		}
	}
	return shared
}

// payloadFile is a download, because a payload may be a publisher's page with its scripts.
func payloadFile(ctx context.Context, r *request) (*response, error) {
	hash := r.arg(0)
	unshared := notFound("No such payload is shared here. Only those behind today's figures are, and none from a private or restricted source.")
	if r.static || !r.payloads()[hash] {
		return nil, unshared
	}
	body, err := r.opts.Store.Payload(ctx, hash)
	if errors.Is(err, store.ErrNotFound) {
		return nil, unshared
	}
	return &response{body: body, mediaType: opaque, download: hash + ".bin"}, err
}
