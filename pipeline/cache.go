package pipeline

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/klauspost/compress/zstd"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/pipeline/internal/graph"
)

// The cache holds the newest snapshot as built, so that a new process need not build it again. It
// only answers readers: runs and news always start from the stored readings. A file is a key,
// then the snapshot, compressed under a checksum. One that cannot be read or written is ignored.

var cacheFiles = bench.ByScope[string]{bench.Public: "snapshot-public.cache", bench.Team: "snapshot-team.cache"}

// The options are fixed and valid, so these cannot fail.
var (
	packer, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxCache))
)

// maxCache is the most bytes that a file may unpack to, so that a damaged length cannot use up the memory.
const maxCache = 256 << 20

// buildIDWithin is how far into a program the Go linker puts its build id, at most.
const buildIDWithin = 32 << 10

// program identifies this build, or is nil if its file cannot be read. It is taken at start-up,
// since an upgrade may replace the file of a process that goes on running.
var program = func() []byte {
	path, _ := os.Executable() // without one, Open fails
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	info, statErr := file.Stat()
	start, readErr := io.ReadAll(io.LimitReader(file, buildIDWithin))
	if statErr != nil || readErr != nil {
		return nil
	}
	return fmt.Append(start, info.Size(), info.ModTime().UnixNano())
}()

// WarmCache readies the team's newest snapshot for the next process, as its first reader would. It does not
// reuse a run's own, in which a label that is new that day gives another reason for its match.
func (p *Pipeline) WarmCache(ctx context.Context) {
	if _, err := p.cachedOrBuilt(ctx, p.view(bench.Team)); err != nil {
		p.Log.Debug("cannot cache the snapshot", "error", err)
	}
}

// cachedOrBuilt gives the newest snapshot without its movement, which a recompute may change.
func (p *Pipeline) cachedOrBuilt(ctx context.Context, v *view) (*bench.Snapshot, error) {
	key, err := p.cacheKey(ctx, v)
	if err != nil {
		return nil, err
	}
	if s, err := readCache(p.cachePath(v.scope), key); err == nil {
		makeRoom(s.Sources)
		return s, nil
	}
	day, err := p.loadNewest(ctx)
	if err != nil {
		return nil, err
	}
	s, err := p.buildStored(ctx, day, v)
	if err != nil {
		return nil, err
	}
	// Another process may have stored a run meanwhile.
	if now, err := p.cacheKey(ctx, v); err == nil && bytes.Equal(now, key) {
		if err := p.writeCache(v.scope, key, s); err != nil {
			p.Log.Debug("cannot cache the snapshot", "error", err)
		}
	}
	return s, nil
}

// cacheKey covers all that the newest snapshot is built from. It takes the whole config, so that a
// new setting cannot be forgotten, less the chat settings, whose secrets differ between processes.
func (p *Pipeline) cacheKey(ctx context.Context, v *view) ([]byte, error) {
	stored, err := p.Store.NewestFingerprint(ctx)
	if err != nil {
		return nil, err
	}
	var ids json.RawMessage
	if err := p.Store.For(v.scope).State(ctx, idsKey, &ids); err != nil {
		return nil, err
	}
	settings := *v.config
	settings.Webhooks, settings.Slack, settings.Discord = nil, config.Slack{}, config.Discord{}
	hash := sha256.New()
	for _, part := range [][]byte{program, stored, ids} {
		fmt.Fprintln(hash, len(part))
		hash.Write(part)
	}
	for _, src := range v.catalogue.Sources {
		fmt.Fprintln(hash, src.SourceInfo, src.Off)
	}
	err = json.NewEncoder(hash).Encode([]any{v.scope, v.method, v.catalogue.Boards, settings})
	return hash.Sum(nil), err
}

func (p *Pipeline) cachePath(scope bench.Scope) string {
	return filepath.Join(p.Store.Dir(), cacheFiles[scope])
}

func readCache(path string, key []byte) (*bench.Snapshot, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	packed, current := bytes.CutPrefix(file, key)
	if !current {
		return nil, errors.New("the cache is of other inputs")
	}
	data, err := unpacker.DecodeAll(packed, nil)
	if err != nil {
		return nil, err
	}
	return graph.Decode[bench.Snapshot](data)
}

func (p *Pipeline) writeCache(scope bench.Scope, key []byte, s *bench.Snapshot) error {
	if program == nil {
		return errors.New("the program cannot identify its build")
	}
	data, err := graph.Encode(s)
	if err != nil {
		return err
	}
	p.sweepCache()
	file, err := renameio.NewPendingFile(p.cachePath(scope), renameio.WithTempDir(p.Store.Dir()), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }() // does nothing after the replacement
	if _, err := file.Write(packer.EncodeAll(data, bytes.Clone(key))); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// sweepCache removes what a killed writer left, and the file of a team that has no private inputs any more.
func (p *Pipeline) sweepCache() {
	entries, _ := os.ReadDir(p.Store.Dir())
	for _, entry := range entries {
		temporary := slices.ContainsFunc(cacheFiles[:], func(name string) bool { return strings.HasPrefix(entry.Name(), "."+name) })
		unused := entry.Name() == cacheFiles[bench.Team] && len(p.views) == 1
		if temporary || unused {
			_ = os.Remove(filepath.Join(p.Store.Dir(), entry.Name()))
		}
	}
}
