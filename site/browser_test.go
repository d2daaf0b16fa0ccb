package site_test

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"benchwatch/internal/bench"
)

// browser is one tab of headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if program, _ = exec.LookPath(name); program != "" {
			break
		}
	}
	if program == "" {
		t.Skip("skipped: needs chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, steps...))
}

// follow clicks a link and waits until its page has loaded.
func (b browser) follow(link chromedp.CSS) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.ctx, chromedp.Click(link))
	must(b.t, err)
}

func evaluate[T any](b browser, script string) T {
	b.t.Helper()
	v, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	must(b.t, err)
	return v
}

// visible is the text of each match that the page shows.
func (b browser) visible(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, "[...document.querySelectorAll(`"+selector+"`)].filter(e => e.checkVisibility()).map(e => e.innerText)")
}

func TestInABrowser(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	var cheapest, dearest *bench.Model
	w := newWorld(t, func(w *world) {
		cheapest, dearest = w.snapshot.ByIndex[4].Model, w.snapshot.ByIndex[7].Model
		cheapest.Price = &bench.Price{Rates: bench.Rates{Input: 0.001, Output: 0.001}}
		dearest.Price = &bench.Price{Rates: bench.Rates{Input: 100, Output: 100}} // as text, it sorts before $3.50
		w.snapshot.ByIndex[2].Model.Price = nil
	})
	const names = "tbody th a"

	b.do(chromedp.EmulateViewport(1200, 900), chromedp.Navigate(w.feed("/feed.atom").Items[0].Link))
	same(t, []string{"Model news, 2030-06-30"}, b.visible("h1"))
	b.follow(`article a[href*="/models/"]`)
	contains(t, b.visible("h1")[0], w.leader.Name)
	b.follow(`.masthead nav a`)
	same(t, w.leader.Name, b.visible(names)[0])

	b.do(chromedp.Click(chromedp.CSS("thead th:last-child button")))
	same(t, cheapest.Name, b.visible(names)[0])
	b.do(chromedp.KeyEvent("\r")) // the heading has the focus
	same(t, dearest.Name, b.visible(names)[0])
	same(t, "–", evaluate[string](b, `document.querySelector("tbody tr:last-child td:last-child").textContent`))
	contains(t, b.visible("th[aria-sort=descending]")[0], "Price")

	b.do(chromedp.SendKeys(chromedp.CSS("input[type=search]"), "TEAPOT"))
	same(t, []string{w.leader.Name}, b.visible(names))
	elsewhere := slices.DeleteFunc(evaluate[[]string](b, `performance.getEntriesByType("resource").map(r => r.name)`),
		func(address string) bool { return strings.HasPrefix(address, w.url) })
	same(t, []string{}, elsewhere)

	b.do(chromedp.EmulateViewport(360, 740))
	for _, address := range []string{"/", "/categories/coding/", "/models/" + w.leader.ID + "/", "/feeds/"} {
		b.do(chromedp.Navigate(w.url + address))
		if evaluate[bool](b, `[document.documentElement, ...document.querySelectorAll(".scroll")].some(e => e.scrollWidth > e.clientWidth)`) {
			t.Errorf("%s scrolls sideways on a phone", address)
		}
	}

	dir := t.TempDir()
	must(t, w.site.Export(t.Context(), dir))
	b.do(chromedp.Navigate("file://" + dir + "/index.html"))
	b.follow(`.masthead a[href*="models"]`)
	same(t, 25, len(b.visible(names)))
	b.do(chromedp.Click(chromedp.CSS(".show-all")))
	same(t, 42, len(b.visible(names)))
}
