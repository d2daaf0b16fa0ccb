package bot

import (
	"regexp"
	"strings"
	"sync"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// spell writes the commands that a reply suggests as they are typed on a platform. Code after a bold
// label is not one of them, but quotes a source.
func (b *Bot) spell(blocks []message.Block, platform bench.Platform) {
	for _, block := range blocks {
		for _, line := range block.Lines {
			for i, span := range line {
				name, _, _ := strings.Cut(span.Text, " ")
				c, ok := b.commands[name]
				isCommand := ok && c.Name == name
				if !isCommand || !span.Code || line[0].Bold {
					continue
				}
				if platform == bench.Discord {
					span.Text = c.withOptions(span.Text)
				}
				line[i].Text = "/bench " + span.Text
			}
		}
	}
}

// withOptions undoes Command.Text: "cost gpt-5 x 5k/day" becomes "cost model:gpt-5 per_day:5k", whose
// options make the same text again. A usage, and text that no options can make, is left as it is.
func (c Command) withOptions(text string) string {
	values := optionPatterns()[c.Name].FindStringSubmatch(text)
	if values == nil || text == c.Usage {
		return text
	}
	words := []string{c.Name}
	for i, o := range c.Options {
		value := values[i+1]
		if value == "" {
			continue
		}
		if o.Kind == FlagOption {
			value = "True"
		}
		words = append(words, o.Name+":"+value)
	}
	return strings.Join(words, " ")
}

// optionPatterns match what each command's Text can write, with a group for each option.
var optionPatterns = sync.OnceValue(func() map[string]*regexp.Regexp {
	patterns := map[string]*regexp.Regexp{}
	for _, c := range Commands() {
		parts := []string{"^", c.Name}
		for _, o := range c.Options {
			parts = append(parts, o.pattern())
		}
		patterns[c.Name] = regexp.MustCompile(strings.Join(parts, "") + "$")
	}
	return patterns
})

func (o Option) pattern() string {
	before, after, _ := strings.Cut(regexp.QuoteMeta(o.Format), "%s")
	value, optional := `.+?`, "?"
	switch {
	case o.Kind == FlagOption:
		before, value = "", before
	case o.Kind == NumberOption:
		value = `\d+(?:\.\d+)?`
	case o.Choices != nil:
		values := make([]string, len(o.Choices))
		for i, c := range o.Choices {
			values[i] = regexp.QuoteMeta(c.Value)
		}
		value = strings.Join(values, "|")
	case after != "":
		value = `\S+`
	case before == "":
		optional = "??" // free text takes only what no other option does
	}
	if o.Required {
		optional = ""
	}
	return "(?: " + before + "(" + value + ")" + after + ")" + optional
}
