package slack

import (
	"bytes"
	"context"
	"crypto/sha256"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/slack-go/slack"

	"benchwatch/internal/clock"
	"benchwatch/internal/message"
)

const (
	uploadTimeout = 10 * time.Second
	maxCharts     = 1000
	// A file that Slack still refuses after this long is not being processed: it has failed, or been deleted.
	processingLimit = 5 * time.Minute
)

// A chartKey is the hash of a picture.
type chartKey = [sha256.Size]byte

// chartFile is an uploaded chart.
type chartFile struct {
	id       string
	uploaded time.Time
	shown    bool
}

// showChart tries a message with its chart, which Slack refuses until it has processed the file. try
// posts it, and reports whether that should be the last time.
func (b *Bot) showChart(ctx context.Context, f frame, m message.Message, try func(context.Context, payload) (done bool, err error)) (done bool, err error) {
	key := sha256.Sum256(m.Chart.PNG)
	file, err := b.charts.Get(ctx, key, otter.LoaderFunc[chartKey, chartFile](func(ctx context.Context, _ chartKey) (chartFile, error) {
		return b.upload(ctx, m.Chart)
	}))
	if err != nil {
		b.log.Warn("cannot upload a chart to Slack; posting without it", "error", err)
		return false, nil
	}
	waits := b.timing.chart
	settled := file.shown || time.Since(file.uploaded) > processingLimit
	if settled {
		waits = []time.Duration{0}
	}
	f.file = file.id
	f.basic = true // so that a refusal can only mean the file
	for _, wait := range waits {
		clock.Sleep(ctx, wait)
		done, err = try(ctx, f.rich(m))
		if err == nil {
			file.shown = true
			b.charts.Set(key, file)
		}
		if done {
			return true, err
		}
	}
	if settled {
		b.charts.Invalidate(key)
	}
	b.log.Warn("Slack did not accept an uploaded chart; posting without it", "error", err)
	return false, nil
}

// upload makes a file of a chart. It is shared with no channel and gets no public address.
func (b *Bot) upload(ctx context.Context, chart *message.Image) (chartFile, error) {
	if b.cfg.BotToken == "" {
		return chartFile{}, errNoToken
	}
	ctx, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	file, err := b.api.UploadFileContext(ctx, slack.UploadFileParameters{
		Filename: chart.Name, FileSize: len(chart.PNG), Reader: bytes.NewReader(chart.PNG),
	})
	if err != nil {
		return chartFile{}, apiFailure(err)
	}
	return chartFile{id: file.ID, uploaded: time.Now()}, nil
}
