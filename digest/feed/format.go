package feed

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/gorilla/feeds"
)

// Format is a syndication format. Each encoder adds what gorilla/feeds leaves out.
type Format struct {
	Ext       string
	Name      string
	MediaType string
	encode    func(*feeds.Feed, addresses) ([]byte, error)
}

const (
	rssType  = "application/rss+xml"
	atomType = "application/atom+xml"
)

// Formats lists the formats that every feed comes in.
var Formats = []Format{
	{"rss", "RSS", rssType, encodeRSS},
	{"atom", "Atom", atomType, encodeAtom},
	{"json", "JSON Feed", "application/feed+json", encodeJSON},
}

// addresses are those of the site and of the feed itself. Both are empty without a base URL.
type addresses struct{ home, self string }

type rssDocument struct {
	XMLName xml.Name `xml:"rss"`
	Version string   `xml:"version,attr"`
	Atom    string   `xml:"xmlns:atom,attr"`
	Channel rssChannel
}

type rssChannel struct {
	XMLName xml.Name `xml:"channel"`
	Self    *rssSelf `xml:"atom:link"`
	*feeds.RssFeed
}

type rssSelf struct {
	Href string `xml:"href,attr"`
	Rel  string `xml:"rel,attr"`
	Type string `xml:"type,attr"`
}

func encodeRSS(f *feeds.Feed, at addresses) ([]byte, error) {
	channel := rssChannel{RssFeed: (&feeds.Rss{Feed: f}).RssFeed()}
	channel.Link = at.home
	for _, it := range channel.Items { // RSS requires a link, so without a base URL a publisher's page stands in
		page, _, _ := strings.Cut(it.Link, "#")
		channel.Link = cmp.Or(channel.Link, page)
	}
	channel.Link = cmp.Or(channel.Link, "about:blank")
	if at.self != "" {
		channel.Self = &rssSelf{Href: at.self, Rel: "self", Type: rssType}
	}
	for _, it := range channel.Items {
		it.Description, it.Content = it.Content.Content, nil // every reader shows the description
		it.Link = cmp.Or(it.Link, channel.Link+"#"+it.Guid.Id)
	}
	return encodeXML(rssDocument{Version: "2.0", Atom: "http://www.w3.org/2005/Atom", Channel: channel})
}

type atomDocument struct {
	XMLName xml.Name         `xml:"feed"`
	Links   []feeds.AtomLink `xml:"link"`
	*feeds.AtomFeed
}

func encodeAtom(f *feeds.Feed, at addresses) ([]byte, error) {
	doc := atomDocument{AtomFeed: (&feeds.Atom{Feed: f}).AtomFeed()}
	doc.Id = f.Id
	doc.Author = &feeds.AtomAuthor{AtomPerson: feeds.AtomPerson{Name: Title}}
	if at.self != "" {
		doc.Links = []feeds.AtomLink{{Href: at.home, Rel: "alternate"}, {Href: at.self, Rel: "self", Type: atomType}}
	}
	for _, e := range doc.Entries {
		e.Published = e.Updated
		e.Links = slices.DeleteFunc(e.Links, func(l feeds.AtomLink) bool { return l.Href == "" })
	}
	return encodeXML(doc)
}

func encodeXML(doc any) ([]byte, error) {
	data, err := xml.MarshalIndent(doc, "", "  ")
	return slices.Concat([]byte(xml.Header), data, []byte("\n")), err
}

type jsonDocument struct {
	*feeds.JSONFeed
	Items []*feeds.JSONItem `json:"items"` // required even when there are none
}

func encodeJSON(f *feeds.Feed, at addresses) ([]byte, error) {
	doc := jsonDocument{JSONFeed: (&feeds.JSON{Feed: f}).JSONFeed()}
	doc.HomePageUrl, doc.FeedUrl = at.home, at.self
	doc.Description = strings.TrimSpace(f.Description + ". " + f.Copyright)
	doc.Items = append([]*feeds.JSONItem{}, doc.JSONFeed.Items...)
	data, err := json.MarshalIndent(doc, "", "  ")
	return append(data, '\n'), err
}
