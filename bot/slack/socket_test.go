package slack_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"benchwatch/internal/config"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
)

const openSocket = "apps.connections.open"

func (r *rig) awaitHealth(connected bool, detail string) {
	r.t.Helper()
	standin.Eventually(r.t, "Health to say "+detail, func() bool {
		h := r.bot.Health()
		return h.Connected == connected && strings.Contains(h.Detail, detail)
	})
}

// A socket can look connected and carry nothing.
func TestSilentSocketIsReplaced(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	r := newRig(t, slackfake.Options{Ping: 20 * time.Millisecond, Hook: func(c slackfake.Call) fault {
		if c.Method == openSocket && down.Load() {
			return fault{Status: 503}
		}
		return fault{}
	}}, echo, overSocket)
	r.bot.SetSilence(time.Second)
	stop := r.serve()

	down.Store(true)
	r.SilenceSockets()
	r.awaitHealth(false, "503")
	contains(t, r.log.String(), "not connected to Slack")
	must(t, r.bot.Send(t.Context(), news(1))) // news does not depend on the socket

	down.Store(false)
	r.awaitHealth(true, "Socket Mode")
	if n := r.bot.Health().Connects; n < 2 {
		t.Errorf("%d connects", n)
	}
	contains(t, r.ask("top").Text, "you said top")
	stop()
	r.awaitHealth(false, "stopped")
}

func TestRenewedSocketsArePaced(t *testing.T) {
	t.Parallel()
	const gap, burst, renewals = 100 * time.Millisecond, 3, 7
	r := newRig(t, slackfake.Options{}, echo, overSocket)
	r.bot.SetRedial(gap)
	start := time.Now()
	r.run()
	for n := 1; ; n++ {
		standin.Eventually(t, "a new socket", func() bool { return r.bot.Health().Connects == n })
		contains(t, r.ask("top").Text, "you said top")
		if n > renewals {
			break
		}
		r.Disconnect()
	}
	if took, least := time.Since(start), (renewals+1-burst)*gap; took < least {
		t.Errorf("%d sockets in %v, want at least %v", renewals+1, took, least)
	}
}

func TestRefusedAppTokenShowsInHealth(t *testing.T) {
	t.Parallel()
	for _, token := range []config.Secret{"xapp-wrong-" + slackfake.SecretMark, slackfake.BotToken} {
		r := newRig(t, slackfake.Options{}, echo, func(c *config.Slack) { c.AppToken = token })
		r.run()
		r.awaitHealth(false, "SLACK_APP_TOKEN")
	}
}

func TestSocketRecoversFromRefusals(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, echo, overSocket)
	r.Script(openSocket, fault{Error: "invalid_auth"}, fault{Status: 404}, fault{Drop: true},
		fault{Body: `{"ok":true,"url":"ws://%zz/` + slackfake.SecretMark + `"}`})
	r.serve()
	contains(t, r.ask("top").Text, "you said top")
}
