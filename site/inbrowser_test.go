package site_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"benchwatch/internal/testkit/benchtest"
)

func TestFilteringAndSharingAView(t *testing.T) {
	everywhere(t, func(b browser, w *world) {
		b.open(w.url + "/")
		b.choose("lab", "teapot")
		b.shows(names, "Teapot 5", "Teapot 5 Mini", "Teapot 4.5")
		b.do(chromedp.Click(chromedp.CSS("th[data-column=price] a")))
		b.shows(names, "Teapot 5 Mini", "Teapot 5", "Teapot 4.5")
		b.do(chromedp.KeyEvent("\r")) // the heading has kept the focus
		b.shows(names, "Teapot 5", "Teapot 5 Mini", "Teapot 4.5")
		b.fill("#view [name=q]", "mini")
		b.shows(names, "Teapot 5 Mini")
		shared := b.address()
		contains(b.t, shared, "?q=mini&lab=teapot&sort=-price")

		stillThere := func() {
			b.t.Helper()
			b.shows(names, "Teapot 5 Mini")
			same(b.t, []string{"mini", "teapot"}, evaluate[[]string](b, `["q", "lab"].map(name => document.getElementById("view").elements[name].value)`))
		}
		b.follow(names)
		b.shows("h1", "Teapot 5 Mini open weights")
		evaluate[bool](b, "(setTimeout(() => history.back()), true)")
		stillThere()
		b.do(chromedp.Reload())
		stillThere()
		evaluate[bool](b, "(history.back(), true)")
		b.shows(names, "Teapot 5", "Teapot 5 Mini", "Teapot 4.5")
		same(b.t, "", evaluate[string](b, `document.getElementById("view").elements.q.value`))
		b.open(shared)
		stillThere()
		b.follow("#efforts a:last-of-type")
		stillThere()

		elsewhere := evaluate[[]string](b, fmt.Sprintf(`performance.getEntriesByType("resource").map(r => r.name).filter(name => !name.startsWith(%q))`, w.url))
		same(b.t, []string{}, elsewhere)
	}, market)
}

func TestComparingInABrowser(t *testing.T) {
	everywhere(t, func(b browser, w *world) {
		b.open(w.url + "/models/" + w.leader.ID + "/")
		b.follow(chromedp.CSS(`a[href*="compare/` + w.leader.ID + `/"]:nth-last-child(2)`))
		b.fill("label:nth-child(2) [name=model]", "teapot 5 mini")
		b.follow("#view button")
		b.shows("h1", "Teapot 5 vs Teapot 5 Mini")
		b.shows("[data-key=board0] td > a", "90.0%", "80.0%")
		b.shows("[data-key=board2] td > a", "50.0%", "60.0%")
		b.fill("label:nth-child(3) [name=model]", "kettle\r")
		b.shows(".alert", "No model is called “kettle”.")

		b.open(w.url + "/compare/")
		b.fill("label:nth-child(1) [name=model]", "teapot 5,teapot 5 mini,teapot 4.5")
		b.fill("label:nth-child(2) [name=model]", w.model(4).ID+"\r")
		b.shows("thead a", "Teapot 5", "Teapot 5 Mini", "Teapot 4.5", w.model(4).Name)
		same(b.t, false, b.scrollsSideways())
		same(b.t, true, evaluate[bool](b, `[...document.querySelectorAll(".term")].every(e => e.popoverTargetElement)`))
	}, market, duel)
}

func TestTheCalculatorInABrowser(t *testing.T) {
	everywhere(t, func(b browser, w *world) {
		const month = ".long tbody tr:first-child td.key"
		b.open(w.url + "/cost/")
		b.choose("workload", "agent")
		b.shows(month, "$4,560")         // 60,000 × $2 + 4,000 × $8 per million, 30,000 times
		b.shows(month+" + td", "$1,900") // 2 × 4,000 × $8 per million, 30,000 times, to two figures
		b.fill("[name=cached]", "50")
		b.shows(month, "$2,940")
		b.follow(`#sellers a[href*="azure"]`)
		b.shows(month, "$6,840") // 60,000 × $3 + 4,000 × $12
	}, market, thinks)
}

