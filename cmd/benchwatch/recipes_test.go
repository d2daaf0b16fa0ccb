package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"go.yaml.in/yaml/v3"

	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
)

// machine is a folder that stands for the root of a new machine, on which recipes run with an empty environment.
type machine struct {
	t     *testing.T
	root  string
	stage *benchtest.Stage
	slack *slackfake.Server
}

func newMachine(t *testing.T) *machine {
	t.Parallel()
	_, stage := stagedForProcesses(t, 0)
	return &machine{t, t.TempDir(), stage, slackfake.New(t, slackfake.Options{Interval: -1})}
}

func (m *machine) path(name string) string { return filepath.Join(m.root, name) }

func (m *machine) install(name string) {
	writeFile(m.t, m.path(name), fmt.Sprintf("#!/bin/sh\nexec env %s %q \"$@\"\n", strings.Join(programEnv(), " "), os.Args[0]))
}

var systemPath = regexp.MustCompile(`([\s=])/(usr/local|etc|var|backups|data|config)\b`)

// read gives a file of the project, with its absolute paths moved under the machine's root.
func (m *machine) read(name string) string {
	text, err := os.ReadFile(filepath.Join("..", "..", name))
	must(m.t, err)
	return systemPath.ReplaceAllString(string(text), "$1"+m.root+"/$2")
}

// matches lists what the pattern's one group finds in a file's lines.
func (m *machine) matches(name, pattern string) (found []string) {
	for _, match := range regexp.MustCompile("(?m)"+pattern).FindAllStringSubmatch(m.read(name), -1) {
		found = append(found, match[1])
	}
	if len(found) == 0 {
		m.t.Fatalf("%s has no line like %s", name, pattern)
	}
	return found
}

func (m *machine) command(dir, script string, env ...string) *exec.Cmd {
	must(m.t, os.MkdirAll(m.path(dir), 0o755))
	command := exec.CommandContext(m.t.Context(), "/bin/sh", "-ec", script)
	command.Dir, command.Env = m.path(dir), append([]string{"PATH=/usr/bin:/bin"}, env...)
	return command
}

