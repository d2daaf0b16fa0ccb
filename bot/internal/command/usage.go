package command

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
)

// CustomWorkload is the id of a workload whose token counts the user gave.
const CustomWorkload = "custom"

const (
	maxTokens = 1_000_000_000
	maxTotal  = 1e15 // tokens a month
	maxPerDay = 1e10
)

// Usage is a model and how it is used: NAME [workload | 12k in 600 out] [x 50k/day], or
// NAME 50M in 10M out per month, either with [90% cached] [2k written].
type Usage struct {
	Name     string
	Workload bench.Workload // zero if none was given
	PerDay   float64        // requests; zero if not given
	Caching  Caching        // Workload has it already
}

const (
	numeric  = `[-+]?\.?\d[\d.]*(?:e\d+)?[kmb]?`
	tokens   = `(?: ?tokens?)?`
	requests = `(?: ?(?:requests?|reqs?|calls?|times))?`
	period   = `(?: ?/ ?| (?:per|an?|each) )(hour|hr|h|day|d|week|wk|month|mo|year|yr)| (hour|dai|week|month|year)ly`
)

var (
	volumeWords = phrase(`(?:[x*] ?|at |for )?(` + numeric + `)` + requests + `(?:` + period + `)`)
	totalsWords = regexp.MustCompile(`(?i)(?:` + period + `) `)
	// "in 50M out 10M per month" has no volume. After a number it has: "12k in 600 out 10M per month".
	namedTotals = regexp.MustCompile(`(?i)(?:( (?:[^\d\s]\S*) )in(?:put)?:?|( )in(?:put)?:) ?(` + numeric + `)(?: ,)? out(?:put)?:? ?(` + numeric + `)((?:` + period + `) )`)
	timesWords  = phrase(`[x*] (\S+)` + requests + `|x(` + numeric + `)|(` + numeric + `) (?:requests|calls)`)
	// "in 12k out 600" must be tried first: read the other way round, it has "12k out" in it.
	sizesWords  = phrase(`in(?:put)?:? ?(` + numeric + `)(?: ,)? out(?:put)?:? ?(` + numeric + `)|(` + numeric + `)/(` + numeric + `)`)
	inputWords  = phrase(`(` + numeric + `)` + tokens + ` ?in(?:put)?` + tokens + `(?: /| and)?|in(?:put)?: ?(\S+)`)
	outputWords = phrase(`(` + numeric + `)` + tokens + ` ?out(?:put)?` + tokens + `|out(?:put)?: ?(\S+)`)
	straySize   = phrase(`(\S+ (?:in|out)(?:put)?|` + numeric + ` ?tokens?)`)
	usageFiller = phrase(`of|for|than|with|workload|cached|caching`)

	// The last one named is the workload, since "chat" is also part of some models' names.
	workloadWords = phrase(`(?:.* )?(chat(?: reply)?|summar(?:y|ies|i[sz](?:e|ation))|code[ _-]?edits?|agents?|extract(?:ion)?)`)

	// By the first letter of a period.
	daysIn = map[byte]float64{'h': 1.0 / 24, 'd': 1, 'w': 7, 'm': bench.DaysPerMonth, 'y': 365}
)

// Usage reads the arguments of cost, cheaper and watch.
func (a Args) Usage() (Usage, error) {
	s := scan(a)
	s.joinThousands()
	cached, written := s.value(cachedWords), s.value(writtenWords)
	s.text = namedTotals.ReplaceAllString(s.text, "${1}${2}${3} in ${4} out${5}")
	u := Usage{PerDay: s.volume()}
	perTyped := 1.0
	switch days := s.totalsPeriod(); {
	case days == 0:
		u.Workload = s.workload()
	case u.PerDay > 0:
		s.fail("Give either a number of requests, or the tokens of a whole period.")
	default:
		u.Workload = s.totals(days)
		u.PerDay, perTyped = 1.0/bench.DaysPerMonth, bench.DaysPerMonth/days
	}
	u.Caching = s.caching(cached, written, u.Workload, perTyped)
	u.Workload = u.Caching.Of(u.Workload)
	if stray := s.value(straySize); stray != "" {
		s.fail("I could not read %s as a size: write it as 12k in 600 out.", Quote(stray))
	}
	s.drop(usageFiller)
	u.Name = s.name()
	return u, s.err
}

func daysOf(period string) float64 { return daysIn[strings.ToLower(period)[0]] }

