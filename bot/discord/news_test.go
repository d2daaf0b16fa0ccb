package discord_test

import (
	"strings"
	"testing"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	fake "benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/testenv"
)

// sendInEveryForm expects events to arrive whole, however they are told.
func sendInEveryForm(t *testing.T, events []bench.Event) {
	for _, form := range []string{digest.Daily, digest.Alert, digest.Weekly} {
		m := digest.View{Form: form, From: "2026-08-12", To: "2026-08-12", Events: events, BaseURL: strings.TrimSuffix(site, "/")}.Message()
		inBothForms(t, envelope(m), func(t *testing.T, p fake.Post) {
			contains(t, p.Text, m.Title)
			if !p.Plain && strings.Contains(p.Text, "… and ") {
				t.Errorf("the %s form is cut short:\n%s", form, p.Text)
			}
		})
	}
}

func TestEveryKindOfEventArrives(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	events, err := benchtest.Demo(t).Store.Events(t.Context(), "")
	if err != nil || len(events) == 0 {
		t.Fatalf("%d events: %v", len(events), err)
	}
	byKind := map[bench.Kind][]bench.Event{}
	for _, e := range events {
		byKind[e.Kind] = append(byKind[e.Kind], e)
	}
	for _, kind := range bench.AllKinds {
		if byKind[kind] == nil { // the demo has none
			byKind[kind] = []bench.Event{{ID: "1", Kind: kind, Model: "kettle-5", Subject: "Kettle 5", Text: "Kettle 5 has news."}}
		}
		t.Run(string(kind), func(t *testing.T) { sendInEveryForm(t, byKind[kind][:1]) })
	}
	t.Run("all at once", func(t *testing.T) { sendInEveryForm(t, events) })
}
