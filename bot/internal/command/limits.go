package command

import (
	"regexp"
	"strings"
)

// A Cut parts a name from its last words, which only the data can tell from a part of the name.
type Cut struct {
	Rest, Last string
	Marked     bool // a word such as "from" says that Last is a limit
}

var (
	limitMarks = regexp.MustCompile(`(?i)(?: (?:only|from|by|labs?|or|and))+$`)
	limitLabel = regexp.MustCompile(`(?i) (?:labs?|category): ?`)
)

// LastWords lists the ways to cut one or two words off the end of a name, the longer first.
func LastWords(name string) []Cut {
	name, only := strings.CutSuffix(limitLabel.ReplaceAllString(name, " only "), " only")
	words := strings.Fields(name)
	var cuts []Cut
	for at := max(len(words)-2, 1); at < len(words); at++ {
		before := strings.Join(words[:at], " ")
		if strings.EqualFold(words[at-1], "on") { // a seller follows
			return nil
		}
		rest := limitMarks.ReplaceAllString(before, "")
		cuts = append(cuts, Cut{Rest: rest, Last: strings.Join(words[at:], " "), Marked: only || rest != before})
	}
	return cuts
}

// IsOpen reports whether the text asks for open weights, and nothing else.
func IsOpen(text string) bool {
	_, is := whole(text, []term[bool]{{true, openWords}})
	return is
}
