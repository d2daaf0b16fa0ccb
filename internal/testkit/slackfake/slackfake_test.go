package slackfake_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"benchwatch/internal/testkit/slackfake"
)

// The bot's tests pass when the stand-in finds nothing wrong, so these show that it can find things.

func post(t *testing.T, s *slackfake.Server, address, contentType, body string) (status int, header http.Header, reply string) {
	t.Helper()
	resp, err := (&http.Client{Transport: s}).Post(address, contentType, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp.StatusCode, resp.Header, string(data)
}

func hook(t *testing.T, s *slackfake.Server, address, body string) string {
	t.Helper()
	_, _, reply := post(t, s, address, "application/json", body)
	return reply
}

func section(text string, verbatim bool) string {
	quoted, _ := json.Marshal(text)
	return fmt.Sprintf(`{"type":"section","text":{"type":"mrkdwn","text":%s,"verbatim":%v}}`, quoted, verbatim)
}

func blocks(n int, block string) string {
	return `{"blocks":[` + strings.Join(slices.Repeat([]string{block}, n), ",") + `]}`
}

func table(rows, columns int, text string) string {
	row := "[" + strings.Join(slices.Repeat([]string{`{"type":"raw_text","text":"` + text + `"}`}, columns), ",") + "]"
	return `{"type":"table","rows":[` + strings.Join(slices.Repeat([]string{row}, rows), ",") + "]}"
}

func card(title, body int) string {
	return fmt.Sprintf(`{"type":"card","title":{"type":"mrkdwn","text":%q},"body":{"type":"mrkdwn","text":%q}}`,
		strings.Repeat("a", title), strings.Repeat("a", body))
}

func TestLimitsOfSize(t *testing.T) {
	const button = `{"type":"button","action_id":"a","text":{"type":"plain_text","text":"Go"}}`
	for name, c := range map[string]struct{ body, want string }{
		"50 blocks":         {blocks(50, section("a", true)), "ok"},
		"51 blocks":         {blocks(51, section("a", true)), "invalid_blocks"},
		"a full section":    {blocks(1, section(strings.Repeat("a", 3000), true)), "ok"},
		"UTF-16 units":      {blocks(1, section(strings.Repeat("😀", 1501), true)), "invalid_blocks"},
		"empty text":        {blocks(1, section("", true)), "invalid_blocks"},
		"the whole message": {blocks(5, section(strings.Repeat("a", 2700), true)), "msg_blocks_too_long"},
		"a repeated action": {blocks(1, `{"type":"actions","elements":[`+button+`,`+button+`]}`), "invalid_blocks"},
		"empty rich text":   {blocks(1, `{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[]}]}`), "invalid_blocks"},
		"100 rows":          {blocks(1, table(100, 1, "a")), "ok"},
		"101 rows":          {blocks(1, table(101, 1, "a")), "invalid_blocks"},
		"21 columns":        {blocks(1, table(1, 21, "a")), "invalid_blocks"},
		"an empty cell":     {blocks(1, table(1, 1, "")), "invalid_blocks"},
		"a long table":      {blocks(1, table(10, 1, strings.Repeat("a", 1001))), "invalid_blocks"},
		"two tables":        {blocks(2, table(1, 1, "a")), "invalid_blocks"},
		"a full card":       {blocks(1, card(150, 200)), "ok"},
		"a card's title":    {blocks(1, card(151, 200)), "invalid_blocks"},
		"a card's body":     {blocks(1, card(150, 201)), "invalid_blocks"},
		"nothing":           {`{}`, "no_text"},
		"not JSON":          {`{`, "invalid_payload"},
	} {
		s := slackfake.New(t, slackfake.Options{})
		got := hook(t, s, s.WebhookURL("C1"), c.body)
		if got != c.want || (len(s.Violations()) == 0) != (c.want == "ok") {
			t.Errorf("%s: %q with violations %q, want %q", name, got, s.Violations(), c.want)
		}
	}
}

func TestMentionsAndLinksAreSeen(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{`{"text":"<!channel> <@U2> <!subteam^S1> <http://y|x>"}`, "@channel S1 U2 http://y"},
		{`{"text":"@everyone (http://y"}`, "@everyone http://y"},
		{`{"text":"&lt;!channel&gt;"}`, ""},
		{blocks(1, section("@here", false)), "@here"},
		{blocks(1, section("@here", true)), ""},
		{blocks(1, section("<!here>", true)), "@here"},
	} {
		s := slackfake.New(t, slackfake.Options{})
		hook(t, s, s.WebhookURL("C1"), c.body)
		p := s.Posts("C1")[0]
		if got := strings.Join(slices.Concat(p.Mentions, p.Links), " "); got != c.want {
			t.Errorf("%s: %q, want %q", c.body, got, c.want)
		}
	}
}

func TestLimitsOfRate(t *testing.T) {
	s := slackfake.New(t, slackfake.Options{WorkspaceLimit: 6})
	synctest.Test(t, func(t *testing.T) {
		var got []string
		for _, channel := range []string{"C1", "C1", "C1", "C1", "C2", "C2", "C3"} {
			form := url.Values{"token": {slackfake.BotToken}, "channel": {channel}, "text": {"hello"}}
			status, header, _ := post(t, s, s.APIURL+"chat.postMessage", "application/x-www-form-urlencoded", form.Encode())
			got = append(got, fmt.Sprintf("%d/%s", status, header.Get("Retry-After")))
		}
		if want := []string{"200/", "200/", "200/", "429/1", "200/", "200/", "429/60"}; !slices.Equal(got, want) || len(s.Violations()) != 1 {
			t.Errorf("%q with violations %q, want %q and one", got, s.Violations(), want)
		}
	})
}

func TestResponseURLWearsOut(t *testing.T) {
	s := slackfake.New(t, slackfake.Options{})
	synctest.Test(t, func(t *testing.T) {
		user := slackfake.User{ID: "U1", Channel: "C1"}
		busy, idle := s.ResponseURL(user), s.ResponseURL(user)
		var got []string
		for range 6 {
			got = append(got, hook(t, s, busy, `{"text":"hello"}`))
		}
		time.Sleep(31 * time.Minute)
		got = append(got, hook(t, s, idle, `{"text":"hello"}`))
		if want := []string{"ok", "ok", "ok", "ok", "ok", "used_url", "expired_url"}; !slices.Equal(got, want) {
			t.Errorf("%q, want %q", got, want)
		}
	})
}

func TestLateAcknowledgementFails(t *testing.T) {
	release := make(chan struct{})
	app := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release }))
	defer app.Close()
	defer close(release)
	_, err := slackfake.New(t, slackfake.Options{}).Type(slackfake.User{ID: "U1", Channel: "C1", AppURL: app.URL}, "top")
	if err == nil || !strings.Contains(err.Error(), "deadline") {
		t.Errorf("got %v, want a missed deadline", err)
	}
}

func TestManifestSchemaCanRefuse(t *testing.T) {
	if slackfake.Schema(t, "slack-manifest-v1.schema.json")([]byte(`{"display_information":{}}`)) == nil {
		t.Error("a manifest without a name passed")
	}
}
