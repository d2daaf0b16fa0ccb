package feed_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/google/go-cmp/cmp"
	"github.com/mmcdole/gofeed"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

const (
	base               = "https://news.example/llm"
	firstDay bench.Day = "2030-06-01"
)

var (
	daily    = feed.Feed{Title: feed.Title, BaseURL: base, Path: "/feed"}
	launches = feed.Feed{Title: "New models", BaseURL: base, Path: "/new", Filter: &bench.Filter{Kinds: []bench.Kind{bench.NewModel}}}
)

func event(kind bench.Kind, model string) bench.Event {
	return bench.Event{
		ID: string(kind) + ":" + model, Kind: kind, Model: model, Subject: model, Brief: "news", Text: model + " made news.",
		URL: "https://board.example/", Credits: []bench.Credit{{Text: "Board Makers", URL: "https://board.example/"}},
	}
}

func onDay(n int, events ...bench.Event) bench.Digest {
	day := firstDay.Add(n)
	return bench.Digest{Date: day, Created: day.Time().Add(6 * time.Hour), Events: events}
}

func stored(t testing.TB, digests ...bench.Digest) *store.Store {
	t.Helper()
	st, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	t.Cleanup(func() { st.Close() })
	add(t, st, digests...)
	return st
}

func add(t testing.TB, st *store.Store, digests ...bench.Digest) {
	t.Helper()
	must(t, st.Write(t.Context(), func(tx *store.Tx) (err error) {
		for _, d := range digests {
			err = errors.Join(err, tx.PutDigest(t.Context(), bench.Scoped(&d)))
		}
		return err
	}))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func render(t testing.TB, f feed.Feed, st *store.Store, format feed.Format) []byte {
	t.Helper()
	body, _, err := f.Render(t.Context(), &feed.News{Store: st}, format)
	must(t, err)
	return body
}

// parse reads a feed with a strict parser as well, because gofeed forgives malformed XML.
func parse(t *testing.T, body []byte) *gofeed.Feed {
	t.Helper()
	if !json.Valid(body) {
		var err error
		for d := xml.NewDecoder(bytes.NewReader(body)); err == nil; {
			_, err = d.Token()
		}
		if !errors.Is(err, io.EOF) {
			t.Fatalf("malformed XML: %v\n%s", err, body)
		}
	}
	f, err := gofeed.NewParser().Parse(bytes.NewReader(body))
	must(t, err)
	return f
}

func eachFormat(t *testing.T, test func(*testing.T, feed.Format)) {
	for _, format := range feed.Formats {
		t.Run(format.Ext, func(t *testing.T) { test(t, format) })
	}
}

func column(f *gofeed.Feed, of func(*gofeed.Item) string) (values []string) {
	for _, it := range f.Items {
		values = append(values, of(it))
	}
	return values
}

func title(it *gofeed.Item) string { return it.Title }
func link(it *gofeed.Item) string  { return it.Link }
func stamp(it *gofeed.Item) string {
	return it.GUID + " " + it.PublishedParsed.UTC().Format(time.RFC3339)
}

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// week has a launch, a quiet day, news for watchers alone, and an alert with its recap.
func week(t *testing.T) *store.Store {
	private, major := event(bench.CheaperEqual, "wren"), event(bench.PriceChange, "lark")
	private.Audience, major.Weight = bench.Watchers, 9
	alert, recap := onDay(3, event(bench.NewModel, "finch")), onDay(4, event(bench.RankChange, "wren"), major, event(bench.Retiring, "dodo"))
	alert.Alert, recap.Recap = true, alert.Events
	return stored(t, onDay(0, event(bench.NewModel, "wren")), onDay(1), onDay(2, private), alert, recap)
}

func TestOneItemForEachDailyDigestWithNews(t *testing.T) {
	st := week(t)
	eachFormat(t, func(t *testing.T, format feed.Format) {
		f := parse(t, render(t, daily, st, format))
		same(t, format.Ext, f.FeedType)
		same(t, []string{base + "/", base + "/feed"}, []string{f.Link, f.FeedLink})
		same(t, []string{"Model news, 2030-06-05: lark, wren, dodo and more", "Model news, 2030-06-01: wren"}, column(f, title))
		same(t, []string{base + "/digests/2030-06-05/", base + "/digests/2030-06-01/"}, column(f, link))
		for _, text := range []string{f.Copyright + f.Description, f.Items[0].Content + f.Items[0].Description} {
			if !strings.Contains(text, "Board Makers") {
				t.Errorf("no credit in %q", text)
			}
		}
	})
}

func TestALaunchIsOneItemThoughItIsRecapped(t *testing.T) {
	st := week(t)
	eachFormat(t, func(t *testing.T, format feed.Format) {
		same(t, []string{base + "/digests/2030-06-04-alert/#new_model:finch", base + "/digests/2030-06-01/#new_model:wren"}, column(parse(t, render(t, launches, st, format)), link))
	})
}

func TestALongDigestHasHeadingsAndLosesNothing(t *testing.T) {
	d := onDay(0, event(bench.SourceStale, "arena"), event(bench.PriceChange, "lark"))
	for i := range 20 {
		d.Events = append(d.Events, event(bench.RankChange, fmt.Sprint("wren-", i)))
	}
	d.Recap = []bench.Event{event(bench.NewModel, "finch")}
	var got []string
	for _, b := range feed.Sections(d, nil) {
		got = append(got, fmt.Sprint(b.Heading, " ", len(b.Events)))
	}
	same(t, []string{"New models 1", "Price changes 1", "Rank changes 20", "Stale sources 1"}, got)
}

// forgetInstallation makes a folder like one whose news was stored before folders had ids.
func forgetInstallation(t *testing.T, st *store.Store) {
	db, err := sql.Open("sqlite3", filepath.Join(st.Dir(), store.FileName))
	must(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), `DELETE FROM state WHERE key = 'installation'`)
	must(t, err)
}

