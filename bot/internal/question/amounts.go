package question

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
)

// amounts are the figures in a question, each in the words that a command takes.
type amounts struct {
	usage   string // "2k in 500 out x 100k/day"
	budget  string // "under $2"
	size    string // "size:30b"
	context string // "context:200k"
	days    int    // a length of time
	period  string // as digest takes it, where that is not so many days
	date    bench.Day
}

func words(pattern string) *regexp.Regexp { return regexp.MustCompile(` (?:` + pattern + `) `) }

const (
	smallSize = "40b" // what one graphics card can run

	decimal = `(\d+(?:\.\d+)?|\.\d+)`
	// A short bare number is more likely a model's version, as in "is kettle 4 out".
	large      = `(\d+(?:\.\d+)?[km]|[1-9]\d\d+)`
	tokens     = `(?: tokens?)?`
	perPeriod  = `(?: ?/ ?| (?:per|an?|each|every) )(hour|day|week|month|mo|year)| (hour|dai|week|month|year)ly`
	requests   = `(requests?|reqs?|calls?|queries|messages|prompts|times|runs|tasks|chats|conversations|summaries|extractions|documents|docs|tickets)`
	atMost     = `(?:under|below|less than|cheaper than|smaller than|no more than|at most|up to|max|within|<:?) ?`
	atLeast    = `(?:over|above|more than|bigger than|larger than|at least|min|>:?) ?`
	parameters = ` ?b(?: param(?:eter)?s?)?`
	month      = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
)

var (
	spelledScale = regexp.MustCompile(`(\d) (?:(k)|(m)(?:illion|il)?|(b)illion|(thousand))\b`)
	// "5k agent requests" is a workload and a volume.
	countedWorkload = words(`(\d+(?:\.\d+)?[km]?) (agent|chat|summary|extraction) ` + requests)
	// "A small model" is a size, where "Kettle Small" is a name.
	smallModel   = words(`(best|top|good|an?|any|which|the) (?:small|tiny|lightweight) (open|local|models?|llms?)`)
	perMillion   = regexp.MustCompile(`(?: ?/ ?| per )(?:1?m|1?mtok|million)(?: input| output)?` + tokens + ` `)
	dollarWords  = words(`(?:` + atMost + `)?(?:\$ ?` + decimal + `|` + decimal + ` ?(?:\$|usd|dollars?|bucks?|(cents?)))((?: ?/ ?| (?:per|a|each) )(?:task|day|month))?|` + atMost + decimal)
	volumeWords  = words(`(?:x ?)?(?:` + large + `|(\d+) ` + requests + `|` + large + `(?: api)? ` + requests + `)(?:` + perPeriod + `)`)
	requestWords = words(large + ` ` + requests)
	sizesWords   = words(large + tokens + ` ?(?:in|input|prompt)` + tokens + `(?: (?:,|and|/|\+))? (\d+(?:\.\d+)?[km]?)` + tokens + ` ?(?:out|output|completion)` + tokens +
		`|in(?:put)?:? ` + large + `(?: ,)? out(?:put)?:? ` + large)
	oneSizeWords = words(large + `(?: tokens? (in|out)(?:put)?| (in|out)put` + tokens + `)`)
	periodWords  = regexp.MustCompile(`(?:` + perPeriod + `) `)
	cachedWords  = words(`(\d+ ?%|\d+k) (?:cached|cache hits?(?: rate)?|cache)`)
	contextWords = words(`(?:` + atLeast + `)?` + large + `\+?` + tokens + `(?: of)? (?:context|ctx)(?: window| length)?|(?:context|ctx)(?: window| length)?:?(?: of)? ?(?:` + atLeast + `)?` + large + `\+?` + tokens)
	smallerWords = words(atMost + decimal + parameters + `|` + decimal + parameters + ` (?:or (?:less|smaller|under|fewer)|max)`)
	largerWords  = words(atLeast + decimal + parameters + `|` + decimal + parameters + `(?:\+| or (?:more|bigger|larger))`)
	dateWords    = words(`(\d{4}-\d\d-\d\d|yesterday|` + month + ` \d\d?(?:st|nd|rd|th)?(?: 20\d\d)?|\d\d?(?:st|nd|rd|th)? ` + month + `(?: 20\d\d)?|(?:\d+|a) (?:day|week|month)s? ago)`)
	spanWords    = words(`(\d+) (day|week|month)s|(last|past|this|next|coming) (week|month|quarter|year)|(today)`)

	daysIn = map[string]int{"day": 1, "week": 7, "month": 30, "quarter": 90, "year": 365}
)

