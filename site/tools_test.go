package site_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	ics "github.com/arran4/golang-ical"

	"benchwatch/internal/bench"
)

// near checks the numbers in a CSV, which has seven digits of each.
func near(t *testing.T, want []float64, cells ...string) {
	t.Helper()
	for i, cell := range cells {
		if got, err := strconv.ParseFloat(cell, 64); err != nil || math.Abs(got-want[i]) > 1e-6*math.Abs(want[i]) {
			t.Errorf("got %q, want %v", cells, want)
		}
	}
}

// bills are queries with what they cost on Teapot 5: a request, and a month. The export's script must agree.
var bills = map[string][]string{
	"":                            {"$0.0032", "$96"},    // 400 × $2 + 300 × $8 per million, 1,000 a day for 30 days
	"workload=agent&per_day=50":   {"$0.152", "$228"},    // 60,000 × $2 + 4,000 × $8
	"workload=agent&cached=50":    {"$0.098", "$2,940"},  // 30,000 × $2 + 30,000 × $0.20 + 4,000 × $8
	"in=200000&out=1000":          {"$0.816", "$24,480"}, // above 100k: 200,000 × $4 + 1,000 × $16
	"in=100000&out=0&per_day=1":   {"$0.20", "$6"},       // not yet above it
	"in=200000&out=0&cached=100":  {"$0.08", "$2,400"},
	"in=999999&out=2&per_day=100": {"–", "– request too long"},
}

const billCells = ".long tbody tr:first-child td:nth-last-child(3), .long tbody tr:first-child td.key"

func TestTheCalculator(t *testing.T) {
	w := newWorld(t, market)
	for query, want := range bills {
		same(t, []any{query, want}, []any{query, texts(w.page("/cost/?"+query), billCells)})
	}
	// 400 × $3 + 300 × $12, with no cache price
	same(t, []string{"$0.0048", "$144"}, texts(w.page("/cost/on/azure/?cached=50"), billCells))
	same(t, []string{"$0.0048", "$144"}, texts(w.page("/cost/of/"+w.leader.ID+"/"), billCells))
	same(t, "/cost/on/azure/?per_day=5", w.link("/cost/?per_day=5", `#sellers a:contains("Azure")`))
	row := w.table("/cost/table.csv?workload=agent&cached=50")[0]
	near(t, []float64{0.098, 2940, 60_000, 30_000}, row["usd_request"], row["usd_month"], row["in"], row["cached"])
}

func TestTheCalculatorKeepsAModelUntilItHasEnded(t *testing.T) {
	w := newWorld(t, market, func(w *world) {
		w.leader.End, w.model(2).End = bench.End{Deprecated: true, Retires: today.Add(15)}, bench.End{Retires: today.Add(-1)}
	})
	same(t, []string{"Teapot 5"}, texts(w.page("/cost/?lab=teapot"), names))
	same(t, "/cost/?per_day=5", w.link("/cost/?lab=nobody&per_day=5", ".none a"))
}

func thinks(w *world) {
	w.leader.Features.Set(bench.Thinking, true)
	w.leader.Configurations[0].TaskCost.Thinking = 2
}

func TestThinkingIsAddedUnlessTheOutputWasGiven(t *testing.T) {
	w := newWorld(t, market, thinks)
	const thinking = ".long tbody tr:first-child td:last-child"
	same(t, []string{"$140"}, texts(w.page("/cost/"), thinking)) // 2 × 300 × $8 per million × 30,000 is $144
	same(t, []string{"–"}, texts(w.page("/cost/?out=300"), thinking))
}

// duel leaves the first two models three boards: each wins one, and one is level.
func duel(w *world) {
	for n, scores := range map[int][]float64{1: {90, 50, 70}, 2: {80, 60, 70}} {
		c := w.model(n).Configurations[0]
		c.Results = nil
		for i, score := range scores {
			b := w.snapshot.Board("board" + strconv.Itoa(2*i))
			c.Results = append(c.Results, &bench.Result{Row: &bench.Row{Score: score}, Board: b, Configuration: c})
		}
	}
}

