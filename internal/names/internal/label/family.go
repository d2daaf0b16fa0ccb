package label

import (
	"slices"
	"strings"
	"unicode"

	"benchwatch/internal/plaintext"
)

// Habits are what a lab does with its names that the general rules would get wrong.
type Habits struct {
	Tiers    []string `yaml:"tiers"`    // ambiguous words and stages that are always names
	Settings []string `yaml:"settings"` // of "max" and "medium", those that are efforts
	Dated    bool     `yaml:"dated"`    // a date with no version names a model of its own
	Closed   bool     `yaml:"closed"`   // nobody else has the weights, so whatever precedes the name is a host
}

// Family is the first word of a line of models.
type Family struct {
	Habits
	Lab string

	name      string
	versioned bool   // the version follows the name...
	tierFirst bool   // ...or the tier does
	joint     string // what stands between the name and the version
	series    string // the letter before the version
}

func (f *Family) isClosed() bool { return f != nil && f.Closed }

// Grammar is what the parser knows of labs and hosts. Fill it before use; then it is safe for
// concurrent use.
type Grammar struct {
	Hosts   map[string]bool   // by Fold
	Vendors map[string]string // lab ids, by Fold of each alias
	// Implied gives the family that a first word leaves out: "opus" is "claude opus".
	Implied  map[string]string
	Families map[string]*Family
}

// AddFamily learns a family from the way that its lab writes a name, with "#" for the version and
// "*" for a tier before it: "Qwen#", "GPT-#", "Kimi K#", "Claude * #", or just "Sonar".
func (g *Grammar) AddFamily(pattern string, f Family) {
	n := letters(pattern)
	f.name = pattern[:n]
	f.joint, f.versioned = strings.CutSuffix(pattern[n:], "#")
	f.tierFirst = strings.Contains(f.joint, "*")
	if f.tierFirst {
		f.joint = " "
	}
	if len(f.joint) > 1 {
		f.joint, f.series = f.joint[:1], strings.ToLower(f.joint[1:])
	}
	g.Families[strings.ToLower(f.name)] = &f
}

// familyAt finds the family that the words begin with.
func (g *Grammar) familyAt(words []Word) *Family {
	if len(words) == 0 {
		return nil
	}
	// A name as short as "o" counts only as "o3".
	standsAlone := len(words) == 1 || !words[1].glued
	if len(words[0].Text) == 1 && standsAlone {
		return nil
	}
	if family, ok := g.Implied[words[0].Text]; ok {
		return g.Families[family]
	}
	return g.Families[words[0].Text]
}

// cutScaffold takes the side of a " + " that is no model: "OpenHands + GPT-5". Two models that work
// together are neither of them.
func (g *Grammar) cutScaffold(p *parts) {
	left, right, ok := strings.Cut(p.body, " + ")
	if !ok || strings.Contains(right, " + ") {
		return
	}
	isModel := func(text string) bool {
		words := g.trimPrefix(lex(text), &Label{})
		words = words[g.closedAt(words):]
		return g.familyAt(words) != nil && hasKind(words, Number)
	}
	switch first, second := isModel(left), isModel(right); {
	case first && !second && g.familyAt(lex(right)) == nil && !strings.ContainsFunc(right, unicode.IsDigit):
		p.body, p.asides = left, append(p.asides, right)
	case second && !first:
		p.body, p.asides = right, append(p.asides, left)
	}
}

// cutOwner moves to the path an unknown owner that is written as Bedrock and SAP do, or twice:
// "us.teapot.kettle-4", "teapot--kettle-4", "kettle-labs-kettle-4".
func (g *Grammar) cutOwner(p *parts) (path []string) {
	for {
		n := letters(p.body)
		owner, rest := p.body[:n], p.body[n:]
		name, ok := strings.CutPrefix(rest, ".")
		if !ok {
			name, ok = strings.CutPrefix(rest, "--")
		}
		if !ok {
			name, ok = strings.CutPrefix(rest, "-labs-")
			ok = ok && strings.HasPrefix(name, owner)
		}
		// A short word cannot name a model without what precedes it: "dots.ocr".
		short := n < 3 || letters(name) < 5
		needsOwner := short && !regions[owner]
		if !ok || needsOwner || name == "" || g.Families[strings.ToLower(owner)] != nil {
			return p.path
		}
		p.path, p.body = append(p.path, owner), name
	}
}

// trimPrefix drops the hosts, regions and vendors before a name: "us.anthropic.claude".
func (g *Grammar) trimPrefix(words []Word, l *Label) []Word {
	start, maker, regional := 0, "", false
	for i := 0; i < len(words); {
		if g.beginsName(words[i:], maker) {
			if _, implied := g.Implied[words[i].Text]; !implied || g.familyAt(words[start:]) != g.familyAt(words[i:]) {
				start = i
				l.AlternateOffer = l.AlternateOffer || regional
			}
		}
		prefix, n := g.prefixAt(words[i:])
		if n == 0 {
			break
		}
		if regions[prefix] {
			regional = true
		} else if !g.Hosts[prefix] {
			maker = g.Vendors[prefix]
		}
		i += n
		if start == 0 && maker != "" && g.familyAt(words) == nil && namesWithoutLab(words[i:]) && g.familyAt(words[i:]) == nil {
			start, l.Vendor = i, maker // "Sakana Namazu"
		}
	}
	return words[start:]
}

