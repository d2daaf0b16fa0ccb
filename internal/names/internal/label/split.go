package label

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"benchwatch/internal/plaintext"
)

// maxLength is the most bytes in a label that the rules read. Real ones stay under 120.
const maxLength = 256

// parts are the regions of a label: "path/body_suffix:tag (aside)".
type parts struct {
	path   []string
	body   string
	suffix string // Epoch's effort or budget
	tags   []string
	asides []string
}

const fineTuneTag = "fine-tune"

var shorthand = strings.NewReplacer(" w/o ", ", without ", " w/ ", ", with ", "(w/o ", "(without ", "(w/ ", "(with ")

func split(text string) parts {
	var p parts
	if strings.Contains(text, "w/") {
		text = shorthand.Replace(text)
	}
	text = strings.TrimSpace(p.cutAsides(text))
	if vendor, rest, ok := strings.Cut(text, ": "); ok {
		text = vendor + "/" + rest
	}
	if i := strings.LastIndexByte(strings.TrimRight(text, "/"), '/'); i >= 0 {
		p.path, text = strings.Split(text[:i], "/"), text[i+1:]
	}
	if rest, ok := strings.CutPrefix(text, "ft:"); ok {
		p.tags, text = append(p.tags, fineTuneTag), rest
	}
	p.body = p.cutSuffix(p.cutTags(text))
	return p
}

// cutAsides takes what stands in brackets or after a comma.
func (p *parts) cutAsides(text string) string {
	for {
		open := strings.IndexAny(text, "([")
		if open < 0 {
			break
		}
		inner, rest := text[open+1:], ""
		if end := strings.IndexAny(inner, ")]"); end >= 0 {
			inner, rest = inner[:end], inner[end+1:]
		}
		if text[open] == '[' && !strings.ContainsAny(inner, " -") {
			text = text[:open] + " " + inner + " " + rest // FLUX.2 [dev]
			continue
		}
		p.asides = append(p.asides, strings.Split(inner, ",")...)
		text = text[:open] + " " + rest
	}
	if head, rest, ok := strings.Cut(text, ","); ok {
		p.asides = append(p.asides, strings.Split(rest, ",")...)
		return head
	}
	return text
}

// cutTags takes ":free" and "@eu", and drops Bedrock's revision, "-v1:0".
func (p *parts) cutTags(text string) string {
	i := strings.IndexAny(text, ":@")
	if i <= 0 || strings.Contains(text[i:], " ") {
		return text
	}
	head, tags := text[:i], text[i+1:]
	if len(tags) == 1 && isDigit(tags[0]) && isDigit(head[i-1]) {
		if dash := strings.LastIndexByte(head, '-'); tags == "0" && dash >= max(i-len("-v1"), 1) {
			return head[:dash]
		}
		return head + "." + tags // claude-v2:1
	}
	p.tags = append(p.tags, strings.FieldsFunc(tags, func(r rune) bool { return r == ':' || r == '@' })...)
	return head
}

// cutSuffix takes an effort or budget after the only underscore, which leaves no doubt about "_max".
func (p *parts) cutSuffix(text string) string {
	head, suffix, _ := strings.Cut(text, "_")
	if suffix == "promax" {
		head, suffix = head+"-pro", "max"
	}
	isSetting := func(w Word) bool { return w.Kind == tokens || efforts[w.Text] != "" }
	if words := lex(suffix); len(words) == 1 && isSetting(words[0]) {
		p.suffix = suffix
		return head
	}
	return text
}

// normalise drops markup, and folds wide and decorated characters into plain ones. A label that is too
// long is replaced by its slug, whose hash keeps it apart from others that begin alike.
func normalise(text string) string {
	text = cmp.Or(plaintext.WithoutMarkup(text), text)
	if len(text) > maxLength {
		return Slugify(text)
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return norm.NFKC.String(plaintext.Clean(text))
	}
	return text
}
