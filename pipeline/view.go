package pipeline

import (
	"fmt"
	"maps"
	"slices"

	"benchwatch/digest/diff"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
	"benchwatch/internal/score"
	"benchwatch/pipeline/internal/source"
	"benchwatch/pipeline/internal/source/own"
)

// view is the inputs that one scope's snapshots, history and news are made of. Private data is
// left out here, once, so nothing that is built from the public view needs a filter.
type view struct {
	scope     bench.Scope
	config    *config.Config
	catalogue *source.Catalogue
	names     *names.Resolver
	formula   diff.Formula
	method    string // changes whenever a stored day would come out differently
}

// newViews gives the public view and, if the team has private inputs, the team's after it.
func newViews(cfg *config.Config, resolver *names.Resolver) ([]*view, error) {
	team, err := newView(bench.Team, cfg, resolver)
	if err != nil {
		return nil, err
	}
	public := *cfg
	public.OwnBoards = slices.DeleteFunc(slices.Clone(cfg.OwnBoards), func(b config.OwnBoard) bool { return !b.Public })
	public.Prices = maps.Clone(cfg.Prices)
	maps.DeleteFunc(public.Prices, func(_ string, p config.Price) bool { return !p.Public })
	if len(public.OwnBoards) == len(cfg.OwnBoards) && len(public.Prices) == len(cfg.Prices) {
		team.scope = bench.Public
		return []*view{team}, nil
	}
	everyone, err := newView(bench.Public, &public, resolver)
	return []*view{everyone, team}, err
}

func newView(scope bench.Scope, cfg *config.Config, resolver *names.Resolver) (*view, error) {
	catalogue, err := source.Load(cfg)
	if err != nil {
		return nil, err
	}
	if err := own.Add(catalogue, cfg.OwnBoards, resolver); err != nil {
		return nil, err
	}
	v := &view{scope: scope, config: cfg, catalogue: catalogue, names: resolver}
	v.formula = diff.Formula{Version: score.Method, Ranking: cfg.News.Ranking, Boards: map[string]string{}}
	var shapes []string
	for _, b := range catalogue.Boards {
		v.formula.Boards[b.ID] = fmt.Sprintf("weight %g in %s", b.Weight, b.Category)
		shapes = append(shapes, fmt.Sprint(b.CopyOf, b.SupersededBy, b.Retired, b.Publisher, b.OwnLab, b.LowerIsBetter, b.Exponential, b.Scale))
	}
	v.method = fingerprint(v.formula, shapes, score.Fit, source.Revision, price.Revision, resolver.Fingerprint(), v.withdrawn())
	return v, nil
}

// view is the team's where it has one, else the public one, which is then the same.
func (p *Pipeline) view(scope bench.Scope) *view { return p.views[min(int(scope), len(p.views)-1)] }

func (v *view) board(id string) bench.BoardInfo {
	if i := slices.IndexFunc(v.catalogue.Boards, func(b bench.BoardInfo) bool { return b.ID == id }); i >= 0 {
		return v.catalogue.Boards[i]
	}
	return bench.BoardInfo{ID: id, Name: id}
}