// volume is in requests a day. A day is also the period where none is given.
func (s *scanner) volume() float64 {
	text, days := "", 1.0
	if m := s.take(volumeWords); m != nil {
		text, days = m[1], daysOf(m[2]+m[3])
	} else {
		text = s.value(timesWords)
	}
	if text == "" {
		return 0
	}
	n := s.quantity(text, "a number of requests", maxPerDay*daysIn['y'])
	if n < 1 || n != math.Trunc(n) {
		s.fail("A volume is a whole number, and at least one request, as in x 50k/day.")
	}
	perDay := n / days
	if days < 1 {
		perDay = math.Round(perDay) // an hour is no exact share of a day
	}
	if perDay > maxPerDay {
		s.fail("The largest volume is %s requests a day.", Number(maxPerDay))
	}
	return perDay
}

func (s *scanner) sizes() (in, out string) {
	if m := s.take(sizesWords); m != nil {
		return m[1] + m[3], m[2] + m[4]
	}
	return s.value(inputWords), s.value(outputWords)
}

// totalsPeriod is the days of a period that follows no number of requests, or 0.
func (s *scanner) totalsPeriod() (days float64) {
	for m := s.take(totalsWords); m != nil; m = s.take(totalsWords) {
		if days != 0 && days != daysOf(m[1]+m[2]) {
			s.fail("Give input and output for the same period, as in 50M in 10M out per month.")
		}
		days = daysOf(m[1] + m[2])
	}
	return days
}

// totals reads the tokens of so many days, as a bill gives them, and scales them to a month.
func (s *scanner) totals(days float64) bench.Workload {
	in, out := s.sizes()
	monthly := func(text string) int {
		return int(math.Round(s.quantity(cmp.Or(text, "0"), "a number of tokens", maxTotal*days/bench.DaysPerMonth) * bench.DaysPerMonth / days))
	}
	w := bench.Workload{ID: bench.Totals, In: monthly(in), Out: monthly(out)}
	if w.In+w.Out == 0 {
		s.fail("Give the requests in that time, as in x 50k/day, or the tokens, as in 50M in 10M out per month.")
	}
	return w
}

func (s *scanner) workload() bench.Workload {
	in, out := s.sizes()
	w := s.standardWorkload()
	if in == "" && out == "" {
		return w
	}
	w.ID = CustomWorkload
	if in != "" {
		w.In = s.tokens(in)
	}
	if out != "" {
		w.Out = s.tokens(out)
	}
	if w.In+w.Out == 0 {
		s.fail("A request has at least one token.")
	}
	return w
}

func (s *scanner) standardWorkload() bench.Workload {
	at := workloadWords.FindStringSubmatchIndex(s.text)
	if at == nil {
		return bench.Workload{}
	}
	const telling = 4 // letters, which every spelling shares with its workload's id
	typed := s.text[at[2]:at[3]]
	s.text = s.text[:at[2]] + s.text[at[3]+1:]
	for _, w := range bench.Workloads {
		if strings.EqualFold(w.ID[:telling], typed[:telling]) {
			return w
		}
	}
	return bench.Workload{}
}

func (s *scanner) tokens(text string) int {
	n := s.quantity(text, "a number of tokens", maxTokens)
	if n != float64(int(n)) {
		s.fail("%s is not a whole number of tokens: write 12000 or 12k.", Quote(text))
	}
	return int(n)
}

// Workloads is the workload given, else the five standard ones, each with the caching given.
func (u Usage) Workloads() []bench.Workload {
	if u.Workload.ID != "" {
		return []bench.Workload{u.Workload}
	}
	workloads := make([]bench.Workload, len(bench.Workloads))
	for i, w := range bench.Workloads {
		workloads[i] = u.Caching.Of(w)
	}
	return workloads
}

// For writes the usage as the arguments of a command about the named model.
func (u Usage) For(name string) string {
	tokens := strconv.Itoa(u.Workload.In) + " in " + strconv.Itoa(u.Workload.Out) + " out"
	switch u.Workload.ID {
	case bench.Totals:
		return Join(name, tokens, u.cacheWords(), "per month")
	case CustomWorkload:
		return Join(name, tokens, u.cacheWords(), u.volume())
	}
	return Join(name, u.Workload.ID, u.cacheWords(), u.volume())
}

// volume uses the first period in which the requests are a whole number, as they were when typed.
func (u Usage) volume() string {
	if u.PerDay == 0 {
		return ""
	}
	for _, period := range []string{"day", "month", "week", "year"} {
		days := daysIn[period[0]]
		if n := math.Round(u.PerDay * days); n/days == u.PerDay {
			return "x " + Number(n) + "/" + period
		}
	}
	return "x " + Number(u.PerDay) + "/day"
}
