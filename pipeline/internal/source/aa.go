package source

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters[bench.ArtificialAnalysis] = artificialAnalysis }

// artificialAnalysis has an endpoint for the language models and one for each media pool. None is
// polled between runs: a Free key allows 100 requests a day, and a run makes about 13.
func artificialAnalysis(s *sourceSpec) []Endpoint {
	var language []*board
	var endpoints []Endpoint
	for _, b := range s.boards {
		if b.Mode == "" {
			language = append(language, b)
			continue
		}
		endpoints = append(endpoints, Endpoint{
			ID: string(b.Mode),
			Fetch: s.proOrFree("media/"+string(b.Mode)+"/models", func(ctx context.Context, get fetch.Getter, url string) (fetch.Payload, error) {
				return get.Get(ctx, s.aaRequest(url))
			}),
			Parse: b.parser(readAAMedia),
		})
	}
	return append(endpoints, Endpoint{
		ID:    "language",
		Fetch: s.proOrFree("language/models", s.aaPages),
		Parse: func(payloads []fetch.Payload) (*bench.Reading, error) {
			return parseAALanguage(payloads[0].Body, language)
		},
	})
}

func (s *sourceSpec) aaRequest(url string) fetch.Request {
	return fetch.Request{URL: url, Header: http.Header{"X-Api-Key": {string(s.key)}}, Scarce: true}
}

// proOrFree asks for the Pro form of a path, and for the Free form if the key's tier is too low.
func (s *sourceSpec) proOrFree(path string, ask func(context.Context, fetch.Getter, string) (fetch.Payload, error)) fetcher {
	return func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
		payload, err := ask(ctx, get, s.at(path))
		if status(err) == http.StatusForbidden || errors.Is(err, fetch.ErrNotRecorded) {
			refusal := err
			payload, err = ask(ctx, get, s.at(path+"/free"))
			if errors.Is(err, fetch.ErrNotRecorded) {
				err = refusal
			}
		}
		if err != nil {
			return nil, s.explainRefusal(err)
		}
		return []fetch.Payload{payload}, nil
	}
}

func (s *sourceSpec) aaPages(ctx context.Context, get fetch.Getter, url string) (fetch.Payload, error) {
	return getPages(ctx, get,
		func(n int) fetch.Request { return s.aaRequest(url + "?page=" + strconv.Itoa(n)) },
		func(body []byte, _ int) bool {
			var paging aaPaging
			return read.Member(body, "pagination", &paging) == nil && paging.More
		})
}

type aaPaging struct {
	Page int  `json:"page"`
	More bool `json:"has_more"`
}

// aaIdentity is what language and media rows share. Only the name tells the effort.
type aaIdentity struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Creator struct {
		Name string `json:"name"`
	} `json:"model_creator"`
	Released string `json:"release_date"`
}

func (m *aaIdentity) subject() bench.Subject {
	return bench.Subject{Label: m.Name, Lab: m.Creator.Name, Released: read.Day(m.Released)}
}

func readAAMedia(s *boardBuilder, body []byte) error {
	var doc struct {
		Data read.List[struct {
			aaIdentity
			Elo        bench.Num `json:"elo"`
			Half       bench.Num `json:"ci_95"`
			Votes      bench.Num `json:"samples"`
			ImagePrice bench.Num `json:"price_per_1k_images"`
			VideoPrice bench.Num `json:"price_per_minute"`
			Weights    string    `json:"open_weights_url"`
		}] `json:"data"`
	}
	if err := read.JSON(body, &doc); err != nil {
		return err
	}
	s.misfits(doc.Data.Misfits)
	for _, m := range doc.Data.All() {
		row := bench.Row{
			Subject: m.subject(),
			Details: figures{bench.Votes: m.Votes, bench.PricePerImage: m.ImagePrice, bench.PricePerVideo: m.VideoPrice}.details(),
		}
		row.Open = m.Weights != ""
		row.Low, row.High = around(m.Elo, m.Half)
		s.add(row, m.Elo)
	}
	return nil
}
