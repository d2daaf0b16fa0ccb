package source

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"benchwatch/internal/config"
	"benchwatch/pipeline/internal/fetch"
)

// inProcess answers without a socket, so that a test can run on synctest's clock.
type inProcess func(*http.Request) (*http.Response, error)

func (f inProcess) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func firstEndpoint(t *testing.T, id string) Endpoint {
	cfg := config.Default()
	cfg.Sources[id] = config.Source{URL: "http://127.0.0.1/in-process"}
	c, err := Load(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return c.Sources[slices.IndexFunc(c.Sources, func(s Source) bool { return s.ID == id })].Endpoints[0]
}

func TestScalesPassingFaultsAreRetried(t *testing.T) {
	e := firstEndpoint(t, "scale-seal")
	page := fmt.Sprintf("<html><script>self.__next_f.push([1,%q])</script>", `1:{"entries":[{"model":"wren-1","score":40}]}`+"\n")
	synctest.Test(t, func(t *testing.T) {
		answers := []*http.Response{
			{StatusCode: http.StatusNotFound, Body: http.NoBody},
			{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader("<html></html>"))},
			{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(page))},
		}
		asked := 0
		payloads, err := e.Fetch(t.Context(), fetch.NewClient(inProcess(func(*http.Request) (*http.Response, error) {
			asked++
			return answers[asked-1], nil
		})))
		if err != nil || string(payloads[0].Body) != page {
			t.Errorf("after %d requests got %q, %v", asked, payloads, err)
		}
	})
}

func TestAFeedThatHangsIsSoonGivenUp(t *testing.T) {
	e := firstEndpoint(t, "announcements")
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		_, err := e.Fetch(t.Context(), fetch.NewClient(inProcess(func(r *http.Request) (*http.Response, error) {
			<-r.Context().Done()
			return nil, r.Context().Err()
		})))
		if took := time.Since(start); err == nil || !strings.Contains(err.Error(), "in time") || took > 10*time.Second {
			t.Errorf("after %s got %v", took, err)
		}
	})
}
