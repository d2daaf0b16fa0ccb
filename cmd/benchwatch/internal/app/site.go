package app

import (
	"context"
	"fmt"

	"benchwatch/internal/bench"
	"benchwatch/site"
)

func (a *App) site(ctx context.Context, notice string) (*site.Site, error) {
	pages, err := site.New(site.Options{
		Snapshot: a.current[bench.Public].Load,
		Refresh:  func(ctx context.Context) error { return a.refresh(ctx, bench.Public) },
		Store:    a.Store.For(bench.Public), Withdrawn: a.Pipeline.Withdrawn(),
		Config: a.Config, Log: a.Log, OnPanic: a.notePanic, Notice: notice,
	})
	if err != nil {
		return nil, UsageError{err}
	}
	return pages, a.refresh(ctx, bench.Public, bench.Team)
}

// Site writes the pages and feeds as static files.
func (a *App) Site(ctx context.Context, dir string) error {
	if _, err := a.Pipeline.Snapshot(ctx, "", bench.Public); err != nil {
		return err
	}
	if _, err := a.Pipeline.Recompute(ctx); err != nil { // history may rest on a source that has been withdrawn
		return err
	}
	pages, err := a.site(ctx, "")
	if err != nil {
		return err
	}
	a.warnOfSharing()
	return pages.Export(ctx, dir)
}

// warnOfSharing names the sources, on now or in the stored data, whose terms restrict publishing.
func (a *App) warnOfSharing() {
	sources := a.Pipeline.Sources()
	for _, src := range a.snapshot(bench.Public).Sources {
		if src.Rows > 0 {
			sources = append(sources, src.SourceInfo)
		}
	}
	warned := map[string]bool{}
	for _, s := range sources {
		if s.Restriction != "" && !warned[s.ID] {
			warned[s.ID] = true
			a.Log.Warn(fmt.Sprintf("these pages may publish data from %s, whose terms restrict sharing: %s", s.Name, s.Restriction),
				"fix", "keep the site private, or set sources."+s.ID+".enabled to false")
		}
	}
}
