package snapshot

import "benchwatch/internal/names"

// WithoutNames resolves the input's labels once, and returns a function that does the rest of Build.
func WithoutNames(in Input) func() {
	var resolution names.Resolution
	build(in, func(mentions []names.Mention, ids names.AssignedIDs) names.Resolution {
		resolution = in.Names.Resolve(mentions, ids)
		return resolution
	})
	return func() {
		build(in, func([]names.Mention, names.AssignedIDs) names.Resolution { return resolution })
	}
}
