package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"

	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/store"
)

const day = 24 * time.Hour

// stagedForProcesses is staged at the time that a process's clock shows, so many days before its usual one.
func stagedForProcesses(t testing.TB, daysBehind int) (*shell, *benchtest.Stage) {
	sh, stage := staged(t, "")
	behind := time.Duration(daysBehind) * day
	stage.Advance(clockStart(suiteStart).Add(-behind).Sub(stage.Now()))
	sh.env[clockBehind] = behind.String()
	return sh, stage
}

func TestServeIsKilledAndRestoredAndLosesNoMessage(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const days = 4
	sh, stage := stagedForProcesses(t, days)
	slack, discord := slackfake.New(t, slackfake.Options{Interval: -1}), discordfake.New(t, discordfake.Options{Interval: -1})
	sh.env["SLACK_BOT_TOKEN"], sh.env["SLACK_API_URL"] = slackfake.BotToken, slack.APIURL
	sh.env["DISCORD_BOT_TOKEN"], sh.env["DISCORD_API_URL"], sh.env["DISCORD_PUBLIC_KEY"] = discordfake.BotToken, discord.APIURL, discordfake.PublicKey
	subscribe(t, sh.data, "C1", "400001")
	backups := []string{filepath.Join(t.TempDir(), "first.db")}
	sh.run("run")
	sh.run("backup", backups[0])

	rng := rand.New(rand.NewPCG(5, 5))
	serveFor := func(life time.Duration) {
		p := sh.start("serve", "--listen", "127.0.0.1:0")
		time.AfterFunc(life, func() { _ = p.Process.Kill() })
		if status, _ := p.wait(); status != -1 {
			t.Fatalf("serve exited %d:\n%s", status, p.output.String())
		}
		withStore(t, copyOf(t, sh.data), func(*store.Store) error { return nil }) // the folder itself keeps its log
	}
	for today := 1; today <= days; today++ {
		model := fmt.Sprint("GPT-8.", today)
		stage.Advance(day)
		stage.Sell(strings.ToLower(model), 1)
		sh.env[clockBehind] = (time.Duration(days-today) * day).String()
		serveFor(time.Duration(rng.IntN(300)) * time.Millisecond)
		daily, _ := filepath.Glob(filepath.Join(sh.data, "backups", "*.db"))
		all := slices.Concat(daily, backups)
		sh.run("restore", all[rng.IntN(len(all))])

		// Each life is a little longer than the last, so the kills sweep over the run and the sends.
		for life := 20 * time.Millisecond; ; life += time.Duration(rng.Float64() * float64(life)) {
			serveFor(life)
			// The channels may have heard it before the restore, so the restored database must catch up too.
			caughtUp := strings.Contains(sh.run("events"), "new_model:"+strings.ToLower(model))
			if caughtUp && heard(slack, "C1", model) > 0 && strings.Contains(fmt.Sprint(discord.Posts("400001")), model) {
				break
			}
			if life > time.Minute {
				t.Fatalf("the launch of %s is lost", model)
			}
		}
		backups = append(backups, filepath.Join(t.TempDir(), "copy.db"))
		sh.run("backup", backups[today])
	}
	if events := sh.events(); len(events) < days {
		t.Errorf("the news is %+v", events)
	}
}

