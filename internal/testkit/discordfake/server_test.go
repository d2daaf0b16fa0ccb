package discordfake_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"benchwatch/internal/testkit/discordfake"
)

// call makes a request as a well-behaved bot. A dropped connection gives status 0.
func call(t *testing.T, s *discordfake.Server, method, path, body string) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, s.APIURL+"/api/v10"+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header = http.Header{
		"Authorization": {"Bot " + discordfake.BotToken}, "Content-Type": {"application/json"},
		"User-Agent": {"DiscordBot (https://example.com, 1)"},
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, ""
	}
	defer resp.Body.Close()
	answer, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(answer)
}

func post(t *testing.T, s *discordfake.Server, body string) int {
	t.Helper()
	status, _ := call(t, s, http.MethodPost, "/channels/1/messages", body)
	return status
}

func TestLimitsOfSize(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	const button = `{"type":2,"style":1,"label":"a","custom_id":"a"}`
	v2 := func(components ...string) string {
		return `{"flags":32768,"components":[` + strings.Join(components, ",") + `]}`
	}
	text := func(n int) string { return `{"type":10,"content":"` + x(n) + `"}` }
	box := func(inside ...string) string { return `{"type":17,"components":[` + strings.Join(inside, ",") + `]}` }
	const numbered = `{"type":10,"id":7,"content":"x"}`
	for name, c := range map[string]struct{ fits, breaks string }{
		"all text":         {v2(text(2000), box(text(2000))), v2(text(2000), box(text(2001)))},
		"empty text":       {v2(text(1)), v2(text(0))},
		"components":       {v2(box(slices.Repeat([]string{text(1)}, 39)...)), v2(box(slices.Repeat([]string{text(1)}, 40)...))},
		"nesting":          {v2(box(text(1))), v2(box(box(text(1))))},
		"repeated number":  {v2(numbered), v2(numbered, numbered)},
		"no flag":          {v2(text(1)), `{"components":[` + text(1) + `]}`},
		"flag and content": {v2(text(1)), `{"flags":32768,"content":"x","components":[` + text(1) + `]}`},
		"gallery":          {v2(text(1)), v2(`{"type":12,"items":[{"media":{"url":"attachment://a.png"}}]}`)},
		"content":          {`{"content":"` + x(2000) + `"}`, `{"content":"` + x(1999) + `🙂"}`},
		"empty":            {`{"content":"x"}`, `{"content":" "}`},
		"nonce":            {`{"content":"x","nonce":"` + x(25) + `"}`, `{"content":"x","nonce":"` + x(26) + `"}`},
		"description":      {`{"embeds":[{"description":"` + x(4096) + `"}]}`, `{"embeds":[{"description":"` + x(4097) + `"}]}`},
		"all embeds":       {`{"embeds":[{"description":"` + x(4000) + `"},{"description":"` + x(2000) + `"}]}`, `{"embeds":[{"description":"` + x(4000) + `"},{"title":"x","description":"` + x(2000) + `"}]}`},
		"missing file":     {`{"embeds":[{"title":"x"}]}`, `{"embeds":[{"title":"x","image":{"url":"attachment://a.png"}}]}`},
		"repeated id":      {`{"content":"x","components":[{"type":1,"components":[` + button + `]}]}`, `{"content":"x","components":[{"type":1,"components":[` + button + `,` + button + `]}]}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := discordfake.New(t, discordfake.Options{})
			if fits, breaks := post(t, s, c.fits), post(t, s, c.breaks); fits != 200 || breaks != 400 || len(s.Violations()) != 1 {
				t.Errorf("answered %d and %d, with violations %q", fits, breaks, s.Violations())
			}
			if len(s.Posts("1")) != 1 {
				t.Errorf("kept %d messages", len(s.Posts("1")))
			}
		})
	}
}

func TestWhoIsPinged(t *testing.T) {
	for allowed, want := range map[string][]string{
		`null`:                       {"@everyone", "7", "&8", "&9"},
		`{"parse":null}`:             {"@everyone", "7", "&8", "&9"},
		`{"parse":[]}`:               nil,
		`{"parse":[],"roles":["9"]}`: {"&9"},
	} {
		s := discordfake.New(t, discordfake.Options{})
		post(t, s, `{"content":"@everyone <@7> <@&8> <@&9>","allowed_mentions":`+allowed+`}`)
		if got := s.Posts("1")[0].Mentions; !slices.Equal(got, want) {
			t.Errorf("allowed_mentions %s pings %q, want %q", allowed, got, want)
		}
	}
}

func TestMarkdownIsRead(t *testing.T) {
	s := discordfake.New(t, discordfake.Options{})
	post(t, s, `{"content":"**a** [b](http://c) \\[d\\] http://e `+"`http://f`"+`\n-# g"}`)
	p := s.Posts("1")[0]
	if p.Text != "a b [d] http://e http://f\ng" || !slices.Equal(p.Links, []string{"http://c", "http://e"}) {
		t.Errorf("shows %q with links %q", p.Text, p.Links)
	}
	s.CheckSpecs(t)
}

func TestNonceHoldsOnlyWhileRememberedAndEnforced(t *testing.T) {
	for _, c := range []struct {
		life    time.Duration
		enforce bool
		want    int
	}{{0, true, 1}, {0, false, 2}, {-1, true, 2}} {
		s := discordfake.New(t, discordfake.Options{NonceLife: c.life})
		s.Script(discordfake.CreateMessage, discordfake.LostReply())
		body := fmt.Sprintf(`{"content":"x","nonce":"n","enforce_nonce":%t}`, c.enforce)
		if lost, again := post(t, s, body), post(t, s, body); lost != 0 || again != 200 || len(s.Posts("1")) != c.want {
			t.Errorf("%+v: answered %d and %d, and kept %d messages", c, lost, again, len(s.Posts("1")))
		}
	}
}

func TestHistoryIsEmptyWithoutPermission(t *testing.T) {
	s := discordfake.New(t, discordfake.Options{})
	post(t, s, `{"content":"hello","nonce":"n0nce"}`)
	if _, page := call(t, s, http.MethodGet, "/channels/1/messages", ""); !strings.Contains(page, "hello") || strings.Contains(page, "n0nce") {
		t.Errorf("history is %s", page)
	}
	s.SetChannel("1", discordfake.Channel{Deny: discordfake.ReadHistory})
	if status, page := call(t, s, http.MethodGet, "/channels/1/messages", ""); status != 200 || page != "[]\n" {
		t.Errorf("history is %d %s", status, page)
	}
}

func TestRateLimits(t *testing.T) {
	for path, allowed := range map[string]int{"/channels/1/messages": 5, "/users/@me": 50} {
		s := discordfake.New(t, discordfake.Options{Interval: time.Hour})
		for n := range allowed + 1 {
			if status, _ := call(t, s, http.MethodGet, path, ""); (status == http.StatusTooManyRequests) != (n == allowed) {
				t.Fatalf("request %d for %s got %d", n+1, path, status)
			}
		}
	}
}
