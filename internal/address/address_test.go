package address

import (
	"regexp"
	"testing"
)

func TestOnlyAWholeWebAddressIsValid(t *testing.T) {
	for text, want := range map[string][2]bool{ // to fetch, to show
		"https://example.com/a?b#c": {true, true},
		"HTTP://example.com":        {true, true},
		"https://me:pw@example.com": {true, false},
		"example.com/a":             {},
		"https:///a":                {},
		"ftp://example.com":         {},
		"javascript:alert(1)":       {},
		"https://example.com/%zz":   {},
	} {
		_, link := ParseLink(text)
		if got := [2]bool{Valid(text), link}; got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestRedactionKeepsOnlySchemeAndHost(t *testing.T) {
	for text, want := range map[string]string{
		"https://me:pw@example.com:8443/s?s#s":      "https://example.com:8443",
		`Get "https://example.com/a b?s": EOF`:      "Get https://example.com: EOF",
		`bad Location "/%zz?s": invalid "%zz"`:      `bad Location [address]: invalid "%zz"`,
		"see http://a.example/s and wss://b/?s now": "see http://a.example and wss://b now",
		"https://example.com/%zz?s":                 "[address]",
		`no column "Score"`:                         `no column "Score"`,
	} {
		if got := RedactText(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestAnAliasTellsAddressesApartButNotPasswords(t *testing.T) {
	alias := Alias("https://me:pw@example.com/a?b#c")
	if !regexp.MustCompile(`^https://example\.com/#[0-9a-f]{8}$`).MatchString(alias) {
		t.Errorf("got %s", alias)
	}
	if alias != Alias("https://example.com/a?b") || alias == Alias("https://example.com/a?c") {
		t.Error("an alias must depend on path and query alone")
	}
}
