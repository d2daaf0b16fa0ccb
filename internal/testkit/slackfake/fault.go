package slackfake

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strconv"

	"benchwatch/internal/testkit/standin"
)

// The values of Call.Method besides the Web API's own names, such as "chat.postMessage".
const (
	Webhook  = "webhook"
	Response = "response_url"
	Upload   = "upload"
)

// Call is one request, as a hook sees it.
type Call = standin.Call

// Fault is what goes wrong with one request. The zero value is nothing.
type Fault struct {
	Accept     bool   // the request takes effect all the same
	Status     int    // answer with this HTTP status
	Error      string // answer with this error's name
	RetryAfter int    // seconds, with status 429
	Body       string // answer with exactly this
	Drop       bool   // close the connection without an answer
	Silent     bool   // never answer
}

// RateLimit is a 429 that asks for a wait.
func RateLimit(seconds int) Fault {
	return Fault{Status: http.StatusTooManyRequests, Error: "ratelimited", RetryAfter: seconds}
}

// LostReply accepts the request and then drops the connection.
func LostReply() Fault { return Fault{Accept: true, Drop: true} }

// object is a JSON object on its way out.
type object = map[string]any

// serve applies the next fault around act, which runs under the lock. A refusal by act is a Fault
// too, so both are written in the same way.
func (s *Server) serve(w http.ResponseWriter, r *http.Request, c Call, act func() (object, Fault)) {
	var result object
	f := s.Next(c)
	if none := (Fault{}); f == none || f.Accept {
		var refusal Fault
		s.mu.Lock()
		result, refusal = act()
		s.mu.Unlock()
		f = cmp.Or(f, refusal)
	}
	if f.Silent {
		standin.Stall(r, s.closed)
	}
	if f.Drop {
		panic(http.ErrAbortHandler)
	}
	if f.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(f.RetryAfter))
	}
	if c.Method == Webhook || c.Method == Response || c.Method == Upload {
		writeText(w, f)
	} else {
		writeJSON(w, f, result)
	}
}

// writeText answers like a webhook: an error's name in plain text, with a real status.
func writeText(w http.ResponseWriter, f Fault) {
	if f.Error != "" {
		f.Status = cmp.Or(f.Status, http.StatusBadRequest)
	}
	w.WriteHeader(cmp.Or(f.Status, http.StatusOK))
	if f.Status == 0 {
		f.Error = "ok"
	}
	_, _ = io.WriteString(w, cmp.Or(f.Body, f.Error))
}

// writeJSON answers like the Web API, where an error comes with status 200.
func writeJSON(w http.ResponseWriter, f Fault, result object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(cmp.Or(f.Status, http.StatusOK))
	if f.Body != "" {
		_, _ = io.WriteString(w, f.Body)
		return
	}
	if result == nil {
		result = object{}
	}
	result["ok"] = f.Error == "" && f.Status == 0
	if f.Error != "" {
		result["error"] = f.Error
	}
	_ = json.NewEncoder(w).Encode(result)
}
