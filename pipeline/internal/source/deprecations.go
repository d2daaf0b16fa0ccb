package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters[bench.Deprecations] = deprecations }

// Limits on a list of notices. The real one has about 400, each with up to three successors.
const (
	maxNotices    = 20_000
	maxSuccessors = 5
)

type deprecationRow struct {
	Provider     string   `json:"provider"`
	Model        string   `json:"model_id"`
	Announced    string   `json:"announcement_date"`
	Deprecated   string   `json:"deprecation_date"`
	Shutdown     string   `json:"shutdown_date"`
	Replacements []string `json:"replacement_models"`
	URL          string   `json:"url"`
	Observed     string   `json:"first_observed"`
}

func deprecations(s *sourceSpec) []Endpoint {
	return []Endpoint{fileEndpoint("notices", s.Address, parseDeprecations)}
}

func parseDeprecations(body []byte) (*bench.Reading, error) {
	var rows read.List[deprecationRow]
	if err := read.JSON(body, &rows); err != nil {
		return nil, err
	}
	if rows.Len() > maxNotices {
		return nil, fmt.Errorf("more than %d notices", maxNotices)
	}
	var notices []bench.Notice
	var bad badRows
	bad.misfits(rows.Misfits)
	for _, row := range rows.All() {
		n, err := row.notice()
		if err != nil {
			bad.skip(row.Model, err)
		} else if isID(n.ID) { // the list also has products, such as "Agent Builder"
			notices = append(notices, n)
		}
	}
	if err := bad.checkShare(len(notices)); err != nil {
		return nil, err
	}
	if len(notices) == 0 {
		return nil, errors.New("no notices where they used to be")
	}
	// Of several versions under one id, the last to end is the id's end.
	slices.SortFunc(notices, func(a, b bench.Notice) int {
		return cmp.Or(cmp.Compare(a.Provider, b.Provider), cmp.Compare(a.ID, b.ID), cmp.Compare(b.Shutdown, a.Shutdown),
			cmp.Compare(a.URL, b.URL), slices.Compare(a.Successors, b.Successors))
	})
	notices = slices.CompactFunc(notices, func(a, b bench.Notice) bool { return a.Provider == b.Provider && a.ID == b.ID })
	return &bench.Reading{Notices: notices, Problems: bad.problems("")}, nil
}

func (r *deprecationRow) notice() (bench.Notice, error) {
	n := bench.Notice{
		Provider: hint(r.Provider), ID: hint(r.Model), URL: read.Link(r.URL),
		Listed: cmp.Or(read.Day(r.Announced), read.Day(r.Observed)), Declared: read.Day(r.Deprecated), Shutdown: read.Day(r.Shutdown),
	}
	switch {
	case n.Provider == "" || n.ID == "":
		return n, errors.New("no provider or model")
	case n.Shutdown == "" && strings.TrimSpace(r.Shutdown) != "":
		return n, errors.New("the shutdown date is not a date")
	case n.Shutdown == "" && n.Declared == "":
		return n, errors.New("no date")
	}
	if n.Declared == n.Shutdown { // the source repeats the date where the seller's page has only one
		n.Declared = ""
	}
	if base, fineTuned := strings.CutPrefix(n.ID, "ft-"); fineTuned {
		n.ID = "ft:" + base // as the API takes it
	}
	for _, text := range r.Replacements {
		text = hint(text)
		if _, mode, isSetting := strings.Cut(text, "mode: "); isSetting {
			n.SuccessorMode = bench.OfferMode(mode)
		} else if isID(text) && len(n.Successors) < maxSuccessors {
			n.Successors = append(n.Successors, text)
		}
	}
	return n, nil
}

func isID(text string) bool { return len(strings.Fields(text)) == 1 }
