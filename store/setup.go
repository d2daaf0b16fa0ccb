package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"benchwatch/internal/bench"
)

// The setup is a row of the state table that belongs to neither scope's history.
const setupKey, setupScope = "setup", "folder"

// Setup is what a data folder was last run with. It holds names, and never a variable's value.
type Setup struct {
	Config string `json:"config,omitempty"` // the config file's absolute path
	// Variables are those that switched a destination or a source on.
	Variables []string `json:"variables,omitempty"`
	// Served is what the last `serve` to start could deliver to. An empty ID is all of a bot's channels.
	Served []bench.Address `json:"served,omitempty"`
}

// ReadSetup reads a folder's setup without changing the folder. One that is new or yet to be upgraded has none.
func ReadSetup(ctx context.Context, dir string) (Setup, error) {
	s, err := OpenIfCurrent(ctx, dir)
	if s == nil {
		return Setup{}, err
	}
	defer s.Close()
	return s.Setup(ctx)
}

// OpenIfCurrent opens a database to read, and never makes or migrates one. It gives nil for a folder
// without a database of today's format.
func OpenIfCurrent(ctx context.Context, dir string) (*Store, error) {
	path := filepath.Join(dir, FileName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	s, err := peek(ctx, path)
	if err != nil {
		return nil, err
	}
	if format, _ := s.format(ctx); format != Format {
		return nil, s.Close()
	}
	return s, nil
}

// Setup is what the folder was last run with.
func (r reader) Setup(ctx context.Context) (setup Setup, err error) {
	r.scope = setupScope
	err = r.State(ctx, setupKey, &setup)
	return setup, err
}

// UpdateSetup changes the setup in one transaction.
func (s *Store) UpdateSetup(ctx context.Context, change func(*Setup)) error {
	return s.Write(ctx, func(t *Tx) error {
		setup, err := t.Setup(ctx)
		if err != nil {
			return err
		}
		change(&setup)
		t.scope = setupScope
		return t.PutState(ctx, setupKey, setup)
	})
}
