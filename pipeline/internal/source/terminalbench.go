package source

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["terminal-bench"] = terminalBench }

// harborBoard names a leaderboard in Harbor's API.
type harborBoard struct {
	Package string `json:"package"`
	Name    string `json:"name"`
}

func harborBoardOf(version string) harborBoard {
	const family = "terminal-bench/terminal-bench"
	switch version {
	case "2.0":
		return harborBoard{family + "-2", "2-0"}
	case "2.1":
		return harborBoard{family + "-2-1", "main"}
	}
	return harborBoard{family, strings.ReplaceAll(version, ".", "-") + "-0"}
}

type harborPage struct {
	Board  harborBoard          `json:"leaderboard"`
	Rows   read.List[harborRun] `json:"rows"`
	Paging harborPaging         `json:"pagination"`
}

type harborPaging struct {
	Pages int `json:"total_pages"`
}

type harborRun struct {
	Status   string `json:"status"`
	Metadata struct {
		Model    read.Text `json:"model_display"`
		Lab      read.Text `json:"model_org"`
		Agent    read.Text `json:"agent_display"`
		Effort   read.Text `json:"reasoning_effort"`
		Verified read.Text `json:"verified"`
		Date     string    `json:"date"`
	} `json:"metadata"`
	Metrics struct {
		Accuracy bench.Num `json:"accuracy"`
		Stderr   bench.Num `json:"accuracy_stderr"`
		Half     bench.Num `json:"accuracy_ci95_half_width"`
		Trials   bench.Num `json:"n_trials"`
		Cost     bench.Num `json:"total_cost_usd"`
	} `json:"metrics"`
}

// terminalBench reads one version. The API does not list them, so a newer one is set in config.
func terminalBench(s *sourceSpec) []Endpoint {
	b := s.boards[0]
	b.Version = cmp.Or(s.release, b.Version)
	return []Endpoint{{
		ID: b.ID, Settings: b.Version, Parse: b.parser(readTerminalBench),
		Fetch: func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
			all, err := getPages(ctx, get, harborBoardOf(b.Version).request(s.Address), func(body []byte, n int) bool {
				var paging harborPaging
				return read.Member(body, "pagination", &paging) == nil && n < paging.Pages
			})
			return []fetch.Payload{all}, err
		},
	}}
}

// request makes the POST for each page. Its alias spells the body out, to tell pages apart in a recording.
func (h harborBoard) request(address string) func(page int) fetch.Request {
	return func(page int) fetch.Request {
		query := url.Values{"package": {h.Package}, "name": {h.Name}, "page": {strconv.Itoa(page)}}
		base, _, _ := strings.Cut(address, "?")
		return fetch.Request{
			URL: address, Alias: base + "?" + query.Encode(),
			Body: fmt.Appendf(nil, `{"package":%q,"name":%q,"page":%d,"page_size":100}`, h.Package, h.Name, page),
		}
	}
}

func readTerminalBench(s *boardBuilder, body []byte) error {
	pages, err := read.Pages[harborPage](body)
	if err != nil {
		return err
	}
	for _, page := range pages {
		if page.Board != harborBoardOf(s.Version) {
			return fmt.Errorf("the answer is not the leaderboard of version %s", s.Version)
		}
		s.misfits(page.Rows.Misfits)
		for _, run := range page.Rows.All() {
			run.addTo(s)
		}
	}
	return nil
}

func (r *harborRun) addTo(s *boardBuilder) {
	meta, metrics := r.Metadata, r.Metrics
	product := namedForAgent(string(meta.Model), string(meta.Agent))
	if r.Status != "display" || meta.Model == "Multiple" || product {
		return // hidden, an ensemble, or a product that does not name its model
	}
	row := bench.Row{
		Subject: bench.Subject{Label: string(meta.Model), Lab: string(meta.Lab), Effort: names.ParseEffort(string(meta.Effort))},
		Note:    string(meta.Agent), SelfReported: meta.Verified == "false",
		Details: figures{bench.AttemptCost: metrics.Cost.Times(1 / metrics.Trials.V)}.details(),
	}
	if read.Figure(s.Version).V < 4 {
		row.Date = read.Day(meta.Date)
	} else { // the same field came to mean the model's release
		row.Released = read.Day(meta.Date)
	}
	row.Low, row.High = around(metrics.Accuracy, metrics.Half.Or(metrics.Stderr.Times(z95)))
	s.add(row, metrics.Accuracy)
}
