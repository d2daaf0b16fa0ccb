package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

// Prices outside these bounds, in USD per million tokens, are in the wrong unit. The dearest real
// one so far is 600.
const (
	minPrice = 0.001
	maxPrice = 2000
)

// priceList collects and checks the offers of one catalogue.
type priceList struct {
	badRows
	offers []bench.Offer
	priced int
}

// price is a set of rates as a catalogue gives it.
type price struct {
	above                    float64 // input tokens, for a long-context tier
	input, output, cacheRead bench.Num
}

// expect makes room for n offers.
func (l *priceList) expect(n int) { l.offers = slices.Grow(l.offers, min(n, read.MaxRows)) }

// add takes an offer with its base price and tiers, which perMillion turns into USD per million
// tokens. An offer with no believable price stays, unpriced, because it still shows a launch.
func (l *priceList) add(o bench.Offer, perMillion float64, base price, tiers ...price) {
	if len(l.offers) > read.MaxRows {
		return
	}
	if err := tidy(&o.Subject); err != nil {
		l.skip(o.Label, err)
		return
	}
	o.Provider = hint(o.Provider)
	rate, err := base.tier(perMillion)
	if err != nil && !errors.Is(err, errFree) {
		l.skip(o.Label, err)
	}
	if err != nil || o.Kind == bench.Unpriced {
		o.Kind, o.Blend721 = bench.Unpriced, bench.Num{}
		l.offers = append(l.offers, o)
		return
	}
	o.Rates = bench.Rates{Input: rate.Input, Output: rate.Output, CacheRead: rate.CacheRead}
	for _, p := range tiers {
		if t, err := p.tier(perMillion); err == nil && t.Above > 0 {
			o.Rates.Tiers = append(o.Rates.Tiers, t)
		}
	}
	slices.SortFunc(o.Rates.Tiers, func(a, b bench.Tier) int { return cmp.Compare(a.Above, b.Above) })
	l.offers = append(l.offers, o)
	l.priced++
}

var errFree = errors.New("no price")

func (p price) tier(perMillion float64) (bench.Tier, error) {
	if p.input.V <= 0 || p.output.V <= 0 {
		return bench.Tier{}, errFree
	}
	in, out := p.input.V*perMillion, p.output.V*perMillion
	if min(in, out) < minPrice || max(in, out) > maxPrice {
		return bench.Tier{}, fmt.Errorf("$%.6g in and $%.6g out per million tokens must be a unit error", in, out)
	}
	t := bench.Tier{Above: tokens(bench.Some(p.above)), Input: rounded(bench.Some(in)).V, Output: rounded(bench.Some(out)).V}
	if cached := rounded(p.cacheRead.Times(perMillion)); cached.V > 0 && cached.V <= t.Input {
		t.CacheRead = cached
	}
	return t, nil
}

// tokens is a count of tokens, or zero where it is absent or absurd.
func tokens(n bench.Num) int {
	if n.V < 0 || n.V > 1e9 {
		return 0
	}
	return int(n.V)
}

// reading refuses a catalogue that is mostly unpriced: its price fields have moved.
func (l *priceList) reading() (*bench.Reading, error) {
	if len(l.offers) > read.MaxRows {
		return nil, fmt.Errorf("more than %d offers", read.MaxRows)
	}
	if err := l.checkShare(l.priced); err != nil {
		return nil, err
	}
	if l.priced*4 <= len(l.offers) {
		return nil, fmt.Errorf("only %d of %d offers have a price", l.priced, len(l.offers))
	}
	slices.SortFunc(l.offers, func(a, b bench.Offer) int {
		if a.Provider != b.Provider {
			return strings.Compare(a.Provider, b.Provider)
		}
		return cmp.Or(strings.Compare(a.Label, b.Label), cmp.Compare(a.Rates.Input, b.Rates.Input))
	})
	return &bench.Reading{Offers: l.offers, Problems: l.problems("")}, nil
}

// languageModel reports whether a catalogue's entry is one fixed model that reads and writes text.
// Catalogues that state modalities still declare "text" for embedders, so the id has a say too.
func languageModel(id string, input, output []string) bool {
	lacksText := func(modalities []string) bool { return len(modalities) > 0 && !slices.Contains(modalities, "text") }
	if lacksText(input) || lacksText(output) {
		return false
	}
	id = strings.ToLower(id)
	name := id[strings.LastIndexByte(id, '/')+1:]
	if strings.HasPrefix(id, "~") || strings.HasPrefix(name, "auto") || strings.HasSuffix(id, "openrouter/"+name) {
		return false
	}
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < 'a' || r > 'z' }) {
		switch word {
		case "latest", "router",
			"embed", "embedding", "embeddings", "bge", "gte", "voyage", "rerank", "reranker", "moderation",
			"audio", "speech", "tts", "asr", "stt", "whisper", "transcribe", "realtime", "live", "lyria",
			"image", "imagen", "imagine", "banana", "flux", "veo", "sora":
			return false
		}
	}
	return true
}

// kindOf tells from an id whether its price is the ordinary one.
func kindOf(id string) bench.OfferKind {
	id = strings.ToLower(id)
	if strings.HasSuffix(id, ":free") || strings.HasSuffix(id, "-free") {
		return bench.Unpriced
	}
	if strings.HasPrefix(id, "ft:") || strings.Contains(id, "-commitment/") {
		return bench.Special
	}
	if i := strings.LastIndexAny(id, ":@"); i >= 0 {
		if tag := id[i+1:]; tag == "batch" || tag == "flex" || tag == "priority" || region(tag) {
			return bench.Special
		}
	}
	// Regions lead the name, as in "azure/eu/gpt-5" and "us.anthropic.claude".
	for {
		i := strings.IndexAny(id, "/.")
		if i < 0 {
			return bench.Plain
		}
		if region(id[:i]) {
			return bench.Special
		}
		id = id[i+1:]
	}
}

// region reports whether a word names a cloud region, such as "eu" or "us-east-1".
func region(word string) bool {
	area, _, _ := strings.Cut(word, "-")
	switch area {
	case "us", "eu", "europe", "ap", "apac", "asia", "au", "jp", "ca", "sa":
		return true
	}
	return false
}
