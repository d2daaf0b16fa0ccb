package discord

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	guildPage    = 200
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
		err = b.api.do(ctx, call{method: http.MethodPost, path: path, bucket: "crosspost " + channel})
	}
	if err != nil {
		b.log.Warn("delivered, but not published to any followers", "channel", channel, "error", err)
	}
}

// directory knows which channels are announcement channels, without a request for each delivery.
// It surveys the servers once; after that a channel can only subscribe by a command, which tells
// its type.
type directory struct {
	api  *client
	news sync.Map // the set of their ids

	mu       sync.Mutex // held throughout a survey
	surveyed bool
	failed   time.Time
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
	err := d.api.get(ctx, channelPath(channel), &c)
	return c.Type == announcement, err
}

func (d *directory) complete(ctx context.Context) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.surveyed && time.Since(d.failed) > surveyPause {
		d.surveyed = d.survey(ctx) == nil
		d.failed = time.Now()
	}
	return d.surveyed
}

// survey lists the channels of those servers that can have announcement channels at all.
func (d *directory) survey(ctx context.Context) error {
	query := url.Values{"limit": {strconv.Itoa(guildPage)}}
	for {
		var guilds []discordgo.UserGuild
		if err := d.api.get(ctx, "/users/@me/guilds?"+query.Encode(), &guilds); err != nil {
			return err
		}
		for _, g := range guilds {
			if !slices.Contains(g.Features, discordgo.GuildFeatureNews) {
				continue
			}
			var channels []discordgo.Channel
			if err := d.api.get(ctx, "/guilds/"+g.ID+"/channels", &channels); err != nil {
				return err
			}
			for _, c := range channels {
				d.learn(c.ID, c.Type)
			}
		}
		if len(guilds) < guildPage {
			return nil
		}
		query.Set("after", guilds[len(guilds)-1].ID)
	}
}
