package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"benchwatch/internal/bench"
)

var pingID = regexp.MustCompile(`^(S[A-Z0-9]{2,20}|[0-9]{5,20})?$`)

func (w *Webhook) validate() error {
	_, scheduleErr := w.schedule()
	faults := []error{
		require(w.URL != "" || w.URLEnv != "", "give its address in url, or a variable that holds it in url_env"),
		webAddress("url", string(w.URL)),
		w.validatePlatform(),
		oneOf("mode", &w.Mode, "digest", "alerts"),
		oneOf("ranking", &w.Ranking, bench.Index, bench.Calibrated),
		require(w.Top >= 0, "top: use a number above 0"),
		require(pingID.MatchString(w.Ping), "ping: give the id of one Slack user group or Discord role"),
		require(w.Mode != "alerts" || !w.scheduled(), "alerts go out at once: remove every and at, or use mode digest"),
		scheduleErr,
		under("rules", w.Rules.validate()),
	}
	for i := range w.Kinds {
		faults = append(faults, oneOf("kinds", &w.Kinds[i], bench.Kinds...))
	}
	for i := range w.Categories {
		faults = append(faults, oneOf("categories", &w.Categories[i], bench.Categories...))
	}
	for i := range w.Watch {
		faults = append(faults, w.Watch[i].validate())
	}
	return cmp.Or(faults...)
}

// validatePlatform also fills in a platform that the secret or the address shows.
func (w *Webhook) validatePlatform() error {
	hasSecret := w.Secret != "" || w.SecretEnv != ""
	if w.Platform == "" && hasSecret {
		w.Platform = kindNames(isSigned)[0]
	}
	w.Platform = cmp.Or(w.Platform, platformOf(string(w.URL)))
	all := kindNames(func(bench.WebhookKind) bool { return true })
	if w.Platform == "" {
		return require(w.URL == "", "the address does not show the platform: set platform to one of "+strings.Join(all, ", "))
	}
	if err := oneOf("platform", &w.Platform, all...); err != nil {
		return err
	}
	switch kind := w.kind(); {
	case kind.Signed && !hasSecret:
		return errors.New("give the secret that signs its posts in secret, or a variable that holds it in secret_env")
	case !kind.Signed && hasSecret:
		return fmt.Errorf("only the platform %s is signed: remove secret and secret_env", strings.Join(kindNames(isSigned), " or "))
	case !kind.Pings && w.Ping != "":
		return fmt.Errorf("ping: the platform %s cannot mention a group: remove it", kind.Name)
	}
	return nil
}

func isSigned(kind bench.WebhookKind) bool { return kind.Signed }

func kindNames(pick func(bench.WebhookKind) bool) []string {
	var names []string
	for _, kind := range bench.WebhookKinds {
		if pick(kind) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// kind is the first, Slack, for a webhook whose variable is unset, and whose platform is therefore unknown.
func (w *Webhook) kind() bench.WebhookKind {
	i := slices.IndexFunc(bench.WebhookKinds, func(kind bench.WebhookKind) bool { return kind.Name == w.Platform })
	return bench.WebhookKinds[max(i, 0)]
}

func platformOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return cmp.Or(kindNames(func(kind bench.WebhookKind) bool { return kind.Path != nil && kind.Path.MatchString(u.Path) })...)
}

// Lacks names the variable without which nothing can be posted, or is "".
func (w *Webhook) Lacks() string {
	switch {
	case w.URL == "":
		return w.URLEnv
	case w.Secret == "":
		return w.SecretEnv
	}
	return ""
}

// Address identifies the webhook without its secret.
func (w *Webhook) Address() bench.Address {
	return bench.Address{Platform: w.kind().Platform, ID: w.Name}
}

// Channel is what the webhook asks for. Labs and watched models are still as the operator typed them.
func (w *Webhook) Channel() bench.Channel {
	when, _ := w.schedule() // Load has checked it
	s := &bench.Subscription{
		Filter:    bench.Filter{Kinds: w.Kinds, Labs: w.Labs, Categories: w.Categories, Boards: w.Boards, Open: w.Open, Top: w.Top, Ranking: w.Ranking},
		Schedule:  when,
		Launches:  w.Mode == "" && when == nil,
		QuietDays: w.QuietDays,
		Ping:      w.Ping,
	}
	c := bench.Channel{Address: w.Address(), Digest: s}
	if w.Mode == "alerts" {
		c.Digest, c.Alerts = nil, s
	}
	for _, typed := range w.Watch {
		watch, _ := typed.watch() // Load has checked it
		c.Watches = append(c.Watches, watch)
	}
	return c
}

func (w *Webhook) scheduled() bool { return w.Every != "" || w.At != "" }

func (w *Webhook) schedule() (*bench.Schedule, error) {
	if !w.scheduled() {
		return nil, nil
	}
	s, err := schedule(cmp.Or(w.Every, "daily"), cmp.Or(w.At, "09:00"), w.Zone)
	return &s, err
}

func schedule(every, at, zone string) (bench.Schedule, error) {
	var s bench.Schedule
	switch word := strings.ToLower(every); {
	case word == "week", word == "weekly":
		s.Weekly, s.Weekday = true, time.Monday
	case word != "day" && word != "daily":
		s.Weekday, s.Weekly = bench.ParseWeekday(every)
		if !s.Weekly {
			return s, fmt.Errorf("every: %q is not known: use day, week or a weekday", every)
		}
	}
	loc, err := bench.Zone(cmp.Or(zone, "UTC"))
	if err != nil {
		return s, under("zone", err)
	}
	s.Zone = loc.String()
	s.Hour, s.Minute, err = bench.ParseClock(at)
	return s, under("at", err)
}
