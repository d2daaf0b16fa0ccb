package source

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/pipeline/internal/fetch"
)

// bombAllowance bounds all that a parser may allocate for one bomb, freed or not, with its stack.
const bombAllowance = 256 << 20

func gzipOfZeros(mebibytes int) []byte {
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	must(w.Write(make([]byte, 1<<20)))
	must(0, w.Close())
	return bytes.Repeat(member.Bytes(), mebibytes)
}

// zipBomb holds a gibibyte of zeros, and states its size as given.
func zipBomb(stated uint64) string {
	var block, out bytes.Buffer
	deflate := must(flate.NewWriter(&block, flate.BestSpeed))
	must(deflate.Write(make([]byte, 1<<20)))
	must(0, deflate.Flush())
	w := zip.NewWriter(&out)
	member := must(w.CreateRaw(&zip.FileHeader{
		Name: "gpqa_diamond.csv", Method: zip.Deflate, UncompressedSize64: stated, CompressedSize64: uint64(1024 * block.Len()),
	}))
	must(member.Write(bytes.Repeat(block.Bytes(), 1024)))
	must(0, w.Close())
	return out.String()
}

func parquetFile(pages, footer []byte) string {
	return "PAR1" + string(pages) + string(binary.LittleEndian.AppendUint32(footer, uint32(len(footer)))) + "PAR1"
}

// parquetBomb is an Arena file in which every column is the one given page.
func parquetBomb(codec format.CompressionCodec, encoding format.Encoding, values, size int32, page []byte) string {
	good := arenaFile(nil)
	footer := *must(parquet.OpenFile(strings.NewReader(good), int64(len(good)))).Metadata()
	header := format.PageHeader{Type: format.DataPage, UncompressedPageSize: size, CompressedPageSize: int32(len(page))}
	header.DataPageHeader.Valid, header.DataPageHeader.V = true, format.DataPageHeader{NumValues: values, Encoding: encoding}
	page = append(must(thrift.Marshal(new(thrift.CompactProtocol), &header)), page...)
	for i := range footer.RowGroups[0].Columns {
		chunk := &footer.RowGroups[0].Columns[i].MetaData
		chunk.Codec, chunk.DictionaryPageOffset, chunk.DataPageOffset, chunk.TotalCompressedSize = codec, 0, 4, int64(len(page))
	}
	return parquetFile(page, must(thrift.Marshal(new(thrift.CompactProtocol), &footer)))
}

func TestBombsAreRefused(t *testing.T) {
	const huge, million = math.MaxInt32, 1 << 20
	varint := func(prefix string, n uint64) []byte { return binary.AppendUvarint([]byte(prefix), n) }
	repeat := strings.Repeat
	var formatting, aliases string
	for i := range 400 {
		formatting += fmt.Sprintf("<b id=%d>", i)
		aliases += fmt.Sprintf("- &a%d {<<: [*a%d, *a%[2]d, *a%[2]d]}\n", i+1, i)
	}
	zstdZeros := bytes.Repeat(must(parquet.Zstd.Encode(nil, make([]byte, million))), 1024)
	arena, epoch, cursor := [2]string{"arena", "webdev"}, [2]string{"epoch", "archive"}, [2]string{"cursorbench", "cursorbench"}
	catalogue, feed := [2]string{bench.ModelsDev, "offers"}, [2]string{"announcements", "https://openai.com/news/rss.xml"}

	c := load(t, withKeys())
	for _, bomb := range []struct {
		name       string
		endpoint   [2]string
		body, want string
	}{
		{"zip", epoch, zipBomb(1 << 30), "unpacks to more"},
		{"zip that lies", epoch, zipBomb(1000), "unpack gpqa_diamond.csv"},
		{"zip directory", epoch, repeat("PK\x01\x02", million), "members"},
		{"CSV cells", epoch, zipOf(map[string]string{"gpqa_diamond.csv": repeat(",", 4*million)}), "cells"},
		{"long board", epoch, zipOf(map[string]string{"gpqa_diamond.csv": "Model version,Best score (across scorers)\n" + repeat("a,0\n", 21_000)}), "on one board"},
		{"Parquet footer list", arena, parquetFile(nil, varint("\x29\xfc", huge)), "items of metadata"},
		{"Parquet footer nesting", arena, parquetFile(nil, []byte(repeat("\xfc", 8*million))), "items of metadata"},
		{"Parquet page size", arena, parquetBomb(format.Snappy, format.Plain, 1, huge, []byte{0}), "unpacks to more"},
		{"Parquet value count", arena, parquetBomb(format.Uncompressed, format.Plain, 50*million, 1, []byte{0}), "rows"},
		{"Parquet snappy", arena, parquetBomb(format.Snappy, format.Plain, 1, 100, varint("", huge)), "unpacks to more"},
		{"Parquet gzip", arena, parquetBomb(format.Gzip, format.Plain, 1, 100, gzipOfZeros(1024)), "unpacks to more"},
		{"Parquet zstd", arena, parquetBomb(format.Zstd, format.Plain, 1, 100, zstdZeros), "unpacks to more"},
		{"Parquet run", arena, parquetBomb(format.Uncompressed, format.RLEDictionary, 1, 9, append(varint("\x01", huge<<1), 0)), "more values than it says"},
		{"Parquet delta", arena, parquetBomb(format.Uncompressed, format.DeltaLengthByteArray, 1, 9, varint("\x80\x01\x04", huge)), "more values than it says"},
		{"JSON nesting", catalogue, `{"a":{"b":` + repeat("[", 8*million), "depth"},
		{"JSON objects", catalogue, "[" + repeat("{},", million) + "{}]", "objects"},
		{"JSON rows", catalogue, "[" + repeat("{},", million/4) + "{}]", "rows"},
		{"YAML nesting", [2]string{"aider", "aider-polyglot"}, repeat("[", million), "read YAML"},
		{"YAML aliases", [2]string{"aider", "aider-polyglot"}, "- &a0 {x: y}\n" + aliases, "unreadable"},
		{"HTML nesting", cursor, "<table></table>" + repeat("<div>", 50_000), "read HTML"},
		{"HTML tags", cursor, "<table></table>" + repeat("<br>", million), "tags"},
		{"HTML formatting", cursor, "<table></table><p>" + formatting + repeat("<p>x", 50_000), "left open"},
		{"feed nesting", feed, "<rss><channel><item>" + repeat("<a:b>", million), "tags"},
		{"feed nesting within the limit", feed, `<rss xmlns:a="urn:a"><channel><item>` + repeat("<a:b>", 49_000), "read the feed"},
	} {
		t.Run(bomb.name, func(t *testing.T) {
			endpoint, payloads := findEndpoint(t, c, bomb.endpoint[0], bomb.endpoint[1]), []fetch.Payload{{Body: []byte(bomb.body)}}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := endpoint.Parse(payloads)
			runtime.ReadMemStats(&after)
			fails(t, err, bomb.want)
			if used := after.TotalAlloc - before.TotalAlloc + after.StackInuse; used > bombAllowance {
				t.Errorf("allocated %d MiB", used>>20)
			}
		})
	}
}

func TestGzipBombIsRefused(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(gzipOfZeros(1024))
	}))
	defer server.Close()
	c := load(t, &config.Config{Sources: map[string]config.Source{bench.ModelsDev: {URL: server.URL}}})
	_, err := findEndpoint(t, c, bench.ModelsDev, "offers").Fetch(t.Context(), fetch.NewClient(server.Client().Transport))
	fails(t, err, "larger than 32 MiB")
}
