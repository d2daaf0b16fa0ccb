package site

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"benchwatch/digest"
	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

const (
	previewItems = 3
	// prominentRanks is how far down a lab's best model may be for the lab to be offered before it has made news.
	prominentRanks = 50
)

type subscribeData struct {
	Kinds, Categories, Formats []option
	Labs                       []labFeed
	Models                     string // as typed

	Problem       string // with a name that was typed
	Path, Address string // of the chosen feed; without a base URL the two are the same
	Filtered      bool
	Matching      int
	Preview       []newsItem
}

// labFeed is a lab that can be followed.
type labFeed struct {
	option
	Path string // of its feeds, without an ending
	News int
}

// subscribePage makes the address of a feed from the choices in its own query.
func subscribePage(ctx context.Context, r *request) (*response, error) {
	news, err := r.newsIndex(ctx)
	if err != nil {
		return nil, err
	}
	data := subscribeData{Models: strings.Join(listOf(r.query["model"]), ", "), Labs: r.labFeeds(news)}
	query := url.Values{}
	for _, name := range []string{"kind", "lab", "category"} {
		if values := listOf(r.query[name]); len(values) > 0 {
			query.Set(name, strings.Join(values, ","))
		}
	}
	var ids []string
	ids, data.Problem = r.idsOf(listOf(r.query["model"]))
	if len(ids) > 0 {
		query.Set("model", strings.Join(ids, ","))
	}
	filter, _, err := r.filter(query)
	if err != nil {
		return nil, err
	}
	format := cmp.Or(r.query.Get("format"), feed.Formats[0].Ext)
	if err := oneOf("format", format, each(feed.Formats, func(f feed.Format) string { return f.Ext })); err != nil {
		return nil, err
	}
	data.fillForm(filter, format)
	data.Path = strings.ReplaceAll(withQuery("/feed."+format, query), "%2C", ",") // commas are allowed there, and read better
	data.Address, data.Filtered = r.baseURL()+data.Path, len(query) > 0
	matching := only(news.all, func(item newsItem) bool { return digest.Reaches(filter, item.Event) })
	data.Matching, data.Preview = len(matching), first(matching, previewItems)
	return r.show("feeds", page{Title: "Subscribe", Description: "Get launches, prices and end dates in Slack, Discord or a feed reader.", Data: data})
}

func (d *subscribeData) fillForm(filter bench.Filter, format string) {
	d.Kinds = each(bench.Kinds, func(k bench.Kind) option { return option{string(k), k.Info().Title, slices.Contains(filter.Kinds, k)} })
	d.Categories = each(bench.Categories, func(c bench.Category) option {
		return option{string(c), message.Heading(c), slices.Contains(filter.Categories, c)}
	})
	d.Formats = each(feed.Formats, func(f feed.Format) option { return option{f.Ext, f.Name, f.Ext == format} })
	for i, lab := range d.Labs {
		d.Labs[i].Chosen = slices.Contains(filter.Labs, lab.Value)
	}
}

// idsOf finds models by name, or says which name it could not.
func (sc *siteCache) idsOf(typed []string) (ids []string, problem string) {
	if sc.snapshot == nil {
		return typed, ""
	}
	for _, name := range first(typed, maxFilterValues) {
		found := sc.finder().Find(name)
		if found.Model == nil {
			return nil, notOneModel(name, found)
		}
		ids = append(ids, found.Model.ID)
	}
	return ids, ""
}

func notOneModel(typed string, found names.Found) string {
	if len(found.Choices) == 0 {
		return "No model is called " + quote(typed) + "."
	}
	return quote(typed) + " could be " + strings.Join(each(found.Choices, func(m *bench.Model) string { return m.Name }), " or ") + "."
}

// labFeeds lists the labs that have made news, and those whose next launch many would want.
func (sc *siteCache) labFeeds(news *newsIndex) []labFeed {
	var models []*bench.Model
	if sc.snapshot != nil {
		models = only(sc.snapshot.Models, func(m *bench.Model) bool {
			prominent := m.CalibratedRank > 0 && m.CalibratedRank <= prominentRanks
			return prominent || len(news.ofLab[m.Lab.ID]) > 0
		})
	}
	for _, item := range news.all { // a lab's only model may have gone
		if item.Lab != "" {
			models = append(models, &bench.Model{Lab: bench.Lab{ID: item.Lab, Name: cmp.Or(item.Facts.Lab, item.Lab)}})
		}
	}
	return each(labsOf(models), func(lab bench.Lab) labFeed {
		items := only(news.ofLab[lab.ID], func(item newsItem) bool { return !item.Minor })
		return labFeed{option{Value: lab.ID, Name: lab.Name}, "/feeds/lab/" + url.PathEscape(lab.ID), len(items)}
	})
}
