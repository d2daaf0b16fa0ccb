package slack

import (
	"bytes"
	"context"
	"time"

	"github.com/slack-go/slack"

	"benchwatch/internal/message"
)

const (
	uploadTimeout = 10 * time.Second
	maxCharts     = 1000
)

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
