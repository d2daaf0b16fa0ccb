package site

import (
	"cmp"
	"context"
	"html"
	"html/template"
	"io/fs"
	"mime"
	"path"
	"strings"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// page is what every template receives.
type page struct {
	Title       string
	Description string // for search engines and link previews
	Data        any    // the page's own
	Chart       string // the path of a picture for its link preview, in place of the icon
	Path        string
	Address     string // the page's whole address, and that of its preview's picture; empty without a base URL
	Image       string
	Notice      string
	Policy      string // repeated in the page, since a static host sends no header for it
	Snapshot    *bench.Snapshot
	Credits     message.Line
	Formats     []feed.Format
	Static      bool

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

// Publisher names who measured a board, and the source that carries it.
func (p page) Publisher(b *bench.Board) string { return leaderboard.Publisher(p.Snapshot, b) }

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

// show renders a page with the template of that name.
func (r *request) show(name string, p page) (*response, error) {
	p.Path = r.path
	r.addPreview(&p)
	res, err := r.execute(name, rootFrom(r.path), p)
	if err == nil {
		res.links = append(res.links, r.unlinked...)
	}
	return res, err
}

// addPreview makes the addresses that Open Graph needs, which must be whole.
func (r *request) addPreview(p *page) {
	image := cmp.Or(p.Chart, "/static/icon.png")
	if base := r.baseURL(); base != "" {
		p.Address, p.Image = base+r.address(), base+image
		r.unlinked = append(r.unlinked, image)
	}
}

// rootFrom is the relative address of the front page.
func rootFrom(address string) string {
	return cmp.Or(strings.Repeat("../", max(strings.Count(address, "/")-1, 0)), "./")
}

func (sc *siteCache) execute(name, root string, p page) (*response, error) {
	p.Notice, p.Policy, p.Formats, p.Static = sc.opts.Notice, pagePolicy, feed.Formats, sc.static
	p.Snapshot, p.Credits, p.payloads = sc.snapshot, message.Credits(credits(sc.snapshot)), sc.payloads
	var raw strings.Builder
	if err := sc.pages[name].Execute(&raw, p); err != nil {
		return nil, err
	}
	res := &response{mediaType: "text/html; charset=utf-8"}
	res.body = []byte(relink(addDefinitions(tidy(raw.String())), func(target string) string {
		if !sc.static {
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
		isLink := strings.HasSuffix(pieces[i], "href") || strings.HasSuffix(pieces[i], "src") || strings.HasSuffix(pieces[i], "action")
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

func methodPage(_ context.Context, r *request) (*response, error) {
	return r.show("method", page{Title: "Method", Description: "How the scores, ranks and costs are worked out.", Data: terms})
}
