package stack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
)

// maxRules keeps a channel's rules to a few lines.
const maxRules = 40

// TypedRules are a change to some rules, in a person's words.
type TypedRules struct {
	Only    []string // labs or sellers, or "open"; with Labs and Sellers they replace the old ones
	Labs    []string
	Sellers []string
	Never   []string // models or labs
	Needs   []string
	Drop    []string // anything that a rule names
}

// RuleError says which word of a rule is not known.
type RuleError struct {
	Reason  string         // a sentence
	Choices []*bench.Model // that the word may mean
}

func (e *RuleError) Error() string { return e.Reason }

func unknown(word, format string, args ...any) *RuleError {
	return &RuleError{Reason: fmt.Sprintf("“%s” ", plaintext.Clip(word, 60)) + fmt.Sprintf(format, args...)}
}

// Apply reads typed rules into the old ones.
func (c Catalogue) Apply(old bench.Rules, typed TypedRules) (bench.Rules, error) {
	r := old
	if len(typed.Only)+len(typed.Labs)+len(typed.Sellers) > 0 {
		r.Labs, r.Sellers, r.Open = nil, nil, false
	}
	for _, step := range c.steps(typed, &r) {
		for _, word := range step.words {
			if err := step.apply(&r, word); err != nil {
				return old, err
			}
		}
	}
	if len(r.Labs)+len(r.Sellers)+len(r.NeverLabs)+len(r.NeverModels) > maxRules {
		return old, &RuleError{Reason: fmt.Sprintf("Rules can name %d labs, sellers and models. Name the labs that are allowed instead.", maxRules)}
	}
	return r, nil
}

// FromConfig reads the rules of a webhook. A word that is not known today still binds, since its model may
// not be out yet, and is returned among the doubts.
func (c Catalogue) FromConfig(typed TypedRules) (r bench.Rules, doubts []error) {
	for _, step := range c.steps(typed, &r) {
		for _, word := range step.words {
			err := step.apply(&r, word)
			if err == nil {
				continue
			}
			doubts = append(doubts, err)
			if step.list != nil {
				*step.list = with(*step.list, slug(word))
			}
		}
	}
	return r, doubts
}

// ruleStep is one kind of rule, with the words that were typed for it.
type ruleStep struct {
	words []string
	apply func(*bench.Rules, string) error
	list  *[]string // where a word that is not known goes, or nil
}

func (c Catalogue) steps(typed TypedRules, r *bench.Rules) []ruleStep {
	return []ruleStep{
		{typed.Only, c.only, &r.Labs}, {typed.Labs, c.onlyLab, &r.Labs}, {typed.Sellers, c.onlySeller, &r.Sellers},
		{typed.Never, c.never, &r.NeverModels}, {typed.Needs, needs, nil}, {typed.Drop, c.drop, nil},
	}
}

func slug(word string) string { return strings.ToLower(strings.ReplaceAll(word, " ", "-")) }

func with(ids []string, id string) []string { return append(without(ids, id), id) }

func without(ids []string, id string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(other string) bool { return other == id })
}

// lab finds the maker of some scored model by its own name. "Bedrock" is thus a seller, and not Amazon.
func (c Catalogue) lab(word string) (id string, ok bool) {
	folded := plaintext.Fold(word)
	seller, _ := c.Offers.Seller(word)
	alias := ""
	if seller == "" {
		alias = names.LabOf(word).ID
	}
	for _, m := range c.Snapshot.Models {
		if m.Lab.ID == "" || len(m.Configurations) == 0 {
			continue
		}
		if m.Lab.ID == alias || plaintext.Fold(m.Lab.ID) == folded || plaintext.Fold(m.Lab.Name) == folded {
			return m.Lab.ID, true
		}
	}
	return "", false
}

func isOpen(word string) bool {
	return slices.Contains([]string{"open", "openweight", "openweights", "opensource", "openmodels"}, plaintext.Fold(word))
}

func (c Catalogue) only(r *bench.Rules, word string) error {
	if isOpen(word) {
		r.Open = true
		return nil
	}
	if _, isLab := c.lab(word); isLab {
		return c.onlyLab(r, word)
	}
	if seller, _ := c.Offers.Seller(word); seller != "" {
		return c.onlySeller(r, word)
	}
	// "openai anthropic" needs no comma.
	words := strings.Fields(word)
	if len(words) < 2 {
		return unknown(word, "is no lab or seller that I know.")
	}
	for _, one := range words {
		if err := c.only(r, one); err != nil {
			return err
		}
	}
	return nil
}

func (c Catalogue) onlyLab(r *bench.Rules, word string) error {
	lab, ok := c.lab(word)
	if !ok {
		return unknown(word, "is no lab that I know.")
	}
	r.Labs, r.NeverLabs = with(r.Labs, lab), without(r.NeverLabs, lab)
	return nil
}

func (c Catalogue) onlySeller(r *bench.Rules, word string) error {
	seller, _ := c.Offers.Seller(word)
	if seller == "" {
		return unknown(word, "is no seller that I know.")
	}
	r.Sellers = with(r.Sellers, seller)
	return nil
}

func (c Catalogue) never(r *bench.Rules, word string) error {
	if lab, ok := c.lab(word); ok {
		r.NeverLabs = with(r.NeverLabs, lab)
		return nil
	}
	if seller, _ := c.Offers.Seller(word); seller != "" {
		return unknown(word, "is a seller: name the sellers that are allowed instead.")
	}
	found := c.Offers.Find(bench.OfferKey{ID: word})
	if found.Model == nil {
		err := unknown(word, "is not one model or lab that I know.")
		err.Choices = found.Choices
		return err
	}
	r.NeverModels = with(r.NeverModels, found.Model.ID)
	return nil
}

func needs(r *bench.Rules, word string) error {
	if f := bench.FeatureNamed(word); f != 0 {
		r.Needs |= f
		return nil
	}
	for one := range strings.FieldsSeq(word) {
		if bench.FeatureNamed(one) == 0 {
			return unknown(one, "is no feature. The features are %s.", message.List(bench.AllFeatures.Names()))
		}
		r.Needs |= bench.FeatureNamed(one)
	}
	return nil
}

// drop takes away the rule that names something, which may since have left the catalogues.
func (c Catalogue) drop(r *bench.Rules, word string) error {
	before := r.Key()
	typed := slug(word)
	lab, _ := c.lab(word)
	seller, _ := c.Offers.Seller(word)
	m := c.Offers.Find(bench.OfferKey{ID: word}).Model
	known := lab+seller != "" || m != nil || bench.FeatureNamed(word) != 0 || isOpen(word)
	lab, seller = cmp.Or(lab, typed), cmp.Or(seller, typed)
	r.Labs, r.NeverLabs, r.Sellers = without(r.Labs, lab), without(r.NeverLabs, lab), without(r.Sellers, seller)
	r.NeverModels = without(r.NeverModels, typed)
	r.Needs &^= bench.FeatureNamed(word)
	r.Open = r.Open && !isOpen(word)
	if m != nil && r.Key() == before {
		r.NeverModels = without(r.NeverModels, m.ID)
	}
	if r.Key() == before && !known {
		return unknown(word, "is in none of the rules.")
	}
	return nil
}
