package feed

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/feeds"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/templates"
)

const (
	maxTitle      = 200
	titleSubjects = 3
)

// item is a piece of news, chosen but not yet worded.
type item struct {
	id, link string
	title    string      // of an event
	about    bench.Facts // whom a digest is about, in case it has no headline
	digest   bench.Digest
	credits  []bench.Credit
}

// digestItem is the one item of a daily digest that has news, or none.
func (f Feed) digestItem(d bench.Digest) []item {
	if d.Alert || !digest.HasNews(d, bench.Filter{}) {
		return nil
	}
	events := Stories(d)
	it := item{id: f.ids.digest(d), about: subjects(events), digest: d}
	if d.Welcome != nil {
		it.credits = slices.Clone(d.Welcome.Credits)
	}
	var origin string
	for _, e := range events {
		it.credits = append(it.credits, e.Credits...)
		origin = cmp.Or(origin, publisherPage(e, d.ID))
	}
	it.link = f.link("/digests/"+d.ID+"/", origin)
	return []item{it}
}

func (f Feed) eventItems(d bench.Digest) []item {
	var items []item
	for _, e := range d.Events { // never Recap, which repeats the alerts
		if !digest.Reaches(*f.Filter, e) {
			continue
		}
		items = append(items, item{
			id: f.ids.event(d, e), title: Headline(e), link: f.link(digest.ItemPath(d.ID, e), publisherPage(e, e.ID)), credits: e.Credits,
			digest: bench.Digest{ID: d.ID, Date: d.Date, Created: d.Created, Events: []bench.Event{e}},
		})
	}
	return items
}

// subjects says whom the events are about, since a reader's list shows titles alone.
func subjects(events []bench.Event) (f bench.Facts) {
	for _, e := range events {
		name := plaintext.Clip(e.Subject, maxTitle/(titleSubjects+1))
		if name == "" || slices.Contains(f.Others, name) {
			continue
		}
		if len(f.Others) < titleSubjects {
			f.Others = append(f.Others, name)
		} else {
			f.Count++
		}
	}
	return f
}

// Readers disagree on whether a title is text or HTML (RSS never said), so it has no angle
// brackets that one could take for a tag.
var untag = strings.NewReplacer("<", "‹", ">", "›")

func (f Feed) entry(it item) (*feeds.Item, error) {
	m := f.whole(it.digest)
	undistinguished := digest.View{From: it.digest.Date, To: it.digest.Date, Words: f.Words}.Title()
	if it.title == "" && m.Title != undistinguished {
		it.title = m.Title
	}
	if it.title == "" {
		it.title = f.Words.Say("feed.title", templates.Fields{Title: m.Title, Facts: it.about})
	}
	content, err := message.HTML(m, message.SafeURL)
	created := it.digest.Created.UTC().Truncate(time.Second)
	return &feeds.Item{
		Id: it.id, IsPermaLink: "false",
		Title:   title(it.title),
		Link:    &feeds.Link{Href: it.link},
		Content: string(content),
		Created: created, Updated: created,
	}, err
}

func title(text string) string { return plaintext.Clip(untag.Replace(plaintext.Clean(text)), maxTitle) }

// publisherPage is where to check an event. The fragment keeps links distinct, since some readers take
// two items with one link for the same item.
func publisherPage(e bench.Event, fragment string) string {
	page, _, _ := strings.Cut(cmp.Or(message.SafeURL(e.Post), message.SafeURL(e.URL)), "#")
	if page == "" {
		return ""
	}
	return page + "#" + url.PathEscape(fragment)
}
