package read

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// maxMetadata bounds the fields and list items of the footer and page headers together. A real
// file has under 10,000.
const maxMetadata = 150_000

const oldDictionary = format.PlainDictionary //nolint:staticcheck // deprecated for writers, and still in files

var errDamaged = errors.New("the file is damaged")

// parquetLimits checks every size that a file states before the library sees it. The library
// allocates whatever a list, a page or a run claims, and a few bytes can claim gigabytes.
type parquetLimits struct {
	data               []byte
	metadata, unpacked int // what is left of each allowance
}

func newParquetLimits(data []byte) *parquetLimits {
	return &parquetLimits{data: data, metadata: maxMetadata, unpacked: maxUnpacked}
}

func (l *parquetLimits) checkFooter() error {
	const magic = "PAR1"
	end := len(l.data) - 4 - len(magic) // the footer is followed by its length and the magic
	if end < 0 || !bytes.HasSuffix(l.data, []byte(magic)) {
		return errors.New("not a whole Parquet file")
	}
	size := int(binary.LittleEndian.Uint32(l.data[end:]))
	if size > end {
		return errDamaged
	}
	var footer format.FileMetaData
	if _, err := l.decode(l.data[end-size:end], &footer); err != nil {
		return err
	}
	if footer.NumRows < 0 || footer.NumRows > MaxRows {
		return errTooManyRows
	}
	for _, element := range footer.Schema {
		if len(footer.Schema) > maxColumns || element.NumChildren.V > maxColumns || element.TypeLength.V > maxColumns {
			return fmt.Errorf("more than %d columns, or bytes in a value", maxColumns)
		}
	}
	return nil
}

// decode reads a Thrift structure within the allowance, and returns what follows it.
func (l *parquetLimits) decode(data []byte, v any) ([]byte, error) {
	r := countingReader{new(thrift.CompactProtocol).NewReaderFromBytes(data), &l.metadata}
	err := thrift.NewDecoder(r).Decode(v)
	switch {
	case l.metadata < 0:
		return nil, fmt.Errorf("more than %d items of metadata", maxMetadata)
	case err != nil:
		return nil, errDamaged
	}
	return data[r.BytesRead():], nil
}

// thriftReader lets the interface be embedded: it has a method of its own name.
type thriftReader = thrift.Reader

type countingReader struct {
	thriftReader
	left *int
}

func (r countingReader) spend(items int32, err error) error {
	*r.left -= int(items)
	if *r.left < 0 {
		return errDamaged
	}
	return err
}

func (r countingReader) ReadField() (thrift.Field, error) {
	f, err := r.thriftReader.ReadField()
	return f, r.spend(1, err)
}

func (r countingReader) ReadList() (thrift.List, error) {
	l, err := r.thriftReader.ReadList()
	return l, r.spend(l.Size, err)
}

// Parquet's metadata has no sets or maps.
func (countingReader) ReadSet() (thrift.Set, error) { return thrift.Set{}, errDamaged }
func (countingReader) ReadMap() (thrift.Map, error) { return thrift.Map{}, errDamaged }

func (l *parquetLimits) checkColumn(footer *format.FileMetaData, leaf parquet.LeafColumn) error {
	for _, group := range footer.RowGroups {
		chunk := &group.Columns[leaf.ColumnIndex].MetaData
		start, size := cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset), chunk.TotalCompressedSize
		if start < 0 || size < 0 || size > int64(len(l.data))-start || chunk.Codec != footer.RowGroups[0].Columns[leaf.ColumnIndex].MetaData.Codec {
			return errDamaged
		}
		for pages := l.data[start : start+size]; len(pages) > 0; {
			var header format.PageHeader
			rest, err := l.decode(pages, &header)
			if err != nil {
				return err
			}
			if header.CompressedPageSize < 0 || int(header.CompressedPageSize) > len(rest) {
				return errDamaged
			}
			if err := l.checkPage(&header, rest[:header.CompressedPageSize], chunk.Codec, leaf); err != nil {
				return err
			}
			pages = rest[header.CompressedPageSize:]
		}
	}
	return nil
}

