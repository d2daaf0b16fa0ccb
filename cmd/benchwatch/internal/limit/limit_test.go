package limit

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func start(t *testing.T, handler http.Handler) *httptest.Server {
	s := httptest.NewUnstartedServer(nil)
	s.Config = NewServer(handler)
	s.Start()
	t.Cleanup(s.Close)
	return s
}

// send writes the text on a new connection, and leaves it open.
func send(t *testing.T, s *httptest.Server, text string) net.Conn {
	t.Helper()
	c, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	_, _ = io.WriteString(c, text) // a refusal may come before the end
	return c
}

func statusOn(t *testing.T, c net.Conn) int {
	t.Helper()
	resp, err := http.ReadResponse(bufio.NewReader(c), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	return resp.StatusCode
}

func post(length int, body string) string {
	return fmt.Sprintf("POST / HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s", length, body)
}

func TestWhatIsTooLargeIsRefusedUnread(t *testing.T) {
	t.Parallel()
	s := start(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); len(body) != MaxBody {
			w.WriteHeader(http.StatusTeapot)
		}
	}))
	full := strings.Repeat("x", MaxBody)
	for name, c := range map[string]struct {
		request string
		want    int
	}{
		"at the limit":      {post(MaxBody, full), 200},
		"only announced":    {post(MaxBody+1, ""), 413},
		"in chunks":         {fmt.Sprintf("POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%sx\r\n0\r\n\r\n", MaxBody+1, full), 413},
		"too long a header": {"GET / HTTP/1.1\r\nHost: x\r\nCookie: " + full[:2*MaxHeader] + "\r\n\r\n", 431},
	} {
		if got := statusOn(t, send(t, s, c.request)); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestStalledConnectionsGiveWayButNotOneThatIsBeingAnswered(t *testing.T) {
	t.Parallel()
	arrived, finish := make(chan bool), make(chan bool)
	s := start(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.ContentLength > 0 {
			arrived <- true
			<-finish
		}
	}))
	command := send(t, s, post(1, "x"))
	<-arrived
	first := send(t, s, "POST / HT")
	for range MaxConnections {
		send(t, s, "POST / HT")
	}
	if got := statusOn(t, send(t, s, post(0, ""))); got != 200 {
		t.Errorf("a new client got %d", got)
	}
	if answer, _ := io.ReadAll(first); len(answer) > 0 {
		t.Errorf("the oldest stalled client was not closed, and got %q", answer)
	}
	close(finish)
	if got := statusOn(t, command); got != 200 {
		t.Errorf("the command got %d", got)
	}
}

func TestAReaderThatStallsLosesItsTurn(t *testing.T) {
	t.Parallel()
	writing := make(chan bool, MaxPages)
	s := start(t, Pages(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/endless" {
			return
		}
		writing <- true
		for chunk, err := make([]byte, 64<<10), error(nil); err == nil; {
			_, err = w.Write(chunk)
		}
	})))
	for range MaxPages {
		send(t, s, "GET /endless HTTP/1.1\r\nHost: x\r\n\r\n")
		<-writing
	}
	if got := statusOn(t, send(t, s, "GET / HTTP/1.1\r\nHost: x\r\n\r\n")); got != 200 {
		t.Errorf("got %d", got)
	}
}
