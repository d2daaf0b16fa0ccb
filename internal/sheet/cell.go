package sheet

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"benchwatch/internal/plaintext"
)

var (
	// colourCode is what a terminal's output leaves in a file.
	colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")
	absent     = regexp.MustCompile(`(?i)^([-–—?]*|#?n/?a|nan|null|tbd|pending)$`)
)

// Tidy drops what cannot be seen in a cell.
func Tidy(cell string) string {
	cell = plaintext.Clean(colourCode.ReplaceAllLiteralString(cell, ""))
	return norm.NFC.String(strings.Join(strings.Fields(cell), " "))
}

// Fold is the form in which column names, and the words in cells, are compared.
func Fold(text string) string {
	return strings.TrimSuffix(strings.ToLower(norm.NFKC.String(Tidy(text))), ".")
}

// Index finds a column by its name, or gives -1.
func Index(header []string, name string) int {
	name = Fold(name)
	return slices.IndexFunc(header, func(other string) bool { return Fold(other) == name })
}

// IsAbsent reports whether a tidy cell is what people and programs write for "no value".
func IsAbsent(cell string) bool { return absent.MatchString(cell) }

func allBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}
