package store

import "benchwatch/internal/bench"

// allScopes marks a row that is the same for everyone, as all are where a team has no private inputs.
const allScopes = "all"

// inScope is the condition for the rows that a reader sees. Its parameter is the reader's scope.
const inScope = `scope IN ('` + allScopes + `', ?)`

// scopeNames mark the rows of only one scope.
var scopeNames = bench.ByScope[string]{bench.Public: "public", bench.Team: "team"}

// For is the same database as a reader in that scope sees it. Digests, events, points and state
// differ by scope. Open gives the public one.
func (s *Store) For(scope bench.Scope) *Store {
	scoped := *s
	scoped.scope = scopeNames[scope]
	return &scoped
}

// For is the same transaction, reading in that scope.
func (t *Tx) For(scope bench.Scope) *Tx {
	scoped := *t
	scoped.scope = scopeNames[scope]
	return &scoped
}

// putScoped stores rows once if both scopes have the same, else once for each.
func putScoped[T any](rows bench.ByScope[T], same bool, put func(scope string, rows T) error) error {
	if same {
		return put(allScopes, rows[bench.Team])
	}
	for scope, name := range scopeNames {
		if err := put(name, rows[scope]); err != nil {
			return err
		}
	}
	return nil
}
