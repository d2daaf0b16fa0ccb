package source

import (
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["epoch"] = epoch }

const (
	epochVersion = "Model version"
	metrVersion  = "METR version"
	// Until September 2026 this one file held both the ECI and the groups of model versions.
	epochOldIndex = "epoch_capabilities_index.csv"
)

// epoch reads one archive. A board's File is a member of it, and its Field the score column.
func epoch(s *sourceSpec) []Endpoint {
	return []Endpoint{fileEndpoint("archive", s.Address, func(body []byte) (*bench.Reading, error) {
		archive, err := read.OpenZip(body)
		if err != nil {
			return nil, err
		}
		groups := epochGroups(archive)
		var builders []*boardBuilder
		for _, b := range s.boards {
			builder := b.newBuilder()
			if b.Role == bench.RoleECI {
				err = readECI(builder, archive)
			} else {
				err = readEpochBoard(builder, archive, groups)
			}
			if !errors.Is(err, fs.ErrNotExist) {
				builder.lost = err
				builders = append(builders, builder)
			}
		}
		return readingOf(builders...)
	})}
}

// epochGroups maps each model version to its model. The groups are only hints, so they may be absent.
func epochGroups(archive *read.Zip) map[string]string {
	groups := map[string]string{}
	for _, file := range []string{epochOldIndex, "model_metadata.csv"} {
		table, err := archive.CSV(file)
		if err != nil {
			continue
		}
		for r := range table.All() {
			version := r.Get("model_version", epochVersion)
			groups[version] = max(groups[version], r.Get("model_group", "Model name")) // a key can repeat
		}
	}
	return groups
}

func readECI(s *boardBuilder, archive *read.Zip) error {
	table, err := archive.CSV(s.board.File, "Model", s.board.Field)
	if errors.Is(err, fs.ErrNotExist) {
		table, err = archive.CSV(epochOldIndex, "Model name", "ECI Score")
	}
	if err != nil {
		return err
	}
	s.misfits(table.Misfits)
	for r := range table.All() {
		subject := epochSubject(r, r.Get("Model", "Model name"))
		subject.Open = strings.HasPrefix(r.Get("Model accessibility"), "Open weights")
		if subject.Label != "" {
			s.addText(bench.Row{Subject: subject, Low: read.Figure(r.Get("eci_ci_low")), High: read.Figure(r.Get("eci_ci_high"))},
				r.Get(s.board.Field, "ECI Score"))
		}
	}
	// The old file repeats a model's figure for each of its versions. The first release stands.
	const never = "9999-12-31"
	slices.SortFunc(s.Rows, func(a, b bench.Row) int {
		return cmp.Or(compareRows(a, b), cmp.Compare(cmp.Or(a.Released, never), cmp.Or(b.Released, never)), cmp.Compare(b.Lab, a.Lab))
	})
	s.Rows = slices.CompactFunc(s.Rows, func(a, b bench.Row) bool { return a.Label == b.Label })
	return nil
}

func epochSubject(r read.Record, label string) bench.Subject {
	lab, _, _ := strings.Cut(r.Get("Organization"), ",")
	return bench.Subject{Label: label, Lab: lab, Released: read.Day(r.Get("Release date", "date"))}
}

// labSource matches a Source cell that cites the model's maker.
var labSource = regexp.MustCompile(`(?i)(system|model)[ -]card|technical report|announ?cement`)

func readEpochBoard(s *boardBuilder, archive *read.Zip, groups map[string]string) error {
	table, err := archive.CSV(s.board.File, epochVersion, s.board.Field)
	if err != nil {
		return err
	}
	s.misfits(table.Misfits)
	suite, isSplit := metrSuite(s, table)
	for r := range table.All() {
		version := r.Get(epochVersion)
		if version == "" { // an agent product, or the twin of a versioned row
			continue
		}
		if isSplit && r.Get(metrVersion) != suite {
			continue
		}
		row := bench.Row{
			Subject:      epochSubject(r, version),
			Date:         read.Day(r.Get("Started at", "Run date", "Date run", "Evaluation date", "Date of evaluation", "Date added")),
			URL:          r.Get("Log viewer", "Source link", "Source Link"),
			Note:         r.Get("Scaffold", "Harness", "Agent"),
			SelfReported: labSource.MatchString(r.Get("Source")),
			Details: figures{
				bench.Steps:        read.Figure(r.Get("Mean agent steps", "Steps per task")),
				bench.AttemptCost:  read.Figure(r.Get("Mean cost (USD)", "Cost per task", "Cost per run", "Cost per test (USD)")),
				bench.BoardCost:    read.Figure(r.Get("Cost", "Estimated cost (USD)")),
				bench.OutputTokens: read.Figure(r.Get("Mean output tokens", "Tokens per task")),
			}.details(),
		}
		row.Link, row.Effort = groups[version], epochEffort(r, s.board)
		row.Low, row.High = epochInterval(r, read.Figure(r.Get(s.board.Field)))
		s.addText(row, r.Get(s.board.Field))
	}
	return nil
}

// metrSuite tells which rows of METR's file, which holds several task suites, are the board's: those of the
// newest suite, or for the older board those that name none.
func metrSuite(s *boardBuilder, table *read.Table) (suite string, isSplit bool) {
	if s.board.Publisher != "METR" {
		return "", false
	}
	if s.board.SupersededBy != "" {
		return "", true
	}
	const prefix = "METR-Horizon-v"
	suite = prefix // matches no row of a file that has only the first suite
	for r := range table.All() {
		suite = max(suite, r.Get(metrVersion))
	}
	s.Version = strings.TrimPrefix(suite, prefix)
	return suite, true
}

// epochEffort trusts an effort column over the version's suffix. Without either, the publisher's
// own name may tell: ARC Prize has four runs of "claude-opus-4-6_120K", named "(120K, High)" and so on.
func epochEffort(r read.Record, b *board) bench.Effort {
	stated := r.Get("Reasoning effort", "Reasoning level")
	if b.Role == bench.RoleFrontierCode && stated == "none" { // there it means "only one setting"
		return bench.EffortDefault
	}
	if effort := names.ParseEffort(stated); effort != "" {
		return effort
	}
	version := r.Get(epochVersion)
	if suffix := version[strings.LastIndexByte(version, '_')+1:]; slices.Contains(bench.Efforts, bench.Effort(suffix)) {
		return "" // the label says it
	}
	_, settings, _ := strings.Cut(strings.TrimSuffix(r.Get("Name"), ")"), "(")
	if effort := names.ParseEffort(settings[strings.LastIndexByte(settings, ',')+1:]); effort != bench.EffortThinking {
		return effort
	}
	return ""
}

func epochInterval(r read.Record, score bench.Num) (low, high bench.Num) {
	stderr := read.Figure(r.Get("stderr", "Accuracy Standard Error", "Average Standard error"))
	if half := read.Figure(r.Get("95% CI half-width")).Or(stderr.Times(z95)); half.OK {
		return around(score, half)
	}
	return read.Figure(r.Get("95% CI Low", "CI_low")), read.Figure(r.Get("95% CI High", "CI_high"))
}
