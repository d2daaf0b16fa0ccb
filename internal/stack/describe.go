package stack

import (
	"fmt"
	"strings"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

// Describe writes rules as a phrase: "only models from Anthropic, only on Bedrock; never GPT-5".
func (c Catalogue) Describe(r bench.Rules) string {
	var parts []string
	add := func(format string, items []string) {
		if len(items) > 0 {
			parts = append(parts, fmt.Sprintf(format, message.List(items)))
		}
	}
	if r.Open {
		parts = append(parts, "only open weights")
	}
	add("only models from %s", each(r.Labs, c.labName))
	add("only sold by %s", each(r.Sellers, names.SellerName))
	add("no models from %s", each(r.NeverLabs, c.labName))
	add("never %s", each(r.NeverModels, c.modelName))
	add("needs %s", r.Needs.Names())
	return strings.Join(parts, "; ")
}

// Mention is the line with which advice says that it obeys some rules. It is nil if there are none.
func (c Catalogue) Mention(r bench.Rules) message.Line {
	if r.IsZero() {
		return nil
	}
	return message.Textf("Within this channel's rules: %s.", c.Describe(r))
}

func each(ids []string, name func(string) string) []string {
	named := make([]string, len(ids))
	for i, id := range ids {
		named[i] = name(id)
	}
	return named
}

func (c Catalogue) labName(id string) string {
	for _, m := range c.Snapshot.Models {
		if m.Lab.ID == id {
			return m.Lab.Name
		}
	}
	return id
}

func (c Catalogue) modelName(id string) string {
	if m := c.Snapshot.Model(id); m != nil {
		return m.Name
	}
	return id
}

// AllowsAny reports whether advice has any model to suggest under some rules.
func (c Catalogue) AllowsAny(r bench.Rules) bool {
	return len(advice.Pick(c.Snapshot, advice.Limits{}.Obeying(r))) > 0
}
