package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/store"
)

func withStore(t testing.TB, dir string, use func(*store.Store) error) {
	t.Helper()
	st, err := store.Open(t.Context(), dir)
	if err == nil {
		err = errors.Join(use(st), st.Verify(t.Context()), st.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func newest(t testing.TB, dir string) (in *store.Inputs) {
	withStore(t, dir, func(st *store.Store) (err error) {
		in, err = st.Newest(t.Context())
		return err
	})
	return in
}

// subscribe gives bot channels the daily digest. Slack's ids begin with C.
func subscribe(t testing.TB, dir string, channels ...string) {
	withStore(t, dir, func(st *store.Store) (err error) {
		for _, id := range channels {
			to := bench.Address{Platform: bench.Discord, ID: id}
			if id[0] == 'C' {
				to.Platform = bench.Slack
			}
			err = errors.Join(err, st.UpdateChannel(t.Context(), to, func(c *bench.Channel) error {
				c.Digest = &bench.Subscription{}
				return nil
			}))
		}
		return err
	})
}

// launches records days on which a stage launches a model each, and returns a shell that can replay them.
func launches(t *testing.T, days int) (sh *shell, replay func(day int) []string) {
	recorder, stage := staged(t, "")
	recording, first := t.TempDir(), bench.DayOf(stage.Now())
	for day := range days {
		stage.Sell(fmt.Sprint("gpt-8.", day+1), 1)
		recorder.run("run", "--record", recording)
		stage.Advance(24 * time.Hour)
	}
	sh = newShell(t)
	sh.env = recorder.env
	return sh, func(day int) []string {
		return []string{"run", "--replay", recording, "--date", string(first.Add(day))}
	}
}

func TestKillsDuringMigrationsRunsAndRecomputesLoseAndRepeatNothing(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const days = 6
	sh, replay := launches(t, days)
	rng, kills := rand.New(rand.NewPCG(7, 7)), 0
	// Each try lives a little longer than the last, so the kills sweep over the whole of the work.
	persist := func(args ...string) {
		for life := time.Millisecond; ; life += time.Duration(rng.Float64() * float64(life+4*time.Millisecond)) {
			status, _ := sh.spawn(func() context.Context {
				ctx, cancel := context.WithTimeout(t.Context(), life)
				t.Cleanup(cancel)
				return ctx
			}, args...)
			if status == 0 {
				return
			} else if kills++; status == 1 {
				t.Fatalf("%v fails after a kill", args)
			}
		}
	}
	for day := range days {
		persist(replay(day)...)
	}
	config, _ := os.ReadFile(sh.env["BENCHWATCH_CONFIG"])
	sh.env["BENCHWATCH_CONFIG"] = benchtest.WriteFile(t, "config.yaml", string(config)+"models: {heron: {aliases: [wren-2]}}\n")
	persist("recompute")
	sh.run(replay(days - 1)...)

	var got []string
	for _, e := range sh.events() {
		got = append(got, e.Model)
	}
	if want := []string{"gpt-8.2", "gpt-8.3", "gpt-8.4", "gpt-8.5", "gpt-8.6"}; !slices.Equal(got, want) || kills < days {
		t.Errorf("after %d kills the news is %v, want %v", kills, got, want)
	}
	withStore(t, sh.data, func(st *store.Store) error {
		trend, err := st.Trend(t.Context(), "heron", "")
		if len(trend) != days {
			t.Errorf("the recomputed trend has %d days", len(trend))
		}
		return err
	})
}

func TestTwoHundredDeliveriesSurviveKillsLostRepliesAndErrors(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const days, perPlatform = 9, 12
	sh, replay := launches(t, days)

	var mu sync.Mutex
	rng, kill, kills := rand.New(rand.NewPCG(3, 3)), func() {}, 0
	fault := func() (f discordfake.Fault) {
		mu.Lock()
		defer mu.Unlock()
		switch roll, accept := rng.IntN(100), rng.IntN(2) == 0; {
		case roll < 3:
			kills++
			kill()
			return discordfake.Fault{Accept: accept, Silent: true}
		case roll < 11:
			return discordfake.Fault{Accept: accept, Drop: true}
		case roll < 18:
			return discordfake.Fault{Accept: accept, Status: 502}
		case roll < 20:
			return discordfake.RateLimit(0.05)
		}
		return f
	}
	// Discord forgets nonces at once here, so that only the read-back can prevent a repeat.
	discord := discordfake.New(t, discordfake.Options{Interval: -1, NonceLife: -1, Hook: func(discordfake.Call) discordfake.Fault { return fault() }})
	slack := slackfake.New(t, slackfake.Options{Interval: -1, Hook: func(slackfake.Call) slackfake.Fault {
		f := fault()
		return slackfake.Fault{Accept: f.Accept, Status: f.Status, RetryAfter: int(math.Ceil(f.RetryAfter)), Drop: f.Drop, Silent: f.Silent}
	}})
	for name, value := range map[string]string{
		"SLACK_WEBHOOK_URL": slack.WebhookURL("CHOOK"), "SLACK_BOT_TOKEN": slackfake.BotToken, "SLACK_API_URL": slack.APIURL,
		"DISCORD_WEBHOOK_URL": discord.WebhookURL("499999"), "DISCORD_BOT_TOKEN": discordfake.BotToken, "DISCORD_API_URL": discord.APIURL,
	} {
		sh.env[name] = value
	}
	var channels []string
	for i := range perPlatform {
		channels = append(channels, fmt.Sprint("C", 100+i), fmt.Sprint(400100+i))
	}
	subscribe(t, sh.data, channels...)

	for day := range days {
		for status, tries := -1, 0; status != 0; tries++ {
			if tries == 100 {
				t.Fatal("the outbox does not empty")
			}
			ctx, cancel := context.WithCancel(t.Context())
			mu.Lock()
			kill = cancel
			mu.Unlock()
			status, _ = sh.spawn(func() context.Context { return ctx }, replay(day)...)
			cancel()
		}
	}

	for _, channel := range append(channels, "CHOOK", "499999") {
		var texts []string
		for _, p := range slack.Posts(channel) {
			texts = append(texts, p.Text)
		}
		for _, p := range discord.Posts(channel) {
			texts = append(texts, p.Text)
		}
		for day := range days {
			phrase := fmt.Sprintf("GPT-8.%d is new", day+1)
			if day == 0 {
				phrase = "now watching"
			}
			if n := strings.Count(strings.Join(texts, "\n"), phrase); n == 0 || n > 1 && slices.Contains(channels, channel) {
				t.Errorf("%s heard %q %d times", channel, phrase, n)
			}
		}
	}
	if kills == 0 {
		t.Error("no process was killed")
	}
}
