package site

import (
	"context"
	"html/template"
	"strings"

	"benchwatch/digest"
	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/store"
)

// ownAddress stands for this site while a digest is composed, to tell its links from others.
const ownAddress = "https://site.invalid"

type digestData struct {
	bench.Digest
	Headline, Name string // its title, in two parts where it has both
	Month          *month
	Welcome        template.HTML
	Sections       []digestSection
	Previous, Next *bench.Digest
}

type digestSection struct {
	Heading string
	Items   []digestItem
}

type digestItem struct {
	bench.Event
	Lines   []message.Line
	Credits message.Line
}

func digestPath(d bench.Digest) string { return "/digests/" + d.ID + "/" }

// hasStories reports whether a digest has anything for the public.
func hasStories(d bench.Digest) bool { return d.Welcome != nil || len(feed.Stories(d)) > 0 }

func digestPage(ctx context.Context, r *request) (*response, error) {
	d, err := r.digest(ctx, r.arg(0))
	if err != nil {
		return nil, err
	}
	if d == nil {
		return nil, notFound("There is no digest %s: nothing was checked on that day.", quote(r.arg(0)))
	}
	view := feed.View(*d, ownAddress, r.words)
	data := digestData{Digest: *d, Month: monthOf(d.Date)}
	if data.Welcome, err = message.HTML(message.Message{Blocks: view.WelcomeBlocks()}, message.SafeURL); err != nil {
		return nil, err
	}
	for _, section := range feed.Sections(*d, r.words) {
		items := each(section.Events, func(e bench.Event) digestItem { return r.digestItem(view, e) })
		data.Sections = append(data.Sections, digestSection{section.Heading, items})
	}
	if data.Previous, err = r.digestBeside(ctx, d.Seq, r.opts.Store.DigestBefore); err != nil {
		return nil, err
	}
	if data.Next, err = r.digestBeside(ctx, d.Seq, r.opts.Store.DigestAfter); err != nil {
		return nil, err
	}
	top := first(publicItems(view.Events), headlines)
	summary := strings.Join(each(top, newsItem.Headline), " · ")
	title := view.Message().Title
	data.Headline = title
	if headline, ok := strings.CutSuffix(title, " · "+view.Title()); ok {
		data.Headline, data.Name = headline, view.Title()
	}
	return r.show("digest", page{Title: title, Description: summary, Data: data})
}

// digest is nil if there is none with that id.
func (sc *siteCache) digest(ctx context.Context, id string) (*bench.Digest, error) {
	if id == "" {
		return nil, nil
	}
	found, err := sc.news.Read(ctx, store.DigestQuery{ID: id})
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// digestBeside steps over the quiet days to the nearest digest that has news, or to nil.
func (sc *siteCache) digestBeside(ctx context.Context, seq int64, step func(context.Context, int64) (string, error)) (*bench.Digest, error) {
	for {
		id, err := step(ctx, seq)
		if err != nil {
			return nil, err
		}
		d, err := sc.digest(ctx, id)
		if d == nil || hasStories(*d) {
			return d, err
		}
		seq = d.Seq
	}
}

// digestItem tells an event with nothing left out. One that was stored as words alone keeps them.
func (sc *siteCache) digestItem(view digest.View, event bench.Event) digestItem {
	if event.Template != "" {
		event.Text, _ = sc.unabridged.Event(event)
	}
	lines := view.Item(event)
	for _, line := range lines {
		for i, span := range line {
			line[i].URL = localLink(span.URL)
		}
	}
	event.Excerpts = only(event.Excerpts, func(part bench.Excerpt) bool { return len(part.Rows) > 0 })
	return digestItem{event, lines, message.Credits(event.Credits)}
}

// localLink makes a link to a model's page local, and any other safe.
func localLink(address string) string {
	if id, ours := strings.CutPrefix(address, ownAddress+"/models/"); ours {
		return pathOfID(strings.TrimSuffix(id, "/"))
	}
	return message.SafeURL(address)
}