// The ids are Python's uuid5(NAMESPACE_URL, "benchwatch:digest:2030-06-01") and so on. If they
// change, every reader shows every item again.
func TestIDsAndDatesNeverChange(t *testing.T) {
	st := stored(t, onDay(0, event(bench.NewModel, "wren")))
	forgetInstallation(t, st)
	moved := daily
	moved.BaseURL = "https://elsewhere.example"
	for day := range 2 {
		eachFormat(t, func(t *testing.T, format feed.Format) {
			oldest := func(f feed.Feed) string { return stamp(parse(t, render(t, f, st, format)).Items[day]) }
			same(t, "urn:uuid:5501e7ca-3317-557a-a301-6100a5bf01c3 2030-06-01T06:00:00Z", oldest(daily))
			same(t, oldest(daily), oldest(moved))
			same(t, "urn:uuid:19c182c5-d22e-5e81-8628-2f38d47bbec0 2030-06-01T06:00:00Z", oldest(launches))
		})
		add(t, st, onDay(day+1, event(bench.NewModel, fmt.Sprint("lark-", day))))
	}
	if atom := render(t, launches, st, feed.Formats[1]); !bytes.Contains(atom, []byte("<id>urn:uuid:328c3a13-a6fe-56c9-87b0-3948280c35ef</id>")) {
		t.Errorf("the feed's own id has changed:\n%s", atom)
	}
}

func TestTwoInstallationsDifferInTheirIDsAlone(t *testing.T) {
	one, other := week(t), week(t)
	id := regexp.MustCompile(`urn:uuid:[0-9a-f-]+`)
	eachFormat(t, func(t *testing.T, format feed.Format) {
		for _, f := range []feed.Feed{daily, launches} {
			ours, theirs := string(render(t, f, one, format)), string(render(t, f, other, format))
			same(t, ours, string(render(t, f, one, format)))
			same(t, id.ReplaceAllString(ours, ""), id.ReplaceAllString(theirs, ""))
			for _, given := range id.FindAllString(ours, -1) {
				same(t, false, strings.Contains(theirs, given))
			}
		}
	})
}

func TestNewsThatQuotesAWithdrawnSourceIsLeftOut(t *testing.T) {
	quoting, other := event(bench.NewModel, "wren"), event(bench.NewModel, "lark")
	other.Credits = nil
	other.Excerpts = []bench.Excerpt{{Rows: []bench.ExcerptRow{{Name: "theirs", Source: "board"}, {Name: "ours"}}}}
	news := &feed.News{Store: stored(t, onDay(0, quoting, other)), Withdrawn: []bench.SourceInfo{{ID: "board", Name: "Board Makers"}}}
	digests, err := news.Read(t.Context(), store.DigestQuery{})
	must(t, err)
	left := digests[0].Events
	same(t, []any{1, "lark", []bench.ExcerptRow{{Name: "ours"}}}, []any{len(left), left[0].Model, left[0].Excerpts[0].Rows})
}

func TestRequiredElementsWithoutNewsOrBaseURL(t *testing.T) {
	empty, busy := stored(t), week(t)
	required := map[string][]string{
		"rss":  {"<title>benchwatch</title>", "<link>about:blank</link>", "<description>What"},
		"atom": {"<id>urn:uuid:", "<updated>1970-01-01T00:00:00Z</updated>", "<name>benchwatch</name>"},
		"json": {`"version": "https://jsonfeed.org/version/1.1"`, `"items": []`},
	}
	eachFormat(t, func(t *testing.T, format feed.Format) {
		body := render(t, feed.Feed{Title: feed.Title}, empty, format)
		same(t, 0, len(parse(t, body).Items))
		for _, text := range required[format.Ext] {
			if !bytes.Contains(body, []byte(text)) {
				t.Errorf("no %s in\n%s", text, body)
			}
		}
		same(t, []string{"https://board.example/#2030-06-05", "https://board.example/#2030-06-01"},
			column(parse(t, render(t, feed.Feed{Title: feed.Title}, busy, format)), link))
	})
}