func TestAnExportsScriptAgreesWithTheServer(t *testing.T) {
	b := newBrowser(t)
	served := newWorld(t, market, embedding)
	w := served.exported()
	for query, want := range views {
		b.open(w.url + "/?" + query)
		b.shows(names, want...)
		same(t, served.body("/table.csv?"+query), b.download(".downloads a"))
	}
	for query, want := range bills {
		b.open(w.url + "/cost/?" + query)
		b.shows(billCells, want...)
	}
	b.open(w.url + "/cost/?workload=agent&cached=50&lab=teapot")
	row := parseCSV(t, b.download(".downloads a"))[0]
	near(t, []float64{0.098, 2940, 60_000, 30_000}, row["usd_request"], row["usd_month"], row["in"], row["cached"])

	b.open(w.url + "/cost/?per_day=50k")
	b.shows("#found", "per_day must be a whole number from 0 to 1000000000.")
	b.open(w.url + "/retiring/?q=sieve+embed")
	b.shows(".long tbody th", "sieve-embed-3")
	b.open(w.url + "/?q=easel")
	b.shows("#found a", w.snapshot.Model("easel").Name)
	b.open(w.url + "/feeds/")
	b.do(chromedp.Click(chromedp.CSS("[value=teapot]")), chromedp.Click(chromedp.CSS("[value=new_model]")))
	b.shows("#feed p", w.url+"/feeds/lab/teapot/new-models.rss")
	same(t, 1, len(w.feed("/feeds/lab/teapot/new-models.rss").Items))
}

func TestAChartsPointsShowTheirNames(t *testing.T) {
	everywhere(t, func(b browser, w *world) {
		const chart, top = "/charts/frontier/calibrated/top50/", ".area > svg:last-child .point"
		b.open(w.url + chart)
		name := evaluate[string](b, fmt.Sprintf("document.querySelector(%q).textContent", top+" tspan"))
		named := func() {
			b.t.Helper()
			b.shows(".tip tspan:first-child", name)
			inside := `(r => r.left >= 0 && r.right <= innerWidth && r.height > 24)([...document.querySelectorAll(".tip")].find(e => e.checkVisibility()).getBoundingClientRect())`
			same(b.t, true, evaluate[bool](b, inside))
		}
		b.shows(".tip tspan:first-child")
		x, y := b.middle(top + " circle")
		b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
		named()
		b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 0, 0))
		b.do(chromedp.Focus(chromedp.CSS(top)))
		named()

		b.do(chromedp.EmulateViewport(evaluate[int64](b, "innerWidth"), 800, chromedp.EmulateTouch))
		b.open(w.url + chart)
		b.do(chromedp.TapXY(b.middle(top + " circle")))
		named()
		_, err := chromedp.RunResponse(b.step(), chromedp.TapXY(b.middle(top+" circle")))
		must(b.t, err)
		contains(b.t, b.address(), "/models/")
		contains(b.t, name, b.visible("h1")[0][:len("Teapot")])
	}, market)
}

func (b browser) scrollsSideways() bool {
	return evaluate[bool](b, `[document.documentElement, ...document.querySelectorAll("table")].some(e => e.scrollWidth > e.clientWidth)`)
}

