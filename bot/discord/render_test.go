package discord_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"benchwatch/digest/notify"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	fake "benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/testenv"
)

const site = "https://bench.example/"

func launchDigest(launches int) message.Message {
	m := message.Message{
		Title:   "LLM news",
		Blocks:  []message.Block{{Heading: "New models", Bullets: true}, {Note: true, Lines: []message.Line{message.Text("Prices are per million tokens.")}}},
		Credits: message.Line{{Text: "Data: "}, {Text: "Lantern Bench", URL: site + "lantern"}},
		More:    message.Span{Text: "the whole digest", URL: site + "digest"},
	}
	for n := range launches {
		name := message.Span{Text: fmt.Sprint("Nimbus ", n), URL: fmt.Sprint(site, "models/nimbus-", n), Bold: true}
		m.Blocks[0].Lines = append(m.Blocks[0].Lines, message.Line{name, {Text: " launched at $1.25 in / $10 out"}})
	}
	return m
}

func TestMessageReadsAsWritten(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	m := launchDigest(1)
	m.Blocks[0].Table = &message.Table{
		Columns: []message.Column{{Name: "Model"}, {Name: "Index", Right: true}},
		Rows:    [][]string{{"Nimbus_2*", "61.0"}},
	}
	m.Blocks[0].Lines = append(m.Blocks[0].Lines, message.Line{{Text: "a_b *c* ||d|| ~~e~~ \\ "}, {Text: "top 5", Code: true}})
	if err := r.webhooks().Send(t.Context(), envelope(m)); err != nil {
		t.Fatal(err)
	}
	const want = `LLM news
New models
Model      Index
Nimbus_2*   61.0
- Nimbus 0 launched at $1.25 in / $10 out
- a_b *c* ||d|| ~~e~~ \ top 5
Prices are per million tokens.
Data: Lantern Bench`
	if p := r.only(); p.Text != want || !slices.Equal(p.Links, []string{site + "models/nimbus-0", site + "lantern"}) {
		t.Errorf("shows\n%s\nwith the links %q", p.Text, p.Links)
	}
}

// inBothForms sends a message in its rich form and as plain text, and checks each.
func inBothForms(t *testing.T, e notify.Envelope, check func(t *testing.T, p fake.Post)) {
	onBothSenders(t, func(t *testing.T, r *rig, sender notify.Sender, _ string) {
		for n, plain := range []bool{false, true} {
			e.Plain, e.ID = plain, news().ID
			if err := sender.Send(t.Context(), e); err != nil {
				t.Fatalf("plain %t: %v", plain, err)
			}
			check(t, r.Posts(channel)[n])
		}
		r.CheckSpecs(t)
	})
}

// Others lose a digest of over 6,000 characters: https://github.com/jordanlambrecht/calendarr/issues/3
func TestBusiestDigestFitsAndSaysWhatIsLeftOut(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	inBothForms(t, envelope(launchDigest(600)), func(t *testing.T, p fake.Post) {
		contains(t, p.Text, "Nimbus 0 launched", "Prices are per million tokens.", "Data: Lantern Bench")
		more := regexp.MustCompile(`and (\d+) more`).FindStringSubmatch(p.Text)
		if shown := strings.Count(p.Text, "launched"); more == nil || shown < 30 || more[1] != strconv.Itoa(600-shown) {
			t.Errorf("shows %d of 600 lines and says %q", shown, more)
		}
		if !slices.Contains(p.Links, site+"digest") {
			t.Errorf("no link to the rest among %q", p.Links)
		}
	})
}

// everywhere puts a text in every place that a message has.
func everywhere(text string) message.Message {
	line := message.Line{{Text: text}, {Text: text, Bold: true, URL: site}, {Text: text, Code: true}}
	return message.Message{
		Title: text,
		Blocks: []message.Block{
			{Heading: text, Lines: []message.Line{line, line[1:], line[2:]}, Bullets: true},
			{Table: &message.Table{Columns: []message.Column{{Name: text}, {Name: text, Right: true}}, Rows: [][]string{{text, text}}}},
			{Lines: []message.Line{line}, Note: true},
		},
		Chart:   &message.Image{Name: "chart.png", Alt: text, PNG: []byte("picture")},
		Buttons: []message.Button{{Label: text, URL: site}, {Label: text, Command: text}, {Label: text, URL: text}},
		Credits: line,
		More:    message.Span{Text: text, URL: site},
	}
}

