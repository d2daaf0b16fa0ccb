package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/store"
)

// Healthy has one meaning, for /healthz, the metrics, `doctor` and the exit status of `run`: the last
// run is recent, and every destination is getting its news. This file decides both.

// How long each may go on before benchwatch is unwell.
const (
	lateRun     = 2 * time.Hour
	lateMessage = time.Hour
)

// afterRefusal is how long a message that was given up is still mentioned.
const afterRefusal = 24 * time.Hour

// status is a verdict. A greater one is worse.
type status int

const (
	well status = iota
	degraded
	unwell
)

func (s status) String() string { return [...]string{"ok", "degraded", "unwell"}[s] }

// problem is one reason for a verdict. Only its summary may be published.
type problem struct {
	status            status
	summary           string
	name, detail, fix string
	lacksSetting      bool // so no delivery was even tried
}

func (p problem) check() notify.Check {
	return notify.Check{Name: p.name, Detail: p.detail, Fix: p.fix}
}

// checkLastRun allows for a daily run at any time of day, since cron may be what starts it.
func (a *App) checkLastRun(last bench.Day) problem {
	now := a.Now()
	late := now.Add(-lateRun)
	p := problem{name: "last run"}
	switch due := a.Config.Today(a.Config.Daily().Last(late)); {
	case last > a.Config.Today(now).Add(1):
		p.status, p.summary = unwell, fmt.Sprintf("the last run is dated %s, which is in the future", last)
		p.fix = "set the clock if it is wrong; otherwise restore a backup, since no earlier day can be run"
	case last != "" && last < a.Config.Today(late).Add(-1):
		p.status, p.summary = unwell, fmt.Sprintf("the last run was %s ago, on %s", message.Count(a.Config.Today(now).Sub(last), "day"), last)
		p.fix = "start `benchwatch serve`, or see why cron's `benchwatch run` fails"
	case last < due:
		p.status, p.summary = degraded, fmt.Sprintf("there has been no run for %s", due)
	}
	p.detail = p.summary
	return p
}

// deliveryReport is how the destinations stand.
type deliveryReport struct {
	problems     []problem
	destinations int
	outbox       outboxHealth
}

// reaches reports whether this process has the token or address of a channel.
func (a *App) reaches(to bench.Address) bool {
	return a.outbox.Senders[to.Platform] != nil && a.outbox.Serves(to)
}

// gap is a destination that this process should have the variable of, and has not.
type gap struct {
	name, variable string
	isBot          bool
	covers         func(bench.Address) bool
}

// covering matches one channel or, with no ID, all of a bot's.
func covering(set bench.Address) func(bench.Address) bool {
	return func(to bench.Address) bool { return to == set || set == bench.Address{Platform: to.Platform} }
}

func (a *App) gaps(setup store.Setup) (gaps []gap) {
	for _, w := range a.Config.Webhooks {
		if w.Lacks() != "" {
			// By name, since the address may be all that shows its platform.
			named := func(to bench.Address) bool { return to.Platform.IsWebhook() && to.ID == w.Name }
			gaps = append(gaps, gap{"webhook " + w.Name, w.Lacks(), false, named})
		}
	}
	for _, s := range a.lacking(setup, toDeliver) {
		gaps = append(gaps, gap{string(s.To.Platform), s.Variable, !s.To.Platform.IsWebhook(), covering(s.To)})
	}
	return gaps
}

