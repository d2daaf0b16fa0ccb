package site

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

const (
	longestID   = 200 // with an extension, it must fit a file name
	suggestions = 5
)

// pathOfID is "" for an id that cannot be a folder's name.
func pathOfID(id string) string {
	if len(id) > longestID || strings.Trim(id, ".") == "" {
		return ""
	}
	return "/models/" + id + "/"
}

// modelPath is "" for a model that only resellers offer, since the site links to none of those.
func modelPath(m *bench.Model) string {
	if m == nil || m.Unlisted {
		return ""
	}
	if len(m.Listings) == 0 && !slices.ContainsFunc(m.Configurations, isMeasured) {
		return ""
	}
	return pathOfID(m.ID)
}

func hasPage(m *bench.Model) bool { return modelPath(m) != "" }

func isMeasured(c *bench.Configuration) bool { return len(c.Results) > 0 }

// model finds a model by its id or a former one, or refuses with what the id may have meant.
func (sc *siteCache) model(id string) (*bench.Model, error) {
	if m := sc.snapshot.Model(id); m != nil {
		return m, nil
	}
	if m := sc.renamed(id); m != nil {
		return m, nil
	}
	why := notFound("No model has the id %s.", quote(id))
	why.Near = sc.finder().Suggest(id, suggestions)
	return nil, why
}

func newestFirst(models []*bench.Model) []*bench.Model {
	return slices.SortedStableFunc(slices.Values(models), func(a, b *bench.Model) int { return cmp.Compare(b.Released, a.Released) })
}

func itself(m *bench.Model) *bench.Model { return m }

// overallRanks gives each ranked model its cell, without its movement.
func (sc *siteCache) overallRanks() map[*bench.Model]cell {
	ranks := make(map[*bench.Model]cell, len(sc.overall().Rows))
	for _, row := range sc.overall().Rows {
		ranks[row.Model] = rankCell(leaderboard.Row{Rank: row.Rank, Tied: row.Tied})
	}
	return ranks
}

// releaseCell falls back on the day of the model's launch here: boards often have one before any source dates it.
func releaseCell(m *bench.Model, news *newsIndex) cell {
	launch := slices.IndexFunc(news.ofModel[m.ID], func(item newsItem) bool { return item.Kind == bench.NewModel })
	if m.Released == "" && launch >= 0 {
		return cell{Text: string(news.ofModel[m.ID][launch].Date), Note: "first listed"}
	}
	return cell{Text: string(m.Released)}
}

func modelsPage(ctx context.Context, r *request) (*response, error) {
	news, err := r.newsIndex(ctx)
	if err != nil {
		return nil, err
	}
	ranks := r.overallRanks()
	released := func(m *bench.Model) cell { return releaseCell(m, news) }
	t := table[*bench.Model]{name: "Models", rows: r.bestFirst(), model: itself}
	slices.SortStableFunc(t.rows, func(a, b *bench.Model) int { return cmp.Compare(released(b).Text, released(a).Text) })
	t.columns = []column[*bench.Model]{
		{heading{ID: "name", Name: "Model", Role: nameRole}, func(m *bench.Model) cell {
			c := r.modelCell(m)
			if m.Media {
				c.Aside = "image or video"
			}
			return c
		}},
		{heading{ID: "rank", Name: "Rank", Term: "rank", Role: numberRole}, func(m *bench.Model) cell { return ranks[m] }},
		{heading{ID: "released", Name: "Released", Role: moreRole, HighFirst: true}, released},
		{contextHeading, contextCell},
		{priceHeading, func(m *bench.Model) cell { return r.priceCell(m.Price) }},
	}
	t.fields = slices.Concat(modelFields[*bench.Model](), []field[*bench.Model]{
		numberField("rank", func(m *bench.Model) bench.Num { return ranks[m].Value }),
		textField("released", func(m *bench.Model) string { return released(m).Text }),
		numberField("context", func(m *bench.Model) bench.Num { return positive(m.Context) }),
	}, priceFields(func(m *bench.Model) *bench.Price { return m.Price }), provenanceFields[*bench.Model](r.snapshot))
	return t.serve(r, func(table listing) (*response, error) {
		return r.show("models", page{Title: "Models", Description: "Every model that a board, its own lab or a marketplace lists.", Data: table})
	})
}
