// Package testenv finds the optional reference data that some tests read.
package testenv

import (
	"bytes"
	"compress/gzip"
	"flag"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Long marks a test of many days or processes, which is slow under the race detector and shows it nothing
// that shorter tests do not. `make test` skips it, and `make test-long` runs it without the detector.
func Long(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: `make test-long` runs it")
	}
}

// OverlapWaits is for the TestMain of a package whose tests sit out the pauses between posts and
// between tries. It runs more of them at once than there are cores, unless -parallel is given.
func OverlapWaits() { _ = flag.Set("test.parallel", "6") } // go test has defined the flag

// Shared is the path of a file or folder in ../shared, beside the project. The data there belongs
// to its publishers and is not part of the project, so without it the test is skipped.
func Shared(t testing.TB, name string) string {
	t.Helper()
	if strings.HasPrefix(name, "recordings") {
		Long(t)
	}
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "..", "..", "..", "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("skipped: needs ../shared/%s, which is absent", name)
	}
	return path
}

// ReadShared reads a file in ../shared, unpacking a .gz.
func ReadShared(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasSuffix(name, ".gz") {
		return data
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if data, err = io.ReadAll(r); err != nil {
		t.Fatal(err)
	}
	return data
}
