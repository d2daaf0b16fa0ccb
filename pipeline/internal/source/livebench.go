package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["livebench"] = liveBench }

var (
	liveBenchScript   = regexp.MustCompile(`static/js/main\.\w+\.js`)
	liveBenchReleases = regexp.MustCompile(`\[(?:"20\d{6}",)*"20\d{6}"\]`)
	liveBenchPath     = regexp.MustCompile(`/data/(\d{8})/`)
	// Since 2.0 a model's effort is only in the script, as "<model>":{...effort:"xhigh"...}.
	liveBenchEffort = regexp.MustCompile(`([\w.-]+)"?:\{[^{}]*?\beffort"?:"([\w -]+)"`)
	// The site's list of models has entries "<model>":{...}, some with variants {rawName:"<model>"...}.
	liveBenchListed = regexp.MustCompile(`"([\w./:-]+)":\{|[{,]([\w]+):\{|rawName"?:"([^"]+)"`)
	notSlug         = regexp.MustCompile(`[^a-z0-9]+`)
)

// maxLiveBenchColumns bounds the categories, and the columns of each. Real releases have seven categories.
const maxLiveBenchColumns = 24

// liveBench reads the newest or the pinned release. A board's Field is a category of it; the
// board without one is the overall score.
func liveBench(s *sourceSpec) []Endpoint {
	return []Endpoint{{ID: "release", Fetch: s.fetchLiveBench, Parse: s.parseLiveBench}}
}

// fetchLiveBench gives the table, the categories, the site's script unless the release is pinned, and any costs.
func (s *sourceSpec) fetchLiveBench(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
	release := s.release
	var script []fetch.Payload
	if release == "" {
		home, err := get.Get(ctx, fetch.Request{URL: s.at("")})
		if err != nil {
			return nil, err
		}
		path := liveBenchScript.Find(home.Body)
		if path == nil {
			return nil, errNoRelease
		}
		script, err = getAll(ctx, get, s.at(string(path)))
		if err != nil {
			return nil, err
		}
		for _, list := range liveBenchReleases.FindAll(script[0].Body, 100) {
			release = max(release, slices.Max(strings.Split(strings.Trim(string(list), `["]`), `","`)))
		}
		if release == "" {
			return nil, errNoRelease
		}
	}
	files, err := getAll(ctx, get, s.at("data/"+release+"/table.csv"), s.at("data/"+release+"/categories.json"))
	if err != nil {
		return nil, err
	}
	return slices.Concat(files, script, s.fetchLiveBenchCosts(ctx, get, release)), nil
}

var errNoRelease = errors.New("the site no longer lists its releases: pin one with sources.livebench.release")

// liveBenchCategory is the mean of some columns, with a weight in the overall score.
type liveBenchCategory struct {
	*boardBuilder
	columns []string
	weight  float64
}

func (s *sourceSpec) parseLiveBench(payloads []fetch.Payload) (*bench.Reading, error) {
	costs, payloads := splitLiveBenchCosts(payloads)
	release := liveBenchPath.FindStringSubmatch(payloads[0].URL)
	if release == nil || len(payloads) < 2 {
		return nil, errors.New("not the table and categories of a release")
	}
	table, err := read.CSV(payloads[0].Body, "model")
	if err != nil {
		return nil, err
	}
	if table.Len() > maxBoardRows {
		return nil, errLongBoard
	}
	categories, err := s.liveBenchCategories(payloads[1].Body, table)
	if err != nil {
		return nil, err
	}
	efforts := liveBenchEfforts(payloads[2:])
	overall := s.liveBenchBuilder("")
	overall.misfits(table.Misfits)
	builders := []*boardBuilder{overall}
	for _, c := range categories {
		builders = append(builders, c.boardBuilder)
	}
	withdrawn := liveBenchWithdrawn(payloads[2:], table)
	for r := range table.All() {
		if withdrawn[r.Get("model")] {
			continue
		}
		row := bench.Row{Subject: bench.Subject{Label: r.Get("model"), Effort: efforts[r.Get("model")]}}
		row.Details = costs.details(row.Label, categories...)
		overall.add(row, scoreLiveBench(row, r, categories, costs))
	}
	for _, builder := range builders {
		builder.Version = release[1]
		overall.lost = cmp.Or(overall.lost, builder.lost, builder.checkShare(len(builder.Rows)))
	}
	return readingOf(builders...)
}

