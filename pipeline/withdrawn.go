package pipeline

import (
	"slices"

	"benchwatch/internal/bench"
)

// Withdrawn lists the sources whose terms restrict sharing, and that config has turned off. What
// was read of them earlier stays stored, but enters no snapshot and must not be published.
func (p *Pipeline) Withdrawn() []bench.SourceInfo { return p.view(bench.Public).withdrawn() }

func (v *view) withdrawn() (sources []bench.SourceInfo) {
	for _, src := range v.catalogue.Sources {
		enabled := v.config.Sources[src.ID].Enabled
		if src.Restriction != "" && enabled != nil && !*enabled {
			sources = append(sources, src.SourceInfo)
		}
	}
	return sources
}

func (v *view) withoutWithdrawn(endpoints []bench.Endpoint) []bench.Endpoint {
	withdrawn := v.withdrawn()
	return slices.DeleteFunc(slices.Clone(endpoints), func(e bench.Endpoint) bool {
		return slices.ContainsFunc(withdrawn, func(src bench.SourceInfo) bool { return src.ID == e.Source })
	})
}
