package scan

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// maxToken is room for an id inside an address or an ARN.
const maxToken = 300

// certainty says when a catalogue's id counts as one in a file.
type certainty uint8

const (
	// asValue is for an id that is also an ordinary word, such as "o3" or "sonar": it must be given as a model.
	asValue certainty = iota + 1
	// anywhere is for an id that can be nothing else.
	anywhere
)

func certainties(s *bench.Snapshot) map[string]certainty {
	ids := make(map[string]certainty, len(s.Offers)/2)
	for _, o := range slices.Concat(s.Offers, s.Notices) {
		ids[o.ID] = max(ids[o.ID], certaintyOf(o))
	}
	return ids
}

func certaintyOf(o *bench.SellerOffer) certainty {
	hasPath := strings.Contains(o.ID, "/")
	hasHyphen, hasDigit := strings.Contains(o.ID, "-"), strings.ContainsAny(o.ID, "0123456789")
	compound := hasHyphen || hasDigit
	prose := !o.Own && !hasPath && o.ID != strings.ToLower(o.ID) // a reseller's "GPT-5" is also how people write
	switch {
	case prose:
		return asValue
	case hasPath && compound, hasHyphen && hasDigit, hasHyphen && o.Own:
		return anywhere
	}
	return asValue
}

// inToken marks the bytes that ids are made of.
var inToken = func() (table [256]bool) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:@~") {
		table[c] = true
	}
	return table
}()

// hit is an id at an offset in a file.
type hit struct {
	offset int
	id     string
}

// searchText finds the exact ids. It looks only around hyphens, slashes and the word "model", since
// the processor finds those many times quicker than it can split a file into words.
func (s *Scanner) searchText(text []byte) []Place {
	var hits []hit
	for _, mark := range []byte("-/") {
		hits = s.aroundMark(hits, text, mark)
	}
	for _, word := range []string{"odel", "ODEL"} { // "model", "Model" and "MODEL"
		hits = s.afterWord(hits, text, []byte(word))
	}
	slices.SortFunc(hits, func(a, b hit) int { return a.offset - b.offset })
	var places []Place
	line, counted := 1, 0
	for _, h := range slices.Compact(hits) {
		line += bytes.Count(text[counted:h.offset], []byte("\n"))
		counted = h.offset
		if found := s.find(bench.OfferKey{ID: h.id}); found.Model != nil {
			places = append(places, Place{ID: h.id, Line: line, Found: found})
		}
	}
	return places
}

func (s *Scanner) aroundMark(hits []hit, text []byte, mark byte) []hit {
	for at := 0; ; {
		i := bytes.IndexByte(text[at:], mark)
		if i < 0 {
			return hits
		}
		start, end := at+i, at+i
		for start > at && inToken[text[start-1]] {
			start--
		}
		for end < len(text) && inToken[text[end]] {
			end++
		}
		if id := s.idIn(text[start:end], anywhere); id != "" {
			hits = append(hits, hit{start, id})
		}
		at = end
	}
}

// givenAs matches what stands between the word "model" and its value, or the first of its values:
// `_name": "`, `: str = "`, ` `, `s = ["`.
var givenAs = regexp.MustCompile(`^\w*["'\]]{0,2}(?:\s*(?::\s*\w+\s*=|:=|=>|==|[:=(,])\s*\[?\s*| )(["'\x60]?)`)

// afterWord finds the ids that are given as a model, on the rest of that line.
func (s *Scanner) afterWord(hits []hit, text, word []byte) []hit {
	for at := 0; ; {
		i := bytes.Index(text[at:], word)
		if i < 0 {
			return hits
		}
		at += i + len(word)
		rest, _, _ := bytes.Cut(text[at:min(len(text), at+maxToken)], []byte("\n"))
		for start := 0; start < len(rest); start++ {
			end := start
			for end < len(rest) && inToken[rest[end]] {
				end++
			}
			if id := s.idIn(rest[start:end], asValue); id != "" && isValue(rest, start, end) {
				hits = append(hits, hit{at + start, id})
			}
			start = end
		}
	}
}

// isValue reports whether a token, on the rest of a line after the word "model", is given as the model.
func isValue(rest []byte, start, end int) bool {
	given := givenAs.FindSubmatch(rest)
	if given == nil {
		return false
	}
	quoted := start > 0 && strings.IndexByte("\"'`", rest[start-1]) >= 0
	if len(given[0]) != start {
		inList := bytes.Contains(given[0], []byte("[")) && bytes.LastIndexByte(rest[:start], ']') < len(given[0])
		return quoted && inList
	}
	after := bytes.TrimSpace(rest[end:])
	endsLine := len(after) == 0 || after[0] == '#' || bytes.HasPrefix(after, []byte("--"))
	return quoted || endsLine
}

// idIn finds the id that a token is, or holds: after a seller ("azure/eu/gpt-5"), in an address
// ("…/models/gemini-2.5-pro:generateContent") or as a default ("MODEL:-gpt-5").
func (s *Scanner) idIn(token []byte, least certainty) string {
	token = bytes.Trim(token, "-./:")
	if len(token) < 2 || len(token) > maxToken {
		return ""
	}
	if s.ids[string(token)] >= least {
		return string(token)
	}
	for start := 0; start < len(token); {
		for end := len(token); end > start; end = start + bytes.LastIndexByte(token[start:end], ':') {
			if listed := s.ids[string(token[start:end])]; listed != 0 {
				if id := s.inContext(string(token[:start]), string(token[start:end]), string(token[end:]), listed >= least); id != "" {
					return id
				}
			}
		}
		next := bytes.IndexAny(token[start:], "/:")
		if next < 0 {
			break
		}
		start += next + 1
		if start < len(token) && token[start] == '-' {
			start++
		}
	}
	return ""
}

// apiPath matches what an API's address or an ARN has before a model.
var apiPath = regexp.MustCompile(`(^models|/v\d\w*/(.*/)?models|/deployments|foundation-model|inference-profile)/$`)

// inContext gives an id with the seller before it and the mode after it. It gives "" if the id is only a part of some other word.
func (s *Scanner) inContext(before, id, after string, sure bool) string {
	mode := bench.OfferMode(strings.TrimPrefix(after, ":"))
	if mode.IsServiceTier() {
		id += after
	}
	if route := s.routeIn(before); route != "" {
		return route + id
	}
	separate := before == "" || strings.HasSuffix(before, ":") || strings.HasSuffix(before, ":-") || apiPath.MatchString(before)
	if sure && separate {
		return id
	}
	return ""
}

// routeIn gives the seller, and the region after it, with which some text ends.
func (s *Scanner) routeIn(before string) string {
	if before == "" || strings.HasSuffix(before, "-") || strings.Contains(before, "//") {
		return ""
	}
	route := strings.TrimPrefix(before[strings.LastIndexByte(before[:len(before)-1], ':')+1:], "-")
	steps := strings.Split(route[:len(route)-1], "/")
	if seller, _ := s.finder.Seller(steps[0]); seller == "" || len(steps) > 2 {
		return ""
	}
	if len(steps) == 2 && !price.IsRegion(steps[1]) {
		return ""
	}
	return route
}
