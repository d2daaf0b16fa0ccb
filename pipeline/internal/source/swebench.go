package source

import (
	"fmt"
	"regexp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["swebench"] = filePerBoard(readSWEBench) }

type sweBenchRun struct {
	Name     string    `json:"name"`
	Folder   string    `json:"folder"`
	Resolved bench.Num `json:"resolved"`
	Date     string    `json:"date"`
	Tags     []string  `json:"tags"`
	Checked  read.Text `json:"checked"`
	Effort   string    `json:"reasoning_effort"`
	Lab      string    `json:"model_org"`
	Cost     bench.Num `json:"instance_cost"`
	Calls    bench.Num `json:"instance_calls"`
}

var (
	sweBenchMini   = regexp.MustCompile(`^\d{8}_mini-v((\d{1,3})[\d.]*)`)
	sweBenchEffort = regexp.MustCompile(`\b(minimal|low|medium|high|xhigh)\b`)
)

// sweBenchField is the number of runs that make a new harness version a board.
const sweBenchField = 5

// readSWEBench takes the mini-SWE-agent runs, the only ones that differ by model alone. Runs of
// different major versions of that harness do not compare, so only the newest with a field counts.
func readSWEBench(s *boardBuilder, body []byte) error {
	var doc struct {
		Boards []struct {
			Name string                 `json:"name"`
			Runs read.List[sweBenchRun] `json:"results"`
		} `json:"leaderboards"`
	}
	if err := read.JSON(body, &doc); err != nil {
		return err
	}
	byMajor, newest := map[int][]*sweBenchRun{}, 1
	for _, b := range doc.Boards {
		if b.Name != s.board.Field {
			continue
		}
		s.misfits(b.Runs.Misfits)
		for _, run := range b.Runs.All() {
			if m := sweBenchMini.FindStringSubmatch(run.Folder); m != nil {
				major := max(1, int(read.Figure(m[2]).V)) // 0.0.0 is the first release
				byMajor[major] = append(byMajor[major], run)
				if len(byMajor[major]) >= sweBenchField {
					newest = max(newest, major)
				}
			}
		}
	}
	s.Version = fmt.Sprintf("mini-SWE-agent %d", newest)
	for _, run := range byMajor[newest] {
		run.addTo(s)
	}
	return nil
}

func (r *sweBenchRun) addTo(s *boardBuilder) {
	var models []string
	for _, tag := range r.Tags {
		if model, ok := strings.CutPrefix(tag, "Model: "); ok {
			models = append(models, model)
		}
	}
	if len(models) != 1 {
		s.skip(r.Name, fmt.Errorf("%d models in one run", len(models)))
		return
	}
	effort := r.Effort
	// Older rows tell the effort only in the name, where "medium" may also be the model's size.
	if word := sweBenchEffort.FindString(r.Name); effort == "" && !strings.Contains(strings.ToLower(models[0]), word) {
		effort = word
	}
	s.add(bench.Row{
		Subject: bench.Subject{Label: models[0], Effort: names.ParseEffort(effort), Lab: r.Lab},
		Date:    read.Day(r.Date), Note: "mini-SWE-agent " + sweBenchMini.FindStringSubmatch(r.Folder)[1],
		SelfReported: strings.HasPrefix(string(r.Checked), "false"),
		Details:      figures{bench.AttemptCost: r.Cost, bench.Steps: r.Calls}.details(),
	}, r.Resolved)
}
