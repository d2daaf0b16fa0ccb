package site

import (
	"strconv"
	"strings"

	"benchwatch/internal/bench"
)

// number reads a whole number from the query.
func (r *request) number(name string, absent, most int) (int, error) {
	if !r.query.Has(name) {
		return absent, nil
	}
	n, err := strconv.Atoi(r.query.Get(name))
	if err != nil || n < 0 || n > most {
		return 0, badQuery("%s must be a whole number from 0 to %d.", name, most)
	}
	return n, nil
}

// dollars reads an amount from the query, or zero.
func (r *request) dollars(name string) (float64, error) {
	if !r.query.Has(name) {
		return 0, nil
	}
	usd, err := strconv.ParseFloat(strings.TrimPrefix(r.query.Get(name), "$"), 64)
	if isAmount := usd > 0 && usd < maxDollars; err != nil || !isAmount {
		return 0, badQuery("%s must be an amount in dollars, such as 2.50.", name)
	}
	return usd, nil
}

const maxDollars = 1e6

// flag reads a switch from the query. It is off when absent.
func (r *request) flag(name string) (bool, error) {
	if !r.query.Has(name) {
		return false, nil
	}
	on, err := strconv.ParseBool(r.query.Get(name))
	if err != nil {
		return false, badQuery("%s must be true or false.", name)
	}
	return on, nil
}

// day reads a date from the query, or "".
func (r *request) day(name string) (bench.Day, error) {
	if !r.query.Has(name) {
		return "", nil
	}
	day, err := bench.ParseDay(r.query.Get(name))
	if err != nil {
		return "", badQuery("%s must be a date, as YYYY-MM-DD.", name)
	}
	return day, nil
}

// listOf splits the values of a parameter, which may be repeated or joined with commas.
func listOf(values []string) []string {
	return only(each(strings.Split(strings.Join(values, ","), ","), strings.TrimSpace), func(v string) bool { return v != "" })
}
