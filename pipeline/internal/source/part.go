package source

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
)

// at is the address of a path under the source's base.
func (s *site) at(path string) string { return strings.TrimSuffix(s.Address, "/") + "/" + path }

// filePart is a part that is one GET.
func filePart(id, url string, parse func(body []byte) (*bench.Reading, error)) Part {
	return Part{
		ID: id,
		Fetch: func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
			return getAll(ctx, get, url)
		},
		Parse: func(payloads []fetch.Payload) (*bench.Reading, error) { return parse(payloads[0].Body) },
	}
}

// cataloguePart is the only part of a source that lists offers.
func (s *site) cataloguePart(parse func(body []byte) (*bench.Reading, error)) []Part {
	part := filePart("offers", s.Address, parse)
	part.Catalogue = true
	return []Part{part}
}

func getAll(ctx context.Context, get fetch.Getter, urls ...string) ([]fetch.Payload, error) {
	payloads := make([]fetch.Payload, len(urls))
	for i, url := range urls {
		var err error
		if payloads[i], err = get.Get(ctx, fetch.Request{URL: url}); err != nil {
			return nil, err
		}
	}
	return payloads, nil
}

type parser = func([]fetch.Payload) (*bench.Reading, error)

// guard makes a panic cost one part. Format libraries do panic on damaged input.
func guard(parse parser) parser {
	return func(payloads []fetch.Payload) (r *bench.Reading, err error) {
		if len(payloads) == 0 {
			return nil, errors.New("no payload")
		}
		defer func() {
			if cause := recover(); cause != nil {
				r, err = nil, fmt.Errorf("parse a damaged payload: %v", cause)
			}
		}()
		return parse(payloads)
	}
}
