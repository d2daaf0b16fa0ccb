// Package command reads the text of a command. It needs neither quotes nor flags, and ignores case
// and, where it can, word order. It knows no data: names of models, boards and labs stay text.
// Its errors are sentences for the user.
package command

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/plaintext"
)

// Args is the words after a command, as Split leaves them.
type Args string

var (
	// Chat clients rewrite quotes and dashes as people type, and copied text brings its backticks.
	punctuation = strings.NewReplacer(
		`"`, " ", "“", " ", "”", " ", "„", " ", "«", " ", "»", " ", "'", "", "‘", "", "’", "", "`", " ",
		"—", "-", "–", "-", "‐", "-", "‑", "-", "−", "-", "×", " x ", "：", ":", "，", ",", ";", ",", "=", ":")
	grouped      = regexp.MustCompile(`(^|[^\d.])[1-9]\d{0,2}(,\d{3})+\b`)
	decimalComma = regexp.MustCompile(`(?i)(\d),(\d\d?[km]?)\b`)
	prefix       = regexp.MustCompile(`(?i)^(/?bench(watch)?( ask)?( |$))?/?`)
	dashes       = regexp.MustCompile(`^(--+|-(\pL))`)
)

// Split tidies a command's text and parts its first word, in lower case, from the rest.
func Split(text string) (name string, args Args) {
	text = punctuation.Replace(plaintext.Clean(text))
	text = grouped.ReplaceAllStringFunc(text, func(n string) string { return n[:1] + strings.ReplaceAll(n[1:], ",", "") })
	text = decimalComma.ReplaceAllString(text, "$1.$2")
	words := strings.Fields(strings.ReplaceAll(text, ",", " , "))
	for i, w := range words {
		if w[0] == '-' {
			words[i] = dashes.ReplaceAllString(w, "$2")
		}
	}
	text = strings.TrimRight(Join(words...), "?!., ")
	name, rest, _ := strings.Cut(strings.TrimSpace(text[len(prefix.FindString(text)):]), " ")
	return strings.ToLower(name), Args(rest)
}

// Error says what is wrong with a command's words.
type Error string

func (e Error) Error() string { return string(e) }

func errorf(format string, args ...any) error { return Error(fmt.Sprintf(format, args...)) }

// Quote shows a user's words back to them, briefly.
func Quote(text string) string { return "“" + plaintext.Clip(text, 60) + "”" }

// phrase matches whole words of a scanner's text.
func phrase(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i) (?:` + pattern + `) `) }

// A scanner takes known phrases out of the text, wherever they stand. What is left is a name.
type scanner struct {
	text string // has a space at both ends
	err  error  // the first one
}

func scan(a Args) *scanner { return &scanner{text: " " + string(a) + " "} }

// take removes the first match of p and returns it with its groups, or nil.
func (s *scanner) take(p *regexp.Regexp) []string {
	m := p.FindStringSubmatch(s.text)
	if m != nil {
		s.text = strings.Replace(s.text, m[0], " ", 1)
	}
	return m
}

// has removes every match of p, and reports whether there was one.
func (s *scanner) has(p *regexp.Regexp) bool {
	found := false
	for s.take(p) != nil {
		found = true
	}
	return found
}

// drop removes words that mean nothing.
func (s *scanner) drop(p *regexp.Regexp) { s.has(p) }

// value takes p and returns the one of its groups that matched, or "".
func (s *scanner) value(p *regexp.Regexp) string {
	if m := s.take(p); m != nil {
		return strings.Join(m[1:], "")
	}
	return ""
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = errorf(format, args...)
	}
}

// rest is what no phrase has taken.
func (s *scanner) rest() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(s.text, ",", " ")), " ")
}

// name is the rest, which must name a model.
func (s *scanner) name() string {
	name := s.rest()
	if name == "" {
		s.fail("Name a model.")
	}
	return name
}

// end refuses words that were not understood.
func (s *scanner) end() error {
	if rest := s.rest(); rest != "" {
		s.fail("I did not understand %s.", Quote(rest))
	}
	return s.err
}

var amountForm = regexp.MustCompile(`^(\d+(?:\.\d+)?|\.\d+)([kmb]?)$`)

// amount reads a number such as 600, 0.5, 12k or 1.5M, up to most.
func (s *scanner) amount(text, what string, most float64) float64 {
	m := amountForm.FindStringSubmatch(strings.ToLower(text))
	if m == nil {
		s.fail("%s is not %s.", Quote(text), what)
		return 0
	}
	// An exponent keeps 1.1k exact, where multiplying would not.
	v, err := strconv.ParseFloat(m[1]+map[string]string{"k": "e3", "m": "e6", "b": "e9"}[m[2]], 64)
	if err != nil || v > most {
		s.fail("%s is too much for %s: the most is %s.", Quote(text), what, Number(most))
		return 0
	}
	return v
}

var dottedThousands = regexp.MustCompile(`^\d+\.\d{3}$`)

// quantity is amount for things that are counted, where 12.000 may be meant as twelve thousand.
func (s *scanner) quantity(text, what string, most float64) float64 {
	if dottedThousands.MatchString(text) {
		s.fail("%s is unclear as %s: write it as 12000 or 12k.", Quote(text), what)
	}
	return s.amount(text, what, most)
}

// count reads a whole number from 1 to most. No text is zero.
func (s *scanner) count(text, what string, most int) int {
	if text == "" {
		return 0
	}
	v := s.quantity(text, what, float64(most))
	if v < 1 || v != float64(int(v)) {
		s.fail("%s is not %s: give a whole number from 1.", Quote(text), what)
	}
	return int(v)
}

var (
	pageWords = phrase(`page[ :]?(-?\d\S*)`)
	allWords  = phrase(`all(?:[ -]efforts)?`)
	openWords = phrase(`open(?:[ -](?:weights?|source))?|oss`)
	byWords   = phrase(`(?:sort(?:ed)?[ -])?by(?:: ?| )(\S+)|sort(?:: ?| )(\S+)`)
)

// page is the page asked for, from 1.
func (s *scanner) page() int { return max(s.count(s.value(pageWords), "a page", 10_000), 1) }

// Join writes a command from its words, leaving out empty ones.
func Join(words ...string) string { return strings.Join(Filled(words), " ") }

// Filled leaves out the words that are empty.
func Filled(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == "" })
}

// Flag is a command's word for a switch that is on, and "" for one that is off.
func Flag(word string, on bool) string {
	if on {
		return word
	}
	return ""
}

// Number writes v so that a command reads it back exactly.
func Number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
