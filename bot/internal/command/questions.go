package command

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// The limits of what one command may ask for.
const (
	MaxRows       = 5000
	maxModels     = 4 // in one comparison or trend
	MaxTrendDays  = 365
	MaxLaunchDays = 90
)

// Top is the arguments of top.
type Top struct {
	Subject   string // a category, a board or a measure
	Count     int    // zero if not given
	By        string
	Filter    string // as FilterWords writes it; only the data can tell a lab from a subject, so Top leaves it empty
	Open, All bool
	Page      int
}

var (
	countWords  = phrase(`(?:n|count|limit)(?:: ?| )(\S+)`)
	edgeNumber  = regexp.MustCompile(`^(-?\d+)(?: (.*))?$|^(.*) (\d+)$`)
	bareNumber  = phrase(`(?:top )?(-?\d+)`)
	topFiller   = phrase(`models?|llms?|for|from|on|in|overall`)
	superlative = []term[string]{{"price", cheapWords}, {"speed", phrase(`fast(?:est)?`)}}
)

// Top reads the arguments of top. Names of boards hold numbers and words such as "open", so the
// longest run of words that isBoard accepts is set aside first.
func (a Args) Top(isBoard func(string) bool) (Top, error) {
	const longestName = 8
	words := strings.Fields(string(a))
	for n := min(len(words), longestName); n > 0; n-- {
		for i := range len(words) - n + 1 {
			name := strings.Join(words[i:i+n], " ")
			if !isBoard(name) {
				continue
			}
			if q, err := Args(Join(slices.Concat(words[:i], words[i+n:])...)).top(); q.Subject == "" {
				q.Subject = name
				return q, err
			}
			return a.top() // the other words may be part of a name that is not quite right
		}
	}
	return a.top()
}

func (a Args) top() (Top, error) {
	s := scan(a)
	q := Top{Page: s.page(), By: strings.ToLower(s.value(byWords)), All: s.has(allWords), Open: s.has(openWords)}
	q.By = cmp.Or(takeOne(s, superlative, "order"), q.By)
	count := s.value(countWords)
	s.drop(topFiller)
	q.Subject = s.rest()
	if m := edgeNumber.FindStringSubmatch(q.Subject); m != nil && count == "" {
		count, q.Subject = m[1]+m[4], m[2]+m[3]
	}
	q.Count = s.count(count, "a number of models", MaxRows)
	return q, s.err
}

// Listing is a name, or none, and the page of its answer.
type Listing struct {
	Name string
	Page int
}

// Listing reads the arguments of sources.
func (a Args) Listing() (Listing, error) {
	s := scan(a)
	page := s.page()
	return Listing{Name: s.rest(), Page: page}, s.err
}

// Why is the arguments of why.
type Why struct {
	Name string
	By   bench.Ranking // empty if not given
	Page int
}

// Why reads NAME [by:index].
func (a Args) Why() (Why, error) {
	s := scan(a)
	s.drop(allWords)
	q := Why{Page: s.page(), By: s.ranking()}
	q.Name = s.name()
	return q, s.err
}

var separator = regexp.MustCompile(`(?i)(?: (?:vs\.?|versus|against|and|with|or|,))+ `)

// list is the rest, cut at "vs", "and" and commas. Where the text starts with one of those, the
// first item is empty.
func (s *scanner) list() []string {
	items := trimAll(separator.Split(s.text, -1))
	if last := len(items) - 1; items[last] == "" {
		return items[:last]
	}
	return items
}

func (s *scanner) models() []string {
	names := s.list()
	if len(names) == 0 || names[0] == "" {
		s.fail("Name a model.")
	}
	if len(names) > maxModels {
		s.fail("Name at most %d models.", maxModels)
	}
	return names
}

// Compare is the arguments of compare.
type Compare struct {
	Names []string
	On    bench.Category // empty for every board
	Page  int
}

// A category needs its "on", since models have names such as Grok Code.
var onCategory = regexp.MustCompile(`(?i)^(.*) (on|in|for) (.+) $`)

