package discord

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"benchwatch/digest/notify"
)

const (
	guildPage    = 200
	surveyTask   = "the survey of Discord servers"
	surveyors    = 16
	surveyPause  = time.Minute // after a survey that failed
	announcement = discordgo.ChannelTypeGuildNews
)

// publish sends a message in an announcement channel on to its followers. The message has arrived
// by now, so a failure is only logged.
func (b *Bot) publish(ctx context.Context, channel string, m posted) {
	if m.Flags&discordgo.MessageFlagsCrossPosted != 0 {
		return
	}
	announces, err := b.directory.announces(ctx, channel)
	if announces {
		path := channelPath(channel) + "/messages/" + url.PathEscape(m.ID) + "/crosspost"
		err = b.api.retry(ctx, call{method: http.MethodPost, path: path, bucket: "crosspost " + channel}, isTemporary)
	}
	if err != nil && !hasCode(err, alreadyPublished) {
		b.log.Warn("delivered, but not published to any followers", "channel", channel, "error", err)
	}
}

// directory knows which channels are announcement channels, without a request for each delivery.
// It surveys the servers once; after that a channel can only subscribe by a command, which tells
// its type.
type directory struct {
	api   *client
	guard func(what string, work func() error) error
	news  sync.Map // the set of their ids

	surveying *semaphore.Weighted // a lock on what follows, for which a wait can be cancelled
	surveyed  bool
	tried     time.Time
}

func (d *directory) learn(channel string, kind discordgo.ChannelType) {
	if kind == announcement {
		d.news.Store(channel, true)
	} else {
		d.news.Delete(channel)
	}
}

func (d *directory) announces(ctx context.Context, channel string) (bool, error) {
	complete := d.complete(ctx)
	if _, known := d.news.Load(channel); known || complete {
		return known, nil
	}
	var c discordgo.Channel
	err := d.api.getPatiently(ctx, channelPath(channel), &c)
	return c.Type == announcement, err
}

// complete surveys the servers if that is due, and reports whether a survey has ever succeeded.
func (d *directory) complete(ctx context.Context) bool {
	if d.surveying.Acquire(ctx, 1) != nil {
		return false
	}
	defer d.surveying.Release(1)
	if !d.surveyed && time.Since(d.tried) > surveyPause {
		d.surveyed = d.guard(surveyTask, func() error { return d.survey(ctx) }) == nil
		d.tried = time.Now()
	}
	return d.surveyed
}

// survey lists the channels of those servers that can have announcement channels at all.
func (d *directory) survey(ctx context.Context) error {
	var lists errgroup.Group
	lists.SetLimit(surveyors)
	query := url.Values{"limit": {strconv.Itoa(guildPage)}}
	for {
		var guilds []discordgo.UserGuild
		err := d.api.getPatiently(ctx, "/users/@me/guilds?"+query.Encode(), &guilds)
		for _, g := range guilds {
			if slices.Contains(g.Features, discordgo.GuildFeatureNews) {
				lists.Go(func() error {
					return d.guard(surveyTask, func() error { return d.surveyServer(ctx, g.ID) })
				})
			}
		}
		if err != nil || len(guilds) < guildPage {
			return errors.Join(err, lists.Wait())
		}
		query.Set("after", guilds[len(guilds)-1].ID)
	}
}

func (d *directory) surveyServer(ctx context.Context, id string) error {
	var channels []discordgo.Channel
	if err := d.api.getPatiently(ctx, "/guilds/"+id+"/channels", &channels); err != nil && !notify.Is(err, notify.Gone) {
		return err
	}
	for _, c := range channels {
		d.learn(c.ID, c.Type)
	}
	return nil
}
