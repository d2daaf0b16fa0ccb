package site

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// manifest lists the files of the last export: the only ones that the next may delete.
const manifest = ".benchwatch-files"

// Export writes the front page, and all that can be reached from it, to dir as static files. Each
// file is replaced atomically. Those of an earlier export that nothing leads to any more are removed,
// but for feeds.
func (s *Site) Export(ctx context.Context, dir string) error {
	sc := newSiteCache(s, s.opts.Snapshot())
	sc.static = true
	if sc.snapshot == nil {
		return errors.New("there is no snapshot to publish yet: run `benchwatch run` first")
	}
	if s.opts.Config.BaseURL == "" {
		s.opts.Log.Warn("feed items will link to their sources, not to the site: set base_url to the address where it will be published")
	}
	if err := sc.export(ctx, dir); err != nil {
		return fmt.Errorf("write the site to %s: %w", dir, err)
	}
	return nil
}

func (sc *siteCache) export(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	previous, err := root.ReadFile(manifest)
	if errors.Is(err, fs.ErrNotExist) {
		err = claim(root)
	}
	if err != nil {
		return err
	}

	written := map[string]bool{}
	err = sc.writeAll(ctx, root, starts(string(previous)), written)
	if err == nil {
		err = sweep(root, string(previous), written)
	}
	names := slices.Collect(maps.Keys(written))
	if err != nil { // the next export must know the files of both
		names = append(names, strings.Split(string(previous), "\n")...)
	}
	slices.Sort(names)
	return errors.Join(err, replace(root, manifest, []byte(strings.Join(slices.Compact(names), "\n")+"\n")))
}

// claim marks a folder as an export's, unless it holds another site.
func claim(root *os.Root) error {
	if _, err := root.Stat("index.html"); err == nil {
		return errors.New("it has an index.html that benchwatch did not write: choose another folder, or remove that file")
	}
	return replace(root, manifest, nil)
}

// starts is the front page, and the feeds and calendars of the previous export, which may have subscribers though
// no page links to them any more.
func starts(previous string) []string {
	addresses := []string{"/", "/rankings/calibrated/", "/rankings/calibrated/all/"} // no page links to the default by its name
	for name := range strings.SplitSeq(previous, "\n") {
		isFeed := strings.HasPrefix(name, "feeds/") && path.Ext(name) != ".html"
		if isFeed || path.Base(name) == calendarFile {
			addresses = append(addresses, (&url.URL{Path: "/" + name}).EscapedPath())
		}
	}
	return addresses
}

// writeAll follows links breadth first, and notes each file in written.
func (sc *siteCache) writeAll(ctx context.Context, root *os.Root, level []string, written map[string]bool) error {
	// A host shows its 404 page at any depth, so that page alone cannot have relative links.
	base, err := url.Parse(sc.opts.Config.BaseURL)
	if err != nil {
		return err
	}
	missing, err := sc.errorPage(strings.TrimSuffix(base.EscapedPath(), "/")+"/", notFound("There is nothing at this address."))
	if err != nil {
		return err
	}
	written["404.html"] = true
	if err := replace(root, "404.html", missing.body); err != nil {
		return err
	}

	seen := map[string]bool{}
	for _, address := range level {
		seen[address] = true
	}
	for len(level) > 0 {
		names, links := make([]string, len(level)), make([][]string, len(level))
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, address := range level {
			group.Go(func() (err error) {
				names[i], links[i], err = sc.writeOne(ctx, root, address)
				return err
			})
		}
		err := group.Wait()
		level = nil
		for i, name := range names {
			if name != "" {
				written[name] = true
			}
			for _, link := range links[i] {
				if !seen[link] {
					seen[link] = true
					level = append(level, link)
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (sc *siteCache) writeOne(ctx context.Context, root *os.Root, address string) (name string, links []string, err error) {
	var res *response
	r, err := sc.route(address, nil)
	err = cmp.Or(ctx.Err(), err)
	if err == nil {
		res, err = r.run(ctx)
	}
	if why, ok := errors.AsType[*refusal](err); ok && why.Status == http.StatusNotFound {
		// An operator's template may link to a file that they put beside the site.
		sc.opts.Log.Warn("a page links to something that is not part of the site", "path", address)
		return "", nil, nil
	}
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", address, err)
	}
	if name, err = url.PathUnescape(fileName(address[1:])); err != nil {
		return "", nil, err
	}
	return name, res.links, replace(root, name, res.body)
}

// fileName is the file that holds a path. Links name it too, so the site also opens from a disk.
func fileName(address string) string {
	if address == "" || strings.HasSuffix(address, "/") {
		return address + "index.html"
	}
	return address
}

// replace writes beside the file and renames. It does not sync: that would take most of an
// export's time, for files that the next export makes again. An unchanged file keeps its time,
// which hosts make their ETag from and copying tools go by.
func replace(root *os.Root, name string, body []byte) error {
	if old, err := root.ReadFile(name); err == nil && bytes.Equal(old, body) {
		return nil
	}
	temporary := path.Join(path.Dir(name), fmt.Sprintf(".%s.%d", path.Base(name), os.Getpid()))
	err := root.MkdirAll(path.Dir(name), 0o755)
	if err == nil {
		err = root.WriteFile(temporary, body, 0o644)
	}
	if err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary) // there may be none
	}
	return err
}

// sweep removes what only the previous export wrote, and the folders that this leaves empty.
func sweep(root *os.Root, previous string, written map[string]bool) error {
	for name := range strings.SplitSeq(previous, "\n") {
		if name == "" || written[name] {
			continue
		}
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for dir := path.Dir(name); dir != "." && root.Remove(dir) == nil; {
			dir = path.Dir(dir)
		}
	}
	return nil
}
