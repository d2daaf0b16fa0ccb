package site_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/testenv"
)

// staticHost serves a folder under subPath and gives its address.
func staticHost(t testing.TB, dir string) string {
	host := httptest.NewServer(http.StripPrefix(subPath, http.FileServer(http.Dir(dir))))
	t.Cleanup(host.Close)
	return host.URL + subPath
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

func TestExportWorksOnAPlainFileServer(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w, dir := newWorld(t, market), t.TempDir()
	must(t, w.site.Export(t.Context(), dir))
	host := staticHost(t, dir)
	found := crawl(t, host, w.url, "Maker of board3")
	for _, address := range []string{
		"/feed.rss", "/feeds/new-models.atom", "/feeds/lab/teapot/new-models.atom", "/retiring/azure/calendar.ics",
		"/all/table.csv", "/all/table.json", "/boards/board1/table.csv", "/cost/on/azure/table.csv", "/api/leaderboard.csv", "/api/export.json",
	} {
		same(t, w.body(address), found[address].body)
	}
	contains(t, found["/digests/2030-01-15/"].body, "Dodo", `href="../../sources/index.html"`)
	contains(t, send(t, http.MethodGet, host+"/404.html").body, `href="`+subPath+`/static/site.css"`)
	same(t, []any{false, ""}, []any{exists(dir, "payloads"), w.log.String()})
}

func TestExportAgainTouchesOnlyWhatChanged(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w, dir := newWorld(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "CNAME"), nil, 0o644))
	must(t, w.site.Export(t.Context(), dir))
	stat := func(name string) fs.FileInfo {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		return info
	}
	kept := map[string]fs.FileInfo{"feed.rss": nil, "digests/2030-01-15/index.html": nil, "feeds/lab/teapot.rss": nil, "CNAME": nil}
	for name := range kept {
		kept[name] = stat(name)
	}
	same(t, true, exists(dir, "models/easel"))

	// An export that is cut short must not forget the files of the one before.
	stopped, stop := context.WithCancel(t.Context())
	stop()
	same(t, true, errors.Is(w.site.Export(stopped, dir), context.Canceled))

	s := w.snapshot
	s.Date = today.Add(1)
	s.Boards = slices.DeleteFunc(s.Boards, func(b *bench.Board) bool { return b.Mode != "" })
	s.Models = slices.DeleteFunc(s.Models, func(m *bench.Model) bool { return m.Media })
	w.leader.Lab = bench.Lab{} // its feed may still have subscribers
	must(t, w.site.Export(t.Context(), dir))
	same(t, false, exists(dir, "models/easel"))
	for name, before := range kept {
		if !os.SameFile(before, stat(name)) {
			t.Errorf("%s was written again", name)
		}
	}
}

func TestExportLeavesAnotherSiteAlone(t *testing.T) {
	w, dir := newWorld(t), t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte("mine"), 0o644))
	contains(t, fmt.Sprint(w.site.Export(t.Context(), dir)), "choose another folder")
	same(t, "mine", send(t, http.MethodGet, staticHost(t, dir)+"/").body)
}

func TestAnExportWithoutABaseURLNamesNoLocalAddress(t *testing.T) {
	t.Parallel()
	w, dir := newWorld(t, func(w *world) { w.withoutBaseURL = true }), t.TempDir()
	must(t, w.site.Export(t.Context(), dir))
	same(t, []string(nil), filesWith(t, dir, "127.0.0.1"))
}

// filesWith lists the files in a folder that have a text.
func filesWith(t *testing.T, dir, text string) (found []string) {
	files := os.DirFS(dir)
	must(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		body, err := fs.ReadFile(files, name)
		if bytes.Contains(body, []byte(text)) {
			found = append(found, name)
		}
		return err
	}))
	return found
}
