package bot_test

import (
	"slices"
	"strings"
	"testing"

	"benchwatch/bot"
	"benchwatch/internal/bench"
)

func (s session) discord(text string) reply {
	return s.send(bot.Request{Text: text, Channel: bench.Address{Platform: bench.Discord, ID: "1"}, User: "2"})
}

func TestHintsInDiscordNameTheirOptions(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	s.discord("help").says(
		"/bench top count:5 board:coding open:True", "/bench compare model:gpt-5 with:opus 5",
		"/bench cost model:gpt-5 input:12k output:600 per_day:50k", "/bench pick category:coding under:2",
		"/bench chart x:price y:calibrated", "/bench subscriptions", "/bench watch model:gpt-5 workload:agent per_day:5k")
	s.discord("help subscribe").says("mode:digest labs:openai,anthropic category:coding top:10 by:calibrated", "/bench subscribe mode:resume")
	s.discord("cost wren 3").says("/bench cost model:wren-3 per_day:5k")
}

// Discord accepts nothing after a subcommand but its options.
func TestEveryExampleCanBeTypedInDiscord(t *testing.T) {
	s := start(t, nil, nil)
	for _, c := range bot.Commands() {
		if c.Name == "help" {
			continue
		}
		for _, line := range s.discord("help " + c.Name).Blocks[1].Lines {
			args := strings.TrimPrefix(line[1].Text, "/bench "+c.Name)
			opens := func(o bot.Option) bool { return strings.HasPrefix(args, " "+o.Name+":") }
			if args != "" && line[1].Text != "/bench "+c.Usage && !slices.ContainsFunc(c.Options, opens) {
				t.Errorf("%q cannot be typed", line[1].Text)
			}
		}
	}
}
