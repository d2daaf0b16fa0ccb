package bot_test

import (
	"context"
	"errors"
	"testing"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/snapshottest"
)

// batchAndBedrock gives Wren 3 tools and a batch price, and has Bedrock sell Heron 2 and Finch 1.
func batchAndBedrock(day *snapshottest.Day, offers map[string]*bench.Offer) {
	offers["Wren 3"].Features.Yes = bench.Tools
	offers["Wren 3"].Variants = []bench.OfferVariant{{Mode: bench.Batch, Rates: bench.Rates{Input: 0.625, Output: 5}}}
	day.Read(bench.LiteLLM, bench.Reading{Offers: []bench.Offer{offer("Heron 2", "bedrock", 6, 30), offer("Finch 1", "bedrock", 0.5, 2)}})
}

func (s session) chatIn(id, text string) reply {
	return s.send(bot.Request{Text: text, Channel: bench.Address{Platform: bench.Slack, ID: id}, User: "U2"})
}

func TestAStackAddsUpOnlyTheBestChangeOfEachModel(t *testing.T) {
	s := start(t, aviary(t, batchAndBedrock), openStore(t))
	s.chat("stack").says("no models yet")
	s.chat("watch wren 3 100M in 10M out per month") // $125 + $100
	s.chat("watch heron 1 10M in 1M out per month")  // $100 + $30
	s.chat("watch egret 1")
	// Batch halves Wren 3's bill, and caching would save $84.38 instead. Finch 1 does Heron 1's work for $4 + $1.60.
	s.chat("stack").says("$355 a month", "without 1 model", "would save $237", "Finch 1 saves", "$124 a month", "Batch on aviary saves $113", "No price is known for Egret 1").
		data(map[string]any{"usd_month": 355, "usd_month_saved": 236.9, "rows.0.model": "wren-3", "rows.1.changes.0.model": "finch-1"})
	s.chat("rules never finch 1")
	s.chat("stack").says("this channel's rules: never Finch 1").lacks("Finch 1 saves")
}

func TestRulesBindAdviceInTheirOwnChannel(t *testing.T) {
	s := start(t, aviary(t, batchAndBedrock), openStore(t))
	s.chat("rules").says("no rules").announced(false)
	s.chat("rules only Marsh").says("Only models from").announced(true)
	s.holds(bench.Channel{Rules: bench.Rules{Labs: []string{"marsh"}}})
	s.chat("pick").says("this channel's rules").data(map[string]any{"choices.0.model": "heron-2", "total": 2})
	s.chat("cheaper heron 1").says("this channel's rules", "Heron 2").lacks("Finch 1", "Wren")
	s.chat("cheaper heron 1 from aviary").data(map[string]any{"total": 0})
	for _, elsewhere := range []reply{s.chatIn("C2", "pick"), s.ask("pick")} {
		elsewhere.lacks("rules").data(map[string]any{"choices.0.model": "wren-3"})
	}
	s.chat("subscriptions").says("no news yet")

	s.chat("rules only AWS Bedrock never heron 2").says("Only sold by Bedrock; never Heron 2")
	s.chat("pick").says("$0.50 in / $2 out").data(map[string]any{"choices.0.model": "finch-1", "total": 1})
	s.chat("rules needs function calling").says("needs tools", "No scored model")
	s.chat("rules drop bedrock, heron 2")
	s.chat("pick").data(map[string]any{"choices.0.model": "wren-3", "total": 1})
	s.chat("rules clear").says("no rules").announced(true)
	s.holds(bench.Channel{})
}

func TestABadRuleChangesNothing(t *testing.T) {
	s := start(t, aviary(t, batchAndBedrock), openStore(t))
	for text, cause := range map[string]string{
		"rules marsh":                    "begin each rule",
		"rules only":                     "Name something",
		"rules only marsh, nowhere":      "“nowhere” is no lab or seller",
		"rules never bedrock":            "is a seller",
		"rules never zzzz":               "not one model",
		"rules only marsh needs flight":  "The features are tools",
		"rules only open drop something": "none of the rules",
	} {
		s.chat(text).refuses(cause).announced(false)
	}
	deny := func(context.Context) error { return errors.New("only admins may") }
	s.send(bot.Request{Text: "rules only marsh", Channel: lobby, User: "U3", Authorise: deny}).refuses("admins")
	s.holds(bench.Channel{})
}