func copyOf(t testing.TB, dir string) string {
	copied := t.TempDir()
	must(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

func TestABackupOfTheFirstFormatRestoresAndAdoptsItsFirstRun(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	sh, fixture := newShell(t), filepath.Join(copyOf(t, "testdata"), "format-1.db")
	has(t, sh.run("restore", fixture), "Restored")
	has(t, sh.run("events"), "new_model:kettle-5")
	if feed, err := os.ReadFile(filepath.Join(sh.data, "feed.json")); err != nil || !strings.Contains(string(feed), "Kettle 5") {
		t.Errorf("the feed was not rewritten: %v", err)
	}

	old := restored(t, "format-1.db")
	must(t, os.Chmod(filepath.Join(old.data, store.FileName), 0o644))
	old.run("backup", fixture)
	old.run("run", "--replay", filepath.Dir(benchtest.WriteFile(t, "index.tsv", "")), "--date", "2026-12-01")
	if info, err := os.Stat(filepath.Join(old.data, store.FileName)); err != nil || info.Mode() != 0o600 {
		t.Errorf("the upgraded database has mode %v: %v", info.Mode(), err)
	}
}

func TestAMistypedYearIsRefused(t *testing.T) {
	t.Parallel()
	sh, replay := launches(t, 1)
	sh.now = benchtest.NewStage(t).Now
	_, stderr := sh.exits(1, replay(365)...)
	has(t, stderr, "2031-01-07", "check the date")
	sh.run(replay(0)...)
	sh.run(replay(1)...)
}

func TestAReceiverOfSlacksFormMayAnswerInItsOwnWords(t *testing.T) {
	t.Parallel()
	var posts atomic.Int32
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		posts.Add(1)
		fmt.Fprint(w, "Accepted")
	}))
	defer receiver.Close()
	sh, _ := staged(t, "")
	sh.env["SLACK_WEBHOOK_URL"] = receiver.URL
	if sh.run("run"); posts.Load() != 1 {
		t.Errorf("it got %d copies", posts.Load())
	}
}

func TestAWriteThatFailsAfterASendTellsTheTruth(t *testing.T) {
	t.Parallel()
	sh, _ := staged(t, "")
	slack := slackfake.New(t, slackfake.Options{Interval: -1, Hook: func(slackfake.Call) slackfake.Fault {
		db := sqlx.MustOpen("sqlite3", filepath.Join(sh.data, store.FileName))
		defer db.Close()
		db.MustExec(`CREATE TRIGGER no_room BEFORE DELETE ON outbox BEGIN SELECT raise(ABORT, 'database or disk is full'); END`)
		return slackfake.Fault{}
	}})
	sh.env["SLACK_WEBHOOK_URL"] = slack.WebhookURL("C1")
	_, stderr := sh.exits(1, "run")
	has(t, stderr, "2030-01-07 is stored", "was posted", "will be posted again", "disk is full")
}

func TestBackupAndAskWorkOnAFullOrReadOnlyDisk(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	if exec.CommandContext(t.Context(), "unshare", "-rm", "mount", "-t", "tmpfs", "none", t.TempDir()).Run() != nil {
		t.Skip("skipped: needs to mount a small disk, with unshare")
	}
	sh, stage := stagedForProcesses(t, 0)
	sh.run("run")
	closed := copyOf(t, sh.data)
	var crashed string
	withStore(t, sh.data, func(*store.Store) error { // which keeps the next run in the log
		stage.Sell("gpt-8", 1)
		sh.run("run")
		crashed = copyOf(t, sh.data)
		return nil
	})
	for _, trouble := range []string{`! cat /dev/zero > "$DISK/filler"`, `mount -o remount,ro "$DISK"`} {
		for from, model := range map[string]string{closed: "gpt-9.1", crashed: "gpt-8"} {
			backup := filepath.Join(t.TempDir(), "copy.db")
			script := exec.CommandContext(t.Context(), "unshare", "-rm", "sh", "-ec", `mount -t tmpfs -o size=2m none "$DISK"; cp -R "$FROM/." "$DISK"; `+trouble+`
				"$0" ask --data "$DISK" cost `+model+`; "$0" backup --data "$DISK" "$TO"`, os.Args[0])
			script.Env = append(programEnv(), "PATH="+os.Getenv("PATH"), "DISK="+t.TempDir(), "FROM="+from, "TO="+backup)
			if output, err := script.CombinedOutput(); err != nil {
				t.Fatalf("after %s: %v\n%s", trouble, err, output)
			}
			elsewhere := newShell(t)
			elsewhere.run("restore", backup)
			elsewhere.run("ask", "cost", model)
		}
	}
}

