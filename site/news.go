package site

import (
	"context"

	"benchwatch/digest"
	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
)

// newsItem is an event in a list.
type newsItem struct{ bench.Event }

// Path leads to the event in its digest, where its evidence is.
func (n newsItem) Path() string { return digest.ItemPath(n.Digest, n.Event) }

// Headline is the event in one short line.
func (n newsItem) Headline() string { return feed.Headline(n.Event) }

func publicItems(events []bench.Event) []newsItem {
	public := only(events, func(e bench.Event) bool { return digest.Matches(bench.Filter{}, e) })
	return each(public, func(e bench.Event) newsItem { return newsItem{e} })
}

// newsIndex is the news that feeds look back on, newest first.
type newsIndex struct {
	all                      []newsItem
	ofModel, ofLab, ofSource map[string][]newsItem // by id; a model has that of its former ids too
}

// newsIndex reads the news once for all the pages that list some.
func (sc *siteCache) newsIndex(ctx context.Context) (*newsIndex, error) {
	sc.indexing.Lock()
	defer sc.indexing.Unlock()
	if sc.indexed != nil {
		return sc.indexed, nil
	}
	index := &newsIndex{ofModel: map[string][]newsItem{}, ofLab: map[string][]newsItem{}, ofSource: map[string][]newsItem{}}
	for d, err := range sc.news.Digests(ctx) {
		if err != nil {
			return nil, err
		}
		index.all = append(index.all, publicItems(d.Events)...)
	}
	idToday := map[string]string{}
	for _, item := range index.all {
		if item.Model == "" {
			index.ofSource[item.Source] = append(index.ofSource[item.Source], item)
			continue
		}
		if idToday[item.Model] == "" {
			idToday[item.Model] = sc.idToday(item.Model)
		}
		id := idToday[item.Model]
		index.ofModel[id] = append(index.ofModel[id], item)
		index.ofLab[item.Lab] = append(index.ofLab[item.Lab], item)
	}
	sc.indexed = index
	return index, nil
}

func (sc *siteCache) idToday(id string) string {
	if sc.snapshot == nil || sc.snapshot.Model(id) != nil {
		return id
	}
	if m := sc.renamed(id); m != nil {
		return m.ID
	}
	return id
}
