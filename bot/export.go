package bot

import (
	"regexp"
	"slices"
	"strings"

	"benchwatch/bot/internal/answer"
	"benchwatch/internal/message"
)

var formatWords = regexp.MustCompile(`(?i)\s+(?:(?:as|in|to)\s+(?:an?\s+)?|(?:--)?format[:= ]\s*|--)?(?:(csv)|markdown|md)(?:\s+(?:table|file|format))?(?:\s+please)?[\s?!.]*$`)

// cutFormat takes "as csv" or "as markdown" off the end of a text.
func cutFormat(text string) (rest string, format message.Format) {
	at := formatWords.FindStringSubmatchIndex(text)
	if at == nil {
		return text, ""
	}
	if isCSV := at[2] >= 0; isCSV {
		return text[:at[0]], message.CSV
	}
	return text[:at[0]], message.Markdown
}

// export puts an answer's tables in its place, as text to copy.
func export(reply Reply, format message.Format) Reply {
	if reply.Failed || reply.Announce {
		return reply
	}
	reply.Export = reply.Message.Export(format)
	if reply.Export == "" {
		reply.Blocks = append(reply.Blocks, note(message.Textf("This answer has no table to write as %s.", format)))
		return reply
	}
	var text message.Block
	for line := range strings.SplitSeq(strings.TrimSpace(reply.Export), "\n") {
		text.Lines = append(text.Lines, message.Line{{Text: line, Code: line != ""}})
	}
	reply.Blocks = append(slices.DeleteFunc(reply.Blocks, func(b message.Block) bool { return !isReadAs(b) }), text)
	reply.Chart = nil
	reply.Buttons = slices.DeleteFunc(reply.Buttons, func(b message.Button) bool { return !strings.Contains(b.Command, " page ") })
	return reply.qualified("as " + string(format))
}

func isReadAs(b message.Block) bool {
	return b.Note && len(b.Lines) == 1 && strings.HasPrefix(b.Lines[0].String(), readAsLabel)
}

// qualified adds words to the reply's command, and to the buttons that run the same one.
func (r Reply) qualified(words string) Reply {
	name, _, _ := strings.Cut(r.Command, " ")
	r.Command += " " + words
	r.Share = shareable(r.Command)
	var buttons []message.Button
	for _, b := range r.Buttons {
		if first, _, _ := strings.Cut(b.Command, " "); first == name {
			buttons = answer.AddButton(buttons, b.Label, b.Command+" "+words)
		} else {
			buttons = append(buttons, b)
		}
	}
	r.Buttons = buttons
	return r
}