// scoreLiveBench adds a row to each category and returns its overall score, which needs them all.
func scoreLiveBench(row bench.Row, r read.Record, categories []liveBenchCategory, costs liveBenchCosts) bench.Num {
	var sum, weights float64
	complete := true
	for _, c := range categories {
		score, err := c.mean(r)
		if err != nil {
			c.skip(row.Label, err)
		}
		row.Details = costs.details(row.Label, c)
		c.add(row, score)
		complete = complete && score.OK
		sum += c.weight * score.V
		weights += c.weight
	}
	if !complete {
		return bench.Num{}
	}
	return bench.Some(sum / weights)
}

// mean skips blanks, as the site does.
func (c *liveBenchCategory) mean(r read.Record) (bench.Num, error) {
	var sum, n float64
	for _, column := range c.columns {
		score, err := read.Number(r.Get(column))
		if err != nil {
			return bench.Num{}, err
		}
		if !score.OK {
			continue
		}
		if !c.plausible(score) {
			return bench.Num{}, fmt.Errorf("the score %g is off the board's scale", score.V)
		}
		sum, n = sum+score.V, n+1
	}
	return bench.Some(sum / n), nil
}

func (s *sourceSpec) liveBenchCategories(body []byte, table *read.Table) ([]liveBenchCategory, error) {
	var doc struct {
		Weights map[string]float64  `json:"_overall_weights"`
		Columns map[string][]string `json:",embed"`
	}
	if err := read.JSON(body, &doc); err != nil {
		return nil, err
	}
	if len(doc.Columns) > maxLiveBenchColumns {
		return nil, fmt.Errorf("more than %d categories", maxLiveBenchColumns)
	}
	var categories []liveBenchCategory
	for _, name := range slices.Sorted(maps.Keys(doc.Columns)) {
		c := liveBenchCategory{s.liveBenchBuilder(name), doc.Columns[name], 1}
		if weight, ok := doc.Weights[name]; ok {
			c.weight = weight
		}
		if len(c.columns) > maxLiveBenchColumns {
			return nil, fmt.Errorf("more than %d columns in a category", maxLiveBenchColumns)
		}
		c.lost = table.Need(c.columns...)
		categories = append(categories, c)
	}
	return categories, nil
}

// liveBenchBuilder also serves a category that a new release brings, under an id of its own.
func (s *sourceSpec) liveBenchBuilder(category string) *boardBuilder {
	if i := slices.IndexFunc(s.boards, func(b *board) bool { return b.Field == category }); i >= 0 {
		return s.boards[i].newBuilder()
	}
	slug := strings.Trim(notSlug.ReplaceAllString(strings.ToLower(hint(category)), "-"), "-")
	builder := (&board{BoardInfo: bench.BoardInfo{ID: s.ID + "-" + slug, Scale: bench.Percent}}).newBuilder()
	builder.Name = s.Name + " " + hint(category)
	return builder
}

func liveBenchEfforts(scripts []fetch.Payload) map[string]bench.Effort {
	efforts := map[string]bench.Effort{}
	for _, script := range scripts {
		for _, m := range liveBenchEffort.FindAllSubmatch(script.Body, read.MaxRows) {
			efforts[string(m[1])] = names.ParseEffort(string(m[2]))
		}
	}
	return efforts
}

// liveBenchWithdrawn finds the table's models that the site does not show, since its own list lacks them.
// A script that lacks over a third of them is taken not to hold that list.
func liveBenchWithdrawn(scripts []fetch.Payload, table *read.Table) map[string]bool {
	unlisted := map[string]bool{}
	for r := range table.All() {
		unlisted[r.Get("model")] = true
	}
	models := len(unlisted)
	for _, script := range scripts {
		for _, m := range liveBenchListed.FindAllSubmatch(script.Body, read.MaxRows) {
			for _, name := range m[1:] {
				delete(unlisted, string(name))
			}
		}
	}
	if 3*len(unlisted) > models {
		return nil
	}
	return unlisted
}
