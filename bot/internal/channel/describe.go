package channel

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"benchwatch/bot/internal/answer"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// Subscriptions shows what the channel gets, and why not if it is paused.
func Subscriptions(ctx context.Context, r Request) (Outcome, error) {
	out, err := r.read(ctx)
	if err != nil {
		return Outcome{}, err
	}
	c := out.Channel
	if !c.GetsNews() {
		out = out.say("", message.Text("This channel gets no news yet."),
			answer.Try("For a daily digest and launch alerts:", "subscribe"), answer.Try("For all news of a model that you use:", "watch NAME"))
		out.Buttons = answer.AddButton(nil, "Subscribe", "subscribe")
		return out, nil
	}
	out.Title = "This channel's news"
	if c.Paused != "" {
		out.Blocks = []message.Block{{Lines: []message.Line{
			answer.Labelled("Paused:", c.Paused),
			answer.Try("News waits meanwhile. Once that is put right:", "subscribe resume"),
		}}}
		out.Buttons = answer.AddButton(nil, "Resume", "subscribe resume")
	}
	if lines := r.subscriptionLines(c); lines != nil {
		out.Blocks = append(out.Blocks, message.Block{Lines: lines})
	}
	watching := message.Block{Heading: "Watching", Bullets: true}
	for _, w := range c.Watches {
		watching.Lines = append(watching.Lines, message.Line{{Text: r.watchName(w), Bold: true}, {Text: r.usage(w)}})
	}
	if watching.Lines != nil {
		out.Blocks = append(out.Blocks, watching)
	}
	return out, nil
}

func (r Request) subscriptionLines(c bench.Channel) []message.Line {
	var lines []message.Line
	if c.Digest != nil {
		lines = append(lines, answer.Labelled("Digest:", r.describe(c.Digest, false)))
	}
	if c.Alerts != nil {
		lines = append(lines, answer.Labelled("Alerts:", r.describe(c.Alerts, true)))
	}
	return lines
}

// describe says what a subscription brings, and when.
func (r Request) describe(s *bench.Subscription, alerts bool) string {
	when := "daily, after each run."
	if alerts {
		when = "as soon as there is news."
	} else if s.Schedule != nil {
		when = s.Schedule.String() + "."
	}
	text := r.describeFilter(s.Filter) + ", " + when
	if s.Launches {
		text += " New models are also announced as soon as they are seen."
	}
	if s.QuietDays {
		text += " It also posts when there is no news."
	}
	if s.Ping == "" {
		return text
	}
	if r.Address.Platform == bench.Slack {
		return text + " It pings user group " + s.Ping + "."
	}
	return text + " It pings role " + s.Ping + "."
}

func (r Request) describeFilter(f bench.Filter) string {
	var kinds, labs []string
	for _, kind := range f.Kinds {
		if name := kind.Info().Filter.Name; name != "" && !slices.Contains(kinds, name) {
			kinds = append(kinds, name)
		}
	}
	for _, id := range f.Labs {
		labs = append(labs, r.labName(id))
	}
	text := cmp.Or(message.List(kinds), "all news")
	if labs != nil {
		text += " from " + message.List(labs)
	}
	if f.Categories != nil {
		text += " in " + message.List(f.Categories)
	}
	if f.Open {
		text += " with open weights"
	}
	if f.Top > 0 {
		text += " in the top " + strconv.Itoa(f.Top)
	}
	if f.Ranking != "" {
		text += " by the " + string(f.Ranking) + " ranking"
	}
	if f.Boards != nil {
		text += ", with the moves on " + message.List(f.Boards)
	}
	return text
}

func (r Request) labName(id string) string {
	if r.Service != nil {
		if lab, ok := r.Service.Lab(id); ok {
			return lab.Name
		}
	}
	return id
}

// model is nil if today's sources do not list it.
func (r Request) model(id string) *bench.Model {
	if r.Service == nil {
		return nil
	}
	return r.Service.Snapshot.Model(id)
}

// usage follows a watched model's name.
func (r Request) usage(w bench.Watch) string {
	switch found := r.bought(w); {
	case found.Model == nil:
		return ": no source lists it today"
	case found.StandIn:
		return ": no catalogue lists that offer today"
	case w.PerDay > 0:
		return ": " + answer.MonthOf(found.Price(), w.Workload, w.PerDay)
	case w.Workload.ID != "":
		return ": " + answer.Size(w.Workload)
	}
	return ""
}
