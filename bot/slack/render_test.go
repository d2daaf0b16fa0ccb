package slack_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"benchwatch/bot"
	"benchwatch/digest/notify"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/testenv"
)

const site = "https://bench.example/"

var hostile = plaintext.Clip(strings.Repeat("@everyone <!channel> [x](http://y) ", 100), 2000)

func digest(lines int, name string) message.Message {
	var news message.Block
	for i := range lines {
		news.Lines = append(news.Lines, message.Line{
			{Text: "New: "}, {Text: name, URL: site + "models/" + strconv.Itoa(i), Bold: true},
			{Text: fmt.Sprintf(" (story %d), $1.25 in / $10 out, 400k context, first on R&D <hard>.", i)},
		})
	}
	return message.Message{
		Title: "Model news", Blocks: []message.Block{news},
		Credits: message.Line{{Text: "Data: "}, {Text: "Example Lab", URL: site}},
		More:    message.Span{Text: "read the whole digest", URL: site + "digests/"},
	}
}

func leaderboard(rows int) message.Message {
	table := &message.Table{Columns: []message.Column{
		{Name: "#", Right: true}, {Name: "Model"}, {Name: "Index", Right: true}, {Name: "Price", Right: true}, {Name: "Laboratory", Drop: 1},
	}}
	for i := 1; i <= rows; i++ {
		table.Rows = append(table.Rows, []string{strconv.Itoa(i), fmt.Sprintf("Model %d Thinking Preview Turbo (high)", i), "61.5", "$12.50", "Example Lab"})
	}
	m := digest(0, "")
	m.Title, m.Blocks = "Top models", []message.Block{{Table: table}, {Note: true, Lines: []message.Line{message.Text("50 is average.")}}}
	return m
}

// everyForm sends m as blocks and as plain text, by bot and by webhook.
func everyForm(r *rig, m message.Message, ping string) []slackfake.Post {
	r.t.Helper()
	before := len(r.Posts("C1"))
	for _, plain := range []bool{false, true} {
		for _, sender := range []notify.Sender{r.bot, r.webhooks()} { // a new one has no second to wait out
			e := news(1)
			e.Message, e.Ping, e.Plain = m, ping, plain
			if err := sender.Send(r.t.Context(), e); err != nil {
				r.t.Fatal(err, r.Violations())
			}
		}
	}
	return r.Posts("C1")[before:]
}

func TestDigestReadsAsWritten(t *testing.T) {
	t.Parallel()
	r := newSender(t, slackfake.Options{})
	m := digest(2, "snake_case 2.5")
	m.Blocks = append(m.Blocks, message.Block{Heading: "Also", Bullets: true, Lines: []message.Line{message.Text("one"), nil, message.Text("two")}})
	posts := everyForm(r, m, "")
	want := `Model news
New: snake_case 2.5 (story 0), $1.25 in / $10 out, 400k context, first on R&D <hard>.
New: snake_case 2.5 (story 1), $1.25 in / $10 out, 400k context, first on R&D <hard>.
Also
one
two
Data: Example Lab`
	if posts[0].Text != want {
		t.Errorf("got:\n%s\nwant:\n%s", posts[0].Text, want)
	}
	for _, p := range posts {
		contains(t, p.Text, strings.Split(want, "\n")...)
		contains(t, p.Preview, "Model news", "New: snake_case 2.5")
		if want := []string{site + "models/0", site + "models/1", site}; !slices.Equal(p.Links, want) {
			t.Errorf("links: %q, want %q", p.Links, want)
		}
	}
	r.CheckSpecs(t)
}

// everywhere puts text in every place that a message has for it.
func everywhere(text string) message.Message {
	lines := []message.Line{{{Text: text}, {Text: text, Bold: true}, {Text: text, Code: true}, {Text: text, URL: site}, {Text: "x", URL: "javascript:" + text}}}
	table := &message.Table{Columns: []message.Column{{Name: text}, {Name: "n", Right: true}}, Rows: [][]string{{text, text}}}
	return message.Message{
		Title: text, Gist: text,
		Blocks:  []message.Block{{Heading: text, Table: table}, {Lines: lines}, {Lines: lines, Bullets: true}, {Lines: lines, Note: true}},
		Buttons: []message.Button{{Label: text, URL: site}, {Label: text, Command: "top"}, {Label: "Long", Command: text}},
		Credits: lines[0], More: message.Span{Text: text},
	}
}

type failer interface{ Fatalf(string, ...any) }

func harmless(t failer, p slackfake.Post, mentions ...string) {
	if !slices.Equal(p.Mentions, mentions) {
		t.Fatalf("mentions %q, want %q, in:\n%s", p.Mentions, mentions, p.Raw)
	}
	for _, link := range p.Links {
		if !strings.HasPrefix(link, site) {
			t.Fatalf("a link to %q in:\n%s", link, p.Raw)
		}
	}
}

