package slack

import (
	"encoding/json"
	"regexp"
	"strings"

	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// joiner is invisible, but splits whatever Slack would otherwise recognise.
const joiner = "\u2060"

var (
	linkDefuser = strings.NewReplacer("<!", "<"+joiner+"!", "<#", "<"+joiner+"#", "<@", "<"+joiner+"@", "://", ":"+joiner+"//", "www.", "www"+joiner+".")
	atWord      = regexp.MustCompile(`@[A-Za-z]*`)

	// mrkdwn has escapes for three characters only, so its style marks become look-alikes.
	// https://docs.slack.dev/messaging/formatting-message-text#escaping
	escaper    = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "*", "∗", "~", "∼", "`", "ˋ")
	underscore = regexp.MustCompile(`\b_+|_+\b`) // one inside a word is not a style mark
	emoji      = regexp.MustCompile(`:([a-z][\w+-]*:)`)
	domain     = regexp.MustCompile(`\.(\pL\pL)`)
)

// defuse keeps clients and notifications from finding mentions and addresses in literal text. Of
// bare names only those that reach everybody notify, so "/invite @benchwatch" can be pasted.
func defuse(s string) string {
	return atWord.ReplaceAllStringFunc(linkDefuser.Replace(s), func(name string) string {
		for _, broadcast := range []string{"@here", "@channel", "@everyone"} {
			if strings.HasPrefix(broadcast, strings.ToLower(name)) { // the next span may complete it
				return "@" + joiner + name[1:]
			}
		}
		return name
	})
}

// literal prepares one line of text for a rich text or plain text element.
func literal(s string, limit int) string {
	return plaintext.Clip(defuse(plaintext.Clean(s)), limit)
}

// escapeLabel prepares text for the label of a mrkdwn link.
func escapeLabel(s string) string {
	s = escaper.Replace(defuse(s))
	if !strings.Contains(s, "_") {
		return s
	}
	return underscore.ReplaceAllStringFunc(s, func(run string) string { return strings.Repeat("ˍ", len(run)) })
}

// escape prepares text for mrkdwn, where a bare domain name would become a link, and the middle of
// "llama:free:" a picture.
func escape(s string) string {
	return emoji.ReplaceAllString(domain.ReplaceAllString(escapeLabel(s), "."+joiner+"$1"), ":"+joiner+"$1")
}

// escapeWithin escapes as much of s as stays within limit afterwards.
func escapeWithin(s string, limit int) string {
	for keep := limit; ; keep = keep * 3 / 4 {
		if out := escape(plaintext.Clip(s, keep)); size(out) <= limit {
			return out
		}
	}
}

// markup writes a line in mrkdwn. One that would pass limit loses its styles and links, then its end.
func markup(line message.Line, limit int) string {
	var b strings.Builder
	for _, s := range line {
		b.WriteString(markupSpan(s))
	}
	if size(b.String()) > limit {
		return escapeWithin(plaintext.Clean(line.String()), limit)
	}
	return b.String()
}

func markupSpan(s message.Span) string {
	text := plaintext.Clip(plaintext.Clean(s.Text), maxSpan)
	word := strings.TrimSpace(text)
	if word == "" {
		return text
	}
	before, after, _ := strings.Cut(text, word) // a style mark must touch its word
	switch url := message.SafeURL(s.URL); {
	case url != "":
		word = "<" + strings.ReplaceAll(url, "&", "&amp;") + "|" + escapeLabel(word) + ">"
	case s.Code:
		word = "`" + escape(word) + "`"
	default:
		word = escape(word)
	}
	if s.Bold {
		word = "*" + word + "*"
	}
	return before + word + after
}

// size measures a value as it is sent, which is never less than Slack can count in it.
func size(v any) int { return plaintext.Length(string(encode(v))) }

func encode(v any) []byte {
	data, _ := json.Marshal(v) // strings, numbers and structs of them always encode
	return data
}
