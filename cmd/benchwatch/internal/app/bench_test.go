package app

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/clock"
	"benchwatch/internal/demo"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/pipeline"
	"benchwatch/store"
)

// BenchmarkTenThousandChannels times one digest from the start of its run to its last channel,
// through the outbox and the real clients, while a user keeps asking.
func BenchmarkTenThousandChannels(b *testing.B) {
	const channels = 10_000
	// The least seconds that each stand-in allows: every window but the last must be waited out.
	for platform, least := range map[bench.Platform]float64{bench.Discord: channels/50 - 1, bench.Slack: (channels/1000 - 1) * 6} {
		b.Run(string(platform), func(b *testing.B) {
			for b.Loop() {
				cfg, days, recording := demo.Config(), demo.Days(), benchtest.DemoRecording(b)
				var posts func(channel string) int
				if platform == bench.Discord {
					discord := discordfake.New(b, discordfake.Options{})
					cfg.Discord.BotToken, cfg.Discord.APIURL = discordfake.BotToken, discord.APIURL
					posts = func(channel string) int { return len(discord.Posts(channel)) }
				} else { // Slack publishes no limit for a workspace, so this is one of our choosing
					slack := slackfake.New(b, slackfake.Options{Interval: 100 * time.Millisecond, WorkspaceLimit: 1000})
					cfg.Slack.BotToken, cfg.Slack.AppToken, cfg.Slack.APIURL = slackfake.BotToken, slackfake.AppToken, slack.APIURL
					posts = func(channel string) int { return len(slack.Posts(channel)) }
				}
				w := benchtest.New(b, cfg)
				w.Replay(b, recording, "", days[len(days)-2])
				a, id := open(b, w.Dir, cfg, time.Now), func(i int) string { return fmt.Sprint(400_000 + i) }
				a.Sleep, a.outbox.Sleep = clock.Sleep, clock.Sleep
				err := a.Store.Write(b.Context(), func(tx *store.Tx) (err error) {
					for i := 0; i < channels && err == nil; i++ {
						err = tx.UpdateSubscriber(b.Context(), bench.Address{Platform: platform, ID: id(i)}, func(s *store.Subscriber) error {
							s.Digest = &bench.Subscription{}
							return nil
						})
					}
					return err
				})
				serve(b, a, ServeOptions{})

				start := time.Now()
				if _, runErr := a.take(b.Context(), pipeline.Options{Replay: recording}); err != nil || runErr != nil {
					b.Fatal(err, runErr)
				}
				var answers []time.Duration
				for done := 0; done < channels; time.Sleep(20 * time.Millisecond) {
					asked := time.Now()
					a.answers[bench.Team].Answer(b.Context(), bot.Request{Text: []string{"top", "cost kettle 4", "new"}[len(answers)%3]})
					answers = append(answers, time.Since(asked))
					for done < channels && posts(id(done)) == 1 {
						done++
					}
				}
				seconds := time.Since(start).Seconds()
				slices.Sort(answers)
				b.ReportMetric(seconds, "seconds")
				b.ReportMetric(100*least/seconds, "%-of-allowed-rate")
				b.ReportMetric(answers[len(answers)*99/100].Seconds()*1000, "command-p99-ms")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
