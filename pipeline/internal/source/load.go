package source

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
)

var (
	//go:embed sources.yaml
	sourcesYAML string
	//go:embed boards.yaml
	boardsYAML string
)

// adapters holds the code of each entry in sources.yaml. Each adapter's file adds its own.
var adapters = map[string]func(*sourceSpec) []Endpoint{}

// sourceSpec is an entry of sources.yaml with config applied: all that an adapter is told.
type sourceSpec struct {
	bench.SourceInfo `yaml:",inline"`
	Address          string                `yaml:"address"`      // the file, or the base of several
	Publisher        string                `yaml:"publisher"`    // of its boards, unless they say otherwise
	OwnLab           string                `yaml:"own_lab"`      // likewise
	KeyVariable      string                `yaml:"key_variable"` // set if it needs a key
	Feeds            []config.Announcement `yaml:"feeds"`
	ReleasePattern   string                `yaml:"release_pattern"` // set if config can pin a release
	ReleaseExample   string                `yaml:"release_example"`

	boards     []*board
	key        config.Secret
	release    string
	privateURL string // from config; Address is then its alias
	moreFeeds  []config.Announcement
}

// board is an entry of boards.yaml. Each adapter says what File and Field mean at its source.
type board struct {
	bench.BoardInfo `yaml:",inline"`
	File            string    `yaml:"file"`
	Field           string    `yaml:"field"`
	Variant         string    `yaml:"variant"` // the key of a tab, on a page that has several
	Share           bool      `yaml:"share"`   // the publisher gives 0 to 1
	Version         string    `yaml:"version"`
	Changed         bench.Day `yaml:"changed"` // the last change of a frozen board that dates nothing
}

// Load gives every source and board, in order of id, with config applied.
func Load(cfg *config.Config) (*Catalogue, error) {
	shared, err := builtIn()
	if err != nil {
		return nil, err
	}
	specs := make([]*sourceSpec, len(shared))
	for i, s := range shared {
		specs[i] = s.clone()
	}
	var c Catalogue
	for _, s := range specs {
		c.Sources = append(c.Sources, s.configure(cfg))
		for _, b := range s.boards {
			c.Boards = append(c.Boards, b.configure(cfg.Boards[b.ID]))
		}
	}
	slices.SortFunc(c.Boards, func(a, b bench.BoardInfo) int { return cmp.Compare(a.ID, b.ID) })
	if err := checkIDs("sources", cfg.Sources, c.Sources, func(s Source) string { return s.ID }); err != nil {
		return nil, err
	}
	if err := checkIDs("boards", cfg.Boards, c.Boards, func(b bench.BoardInfo) string { return b.ID }); err != nil {
		return nil, err
	}
	for _, w := range cfg.Webhooks {
		followed := map[string]bool{}
		for _, id := range w.Boards {
			if !strings.HasPrefix(id, bench.OwnPrefix) { // their moves are told anyway
				followed[id] = true
			}
		}
		if err := checkIDs("webhook "+w.Name+": boards", followed, c.Boards, func(b bench.BoardInfo) string { return b.ID }); err != nil {
			return nil, err
		}
	}
	if err := checkSettings(cfg, specs); err != nil {
		return nil, err
	}
	return &c, nil
}

var builtIn = sync.OnceValues(readBuiltIn)

func readBuiltIn() ([]*sourceSpec, error) {
	var specs []*sourceSpec
	if err := decodeStrict(sourcesYAML, &specs); err != nil {
		return nil, fmt.Errorf("read sources.yaml: %w", err)
	}
	var boards map[string][]*board
	if err := decodeStrict(boardsYAML, &boards); err != nil {
		return nil, fmt.Errorf("read boards.yaml: %w", err)
	}
	for _, s := range specs {
		s.boards = boards[s.ID]
		for _, b := range s.boards {
			b.Source = s.ID
			b.Publisher = cmp.Or(b.Publisher, s.Publisher, s.Name)
			b.OwnLab = cmp.Or(b.OwnLab, s.OwnLab)
			b.URL = cmp.Or(b.URL, s.URL)
			b.Scale = cmp.Or(b.Scale, bench.Percent)
		}
	}
	slices.SortFunc(specs, func(a, b *sourceSpec) int { return cmp.Compare(a.ID, b.ID) })
	return specs, nil
}

