package slack

import (
	"bytes"
	"context"
	"crypto/sha256"
	"time"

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

// chartFile is an uploaded chart.
type chartFile struct {
	id       string
	uploaded time.Time
	shown    bool
}

// showChart tries a reply with its chart, which Slack refuses until it has processed the file.
func (r *responder) showChart(ctx context.Context, f frame, m message.Message) (done bool, err error) {
	key := sha256.Sum256(m.Chart.PNG)
	file, known := r.charts.GetIfPresent(key)
	if !known {
		if file.id, err = r.upload(ctx, m.Chart); err != nil {
			r.log.Warn("cannot upload a chart to Slack; answering without it", "error", err)
			return false, nil
		}
		file.uploaded = time.Now()
		r.charts.Set(key, file)
	}
	waits := r.timing.chart
	settled := file.shown || time.Since(file.uploaded) > processingLimit
	if settled {
		waits = []time.Duration{0}
	}
	f.file = file.id
	f.basic = true // so that a refusal can only mean the file
	for _, wait := range waits {
		clock.Sleep(ctx, wait)
		done, err = r.try(ctx, f.rich(m))
		if err == nil {
			file.shown = true
			r.charts.Set(key, file)
		}
		if done {
			return true, err
		}
	}
	if settled {
		r.charts.Invalidate(key)
	}
	r.log.Warn("Slack did not accept an uploaded chart; answering without it", "error", err)
	return false, nil
}

// upload returns the file id of a chart. The file is shared with no channel and gets no public address.
func (b *Bot) upload(ctx context.Context, chart *message.Image) (string, error) {
	if b.cfg.BotToken == "" {
		return "", errNoToken
	}
	ctx, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	file, err := b.api.UploadFileContext(ctx, slack.UploadFileParameters{
		Filename: chart.Name, FileSize: len(chart.PNG), Reader: bytes.NewReader(chart.PNG),
	})
	if err != nil {
		return "", apiFailure(err)
	}
	return file.ID, nil
}
