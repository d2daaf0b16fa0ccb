package command

import (
	"regexp"
	"strings"

	"benchwatch/internal/bench"
)

// Pick is the arguments of pick.
type Pick struct {
	Category  bench.Category
	Under     float64 // dollars per million tokens
	TaskUnder float64 // dollars a task
	Open      bool
	Context   int
	Labs      string // the words left over; only the data can tell whether they name labs
}

const (
	dollarLimit = `(?:(?:under|below|max|budget|less than|up to):? ?\$? ?|<:? ?\$?|\$)([^ $/]+)(?: ?\$| usd| dollars?)?`
	perMillion  = `(?: ?(?:/|per) ?(?:1?m(?:tok)?|million)(?: tokens)?)?`
)

var (
	underWords   = phrase(dollarLimit + perMillion)
	contextWords = phrase(`(?:context|ctx):? ?(` + numeric + `)|(` + numeric + `)\+? (?:context|ctx)`)
	taskWords    = phrase(dollarLimit + `(?: ?/ ?| (?:per|a|each) )task`)
	cheapWords   = phrase(`cheap(?:est)?`)
	pickFiller   = phrase(`an?|the|best|models?|for|with|and|or|from|by|only|labs?:?`)
)

// Pick reads [category] [lab] [under $2] [under $0.50 a task] [open] [context 200k].
func (a Args) Pick() (Pick, error) {
	s := scan(a)
	q := Pick{Category: takeOne(s, categories, "category"), Open: s.has(openWords)}
	q.TaskUnder = s.priceLimit(taskWords)
	q.Under = s.priceLimit(underWords)
	q.Context = s.count(s.value(contextWords), "a number of tokens", maxTokens)
	if s.has(cheapWords) && q.Under+q.TaskUnder == 0 {
		s.fail("Say how cheap: under $2 for a million tokens, or under $0.50 a task.")
	}
	s.text = limitLabel.ReplaceAllString(s.text, " ")
	s.drop(pickFiller)
	q.Labs = strings.ToLower(s.rest())
	return q, s.err
}

// priceLimit is zero if none was given.
func (s *scanner) priceLimit(words *regexp.Regexp) float64 {
	text := s.value(words)
	if text == "" {
		return 0
	}
	usd := s.amount(text, "a price in dollars", 100_000)
	if usd == 0 {
		s.fail("A price limit is above zero, as in under $2.")
	}
	return usd
}
