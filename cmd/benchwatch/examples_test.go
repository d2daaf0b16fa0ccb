package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
	"benchwatch/internal/testkit/testenv"
)

// example is a command in the manual.
type example struct {
	line   string
	output string // that the page shows, if any
}

var (
	exampleTable = regexp.MustCompile(`(?m)^\| Example \|.*\n(?:\|.*\n)+`)
	firstCell    = regexp.MustCompile(`(?m)^\|[^|]*`)
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	placeholder  = regexp.MustCompile(`\b[A-Z]{4,}\b`)
	statedStatus = regexp.MustCompile(`exits (\d)`)
	shellSyntax  = regexp.MustCompile(`[$?*<>|&;'"()]`)
	payloadHash  = regexp.MustCompile(`\b[0-9a-f]{12,64}\b`)
)

// examplesIn finds the lines of sh and console blocks, the /bench commands in a table's Example column,
// and the code spans that hold a whole command.
func examplesIn(page string) (all []example) {
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		switch block[1] {
		case "sh":
			for line := range strings.FieldsFuncSeq(block[2], func(r rune) bool { return r == '\n' }) {
				all = append(all, example{line: line})
			}
		case "console":
			for _, session := range prompt.Split(block[2], -1)[1:] {
				line, output, _ := strings.Cut(session, "\n")
				all = append(all, example{line, output})
			}
		}
	}
	prose := fencedBlock.ReplaceAllString(page, "")
	cells := firstCell.FindAllString(strings.Join(exampleTable.FindAllString(prose, -1), ""), -1)
	for _, span := range codeSpan.FindAllStringSubmatch(strings.Join(cells, ""), -1) {
		all = append(all, example{line: "/bench " + span[1]})
	}
	for _, span := range codeSpan.FindAllStringSubmatch(prose, -1) {
		isCommand := strings.HasPrefix(span[1], "/bench ") || strings.HasPrefix(span[1], "benchwatch ")
		if isCommand && !placeholder.MatchString(span[1]) {
			all = append(all, example{line: span[1]})
		}
	}
	return all
}

// shows reports whether a page's text is the output, but for spacing and what it leaves out with "…".
func shows(page, output string) bool {
	var parts []string
	for part := range strings.SplitSeq(page, "…") {
		parts = append(parts, regexp.QuoteMeta(strings.Join(strings.Fields(part), " ")))
	}
	return regexp.MustCompile("^" + strings.Join(parts, ".*") + "$").MatchString(strings.Join(strings.Fields(output), " "))
}

// reader follows the manual. Questions go to the demo's data. The commands that fetch, store or post
// have a folder of their own, with sources and a channel on loopback.
type reader struct {
	project    string
	demo, live *shell
	slack      *slackfake.Server
	chat       *bot.Bot
	tried      map[string]bool // such as "benchwatch run" and "/bench top"
}

var liveCommands = []string{"run", "replay", "recompute", "serve", "validate", "doctor", "backup", "restore"}

func newReader(t *testing.T) *reader {
	project, err := filepath.Abs("../..")
	must(t, err)
	w := benchtest.Demo(t)
	now := w.Snapshot.Date.Time().Add(12 * time.Hour)
	r := &reader{project: project, demo: newShell(t), slack: slackfake.New(t, slackfake.Options{Interval: -1}), tried: map[string]bool{}}
	r.live, _ = staged(t, "")
	r.demo.data, r.demo.now = w.Dir, func() time.Time { return now }
	r.demo.env["BENCHWATCH_CONFIG"] = benchtest.WriteFile(t, "config.yaml", demoConfig(w))
	r.chat = bot.New(bot.Options{
		Snapshot: func() *bench.Snapshot { return w.Snapshot }, Store: w.Store, Config: w.Config, Now: r.demo.now,
		Past: func(ctx context.Context, day bench.Day) (*bench.Snapshot, error) {
			return w.Pipeline.SnapshotIfAny(ctx, day, bench.Team)
		},
	})
	return r
}

// enterNewFolder moves to a folder that has only the files that the examples name.
func enterNewFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "src/app.py", `client.chat(model="kettle-3")`)
	writeFile(t, "usage.csv", "model,input,output\nkettle-4,900M,60M\n")
}

// demoConfig is the demo's settings as a file.
func demoConfig(w *benchtest.World) string {
	feed := w.Config.Announcements[0]
	text := fmt.Sprintf("sources: {%s: {key: any}}\nannouncements: [{lab: %s, url: %q}]\nmodels:\n", bench.ArtificialAnalysis, feed.Lab, feed.URL)
	for id, m := range w.Config.Models {
		text += fmt.Sprintf("  %s: {name: %q, lab: %q}\n", id, m.Name, m.Lab)
	}
	return text
}

