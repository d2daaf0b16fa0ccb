package command

import "strings"

// MaxRetiringDays is as far ahead as an end date is believed.
const MaxRetiringDays = 5 * 365

// Retiring is the arguments of retiring.
type Retiring struct {
	Days int    // zero if not given
	Name string // a seller, lab or model, as typed
	Lab  bool   // Name was written as lab:NAME
	Page int
}

var retiringFiller = phrase(`in|within|the|next|on|at|from|by|soon|models?|seller:?`)

// Retiring reads [days] [lab or seller].
func (a Args) Retiring() (Retiring, error) {
	s := scan(a)
	q := Retiring{Page: s.page(), Days: s.span(MaxRetiringDays)}
	s.drop(retiringFiller)
	// Only a first or lone number is the days: "opus 4" is a name.
	words := strings.Fields(strings.ToLower(s.rest()))
	if q.Days == 0 && len(words) > 0 && dayCount.MatchString(" "+words[0]+" ") {
		q.Days, words = s.count(words[0], "a number of days", MaxRetiringDays), words[1:]
	}
	q.Name, q.Lab = strings.CutPrefix(strings.TrimPrefix(strings.Join(words, " "), "seller:"), "lab:")
	return q, s.err
}
