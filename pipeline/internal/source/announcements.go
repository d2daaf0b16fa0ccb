package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["announcements"] = announcements }

// maxPosts keeps the newest posts of a feed. Some feeds list hundreds, and an old post is never news.
const maxPosts = 50

// feedTimeout is short because a feed only adds a link to a launch, which must not wait for it.
const feedTimeout = 10 * time.Second

// announcements has an endpoint for each feed. An address in config replaces the built-in feeds.
func announcements(s *sourceSpec) []Endpoint {
	feeds := s.Feeds
	if s.privateURL != "" {
		feeds = []config.Announcement{{URL: s.privateURL}}
	}
	var endpoints []Endpoint
	for _, feed := range slices.Concat(feeds, s.moreFeeds) {
		endpoint := s.feedEndpoint(feed)
		endpoints = slices.DeleteFunc(endpoints, func(p Endpoint) bool { return p.ID == endpoint.ID })
		endpoints = append(endpoints, endpoint)
	}
	return endpoints
}

// feedEndpoint has the feed's address for its id or, where that is the operator's, the alias.
func (s *sourceSpec) feedEndpoint(feed config.Announcement) Endpoint {
	url := feed.URL
	builtIn := slices.ContainsFunc(s.Feeds, func(f config.Announcement) bool { return f.URL == url })
	if !builtIn {
		feed.URL = address.Alias(url)
	}
	endpoint := fileEndpoint(feed.URL, feed.URL, func(body []byte) (*bench.Reading, error) { return parseFeed(body, feed) })
	endpoint.Settings, endpoint.Catalogue = feed.Lab, true
	endpoint.Fetch = within(feedTimeout, endpoint.Fetch)
	if !builtIn {
		endpoint.Fetch = private(url, endpoint.Fetch)
	}
	return endpoint
}

// parseFeed takes titles, links and dates. A post's text is left alone: its numbers are never results.
func parseFeed(body []byte, from config.Announcement) (*bench.Reading, error) {
	feed, err := read.Feed(body)
	if err != nil {
		return nil, err
	}
	base, ok := address.Parse(from.URL)
	if !ok {
		return nil, errors.New("the feed's address is not a URL")
	}
	if home, ok := address.ParseLink(feed.Link); ok && base.Path == "/" { // an alias has lost its path
		base = home
	}
	base.User, base.RawQuery, base.Fragment = nil, "", ""
	var posts []bench.Post
	var bad badRows
	for _, item := range feed.Items {
		post := bench.Post{Lab: from.Lab, Title: fmt.Sprintf("%.*s", maxLabel, strings.Join(strings.Fields(item.Title), " "))}
		if link, err := base.Parse(strings.TrimSpace(item.Link)); err == nil && item.Link != "" {
			post.URL = read.Link(link.String())
		}
		// RSS 2.0 lets a guid stand for the link. One that is no address is only an id.
		post.URL = cmp.Or(post.URL, read.Link(strings.TrimSpace(item.GUID)))
		if at := cmp.Or(item.PublishedParsed, item.UpdatedParsed); at != nil {
			post.Date = read.DayOf(*at)
		}
		if post.Title == "" || post.URL == "" || post.Date == "" {
			bad.skip(post.Title, errors.New("no title, link or date"))
			continue
		}
		posts = append(posts, post)
	}
	if err := bad.checkShare(len(posts)); err != nil {
		return nil, err
	}
	if len(posts) == 0 {
		return nil, errors.New("the feed has no posts")
	}
	slices.SortFunc(posts, func(a, b bench.Post) int {
		return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(a.URL, b.URL), cmp.Compare(a.Title, b.Title))
	})
	return &bench.Reading{Posts: slices.Clone(posts[:min(len(posts), maxPosts)]), Problems: bad.problems("")}, nil
}