func foreignLinks(p fake.Post) []string {
	return slices.DeleteFunc(p.Links, func(link string) bool { return strings.HasPrefix(link, site) })
}

// Others relay a ping of @everyone: https://github.com/DiscordSRV/DiscordSRV/issues/712
func TestHostileNamePingsNobodyAndBreaksNothing(t *testing.T) {
	t.Parallel()
	if n := plaintext.Length(hostileName); n < 2000 {
		t.Fatalf("the name has only %d characters", n)
	}
	inBothForms(t, envelope(everywhere(hostileName)), func(t *testing.T, p fake.Post) {
		contains(t, p.Text, "@everyone <!channel> [x](http://y)")
		if links := foreignLinks(p); len(p.Mentions)+len(links) > 0 {
			t.Errorf("pings %q and links to %q", p.Mentions, links)
		}
	})
}

func TestOneRoleIsPingedAndNothingElse(t *testing.T) {
	t.Parallel()
	for ping, want := range map[string][]string{"77777": {"&77777"}, "77777> @everyone": nil} {
		e := envelope(message.Say(hostileName))
		e.Ping = ping
		inBothForms(t, e, func(t *testing.T, p fake.Post) {
			if !slices.Equal(p.Mentions, want) {
				t.Errorf("ping %q notifies %q", ping, p.Mentions)
			}
		})
	}
}

func TestAnyMessageIsAcceptedAndStaysText(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	random := rand.New(rand.NewPCG(3, 0))
	pieces := []string{
		"", " ", "\n", "`", "```", `\`, "*", "_", "[", "]", "(", ")", "<", ">", "@", "everyone", "<@1>", "http", ":", "/", "://y",
		"discord", ".gg/z", "# ", "-# ", "1. ", "🙂", "\u202e", "\x00", "\xff", "word",
	}
	text := func() string {
		var b strings.Builder
		for range random.IntN(6) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		return strings.Repeat(b.String(), []int{1, 1, 1, 1, 30, 600}[random.IntN(6)])
	}
	line := func() (l message.Line) {
		for range random.IntN(5) {
			url := []string{"", "", site, site + strings.Repeat("x", 480)}[random.IntN(4)]
			l = append(l, message.Span{Text: text(), URL: url, Bold: random.IntN(3) == 0, Code: random.IntN(3) == 0})
		}
		return l
	}
	for n := range 100 {
		m := everywhere(text())
		m.Title, m.Credits, m.Blocks = text(), line(), m.Blocks[:random.IntN(4)]
		m.More.URL += strings.Repeat("x", 480*random.IntN(2))
		for range random.IntN(6) {
			m.Blocks = append(m.Blocks, message.Block{Heading: text(), Lines: []message.Line{line(), line()}, Note: random.IntN(3) == 0})
		}
		e := envelope(m)
		e.Channel, e.Plain = strconv.Itoa(n), n%2 == 1
		if err := r.bot.Send(t.Context(), e); err != nil {
			t.Fatalf("message %d: %v", n, err)
		}
		p := r.Posts(e.Channel)[0]
		if links := foreignLinks(p); len(p.Mentions)+len(links) > 0 {
			t.Fatalf("message %d pings %q and links to %.80q", n, p.Mentions, links)
		}
		if found, err := r.bot.Find(t.Context(), e); !found {
			t.Fatalf("message %d is not found again: %v", n, err)
		}
	}
}

func TestCreditsOfManySourcesKeepTheirLinks(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	m := launchDigest(600)
	for n := range 26 {
		m.Credits = append(m.Credits, message.Span{Text: ", "}, message.Span{Text: "Another Bench", URL: fmt.Sprint(site, "some/long/path/to/a/board/", n)})
	}
	r.send(envelope(m))
	if p := r.only(); !slices.Contains(p.Links, site+"some/long/path/to/a/board/25") {
		t.Errorf("the last credit has no link in\n%s", p.Text)
	}
}
