package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters[bench.OpenRouterSpeed] = openRouterSpeed }

// OpenRouter answers for one model at a time, and lists about 300.
const (
	maxSpeedModels = 2000
	speedRequests  = 4 // at once
)

func openRouterSpeed(s *sourceSpec) []Endpoint {
	return []Endpoint{{ID: "endpoints", Fetch: s.fetchEndpoints, Parse: parseEndpoints}}
}

// fetchEndpoints asks about every model with an ordinary price. One that has just gone is left out.
func (s *sourceSpec) fetchEndpoints(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
	ids, err := s.openRouterIDs(ctx, get)
	if err != nil {
		return nil, err
	}
	bodies, gone := make([][]byte, len(ids)), make([]error, len(ids))
	header := http.Header{"Authorization": {"Bearer " + string(s.key)}}
	var size atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(speedRequests)
	for i, id := range ids {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			p, err := get.Get(ctx, fetch.Request{URL: s.at(id + "/endpoints"), Header: header, Small: true})
			if status(err) == http.StatusNotFound || errors.Is(err, fetch.ErrNotRecorded) {
				gone[i] = err
				return nil
			}
			bodies[i] = p.Body
			if size.Add(int64(len(p.Body))) > fetch.MaxBody {
				return errJoinedTooLarge
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, s.explainRefusal(err)
	}
	if !slices.Contains(gone, nil) {
		return nil, gone[0]
	}
	// The asterisk stands for each model's id.
	return []fetch.Payload{{URL: fetch.Request{URL: s.at("*/endpoints")}.Key(), Body: bytes.Join(bodies, []byte("\n"))}}, nil
}

var openRouterID = regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*$`)

func (s *sourceSpec) openRouterIDs(ctx context.Context, get fetch.Getter) ([]string, error) {
	list, err := get.Get(ctx, fetch.Request{URL: s.Address})
	if err != nil {
		return nil, err
	}
	var doc openRouterList
	if err := read.JSON(list.Body, &doc); err != nil {
		return nil, err
	}
	var ids []string
	for _, m := range doc.Data.All() {
		if m.use() == language && m.Pricing.Prompt.V > 0 && openRouterID.MatchString(m.ID) {
			ids = append(ids, m.ID)
		}
	}
	if len(ids) == 0 || len(ids) > maxSpeedModels {
		return nil, fmt.Errorf("the list has %d models, not 1 to %d", len(ids), maxSpeedModels)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

type openRouterEndpoints struct {
	Data struct {
		openRouterModel
		Endpoints read.List[struct {
			Tag        string        `json:"tag"`
			Tier       read.Text     `json:"service_tier"`
			Status     int           `json:"status"`
			Latency    openRouterP50 `json:"latency_last_30m"` // milliseconds
			Throughput openRouterP50 `json:"throughput_last_30m"`
		}] `json:"endpoints"`
	} `json:"data"`
}

type openRouterP50 struct {
	P50 bench.Num `json:"p50"`
}

// fastestAnswer is in milliseconds. A lower latency must be in seconds, as in the publisher's own example.
const fastestAnswer = 20

func parseEndpoints(payloads []fetch.Payload) (*bench.Reading, error) {
	models, err := read.Pages[openRouterEndpoints](payloads[0].Body)
	if err != nil {
		return nil, err
	}
	var samples []bench.SpeedSample
	var bad badRows
	for _, m := range models {
		subject := m.Data.subject()
		if err := tidy(&subject); err != nil {
			bad.skip(subject.Label, err)
			continue
		}
		bad.misfits(m.Data.Endpoints.Misfits)
		for _, e := range m.Data.Endpoints.All() {
			provider, _, _ := strings.Cut(e.Tag, "/")
			speed := measured(bench.Speed{TokensPerSecond: e.Throughput.P50, FirstToken: e.Latency.P50.Times(0.001)})
			if e.Status != 0 || !standardTier(e.Tag, string(e.Tier)) || speed == (bench.Speed{}) {
				continue
			}
			if speed.FirstToken.OK && e.Latency.P50.V < fastestAnswer {
				bad.skip(subject.Label, fmt.Errorf("a latency of %g cannot be in milliseconds", e.Latency.P50.V))
				continue
			}
			samples = append(samples, bench.SpeedSample{Subject: subject, Provider: hint(provider), Speed: speed})
		}
	}
	if err := bad.checkShare(len(samples)); err != nil {
		return nil, err
	}
	if len(samples) == 0 {
		return nil, errors.New("no endpoint has a speed, as when the key is not accepted: check OPENROUTER_API_KEY")
	}
	sortSpeeds(samples)
	return &bench.Reading{Speeds: samples, Problems: bad.problems("")}, nil
}

// standardTier leaves out the endpoints that are slower or faster at another price. Older answers
// have no service tier, and show it only in the tag.
func standardTier(tag, serviceTier string) bool {
	usual := serviceTier == "" || serviceTier == "default" || serviceTier == "standard"
	return usual && !otherTier.MatchString(tag)
}

var otherTier = regexp.MustCompile(`/(flex|priority|fast|ultrafast|highspeed)\b`)
