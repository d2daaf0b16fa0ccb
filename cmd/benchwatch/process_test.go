package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/testkit/standin"
	"benchwatch/internal/testkit/testenv"
)

// The variables that make the test binary the program, and that set its clock back.
const asProgram, clockBehind = "TEST_AS_BENCHWATCH", "TEST_CLOCK_BEHIND"

var suiteStart = time.Now()

// clockStart is a noon in the past, since a read-back needs the clock not to run ahead of the stand-ins'.
func clockStart(started time.Time) time.Time { return started.Truncate(day).Add(-day / 2) }

// fastClock runs twenty times as fast as real time, and agrees between the processes of a suite.
func fastClock(started, behind string) app.Options {
	const times = 20
	start, _ := time.Parse(time.RFC3339Nano, started)
	further, _ := time.ParseDuration(behind)
	now := func() time.Time { return clockStart(start).Add(times*time.Since(start) - further) }
	return app.Options{Now: now, Sleep: standin.SleepFaster(times)}
}

// TestMain lets a test start the program as a process, to kill it. The process says when it has
// started up, so that a kill can be timed from there.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		// Loopback goes past a proxy. Anything else, should a test lose its config, ends here.
		noInternet := httptest.NewServer(http.NotFoundHandler())
		_ = os.Setenv("HTTPS_PROXY", noInternet.URL)
		testenv.OverlapWaits()
		os.Exit(m.Run())
	}
	ctx := setUpProcess()
	fmt.Println()
	c := &cli{getenv: os.Getenv, stdin: os.Stdin, stdout: os.Stderr, stderr: os.Stderr, options: fastClock(os.Getenv(asProgram), os.Getenv(clockBehind))}
	status := c.execute(ctx, os.Args[1:])
	memory, _ := os.ReadFile("/proc/self/status") // getrusage would count the parent's memory too
	fmt.Print(string(memory))
	os.Exit(status)
}

func programEnv() []string {
	return []string{asProgram + "=" + suiteStart.Format(time.RFC3339Nano), "GORACE=atexit_sleep_ms=0", "HTTPS_PROXY=" + os.Getenv("HTTPS_PROXY")}
}

// command is the program as a process of its own. All that the program prints is on its stderr.
func (sh *shell) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(sh.t.Context(), os.Args[0], append(args, "--data", sh.data)...)
	command.Env = programEnv()
	for name, value := range sh.env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

// process is the program once it has started up.
type process struct {
	*exec.Cmd
	output standin.Log
	stdout io.Reader
}

func (sh *shell) start(args ...string) *process {
	sh.t.Helper()
	p := &process{Cmd: sh.command(args...)}
	p.Stderr = &p.output
	var err error
	p.stdout, err = p.StdoutPipe()
	if err := errors.Join(err, p.Start()); err != nil {
		sh.t.Fatal(err)
	}
	_, _ = p.stdout.Read(make([]byte, 1))
	return p
}

// wait gives the exit status, or -1 after a kill, and the text of /proc/self/status.
func (p *process) wait() (status int, memory string) {
	rest, _ := io.ReadAll(p.stdout)
	_ = p.Wait()
	return p.ProcessState.ExitCode(), string(rest)
}

// address waits for serve to listen.
func (p *process) address(t testing.TB) (address string) {
	standin.Eventually(t, "serve to listen", func() (found bool) {
		_, address, found = strings.Cut(p.output.String(), "address=http://")
		return found
	})
	return strings.Fields(address)[0]
}

// spawn runs a command in a process, which kill -9 ends when the context that started returns does.
func (sh *shell) spawn(started func() context.Context, args ...string) (status int, memory string) {
	sh.t.Helper()
	p := sh.start(args...)
	defer context.AfterFunc(started(), func() { _ = p.Process.Kill() })()
	if status, memory = p.wait(); status > 1 {
		sh.t.Fatalf("%v exited %d:\n%s", args, status, p.output.String())
	}
	return status, memory
}
