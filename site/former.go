package site

import (
	"context"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

// formerModelPage keeps the links in old news alive, for an id that today's snapshot does not have:
// its sources have dropped the model, or an alias has joined it with another.
func (r *request) formerModelPage(ctx context.Context, id string) (*response, error) {
	events, err := r.news.OfModel(ctx, id)
	if err != nil {
		return nil, err
	}
	news := publicItems(events)
	slices.Reverse(news)
	now := r.renamed(id)
	if len(news) == 0 && now == nil {
		_, why := r.model(id)
		return nil, why
	}
	p := page{Title: id, Description: "No source lists this model today."}
	if len(news) > 0 {
		p.Title = news[0].Subject
	}
	if now != nil {
		p.Description = "This model is now listed as " + now.Name + "."
	}
	p.Data = struct {
		Now  *bench.Model
		News []newsItem
	}{now, first(news, modelNews)}
	return r.show("former", p)
}

// renamed is the model that has taken over an id's labels, or nil. A name that is merely like it does not count.
func (sc *siteCache) renamed(id string) *bench.Model { return sc.byLabel()[plaintext.Fold(id)] }

// modelsByLabel goes by the folded name within each label. A name that two models have leads to neither.
func modelsByLabel(s *bench.Snapshot) map[string]*bench.Model {
	models := map[string]*bench.Model{"": nil}
	for _, m := range only(s.Models, hasPage) {
		for _, label := range m.Labels {
			name := label.Text[strings.LastIndex(label.Text, "/")+1:]
			name, _, _ = strings.Cut(name, ":") // a mode, such as ":free"
			name, _, _ = strings.Cut(name, "(") // an effort
			name = plaintext.Fold(name)
			if other, taken := models[name]; taken && other != m {
				models[name] = nil
			} else {
				models[name] = m
			}
		}
	}
	return models
}
