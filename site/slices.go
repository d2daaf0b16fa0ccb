package site

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// orNull makes a zero value null in JSON.
func orNull[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

// each maps a slice. The result is never nil, so it is [] in JSON.
func each[T, U any](in []T, f func(T) U) []U {
	out := make([]U, len(in))
	for i, v := range in {
		out[i] = f(v)
	}
	return out
}

// only is a copy of a slice with the items to keep.
func only[T any](in []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(in), func(v T) bool { return !keep(v) })
}

// first is at most the first n items.
func first[T any](in []T, n int) []T { return in[:min(len(in), n)] }

// mostFirst orders the keys by their counts.
func mostFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// joinParts joins those of some short facts that are not empty.
func joinParts(parts ...string) string {
	return strings.Join(only(parts, func(part string) bool { return part != "" }), " · ")
}
