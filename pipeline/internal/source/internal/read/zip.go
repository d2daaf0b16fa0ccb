package read

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/zip"
)

// Epoch's archive has about 90 members, and those that are read unpack to under 2 MiB in all.
// The sizes also bound the pages of a Parquet file.
const (
	maxMembers  = 10_000
	maxMember   = 16 << 20
	maxUnpacked = 64 << 20
)

var errTooLarge = fmt.Errorf("unpacks to more than it says, to over %d MiB, or to over %d MiB in all", maxMember>>20, maxUnpacked>>20)

// Zip is an archive whose members are unpacked on demand.
type Zip struct {
	members  map[string]*zip.File
	unpacked uint64
}

// OpenZip reads an archive's directory.
func OpenZip(data []byte) (*Zip, error) {
	// Count directory entries by their signature (APPNOTE 4.3.12) before the library allocates them.
	if bytes.Count(data, []byte("PK\x01\x02")) > maxMembers {
		return nil, fmt.Errorf("read zip: more than %d members", maxMembers)
	}
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("read %w", err)
	}
	z := &Zip{members: make(map[string]*zip.File, len(r.File))}
	for _, f := range r.File {
		z.members[f.Name] = f
	}
	return z, nil
}

// CSV unpacks one member as a table. An absent member is fs.ErrNotExist.
func (z *Zip) CSV(name string, need ...string) (*Table, error) {
	data, err := z.unpack(name)
	if err != nil {
		return nil, fmt.Errorf("unpack %s: %w", name, err)
	}
	t, err := CSV(data, need...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return t, nil
}

func (z *Zip) unpack(name string) ([]byte, error) {
	f := z.members[name]
	if f == nil {
		return nil, fs.ErrNotExist
	}
	// The library fails a member that outgrows its stated size.
	size := f.UncompressedSize64
	if size > maxMember || z.unpacked+size > maxUnpacked {
		return nil, errTooLarge
	}
	z.unpacked += size
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}
