package source

import (
	"fmt"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
)

func TestProductsAndTestRowsAreNoModels(t *testing.T) {
	for label, want := range map[string]bool{
		"Copilot Fusion": true, "gdm-ai-co-mathematician": true, "test-model-1": true, "lab/kettle-4-internal": true,
		"Kettle 4 (GitHub Copilot)": false, "kettle-latest": false, "test-lab/kettle-4": false, "o3-deep-research": false,
	} {
		same(t, label, isNoModel(label), want)
	}
	for row, want := range map[[2]string]bool{
		{"Pilot Auto", "Acme Pilot"}: true, {"Shell 2", "Shell 2"}: true,
		{"Kettle 4", "Kettle"}: false, {"Kettle Spark", "Kettle Code"}: false, {"Kettle", ""}: false,
	} {
		same(t, fmt.Sprint(row), namedForAgent(row[0], row[1]), want)
	}
}

func TestScaleTakesTheTabByItsKey(t *testing.T) {
	page := nextPage(`{"variants":[{"key":"qna","entries":[{"model":"a","score":90}]},{"key":"overall","entries":[{"model":"a","score":70}]}]}`)
	table := parse(t, "scale-seal", "swe-atlas", page).Tables[0]
	same(t, "the rows", outline(table), []string{"a||70|"})
	same(t, "retired", table.Retired, false)
	_, err := findEndpoint(t, load(t, withKeys()), "scale-seal", "swe-bench-pro").Parse([]fetch.Payload{{Body: []byte(page)}})
	fails(t, err, `no tab "full"`)
	_, err = findEndpoint(t, load(t, withKeys()), "scale-seal", "rli").Parse([]fetch.Payload{{Body: []byte(page)}})
	fails(t, err, `now has the tabs ["qna" "overall"]`)
	oneTab := nextPage(`{"variants":[{"key":"all","entries":[{"model":"a","score":90}]}]}`)
	same(t, "the only tab", outline(parse(t, "scale-seal", "rli", oneTab).Tables[0]), []string{"a||90|"})
	reshaped := nextPage(`{"variants":[{"key":1,"entries":[{"model":"a","score":90}]}]}`)
	_, err = findEndpoint(t, load(t, withKeys()), "scale-seal", "swe-atlas").Parse([]fetch.Payload{{Body: []byte(reshaped)}})
	fails(t, err, "unexpected value")
}

func TestAPublisherCanRetireABoard(t *testing.T) {
	scale := parse(t, "scale-seal", "rli", nextPage(`{"entries":[{"model":"a","score":90,"deprecated":true}]}`))
	vals := parse(t, "vals", "vals-mmmu", `{"metadata":{"archived":true},"tasks":{"overall":{"lab/a":{"accuracy":70}}}}`)
	same(t, "retired", []bool{scale.Tables[0].Retired, vals.Tables[0].Retired}, []bool{true, true})

	retired := map[string]bool{}
	for _, b := range load(t, withKeys()).Boards {
		retired[b.ID] = b.Retired
	}
	for _, id := range []string{"hle", "swe-atlas-qna", "swe-atlas-tests", "swe-atlas-refactoring", "vals-gpqa", "vals-livecodebench", "vals-swe-bench", "weirdml"} {
		same(t, id, retired[id], true)
	}
}

func TestEpochKeepsVersionsApart(t *testing.T) {
	r := parse(t, "epoch", "archive", zipOf(map[string]string{
		"metr_time_horizons_external.csv": "Model version,Time horizon,METR version\na,300,METR-Horizon-v1.1\na,200,\nb,100,\n",
		"weirdml_v3_external.csv":         "Model version,Score\na,0.4\n",
	}))
	got := map[string][]string{}
	for _, table := range r.Tables {
		got[table.Board+" "+table.Version] = outline(table)
	}
	same(t, "the boards", got, map[string][]string{
		"metr-time-horizon 1.1": {"a||300|"}, "metr-time-horizon-v1 ": {"a||200|", "b||100|"}, "weirdml-v3 ": {"a||40|"},
	})
}

func TestLiveBenchLeavesOutWhatItsSiteHides(t *testing.T) {
	read := func(script string) bench.Table {
		r, err := findEndpoint(t, load(t, withKeys()), "livebench", "release").Parse([]fetch.Payload{
			{URL: "https://example.com/data/20300101/table.csv", Body: []byte("model,code\nurn-2,80\nmug,70\nurn-2-low,60\nhidden-1,90\n")},
			{Body: []byte(`{"Coding":["code"]}`)},
			{Body: []byte(script)},
		})
		if err != nil {
			t.Fatal(err)
		}
		return r.Tables[0]
	}
	listed := read(`const m={"urn-2":{displayName:"Urn 2",variants:[{rawName:"urn-2-low"}]},mug:{displayName:"Mug"}}`)
	same(t, "with the site's list", outline(listed), []string{"urn-2||80|", "mug||70|", "urn-2-low||60|"})
	same(t, "rows, with a script that has no list", len(read(`const b=["20300101"]`).Rows), 4)
}
