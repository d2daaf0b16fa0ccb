package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
)

const minPoll = 5 * time.Minute // the catalogues are other people's servers

// validate checks every value that needs no knowledge of sources or models, and puts words from a
// fixed set into their one spelling. It returns the first fault.
func (c *Config) validate() error {
	c.BaseURL = strings.TrimRight(c.BaseURL, "/")
	c.News.Ranking = cmp.Or(c.News.Ranking, bench.Calibrated)
	_, port, _ := net.SplitHostPort(c.Listen)
	_, listenErr := strconv.ParseUint(port, 10, 16)
	templates, _ := os.Stat(c.Templates)
	isFolder := templates != nil && templates.IsDir()
	_, scheduleErr := schedule("daily", c.Schedule.At, c.Schedule.Zone)
	faults := []error{
		webAddress("base_url", c.BaseURL),
		require(listenErr == nil, "listen: write it as HOST:PORT, such as 127.0.0.1:8080"),
		require(c.Templates == "" || isFolder, "templates: no such folder: "+c.Templates),
		under("schedule", scheduleErr),
		require(c.Schedule.Poll == 0 || c.Schedule.Poll >= minPoll, "schedule.poll: use 5m or more, or off"),
		oneOf("news.ranking", &c.News.Ranking, bench.Index, bench.Calibrated),
		require(c.News.Top >= 1 && c.News.Top <= 100, "news.top: use 1 to 100"),
		require(c.News.BoardTop >= 0 && c.News.BoardTop <= 20, "news.board_top: use 0 to 20"),
		oneOf("slack.managers", &c.Slack.Managers, "members", "admins", "listed"),
		require(c.Slack.Managers != "listed" || len(c.Slack.Allow) > 0, `slack.managers is "listed": put user ids in slack.allow`),
		webAddress("slack.api_url (SLACK_API_URL)", c.Slack.APIURL),
		webAddress("discord.api_url (DISCORD_API_URL)", c.Discord.APIURL),
	}
	faults = append(faults,
		each("sources", c.Sources, (*Source).validate),
		each("boards", c.Boards, (*Board).validate),
		each("prices", c.Prices, (*Price).validate))
	for i := range c.OwnBoards {
		b := &c.OwnBoards[i]
		faults = append(faults, under("own_boards."+b.ID, cmp.Or(
			oneOf("category", &b.Category, bench.Categories...),
			oneOf("scale", &b.Scale, bench.Percent, bench.Points, bench.Rating),
			weight(b.Weight))))
	}
	for _, a := range c.Announcements {
		faults = append(faults, require(a.URL != "", "announcements: each feed needs a url"), webAddress("announcements.url", a.URL))
	}
	for _, id := range c.Discord.Servers {
		_, err := strconv.ParseUint(id, 10, 64)
		faults = append(faults, require(err == nil, "discord.servers: give each server's id, which is a number, not its name"))
	}
	named := map[string]bool{}
	for i := range c.Webhooks {
		w := &c.Webhooks[i]
		faults = append(faults,
			require(w.Name != "", "webhooks: give each webhook a name"),
			require(!named[w.Name], fmt.Sprintf("webhooks: two are named %q: rename one", w.Name)),
			under("webhook "+w.Name, w.validate()))
		named[w.Name] = true
	}
	return cmp.Or(faults...)
}

func (s *Source) validate() error {
	return cmp.Or(webAddress("url", s.URL), oneOf("cadence", &s.Cadence, bench.Daily, bench.Weekly, bench.Frozen))
}

func (b *Board) validate() error {
	return cmp.Or(oneOf("category", &b.Category, bench.Categories...), weight(b.Weight))
}

// leastPrice is in USD per million tokens. Less is surely the price of one token, as gateways write it.
const leastPrice = 0.001

func (p *Price) validate() error {
	sane := func(usd float64) bool { return usd > 0 && usd < 1e6 }
	rates := p.Rates()
	// A cache read may truly cost a tenth of the least price.
	for _, usd := range []float64{p.Input, p.Output, rates.CacheRead.V * 10, rates.CacheWrite.V} {
		if usd > 0 && usd < leastPrice {
			return errors.New("that looks like the price of one token: give USD per million tokens, so 1.25 for 0.00000125")
		}
	}
	optional := func(n bench.Num) bool { return n.V == 0 || sane(n.V) }
	return require(sane(p.Input) && sane(p.Output) && optional(rates.CacheRead) && optional(rates.CacheWrite),
		"give input and output above 0, in USD per million tokens")
}

// each validates the entries of a section in the order of their keys, which it puts in lower case.
func each[T any](section string, entries map[string]T, validate func(*T) error) error {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		entry, lower := entries[key], strings.ToLower(key)
		if err := validate(&entry); err != nil {
			return under(section+"."+key, err)
		}
		delete(entries, key)
		if _, twice := entries[lower]; twice {
			return fmt.Errorf("%s: %q is there twice, in different letter case: keep one", section, lower)
		}
		entries[lower] = entry
	}
	return nil
}

// oneOf sets value to the valid word that it spells. An empty value is left alone.
func oneOf[T ~string](key string, value *T, valid ...T) error {
	if *value == "" {
		return nil
	}
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	for _, v := range valid {
		if strings.EqualFold(plain.Replace(string(*value)), plain.Replace(string(v))) {
			*value = v
			return nil
		}
	}
	return fmt.Errorf("%s: %q is not known: %s", key, *value, advise(strings.ToLower(string(*value)), valid))
}

// webAddress never quotes the value, which may be a secret.
func webAddress(key, value string) error {
	return require(value == "" || address.Valid(value), key+": must be a whole address, beginning with https://")
}

func weight(w *float64) error {
	if w == nil {
		return nil
	}
	return require(*w >= 0 && *w <= 10, "weight: use 0 to 10, where 1 is usual and 0 is shown but not counted")
}

func require(ok bool, fault string) error {
	if ok {
		return nil
	}
	return errors.New(fault)
}

func under(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", key, err)
}
