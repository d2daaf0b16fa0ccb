package feed

import (
	"cmp"
	"slices"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// maxUngrouped is the most events that read well without headings.
const maxUngrouped = 5

// groups orders the headings of a long digest. Ranks come late, so that their many lines bury no
// price or retirement.
var groups = []bench.Kind{bench.NewModel, bench.PriceChange, bench.Retiring, bench.RankChange}

var kindNames = map[bench.Kind]string{
	bench.NewModel: "New models", bench.NewVersion: "New versions", bench.RankChange: "Rank changes",
	bench.PriceChange: "Price changes", bench.Retiring: "Retirements", bench.Rescored: "Rescored boards",
	bench.SourceStale: "Stale sources", bench.SourceRecovered: "Recovered sources", bench.MissedRun: "Missed runs",
}

// KindName is the heading for news of one kind.
func KindName(k bench.Kind) string { return cmp.Or(kindNames[k], string(k)) }

// Whole is a digest with nothing shortened, for its page and its item. What it recaps is told in
// full too, since these readers had no alert.
func Whole(d bench.Digest, baseURL string) message.Message {
	d.Events, d.Recap = Stories(d), nil
	o := digest.Options{BaseURL: baseURL, Full: true}
	m := digest.Compose(d, o)
	if len(d.Events) <= maxUngrouped || d.Welcome != nil {
		return m
	}
	kinds := slices.Clone(groups)
	for _, e := range d.Events {
		if !slices.Contains(kinds, e.Kind) {
			kinds = append(kinds, e.Kind)
		}
	}
	m.Blocks = nil
	for _, kind := range kinds {
		if o.Filter.Kinds = []bench.Kind{kind}; digest.HasNews(d, o.Filter) {
			blocks := digest.Compose(d, o).Blocks
			blocks[0].Heading = KindName(kind)
			m.Blocks = append(m.Blocks, blocks...)
		}
	}
	return m
}

// Stories is the public events of a digest, with those that it recaps, most important first.
func Stories(d bench.Digest) []bench.Event {
	events := slices.DeleteFunc(slices.Concat(d.Events, d.Recap), func(e bench.Event) bool { return !digest.Matches(bench.Filter{}, e) })
	slices.SortStableFunc(events, func(a, b bench.Event) int { return cmp.Compare(b.Weight, a.Weight) })
	return events
}

// Headline is an event in one short line. Only the briefs of launches and ranks make sense alone.
func Headline(e bench.Event) string {
	if e.Brief == "" || e.Kind != bench.NewModel && e.Kind != bench.RankChange {
		return message.Clip(e.Text, maxTitle)
	}
	return message.Clip(e.Subject, maxTitle/2) + ": " + e.Brief
}
