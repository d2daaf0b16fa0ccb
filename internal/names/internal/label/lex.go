package label

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// lengths are the amounts of tokens that labels write in full: "llama3-70b-8192". None could be a date.
var lengths = set(`4096 8192 16000 16384 32000 32768 40960 64000 65536 128000 131072 262144`)

// usualWords is room for the words of nearly every label.
const usualWords = 12

// lex cuts text into runs of letters and numbers.
func lex(text string) []Word { return lexInto(nil, text) }

// lexInto is lex with a buffer, which a caller that keeps few of the words can have on its stack.
func lexInto(words []Word, text string) []Word {
	glued, after := false, byte(0)
	for text != "" {
		n, kind := letters(text), Text
		if isDigit(text[0]) {
			n, kind = number(text), Number
		}
		if n == 0 {
			if text[0] == '+' {
				words = append(words, Word{Text: "plus", raw: "plus"})
			}
			_, n = utf8.DecodeRuneInString(text)
			text, glued, after = text[n:], false, text[0]
			continue
		}
		w := Word{Text: strings.ToLower(text[:n]), Kind: kind, raw: text[:n], glued: glued, after: after}
		if kind == Number {
			w.Text = strings.ReplaceAll(w.Text, "p", ".")
			if n > 3 && len(words) > 1 && !glued && lengths[w.Text] {
				w.Kind = tokens
			}
		}
		words = push(words, w)
		text, glued = text[n:], true
	}
	return words
}

func letters(text string) int {
	for i, r := range text {
		if 'a' <= r && r <= 'z' {
			continue
		}
		accent := r >= utf8.RuneSelf && unicode.IsMark(r)
		if !unicode.IsLetter(r) && !accent {
			return i
		}
	}
	return len(text)
}

// number measures digits with their points, which some hosts write as "p".
func number(text string) int {
	n := 0
	for n < len(text) {
		mark := text[n] == '.' || text[n] == 'p'
		point := mark && n+1 < len(text) && isDigit(text[n+1])
		if !point && !isDigit(text[n]) {
			break
		}
		n++
	}
	return n
}

// push appends a word, or fuses it with those before it into a size, a version or the like.
func push(words []Word, w Word) []Word {
	if len(words) == 0 {
		return append(words, w)
	}
	before, last := words[:len(words)-1], words[len(words)-1]
	fuse := func(kind Kind) Word {
		return Word{Text: last.Text + w.Text, Kind: kind, raw: last.raw + w.raw, glued: last.glued}
	}
	gradeLetter := len(w.Text) == 1 || w.Text == "xs"
	switch {
	case last.Kind == quantised && last.Text[0] == 'w' && w.glued:
		return append(before, fuse(quantised)) // w4a16
	case last.Kind == quantised && gradeLetter && last.Text[0] != 'f' && last.Text[0] != 'b':
		return words // the tail of "Q4_K_M"
	case !w.glued:
		return append(words, w)
	case last.Kind == Number && w.Kind == Text:
		if kind, ok := unit(last.Text, w.Text); ok {
			return push(before, fuse(kind))
		}
	case last.Text == "v" && w.Kind == Number:
		w.prefixed, w.glued = true, false
		return append(before, w)
	case w.Kind == Number && isPrecision(before, last.Text, w.Text):
		return append(before, fuse(quantised))
	case last.Text == "a" && w.Kind == Size:
		if hasKind(before, Size) {
			return append(before, fuse(Active))
		}
		return append(before, fuse(Size))
	case last.Text == "e" && w.Kind == Size, last.Kind == Number && w.Kind == Size:
		return append(before, fuse(Size))
	case last.Text == "x" && last.glued && w.Kind == Size:
		return push(before, fuse(Size)) // 8x7b
	}
	return append(words, w)
}

// isPrecision reports whether letters and a number are a quantisation. A single letter may also begin a name: "Q3".
func isPrecision(before []Word, letters, bits string) bool {
	switch letters {
	case "q":
		return bits >= "4" || hasKind(before, Size)
	case "f":
		return slices.Contains([]string{"16", "32"}, bits) && hasKind(before, Size)
	case "w":
		return slices.Contains([]string{"4", "8"}, bits) && len(before) > 1
	}
	return precisions[letters]
}

func unit(number, suffix string) (Kind, bool) {
	switch suffix {
	case "b", "t":
		return Size, true
	case "m":
		if len(number) == 1 {
			return tokens, true
		}
		return Size, true
	case "k":
		return tokens, true
	case "e":
		return Active, true
	case "bit":
		return quantised, true
	}
	return Text, false
}

// joinVersions restores the points of "4-5" and "2-4t".
func joinVersions(words []Word) []Word {
	short := func(w Word) bool { return w.Kind == Number && len(w.Text) <= 2 }
	out := words[:0]
	for i := 0; i < len(words); i++ {
		w := words[i]
		for joinable := short(w); joinable && i+1 < len(words); i++ {
			next := words[i+1]
			padded := len(next.Text) == 2 && next.Text[0] == '0'
			if !short(next) || next.prefixed || padded {
				break
			}
			if strings.Contains(w.Text, ".") && i+2 < len(words) && words[i+2].Kind == Size {
				words[i+2].Text = next.Text + "." + words[i+2].Text
				joinable = false
				continue
			}
			w.Text += "." + next.Text
		}
		out = append(out, w)
	}
	return out
}
