package question

import (
	_ "embed"
	"strings"
	"sync"
)

// A kind is what a phrase means. Those of words.txt are named there.
type kind string

// What the user wants to know or do.
const (
	best          kind = "best"
	good          kind = "good"
	pick          kind = "pick"
	cheap         kind = "cheap"
	cheapest      kind = "cheapest"
	cheaper       kind = "cheaper"
	value         kind = "value"
	price         kind = "price"
	replace       kind = "replace"
	compare       kind = "compare"
	better        kind = "better"
	providers     kind = "providers"
	retire        kind = "retire"
	recent        kind = "new"
	release       kind = "release"
	news          kind = "news"
	change        kind = "change"
	drop          kind = "drop"
	become        kind = "become"
	trend         kind = "trend"
	why           kind = "why"
	chart         kind = "chart"
	sources       kind = "sources"
	help          kind = "help"
	subscriptions kind = "subscriptions"
	stack         kind = "stack"
	notify        kind = "notify"
	watch         kind = "watch"
	stop          kind = "stop"
)

// What narrows it.
const (
	weekly   kind = "weekly"
	daily    kind = "daily"
	not      kind = "not"
	open     kind = "open"
	fast     kind = "fast"
	latency  kind = "latency"
	window   kind = "context"
	support  kind = "support"
	tools    kind = "tools"
	image    kind = "image"
	video    kind = "video"
	audio    kind = "audio"
	pdf      kind = "pdf"
	generate kind = "generate"
	cutoff   kind = "cutoff"
	size     kind = "size"
	maker    kind = "maker"
	when     kind = "when"
	was      kind = "was"
	many     kind = "many"
	index    kind = "index"
)

// The kinds that have a value, and those that mean nothing.
const (
	category kind = "category"
	mode     kind = "mode"
	workload kind = "workload"
	deal     kind = "deal"
	count    kind = "count"
	board    kind = "board"
	lab      kind = "lab"
	seller   kind = "seller"
	model    kind = "model"
	family   kind = "family"
	filler   kind = "filler"
	unknown  kind = "unknown"
)

// A term is one or more words of a question, and their meaning.
type term struct {
	kind  kind
	value string
	typed string
	words int
}

//go:embed words.txt
var wordList string

// longestPhrase is the most words in a phrase or in the name of a board.
const longestPhrase = 6

var phrases = sync.OnceValue(func() map[string]term {
	all := map[string]term{}
	for line := range strings.Lines(strings.ReplaceAll(wordList, "\n  ", " ")) {
		meaning, list, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		name, value, _ := strings.Cut(meaning, " ")
		for phrase := range strings.SplitSeq(list, ",") {
			all[strings.TrimSpace(phrase)] = term{kind: kind(name), value: value}
		}
	}
	return all
})

// phrase looks words up in words.txt.
func phrase(text string) (term, bool) {
	text = strings.ReplaceAll(text, "-", " ")
	if t, ok := phrases()[text]; ok {
		return t, true
	}
	t, ok := phrases()[strings.TrimSuffix(text, "s")]
	return t, ok
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// stem is the letters that a word begins with: "qwen" of "qwen3.5-max".
func stem(word string) string {
	if end := strings.IndexFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }); end >= 0 {
		return word[:end]
	}
	return word
}