func TestARunAsRootLeavesTheServiceItsFolder(t *testing.T) {
	t.Parallel()
	const service = 65534
	if _, err := os.Stat("/proc/self/exe"); err != nil || os.Geteuid() != 0 {
		t.Skip("skipped: needs root, on Linux")
	}
	sh, stage := stagedForProcesses(t, 0)
	slack := slackfake.New(t, slackfake.Options{Interval: -1})
	sh.env["SLACK_WEBHOOK_URL"], sh.env["BENCHWATCH_CONFIG"] = slack.WebhookURL("C1"), filepath.Join(sh.data, "config.yaml")
	writeFile(t, sh.env["BENCHWATCH_CONFIG"], stage.YAML())
	parent := filepath.Dir(sh.data)
	must(t, os.Chmod(filepath.Dir(parent), 0o755), os.Chmod(parent, 0o755), os.Chown(sh.data, service, service))
	sh.run("run")
	must(t, os.Chown(filepath.Join(sh.data, ".send-slack-webhook.lock"), 0, 0)) // as earlier releases left it

	stage.Sell("gpt-8", 1)
	run := sh.command("run")
	run.Path = "/proc/self/exe" // the test binary's own folder is root's alone
	run.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: service, Gid: service}}
	if output, err := run.CombinedOutput(); err != nil || heard(slack, "C1", "GPT-8") != 1 {
		t.Errorf("the service's run: %v\n%s", err, output)
	}
}

func TestARunIntoAClosedPipeDelivers(t *testing.T) {
	t.Parallel()
	sh, _ := stagedForProcesses(t, 0)
	slack := slackfake.New(t, slackfake.Options{Interval: -1})
	sh.env["SLACK_WEBHOOK_URL"] = slack.WebhookURL("C1")
	reader, writer, err := os.Pipe()
	must(t, err, reader.Close())
	defer writer.Close()
	run := sh.command("run")
	run.Stderr = writer
	if err := run.Run(); err != nil || len(slack.Posts("C1")) != 1 {
		t.Errorf("%v, and %d messages", err, len(slack.Posts("C1")))
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{{"ask", "help"}, {"validate"}, {"setup", "slack"}} {
		var stderr strings.Builder
		c := &cli{getenv: func(string) string { return "" }, stdout: fullDisk{}, stderr: &stderr}
		if status := c.execute(t.Context(), append(args, "--data", t.TempDir())); status != 1 || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("%v exited %d: %s", args, status, stderr.String())
		}
	}
}

func TestARunSaysThatItWaitsAndASignalStopsIt(t *testing.T) {
	t.Parallel()
	sh, _ := stagedForProcesses(t, 0)
	withStore(t, sh.data, func(st *store.Store) error {
		unlock, err := st.Lock(t.Context(), "run")
		must(t, err)
		defer unlock()
		p := sh.start("run")
		standin.Eventually(t, "word of the wait", func() bool { return strings.Contains(p.output.String(), "waiting for another run") })
		must(t, p.Process.Signal(os.Interrupt))
		if status, _ := p.wait(); status != 1 {
			t.Errorf("it exited %d", status)
		}
		return nil
	})
}

// Like review, resolve does not watch for a signal itself. Its input makes it as long as need be.
func TestASignalStopsALongQuestion(t *testing.T) {
	t.Parallel()
	resolve := newShell(t).command("resolve")
	var stderr strings.Builder
	resolve.Stderr = &stderr
	input, err := resolve.StdinPipe()
	must(t, err, resolve.Start())
	_, err = io.WriteString(input, strings.Repeat("gpt-5\n", 100_000)) // more than a pipe holds, so it is reading
	must(t, err, resolve.Process.Signal(os.Interrupt))
	if _ = resolve.Wait(); resolve.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("%v: %s", resolve.ProcessState, stderr.String())
	}
}
