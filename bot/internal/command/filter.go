package command

import (
	"cmp"
	"regexp"
	"strings"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const (
	maxParameters = 100_000 // billions
	commaList     = `(\S+(?: , \S+)*)`
)

var (
	labFilter     = phrase(`labs?: ?` + commaList)
	notFilter     = phrase(`not: ?` + commaList)
	needsFilter   = phrase(`needs: ?` + commaList)
	familyFilter  = phrase(`family: ?(\S+)`)
	sizeFilter    = phrase(`size: ?(\S+)`)
	contextFilter = phrase(`context: ?(\S+)`)
)

// CutFilter takes the limits that top, pick and cheaper share out of the words: lab:, not:, family:,
// size:, context: and needs:. Labs stay as typed.
func (a Args) CutFilter() (Args, advice.Limits, error) {
	if !strings.Contains(string(a), ":") {
		return a, advice.Limits{}, nil
	}
	s := scan(a)
	l := advice.Limits{Labs: s.values(labFilter), NotLabs: s.values(notFilter), Family: strings.ToLower(s.value(familyFilter))}
	l.Context = s.count(s.value(contextFilter), "a number of tokens", maxTokens)
	for _, size := range s.values(sizeFilter) {
		number, atLeast := strings.CutSuffix(size, "+")
		billions := s.amount(strings.TrimSuffix(number, "b"), "a size in billions of parameters", maxParameters)
		if billions == 0 {
			s.fail("A size is above zero, as in size:30b or size:70b+.")
		}
		if atLeast {
			l.MinParameters = billions
		} else {
			l.MaxParameters = billions
		}
	}
	for _, word := range s.values(needsFilter) {
		l.Needs |= s.feature(word)
	}
	return Args(strings.TrimSpace(s.text)), l, s.err
}

// values takes every match of p, and returns the items of their lists in lower case.
func (s *scanner) values(p *regexp.Regexp) (items []string) {
	for list := s.value(p); list != ""; list = s.value(p) {
		items = append(items, strings.Split(strings.ToLower(list), " , ")...)
	}
	return items
}

// filterable are the features that a filter may ask of a model.
const filterable = bench.AllFeatures &^ (bench.StructuredOutput | bench.Thinking)

func (s *scanner) feature(word string) bench.Feature {
	feature := cmp.Or(bench.FeatureNamed(word), bench.FeatureNamed(strings.TrimSuffix(word, "s"))) & filterable
	if feature == 0 {
		s.fail("%s is not one of %s.", Quote(word), message.List(filterable.Names()))
	}
	return feature
}

// FilterWords writes the limits that CutFilter reads.
func FilterWords(l advice.Limits) string {
	var words []string
	add := func(label string, values ...string) {
		for _, v := range Filled(values) {
			words = append(words, label+":"+v)
		}
	}
	add("lab", l.Labs...)
	add("not", l.NotLabs...)
	add("family", l.Family)
	if l.MinParameters > 0 {
		add("size", Number(l.MinParameters)+"b+")
	}
	if l.MaxParameters > 0 {
		add("size", Number(l.MaxParameters)+"b")
	}
	if l.Context > 0 {
		add("context", Number(float64(l.Context)))
	}
	add("needs", l.Needs.Names()...)
	return Join(words...)
}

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
func IsOpen(text string) bool { return openWords.FindString(" "+text+" ") == " "+text+" " }
