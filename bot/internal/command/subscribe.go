package command

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"benchwatch/internal/bench"
)

// Subscribe is the arguments of subscribe. Its labs and ping are as typed, still to be checked.
type Subscribe struct {
	bench.Subscription
	Alerts bool // else it is the digest
	Resume bool // only lifts a pause
	// LabsNamed is set when the word "lab" says that Labs are labs, not just words left over.
	LabsNamed bool
}

var (
	digestWords  = phrase(`digests?`)
	alertWords   = phrase(`alerts?`)
	pingWords    = phrase(`(?:ping|mention)(?:: ?| )(\S+)`)
	boardWords   = phrase(`boards?(?:: ?| )(\S+)`)
	quietWords   = phrase(`(?:on )?quiet(?:[ _-]days?)?`)
	topWords     = phrase(`top[ :-]?(-?\d\S*)`)
	labWords     = phrase(`(?:labs?|from)(?::(\S*))?`)
	filterLabels = regexp.MustCompile(`(?i) (?:kinds?|categor(?:y|ies)|ranking): ?`)
	newsFiller   = phrase(`to|only|for|the|news|kinds?|categor(?:y|ies)|every|changes?|models?`)

	kinds = kindTerms()

	dailyWords   = phrase(`daily|every day`)
	weeklyWords  = phrase(`weekly|every week`)
	weekdayWords = phrase(`(?:on )?((?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?)`)
	clockWords   = phrase(`at:? ?(\d\S*(?: [ap]m)?)|at (\S+)|(\d+[:.]\d+(?: ?[ap]m)?|\d+ ?[ap]m)`)
	zoneWords    = phrase(`(?:(?:time ?)?zone|tz)(?:: ?| )(\S+)|(?:in )?([a-z_]+/\S+|(?:utc|gmt)\S*|[cemp][sd]t|[cew]es?t)`)
)

func kindTerms() (terms []term[[]bench.Kind]) {
	for _, filter := range bench.KindFilters() {
		terms = append(terms, term[[]bench.Kind]{filter.Kinds(), phrase(filter.Words)})
	}
	return terms
}

// Subscribe reads [digest | alerts] [filters] [schedule] [ping ID], or resume.
func (a Args) Subscribe() (Subscribe, error) {
	s := scan(a)
	if strings.EqualFold(s.rest(), "resume") {
		return Subscribe{Resume: true}, nil
	}
	var q Subscribe
	q.Ping = s.value(pingWords)
	if s.has(pingWords) {
		s.fail("A subscription can ping one role or group, no more.")
	}
	for board := s.value(boardWords); board != ""; board = s.value(boardWords) {
		q.Boards = append(q.Boards, board)
	}
	s.text = filterLabels.ReplaceAllString(s.text, " ")
	digest := s.has(digestWords)
	alerts := s.has(alertWords)
	q.QuietDays = s.has(quietWords)
	q.Schedule = s.schedule()
	q.Ranking = s.ranking()
	q.Top = s.count(s.value(topWords), "a number of models", MaxRows)
	q.Open = s.has(openWords)
	q.Categories = takeAll(s, categories)
	q.Kinds = slices.Concat(takeAll(s, kinds)...)
	slices.SortFunc(q.Kinds, func(a, b bench.Kind) int { return slices.Index(bench.Kinds, a) - slices.Index(bench.Kinds, b) })
	q.Labs, q.LabsNamed = s.labs()

	timed := q.Schedule != nil || q.QuietDays
	switch {
	case digest && alerts:
		s.fail("Subscribe to the digest and to alerts one at a time, each with its own filters.")
	case alerts && timed:
		s.fail("Alerts come as soon as there is news. For a set time or quiet days, subscribe to the digest.")
	}
	q.Alerts = alerts
	if !digest && !alerts && q.Schedule == nil {
		// Naming only kinds of news asks for alerts. Otherwise it is the digest, with launches at once.
		q.Alerts = len(q.Kinds) > 0 && !q.QuietDays
		q.Launches = !q.Alerts
	}
	return q, s.err
}

func (s *scanner) labs() (labs []string, named bool) {
	for m := s.take(labWords); m != nil; m = s.take(labWords) {
		named = true
		s.text += ", " + m[1] + " "
	}
	s.drop(newsFiller)
	s.text = " " + strings.Join(strings.Fields(s.text), " ") + " "
	labs = Filled(s.list())
	if named && len(labs) == 0 {
		s.fail("Name a lab, as in lab openai,anthropic.")
	}
	return labs, named
}

// schedule is nil if no word speaks of one. What is left unsaid is Monday, 09:00 and UTC.
func (s *scanner) schedule() *bench.Schedule {
	daily := s.has(dailyWords)
	weekly := s.has(weeklyWords)
	day := s.value(weekdayWords)
	clock := s.value(clockWords)
	zone := s.value(zoneWords)
	if !daily && !weekly && day+clock+zone == "" {
		return nil
	}
	when := &bench.Schedule{Weekly: weekly || day != "", Hour: 9, Zone: "UTC"}
	both := daily && when.Weekly
	if both || s.has(weekdayWords) {
		s.fail("A digest comes daily, or weekly on one day.")
	}
	if when.Weekly {
		when.Weekday = time.Monday
	}
	if weekday, ok := bench.ParseWeekday(day); ok {
		when.Weekday = weekday
	}
	if clock != "" {
		hour, minute, err := bench.ParseClock(clock)
		if err != nil {
			s.fail("%s is not a time of day: write it as 09:00.", Quote(clock))
		}
		when.Hour, when.Minute = hour, minute
	}
	if zone != "" {
		if loc, err := bench.Zone(zone); err == nil {
			when.Zone = loc.String()
		} else {
			s.fail("%s is not a time zone: use an IANA name such as Europe/Berlin.", Quote(zone))
		}
	}
	return when
}

// Unsubscribe says what a channel gives up.
type Unsubscribe struct{ Digest, Alerts, Watches bool }

var everything = phrase(`all|everything`)

// Unsubscribe reads [digest | alerts | all]. With no word it is the digest and alerts.
func (a Args) Unsubscribe() (Unsubscribe, error) {
	s := scan(a)
	q := Unsubscribe{Digest: s.has(digestWords), Alerts: s.has(alertWords)}
	if all := s.has(everything); !q.Digest && !q.Alerts {
		q = Unsubscribe{Digest: true, Alerts: true, Watches: all}
	}
	s.drop(unsubscribeFiller)
	return q, s.end()
}

var unsubscribeFiller = phrase(`from|the|and`)
