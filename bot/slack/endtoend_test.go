package slack_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"benchwatch/bot"
	digests "benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/store"
)

// realRig serves the real bot over a world, and keeps its last reply to compare with what Slack shows.
type realRig struct {
	*rig
	last  atomic.Pointer[bot.Reply]
	users int
}

func newRealRig(t *testing.T, w *benchtest.World, transport func(*config.Slack)) *realRig {
	now, err := time.Parse(time.DateOnly, string(w.Snapshot.Date))
	must(t, err)
	answers := bot.New(bot.Options{
		Snapshot: func() *bench.Snapshot { return w.Snapshot }, Store: w.Store, Config: w.Config,
		Now: func() time.Time { return now.Add(12 * time.Hour) },
	})
	r := &realRig{}
	r.rig = newRig(t, slackfake.Options{Interval: -1}, answerer(func(ctx context.Context, req bot.Request) bot.Reply {
		reply := answers.Answer(ctx, req)
		r.last.Store(&reply)
		return reply
	}), transport)
	r.serve()
	return r
}

// try runs a command as a new user, so that none counts as a flood.
func (r *realRig) try(text string) slackfake.Post {
	r.t.Helper()
	r.users++
	r.user.ID = fmt.Sprint("U", r.users)
	return r.faithful(text, r.ask(text))
}

// faithful checks that the last reply succeeded, and that Slack shows the whole of it.
func (r *realRig) faithful(what string, p slackfake.Post) slackfake.Post {
	r.t.Helper()
	reply := r.last.Load()
	if reply.Failed || p.Plain {
		r.t.Errorf("%s: failed %v, plain %v:\n%s", what, reply.Failed, p.Plain, p.Text)
	}
	lookAlikes := strings.NewReplacer("∗", "*", "∼", "~", "ˋ", "`", "ˍ", "_")
	shown := lookAlikes.Replace(p.Text)
	rest := reply.Message
	rest.Blocks = slices.Clone(rest.Blocks)
	for i, b := range rest.Blocks {
		if b.Table != nil && len(p.Table) > 0 && slices.EqualFunc(p.Table[1:], b.Table.Rows, sameCells) {
			rest.Blocks[i].Table = nil
		}
	}
	for line := range strings.Lines(rest.Plain(message.PhoneWidth, false)) {
		if line = strings.TrimSpace(strings.TrimPrefix(line, "• ")); !strings.Contains(shown, line) {
			r.t.Errorf("%s: no %q in:\n%s", what, line, shown)
			break
		}
	}
	if reply.Chart != nil && (len(p.Images) != 1 || !bytes.Equal(p.Images[0], reply.Chart.PNG)) {
		r.t.Errorf("%s: the chart is missing", what)
	}
	if slices.ContainsFunc(p.Mentions, func(id string) bool { return id != r.user.ID }) {
		r.t.Errorf("%s: mentions %q", what, p.Mentions)
	}
	return p
}

func sameCells(shown, given []string) bool {
	return slices.Equal(strings.Fields(strings.Join(shown, " ")), strings.Fields(strings.Join(given, " ")))
}

// explore runs a question, presses each of its buttons, and shares it.
func (r *realRig) explore(text string) slackfake.Post {
	r.t.Helper()
	p := r.try(text)
	if p.PrivateTo != r.user.ID {
		r.t.Errorf("%s: the answer is not private", text)
	}
	for _, b := range p.Buttons {
		if b.URL != "" {
			continue
		}
		watched, watches := strings.CutPrefix(b.Value, "watch ")
		isPublic := b.Label == share || watches
		if next := r.faithful(text+", then "+b.Label, r.click(p, b.Label)); (next.PrivateTo == "") != isPublic {
			r.t.Errorf("%s, then %s: private to %q", text, b.Label, next.PrivateTo)
		}
		if watches {
			r.faithful("unwatch", r.ask("unwatch "+watched))
		}
	}
	return p
}

