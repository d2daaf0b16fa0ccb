package measure

import (
	"slices"
	"strings"
	"unicode"

	"benchwatch/internal/bench"
)

// Find looks up a measure by its id or name, or a language board as FindBoard does.
func Find(s *bench.Snapshot, word string) (Measure, bool) {
	want := Fold(word)
	if want == "cost" {
		want = "price"
	}
	for _, m := range fixed {
		if want == Fold(m.ID) || want == Fold(m.Name) {
			return m, true
		}
	}
	if b := FindBoard(s, word); b != nil && b.Mode == "" {
		return OfBoard(b), true
	}
	return Measure{}, false
}

// FindBoard looks up a board by id, name or alias, in that order and whatever the case and
// punctuation. The id of an absent board finds the copy that stands in for it. It returns nil if
// there is none.
func FindBoard(s *bench.Snapshot, word string) *bench.Board {
	if b := s.Board(word); b != nil {
		return b
	}
	want := Fold(word)
	if want == "" {
		return nil
	}
	is := func(text string) bool { return Fold(text) == want }
	for _, matches := range []func(*bench.Board) bool{
		func(b *bench.Board) bool { return is(b.ID) },
		func(b *bench.Board) bool { return is(b.Name) },
		func(b *bench.Board) bool { return slices.ContainsFunc(b.Aliases, is) },
		func(b *bench.Board) bool { return is(b.CopyOf) },
	} {
		if i := slices.IndexFunc(s.Boards, matches); i >= 0 {
			return s.Boards[i]
		}
	}
	return nil
}

// Fold keeps a text's letters and digits, in lower case.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
