// Package pipeline is the run: it fetches the sources, builds the day's snapshot, finds the news
// and stores them together. It knows no chat platform.
package pipeline

import (
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"benchwatch/digest/diff"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/names"
	"benchwatch/internal/score"
	"benchwatch/pipeline/internal/source"
	"benchwatch/pipeline/internal/source/own"
	"benchwatch/store"
)

// Pipeline runs against one store. Set its fields before use; it is then safe for concurrent use.
type Pipeline struct {
	Store    *store.Store
	Now      func() time.Time
	Progress func(task string, done, of int)

	config    *config.Config
	catalogue *source.Catalogue
	names     *names.Resolver
	words     *diff.Wording
	formula   diff.Formula
	method    string // changes whenever stored days would score differently

	mu     sync.Mutex
	newest *loaded
}

// New checks the parts of the config that name sources, boards and models.
func New(cfg *config.Config) (*Pipeline, error) {
	p := &Pipeline{Now: time.Now, Progress: func(string, int, int) {}, config: cfg}
	var err error
	if p.catalogue, err = source.Load(cfg); err != nil {
		return nil, err
	}
	if err := own.Add(p.catalogue, cfg.OwnBoards); err != nil {
		return nil, err
	}
	if p.names, err = names.New(cfg.Models); err != nil {
		return nil, err
	}
	if p.words, err = diff.NewWording(cfg.Templates); err != nil {
		return nil, err
	}
	p.formula = diff.Formula{Version: score.Method, Boards: map[string]string{}}
	var copies []string
	for _, b := range p.catalogue.Boards {
		p.formula.Boards[b.ID] = fmt.Sprintf("weight %g in %s", b.Weight, b.Category)
		copies = append(copies, fmt.Sprint(b.CopyOf, b.LowerIsBetter, b.Scale))
	}
	p.method = fingerprint(p.formula, score.Fit, copies, p.names.Fingerprint())
	return p, nil
}

// Sources lists the sources that config leaves on.
func (p *Pipeline) Sources() []bench.SourceInfo {
	var on []bench.SourceInfo
	for _, s := range p.catalogue.Sources {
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