// A sentence has a space at both ends. Figures are taken out of it one by one.
type sentence string

// take removes the first match of p, and returns its groups or nil. A comma stays in its place, so that
// the words on either side do not join into one name.
func (s *sentence) take(p *regexp.Regexp) []string {
	m := p.FindStringSubmatch(string(*s))
	if m == nil {
		return nil
	}
	*s = sentence(strings.Replace(string(*s), m[0], " , ", 1))
	return m[1:]
}

// takeAmounts returns the figures of a text, and the words that are left.
func takeAmounts(text string, now time.Time) (amounts, []string) {
	text = spelledScale.ReplaceAllString(text, "$1$2$3$4$5")
	s := sentence(perMillion.ReplaceAllString(" "+strings.ReplaceAll(text, "thousand", "k")+" ", " "))
	s = sentence(countedWorkload.ReplaceAllString(string(s), " $2 , $1 $3 "))
	s = sentence(smallModel.ReplaceAllString(string(s), " $1 under "+smallSize+" $2 "))
	var a amounts
	if m := s.take(dateWords); m != nil {
		a.date = command.PastDay(m[0], now)
	}
	if m := s.take(spanWords); m != nil {
		a.days, a.period = span(m)
	}
	if hasDigit(string(s)) {
		a.context = s.labelled(contextWords, "context:", "")
		a.size = command.Join(s.labelled(smallerWords, "size:", "b"), s.labelled(largerWords, "size:", "b+"))
		a.usage = s.usage()
		a.budget = s.budget()
	}
	return a, strings.Fields(string(s))
}

// labelled takes p, and writes the group that matched between two texts.
func (s *sentence) labelled(p *regexp.Regexp, before, after string) string {
	m := s.take(p)
	if m == nil {
		return ""
	}
	return before + strings.Join(m, "") + after
}

func span(m []string) (days int, period string) {
	number, unit, which, named, today := m[0], m[1], m[2], m[3], m[4]
	if today != "" {
		return 1, today
	}
	if which == "last" && named == "week" {
		return daysIn[named], "last week"
	}
	n, _ := strconv.Atoi(cmp.Or(number, "1")) // too large a number is refused by the command
	return min(n, command.MaxRows) * daysIn[unit+named], ""
}

// budget leaves a sum for a day or a month where it is, since no command takes one.
func (s *sentence) budget() string {
	before := *s
	m := s.take(dollarWords)
	if m == nil {
		return ""
	}
	usd, _ := strconv.ParseFloat(m[0]+m[1]+m[4], 64) // the pattern admits only numbers
	if inCents := m[2] != ""; inCents {
		usd /= 100
	}
	switch per := m[3]; {
	case per == "":
		return "under $" + command.Number(usd)
	case strings.HasSuffix(per, "task"):
		return "under $" + command.Number(usd) + " a task"
	}
	*s = before
	return ""
}

func (s *sentence) usage() string {
	var sizes string
	if m := s.take(sizesWords); m != nil {
		sizes = m[0] + m[2] + " in " + m[1] + m[3] + " out"
	}
	for m := s.take(oneSizeWords); m != nil; m = s.take(oneSizeWords) {
		sizes = command.Join(sizes, m[0], m[1]+m[2])
	}
	volume := s.volume()
	if sizes != "" && volume == "" {
		if m := s.take(periodWords); m != nil {
			volume = "per " + periodName(m[0]+m[1])
		}
	}
	return command.Join(sizes, s.labelled(cachedWords, "", " cached"), volume)
}

// volume puts back what is counted, since "summaries" also names a workload.
func (s *sentence) volume() string {
	var number, counted, period string
	if m := s.take(volumeWords); m != nil {
		number, counted, period = m[0]+m[1]+m[3], m[2]+m[4], "/"+periodName(m[5]+m[6])
	} else if m := s.take(requestWords); m != nil {
		number, counted = m[0], m[1]
	} else {
		return ""
	}
	if t, _ := phrase(counted); t.kind == workload {
		*s += sentence(counted + " ")
	}
	return "x " + number + period
}

func periodName(typed string) string {
	return cmp.Or(map[string]string{"dai": "day", "mo": "month"}[typed], typed)
}