func TestANameStaysText(t *testing.T) {
	const name = "<script>x</script>]]>&amp;\x00\x1b\u202e\uffff\"<img src=x>"
	e := event(bench.NewModel, "wren")
	e.Subject, e.Text, e.Brief, e.Post = name, name+" is new.", name, "javascript:alert(1)"
	e.Credits = []bench.Credit{{Text: name, URL: "data:text/html,x"}}
	st := stored(t, onDay(0, e))
	eachFormat(t, func(t *testing.T, format feed.Format) {
		for _, f := range []feed.Feed{daily, launches} {
			f.Title = name
			parsed := parse(t, render(t, f, st, format))
			it := parsed.Items[0]
			if titles := parsed.Title + it.Title; strings.ContainsAny(titles, "<>\x00\x1b\u202e") || !strings.Contains(it.Title, "‹script›") {
				t.Errorf("titles: %q", titles)
			}
			doc, err := goquery.NewDocumentFromReader(strings.NewReader(it.Content + it.Description))
			must(t, err)
			same(t, 0, doc.Find(`script, img, a:not([href^="https://"])`).Length())
			same(t, `<script>x</script>]]>&amp;"<img src=x>`, doc.Find("strong").Text())
		}
	})
}

// history has a digest a day, each with that many launches.
func history(t testing.TB, days, launches int) *store.Store {
	digests := make([]bench.Digest, days)
	for day := range digests {
		digests[day] = onDay(day)
		for i := range launches {
			digests[day].Events = append(digests[day].Events, event(bench.NewModel, fmt.Sprintf("wren-%d-%d", day, i)))
		}
	}
	return stored(t, digests...)
}

func TestWindows(t *testing.T) {
	for name, c := range map[string]struct {
		feed               feed.Feed
		days, daily, items int
	}{
		"thirty digests":             {daily, 140, 1, 30},
		"fifty events, however old":  {launches, 140, 1, 50},
		"four weeks, however many":   {launches, 40, 4, 29 * 4},
		"but never over 500 of them": {launches, 3, 200, 500},
	} {
		t.Run(name, func(t *testing.T) {
			ids := column(parse(t, render(t, c.feed, history(t, c.days, c.daily), feed.Formats[2])), stamp)
			same(t, c.items, len(ids))
			slices.Sort(ids)
			same(t, c.items, len(slices.Compact(ids)))
		})
	}
}

func TestWorkDoesNotGrowWithHistory(t *testing.T) {
	allocations := func(f feed.Feed, days int) float64 {
		st := history(t, days, 1)
		return testing.AllocsPerRun(1, func() { render(t, f, st, feed.Formats[0]) })
	}
	if month, decade := allocations(daily, 30), allocations(daily, 3650); decade > 1.2*month {
		t.Errorf("%.0f allocations after a month, %.0f after ten years", month, decade)
	}
	silent := feed.Feed{Filter: &bench.Filter{Models: []string{"dodo"}}}
	if early, late := allocations(silent, feed.LookBack), allocations(silent, 3*feed.LookBack); late > 1.2*early {
		t.Errorf("a feed without items went from %.0f allocations to %.0f", early, late)
	}
}

func TestWriteFilesReplacesOnlyWhatChanged(t *testing.T) {
	st, dir := week(t), t.TempDir()
	write := func() { must(t, feed.WriteFiles(t.Context(), &feed.News{Store: st}, dir, base+"/", nil)) }
	write()
	reader, err := os.Open(filepath.Join(dir, "feed.atom"))
	must(t, err)
	defer reader.Close()
	opened, err := reader.Stat()
	must(t, err)

	write()
	now, err := os.Stat(reader.Name())
	must(t, err)
	if !os.SameFile(opened, now) {
		t.Error("an unchanged feed was written again")
	}

	add(t, st, onDay(5, event(bench.NewModel, "swift")))
	write()
	old, err := io.ReadAll(reader)
	must(t, err)
	same(t, 2, len(parse(t, old).Items)) // a reader in the middle of the file keeps the whole old one
	files, err := os.ReadDir(dir)
	must(t, err)
	same(t, 3, len(files))
	for _, file := range files {
		body, err := os.ReadFile(filepath.Join(dir, file.Name()))
		must(t, err)
		f := parse(t, body)
		same(t, []any{3, base + "/" + file.Name()}, []any{len(f.Items), f.FeedLink})
	}
}

func TestWriteFilesNamesTheFileThatFailed(t *testing.T) {
	err := feed.WriteFiles(t.Context(), &feed.News{Store: week(t)}, filepath.Join(t.TempDir(), "absent"), "", nil)
	if !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), "feed.rss") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkWriteFiles(b *testing.B) {
	for _, days := range []int{30, 3650} {
		b.Run(fmt.Sprint(days, "-days"), func(b *testing.B) {
			st, dir := history(b, days, 10), b.TempDir()
			for b.Loop() {
				must(b, feed.WriteFiles(b.Context(), &feed.News{Store: st}, dir, base, nil))
			}
		})
	}
}