// checkDelivery judges every destination. With othersRun, the daily run is another process's, which
// may have addresses that this one lacks.
func (a *App) checkDelivery(ctx context.Context, othersRun bool) (r deliveryReport, err error) {
	head, err := a.Store.Head(ctx)
	if err != nil {
		return r, err
	}
	setup, err := a.Store.Setup(ctx)
	if err != nil {
		return r, err
	}
	stored, err := a.Store.Destinations(ctx)
	if err != nil {
		return r, err
	}
	if !a.Store.IsLocked(servingLock) {
		setup.Served = nil
	}
	gaps := a.gaps(setup)
	for _, g := range gaps {
		if !g.isMet(stored, setup.Served, othersRun) {
			r.problems = append(r.problems, problem{
				status: unwell, summary: "a destination's address or token is not set", lacksSetting: true,
				name: g.name, detail: "gets no news, since " + g.variable + " is not set here", fix: setOrTurnOff(g.variable),
			})
		}
	}

	tokenless := map[bench.Platform]int{}
	for _, d := range stored {
		served := slices.ContainsFunc(setup.Served, func(set bench.Address) bool { return covering(set)(d.Address) })
		expected := slices.ContainsFunc(gaps, func(g gap) bool { return g.covers(d.Address) })
		if a.reaches(d.Address) || served || expected {
			r.add(d, head.Day, a.Now())
		} else if !d.Platform.IsWebhook() { // else it has been taken out of the config
			tokenless[d.Platform]++
		}
	}
	for platform, n := range tokenless {
		r.problems = append(r.problems, problem{
			status: degraded, summary: "channels are subscribed to a bot that is switched off", name: string(platform),
			detail: message.Count(n, "channel") + " subscribed, but there is no token to post with", fix: "set " + strings.ToUpper(string(platform)) + "_BOT_TOKEN",
		})
	}
	// One paused channel of a bot is its members' to mend, but not all of them.
	if r.destinations > 0 && r.outbox.Paused == r.destinations {
		r.problems = append(r.problems, problem{
			status: unwell, summary: "every destination is paused", name: "channels", detail: "all are paused", fix: "`benchwatch doctor` says why",
		})
	}
	return r, nil
}

// isMet reports whether no news is left undelivered by the gap.
func (g gap) isMet(stored []store.Destination, served []bench.Address, othersRun bool) bool {
	if slices.ContainsFunc(served, g.covers) {
		return true
	}
	i := slices.IndexFunc(stored, func(d store.Destination) bool { return g.covers(d.Address) })
	if i < 0 {
		return g.isBot // which has no channels yet
	}
	return othersRun && !stored[i].Behind
}

func (r *deliveryReport) add(d store.Destination, lastRun bench.Day, now time.Time) {
	r.destinations++
	r.outbox.Refused += d.Refused
	if d.Paused != "" {
		r.outbox.Paused++
	} else if d.Waiting > 0 {
		r.outbox.Waiting += d.Waiting
		r.outbox.OldestSeconds = max(r.outbox.OldestSeconds, now.Sub(d.Oldest.Time()).Round(time.Second).Seconds())
	}
	if p := judge(d, lastRun, now); p.status != well {
		p.name = d.String()
		r.problems = append(r.problems, p)
	}
}

// judge says whether one destination is getting its news.
func judge(d store.Destination, lastRun bench.Day, now time.Time) problem {
	const resume, retry = "mend that, then resume it with `benchwatch doctor --send`", "`serve` or the next run tries again"
	waiting := strings.TrimSuffix(message.Count(d.Waiting, "message")+" waiting: "+d.Reason, ": ")
	refused := problem{detail: "a message was refused even as plain text, and given up", fix: "the log has the platform's reason; `benchwatch doctor --send` tries another"}
	switch {
	case d.Paused != "" && d.Platform.IsWebhook():
		return problem{status: unwell, summary: "a webhook is paused", detail: "paused: " + d.Paused, fix: resume}
	case d.Paused != "":
		return problem{status: degraded, summary: "a bot's channel is paused", detail: "paused: " + d.Paused, fix: resume}
	case d.Waiting > 0 && now.Sub(d.Oldest.Time()) > lateMessage:
		return problem{status: unwell, summary: "a message has waited for over an hour", detail: waiting, fix: retry}
	case d.Refused > 0 && d.RefusedNews >= lastRun:
		refused.status, refused.summary = unwell, "the latest news was refused"
		return refused
	case d.Reason != "":
		return problem{status: degraded, summary: "a message has failed, and will be tried again", detail: waiting, fix: retry}
	case d.Refused > 0 && now.Sub(d.LastRefusal.Time()) < afterRefusal:
		refused.status, refused.summary = degraded, "a message was refused in the last day"
		return refused
	}
	return problem{}
}
