package command

import (
	"regexp"
	"strings"

	"benchwatch/internal/bench"
)

// Purchase is a name with what was said of how it is bought: NAME [on SELLER [REGION]] [batch].
type Purchase struct {
	Name  string
	Where []string // the words after "on"
	Mode  bench.OfferMode
}

var (
	modeWords  = phrase(`(?:(?:in|as|on|via) )?(batch|flex|priority)(?:ed)?(?: (?:mode|api|tier))?`)
	whereWords = regexp.MustCompile(`(?i) (?:on|via|at|from|through|seller:?) (.+) $`)
	between    = regexp.MustCompile(`(?i) (?:vs\.?|versus|and|or) `)
)

// Purchase reads the name that Usage leaves.
func (a Args) Purchase() Purchase {
	s := scan(a)
	var p Purchase
	p.Mode = bench.OfferMode(strings.ToLower(s.value(modeWords)))
	p.Where = strings.Fields(s.value(whereWords))
	p.Name = s.rest()
	return p
}

// Names splits "a vs b" into its names.
func (u Usage) Names() []string { return between.Split(u.Name, -1) }

var providersFiller = phrase(`of|for`)

// Providers reads NAME [page 2].
func (a Args) Providers() (Listing, error) {
	s := scan(a)
	p := Listing{Page: s.page()}
	s.drop(providersFiller)
	p.Name = s.name()
	return p, s.err
}
