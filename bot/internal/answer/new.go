package answer

import (
	"cmp"
	"context"
	"math"
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

type newData struct {
	Days   int       `json:"days"`
	Until  bench.Day `json:"until"`
	Models []launch  `json:"models"`
}

// A launch is a new model as it stands today.
type launch struct {
	model *bench.Model // nil if no source lists it any more
	url   string
	Model string            `json:"model"`
	Name  string            `json:"name"`
	Lab   string            `json:"lab"`
	Date  bench.Day         `json:"date"`
	Rank  int               `json:"rank,omitempty"`
	Price bench.Num         `json:"price"` // the 3:1 blend
	Post  string            `json:"announcement,omitempty"`
	Marks leaderboard.Marks `json:"marks"`
}

const (
	launchDays      = 14
	launchesPerPage = 6
)

// New lists the models launched lately, newest first.
func (svc *Service) New(ctx context.Context, q Question) (Answer, error) {
	n, err := q.Args.New()
	if err != nil {
		return Answer{}, err
	}
	digests, err := svc.recentDigests(ctx)
	if err != nil {
		return Answer{}, err
	}
	limits := advice.Limits{Open: n.Open}
	if lab, ok := svc.Lab(n.Lab); ok {
		limits.Labs = []string{lab.ID}
	} else if n.Lab != "" {
		return Answer{}, command.Error(command.Quote(n.Lab) + " is neither a number of days nor a lab.")
	}
	days := cmp.Or(n.Days, launchDays)
	commandFor := func(days int) string {
		return command.Join("new", positive(days), command.FilterWords(limits), command.Flag("open", n.Open))
	}
	rb := svc.newReply(q, commandFor(days))
	launches := slices.DeleteFunc(svc.launches(digests, svc.Snapshot.Date.Add(-days)), func(l launch) bool {
		otherLab := limits.Labs != nil && l.Lab != limits.Labs[0]
		isOpen := l.model != nil && l.model.Open
		closed := n.Open && !isOpen
		return otherLab || closed
	})
	data := newData{Days: days, Until: svc.Snapshot.Date, Models: launches}
	which := command.Join(svc.filterTitle(limits), "in the", message.Count(days, "day"), "to", string(data.Until))
	rb.Title = message.Count(len(data.Models), "new model") + " " + which
	if len(data.Models) == 0 {
		rb.Title = ""
		rb.say("No new model %s.", which)
	} else {
		rb.lines(rb.launchLead(launches))
	}
	shown := pageInChat(rb, data.Models, n.Page, launchesPerPage)
	var lines []message.Line
	for i, l := range shown {
		lines = append(lines, rb.launchLine(&shown[i]))
		if i+1 == len(shown) || shown[i+1].Date != l.Date {
			rb.bullets(string(l.Date), lines)
			lines = nil
		}
	}
	if len(shown) > 0 {
		rb.note("Ranks and prices are today's, prices per 1M tokens.")
	}
	for _, longer := range []int{30, command.MaxLaunchDays} {
		if longer > days {
			rb.button(message.Count(longer, "day"), commandFor(longer))
		}
	}
	return rb.done(data)
}

// launches is the models announced after a day. The very first run announces none, so the time
// before it is filled in from release dates.
func (svc *Service) launches(digests []bench.Digest, after bench.Day) []launch {
	found, seen := []launch{}, map[string]bool{}
	add := func(l launch) {
		l.model = svc.Snapshot.Model(l.Model)
		if l.model != nil {
			l.Name, l.Lab, l.Rank, l.Price = l.model.Name, l.model.Lab.ID, l.model.RankBy(svc.ranking()), blended(l.model)
		}
		if l.Date > after && !seen[l.Model] {
			seen[l.Model] = true
			found = append(found, l)
		}
	}
	retracted := map[string]bool{}
	for _, stored := range digests { // newest first, so a retraction comes before its launch
		for _, e := range stored.Events {
			if e.Kind == bench.Retracted {
				retracted[e.Amends] = true
			}
			if e.Kind == bench.NewModel && e.Audience == bench.Everyone && !retracted[e.ID] {
				add(launch{url: e.URL, Model: e.Model, Name: e.Subject, Lab: e.Lab, Date: e.Date, Post: e.Post})
			}
		}
		if stored.Welcome == nil {
			continue
		}
		for _, m := range svc.Snapshot.Models {
			if m.Released > after && m.Released <= stored.Date && len(m.Listings) > 0 && !m.Media {
				add(launch{url: m.Listings[0].URL, Model: m.ID, Date: m.Released})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b launch) int {
		return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(cmp.Or(a.Rank, math.MaxInt), cmp.Or(b.Rank, math.MaxInt)))
	})
	return found
}

// launchLine describes a launch, and gives it its marks.
func (rb *replyBuilder) launchLine(l *launch) message.Line {
	m := l.model
	if m == nil {
		return Labelled(l.Name, "is no longer listed under that name")
	}
	l.Marks = leaderboard.ModelMarks(m) | rb.showsPrice(m.Price)
	var rank, price string
	if by := leaderboard.OfRanking(rb.ranking()); l.Rank > 0 {
		l.Marks |= rb.showsMeasure(by, by.Best(m.Configurations))
		rank = "#" + positive(l.Rank) + " by " + measureName(by)
	}
	if results := usefulFirst(leaderboard.Efforts(m)); m.Media && len(results) > 0 {
		r := results[0]
		l.Marks |= leaderboard.ResultMarks(r)
		rank = boardRank(r) + " on " + r.Board.Name
	}
	if m.Price != nil {
		price = message.Rates(m.Price.Rates)
	}
	for _, listing := range m.Listings {
		rb.credit(listing.Source)
	}
	facts := dotted(m.Lab.Name, rank, againstPredecessor(rb.judge().Of(m).Facts()), price, around("", tokenLimit(m.Context), " context"), openWeights(m.Open))
	line := message.Line{{Text: m.Name, Bold: true, URL: cmp.Or(rb.link(modelPage(m)), l.url)}, {Text: around(" · ", facts, "") + l.Marks.Aside()}}
	if l.Post != "" {
		line = append(line, message.Span{Text: " · "}, message.Span{Text: "Announcement", URL: l.Post})
	}
	return line
}

func againstPredecessor(v bench.Verdict) string {
	switch {
	case v.Predecessor == "":
		return ""
	case v.Rank == 0:
		return "follows " + v.Predecessor + " (#" + positive(v.PredecessorRank) + ")"
	case v.Gain != "":
		return v.Gain + " points above " + v.Predecessor
	case v.Loss != "":
		return v.Loss + " points below " + v.Predecessor
	}
	return "level with " + v.Predecessor
}

// launchLead names the best of the new models.
func (rb *replyBuilder) launchLead(launches []launch) message.Line {
	ranked := slices.DeleteFunc(slices.Clone(launches), func(l launch) bool { return l.Rank == 0 })
	if len(ranked) == 0 {
		return lead(launches[0].Name, "is the newest, and none has an overall rank yet.")
	}
	best := slices.MinFunc(ranked, func(a, b launch) int { return cmp.Compare(a.Rank, b.Rank) })
	by := leaderboard.OfRanking(rb.ranking())
	return lead(best.Name, "is the best of them so far, at #%d overall%s.", best.Rank, rb.showsMeasure(by, by.Best(best.model.Configurations)).Aside())
}
