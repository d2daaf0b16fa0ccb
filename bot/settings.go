package bot

import (
	"time"

	"benchwatch/bot/internal/channel"
)

// settings are the commands that show or change a channel's news, in the order that help lists them.
func settings() []Command {
	return []Command{{
		Name:    "subscribe",
		Summary: "Send news to this channel",
		Usage:   "subscribe [digest | alerts] [filters] [daily | weekly on monday] [at 09:00 Europe/Berlin] [ping @group]",
		Example: "subscribe weekly on Monday at 09:00 Europe/Berlin",
		run:     onChannel(channel.Subscribe),
		tips: []tip{
			{"A daily digest, and new models as soon as they are seen:", "subscribe"},
			{"The kinds are new models, follow-ups, retractions, versions, ranks, prices, retirements, rescored and sources:", "subscribe alerts new models, prices"},
			{"Filter by lab, category, open weights, rank and ranking:", "subscribe digest lab openai,anthropic coding top 10 by:calibrated"},
			{"Ping one user group or role:", "subscribe alerts retirements ping @platform-team"},
			{"A channel has one digest and one set of alerts; subscribing again replaces it. To end a pause:", "subscribe resume"},
		},
		Options: []Option{
			{Name: "mode", Summary: "One digest a day, alerts as soon as there is news, or resume after a pause", Choices: choices("digest", "alerts", "resume"), Format: "%s"},
			{Name: "kinds", Summary: "Any of: new models, versions, ranks, prices, retirements, sources", Format: "%s"},
			{Name: "labs", Summary: "Only these labs, with commas between them", Kind: LabOption, Format: "lab %s"},
			categoryOption,
			openOption,
			{Name: "top", Summary: "Only models ranked this high", Kind: NumberOption, Format: "top %s"},
			rankingOption,
			{Name: "every", Summary: "How often the digest comes", Choices: schedules(), Format: "%s"},
			{Name: "at", Summary: "The digest's time of day, such as 09:00", Format: "at %s"},
			{Name: "zone", Summary: "The time zone, such as Europe/Berlin", Kind: ZoneOption, Format: "zone %s"},
			{Name: "ping", Summary: "A role to mention with each post", Kind: RoleOption, Format: "ping %s"},
			{Name: "quiet_days", Summary: "Post the digest even when there is no news", Kind: FlagOption, Format: "quiet days"},
		},
	}, {
		Name:    "unsubscribe",
		Summary: "Stop this channel's news",
		Usage:   "unsubscribe [digest | alerts | all]",
		Example: "unsubscribe alerts",
		run:     onChannel(channel.Unsubscribe),
		Options: []Option{{Name: "what", Summary: "What to stop; all includes watched models", Choices: choices("digest", "alerts", "all"), Format: "%s"}},
	}, {
		Name:    "subscriptions",
		aliases: []string{"subscription", "watches"},
		Summary: "What this channel gets, and the models that it watches",
		Usage:   "subscriptions",
		Example: "subscriptions",
		run:     onChannel(channel.Subscriptions),
	}, {
		Name:    "watch",
		Summary: "Hear all news of a model that you use: price, retirement, cheaper equals",
		Usage:   "watch NAME [on SELLER] [batch] [workload | 12k in 600 out] [90% cached] [x 5k/day]",
		Example: "watch gpt-5 agent x 5k/day",
		run:     onChannel(channel.Watch),
		tips:    []tip{{"With a month's tokens, as your bill gives them:", "watch gpt-5 50M in 10M out per month"}},
		Options: purchaseOptions(),
	}, {
		Name:    "unwatch",
		Summary: "Stop watching a model",
		Usage:   "unwatch NAME | all",
		Example: "unwatch gpt-5",
		run:     onChannel(channel.Unwatch),
		Options: []Option{modelOption},
	}}
}

func schedules() []Choice {
	every := []string{"daily"}
	for d := range 7 {
		every = append(every, "weekly on "+((time.Monday+time.Weekday(d))%7).String())
	}
	return choices(every...)
}
