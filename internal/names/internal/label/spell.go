package label

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxID is the length of the longest id.
const MaxID = 64

// Slug is the name as an id.
func (l *Label) Slug() string {
	var b strings.Builder
	for i, w := range l.Name {
		if w.Kind == Active {
			continue
		}
		if l.joint(i) != "" {
			b.WriteByte('-')
		}
		if w.prefixed {
			b.WriteByte('v')
		}
		if l.Family != nil && l.Family.versioned {
			b.WriteString(w.Value())
		} else {
			b.WriteString(w.Text)
		}
	}
	return Slugify(b.String())
}

// Title is the name as it is shown, in the label's own capitals where it has any.
func (l *Label) Title() string {
	var b strings.Builder
	for i, w := range l.Name[:len(l.Name)-l.setUpWords] {
		b.WriteString(l.joint(i))
		if w.prefixed {
			b.WriteByte('V')
		}
		first, n := utf8.DecodeRuneInString(w.raw)
		switch {
		case w.Kind == Number, w.Text == "o" && w.glued, w.Text == "n" && w.glued:
			b.WriteString(w.Text)
		case w.Kind != Text:
			b.WriteString(strings.ReplaceAll(strings.ToUpper(w.Text), "X", "x"))
		case i == 0 && l.Family != nil, w.raw != strings.ToLower(w.raw):
			b.WriteString(w.raw)
		case acronyms[w.Text], len(w.Text) <= 4 && !strings.ContainsAny(w.Text, "aeiouy") && first < utf8.RuneSelf:
			b.WriteString(strings.ToUpper(w.Text))
		default:
			b.WriteString(string(unicode.ToUpper(first)) + w.raw[n:])
		}
	}
	if l.SetUp != "" {
		b.WriteString(" (" + l.SetUp + ")")
	}
	return b.String()
}

// Compare orders the spellings of a name, so that a choice among them owes nothing to chance. The
// fuller comes first ("30B A3B" before "30B"), then the one with its version first, then capitals.
func Compare(a, b *Label) int {
	if a == b {
		return 0
	}
	return cmp.Or(len(b.Name)-len(a.Name), slices.CompareFunc(a.Name, b.Name, func(x, y Word) int {
		if x == y {
			return 0
		}
		return cmp.Or(strings.Compare(x.Text, y.Text), strings.Compare(x.raw, y.raw), cmp.Compare(x.after, y.after), falseFirst(x.glued, y.glued), falseFirst(x.prefixed, y.prefixed))
	}))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// joint is what stands before the i-th word of the name.
func (l *Label) joint(i int) string {
	if i == 0 {
		return ""
	}
	w, last := l.Name[i], l.Name[i-1]
	short := func(w Word) bool { return w.Kind == Text && len(w.Text) <= 2 }
	switch {
	case i == 1 && w.Kind == Number && l.Family != nil && l.Family.versioned:
		return l.Family.joint
	case w.glued && short(last), w.glued && short(w):
		return "" // k2, 4o
	case i == 1 && len(last.Text) == 1 && w.Kind == Text && !w.glued && strings.IndexByte("-.", w.after) >= 0:
		return string(w.after) // K-EXAONE
	}
	return " "
}

// Slugify reduces any text to an id. Where that loses letters, a hash of the text stands for them.
func Slugify(text string) string {
	slug, lossy := make([]byte, 0, MaxID), false
	for _, r := range norm.NFD.String(strings.ToLower(text[:min(len(text), maxLength)])) {
		open := len(slug) > 0 && slug[len(slug)-1] != '-' && slug[len(slug)-1] != '.'
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9', r == '.' && open:
			slug = append(slug, byte(r))
		case !unicode.IsMark(r):
			lossy = lossy || unicode.IsLetter(r) || unicode.IsNumber(r)
			if open {
				slug = append(slug, '-')
			}
		}
	}
	id := strings.TrimRight(string(slug), "-.")
	switch {
	case id == "":
		return Suffixed("model", Hash(text))
	case lossy, len(id) > MaxID, len(text) > maxLength:
		return Suffixed(id, Hash(text))
	}
	return id
}

// Suffixed appends to an id, and shortens it to make room.
func Suffixed(id, suffix string) string {
	return strings.TrimRight(id[:min(len(id), MaxID-len(suffix)-1)], "-.") + "-" + suffix
}

// Hash is eight letters that stand for the text. Digits could read as a version or a date.
func Hash(text string) string {
	h := fnv.New64a()
	h.Write([]byte(text))
	sum := h.Sum(nil)
	for i, b := range sum {
		sum[i] = 'a' + b%26
	}
	return string(sum)
}