func TestComparing(t *testing.T) {
	w := newWorld(t, market, duel)
	doc := w.page("/compare/?model=teapot+5&model=5+mini&model=")
	same(t, []string{"Teapot 5 vs Teapot 5 Mini"}, texts(doc, "h1"))
	same(t, []string{"Of 3 shared boards, Teapot 5 leads on 1 and Teapot 5 Mini leads on 1. Too close to call: 1."}, texts(doc, ".verdict"))
	same(t, []string{"Leads: 90.0%", "80.0%"}, texts(doc, "[data-key=board0] td"))
	same(t, []string{"70.0%", "70.0%"}, texts(doc, "[data-key=board4] td"))
	same(t, []string{"$3.50 $2 in / $8 out", "$0.70 $0.40 in / $1.60 out"}, texts(doc, `[data-key^=Price] td`))
	same(t, texts(doc, "tr"), texts(w.page("/compare/"+w.leader.ID+"/"+w.model(2).ID+"/"), "tr"))

	four := w.page("/compare/?model=teapot+5,teapot+5+mini,teapot+4.5," + w.model(4).ID)
	same(t, 1+4, four.Find("thead th").Length())
	for typed, problem := range map[string]string{"kettle": "No model is called “kettle”", "teapot+5": "named twice", "teapot+5+high": "at high effort"} {
		contains(t, strings.Join(texts(w.page("/compare/?model=teapot+5&model="+typed), ".alert"), ""), problem)
	}
}

func TestRetiringAndItsCalendar(t *testing.T) {
	w := newWorld(t, market)
	same(t, []string{"Teapot 5 teapot-5", "Azure", "Teapot 5 Mini $0.40 in / $1.60 out", "2030-07-30 in 30 days"}, texts(w.page("/retiring/"), ".long tbody tr > *"))
	events := func(page string) []*ics.VEvent {
		r := w.get(w.link(page, "#calendar a"))
		contains(t, r.header.Get("Content-Type")+r.body, "text/calendar", "\r\nVERSION:2.0\r\n")
		calendar, err := ics.ParseCalendar(strings.NewReader(r.body))
		must(t, err)
		return calendar.Events()
	}
	event := events("/retiring/azure/")[0]
	property := func(p ics.ComponentProperty) string { return event.GetProperty(p).Value }
	same(t, []string{"Teapot 5 ends at Azure", "20300730", "20300731", "https://azure.example/ends"},
		[]string{property(ics.ComponentPropertySummary), property(ics.ComponentPropertyDtStart), property(ics.ComponentPropertyDtEnd), property(ics.ComponentPropertyUrl)})
	same(t, 0, len(events("/retiring/?lab=island")))

	w.leader.Offers[0].Retires, w.snapshot = "2030-09-01", new(*w.snapshot)
	same(t, event.Id(), events("/retiring/")[0].Id()) // so that calendars move it
}

// embedding adds an end date for something that is no language model, and so has only its id.
func embedding(w *world) {
	w.snapshot.Offers = append(w.snapshot.Offers, &bench.SellerOffer{
		OfferKey: bench.OfferKey{Seller: "azure", ID: "sieve-embed-3"}, Model: &bench.Model{ID: "sieve-embed-3", Name: "sieve-embed-3", Unlisted: true},
		End: bench.End{Retires: "2030-08-30"},
	})
}

func TestAnEndIsFoundByItsID(t *testing.T) {
	same(t, []string{"sieve-embed-3"}, texts(newWorld(t, market, embedding).page("/retiring/?q=sieve+embed"), ".long tbody th"))
}

func TestTheFeedBuilder(t *testing.T) {
	w := newWorld(t, market)
	const page = "/feeds/?lab=teapot&kind=new_model&kind=price&model=teapot+5&format=atom"
	address := w.link(page, ".address")
	same(t, "/feed.atom?kind=new_model,price&lab=teapot&model="+w.leader.ID, address)
	doc := w.page(page)
	same(t, []any{[]string{w.url + address}, 2, 2, 3}, []any{texts(doc, ".address"), len(w.feed(address).Items), doc.Find("#feed li").Length(), doc.Find("[checked]").Length()})
	contains(t, texts(doc, "#slack")[0], "/feed subscribe")
	contains(t, texts(doc, "#discord")[0], "/bench subscribe", "webhook")
	contains(t, texts(w.page("/feeds/?model=kettle"), "#feed")[0], "No model is called “kettle”")

	// A lab without a ranked model is offered if it has made news, and no other lab is.
	same(t, []string{"island", "Teapot"}, texts(doc, "label:has([name=lab])"))
	same(t, 1, len(w.feed(w.link("/feeds/", `tr:contains("island") a[href$="new-models.atom"]`)).Items))
}
