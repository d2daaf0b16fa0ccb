package discord_test

import (
	"bytes"
	"image/png"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	fake "benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/standin"
	"benchwatch/internal/testkit/testenv"
)

// examples use the commands, in an order that makes sense for one channel.
var examples = []struct {
	typed, shows string
	chart        bool
}{
	{"top", "Kettle 5", false},
	{"top board:coding count:3 by:index open:false all:true", "Kettle", false},
	{"model model:kettle 4", "Teapot", false},
	{"compare model:kettle 5 with:crumpet 3 pro and:kettle 4", "Crumpet 3 Pro", true},
	// 12,000 × $4 + 600 × $20, per million
	{"cost model:kettle 5 input:12k output:600 per_day:50k", "$0.06", false},
	{"pick category:coding under:10 context:200k", "Kettle", false},
	{"cheaper model:crumpet 3 pro workload:agent", "Crumpet 3 Pro", false},
	{"providers model:kettle 5", "Kettle 5", false},
	{"retiring days:90", "90 days", false},
	{"why model:kettle 5", "Kettle 5", false},
	{"trend model:kettle 4 days:20", "Kettle 4", true},
	{"chart x:price y:calibrated show:top 50", "Kettle 5", true},
	{"media mode:text-to-image", "image", false},
	{"new days:30", "Kettle 5", false},
	{"digest", "2026", false},
	{"sources", "ources", false},
	{"help command:cost", "cost NAME", false},
	{"subscribe mode:digest labs:teapot, marmalade top:10 every:weekly on Friday at:09:30 zone:Europe/Berlin ping:" + role, "<@&" + role + ">", false},
	{"watch model:kettle 4 workload:agent per_day:5k", "Kettle 4", false},
	{"subscriptions", "Friday at 09:30 Europe/Berlin", false},
	{"unwatch model:kettle 4", "Kettle 4", false},
	{"unsubscribe what:all", "changed", false},
}

// realBot answers from a world. Its clock runs a second a reading, so that a test is no flood.
func realBot(w *benchtest.World) *bot.Bot {
	var ticks atomic.Int64
	return bot.New(bot.Options{
		Snapshot: func() *bench.Snapshot { return w.Snapshot }, Store: w.Store, Config: w.Config,
		Now: func() time.Time { return w.Snapshot.Date.Time().Add(time.Duration(ticks.Add(1)) * time.Second) },
	})
}

func TestWithTheRealBot(t *testing.T) {
	t.Parallel()
	w := benchtest.DemoDay(t)
	onBothTransports(t, func(t *testing.T, transport string) {
		for name, test := range map[string]func(*testing.T, *rig, *benchtest.World){
			"names": testNames, "who may subscribe": testWhoMaySubscribe,
		} {
			t.Run(name, func(t *testing.T) { test(t, serving(t, transport, realBot(w)), w) })
		}
	})
}

func TestEveryCommand(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := benchtest.Demo(t)
	onBothTransports(t, func(t *testing.T, transport string) { testEveryCommand(t, serving(t, transport, realBot(w))) })
}

func testEveryCommand(t *testing.T, r *rig) {
	r.user.Permissions = fake.ManageChannels
	unused := r.Subcommands()
	for _, e := range examples {
		name, _, _ := strings.Cut(e.typed, " ")
		unused = slices.DeleteFunc(unused, func(other string) bool { return other == name })
		before := len(r.Posts(channel))
		p := r.ask(e.typed)
		if strings.Contains(name, "watch") || strings.HasSuffix(name, "subscribe") {
			standin.Eventually(t, "the channel is told of "+name, func() bool { return len(r.Posts(channel)) == before+1 })
			p = r.Posts(channel)[before]
		} else if p.PrivateTo != member {
			t.Errorf("%s is answered in public", name)
		}
		contains(t, p.Text, e.shows)
		if p.Plain || len(p.Mentions) > 0 || strings.Contains(p.Text, "Usage:") || e.chart && len(p.Images) != 1 {
			t.Errorf("%s: %d images, pings %q:\n%s", e.typed, len(p.Images), p.Mentions, p.Text)
		}
		for _, image := range p.Images {
			if _, err := png.DecodeConfig(bytes.NewReader(image.Data)); err != nil || image.Alt == "" {
				t.Errorf("%s: %v, with the alt text %q", e.typed, err, image.Alt)
			}
		}
	}
	for _, c := range bot.Commands() {
		if slices.Contains(unused, c.Name) {
			testBareCommand(t, r, c, "kettle 5")
		}
	}

	top := r.ask("top")
	contains(t, r.click(top, "Share to channel").Text, top.Text)
	for _, b := range top.Buttons {
		if b.Value != "" && b.Label != "Share to channel" {
			if p := r.click(top, b.Label); p.Text == top.Text || strings.Contains(p.Text, "Usage:") {
				t.Errorf("%q gives\n%s", b.Label, p.Text)
			}
		}
	}
	r.CheckSpecs(t)
}

// testBareCommand runs a command that has no example, with a model for each option that it requires.
func testBareCommand(t *testing.T, r *rig, c bot.Command, model string) {
	typed := c.Name
	for _, o := range c.Options {
		if o.Required {
			typed += " " + o.Name + ":" + model
		}
	}
	if p := r.ask(typed); p.Plain || strings.Contains(p.Text, "Usage:") || strings.Contains(p.Text, "Sorry") {
		t.Errorf("%s gives\n%s", typed, p.Text)
	}
}