// clone makes a copy that config and the adapter may change.
func (s sourceSpec) clone() *sourceSpec {
	s.boards = slices.Clone(s.boards)
	for i, b := range s.boards {
		s.boards[i] = new(*b)
	}
	return &s
}

func decodeStrict(text string, v any) error {
	dec := yaml.NewDecoder(strings.NewReader(text))
	dec.KnownFields(true)
	return dec.Decode(v)
}

func (s *sourceSpec) configure(cfg *config.Config) Source {
	set := cfg.Sources[s.ID]
	if set.URL != "" && set.URL != s.Address {
		s.privateURL = set.URL
		s.Address = address.Alias(set.URL)
	}
	s.Cadence = cmp.Or(set.Cadence, s.Cadence)
	s.key, s.release, s.moreFeeds = set.Key, set.Release, cfg.Announcements

	src := Source{SourceInfo: s.SourceInfo, Endpoints: adapters[s.ID](s)}
	for i := range src.Endpoints {
		e := &src.Endpoints[i]
		e.Parse = recovering(e.Parse)
		if s.privateURL != "" {
			e.Fetch = private(s.privateURL, e.Fetch)
		}
	}
	switch {
	case set.Enabled != nil && !*set.Enabled:
		src.Off = "turned off in config"
	case s.KeyVariable != "" && s.key == "":
		src.Off = "needs a key: set " + s.KeyVariable
	}
	return src
}

func (b *board) configure(set config.Board) bench.BoardInfo {
	info := b.BoardInfo
	info.Category = cmp.Or(set.Category, info.Category)
	if set.Weight != nil {
		info.Weight, info.Reason = *set.Weight, "Set in config."
	}
	return info
}

// checkIDs refuses a key of a config section that names nothing, and offers the nearest id.
func checkIDs[V, T any](section string, set map[string]V, known []T, idOf func(T) string) error {
	for _, id := range slices.Sorted(maps.Keys(set)) {
		nearest := idOf(slices.MinFunc(known, func(a, b T) int {
			return cmp.Compare(levenshtein.ComputeDistance(id, idOf(a)), levenshtein.ComputeDistance(id, idOf(b)))
		}))
		if nearest != id {
			return fmt.Errorf("%s: unknown id %q: did you mean %q? docs/sources.md says where to find the ids", section, id, nearest)
		}
	}
	return nil
}

// checkSettings refuses settings that would be ignored, or that break the method.
func checkSettings(cfg *config.Config, specs []*sourceSpec) error {
	for _, s := range specs {
		switch {
		case s.key != "" && s.KeyVariable == "":
			return fmt.Errorf("sources.%s.key: this source takes no key: remove it", s.ID)
		case s.release != "" && s.ReleasePattern == "":
			return fmt.Errorf("sources.%s.release: this source has no releases: remove it", s.ID)
		case s.release != "" && !regexp.MustCompile(s.ReleasePattern).MatchString(s.release):
			return fmt.Errorf("sources.%s.release: %q is not a release: write it like %q", s.ID, s.release, s.ReleaseExample)
		}
		for _, b := range s.boards {
			set := cfg.Boards[b.ID]
			counted := set.Weight != nil && *set.Weight > 0
			ranked := counted || set.Category != ""
			switch {
			case b.Mode != "" && ranked:
				return fmt.Errorf("boards.%s: an image or video board has no category or weight: remove it", b.ID)
			case b.Composite && counted:
				return fmt.Errorf("boards.%s.weight: this board is made of other boards and never counts: weight those instead", b.ID)
			}
		}
	}
	return nil
}
