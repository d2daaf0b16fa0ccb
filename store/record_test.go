package store_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"benchwatch/digest/diff"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

var update = flag.Bool("update", false, "add new keys to testdata/keys.txt")

// records is every type that is stored.
var records = map[string]any{
	"reading": bench.Reading{}, "endpoint": bench.Endpoint{}, "event": bench.Event{}, "digest": bench.Digest{},
	"channel": bench.Channel{}, "pending": store.PendingDigest{}, "announced": diff.Announced{}, "setup": store.Setup{},
	"installation": store.Installation{},
}

// keys lists the paths to a type's stored values, each with its kind.
func keys(t *testing.T, path string, of reflect.Type) (all []string) {
	switch {
	case of == reflect.TypeFor[time.Time]():
		return []string{path + " time"}
	case of == reflect.TypeFor[bench.Num]() && path != "num":
		return []string{path + " num"}
	case of == reflect.TypeFor[bench.Event]() && path != "event":
		return []string{path + " event"}
	case of.Kind() == reflect.Pointer:
		return keys(t, path, of.Elem())
	case of.Kind() == reflect.Slice:
		return keys(t, path+"[]", of.Elem())
	case of.Kind() == reflect.Map:
		return keys(t, path+"{}", of.Elem())
	case of.Kind() != reflect.Struct:
		return []string{path + " " + of.Kind().String()}
	}
	for field := range of.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case key == "" && field.Anonymous:
			all = append(all, keys(t, path, field.Type)...)
		case key == "":
			t.Errorf("%s.%s is stored under its Go name: give it a json tag", of, field.Name)
		case field.Type == reflect.SliceOf(of): // more of the same
			all = append(all, path+"."+key+"[] itself")
		case key != "-":
			all = append(all, keys(t, path+"."+key, field.Type)...)
		}
	}
	return all
}

func TestNoStoredKeyIsLostOrRetyped(t *testing.T) {
	const path = "testdata/keys.txt"
	now := keys(t, "num", reflect.TypeFor[bench.Num]())
	for name, record := range records {
		now = append(now, keys(t, name, reflect.TypeOf(record))...)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, key := range listed {
		if !slices.Contains(now, key) {
			t.Errorf("stored data has %s, which nothing reads any more: keep the tag, or migrate to a new format", key)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(listed, now))))
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if len(all) > len(listed) {
		t.Errorf("there are new stored keys: list them with `go test ./store -update`")
	}
}

func TestAFileThatChangesLittleIsStoredAsItsChanges(t *testing.T) {
	dir := t.TempDir()
	s, err := store.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	const size = 200_000
	rng, file, seen := rand.NewChaCha8([32]byte{}), make([]byte, size), map[string]string{}
	for day := range 20 {
		if day%10 == 0 { // a new layout
			_, _ = rng.Read(file)
		}
		copy(file[day*1000:], fmt.Sprint("day ", day))
		b, err := s.Pack(t.Context(), "prices", file)
		if err == nil {
			err = s.Write(t.Context(), func(tx *store.Tx) error { return tx.PutBlob(t.Context(), b) })
		}
		if err != nil {
			t.Fatal(err)
		}
		seen[b.Hash] = string(file)
	}
	for hash, want := range seen {
		if got, err := s.Payload(t.Context(), hash); err != nil || string(got) != want {
			t.Fatalf("payload %s has changed: %v", hash, err)
		}
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	// Noise does not compress, so the two layouts take twice its size. The tables take under one more.
	if info, err := os.Stat(filepath.Join(dir, store.FileName)); err != nil || info.Size() > 3*size {
		t.Errorf("twenty days take %d bytes: %v", info.Size(), err)
	}
}
