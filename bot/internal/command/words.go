package command

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"benchwatch/internal/bench"
)

// A term is a value and the words that people use for it.
type term[T any] struct {
	value T
	words *regexp.Regexp
}

// takeAll removes every term from the text and returns their values.
func takeAll[T any](s *scanner, terms []term[T]) []T {
	var found []T
	for _, t := range terms {
		if s.has(t.words) {
			found = append(found, t.value)
		}
	}
	return found
}

// takeOne is takeAll where at most one makes sense.
func takeOne[T any](s *scanner, terms []term[T], what string) (value T) {
	found := takeAll(s, terms)
	if len(found) > 1 {
		s.fail("Name one %s at a time.", what)
	}
	if len(found) > 0 {
		value = found[0]
	}
	return value
}

// whole finds the term that is all of the text.
func whole[T any](text string, terms []term[T]) (value T, ok bool) {
	text = " " + text + " "
	for _, t := range terms {
		if t.words.FindString(text) == text {
			return t.value, true
		}
	}
	return value, false
}

var categories = []term[bench.Category]{
	{bench.Reasoning, phrase(`reasoning`)},
	{bench.Knowledge, phrase(`knowledge`)},
	{bench.Math, phrase(`maths?|mathematics`)},
	{bench.Coding, phrase(`coding|code|programming`)},
	{bench.Agents, phrase(`agents?|agentic`)},
	{bench.Instructions, phrase(`instructions?(?:[ _-]following)?`)},
	{bench.LongContext, phrase(`long[ _-]?context`)},
	{bench.Vision, phrase(`vision|multimodal`)},
	{bench.Writing, phrase(`writing`)},
	{bench.Preference, phrase(`preference|vibes?`)},
}

// Category reads text that names a category and nothing else.
func Category(text string) (bench.Category, bool) { return whole(text, categories) }

// Longer names come first, since they contain the shorter.
var modes = []term[bench.Mode]{
	{bench.ImageToVideo, phrase(`image[ _-]to[ _-]video|i2v`)},
	{bench.ImageEditing, phrase(`(?:image[ _-])?edit(?:ing|s)?`)},
	{bench.TextToVideo, phrase(`text[ _-]to[ _-]video|t2v|videos?`)},
	{bench.TextToImage, phrase(`text[ _-]to[ _-]image|t2i|images?`)},
}

// Mode reads text that names an image or video mode and nothing else.
func Mode(text string) (bench.Mode, bool) { return whole(text, modes) }

// ranking takes by:index or by:calibrated, with or without its "by".
func (s *scanner) ranking() bench.Ranking {
	by := bench.Ranking(strings.ToLower(s.value(byWords)))
	if by == "" {
		by = bench.Ranking(strings.ToLower(s.value(rankingWords)))
	}
	if by != "" && by != bench.Index && by != bench.Calibrated {
		s.fail("%s is not a ranking: use by:index or by:calibrated.", Quote(string(by)))
	}
	return by
}

var rankingWords = phrase(`(index|calibrated)`)

// IsTypo reports whether typed is a word mistyped: one wrong letter, two in a long word, or two
// neighbours swapped.
func IsTypo(typed, word string) bool {
	const longWord = 7
	if n := len(typed) - len(word); n < -2 || n > 2 {
		return false
	}
	distance := levenshtein.ComputeDistance(typed, word)
	letters := func(s string) string { return string(slices.Sorted(slices.Values([]byte(s)))) }
	if distance == 2 {
		return len(word) >= longWord || letters(typed) == letters(word)
	}
	return distance <= 1
}
