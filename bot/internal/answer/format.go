package answer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// some writes a number, or nothing if it is absent.
func some(n bench.Num, format func(float64) string) string {
	if !n.OK {
		return ""
	}
	return format(n.V)
}

// aboveZero is a figure of which zero means none.
func aboveZero(v float64) bench.Num { return bench.Num{V: v, OK: v > 0} }

func percent(share float64) string { return message.Whole(100*share) + "%" }

func band(low, high float64) string { return message.Whole(low) + "–" + message.Whole(high) }

func seconds(v float64) string {
	if v < 10 {
		return message.Tenths(v) + " s"
	}
	return message.Whole(v) + " s"
}

// positive writes a rank or count, of which zero means none.
func positive(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// around puts words around a figure, unless it is absent.
func around(before, figure, after string) string {
	if figure == "" {
		return ""
	}
	return before + figure + after
}

// dotted joins the parts that are not empty.
func dotted(parts ...string) string { return strings.Join(command.Filled(parts), " · ") }

// Labelled makes a line that opens with a bold label, or no line if there is nothing to say.
func Labelled(label, text string) message.Line {
	if text == "" {
		return nil
	}
	return message.Line{{Text: label, Bold: true}, {Text: " " + text}}
}

// labelledCode is Labelled for text that a reader may copy.
func labelledCode(label, code string) message.Line {
	if code == "" {
		return nil
	}
	return message.Line{{Text: label, Bold: true}, {Text: " "}, {Text: code, Code: true}}
}

// Sentence makes a sentence of an error that was worded for users.
func Sentence(err error) string { return message.Capital(strings.TrimSuffix(err.Error(), ".")) + "." }

// tokenLimit writes a number of tokens, of which zero means unknown.
func tokenLimit(n int) string {
	if n <= 0 {
		return ""
	}
	return message.Tokens(n)
}

func categoryName(c bench.Category) string { return strings.ReplaceAll(string(c), "-", " ") }

// inCategory follows a word, and is "" for no category.
func inCategory(c bench.Category) string { return around(" in ", categoryName(c), "") }

func effortName(c *bench.Configuration) string {
	if c.Effort == bench.EffortDefault {
		return ""
	}
	return string(c.Effort)
}

// priceMarks are the caveats on a price.
func priceMarks(p *bench.Price) leaderboard.Marks { return leaderboard.Evidence{Price: p}.Marks(nil) }

// blended is the model's 3:1 price.
func blended(m *bench.Model) bench.Num { return leaderboard.Price.Of(&bench.Configuration{Model: m}) }

// A configRef names a configuration in JSON.
type configRef struct {
	Model  string       `json:"model"`
	Name   string       `json:"name"`
	Effort bench.Effort `json:"effort"`
}

func refer(c *bench.Configuration) configRef { return configRef{c.Model.ID, c.Model.Name, c.Effort} }

// Filled leaves out the lines that are empty.
func Filled(lines ...message.Line) []message.Line {
	return slices.DeleteFunc(lines, func(l message.Line) bool { return len(l) == 0 })
}

// lead makes the sentence that opens an answer: whom it is about, in bold, and what is said of them.
func lead(who, format string, args ...any) message.Line {
	return Labelled(who, fmt.Sprintf(format, args...))
}

func firstOr[T any](items []T, otherwise T) T {
	if len(items) == 0 {
		return otherwise
	}
	return items[0]
}

func openWeights(open bool) string {
	if open {
		return "open weights"
	}
	return ""
}