// checkPage follows the layouts in the format's README and Encodings.md.
func (l *parquetLimits) checkPage(h *format.PageHeader, page []byte, codec format.CompressionCodec, leaf parquet.LeafColumn) error {
	v1, v2, size := &h.DataPageHeader.V, &h.DataPageHeaderV2.V, int(h.UncompressedPageSize)
	count := int(max(v1.NumValues, v2.NumValues, h.DictionaryPageHeader.V.NumValues))
	l.unpacked -= size + count
	if size < 0 || size > maxMember || l.unpacked < 0 {
		return errTooLarge
	}
	if count > MaxRows {
		return errTooManyRows
	}
	var levels []byte
	encoding := v1.Encoding
	if h.Type == format.DataPageV2 { // its levels come first, and are not packed
		from, to := int(v2.RepetitionLevelsByteLength), int(v2.RepetitionLevelsByteLength)+int(v2.DefinitionLevelsByteLength)
		if from < 0 || to < from || to > len(page) {
			return errDamaged
		}
		levels, page, encoding = page[from:to], page[to:], v2.Encoding
		if v2.IsCompressed.Valid && !v2.IsCompressed.V {
			codec = format.Uncompressed
		}
	}
	values, err := unpackPage(page, codec, size)
	plainDictionary := h.Type == format.DictionaryPage && h.DictionaryPageHeader.V.Encoding <= oldDictionary
	if err != nil || plainDictionary {
		return err
	}
	if h.Type == format.DataPage && leaf.MaxDefinitionLevel > 0 && v1.DefinitionLevelEncoding == format.RLE {
		levels, values = cutPrefixed(values)
	}
	if h.Type == format.DictionaryPage || !runsFit(levels, 1, count) || !valuesFit(values, encoding, count) {
		return errors.New("a page holds more values than it says, or has an unknown encoding")
	}
	return nil
}

func unpackPage(page []byte, codec format.CompressionCodec, size int) ([]byte, error) {
	var r io.ReadCloser
	switch {
	case codec == format.Uncompressed || len(page) == 0:
		return page, nil
	case codec == format.Snappy:
		if n, _ := snappy.DecodedLen(page); n > size {
			return nil, errTooLarge
		}
		return snappy.Decode(nil, page)
	case codec == format.Gzip:
		var err error
		r, err = gzip.NewReader(bytes.NewReader(page))
		if err != nil {
			return nil, err
		}
	case codec == format.Zstd:
		d, err := zstd.NewReader(bytes.NewReader(page), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxMember))
		if err != nil {
			return nil, err
		}
		r = d.IOReadCloser()
	default:
		return nil, fmt.Errorf("%v compression is not supported", codec)
	}
	defer r.Close()
	values, err := io.ReadAll(io.LimitReader(r, int64(size)+1))
	if len(values) > size {
		return nil, errTooLarge
	}
	return values, err
}

// cutPrefixed splits off bytes that follow their own length.
func cutPrefixed(data []byte) (prefixed, rest []byte) {
	if len(data) < 4 {
		return nil, nil
	}
	end := min(len(data), 4+int(binary.LittleEndian.Uint32(data)))
	return data[4:end], data[end:]
}

func valuesFit(values []byte, encoding format.Encoding, count int) bool {
	switch encoding {
	case format.Plain, format.ByteStreamSplit:
		return true
	case oldDictionary, format.RLEDictionary:
		return len(values) == 0 || runsFit(values[1:], int(values[0]), count)
	case format.RLE:
		runs, _ := cutPrefixed(values)
		return runsFit(runs, 1, count)
	case format.DeltaBinaryPacked, format.DeltaLengthByteArray:
		r := bytes.NewReader(values)
		var total uint64
		for range 3 { // block size, miniblocks, total
			total, _ = binary.ReadUvarint(r)
		}
		return total <= uint64(count)
	}
	return false
}

// runsFit reports whether run-length encoded data holds no more than count values, but for padding.
func runsFit(runs []byte, bitWidth, count int) bool {
	const padding = 512 // writers fill up their last group of packed values
	for left := count + padding; len(runs) > 0; {
		header, n := binary.Uvarint(runs)
		if n <= 0 || header > 2*MaxRows+1 {
			return false
		}
		values, size := int(header>>1), (bitWidth+7)/8
		if header&1 == 1 {
			values, size = 8*values, values*bitWidth
		}
		left -= values
		if left < 0 || values == 0 {
			return false
		}
		runs = runs[min(len(runs), n+size):]
	}
	return true
}