func TestEveryCommand(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := benchtest.Demo(t)
	steps := []struct{ text, want string }{
		{"top", "Kettle 5"},
		{"model “kettle 4”", "Teapot"},
		{"compare kettle 4 vs *Crumpet 3 Pro*", "Crumpet 3 Pro"},
		{"cost kettle 5 1000 in 1000 out", "$0.024"}, // at $4 and $20 a million
		{"pick coding under $10", "$"},
		{"cheaper crumpet 3 pro", "Crumpet 3 Pro"},
		{"providers kettle 5", "$"},
		{"retiring 365", ""},
		{"ask which model is best for coding", "Kettle 5"},
		{"why kettle 5", "Kettle 5"},
		{"trend kettle 4", "Kettle 4"},
		{"chart", "Kettle 5"},
		{"media text-to-image", "$"},
		{"new 60", "Kettle 5"},
		{"digest", "2026-"},
		{"sources", "models.dev"},
		{"help", "subscribe"},
		{"subscribe weekly at 09:00 Europe/Berlin ping @S0TEAM", "Europe/Berlin"},
		{"watch kettle 4 agent x 5k/day", "Kettle 4"},
		{"subscriptions", "Europe/Berlin"},
		{"stack", "Kettle 4"},
		{"rules never crumpet 3 pro", "Crumpet 3 Pro"},
		{"rules clear", ""},
		{"unwatch kettle 4", "Kettle 4"},
		{"unsubscribe", ""},
	}
	for _, c := range bot.Commands() {
		if !slices.ContainsFunc(steps, func(s struct{ text, want string }) bool { return strings.Fields(s.text)[0] == c.Name }) {
			t.Errorf("no step for %s", c.Name)
		}
	}
	for channel, transport := range map[string]func(*config.Slack){"CSOCKET": overSocket, "CHTTP": overHTTP} {
		t.Run(channel, func(t *testing.T) {
			r := newRealRig(t, w, transport)
			r.user.Channel = channel
			for _, step := range steps {
				switch strings.Fields(step.text)[0] {
				case "subscribe", "unsubscribe", "watch", "unwatch", "rules":
					p := r.try(step.text)
					contains(t, p.Text, step.want, "Changed by @"+r.user.ID)
					if p.PrivateTo != "" {
						t.Errorf("%s: the channel was not told", step.text)
					}
				case "chart", "trend":
					p := r.explore(step.text)
					contains(t, p.Text, step.want)
					if _, err := png.DecodeConfig(bytes.NewReader(slices.Concat(p.Images...))); err != nil {
						t.Errorf("%s: %v", step.text, err)
					}
				default:
					contains(t, r.explore(step.text).Text, step.want)
				}
			}
			r.refusals(w)
			r.CheckSpecs(t)
		})
	}
}

func TestEveryCommandAndDigestOfABusyRecordedDay(t *testing.T) {
	t.Parallel()
	w := benchtest.Recorded(t, "2026-08-11", "2026-08-14", true)
	r := newRealRig(t, w, overSocket)
	for _, c := range bot.Commands() {
		if p := r.try(c.Example); p.Text == "" {
			t.Errorf("%s shows nothing", c.Example)
		}
	}
	r.CheckSpecs(t)
	stored, err := w.Store.Digests(t.Context(), store.DigestQuery{})
	must(t, err)
	for _, d := range stored {
		sender, m := newSender(t, slackfake.Options{}), digests.Compose(d, digests.Options{})
		for _, p := range everyForm(sender, m, "S0TEAM") {
			contains(t, p.Text, "Data:")
		}
		sender.CheckSpecs(t)
	}
}

func (r *realRig) refusals(w *benchtest.World) {
	r.SetUser("UGUEST", slackfake.Profile{Guest: true})
	for _, c := range []struct{ user, text, want string }{
		{"UGUEST", "subscribe", "full members"},
		{"UMEMBER", "subscribe ping @channel", "one user group"},
		{"UMEMBER", "flibbertigibbet", "help"},
		{"UMEMBER", "model " + hostile, "too long"},
		{"UMEMBER", "model " + hostile[:70], ""},
	} {
		r.user.ID = c.user
		p := r.ask(c.text)
		harmless(r.t, p)
		if p.PrivateTo != c.user || !r.last.Load().Failed || !strings.Contains(p.Text, c.want) {
			r.t.Errorf("%.40s: %+v", c.text, p)
		}
	}
	channel, err := w.Store.Channel(r.t.Context(), bench.Address{Platform: bench.Slack, ID: r.user.Channel})
	if err != nil || !channel.Empty() {
		r.t.Errorf("after unsubscribing and refusals, the channel is %+v, %v", channel, err)
	}
}
