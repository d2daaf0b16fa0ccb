package site_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"benchwatch/internal/testkit/testenv"

	"github.com/chromedp/chromedp"
)

// browser is one tab of headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	testenv.Long(t)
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
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	must(t, chromedp.Do(ctx, chromedp.Navigate("about:blank"))) // the browser lives as long as its first step's context
	return browser{t, ctx}
}

// patience bounds one step, so that a missing element fails its test and does not hang it.
const patience = 60 * time.Second

func (b browser) step() context.Context {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	b.t.Cleanup(cancel)
	return ctx
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.step(), steps...))
}

// follow clicks a link and waits until its page has loaded.
func (b browser) follow(link chromedp.CSS) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.step(), chromedp.Click(link))
	must(b.t, err)
}

func evaluate[T any](b browser, script string) T {
	b.t.Helper()
	v, err := chromedp.Run(b.step(), chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	must(b.t, err)
	return v
}

func visibleScript(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())
		.map(e => (e.innerText ?? e.textContent).replace(/\s+/g, " ").trim())`, selector)
}

// visible is the text of each match that the page shows.
func (b browser) visible(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, visibleScript(selector))
}

// shows waits until a page, which may be loading or fetching a view, shows these texts.
func (b browser) shows(selector string, want ...string) {
	b.t.Helper()
	for ctx := b.step(); ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if got, err := chromedp.Run(ctx, chromedp.Evaluate[[]string](visibleScript(selector))); err == nil && slices.Equal(got, want) {
			return
		}
	}
	b.t.Fatalf("%s shows %q as %s, want %q", b.address(), b.visible(selector), selector, want)
}

func (b browser) address() string { return evaluate[string](b, "location.href") }

func (b browser) open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

func (b browser) choose(name, value string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`(f => { f.value = %q; return f.dispatchEvent(new Event("input", {bubbles: true})) })(document.querySelector("select[name=%s]"))`, value, name))
}

func (b browser) fill(selector chromedp.CSS, text string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(selector, text))
}

// middle scrolls the first match into sight, and gives its place on the screen.
func (b browser) middle(selector string) (x, y float64) {
	b.t.Helper()
	at := evaluate[[]float64](b, fmt.Sprintf(`(e => { e.scrollIntoView({block: "center"}); const r = e.getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2] })(document.querySelector(%q))`, selector))
	return at[0], at[1]
}

// download clicks a link that a script answers with a file, and gives what the file would hold.
func (b browser) download(selector string) string {
	b.t.Helper()
	return evaluate[string](b, fmt.Sprintf(`new Promise(saved => {
		URL.createObjectURL = file => { saved(file.text()); return "javascript:" };
		document.querySelector(%q).click();
	})`, selector))
}

var widths = []int64{320, 768, 1280}

// everywhere runs a test on the served site and on its export, at each width.
func everywhere(t *testing.T, test func(browser, *world), changes ...func(*world)) {
	b := newBrowser(t)
	served := newWorld(t, changes...)
	for name, w := range map[string]*world{"served": served, "exported": served.exported()} {
		for _, width := range widths {
			t.Run(fmt.Sprint(name, " at ", width), func(t *testing.T) {
				b := browser{t, b.ctx}
				b.do(chromedp.EmulateViewport(width, 800))
				test(b, w)
			})
		}
	}
}
