// Package pipeline is the run: it fetches the sources, builds the day's snapshot, finds the news
// and stores them together. It knows no chat platform.
package pipeline

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source"
	"benchwatch/store"
	"benchwatch/templates"
)

// Pipeline runs against one store. Set its fields before use; it is then safe for concurrent use.
type Pipeline struct {
	Store    *store.Store
	Now      func() time.Time
	Progress func(task string, done, of int)
	Log      *slog.Logger
	OnPanic  func()
	Words    *templates.News // read from the folder that config names

	config *config.Config
	views  []*view
	method string // of the views together, under which a day's points are stored

	mu     sync.Mutex
	newest *storedDay

	served bench.ByScope[served]
}

// New checks the parts of the config that name sources, boards and models.
func New(cfg *config.Config) (*Pipeline, error) {
	p := &Pipeline{Now: time.Now, Progress: func(string, int, int) {}, Log: slog.Default(), config: cfg}
	resolver, err := names.New(cfg.Models)
	if err != nil {
		return nil, err
	}
	p.views, err = newViews(cfg, resolver)
	if err != nil {
		return nil, err
	}
	p.Words, err = templates.LoadNews(cfg.Templates)
	if err != nil {
		return nil, err
	}
	p.method = fingerprint(p.view(bench.Public).method, p.view(bench.Team).method)
	return p, nil
}

// allSources is all that a run reads, private or not.
func (p *Pipeline) allSources() []source.Source { return p.view(bench.Team).catalogue.Sources }

// Sources lists the sources that config leaves on.
func (p *Pipeline) Sources() []bench.SourceInfo {
	var on []bench.SourceInfo
	for _, s := range p.allSources() {
		if s.Off == "" {
			on = append(on, s.SourceInfo)
		}
	}
	return on
}

// fingerprint is a short hash of values that print the same way every time.
func fingerprint(values ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, values...))
	return fmt.Sprintf("%x", sum[:8])
}
