// Package platform holds what carrying messages to Slack and to Discord has in common.
package platform

import (
	"errors"
	"io"
	"net/http"
	"slices"

	"benchwatch/internal/message"
)

// Fit renders the longest beginning of m that fits. Where the buttons and small print alone leave no
// room, the buttons go and the small print is cut like other text. It reports false if even that fails.
func Fit[T any](m message.Message, render func(message.Message) (out T, fits bool)) (longest T, ok bool) {
	try := func(part message.Message) bool { // of the parts that fit, Message.Fit tries the longest last
		out, fits := render(part)
		if fits {
			longest, ok = out, true
		}
		return fits
	}
	m.Fit(try)
	if ok {
		return longest, true
	}
	m.Buttons, m.Blocks = nil, slices.Clone(m.Blocks)
	for i := range m.Blocks {
		m.Blocks[i].Note = false
	}
	return render(m.Fit(try))
}

// ReadBody reads a request of at most limit bytes. Where it reports false, it has refused the request.
func ReadBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, bool) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, "request too large", http.StatusRequestEntityTooLarge)
	} else if err != nil {
		http.Error(w, "cannot read the request", http.StatusBadRequest)
	}
	return body, err == nil
}
