package diff

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"benchwatch/internal/bench"
)

const postDays = 7 // an older post is not a launch's announcement

var (
	clauseBreak = regexp.MustCompile(`(?i)[:,;!?|(—–&]|\. | - | and `)
	announcing  = regexp.MustCompile(`^ (introducing|announcing|presenting|launching|releasing|meet|welcome|hello) `)
	// goesOn are the words after a name that are not more of it, as "Cyber" in "GPT-9 Cyber" is.
	goesOn = strings.Fields("is are has comes arrives now in on for with to at from by")
)

// How well a post's title announces a model.
const (
	unrelated = iota
	mentions  // a clause ends with its name, or goes on to say something of it
	headlines // the title begins with a clause that is its name, or such a clause announces it
)

func recentPosts(s *bench.Snapshot) []bench.Post {
	since := s.Date.Add(-postDays)
	return slices.DeleteFunc(slices.Clone(s.Posts), func(p bench.Post) bool { return p.Date < since })
}

// post finds the recent post that best announces the model. A feed that is no one lab's has many
// authors who write of others' models, so there only a headline counts.
func (d *differ) post(m *bench.Model) (url string) {
	best, name := 0, words(m.Name)
	for _, p := range d.posts {
		if p.Lab != "" && p.Lab != m.Lab.ID {
			continue
		}
		worth := 0 // the lab's own mention outweighs another's headline
		switch fit := titleFit(p.Title, name); {
		case p.Lab == "" && fit == headlines:
			worth = 1
		case p.Lab != "":
			worth = 2 * fit
		}
		if worth > best {
			best, url = worth, p.URL
		}
	}
	return url
}

func titleFit(title, name string) (fit int) {
	allAnnounce := announcing.MatchString(words(title)) // "Introducing A and B"
	for i, clause := range clauseBreak.Split(title, -1) {
		clause = words(clause)
		announces := i == 0 || allAnnounce || announcing.MatchString(clause)
		if announces && announcing.ReplaceAllString(clause, " ") == name {
			return headlines
		}
		if _, rest, ok := strings.Cut(clause, name); ok {
			if next, _, _ := strings.Cut(rest, " "); next == "" || slices.Contains(goesOn, next) {
				fit = mentions
			}
		}
	}
	return fit
}

// words reduces text to its words, with a space on both sides of each.
func words(text string) string {
	fields := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' })
	for i, f := range fields {
		fields[i] = strings.Trim(f, ".")
	}
	return " " + strings.Join(fields, " ") + " "
}