func TestEveryCommandAndEventOfABusyRecordedDay(t *testing.T) {
	t.Parallel()
	w := benchtest.Recorded(t, "2026-08-11", "2026-08-14", true)
	onBothTransports(t, func(t *testing.T, transport string) {
		r := serving(t, transport, realBot(w))
		r.user.Permissions = fake.ManageChannels
		for _, c := range bot.Commands() {
			switch c.Name {
			case "compare":
				contains(t, r.ask("compare model:opus 5 with:gpt-5.5").Text, "GPT-5.5")
			case "media":
				contains(t, r.ask("media mode:text-to-image").Text, "Text to Image")
			default:
				testBareCommand(t, r, c, "gpt-5.5")
			}
		}
		r.CheckSpecs(t)
	})
	events, err := w.Store.Events(t.Context(), "")
	if err != nil || len(events) == 0 {
		t.Fatalf("%d events: %v", len(events), err)
	}
	sendInEveryForm(t, events)
}

func testNames(t *testing.T, r *rig, _ *benchtest.World) {
	choices, err := r.Complete(r.user, "cost model:kettle 4 nano")
	if err != nil || len(choices) == 0 {
		t.Fatalf("autocomplete offers %q: %v", choices, err)
	}
	contains(t, r.ask("cost model:"+choices[0].Value).Text, "Kettle 4 Nano", "$0.08")

	ambiguous := r.ask("cost model:crumpet 9")
	if len(ambiguous.Buttons) < 2 {
		t.Fatalf("no choice of names:\n%s", ambiguous.Text)
	}
	pick := ambiguous.Buttons[1].Label
	contains(t, r.click(ambiguous, pick).Text, pick, "$")

	for _, name := range []string{hostileName, "@everyone <!channel> [x](http://y)"} {
		if p := r.ask("model model:" + name); len(p.Mentions)+len(p.Links) > 0 || p.Plain {
			t.Errorf("pings %q and links to %q", p.Mentions, p.Links)
		}
	}
}

func testWhoMaySubscribe(t *testing.T, r *rig, w *benchtest.World) {
	r.SetChannel("open", fake.Channel{Type: fake.Forum, Allow: fake.SendInThreads})
	for name, c := range map[string]struct {
		granted fake.Permission
		channel fake.Channel
		ping    string
		refusal string
	}{
		"member":                 {refusal: "Manage Channels"},
		"Manage Channels":        {granted: fake.ManageChannels, ping: role},
		"Manage Server":          {granted: fake.ManageServer},
		"Administrator":          {granted: fake.Administrator},
		"direct message":         {fake.Administrator, fake.Channel{Type: fake.Direct}, "", "direct messages"},
		"bot may not post":       {fake.Administrator, fake.Channel{Deny: fake.SendMessages}, "", "lacks Send Messages"},
		"thread":                 {fake.Administrator, fake.Channel{Type: fake.Thread, Parent: "7"}, "", "Send Messages in Threads"},
		"forum post":             {fake.Administrator, fake.Channel{Type: fake.Thread, Parent: "open"}, "", ""},
		"locked thread":          {fake.Administrator, fake.Channel{Type: fake.Thread, Parent: "open", Locked: true}, "", "locked"},
		"private thread":         {fake.Administrator, fake.Channel{Type: fake.PrivateThread, Parent: "open"}, "", "not in this private thread"},
		"private thread, joined": {fake.Administrator, fake.Channel{Type: fake.PrivateThread, Parent: "open", Joined: true}, "", ""},
		"voice without Connect":  {fake.Administrator, fake.Channel{Type: fake.Voice}, "", "lacks Connect"},
		"voice":                  {fake.Administrator, fake.Channel{Type: fake.Voice, Allow: fake.Connect}, "", ""},
		"@everyone":              {granted: fake.Administrator, ping: fake.Guild, refusal: "one role"},
		"quiet role":             {granted: fake.Administrator, ping: fake.QuietRole, refusal: "@mention this role"},
		"quiet role, bot raised": {fake.Administrator, fake.Channel{Allow: fake.MentionAnyone}, fake.QuietRole, ""},
	} {
		r.user.Channel, r.user.Permissions = news().ID, c.granted
		r.SetChannel(r.user.Channel, c.channel)
		typed := "subscribe"
		if c.ping != "" {
			typed += " ping:" + c.ping
		}
		p := r.ask(typed)
		contains(t, p.Text, c.refusal)
		stored, err := w.Store.Channel(t.Context(), bench.Address{Platform: bench.Discord, ID: r.user.Channel})
		switch refused := c.refusal != ""; {
		case err != nil:
			t.Fatal(err)
		case refused != (stored.Digest == nil), refused && p.PrivateTo != member:
			t.Errorf("%s: stored %+v, and told %q", name, stored.Digest, p.PrivateTo)
		case !refused && (stored.Digest.Ping != c.ping || stored.Digest.By != member || stored.Digest.Since.Before(w.Snapshot.Date.Time())):
			t.Errorf("%s: stored %+v", name, stored.Digest)
		}
	}

	// A button is judged by what its user may do now.
	r.user.Channel, r.user.Permissions = channel, fake.ManageChannels
	ambiguous := r.ask("watch model:crumpet")
	if len(ambiguous.Buttons) == 0 {
		t.Fatalf("no choice of names:\n%s", ambiguous.Text)
	}
	r.user.Permissions = 0
	contains(t, r.click(ambiguous, ambiguous.Buttons[0].Label).Text, "Manage Channels")
}
