package diff

import (
	"testing"

	"benchwatch/internal/bench"
)

func TestALaunchLinksOnlyItsOwnRecentPost(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.posts = []bench.Post{
		{Lab: "openai", Title: "Introducing GPT-9.1 mini", URL: "https://example.com/mini", Date: w.date},
		{Lab: "google", Title: "How we beat GPT-9.1", URL: "https://example.com/rival", Date: w.date},
		{Lab: "openai", Title: "GPT-9.15 is coming", URL: "https://example.com/next", Date: w.date},
		{Lab: "openai", Title: "Meet GPT-9.1.", URL: "https://example.com/right", Date: w.date.Add(-1)},
		{Lab: "openai", Title: "GPT-9.2 scores 99%", URL: "https://example.com/old", Date: w.date.Add(-30)},
	}
	for _, label := range []string{"gpt-9.1", "gpt-9.1-mini", "gpt-9.2"} {
		w.labOffer(label, 1)
	}
	want := map[string]string{"gpt-9.1": "https://example.com/right", "gpt-9.1-mini": "https://example.com/mini"}
	for _, e := range w.expect("new_model gpt-9.1", "new_model gpt-9.1-mini", "new_model gpt-9.2") {
		if e.Post != want[e.Model] {
			t.Errorf("%s links %q, want %q", e.Model, e.Post, want[e.Model])
		}
	}
	w.posts[4].Date = w.date // a publisher redates a post
	w.expect()
}

func TestWhichPostAnnouncesAModel(t *testing.T) {
	t.Parallel()
	own := func(title string) bench.Post { return bench.Post{Lab: "openai", Title: title} }
	shared := func(title string) bench.Post { return bench.Post{Title: title} }
	for _, c := range []struct {
		want  string
		posts []bench.Post
	}{
		{"", []bench.Post{shared("I fine-tuned a 3B model that beats GPT-9.1")}},
		{"", []bench.Post{own("Introducing GPT-9.1 Cyber")}},
		{"Welcome GPT-9.1", []bench.Post{shared("Welcome GPT-9.1")}},
		{"GPT-9.1: faster answers", []bench.Post{shared("Welcome GPT-9.1"), own("GPT-9.1: faster answers")}},
		{"Introducing GPT-9.1", []bench.Post{own("How a bakery saves time with GPT-9.1"), own("Introducing GPT-9.1")}},
		{"Introducing GPT-9.1 mini and GPT-9.1", []bench.Post{own("GPT-9.1 in the classroom"), own("Introducing GPT-9.1 mini and GPT-9.1")}},
		{"GPT-9.1 is now in the API", []bench.Post{own("GPT-9.1 system card"), own("GPT-9.1 is now in the API")}},
	} {
		w := newWorld(t)
		w.expect()
		for _, p := range c.posts {
			p.URL, p.Date = p.Title, w.date
			w.posts = append(w.posts, p)
		}
		w.labOffer("gpt-9.1", 1)
		if got := w.expect("new_model gpt-9.1")[0].Post; got != c.want {
			t.Errorf("of %v it links %q, want %q", c.posts, got, c.want)
		}
	}
}
