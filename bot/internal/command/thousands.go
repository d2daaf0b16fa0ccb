package command

import (
	"regexp"
	"slices"
	"strings"
)

var (
	leadingGroup  = regexp.MustCompile(`^[1-9]\d{0,2}$|^\d{3}$`)
	trailingGroup = regexp.MustCompile(`(?i)^\d{3}(?:\d{3})*(/\pL+|in|out)?$`)
	countedWord   = regexp.MustCompile(`(?i)^(in|out|input|output|tokens?|cached|written|requests?|calls?)$`)
	oneDigit      = regexp.MustCompile(`^\d$`)
	beforeNumber  = regexp.MustCompile(`(?i)\d$|^(x|in|out|input|output|cached|,)$`)
)

// joinThousands closes up "4 000". A number before it may instead end a name, as in "opus 5 400 in". So
// the groups are joined only if the second starts with a zero, or the name has ended already.
func (s *scanner) joinThousands() {
	words := strings.Fields(s.text)
	for i := len(words) - 1; i > 1; i-- {
		group, lead, before := words[i], words[i-1], words[i-2]
		parts := trailingGroup.FindStringSubmatch(group)
		if parts == nil || !leadingGroup.MatchString(lead) {
			continue
		}
		counted := parts[1] != "" || before == "x"
		if i+1 < len(words) {
			counted = counted || countedWord.MatchString(words[i+1])
		}
		isRate := parts[1] != "" && parts[1][0] == '/' && before != "x" // "out 600 500/day"
		nameEnded := counted && !isRate && beforeNumber.MatchString(before)
		if group[0] != '0' && !nameEnded {
			continue
		}
		if group[0] != '0' && len(lead) == 1 && oneDigit.MatchString(before) { // "opus 4 5 400 in"
			s.fail("%s is unclear: write a version as 4.5, and a number as 5400.", Quote(before+" "+lead+" "+group))
		}
		words = slices.Replace(words, i-1, i+1, lead+group)
	}
	s.text = " " + strings.Join(words, " ") + " "
}