func (r *reader) try(t *testing.T, e example) {
	line, comment, _ := strings.Cut(e.line, " #")
	words := strings.Fields(line)
	r.demo.t, r.live.t = t, t
	switch words[0] {
	case "/bench":
		r.inChat(t, words[1:])
	case "make":
		r.make(t, words[1:])
	case "export":
		has(t, line, "SLACK_WEBHOOK_URL=")
		r.live.env["SLACK_WEBHOOK_URL"] = r.slack.WebhookURL("C1")
	case "echo":
		input, command, _ := strings.Cut(strings.Join(words[1:], " "), " | ")
		r.demo.stdin = strings.Trim(input, "'")
		r.try(t, example{command, e.output})
	case "benchwatch", "bin/benchwatch":
		if shellSyntax.MatchString(line) {
			t.Fatal("a shell would change this line")
		}
		status := 0
		if stated := statedStatus.FindStringSubmatch(comment); stated != nil {
			status, _ = strconv.Atoi(stated[1])
		}
		output := r.inTerminal(t, status, words[1:])
		if e.output != "" && !shows(e.output, output) {
			t.Errorf("the page shows:\n%s\nThe command prints:\n%s", e.output, output)
		}
	default:
		t.Fatal("this test cannot run such a line")
	}
}

// make runs the benchwatch commands of a target. Building and installing are checked by .ci/install.
func (r *reader) make(t *testing.T, args []string) {
	script, err := exec.CommandContext(t.Context(), "make", append([]string{"--dry-run", "-C", r.project}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, script)
	}
	for line := range strings.Lines(string(script)) {
		if strings.HasPrefix(line, "bin/benchwatch ") {
			r.try(t, example{line: line})
		}
	}
}

func (r *reader) inChat(t *testing.T, words []string) {
	r.tried["/bench "+words[0]] = true
	// Each example has a user of its own, so that together they are no flood.
	request := bot.Request{Text: strings.Join(words, " "), User: t.Name(), Channel: bench.Address{Platform: bench.Slack, ID: "C2"}}
	reply := r.chat.Answer(t.Context(), request)
	text := reply.Plain(defaultWidth, false)
	isCommand := slices.ContainsFunc(bot.Commands(), func(c bot.Command) bool { return c.Name == words[0] && c.Name != "ask" })
	namesAFamily := strings.Contains(text, "is the newest")
	guessed := isCommand && strings.Contains(text, "Read as") && !namesAFamily
	if reply.Failed || guessed || strings.Contains(text, "leaving out “") {
		t.Errorf("it was not understood:\n%s", text)
	}
}

func (r *reader) inTerminal(t *testing.T, status int, args []string) (stdout string) {
	r.tried["benchwatch "+args[0]] = true
	sh := r.demo
	if slices.Contains(liveCommands, args[0]) {
		sh = r.live
	}
	if args[0] == "serve" || slices.Contains(args, "--serve") {
		serveOnePage(t, sh, args)
		return ""
	}
	if i := slices.Index(args, "HASH"); i >= 0 {
		args[i] = payloadHash.FindString(sh.run("ask", "model kettle 5 on price"))
	}
	stdout, _ = sh.exits(status, args...)
	return stdout
}

// serveOnePage runs a command that serves, on a free port, until its home page answers.
func serveOnePage(t *testing.T, sh *shell, args []string) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	p := &process{}
	c := &cli{getenv: func(name string) string { return sh.env[name] }, stdout: &p.output, stderr: &p.output, options: app.Options{Data: sh.data, Now: sh.now}}
	status := make(chan int, 1)
	go func() { status <- c.execute(ctx, append(args, "--listen", "127.0.0.1:0")) }()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.address(t), nil)
	must(t, err)
	standin.Eventually(t, "the home page", func() bool {
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		must(t, response.Body.Close())
		return response.StatusCode == http.StatusOK
	})
	stop()
	if got := <-status; got != 0 {
		t.Errorf("it exited %d:\n%s", got, p.output.String())
	}
}

func TestEveryExampleInTheManualRuns(t *testing.T) {
	testenv.Long(t)
	r := newReader(t)
	for _, page := range []string{"README.md", "docs/cli.md", "docs/commands.md", "docs/costs.md"} {
		enterNewFolder(t)
		for _, e := range examplesIn(readFrom(t, os.DirFS(r.project), page)) {
			t.Run(page+"/"+e.line, func(t *testing.T) { r.try(t, e) })
		}
	}
	r.demo.t = t
	if len(r.slack.Posts("C1")) == 0 {
		t.Error("no example posted to the webhook")
	}

	var commands []string
	for _, c := range bot.Commands() {
		commands = append(commands, "/bench "+c.Name)
	}
	for line := range strings.Lines(r.demo.run("__complete", "")) {
		if name, _, described := strings.Cut(line, "\t"); described {
			commands = append(commands, "benchwatch "+name)
		}
	}
	for _, command := range commands {
		if !r.tried[command] {
			t.Errorf("the manual has no example of %s", command)
		}
	}
}
