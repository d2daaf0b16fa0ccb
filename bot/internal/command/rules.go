package command

import (
	"regexp"
	"strings"

	"benchwatch/internal/stack"
)

// Rules is the arguments of rules. With none it only asks what they are.
type Rules struct {
	stack.TypedRules
	Changes bool
	Clear   bool // the old rules go first
}

var (
	ruleWords  = regexp.MustCompile(`(?i)(?:^| )((?:only )?(?:labs?|sellers?|providers?|from|on|via)|only|never|not|no|needs?|requires?|drop|remove)(?::| |$)`)
	clearWords = phrase(`(?:clear|drop|remove) all|clear|none|reset`)
	ruleItems  = regexp.MustCompile(`(?i),| (?:and|or|&) `)
)

// Rules reads [only LABS or SELLERS] [never NAME] [needs FEATURE] [drop WORD], or clear.
func (a Args) Rules() (Rules, error) {
	s := scan(a)
	q := Rules{Changes: a != "", Clear: s.has(clearWords)}
	text := strings.TrimSpace(s.text)
	if text == "" {
		return q, nil
	}
	at := ruleWords.FindStringSubmatchIndex(text)
	if at == nil || at[0] != 0 {
		return q, errorf("I did not understand %s: begin each rule with only, never, needs or drop.", Quote(text))
	}
	for at != nil {
		word, rest := strings.ToLower(text[at[2]:at[3]]), text[at[1]:]
		list := rest
		at = ruleWords.FindStringSubmatchIndex(rest)
		if at != nil {
			list = rest[:at[0]]
		}
		items := Filled(trimAll(ruleItems.Split(" "+list+" ", -1)))
		if len(items) == 0 {
			return q, errorf("Name something after %s.", Quote(word))
		}
		target := q.listFor(strings.TrimPrefix(word, "only "))
		*target = append(*target, items...)
		text = rest
	}
	return q, nil
}

func trimAll(items []string) []string {
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

func (q *Rules) listFor(word string) *[]string {
	switch strings.TrimSuffix(word, "s") {
	case "only", "from":
		return &q.Only
	case "lab":
		return &q.Labs
	case "never", "not", "no":
		return &q.Never
	case "need", "require":
		return &q.Needs
	case "drop", "remove":
		return &q.Drop
	}
	return &q.Sellers
}
