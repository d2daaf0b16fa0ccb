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
	boardReader = func(s *sheet, body []byte) error
)

// at is the address of a path under the source's base.
func (s *site) at(path string) string { return strings.TrimSuffix(s.Address, "/") + "/" + path }

// filePart is a part that is one GET.
func filePart(id, url string, parse func(body []byte) (*bench.Reading, error)) Endpoint {
	return Endpoint{
		ID: id, Fetch: fetchFile(url),
		Parse: func(payloads []fetch.Payload) (*bench.Reading, error) { return parse(payloads[0].Body) },
	}
}

func fetchFile(url string) fetcher {
	return func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) { return getAll(ctx, get, url) }
}

// cataloguePart is the only part of a source that lists offers.
func (s *site) cataloguePart(parse func(body []byte) (*bench.Reading, error)) []Endpoint {
	part := filePart("offers", s.Address, parse)
	part.Catalogue = true
	return []Endpoint{part}
}

// filePerBoard is the adapter of a source whose boards are one GET each: of the board's File under
// the source's address or, without one, of that address.
func filePerBoard(fill boardReader) func(*site) []Endpoint {
	return func(s *site) []Endpoint {
		parts := make([]Endpoint, len(s.boards))
		for i, b := range s.boards {
			url := s.Address
			if b.File != "" {
				url = s.at(b.File)
			}
			parts[i] = Endpoint{ID: b.ID, Fetch: fetchFile(url), Parse: b.parser(fill)}
		}
		return parts
	}
}

func (b *board) parser(fill boardReader) parser {
	return func(payloads []fetch.Payload) (*bench.Reading, error) {
		s := b.sheet()
		s.lost = fill(s, payloads[0].Body)
		return collect(s)
	}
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
		if all.Body = append(append(all.Body, next.Body...), '\n'); !more(next.Body, n) {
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
func (s *site) explainRefusal(err error) error {
	switch status(err) {
	case http.StatusUnauthorized:
		return fmt.Errorf("%w: the key was refused: check %s", err, s.KeyVariable)
	case http.StatusTooManyRequests:
		return fmt.Errorf("%w: the key's request allowance is used up", err)
	}
	return err
}

// guard makes a panic cost one part, since format libraries do panic on damaged input. It also
// names the commonest cause of failure, an error page served with status 200.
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
		if r, err = parse(payloads); err != nil && strings.HasPrefix(http.DetectContentType(payloads[0].Body), "text/html") {
			return nil, fmt.Errorf("got a web page without the data (%w)", err)
		}
		return r, err
	}
}
