package channel

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"benchwatch/bot/internal/answer"
	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// Subscriptions shows what the channel gets, and why not if it is paused.
func Subscriptions(ctx context.Context, o Order) (Outcome, error) {
	c, err := o.Store.Channel(ctx, o.Address)
	if err != nil {
		return Outcome{}, fmt.Errorf("read %s: %w", o.Address, err)
	}
	out := Outcome{Channel: c}
	if c.Empty() {
		out, err = out.say("", message.Text("This channel gets no news yet."),
			answer.Try("For a daily digest and launch alerts:", "subscribe"), answer.Try("For all news of a model that you use:", "watch NAME"))
		out.Buttons = answer.AddButton(nil, "Subscribe", "subscribe")
		return out, err
	}
	out.Title = "This channel's news"
	if c.Paused != "" {
		out.Blocks = []message.Block{{Lines: []message.Line{
			{{Text: "Paused:", Bold: true}, {Text: " " + c.Paused}},
			answer.Try("News waits meanwhile. Once that is put right:", "subscribe resume"),
		}}}
		out.Buttons = answer.AddButton(nil, "Resume", "subscribe resume")
	}
	if lines := o.subscriptionLines(c); lines != nil {
		out.Blocks = append(out.Blocks, message.Block{Lines: lines})
	}
	watching := message.Block{Heading: "Watching", Bullets: true}
	for _, w := range c.Watches {
		watching.Lines = append(watching.Lines, message.Line{{Text: o.modelName(w.Model), Bold: true}, {Text: o.usage(w)}})
	}
	if watching.Lines != nil {
		out.Blocks = append(out.Blocks, watching)
	}
	return out, nil
}

func (o Order) subscriptionLines(c bench.Channel) []message.Line {
	var lines []message.Line
	if c.Digest != nil {
		lines = append(lines, message.Line{{Text: "Digest:", Bold: true}, {Text: " " + o.describe(c.Digest, false)}})
	}
	if c.Alerts != nil {
		lines = append(lines, message.Line{{Text: "Alerts:", Bold: true}, {Text: " " + o.describe(c.Alerts, true)}})
	}
	return lines
}

var kindNames = map[bench.Kind]string{
	bench.NewModel: "new models", bench.NewVersion: "new versions", bench.RankChange: "rank changes", bench.PriceChange: "price changes",
	bench.Retiring: "retirements", bench.Rescored: "rescored boards", bench.SourceStale: "the health of sources",
}

// describe says what a subscription brings, and when.
func (o Order) describe(s *bench.Subscription, alerts bool) string {
	var kinds, labs []string
	for _, kind := range s.Kinds {
		if name := kindNames[kind]; name != "" {
			kinds = append(kinds, name)
		}
	}
	for _, id := range s.Labs {
		labs = append(labs, o.labName(id))
	}
	when := "daily, after each run"
	if alerts {
		when = "as soon as there is news"
	} else if s.Schedule != nil {
		when = s.Schedule.String()
	}
	ping := "user group "
	if o.Address.Platform != bench.Slack {
		ping = "role "
	}
	return command.Join(
		cmp.Or(answer.List(kinds), "all news"),
		command.If(labs != nil, "from "+answer.List(labs)),
		command.If(s.Categories != nil, "in "+answer.List(s.Categories)),
		command.If(s.Open, "with open weights"),
		command.If(s.Top > 0, "in the top "+strconv.Itoa(s.Top)),
		command.If(s.Ranking != "", "by the "+string(s.Ranking)+" ranking"),
	) + ", " + command.Join(when+".",
		command.If(s.Launches, "New models are also announced as soon as they are seen."),
		command.If(s.QuietDays, "It also posts when there is no news."),
		command.If(s.Ping != "", "It pings "+ping+s.Ping+"."))
}

func (o Order) labName(id string) string {
	if o.Desk != nil {
		if lab, ok := o.Desk.Lab(id); ok {
			return lab.Name
		}
	}
	return id
}

// model is nil if today's sources do not list it.
func (o Order) model(id string) *bench.Model {
	if o.Desk == nil {
		return nil
	}
	return o.Desk.Snapshot.Model(id)
}

func (o Order) modelName(id string) string {
	if m := o.model(id); m != nil {
		return m.Name
	}
	return id
}

// usage follows a watched model's name.
func (o Order) usage(w bench.Watch) string {
	switch m := o.model(w.Model); {
	case m == nil:
		return ": no source lists it today"
	case w.PerDay > 0:
		return ": " + answer.MonthOf(m, w.Workload, w.PerDay)
	case w.Workload.ID != "":
		return ": " + answer.Size(w.Workload)
	}
	return ""
}
