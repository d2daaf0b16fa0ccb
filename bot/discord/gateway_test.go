package discord_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fake "benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/standin"
)

// impatient is a running bot that gives the gateway a second.
func impatient(t *testing.T) *rig {
	r := newRig(t, fake.Options{Heartbeat: 250 * time.Millisecond}, echo)
	r.bot.Impatient(time.Second)
	r.run()
	r.awaitReady()
	return r
}

// discordgo deadlocks on op 7 during a reconnect: https://github.com/bwmarrin/discordgo/issues/513
func TestGatewayRecovers(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		upset func(*fake.Server)
		then  []fake.Handshake
	}{
		"from silence":                  {(*fake.Server).SilenceSockets, nil},
		"from op 7":                     {(*fake.Server).Disconnect, nil},
		"from op 9":                     {(*fake.Server).Invalidate, nil},
		"from op 7 during a reconnect":  {(*fake.Server).Disconnect, []fake.Handshake{{Op: 7}}},
		"from an ack in place of READY": {(*fake.Server).Invalidate, []fake.Handshake{{Op: 11}}},
		"from no hello":                 {(*fake.Server).Invalidate, []fake.Handshake{{NoHello: true}}},
		"from an early close":           {(*fake.Server).Invalidate, []fake.Handshake{{Close: 4000}}},
		"from op 9 without end":         {(*fake.Server).Invalidate, []fake.Handshake{{Op: 9}, {Op: 9}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := impatient(t)
			r.ScriptGateway(c.then...)
			c.upset(r.Server)
			standin.Eventually(t, "one new session is all that is open", func() bool {
				return r.bot.Health().Connects >= 2 && r.Sockets() == 1 && r.Connections() == 1
			})
			standin.Eventually(t, "a command is answered", func() bool {
				p, _ := r.Type(r.user, "help")
				return p.Text == "help"
			})
			contains(t, r.log.String(), "gateway down")
			if attempts := 1 + strings.Count(r.log.String(), "gateway down"); r.Identifies() > attempts {
				t.Errorf("%d identifies in %d attempts", r.Identifies(), attempts)
			}
		})
	}
}

func TestGatewayResumesAndAnswersWhatItMissed(t *testing.T) {
	t.Parallel()
	r := serving(t, gateway, echo)
	for range 3 {
		r.Disconnect()
		contains(t, r.ask("help").Text, "help") // typed in the gap
		standin.Eventually(t, "the old socket is closed", func() bool { return r.Sockets() == 1 && r.Connections() == 1 })
	}
	if r.Identifies() != 1 || r.Calls(fake.Callback) != 3 {
		t.Errorf("%d identifies, and %d responses to 3 commands", r.Identifies(), r.Calls(fake.Callback))
	}
}

func TestGatewayStartsAfreshWhenItCannotResume(t *testing.T) {
	t.Parallel()
	for _, refusal := range []fake.Handshake{{Op: 9}, {Close: 4007}, {Close: 4009}} {
		r := serving(t, gateway, echo)
		r.ScriptGateway(refusal)
		r.Disconnect()
		standin.Eventually(t, "a new session is ready", func() bool { return r.Identifies() == 2 && r.Sockets() == 1 })
		contains(t, r.ask("help").Text, "help")
	}
}

func TestNewsIsDeliveredWhileTheGatewayHangs(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, echo)
	r.ScriptGateway(slices.Repeat([]fake.Handshake{{Op: 11}}, 10)...)
	r.run()
	standin.Eventually(t, "the handshake is stuck", func() bool { return r.Identifies() > 0 })
	r.send(news())
	r.only()
	if h := r.bot.Health(); h.Connected {
		t.Errorf("health is %+v", h)
	}
}

func TestGatewayGivesUpWhereRetryingWouldHarm(t *testing.T) {
	t.Parallel()
	expect := func(t *testing.T, r *rig, logged, why string, identifies int) {
		r.run()
		standin.Eventually(t, "it stops trying", func() bool { return strings.Contains(r.log.String(), logged) })
		h := r.bot.Health()
		contains(t, h.Detail, why)
		noSecret(t, h.Detail)
		if h.Connected || r.Identifies() != identifies {
			t.Errorf("health is %+v after %d identifies", h, r.Identifies())
		}
	}
	t.Run("bad token", func(t *testing.T) {
		expect(t, newRig(t, fake.Options{}, echo, wrongToken), "gateway given up", "DISCORD_BOT_TOKEN", 0)
	})
	t.Run("sharding required", func(t *testing.T) {
		r := newRig(t, fake.Options{}, echo)
		r.ScriptGateway(fake.Handshake{Close: 4011})
		expect(t, r, "gateway given up", "DISCORD_PUBLIC_KEY", 1)
	})
	t.Run("few identifies left", func(t *testing.T) {
		expect(t, newRig(t, fake.Options{Identifies: 990}, echo), "retry_in=1h0m0s", "nearly used up", 0)
	})
}

func TestStoppingClosesTheGateway(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, echo)
	t.Cleanup(func() { // which runs once the bot has stopped
		standin.Eventually(t, "the socket is closed", func() bool { return r.Connections() == 0 })
		if h := r.bot.Health(); h.Connected || h.Connects != 1 {
			t.Errorf("health is %+v", h)
		}
	})
	r.run()
	r.awaitReady()
}

func TestGatewayOutlastsAPanic(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, echo)
	var asked, panics atomic.Int32
	r.bot.OnPanic = func() { panics.Add(1) }
	r.bot.Carry(func(req *http.Request) (*http.Response, error) {
		if strings.HasSuffix(req.URL.Path, "/gateway/bot") && asked.Add(1) == 1 {
			panic("bug")
		}
		return http.DefaultTransport.RoundTrip(req)
	})
	r.run()
	r.awaitReady()
	if panics.Load() != 1 {
		t.Errorf("%d panics were reported", panics.Load())
	}
}
