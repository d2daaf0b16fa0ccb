// Package site is the read-only site: pages, charts, feeds and JSON. One table of routes serves both
// HTTP and the static export, and every link is relative, so the site works under any path.
package site

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzhttp"
	"golang.org/x/sync/semaphore"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/store"
	"benchwatch/templates"
)

const (
	maxAddress = 2048 // bytes of path and query
	// maxRenders bounds the memory and CPU that visitors can take from the bots and the daily run.
	maxRenders = 4

	pagePolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'"
	// filePolicy is for everything but pages. An SVG carries its own styles.
	filePolicy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
)

// Options is what a Site needs.
type Options struct {
	Snapshot func() *bench.Snapshot // gives nil before the first run
	// Refresh, if set, brings Snapshot up to date. It is called when another process has stored news.
	Refresh   func(context.Context) error
	Store     *store.Store
	Withdrawn []bench.SourceInfo // sources whose earlier news must not be published
	Config    *config.Config
	Log       *slog.Logger
	Notice    string // a banner on every page
	OnPanic   func() // if set, is called when a panic in a page has been caught and logged
}

// Site is an http.Handler for "/".
type Site struct {
	words      *templates.News
	unabridged *templates.News
	opts       Options
	files      fs.FS
	pages      map[string]*template.Template
	handler    http.Handler
	renders    *semaphore.Weighted
	latest     atomic.Pointer[siteCache]
}

// New reads the templates, so a broken override is reported at start.
func New(o Options) (*Site, error) {
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	s := &Site{opts: o, files: templates.FS(o.Config.Templates), renders: semaphore.NewWeighted(maxRenders)}
	var err error
	if s.pages, err = parsePages(s.files); err != nil {
		return nil, fmt.Errorf("read the page templates: %w", err)
	}
	if s.words, err = templates.LoadNews(o.Config.Templates); err != nil {
		return nil, err
	}
	s.unabridged = s.words.Unabridged()
	s.handler = gzhttp.GzipHandler(http.HandlerFunc(s.serve))
	return s, nil
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	address := r.URL.EscapedPath()
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	switch moved := redirect(address); {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "This site is read-only: use GET or HEAD.", http.StatusMethodNotAllowed)
		return
	case len(address)+len(r.URL.RawQuery) > maxAddress:
		http.Error(w, fmt.Sprintf("An address may have at most %d bytes.", maxAddress), http.StatusRequestURITooLong)
		return
	case moved != "":
		// http.Redirect would make this absolute, which is wrong behind a proxy's sub-path.
		w.Header().Set("Location", withQuery(moved, r.URL.Query()))
		w.WriteHeader(http.StatusMovedPermanently)
		return
	}
	sc, err := s.current(r.Context())
	var res *response
	if err == nil {
		res, err = sc.cached(r.Context(), address, r.URL.Query())
	}
	if err != nil && r.Context().Err() == nil {
		res, err = sc.explain(address, s.refusal(address, err))
	}
	if err != nil {
		if r.Context().Err() == nil {
			s.opts.Log.Error("render the error page", "path", address, "error", err)
		}
		http.Error(w, failure.Text, failure.Status)
		return
	}
	res.write(w, r)
}

// refusal is what a visitor may know of an error. The rest goes to the log.
func (s *Site) refusal(address string, err error) *refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r
	}
	s.opts.Log.Error("render a page", "path", address, "error", err)
	return failure
}

func (res *response) write(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Type", res.mediaType)
	h.Set("Cache-Control", "no-cache")
	h.Set("Content-Security-Policy", filePolicy)
	if strings.HasPrefix(res.mediaType, "text/html") {
		h.Set("Content-Security-Policy", pagePolicy+"; frame-ancestors 'none'")
	}
	if res.download != "" {
		h.Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", res.download))
	}
	if res.status != 0 {
		w.WriteHeader(res.status)
		_, _ = w.Write(res.body) // fails only when the visitor has gone
		return
	}
	h.Set("ETag", res.etag)
	http.ServeContent(w, r, "", res.modified, bytes.NewReader(res.body))
}

// current is the cache of the current data. A poll between runs may add news and leave the snapshot as it was,
// so the newest digest is part of what identifies it. Even with an error it can render an apology.
func (s *Site) current(ctx context.Context) (*siteCache, error) {
	sc := s.latest.Load()
	newest, err := s.opts.Store.LastDigest(ctx)
	moreNews := sc == nil || sc.newest != newest
	if err == nil && moreNews && s.opts.Refresh != nil { // news must not link to a page that is not there yet
		err = s.opts.Refresh(ctx)
	}
	snapshot := s.opts.Snapshot()
	if err != nil {
		return cmp.Or(sc, newSiteCache(s, snapshot)), err
	}
	if moreNews || sc.snapshot != snapshot {
		sc = newSiteCache(s, snapshot)
		sc.newest = newest
		s.latest.Store(sc)
	}
	return sc, nil
}
