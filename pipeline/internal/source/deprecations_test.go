package source

import (
	"slices"
	"testing"

	"benchwatch/internal/bench"
)

// noticeFiles turns a figure into a shutdown date, as feedFiles does into a post's.
func noticeFiles(rows []entry) map[string]string {
	dated := slices.Clone(rows)
	for i, r := range rows {
		if v := r.number(); v > 0 {
			dated[i].figure = string(feedStart.Add(int(4 * v)))
		}
	}
	return map[string]string{"": "[" + each(dated, `{"provider":"Teapot","model_id":"%[1]s","shutdown_date":"%[2]s","replacement_models":null}`, ",") + "]"}
}

func TestNotices(t *testing.T) {
	r := must(parseDeprecations([]byte(`[
		{"provider":"Teapot","model_id":"kettle-1-pro","announcement_date":"2030-02-03","deprecation_date":"2030-02-01",
			"shutdown_date":"2030-08-01","replacement_models":["kettle-2","reasoning.mode: pro","see the guide"],"url":"https://example.com/ends"},
		{"provider":"Teapot","model_id":"Brew Builder","shutdown_date":"2030-08-01"},
		{"provider":"Teapot","model_id":"ft-kettle-1","deprecation_date":"2030-02-01","shutdown_date":"","url":"javascript:alert(1)"},
		{"provider":"Cloud","model_id":"kettle-1","deprecation_date":"2030-01-01","shutdown_date":"2030-01-01"},
		{"provider":"Cloud","model_id":"kettle-1","first_observed":"2030-02-05","deprecation_date":"2031-01-01","shutdown_date":"2031-01-01"}]`)))
	same(t, "reading", r, &bench.Reading{Notices: []bench.Notice{
		{Provider: "Cloud", ID: "kettle-1", Listed: "2030-02-05", Shutdown: "2031-01-01"},
		{Provider: "Teapot", ID: "ft:kettle-1", Declared: "2030-02-01"},
		{
			Provider: "Teapot", ID: "kettle-1-pro", Listed: "2030-02-03", Declared: "2030-02-01", Shutdown: "2030-08-01",
			Successors: []string{"kettle-2"}, SuccessorMode: "pro", URL: "https://example.com/ends",
		},
	}})
}
