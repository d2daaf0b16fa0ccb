package main

import (
	"bytes"
	"compress/gzip"
	"database/sql"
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
	"time"

	"github.com/klauspost/compress/zstd"

	"benchwatch/internal/testkit/benchtest"
)

const plantedToken = "hunter2hunter2hunter2"

// privateServer serves a catalogue, a board and a feed to those who send the token in user info, path
// and query. The board and the feed repeat it in their links. Once broken, it redirects to nonsense.
func privateServer(t *testing.T, broken *atomic.Bool) (addressOf func(file string) string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file, inPath := strings.CutPrefix(r.URL.Path, "/"+plantedToken+"/")
		_, password, _ := r.BasicAuth()
		self := "http://" + r.Host + r.URL.RequestURI()
		switch {
		case !inPath || password != plantedToken || r.URL.Query().Get("token") != plantedToken:
			w.WriteHeader(http.StatusForbidden)
		case broken.Load():
			w.Header().Set("Location", "/%zz"+r.URL.RequestURI())
			w.WriteHeader(http.StatusFound)
		case file == "api.json":
			fmt.Fprint(w, `{"openai":{"models":{"gpt-9.1":{"cost":{"input":2,"output":8}}}}}`)
		case file == "board.csv":
			fmt.Fprintf(w, "model,score,link\ngpt-9.1,80,%s\nwren-1,70,\n", self)
		case file == "feed.xml":
			const date = "<pubDate>Mon, 07 Jan 2030 05:00:00 GMT</pubDate>"
			fmt.Fprintf(w, `<rss><channel><link>%s</link><item><title>GPT-9.1</title><link>post</link>%s</item>`, self, date)
			fmt.Fprintf(w, `<item><title>Wren</title><link>http://%s/%s/2?token=%[2]s</link>%s</item></channel></rss>`, r.Host, plantedToken, date)
		}
	}))
	t.Cleanup(server.Close)
	return func(file string) string {
		return fmt.Sprintf("http://me:%[1]s@%[2]s/%[1]s/%[3]s?token=%[1]s#%[1]s", plantedToken, server.Listener.Addr(), file)
	}
}

func TestATokenInAnAddressIsSentButNeverKeptOrShown(t *testing.T) {
	t.Parallel()
	var broken atomic.Bool
	addressOf, stage, sh := privateServer(t, &broken), benchtest.NewStage(t), newShell(t)
	config := strings.NewReplacer(
		stage.URL+benchtest.Catalogue, `"`+addressOf("api.json")+`"`,
		"announcements: {enabled: false}", fmt.Sprintf("announcements: {url: %q}", addressOf("feed.xml")),
		"terminal-bench: {enabled: false}", fmt.Sprintf("terminal-bench: {url: %q}", addressOf("empty")),
		"livebench: {enabled: false}", fmt.Sprintf("livebench: {url: %q}", addressOf("empty")),
	).Replace(stage.YAML())
	config += fmt.Sprintf("  - {id: mine, url: %q, category: coding, public: true, columns: {link: link}}\n", addressOf("board.csv"))
	config += fmt.Sprintf("announcements: [{lab: openai, url: %q}]\n", strings.Replace(addressOf("feed.xml"), "?", "?more=1&", 1))
	sh.env["BENCHWATCH_CONFIG"], sh.now = benchtest.WriteFile(t, "config.yaml", config), stage.Now

	out := t.TempDir()
	recording := filepath.Join(out, "recording")
	ask := func() {
		has(t, sh.run("ask", "model gpt-9.1 on price"), "$2")
		has(t, sh.run("ask", "top mine"), "80")
		sh.run("ask", "--json", "cost gpt-9.1 chat")
		sh.run("ask", "sources announcements")
		sh.run("export")
		sh.run("events")
	}
	sh.run("run", "--record", recording)
	ask()
	broken.Store(true)
	stage.Advance(24 * time.Hour)
	sh.run("run", "--record", recording)
	has(t, sh.run("ask", "sources models-dev"), "Location header")
	ask()
	sh.run("site", filepath.Join(out, "site"))

	replayed := newShell(t)
	replayed.env, replayed.now = sh.env, sh.now
	replayed.run("replay", recording)
	has(t, replayed.run("ask", "model gpt-9.1 on price"), "$2")

	lacksToken(t, "what was printed", []byte(sh.seen.String()+replayed.seen.String()))
	for _, dir := range []string{sh.data, replayed.data, out} {
		must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				lacksToken(t, path, append(unpack(t, path), path...))
			}
			return err
		}))
	}
}

func lacksToken(t *testing.T, where string, data []byte) {
	t.Helper()
	if i := bytes.Index(data, []byte("hunter2")); i >= 0 {
		t.Errorf("%s has the token: %q", where, data[max(0, i-80):i+len("hunter2")])
	}
}

// unpack gives a file's bytes and all that is compressed in them.
func unpack(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	must(t, err)
	switch filepath.Ext(path) {
	case ".gz":
		r, err := gzip.NewReader(bytes.NewReader(data))
		must(t, err)
		data, err = io.ReadAll(r)
		must(t, err)
	case ".db":
		data = append(data, unpackDatabase(t, path)...)
	}
	return data
}

func unpackDatabase(t *testing.T, path string) (data []byte) {
	db, err := sql.Open("sqlite3", path)
	must(t, err)
	defer db.Close()
	decoder, err := zstd.NewReader(nil)
	must(t, err)
	defer decoder.Close()
	rows, err := db.QueryContext(t.Context(), `SELECT body FROM blobs UNION ALL SELECT body FROM state
		UNION ALL SELECT endpoints FROM snapshots WHERE typeof(endpoints) = 'blob'`)
	must(t, err)
	defer rows.Close()
	for rows.Next() {
		var packed []byte
		must(t, rows.Scan(&packed))
		data, err = decoder.DecodeAll(packed, data)
		must(t, err)
	}
	must(t, rows.Err())
	has(t, string(data), "gpt-9.1")
	return data
}
