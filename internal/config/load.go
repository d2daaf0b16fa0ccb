package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"benchwatch/internal/bench"
)

const maxFileSize = 4 << 20

// Default is the configuration without a file or variables.
func Default() *Config {
	return &Config{
		Listen:   "127.0.0.1:8080",
		Schedule: Schedule{At: "06:00", Zone: "UTC", Poll: 30 * time.Minute},
		News:     News{Ranking: bench.Calibrated, Top: 20, BoardTop: 3},
		Sources:  map[string]Source{},
		Slack:    Slack{Managers: "members"},
	}
}

// Load reads the file at path, if path is not empty, and then the environment, which wins.
func Load(path string, getenv func(string) string) (*Config, error) {
	c := Default()
	where := "config"
	if path != "" {
		where = path
		if err := c.readFile(path, getenv("HOME")); err != nil {
			return nil, fmt.Errorf("%s: %w", where, err)
		}
	}
	c.readEnv(getenv)
	if err := cmp.Or(c.validateTokens(), c.validate()); err != nil {
		return nil, fmt.Errorf("%s: %w", where, err)
	}
	return c, nil
}

func (c *Config) readFile(path, home string) error {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("no such file: check the path, or leave out --config to use the defaults")
	} else if err != nil {
		return err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return err
	}
	if len(data) > maxFileSize {
		return fmt.Errorf("larger than %d MiB: is this the config file?", maxFileSize>>20)
	}
	if err := decode(data, c); err != nil {
		return err
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	c.Templates = locate(c.Templates, dir, home)
	for i, b := range c.OwnBoards {
		c.OwnBoards[i].File = locate(b.File, dir, home)
	}
	return nil
}

// locate finds a path from the config file's folder or, after "~/", from the home folder.
func locate(path, dir, home string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok && home != "" {
		return filepath.Join(home, rest)
	}
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// Daily is when the daily run is due.
func (c *Config) Daily() bench.Schedule {
	s, _ := schedule("daily", c.Schedule.At, c.Schedule.Zone) // Load has checked it
	return s
}

// Today is the date in the schedule's zone.
func (c *Config) Today(now time.Time) bench.Day {
	loc, _ := bench.Zone(c.Daily().Zone)
	return bench.DayOf(now.In(loc))
}
