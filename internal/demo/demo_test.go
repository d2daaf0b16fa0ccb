package demo_test

import (
	"io/fs"
	"os"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"benchwatch/internal/demo"
)

func written(t *testing.T) map[string]string {
	t.Helper()
	dir := t.TempDir()
	if err := demo.Write(dir); err != nil {
		t.Fatal(err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, e := range entries {
		body, err := fs.ReadFile(os.DirFS(dir), e.Name())
		if err != nil {
			t.Fatal(err)
		}
		files[e.Name()] = string(body)
	}
	return files
}

func TestWriteIsDeterministic(t *testing.T) {
	if diff := cmp.Diff(written(t), written(t)); diff != "" {
		t.Errorf("two recordings differ:\n%s", diff)
	}
}

func TestPayloadsLinkOnlyToTheExampleDomain(t *testing.T) {
	host := regexp.MustCompile(`https?://([^/"<]+)`)
	files := written(t)
	delete(files, "index.tsv")
	for name, body := range files {
		for _, match := range host.FindAllStringSubmatch(body, -1) {
			if match[1] != "example.com" {
				t.Errorf("%s links to %s", name, match[1])
			}
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for b.Loop() {
		if err := demo.Write(b.TempDir()); err != nil {
			b.Fatal(err)
		}
	}
}
