package plaintext

import (
	"html"
	"regexp"
	"strings"
)

// markupRules take Markdown, HTML and footnote marks off a table's cell, in this order.
var markupRules = []struct {
	pattern *regexp.Regexp
	keep    string
}{
	{regexp.MustCompile(`!\[[^\]]*\]\([^)]*\)`), ""},                                                              // an image
	{regexp.MustCompile(`\[([^\]]*)\]\((?:https?:|[./#]|[^\s()]*/|[^\s()]*\.md\b)(?:[^()]|\([^()]*\))*\)`), "$1"}, // a link, unlike "FLUX [dev](fast)"
	{regexp.MustCompile(`(?i)<sup\b[^>]*>.*?</sup>`), ""},
	{regexp.MustCompile(`(?i)<br\s*/?>`), " "},
	{regexp.MustCompile(`(?i)</?(?:a|b|i|u|p|em|strong|span|div|code|tt|img|font|small|sub|mark|ins|nobr)(?:\s[^>]*)?/?>`), ""},
	{regexp.MustCompile(`^\[([^\]]{3,})\]\[[^\]]*\]`), "$1"}, // a link by reference
	{regexp.MustCompile(`\[(?:\^[^\]]*|\d{1,2}(?:, ?\d{1,2})*|[a-z]|note \d+)\]`), ""},
	{regexp.MustCompile(`\\?[*†‡§\x60]`), ""},
	{regexp.MustCompile(`(?:\(\d{1,2}\)|\^\d{1,2}|[⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾]+(?:,[⁰¹²³⁴⁵⁶⁷⁸⁹]+)*)(\s|$)`), "$1"},
	{regexp.MustCompile(`^_{1,2}(.+?)_{1,2}\s*$`), "$1"},
	{regexp.MustCompile(`\\([_|\[\]()#-])`), "$1"},
}

// WithoutMarkup gives what a table's cell says without its links, emphasis, HTML and footnote marks:
// "gpt-5" for "**gpt-5** [1]".
func WithoutMarkup(cell string) string {
	if !mayHaveMarkup(cell) {
		return cell
	}
	for _, rule := range markupRules {
		cell = rule.pattern.ReplaceAllString(cell, rule.keep)
	}
	return strings.Join(strings.Fields(html.UnescapeString(cell)), " ")
}

var bracketedDigits = regexp.MustCompile(`\(\d{1,2}\)`)

// mayHaveMarkup spares nearly every name the rules.
func mayHaveMarkup(cell string) bool {
	if strings.HasPrefix(cell, "_") || strings.ContainsAny(cell, "[<&*`^\\†‡§⁰¹²³⁴⁵⁶⁷⁸⁹") {
		return true
	}
	return strings.Contains(cell, "(") && bracketedDigits.MatchString(cell)
}
