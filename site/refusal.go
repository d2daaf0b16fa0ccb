package site

import (
	"fmt"
	"net/http"
	"path"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

// refusal is an error that a visitor may read.
type refusal struct {
	Status int
	Title  string
	Text   string
	Near   []*bench.Model // what a mistyped name may have meant
}

func (r *refusal) Error() string { return r.Text }

var (
	noSnapshot = &refusal{
		Status: http.StatusServiceUnavailable, Title: "No snapshot yet",
		Text: "The leaderboard appears here once the first daily run has finished.",
	}
	failure = &refusal{
		Status: http.StatusInternalServerError, Title: "Something went wrong",
		Text: "This page could not be made. The server's log says why.",
	}
)

func notFound(format string, args ...any) *refusal {
	return &refusal{Status: http.StatusNotFound, Title: "Not found", Text: fmt.Sprintf(format, args...)}
}

func badQuery(format string, args ...any) *refusal {
	return &refusal{Status: http.StatusBadRequest, Title: "Bad request", Text: fmt.Sprintf(format, args...)}
}

// quote repeats a visitor's word in a refusal.
func quote(word string) string { return "“" + plaintext.Clip(plaintext.Clean(word), 60) + "”" }

// explain answers with a refusal: as JSON or text for a program, else as a page.
func (sc *siteCache) explain(address string, why *refusal) (res *response, err error) {
	switch ext := path.Ext(address); {
	case strings.HasPrefix(address, "/api/"), path.Base(address) == jsonFile:
		res, err = jsonResponse(struct {
			Error       string   `json:"error"`
			Suggestions []string `json:"suggestions,omitempty"`
		}{why.Text, each(why.Near, func(m *bench.Model) string { return m.ID })})
	case strings.HasPrefix(address, "/feed") && ext != "", ext == ".ics", ext == ".csv":
		res = &response{body: []byte(why.Text + "\n"), mediaType: "text/plain; charset=utf-8"}
	default:
		res, err = sc.errorPage(rootFrom(address), why)
	}
	// Before the first run the front page is not at fault: it says what to expect.
	if err == nil {
		res.status = why.Status
		if why == noSnapshot && address == "/" {
			res.status = http.StatusOK
		}
	}
	return res, err
}

func (sc *siteCache) errorPage(root string, why *refusal) (*response, error) {
	name := "error"
	if why == noSnapshot {
		name = "waiting"
	}
	return sc.execute(name, root, page{Title: why.Title, Data: why})
}