func (m *machine) run(dir, script string, env ...string) string {
	m.t.Helper()
	output, err := m.command(dir, script, env...).CombinedOutput()
	if err != nil {
		m.t.Fatalf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

// serve starts the service, and returns once it has posted.
func (m *machine) serve(dir, script string, env ...string) (stop func()) {
	service := m.command(dir, "exec "+script+" --listen 127.0.0.1:0", env...)
	must(m.t, service.Start())
	standin.Eventually(m.t, "the first post", func() bool { return len(m.slack.Posts("C1")) > 0 })
	return func() { must(m.t, service.Process.Signal(syscall.SIGTERM), service.Wait()) }
}

func TestTheCronRecipe(t *testing.T) {
	m := newMachine(t)
	home := "HOME=" + m.path("home")
	m.install("home/.local/bin/benchwatch")
	writeFile(t, m.path("project/config.yaml"), m.stage.YAML())
	webhook := m.matches("deploy/crontab", `^(\w+=)`)[0] + m.slack.WebhookURL("C1")
	m.run("project", m.path("home/.local/bin/benchwatch")+" run", home, webhook)

	m.stage.Sell("gpt-8", 1)
	line := m.matches("deploy/crontab", `^0 6 \* \* \* (.*)`)[0]
	if output, err := m.command("home", line, home).CombinedOutput(); err == nil || !strings.Contains(string(output), "SLACK_WEBHOOK_URL is not set") {
		t.Errorf("without the variable's line: %v\n%s", err, output)
	}
	m.run("home", line, home, webhook)
	if heard(m.slack, "C1", "GPT-8") != 1 {
		t.Errorf("the channel has %+v", m.slack.Posts("C1"))
	}
}

func TestTheSystemdRecipe(t *testing.T) {
	m := newMachine(t)
	m.install("usr/local/bin/benchwatch")
	writeFile(t, m.path("usr/local/bin/benchwatchctl"), m.read("deploy/benchwatchctl"))
	writeFile(t, m.path("etc/benchwatch/config.yaml"), m.stage.YAML())
	must(t, os.MkdirAll(m.path("var/backups"), 0o755))
	address, config := m.slack.WebhookURL("C1")+"?a=$b&c=d", "BENCHWATCH_CONFIG="+m.path("etc/benchwatch/config.yaml")
	writeFile(t, m.root+m.matches("deploy/benchwatch.service", `^EnvironmentFile=-(.*)`)[0], "# ours\n"+config+"\r\nSLACK_WEBHOOK_URL=\""+address+"\"")

	stop := m.serve("", m.matches("deploy/benchwatch.service", `^ExecStart=(.*)`)[0], "STATE_DIRECTORY="+m.path("var/lib/benchwatch"), config, "SLACK_WEBHOOK_URL="+address)
	var output string
	for _, line := range m.matches("docs/operations.md", `^sudo (benchwatchctl [^#\n]*)`) {
		if strings.Contains(line, "restore") {
			stop()
		}
		output += m.run("root", m.path("usr/local/bin")+"/"+line)
	}
	has(t, output, "whole, in "+m.path("var/lib/benchwatch"), "channels: 1,", "Restored")
}

func TestTheComposeRecipe(t *testing.T) {
	m := newMachine(t)
	m.install("bin/benchwatch")
	has(t, m.read("compose.yaml"), "./config:/config:ro", "./backups:/backups")
	must(t, os.Mkdir(m.path("backups"), 0o755))
	writeFile(t, filepath.Join(m.matches("Dockerfile", `^WORKDIR (.*config)`)[0], "config.yaml"), m.stage.YAML())
	env := append(m.matches("Dockerfile", `^ENV (.*)`), "SLACK_WEBHOOK_URL="+m.slack.WebhookURL("C1"))

	stop := m.serve("config", m.path("bin/benchwatch")+" serve", env...)
	var output string
	for _, args := range m.matches("docs/operations.md", `^docker compose (?:exec benchwatch|run --rm) benchwatch ([^#\n]*)`) {
		if strings.HasPrefix(args, "restore") {
			stop()
		}
		output += m.run("config", m.path("bin/benchwatch")+" "+args, env...)
	}
	has(t, output, "whole, in "+m.path("data"), "channels: 1,", "Restored")
}

func TestTheGitHubActionsRecipe(t *testing.T) {
	m := newMachine(t)
	var workflow struct {
		Jobs map[string]struct {
			Env   map[string]string
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	must(t, yaml.Unmarshal([]byte(m.read("deploy/github-actions.yml")), &workflow))
	job := workflow.Jobs["news"]
	values := map[string]string{"${{ secrets.SLACK_WEBHOOK_URL }}": m.slack.WebhookURL("C1"), "${{ steps.pages.outputs.base_url }}": "https://team.example/news"}
	// onRunner runs the job's scripts in a new checkout, with the file that the last job cached.
	onRunner := func(runner, event string, cached []byte) error {
		m.install(runner + "/bin/benchwatch") // in place of the build
		writeFile(t, m.path(runner+"/config.yaml"), m.stage.YAML())
		if cached != nil {
			writeFile(t, m.path(runner+"/saved.db"), string(cached))
		}
		for _, step := range job.Steps {
			env := []string{"GITHUB_EVENT_NAME=" + event, "BENCHWATCH_DATA=" + job.Env["BENCHWATCH_DATA"]}
			for name, expression := range step.Env {
				env = append(env, name+"="+values[expression])
			}
			if output, err := m.command(runner, strings.TrimPrefix(step.Run, "make build"), env...).CombinedOutput(); err != nil {
				return fmt.Errorf("%w: %s", err, output)
			}
		}
		return nil
	}
	has(t, fmt.Sprint(onRunner("evicted", "schedule", nil)), "no saved database")
	must(t, onRunner("first", "workflow_dispatch", nil))
	cached, err := os.ReadFile(m.path("first/saved.db"))
	m.stage.Sell("gpt-8", 1)
	must(t, err, onRunner("second", "schedule", cached))

	if heard(m.slack, "C1", "now watching") != 1 || heard(m.slack, "C1", "GPT-8") != 1 {
		t.Errorf("the channel has %+v", m.slack.Posts("C1"))
	}
	feed, _ := os.ReadFile(m.path("second/public/feed.json"))
	has(t, string(feed), "GPT-8", "https://team.example/news/")
}
