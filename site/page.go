package site

import (
	"cmp"
	"context"
	"html"
	"html/template"
	"io/fs"
	"mime"
	"path"
	"slices"
	"strings"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// page is what every template receives.
type page struct {
	Title    string
	Data     any // the page's own
	Path     string
	Notice   string
	Policy   string // repeated in the page, since a static host sends no header for it
	Snapshot *bench.Snapshot
	Credits  message.Line
	Formats  []feed.Format
	Static   bool

	payloads func() map[string]bool
}

// Payload is the path of the bytes that a figure was read from, or "" where they are not shared.
func (p page) Payload(o bench.Origin) string {
	if p.Static || !p.payloads()[o.Payload] {
		return ""
	}
	return "/payloads/" + o.Payload
}

// SourceName names a source by its id.
func (p page) SourceName(id string) string {
	if s := p.Snapshot.Source(id); s != nil {
		return s.Name
	}
	return id
}

// parsePages gives each page its own set of templates, since all of them define "main".
func parsePages(files fs.FS) (map[string]*template.Template, error) {
	const layout, parts = "pages/layout.html", "pages/parts.html"
	shared, err := template.New(path.Base(layout)).Funcs(funcs).ParseFS(files, layout, parts)
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(files, "pages/*.html")
	if err != nil {
		return nil, err
	}
	pages := map[string]*template.Template{}
	for _, name := range names {
		if name == layout || name == parts {
			continue
		}
		if pages[strings.TrimSuffix(path.Base(name), ".html")], err = template.Must(shared.Clone()).ParseFS(files, name); err != nil {
			return nil, err
		}
	}
	return pages, nil
}

func (r *request) page(name, title string, data any) (*response, error) {
	return r.execute(name, rootFrom(r.path), page{Title: title, Data: data, Path: r.path})
}

// rootFrom is the relative address of the front page.
func rootFrom(address string) string {
	return cmp.Or(strings.Repeat("../", max(strings.Count(address, "/")-1, 0)), "./")
}

func (e *siteCache) execute(name, root string, p page) (*response, error) {
	p.Notice, p.Policy, p.Formats, p.Static = e.opts.Notice, pagePolicy, feed.Formats, e.static
	p.Snapshot, p.Credits, p.payloads = e.snapshot, message.Credits(credits(e.snapshot)), e.payloads
	var raw strings.Builder
	if err := e.pages[name].Execute(&raw, p); err != nil {
		return nil, err
	}
	res := &response{mediaType: "text/html; charset=utf-8"}
	res.body = []byte(relink(tidy(raw.String()), func(target string) string {
		if !e.static {
			return root + target
		}
		res.links = append(res.links, "/"+html.UnescapeString(target))
		return root + fileName(target)
	}))
	return res, nil
}

// relink replaces the path of each link that a template wrote from the root, giving it to change
// without its first slash. Escaping leaves no quotation mark in a page's text, so only real
// attributes match.
func relink(page string, change func(target string) string) string {
	const opening = `="`
	pieces := strings.Split(page, opening+"/")
	var out strings.Builder
	out.Grow(len(page))
	out.WriteString(pieces[0])
	for i, piece := range pieces[1:] {
		isLink := strings.HasSuffix(pieces[i], "href") || strings.HasSuffix(pieces[i], "src")
		target, end := "/", 0
		if n := strings.IndexAny(piece, `"#?`); isLink && n >= 0 && piece[0] != '/' { // "//" names another host
			target, end = change(piece[:n]), n
		}
		out.WriteString(opening + target)
		out.WriteString(piece[end:])
	}
	return out.String()
}

// tidy drops blank lines, and the control and direction-changing characters that escaping lets
// through or, like NUL, turns into U+FFFD.
func tidy(page string) string {
	var out strings.Builder
	out.Grow(len(page))
	for line := range strings.Lines(strings.ReplaceAll(page, "\uFFFD", "")) {
		if line = plaintext.Clean(strings.TrimSpace(line)); line != "" {
			out.WriteString(line)
			out.WriteByte('\n')
		}
	}
	return out.String()
}

// credits names every source that the snapshot has data from.
func credits(s *bench.Snapshot) []bench.Credit {
	out := []bench.Credit{}
	if s == nil {
		return out
	}
	for _, source := range s.Sources {
		if source.State != bench.StateOff && !source.LastSuccess.IsZero() {
			out = append(out, message.Credit(source))
		}
	}
	return out
}

func staticFile(_ context.Context, r *request) (*response, error) {
	name := "pages/static/" + r.arg(0)
	if info, err := fs.Stat(r.files, name); err != nil || info.IsDir() {
		return nil, notFound("There is no such file.")
	}
	body, err := fs.ReadFile(r.files, name)
	return &response{body: body, mediaType: cmp.Or(mime.TypeByExtension(path.Ext(r.path)), opaque)}, err
}

func sourcesPage(_ context.Context, r *request) (*response, error) {
	order := []bench.SourceState{bench.StateStale, bench.StateOK, bench.StateFrozen, bench.StateOff}
	return r.page("sources", "Sources", slices.SortedStableFunc(slices.Values(r.snapshot.Sources), func(a, b *bench.Source) int {
		return slices.Index(order, a.State) - slices.Index(order, b.State)
	}))
}

func methodPage(_ context.Context, r *request) (*response, error) {
	return r.page("method", "Method", nil)
}
