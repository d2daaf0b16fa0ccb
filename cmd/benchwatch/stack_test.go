package main

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
)

// The contracts of the two commands, apart from the types that write them.
type (
	scanAnswer struct {
		Models []struct {
			ID, Model, Seller, File, Retires, Successor string
			Line                                        int
		}
	}
	billAnswer struct {
		USD, Billed *float64
		Models      []struct {
			ID, Model, Note string
			USD, Billed     *float64
		}
		Unpriced []string
	}
)

// withNotice is a staged shell, on 2030-01-07, in which OpenAI ends GPT-9.1 in 20 days and has ended GPT-7.
func withNotice(t *testing.T) (*shell, *benchtest.Stage) {
	notices := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		const row = `{"provider": "OpenAI", "model_id": %q, "deprecation_date": "2029-07-01", "shutdown_date": %q, "replacement_models": ["gpt-9.3"], "url": "https://example.com/"}`
		fmt.Fprintf(w, "["+row+","+row+"]", "gpt-9.1", "2030-01-27", "gpt-7-0101", "2029-12-01")
	}))
	t.Cleanup(notices.Close)
	sh, stage := staged(t, "")
	stage.Sell("gpt-9.3", 3)
	config := strings.Replace(stage.YAML(), bench.Deprecations+": {enabled: false}", bench.Deprecations+": {url: "+notices.URL+"}", 1)
	sh.env["BENCHWATCH_CONFIG"] = benchtest.WriteFile(t, "config.yaml", config)
	return sh, stage
}

func TestScanGuardsABareRunner(t *testing.T) {
	t.Parallel()
	sh, stage := withNotice(t)
	file := benchtest.WriteFile(t, "app.py", "\nClient(key='SECRET', model='gpt-9.1')\nfallback = 'gpt-9.2'\n")
	out, _ := sh.exits(3, "scan", "--json", filepath.Dir(file))
	want := fmt.Sprintf("[{gpt-9.1 gpt-9.1 openai %s 2030-01-27 gpt-9.3 2} {gpt-9.2 gpt-9.2 openai %[1]s   3}]", file)
	if got := fmt.Sprint(decode[scanAnswer](t, out).Models); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	out, _ = sh.exits(3, "scan", "--within", "20", file)
	has(t, out, "app.py:2: gpt-9.1 ends on 2030-01-27, in 20 days", "Its successor, GPT-9.3, costs $3 in / $12 out", "/bench watch gpt-9.2")
	sh.exits(0, "scan", "--within", "19", file)
	out, _ = sh.exits(3, "scan", "--within", "0", benchtest.WriteFile(t, "old.py", "'gpt-7-0101'"))
	has(t, out, "ended on 2029-12-01")
	if strings.Contains(sh.seen.String(), "SECRET") || len(stage.Statuses("/b0")) > 0 {
		t.Error("it printed a key, or read a board")
	}
	sh.exits(1, "export") // nothing was stored
	sh.exits(2, "scan", filepath.Join(t.TempDir(), "absent"))
	sh.exits(2, "scan", "--within", "-1", file)

	stage.Break(benchtest.Catalogue, benchtest.Down)
	_, stderr := sh.exits(1, "scan", file)
	has(t, stderr, "no catalogue could be read")
}

func TestBillPrintsConfigThatMakesTheSameStack(t *testing.T) {
	t.Parallel()
	sh, stage := withNotice(t)
	sh.run("run")
	// Fifteen days of 10M in at $2 and 1M out at $8. GPT-9.3 costs half as much again.
	sh.stdin = "date,model,user,input,output,cost\n2030-01-01,gpt-9.1,SECRET,10M,1M,14\n2030-01-15,house-blend,SECRET,5,5,1\n2030-01-15,gpt-9.2,SECRET,many,5,1\n"
	out := sh.run("bill", "-")
	has(t, out, "$28 at today's prices, without 1 unpriced model; $15 was billed", "billed 50% less", "line 4: input_tokens is not a whole number",
		"GPT-9.3, would cost $84 a month", "/bench watch gpt-9.1 20000000 in 2000000 out per month")
	bill := decode[billAnswer](t, sh.run("bill", "--json", "-"))
	if *bill.USD != 28 || *bill.Billed != 15 || fmt.Sprint(bill.Unpriced) != "[house-blend]" || bill.Models[1].USD != nil {
		t.Errorf("%+v", bill)
	}
	if strings.Contains(sh.seen.String(), "SECRET") {
		t.Error("it printed a user's name")
	}
	_, entry, _ := strings.Cut(out, "watch:\n  - ")
	entry, _, _ = strings.Cut(entry, "\n")
	sh.env["BENCHWATCH_CONFIG"] = benchtest.WriteFile(t, "config.yaml", stage.YAML()+"webhooks: [{name: ours, platform: slack, url: "+stage.URL+", watch: ["+entry+"]}]")
	has(t, sh.run("ask", "stack"), "$56 a month")
}

func TestScanAndBillOnRealFiles(t *testing.T) {
	t.Parallel()
	sh, samples := newShell(t), testenv.Shared(t, "usage")
	sh.run("run", "--replay", testenv.Shared(t, "recordings/full"))

	bill := decode[billAnswer](t, sh.run("bill", "--json", filepath.Join(samples, "openrouter-requests.csv")))
	within := 0 // the recorded catalogues have Sonnet 5 as billed, Qwen's cache at twice that, and no Gemini 3.8
	for _, m := range bill.Models {
		if m.USD != nil && math.Abs(*m.USD / *m.Billed - 1) <= 0.01 {
			within++
		} else if m.Note == "" {
			t.Errorf("%s was billed %v, and nothing says why that is not its price", m.ID, *m.Billed)
		}
	}
	if len(bill.Models) != 3 || within < 1 || math.Abs(*bill.Billed-0.395095) > 1e-9 {
		t.Errorf("%d are within 1%% in %+v", within, bill)
	}

	out, _ := sh.exits(3, "scan", "--json", filepath.Join(samples, "litellm-config.yaml"))
	places := decode[scanAnswer](t, out).Models
	for i, p := range places {
		behindGPT := i >= 6
		if p.Seller != "bedrock" || p.Line != 4+3*i || p.Model == "" || behindGPT && p.Model != "claude-sonnet-4" {
			t.Errorf("%+v", p)
		}
	}
	if len(places) != 9 {
		t.Errorf("%d places", len(places))
	}

	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	has(t, sh.run("scan", filepath.Join(strings.TrimSpace(string(root)), "src")), "No model id stands in")
}
