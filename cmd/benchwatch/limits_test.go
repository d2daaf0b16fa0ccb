package main

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"benchwatch/cmd/benchwatch/internal/limit"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/pipeline"
)

const memoryCap = 512 // MiB, as in the recipes

// oversized answers every source with more than it may send, in each way that a payload can be large.
func oversized(b *testing.B) map[string]http.HandlerFunc {
	// A mebibyte is packed once. Its gzip member, or its deflate block, repeats to make a gibibyte.
	zeros := bytes.Repeat([]byte("0,"), 1<<19)
	var member, block, archive, table bytes.Buffer
	packer := gzip.NewWriter(&member)
	_, err := packer.Write(zeros)
	must(b, err, packer.Close())
	deflater, _ := flate.NewWriter(&block, flate.DefaultCompression)
	_, err = deflater.Write(zeros)
	must(b, err, deflater.Flush())
	blocks, zipper := bytes.Repeat(block.Bytes(), 1<<10), zip.NewWriter(&archive)
	file, err := zipper.CreateRaw(&zip.FileHeader{Name: "gpqa_diamond.csv", Method: zip.Deflate, CompressedSize64: uint64(len(blocks)), UncompressedSize64: 1 << 30})
	must(b, err)
	_, err = file.Write(blocks)
	must(b, err)
	type row struct {
		Model    string `parquet:"model_name,zstd,plain"`
		Category string `parquet:"category,zstd,plain"`
	}
	rows := parquet.NewGenericWriter[row](&table)
	for range 96 {
		_, err = rows.Write([]row{{string(zeros), string(zeros)}})
		must(b, err, rows.Flush())
	}
	must(b, zipper.Close(), rows.Close())
	sending := func(body []byte, encoding string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header()["Date"] = nil
			w.Header().Set("Content-Encoding", encoding)
			_, _ = w.Write(body)
		}
	}
	return map[string]http.HandlerFunc{
		"gzip": sending(bytes.Repeat(member.Bytes(), 1<<10), "gzip"), "zip": sending(archive.Bytes(), "identity"), "parquet": sending(table.Bytes(), "identity"),
		"json": sending([]byte("["+strings.Repeat("{},", 10<<20)+"{}]"), "identity"),
		"html": sending(bytes.Repeat([]byte("<td>1</td>"), 3<<20), "identity"),
	}
}

// stall opens connections that stop in a header, in a body, and in reading the largest answer.
func stall(b *testing.B, address string, clients int) {
	requests := []string{
		"GET /api/export.json HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\n\r\n",
		strings.Repeat("GET /api/export.json HTTP/1.1\r\nHost: x\r\n\r\n", 10),
		fmt.Sprintf("POST /slack/commands HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s", limit.MaxBody, strings.Repeat("x", limit.MaxBody-1)),
		"GET / HTTP/1.1\r\nHost: x\r\nCookie: " + strings.Repeat("x", limit.MaxHeader),
	}
	for i := range clients {
		c, err := new(net.Dialer).DialContext(b.Context(), "tcp", address)
		must(b, err)
		b.Cleanup(func() { _ = c.Close() })
		go func() { _, _ = io.WriteString(c, requests[i%len(requests)]) }()
	}
}

// askSigned times a command, from a new connection to the arrival of its answer.
func askSigned(b *testing.B, slack *slackfake.Server, address string) time.Duration {
	http.DefaultClient.CloseIdleConnections()
	start := time.Now()
	answer, err := slack.Type(slackfake.User{ID: fmt.Sprint("U", start.UnixNano()), Channel: "C1", AppURL: "http://" + address}, "cost gpt-5")
	if !errors.Is(err, context.DeadlineExceeded) { // which the time shows
		must(b, err)
		has(b, answer.Text, "GPT-5")
	}
	return time.Since(start)
}

// BenchmarkServeUnderPressure has 2,000 clients stall, and then every source send too much to the daily run.
func BenchmarkServeUnderPressure(b *testing.B) {
	first, recordings := everySource(b)
	first.run("run", "--replay", recordings, "--date", coldDate)
	for kind, handler := range oversized(b) {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				serveUnderPressure(b, copyOf(b, first.data), handler)
			}
		})
	}
}

func serveUnderPressure(b *testing.B, data string, handler http.HandlerFunc) {
	stalling := make(chan struct{})
	sources := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-stalling:
			handler(w, r)
		case <-r.Context().Done():
		}
	}))
	b.Cleanup(sources.Close)
	slack := slackfake.New(b, slackfake.Options{Interval: -1})
	sh, _ := everySource(b)
	cfg, err := config.Load("", func(name string) string { return sh.env[name] })
	must(b, err)
	all, err := pipeline.New(cfg)
	must(b, err)
	text := "sources:\n"
	for _, s := range all.Sources() {
		text += fmt.Sprintf("  %s: {url: %s, cadence: daily}\n", s.ID, sources.URL)
	}
	sh.data, sh.env["BENCHWATCH_CONFIG"] = data, benchtest.WriteFile(b, "config.yaml", text)
	sh.env["SLACK_SIGNING_SECRET"], sh.env["SLACK_API_URL"] = slackfake.SigningSecret, slack.APIURL
	sh.env[clockBehind] = clockStart(suiteStart).Sub(bench.Day(coldDate).Time().Add(day + day/2)).String()

	p := sh.start("serve", "--listen", "127.0.0.1:0")
	address := p.address(b)
	stall(b, address, 2000)
	var slowest, slowestInRun time.Duration
	for range 10 {
		slowest = max(slowest, askSigned(b, slack, address))
	}
	close(stalling)
	for deadline := time.Now().Add(2 * time.Minute); !strings.Contains(p.output.String(), "the daily run is stored"); time.Sleep(100 * time.Millisecond) {
		if slowestInRun = max(slowestInRun, askSigned(b, slack, address)); time.Now().After(deadline) {
			b.Fatal(p.output.String())
		}
	}
	must(b, p.Process.Signal(syscall.SIGTERM))
	_, memory := p.wait()
	var peak float64
	_, after, _ := strings.Cut(memory, "VmHWM:")
	_, _ = fmt.Sscan(after, &peak) // it stays zero off Linux
	b.ReportMetric(slowest.Seconds(), "s-to-answer")
	b.ReportMetric(slowestInRun.Seconds(), "s-to-answer-in-run")
	b.ReportMetric(peak/1024, "peak-MiB")
	refused := strings.Count(p.output.String(), "a source is stale")
	if peak/1024 > memoryCap || slowest > time.Second || refused < len(all.Sources()) {
		b.Errorf("%.0f MiB, %s to answer, and %d of %d sources refused", peak/1024, slowest, refused, len(all.Sources()))
	}
}
