package leaderboard

import (
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

// Find looks up a measure by its id or name, or a language board as FindBoard does.
func Find(s *bench.Snapshot, word string) (Measure, bool) {
	want := plaintext.Fold(word)
	if want == "cost" {
		want = "price"
	}
	for _, m := range fixed {
		if want == plaintext.Fold(m.ID) || want == plaintext.Fold(m.Name) {
			return m, true
		}
	}
	if b := FindBoard(s, word); b != nil && b.Mode == "" {
		return OfBoard(b), true
	}
	return Measure{}, false
}

// FindBoard looks up a board by id, name or alias, in that order and whatever the case and
// punctuation. The id of an absent board finds the copy or older version that stands in for it. It returns nil if
// there is none.
func FindBoard(s *bench.Snapshot, word string) *bench.Board {
	if b := s.Board(word); b != nil {
		return b
	}
	want := plaintext.Fold(word)
	if want == "" {
		return nil
	}
	is := func(text string) bool { return plaintext.Fold(text) == want }
	for _, matches := range []func(*bench.Board) bool{
		func(b *bench.Board) bool { return is(b.ID) },
		func(b *bench.Board) bool { return is(b.Name) },
		func(b *bench.Board) bool { return !b.Retired && slices.ContainsFunc(b.Aliases, is) },
		func(b *bench.Board) bool { return slices.ContainsFunc(b.Aliases, is) },
		func(b *bench.Board) bool { return is(b.CopyOf) || is(b.SupersededBy) },
	} {
		if i := slices.IndexFunc(s.Boards, matches); i >= 0 {
			return s.Boards[i]
		}
	}
	return nil
}