func TestKeyboardAndPhone(t *testing.T) {
	everywhere(t, func(b browser, w *world) {
		b.open(w.url + "/")
		first := b.visible(".long tbody tr:first-child > *")
		contains(b.t, strings.Join(first, "|"), " to ", "$2 in / $8 out")
		same(b.t, evaluate[int](b, `document.querySelector(".long tbody tr").cells.length`), len(first))
		same(b.t, 12.0, evaluate[float64](b, `Math.min(...[...document.querySelectorAll(".area text")].map(e => parseFloat(getComputedStyle(e).fontSize)))`))

		b.do(chromedp.Focus(chromedp.CSS("#efforts a + a")), chromedp.KeyEvent("\t", chromedp.KeyModifiers(chromedp.ModifierShift)))
		same(b.t, []string{"Best effort", "solid", "2px"}, evaluate[[]string](b, `(e => [e.textContent, getComputedStyle(e).outlineStyle, getComputedStyle(e).outlineWidth])(document.activeElement)`))

		same(b.t, 25, len(b.visible(names)))
		b.do(chromedp.Focus(chromedp.CSS(".show-all")), chromedp.KeyEvent("\r"))
		b.shows(".show-all")
		same(b.t, []int{len(texts(w.page("/"), names)), 25}, []int{len(b.visible(names)), evaluate[int](b, "document.activeElement.sectionRowIndex")})
		same(b.t, 0.0, evaluate[float64](b, `Math.round(document.querySelector(".long thead").getBoundingClientRect().top)`)) // though the page has scrolled

		b.do(chromedp.Click(chromedp.CSS("th[data-column=score] a")))
		b.shows("[aria-sort] a", "Score")
		same(b.t, true, len(b.visible(names)) > 25)

		b.do(chromedp.Click(chromedp.CSS("th[data-column=score] .term")))
		contains(b.t, strings.Join(b.visible("[popover]"), ""), "calibrated score")

		b.open(w.url + "/boards/board5/")
		same(b.t, 1, len(b.visible(`.long tbody tr:first-child a[href^="https:"]`)))
	}, market)
}

func TestFormsWorkWithoutJavaScript(t *testing.T) {
	b, w := newBrowser(t), newWorld(t, market)
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	b.open(w.url + "/")
	b.fill("#view [name=q]", "teapot mini")
	b.follow(".apply")
	b.shows(names, "Teapot 5 Mini")
	b.open(w.url + "/cost/")
	b.fill("[name=per_day]", "10")
	b.follow(".usage .apply")
	b.shows(billCells, "$0.0032", "$0.96")
}

func TestAnExportOpensFromADisk(t *testing.T) {
	b, w, dir := newBrowser(t), newWorld(t, market), t.TempDir()
	must(t, w.site.Export(t.Context(), dir))
	b.open("file://" + dir + "/index.html")
	b.follow(`footer a[href*="models"]`)
	b.fill("#view [name=q]", "teapot 5 mini")
	b.shows(names, "Teapot 5 Mini")
}

// axeScript is where `make axe` puts axe-core.
const axeScript = "../bin/node_modules/axe-core/axe.min.js"

func TestEveryKindOfPageFitsAndHasNoSeriousViolation(t *testing.T) {
	b := newBrowser(t)
	axe, err := os.ReadFile(axeScript)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("skipped: needs axe-core, which `make axe` installs")
	}
	must(t, err)
	w := worldOf(t, benchtest.Demo(t))
	a, other := w.model(1).ID, w.model(2).ID
	pages := []string{
		"/", "/?q=nothing", "/rankings/value/", "/categories/coding/roll-up/", "/boards/", w.link("/boards/", "tbody a"), "/media/", "/models/", "/models/" + a + "/",
		"/compare/", "/compare/" + a + "/" + other + "/", "/cost/", "/cost/of/" + a + "/", "/retiring/", "/digests/", w.link("/digests/", ".summary li a"),
		"/feeds/?kind=new_model", "/sources/", "/method/", "/charts/frontier/calibrated/top50/", "/nothing/",
	}
	for _, page := range pages {
		b.open(w.url + page)
		evaluate[bool](b, string(axe)+`; document.querySelectorAll("details").forEach(e => { e.open = true }); true`)
		for _, width := range widths {
			b.do(chromedp.EmulateViewport(width, 800))
			if b.scrollsSideways() {
				t.Errorf("%s scrolls sideways at %d px", page, width)
			}
			for _, scheme := range []string{"light", "dark"} {
				_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
					Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
				})
				must(t, err)
				for _, violation := range evaluate[[]string](b, `axe.run({resultTypes: ["violations"]}).then(report => report.violations
					.filter(v => v.impact === "serious" || v.impact === "critical").map(v => v.id + ": " + v.nodes[0].html + " " + v.nodes[0].failureSummary))`) {
					t.Errorf("%s at %d px, %s: %s", page, width, scheme, violation)
				}
			}
		}
	}
}
