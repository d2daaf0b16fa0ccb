package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/config"
	"benchwatch/store"
)

// localConfig is read from the working folder, if nothing says otherwise.
const localConfig = "config.yaml"

func (c *cli) dataDir() (string, error) {
	if dir := cmp.Or(c.options.Data, c.getenv("BENCHWATCH_DATA")); dir != "" {
		return dir, nil
	}
	if base := c.getenv("XDG_DATA_HOME"); base != "" {
		return filepath.Join(base, "benchwatch"), nil
	}
	if home := c.getenv("HOME"); home != "" {
		return filepath.Join(home, ".local", "share", "benchwatch"), nil
	}
	return "", app.UsageError{Err: errors.New("there is no home folder: name a data folder with --data")}
}

// appOptions finds the data folder and its config. Where that config is gone, a lenient command
// goes on without it.
func (c *cli) appOptions(ctx context.Context, lenient bool) (o app.Options, err error) {
	o = c.baseOptions()
	if o.Data, err = c.dataDir(); err != nil {
		return o, err
	}
	setup, err := store.ReadSetup(ctx, o.Data)
	if err != nil {
		return o, err
	}
	o.Config, o.Origin, err = c.loadConfig(setup.Config, lenient)
	return o, err
}

// config is for a command that needs no data folder, but follows one that is there.
func (c *cli) config(ctx context.Context) (*config.Config, error) {
	var setup store.Setup
	if dir, err := c.dataDir(); err == nil {
		setup, _ = store.ReadSetup(ctx, dir)
	}
	cfg, _, err := c.loadConfig(setup.Config, true)
	return cfg, err
}

func (c *cli) loadConfig(remembered string, lenient bool) (*config.Config, app.Origin, error) {
	path := cmp.Or(c.configFile, c.getenv("BENCHWATCH_CONFIG"))
	named := path != ""
	if !named {
		path = c.findConfig(remembered)
	}
	if path == "" && remembered != "" {
		gone := fmt.Sprintf("this data was made with the config %s, which cannot be found: name it with --config FILE, or use --config %s to do without one", remembered, os.DevNull)
		if !lenient {
			return nil, app.Origin{}, app.UsageError{Err: errors.New(gone)}
		}
		c.note(gone)
	}
	cfg, err := config.Load(path, c.getenv)
	if err != nil {
		if !named && path == localConfig {
			err = fmt.Errorf("%w (if that file is another program's, pass --config %s)", err, os.DevNull)
		} else if isFile(path) && config.Foreign(path) {
			err = fmt.Errorf("%s has none of benchwatch's keys: is it another program's file?", path)
		}
		return nil, app.Origin{}, app.UsageError{Err: err}
	}
	origin := app.Origin{Switches: cfg.Switches(c.getenv)}
	if path != "" && path != os.DevNull {
		origin.File, err = filepath.Abs(path)
	}
	return cfg, origin, err
}

// findConfig prefers the file that the data was made with to one that happens to be in the working folder.
func (c *cli) findConfig(remembered string) string {
	local := isFile(localConfig) && !config.Foreign(localConfig)
	switch {
	case isFile(remembered):
		if local && !sameFile(remembered, localConfig) {
			c.note(fmt.Sprintf("using %s, which this data was made with; to change to the one in this folder, pass --config %s", remembered, localConfig))
		}
		return remembered
	case local:
		return localConfig
	case isFile(localConfig):
		c.note("ignoring ./" + localConfig + ", which has none of benchwatch's keys and so is another program's")
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