func TestHostileNamePingsNobody(t *testing.T) {
	t.Parallel()
	r := newSender(t, slackfake.Options{})
	for _, m := range []message.Message{digest(12, hostile), everywhere(hostile)} {
		for _, p := range everyForm(r, m, "") {
			harmless(t, p)
			contains(t, p.Text, "@everyone <!channel> [x](http://y)")
		}
	}
	r.CheckSpecs(t)

	r = newRig(t, slackfake.Options{}, always(bot.Reply{Message: everywhere(hostile), Share: "top"}), overHTTP)
	r.serve()
	private := r.ask("model x")
	harmless(t, private)
	harmless(t, r.click(private, "Share to channel"), "U1")
}

func TestAnyTextIsHarmlessAndFits(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	r := newSender(t, slackfake.Options{})
	pieces := rapid.SampledFrom([]string{
		"@here", "@HERE", "@", "channel", "<", ">", "!", "<!here>", "<@U2>", "<!subteam^S2>", "|", "&", "&lt;", "*", "_", "~", "`", "```",
		"http://y", "://", "www.y", "y.com", " ", "\n", "\x00", "\u202e", "\u200b", "\xff", "😀", "漢", "a",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "pieces"), "")
		text = strings.Repeat(text, rapid.SampledFrom([]int{1, 1, 1, 2, 150}).Draw(t, "times"))
		e := news(1)
		e.Message, e.Plain = everywhere(text), rapid.Bool().Draw(t, "plain")
		if err := r.bot.Send(t.Context(), e); err != nil {
			t.Fatal(err, r.Violations())
		}
		posts := r.Posts("C1")
		harmless(t, posts[len(posts)-1])
	})
}

func TestOneGroupPingAndNothingElse(t *testing.T) {
	t.Parallel()
	r := newSender(t, slackfake.Options{})
	for _, p := range everyForm(r, digest(3, hostile), "S0TEAM") {
		harmless(t, p, "S0TEAM")
	}
	for _, ping := range []string{"here", "U2", "S1> <!channel", "123456"} {
		for _, p := range everyForm(r, digest(1, "x"), ping) {
			harmless(t, p)
		}
	}
}

// Long alerts are lost to invalid_blocks, or to msg_blocks_too_long inside every documented limit.
func TestBusiestDayFitsAndSaysWhatIsMissing(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const stories = 300
	manyBlocks := digest(0, "")
	for _, line := range digest(stories, "x").Blocks[0].Lines {
		manyBlocks.Blocks = append(manyBlocks.Blocks, message.Block{Lines: []message.Line{{{Text: line.String()[:20]}}}})
	}
	more := regexp.MustCompile(`… and (\d+) more: read the whole digest`)
	for name, m := range map[string]message.Message{
		"many lines":          digest(stories, "Example 2"),
		"longer once escaped": digest(stories, strings.Repeat("<&>", 30)),
		"astral characters":   digest(stories, strings.Repeat("😀", 100)),
		"many blocks":         manyBlocks,
	} {
		t.Run(name, func(t *testing.T) {
			r := newSender(t, slackfake.Options{})
			for _, p := range everyForm(r, m, "S0TEAM") {
				left := more.FindStringSubmatch(p.Text)
				if left == nil {
					t.Fatalf("does not say what is missing:\n%s", p.Text)
				}
				shown := strings.Count(p.Text, "(story ")
				if left[1] != strconv.Itoa(stories-shown) || shown < 5 {
					t.Errorf("shows %d of %d and says that %s are missing", shown, stories, left[1])
				}
				contains(t, p.Text, "(story 0)", "Data: Example Lab")
			}
			r.CheckSpecs(t)
		})
	}
}

func TestOddMessagesAreAccepted(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	notes, buttons := digest(300, "x"), digest(1, "x")
	notes.Blocks[0].Note = true
	buttons.Buttons = slices.Repeat([]message.Button{{Label: "Open", URL: site + strings.Repeat("a", 480)}}, 40)
	r := newSender(t, slackfake.Options{})
	for _, m := range []message.Message{{}, {Blocks: []message.Block{{Table: &message.Table{}}, {}}}, everywhere(" "), notes, buttons, leaderboard(400)} {
		for _, p := range everyForm(r, m, "") {
			if strings.TrimSpace(p.Text) == "" {
				t.Errorf("nothing shows of %s", p.Raw)
			}
		}
	}
	r.CheckSpecs(t)
}

func TestRefusedTableBecomesTextThatSuitsAPhone(t *testing.T) {
	t.Parallel()
	r := newSender(t, slackfake.Options{BasicBlocks: true})
	for _, p := range everyForm(r, leaderboard(25), "") {
		rows := slices.DeleteFunc(strings.Split(p.Text, "\n"), func(line string) bool { return !strings.Contains(line, "61.5") })
		if len(rows) != 25 {
			t.Fatalf("%d rows in:\n%s", len(rows), p.Text)
		}
		for _, row := range rows {
			if utf8.RuneCountInString(row) != 40 || !strings.HasSuffix(row, " 61.5 $12.50") {
				t.Errorf("row %q is not 40 wide with its numbers whole", row)
			}
		}
		if !strings.Contains(p.Raw, "rich_text_preformatted") && !strings.Contains(p.Raw, "```") {
			t.Errorf("the table is not monospaced: %s", p.Raw)
		}
	}
}
