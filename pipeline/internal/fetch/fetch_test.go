package fetch

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"benchwatch/internal/bench"
)

func serve(t *testing.T, h http.HandlerFunc) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

// inProcess answers without a socket, so that a test can run on synctest's clock.
type inProcess func(*http.Request) *http.Response

func (f inProcess) RoundTrip(r *http.Request) (*http.Response, error) { return f(r), nil }

func TestRetriesAreBoundedAndHonourRetryAfter(t *testing.T) {
	for name, c := range map[string]struct {
		status     int
		retryAfter string
		scarce     bool
		tries      int
		waited     time.Duration // at least
	}{
		"a server error":     {status: 503, tries: 3},
		"a rate limit":       {status: 429, retryAfter: "20", tries: 3, waited: 40 * time.Second},
		"a long rate limit":  {status: 429, retryAfter: "3600", tries: 1},
		"a scarce allowance": {status: 429, scarce: true, tries: 1},
		"a missing file":     {status: 404, tries: 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			tries, start := 0, time.Now()
			client := NewClient(inProcess(func(*http.Request) *http.Response {
				tries++
				return &http.Response{StatusCode: c.status, Header: http.Header{"Retry-After": {c.retryAfter}}, Body: http.NoBody}
			}))
			_, err := client.Get(t.Context(), Request{URL: "http://127.0.0.1/", Scarce: c.scarce})
			if status, ok := errors.AsType[*StatusError](err); !ok || status.Status != c.status || tries != c.tries || time.Since(start) < c.waited {
				t.Errorf("%s: %d tries in %s gave %v", name, tries, time.Since(start), err)
			}
		})
	}
}

func TestASourceThatDripsIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := NewClient(inProcess(func(r *http.Request) *http.Response {
			body, drip := io.Pipe()
			go func() {
				for r.Context().Err() == nil {
					time.Sleep(time.Second)
					_, _ = drip.Write([]byte(" "))
				}
				drip.CloseWithError(r.Context().Err())
			}()
			return &http.Response{StatusCode: http.StatusOK, Body: body}
		}))
		start := time.Now()
		if _, err := client.Get(t.Context(), Request{URL: "http://127.0.0.1/"}); err == nil || time.Since(start) > 4*time.Minute {
			t.Errorf("after %s: %v", time.Since(start), err)
		}
	})
}

func TestAnAnswerPastTheLimitIsRefusedAtOnce(t *testing.T) {
	for _, packed := range []bool{false, true} {
		var tries atomic.Int32
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			tries.Add(1)
			var out io.Writer = w
			if packed {
				w.Header().Set("Content-Encoding", "gzip")
				out, _ = gzip.NewWriterLevel(w, gzip.BestSpeed)
			}
			for zeros, err := make([]byte, 1<<20), error(nil); err == nil; { // it never ends
				_, err = out.Write(zeros)
			}
		})
		if _, err := NewClient(nil).Get(t.Context(), Request{URL: url}); !isTooLarge(err) || tries.Load() != 1 {
			t.Errorf("packed %t: %d tries gave %v", packed, tries.Load(), err)
		}
	}
}

func TestAKeyGoesOnlyToItsOwnHost(t *testing.T) {
	elsewhere := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.Header.Get("X-Api-Key"), "|", r.UserAgent())
	})
	url := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere, http.StatusFound) })
	p, err := NewClient(nil).Get(t.Context(), Request{URL: url, Header: http.Header{"X-Api-Key": {"secret"}}})
	if err != nil || !bytes.HasPrefix(p.Body, []byte("|benchwatch/")) {
		t.Errorf("the other host saw %q, %v", p.Body, err)
	}
}

func TestARecordingReplaysEachDateAndHoldsNoSecret(t *testing.T) {
	dir := t.TempDir()
	var status atomic.Int32
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(int(status.Load()))
		fmt.Fprint(w, "body")
	})
	for date, s := range map[bench.Day]int32{"2030-01-02": 200, "2030-01-05": 404} {
		status.Store(s)
		recorder, err := NewRecorder(dir, date, NewClient(nil))
		if err != nil {
			t.Fatal(err)
		}
		_, _ = recorder.Get(t.Context(), Request{URL: url + "/?b=2&a=1", Header: http.Header{"X-Api-Key": {"hunter2"}}})
		_, _ = recorder.Get(t.Context(), Request{URL: url + "/?token=hunter2", Alias: "own:board"})
		if err := recorder.Close(); err != nil {
			t.Fatal(err)
		}
	}
	recording, err := OpenRecording(dir)
	if err != nil {
		t.Fatal(err)
	}
	for date, want := range map[bench.Day]string{"2030-01-01": "not recorded", "2030-01-04": "body<nil>", "2030-01-05": "HTTP 404 Not Found"} {
		if p, err := recording.On(date).Get(t.Context(), Request{URL: url + "/?a=1&b=2"}); fmt.Sprintf("%s%v", p.Body, err) != want {
			t.Errorf("on %s: got %q, %v; want %s", date, p.Body, err, want)
		}
	}
	err = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); strings.Contains(path+string(content), "hunter2") {
			t.Errorf("%s holds the secret", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFaultyIndexNamesItsLine(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, indexName), []byte(indexHeader+"\r\n\r\n2030-1-2\thttp://127.0.0.1/\t200\t-\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := OpenRecording(dir); err == nil || !strings.Contains(err.Error(), `line 3: "2030-1-2" is not a date`) {
		t.Errorf("got %v", err)
	}
}
