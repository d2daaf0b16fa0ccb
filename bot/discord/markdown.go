package discord

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

const (
	maxSpan = 450 // before escaping, which at most doubles it
	maxLine = 1000
	// maxLinkedLine has room for the credits of every source, some of which require their link.
	maxLinkedLine = 2400
)

var (
	// live and invite find the start of what Discord acts on with no markup around it.
	live   = strings.NewReplacer("@", "@\u200b", ":/", ":/\u200b")
	invite = regexp.MustCompile(`(?i)discord(app)?\.`)
	// blockStart matches what begins a heading, a quote or a list.
	blockStart = regexp.MustCompile(`^(\d+)(\. )|^([-+#>])`)
	markup     = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "|", `\|`, "`", "\\`", "[", `\[`, "]", `\]`, "<", `\<`)
)

// defuse breaks mentions and addresses with a zero-width space.
func defuse(text string) string {
	if strings.Contains(strings.ToLower(text), "discord") { // the pattern is slow, and seldom needed
		text = invite.ReplaceAllString(text, "$0\u200b")
	}
	return live.Replace(text)
}

func escape(text string) string { return defuse(markup.Replace(text)) }

// verbatim makes text safe between backticks, where nothing can be escaped.
func verbatim(text string) string { return defuse(strings.ReplaceAll(text, "`", "ˋ")) }

// label makes one clean line of at most limit characters, for a place that shows no markdown.
func label(text string, limit int) string {
	return plaintext.Clip(strings.TrimSpace(plaintext.Clean(text)), limit)
}

// timestamp is shown in each reader's own zone: https://discord.com/developers/docs/reference#message-formatting.
func timestamp(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":f>" }

func markSpan(s message.Span, links bool) string {
	url := message.SafeURL(s.URL)
	if url != "" && s.Text == s.URL {
		return "<" + url + ">"
	}
	plain := plaintext.Clip(plaintext.Clean(s.Text), maxSpan)
	if strings.TrimSpace(plain) == "" {
		return plain
	}
	text := escape(plain)
	escaped, linked := text != plain, links && url != ""
	switch {
	case s.Code:
		text = "`" + verbatim(plain) + "`"
	case !linked:
		text = message.ReplaceMoments(text, timestamp)
	}
	switch {
	case linked && escaped: // a link's label is not safe to escape, so the link stands beside it
		text += " ([link](" + url + "))"
	case linked:
		text = "[" + text + "](" + url + ")"
	}
	if s.Bold {
		return "**" + text + "**"
	}
	return text
}

// join keeps two spans from running together into an address or new markup.
func join(a, b string) string {
	if a == "" || b == "" || strings.HasSuffix(a, " ") || b[0] == ' ' || b == ", " {
		return a + b
	}
	return a + "\u200b" + b
}

// markLine writes a line of bounded length. It gives up links first, then its last spans.
func markLine(l message.Line, links bool) string {
	var text string
	for _, s := range l {
		next := join(text, markSpan(s, links))
		size := plaintext.Length(next)
		if links && size > maxLinkedLine {
			return markLine(l, false)
		}
		if !links && size > maxLine {
			text += "…"
			break
		}
		text = next
	}
	return blockStart.ReplaceAllString(strings.TrimSpace(text), `$1\$2$3`)
}

// markBody writes the blocks and credits as pieces that must not be split: lines and whole tables.
// An empty piece parts two blocks.
func markBody(m message.Message, links bool) []string {
	var pieces []string
	add := func(prefix string, l message.Line) {
		if text := markLine(l, links); text != "" {
			pieces = append(pieces, prefix+text)
		}
	}
	for i, b := range m.Blocks {
		if i > 0 && needsGap(m.Blocks[i-1], b) {
			pieces = append(pieces, "")
		}
		add("", message.Line{{Text: b.Heading, Bold: true}})
		if b.Table != nil {
			pieces = append(pieces, "```\n"+verbatim(strings.Join(b.Table.Grid(message.PhoneWidth), "\n"))+"\n```")
		}
		for _, l := range b.Lines {
			switch {
			case b.Note:
				add(smallPrint, l)
			case b.Bullets:
				add("- ", l)
			default:
				add("", l)
			}
		}
	}
	add(smallPrint, m.Credits)
	return pieces
}

// needsGap is false after a code block, which brings its own margin, and within small print.
func needsGap(before, b message.Block) bool {
	bothNotes := before.Note && b.Note
	return before.Table == nil && !bothNotes
}
