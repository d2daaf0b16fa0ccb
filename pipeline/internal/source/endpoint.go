package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
)

type (
	fetcher = func(context.Context, fetch.Getter) ([]fetch.Payload, error)
	parser  = func([]fetch.Payload) (*bench.Reading, error)
	// boardReader fills one board from one payload.
	boardReader = func(s *boardBuilder, body []byte) error
)

// at is the address of a path under the source's base.
func (s *sourceSpec) at(path string) string { return strings.TrimSuffix(s.Address, "/") + "/" + path }

// fileEndpoint is an endpoint that is one GET.
func fileEndpoint(id, url string, parse func(body []byte) (*bench.Reading, error)) Endpoint {
	return Endpoint{
		ID: id, Fetch: fetchFile(url),
		Parse: func(payloads []fetch.Payload) (*bench.Reading, error) { return parse(payloads[0].Body) },
	}
}

func fetchFile(url string) fetcher {
	return func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) { return getAll(ctx, get, url) }
}

// catalogueEndpoint is the only endpoint of a source that lists offers.
func (s *sourceSpec) catalogueEndpoint(parse func(body []byte) (*bench.Reading, error)) []Endpoint {
	endpoint := fileEndpoint("offers", s.Address, parse)
	endpoint.Catalogue = true
	return []Endpoint{endpoint}
}

// filePerBoard is the adapter of a source whose boards are one GET each: of the board's File under
// the source's address or, without one, of that address.
func filePerBoard(fill boardReader) func(*sourceSpec) []Endpoint {
	return func(s *sourceSpec) []Endpoint {
		endpoints := make([]Endpoint, len(s.boards))
		for i, b := range s.boards {
			url := s.Address
			if b.File != "" {
				url = s.at(b.File)
			}
			endpoints[i] = b.endpoint(url, fill)
		}
		return endpoints
	}
}

// endpoint reads the board from one GET.
func (b *board) endpoint(url string, fill boardReader) Endpoint {
	return Endpoint{ID: b.ID, Fetch: fetchFile(url), Parse: b.parser(fill)}
}

// parser reads the board from an endpoint's only payload.
func (b *board) parser(fill boardReader) parser {
	return func(payloads []fetch.Payload) (*bench.Reading, error) {
		s := b.newBuilder()
		s.lost = fill(s, payloads[0].Body)
		return readingOf(s)
	}
}

func getAll(ctx context.Context, get fetch.Getter, urls ...string) ([]fetch.Payload, error) {
	payloads := make([]fetch.Payload, len(urls))
	for i, url := range urls {
		var err error
		payloads[i], err = get.Get(ctx, fetch.Request{URL: url})
		if err != nil {
			return nil, err
		}
	}
	return payloads, nil
}

// maxPages is five times the longest real list, Artificial Analysis's.
const maxPages = 20

var errJoinedTooLarge = fmt.Errorf("the answers together are larger than %d MiB", fetch.MaxBody>>20)

// getPages gets a paged JSON list, all of it or nothing. The pages are joined into one payload, so
// that every row leads back to bytes that hold it.
func getPages(ctx context.Context, get fetch.Getter, page func(n int) fetch.Request, more func(body []byte, n int) bool) (fetch.Payload, error) {
	all := fetch.Payload{URL: page(1).Key()}
	for n := 1; n <= maxPages; n++ {
		next, err := get.Get(ctx, page(n))
		switch {
		case n > 1 && errors.Is(err, fetch.ErrNotRecorded):
			return all, fmt.Errorf("the recording lacks page %d", n)
		case err != nil:
			return all, err
		case len(all.Body)+len(next.Body) >= fetch.MaxBody:
			return all, errJoinedTooLarge
		}
		all.Body = append(append(all.Body, next.Body...), '\n')
		if !more(next.Body, n) {
			return all, nil
		}
	}
	return all, fmt.Errorf("more than %d pages", maxPages)
}

// status is the HTTP status behind an error, or zero.
func status(err error) int {
	if e, ok := errors.AsType[*fetch.StatusError](err); ok {
		return e.Status
	}
	return 0
}

// explainRefusal says what to do about the answers that concern a key.
func (s *sourceSpec) explainRefusal(err error) error {
	switch status(err) {
	case http.StatusUnauthorized:
		return fmt.Errorf("%w: the key was refused: check %s", err, s.KeyVariable)
	case http.StatusTooManyRequests:
		return fmt.Errorf("%w: the key's request allowance is used up", err)
	}
	return err
}

// recovering makes a panic cost one endpoint, since format libraries do panic on damaged input. It also
// names the commonest cause of failure, an error page served with status 200.
func recovering(parse parser) parser {
	return func(payloads []fetch.Payload) (r *bench.Reading, err error) {
		if len(payloads) == 0 {
			return nil, errors.New("no payload")
		}
		defer func() {
			if cause := recover(); cause != nil {
				r, err = nil, fmt.Errorf("parse a damaged payload: %v", cause)
			}
		}()
		r, err = parse(payloads)
		if err != nil && strings.HasPrefix(http.DetectContentType(payloads[0].Body), "text/html") {
			return nil, fmt.Errorf("got a web page without the data (%w)", err)
		}
		return r, err
	}
}