// Compare reads A vs B [vs C] [on CATEGORY].
func (a Args) Compare() (Compare, error) {
	s := scan(a)
	q := Compare{Page: s.page()}
	if m := onCategory.FindStringSubmatch(s.text); m != nil {
		if category, ok := Category(m[3]); ok {
			q.On = category
			s.text = m[1] + " "
		} else if strings.EqualFold(m[2], "on") {
			s.fail("%s is not a category, such as coding or math.", Quote(m[3]))
		}
	}
	if !a.Versus() { // else "to" is part of a name, as in "image to video"
		s.text = strings.Replace(s.text, " to ", " vs ", 1)
	}
	q.Names = s.models()
	return q, s.err
}

var versus = phrase(`vs\.?|versus`)

// Versus reports whether the words set one thing against another.
func (a Args) Versus() bool { return versus.MatchString(" " + string(a) + " ") }

// Trend is the arguments of trend.
type Trend struct {
	Names []string
	Days  int // zero if not given
	By    bench.Ranking
}

var (
	spanWords   = phrase(`(?:(?:last|past|over|in) )?(-?\d[\d.]*) ?(d|days?|w|weeks?|months?|y|years?)|(?:(?:last|past|this) )?(week|month|year)`)
	trendFiller = phrase(`(?:by:? ?)?(?:prices?|rank)|of|for`) // every trend shows both
	todayWords  = phrase(`today`)
	dayCount    = phrase(`(?:days:? ?)?(-?\d\S*)`)
)

// span takes a length of time such as "30 days" or "month", and returns it in days.
func (s *scanner) span(most int) int {
	m := s.take(spanWords)
	if m == nil {
		return 0
	}
	days := s.count(cmp.Or(m[1], "1"), "a number of days", MaxRows) * int(daysOf(m[2]+m[3]))
	if days > most {
		s.fail("I look back %d days at most.", most)
	}
	return days
}

// Trend reads NAME [vs NAME] [90 days] [by:calibrated].
func (a Args) Trend() (Trend, error) {
	s := scan(a)
	s.drop(trendFiller)
	q := Trend{Days: s.span(MaxTrendDays), By: s.ranking(), Names: s.models()}
	return q, s.err
}

// New is the arguments of new.
type New struct {
	Days int    // zero if not given
	Lab  string // as typed
	Open bool
	Page int
}

// New reads [days] [lab] [open].
func (a Args) New() (New, error) {
	s := scan(a)
	q := New{Page: s.page(), Days: s.span(MaxLaunchDays), Open: s.has(openWords)}
	if s.has(todayWords) {
		q.Days = 1
	}
	if q.Days == 0 {
		q.Days = s.count(s.value(dayCount), "a number of days", MaxLaunchDays)
	}
	s.drop(topFiller)
	q.Lab = strings.TrimPrefix(strings.ToLower(s.rest()), "lab:")
	return q, s.err
}

// Chart is the arguments of chart.
type Chart struct {
	Axes       []string // as cut at "vs": none, one (which may hold both) or two; the first may be empty
	Top50, All bool
	Page       int
}

var top50Words = phrase(`top[ -]?50`)

// Chart reads [x] [y] [top 50 | all].
func (a Args) Chart() (Chart, error) {
	s := scan(a)
	q := Chart{Page: s.page(), Top50: s.has(top50Words), All: s.has(allWords), Axes: s.list()}
	if len(q.Axes) > 2 {
		s.fail("A chart has two axes.")
	}
	return q, s.err
}

// Media is the arguments of media.
type Media struct {
	Mode  bench.Mode // empty if not given
	Count int        // zero if not given
	Page  int
}

// Media reads [n] [mode].
func (a Args) Media() (Media, error) {
	s := scan(a)
	q := Media{Page: s.page(), Mode: takeOne(s, modes, "mode")}
	q.Count = s.count(s.value(bareNumber), "a number of models", MaxRows)
	s.drop(topFiller)
	return q, s.end()
}
