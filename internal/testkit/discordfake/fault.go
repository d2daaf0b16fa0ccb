package discordfake

import (
	"cmp"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"strconv"

	"benchwatch/internal/testkit/standin"
)

// Call is one request, as a hook sees it.
type Call = standin.Call

// Fault is what goes wrong with one request. The zero value is nothing.
type Fault struct {
	Accept     bool    // the request takes effect all the same
	Status     int     // answer with this HTTP status
	Code       int     // and this JSON error code
	RetryAfter float64 // seconds, with status 429
	Global     bool    // the 429 is for every route
	Body       string  // answer with exactly this
	Drop       bool    // close the connection without an answer
	Silent     bool    // never answer
}

// RateLimit is a 429 that asks for a wait.
func RateLimit(seconds float64) Fault {
	return Fault{Status: http.StatusTooManyRequests, RetryAfter: seconds}
}

// LostReply accepts the request and then drops the connection.
func LostReply() Fault { return Fault{Accept: true, Drop: true} }

// object is a JSON object on its way out.
type object = map[string]any

// write answers with the fault, or else the result. A nil result is "no content".
func (s *Server) write(w http.ResponseWriter, r *http.Request, result any, f Fault) {
	if f.Silent {
		standin.Stall(r, s.closed)
	}
	switch {
	case f.Drop:
		panic(http.ErrAbortHandler)
	case f.Status == http.StatusTooManyRequests:
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(f.RetryAfter))))
		result = object{"message": "You are being rate limited.", "retry_after": f.RetryAfter, "global": f.Global}
	case f.Status != 0:
		result = object{"message": http.StatusText(f.Status), "code": f.Code}
	case result == nil && f.Body == "":
		w.Header().Set("Content-Type", "text/html; charset=utf-8") // as reported in discord-api-docs#5887
		w.WriteHeader(http.StatusNoContent)
		return
	}
	if f.Body == "" {
		w.Header().Set("Content-Type", "application/json")
	}
	w.WriteHeader(cmp.Or(f.Status, http.StatusOK))
	if f.Body != "" {
		_, _ = io.WriteString(w, f.Body)
		return
	}
	_ = json.NewEncoder(w).Encode(result)
}
