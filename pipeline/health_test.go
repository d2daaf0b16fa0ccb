package pipeline_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
)

func TestASwingingBoardIsToldOnceAsUnsteadyAndHidesNoLaunch(t *testing.T) {
	m := newMarket(t)
	full := m.sheets[liveBench]
	var told []bench.Event
	for i := range 20 {
		rows := 70
		if i%5 < 3 {
			rows = 20
		}
		m.sheets[liveBench] = full[:rows]
		if i > 5 {
			m.sheets[liveBench] = m.sheets[liveBench].with("heron-2", 70, 65, 60, 45)
		}
		events := m.run()
		if i == 6 && !slices.Contains(summary(events), "new_model heron-2") {
			t.Errorf("the launch is not told on its day:\n%s", texts(events))
		}
		told = append(told, events...)
	}
	told = slices.DeleteFunc(told, func(e bench.Event) bool { return e.Kind == "follow_up" })
	want := []string{"source_stale livebench", "source_recovered livebench", "source_stale livebench", "new_model heron-2"}
	if !slices.Equal(summary(told), want) {
		t.Fatalf("got:\n%s", texts(told))
	}
	says(t, told[2:3], "is unsteady")
}

func TestAnUnsteadySourceIsToldAgainWhenItStaysDownOrWell(t *testing.T) {
	for name, c := range map[string]struct {
		answer http.HandlerFunc
		quiet  int
		want   string
		words  string
	}{
		"down": {benchtest.Down, 6, "source_stale own-b0", "still stale after 7 days"},
		"well": {nil, 14, "source_recovered own-b0", "steady again"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Break("/b0", benchtest.Down)
			r.nextDay("source_stale own-b0")
			r.Break("/b0", nil)
			r.nextDay("source_recovered own-b0")
			r.Break("/b0", benchtest.Down)
			says(t, r.nextDay("source_stale own-b0").Events, "is unsteady", "its site is down (HTTP 503)")
			r.Break("/b0", c.answer)
			for range c.quiet {
				r.nextDay()
			}
			says(t, r.nextDay(c.want).Events, c.words)
		})
	}
}

func TestOneUnreadableBoardIsToldOnceByName(t *testing.T) {
	m := newMarket(t)
	m.noColumn = []string{"gpqa_diamond.csv"}
	events := m.day("source_stale epoch")
	says(t, events, "GPQA Diamond", "last good values", "The rest is current")
	if cause := m.Snapshot.Source(epoch).Cause; strings.Contains(texts(events), "column") || !strings.Contains(cause, "no column") {
		t.Errorf("readers are told %q, and the operator %q", texts(events), cause)
	}
	for range 8 {
		m.day()
	}
	m.noColumn = nil
	says(t, m.day("source_recovered epoch"), "GPQA Diamond")
}

func TestABoardThatWasNeverReadLeavesItsSourceWell(t *testing.T) {
	m := newMarket(t)
	m.noColumn = []string{"otis_mock_aime_2024_2025.csv"}
	if text := texts(m.day("source_stale epoch")); !strings.Contains(text, "AIME") || strings.Contains(text, "last good") {
		t.Errorf("it is told as %q", text)
	}
	if s := m.Snapshot.Source(epoch); s.State != bench.StateOK || len(s.Problems) != 1 {
		t.Errorf("the source is %s, with the problems %q", s.State, s.Problems)
	}
	m.day()
}

func TestAParsersWordsAreOnlyForTheOperator(t *testing.T) {
	r := newRig(t)
	r.Break("/b0", answer("model,score\nwren-1,good\n"))
	text, cause := texts(r.nextDay("source_stale own-b0").Events), r.Snapshot.Source("own-b0").Cause
	if !strings.Contains(text, "not in the form") || strings.Contains(text, "not a number") || !strings.Contains(cause, "not a number") {
		t.Errorf("readers are told %q, and the operator %q", text, cause)
	}
}

func TestAFeedsPermalinkGUIDIsItsLink(t *testing.T) {
	m := newMarket(t, "announcements: {url: URL/feed}")
	m.Break("/feed", answer(`<rss version="2.0"><channel><title>Lab</title>
		<item><title>Introducing Heron</title><guid>https://example.com/heron</guid><pubDate>Mon, 07 Jan 2030 05:00:00 GMT</pubDate></item>
		<item><title>No link</title><guid isPermaLink="false">post-7</guid><pubDate>Mon, 07 Jan 2030 05:00:00 GMT</pubDate></item>
		</channel></rss>`))
	m.day()
	if posts := m.Snapshot.Posts; len(posts) != 1 || posts[0].URL != "https://example.com/heron" {
		t.Errorf("the posts are %+v", posts)
	}
}