// beginsName reports whether the words begin with a family that the maker, if any, has a part in.
// "nvidia-llama-3.3-nemotron" has; "deepseek-llama-3.3" is a name of its own.
func (g *Grammar) beginsName(words []Word, maker string) bool {
	family := g.familyAt(words)
	if family == nil {
		return false
	}
	byMaker := func(w Word) bool { return g.Families[w.Text] != nil && g.Families[w.Text].Lab == maker }
	return maker == "" || family.Lab == maker || slices.ContainsFunc(words, byMaker)
}

// namesWithoutLab reports whether the words begin with one that can name a model without its lab.
func namesWithoutLab(words []Word) bool {
	return len(words) > 0 && words[0].Kind == Text && len(words[0].Text) > 4 && !words[0].glued && !words[0].Distinguishes() &&
		!builds[words[0].Text] && !offerModes[words[0].Text] && !stages[words[0].Text] && !forms[words[0].Text]
}

// prefixAt finds the longest host, region or vendor that takes no family's name with it.
func (g *Grammar) prefixAt(words []Word) (prefix string, n int) {
	joined := make([]byte, 0, 64)
	for i, w := range words[:min(len(words), 3)] {
		if n > 0 && g.Families[w.Text] != nil {
			break
		}
		joined = append(joined, w.Text...)
		if regions[string(joined)] || g.Hosts[string(joined)] || g.Vendors[string(joined)] != "" {
			prefix, n = string(joined), i+1
		}
	}
	return prefix, n
}

// closedAt is where a closed model's name begins after the name of an unknown host, or 0.
func (g *Grammar) closedAt(words []Word) int {
	if g.familyAt(words) != nil {
		return 0
	}
	i := slices.IndexFunc(words, func(w Word) bool {
		return w.Kind != Text || w.Text == "plus" || g.Families[w.Text].isClosed()
	})
	if i <= 0 || g.Families[words[i].Text] == nil || words[i].glued || hasKind(words, Size) || !hasKind(words[i:], Number) {
		return 0
	}
	return i
}

// complete adds the family's name where the label leaves it out: "Opus 5", "deepseek/r1".
func (g *Grammar) complete(words []Word, vendor string) []Word {
	if len(words) == 0 {
		return words
	}
	family := g.Implied[words[0].Text]
	seriesOnly := len(words) > 1 && words[1].glued && len(words[0].Text) == 1 && g.familyAt(words) == nil // "r1"
	lacksFamily := seriesOnly || words[0].prefixed
	if lacksFamily && g.Families[plaintext.Fold(vendor)] != nil {
		family = plaintext.Fold(vendor)
	}
	if family == "" {
		return words
	}
	return slices.Insert(words, 0, Word{Text: family, raw: family})
}

// arrange writes the name as the family's lab does.
func (f *Family) arrange(name []Word) []Word {
	name[0].raw = f.name
	at := slices.IndexFunc(name, func(w Word) bool { return w.Kind == Number })
	if at < 0 {
		return name
	}
	// Some hosts drop the point: "gpt-54", "minimax-m25".
	hasVersions := f.versioned || f.Dated
	if v := name[at].Text; len(v) == 2 && v[0] > '1' && v[1] != '0' && at <= 2 && hasVersions {
		name[at].Text = v[:1] + "." + v[1:]
	}
	if !f.versioned {
		return name
	}
	version := name[at]
	switch onlyTiers := !slices.ContainsFunc(name[1:at], func(w Word) bool { return !tiers[w.Text] }); {
	case f.tierFirst:
		if at == 1 && len(name) > 2 && tiers[name[2].Text] {
			name[1], name[2] = name[2], version
		}
	case onlyTiers && !version.prefixed, at == 1:
		copy(name[2:], name[1:at])
		version.glued, version.prefixed = f.series != "" && f.series != "v", f.series == "v"
		name[1] = version
		if version.glued {
			name = slices.Insert(name, 1, Word{Text: f.series, raw: f.series})
		}
	}
	return name
}

// Maker is the lab that the name points to, and whether the name also bears marks of having been
// tuned by somebody else.
func (g *Grammar) Maker(l *Label) (lab string, tuned bool) {
	if l.Family == nil {
		return "", false
	}
	lab = l.Family.Lab
	if l.SetUp != "" {
		return lab, true
	}
	sized := false
	for _, w := range l.Name[1:] {
		// Llama's licence makes a derived model's name begin with "Llama": "Llama-3.1-Tulu-3".
		if f := g.Families[w.Text]; f != nil && l.Name[0].Text == "llama" && len(w.Text) > 1 {
			return f.Lab, false
		}
		sized = sized || w.Kind == Size
		unknownAfterSize := sized && w.Kind == Text && !w.Distinguishes()
		tuned = tuned || tamperings[w.Text] || unknownAfterSize
	}
	return lab, tuned
}
