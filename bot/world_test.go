package bot_test

import (
	"testing"

	"github.com/mattn/go-runewidth"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
)

// fitsChat checks that tables fit a phone, and that a page fits a Discord embed with its links.
func fitsChat(r reply) {
	r.t.Helper()
	wellFormed(r)
	if n := plaintext.Length(r.Plain(message.PhoneWidth, true)); n > 4000 {
		r.t.Errorf("%q is %d characters long", r.asked, n)
	}
	for _, b := range r.Blocks {
		if b.Table == nil {
			continue
		}
		for _, line := range b.Table.Grid(message.PhoneWidth) {
			if runewidth.StringWidth(line) > message.PhoneWidth {
				r.t.Errorf("%q is too wide for a phone: %s", r.asked, line)
				break
			}
		}
	}
}

// tour asks the commands, and presses every button of their answers. Pictures are slow to draw, so
// it leaves those to their own tests.
func tour(s session, commands ...string) {
	s.Helper()
	seen := map[string]bool{}
	for _, text := range commands {
		r := s.chat(text)
		fitsChat(r)
		if r.Share != "" && r.Chart == nil && s.chat(r.Share).text != r.text {
			s.Errorf("%q is shared as %q, which says something else", text, r.Share)
		}
		for _, b := range r.Buttons {
			if seen[b.Command] || draws(b.Command) {
				continue
			}
			seen[b.Command] = true
			if next := s.chat(b.Command); next.Failed && !r.Failed {
				s.Errorf("%q has the button %q, which gets: %s", text, b.Command, next.text)
			} else {
				fitsChat(next)
			}
		}
	}
}

// questions asks about every category and source, and every step-th board and model.
func questions(s *bench.Snapshot, step int) []string {
	commands := []string{"top", "top 25", "top 25 all by:calibrated", "top all", "top by:price", "top by:speed all", "top by:agent", "pick", "new 90", "digest", "sources", "help"}
	for _, c := range bench.Categories {
		commands = append(commands, "top "+string(c), "top all "+string(c), "pick "+string(c))
	}
	for _, src := range s.Sources {
		commands = append(commands, "sources "+src.ID)
	}
	for i := 0; i < len(s.Boards); i += min(step, 3) {
		commands = append(commands, "top "+s.Boards[i].ID, "top all "+s.Boards[i].ID)
	}
	for i := 0; i < len(s.Models); i += step {
		id := s.Models[i].ID
		commands = append(commands, "model "+id, "model "+id+" on index", "cost "+id+" x 50k/day", "cheaper "+id+" x 50k/day")
	}
	return commands
}

func TestEveryAnswerOnTheDemoFitsAndLeadsSomewhere(t *testing.T) {
	testenv.Long(t)
	w := benchtest.Demo(t)
	s := start(t, w.Snapshot, w.Store)
	tour(s, append(questions(w.Snapshot, 2), "chart", "compare kettle 5 vs crumpet 3 pro vs puddle v3 vs kettle 4", "trend kettle 4", "media")...)
	s.chat("new").says("Kettle 5")
	s.chat("trend doohickey 2 flash").says("Price $0.83 → $0.56")
}

func TestOnTheRecordings(t *testing.T) {
	w := benchtest.Recorded(t, "2026-08-20", "2026-08-20", true)
	s := start(t, w.Snapshot, w.Store)
	s.ask("cost gpt-5").says("$0.0035").data(map[string]any{"model": "gpt-5", "workloads.0.id": "chat", "workloads.0.usd": 0.0035})
	s.ask("cost gpt-5.6-sol").says("$5 in").data(map[string]any{"price.input": 5})
	s.ask("cost gpt-5.6-luna").data(map[string]any{"price.input": 0.2})
	s.ask("cost deepseek-v4-pro").says("$0.435", "other sources contradict")
	s.chat("model opus 5").says("Claude Opus 5")
	s.chat("why gpt5 high").says("GPT-5 (high)")
	s.chat("model opus").says("Claude Opus 5 is the newest")
	tour(s, questions(w.Snapshot, 40)...)
}
