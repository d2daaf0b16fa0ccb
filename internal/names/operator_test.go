package names_test

import (
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

type entries = map[string]bench.ModelEntry

func TestOperatorEntries(t *testing.T) {
	for name, c := range map[string]struct {
		entries entries
		labels  string
		want    string
	}{
		"an alias takes every spelling and run": {
			entries{"gpt-5": {Aliases: []string{"Summit 2"}}}, "summit-2_high; acme/Summit2:free; GPT-5", "gpt-5 gpt-5 gpt-5"},
		"it outranks the registry, whose aliases follow": {
			entries{"gpt-5.2": {Aliases: []string{"gpt-5.2-chat"}}}, "gpt-5.2-chat-latest; GPT-5.2 Instant", "gpt-5.2 gpt-5.2"},
		"it leaves the registry's pins alone": {
			entries{"kimi-k2": {Name: "Kimi"}}, "kimi-k2; kimi-k2-thinking; kimi-k2-0905", "kimi-k2 kimi-k2-thinking kimi-k2-0905"},
		"a dated release is pinned apart": {
			entries{"deepseek-v4-pro-0813": {}}, "deepseek-v4-pro; DeepSeek V4 Pro (2026-08-13); deepseek-v4-pro-0424", "deepseek-v4-pro deepseek-v4-pro-0813 deepseek-v4-pro"},
		"two entries never merge": {
			entries{"kettle-4": {}, "kettle-4-30b": {}}, "Kettle 4; Kettle 4 30B", "kettle-4 kettle-4-30b"},
		"a setting becomes a name": {
			entries{"gpt-5-fast": {}}, "gpt-5; openai/gpt-5-fast", "gpt-5 gpt-5-fast"},
		"a tuned copy leaves the original alone": {
			entries{"our-tune": {Aliases: []string{"acme/gpt-5"}}}, "acme/gpt-5 (high); openai/gpt-5; gpt-5", "our-tune gpt-5 gpt-5"},
		"an id as people type it": {
			entries{" Our Model ": {Aliases: []string{"  INTERNAL_v2 "}}}, "our-model; internal-2", "our-model our-model"},
		"a known model in another spelling keeps its id": {
			entries{"Claude 4.6 Opus": {Aliases: []string{"big-one"}}}, "big-one; claude-opus-4-6", "claude-opus-4.6 claude-opus-4.6"},
	} {
		t.Run(name, func(t *testing.T) {
			mentions := all(strings.Split(c.labels, "; ")...)
			assigned := resolver(t, nil).Resolve(mentions, nil).AssignedIDs // from before the entry was written
			res := resolver(t, c.entries).Resolve(mentions, assigned)
			if got := ids(res); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			for id, who := range res.Models {
				if !who.Known || who.Name == "" {
					t.Errorf("%s is %+v", id, who)
				}
			}
		})
	}
}

func TestAnEntryChangesOnlyWhatItStates(t *testing.T) {
	res := resolver(t, entries{"gpt-5": {Aliases: []string{"summit"}}, "o3": {Name: "Ozone"}}).Resolve(all("summit", "o3"), nil)
	openai := bench.Lab{ID: "openai", Name: "OpenAI"}
	for id, name := range map[string]string{"gpt-5": "GPT-5", "o3": "Ozone"} {
		if who := res.Models[id]; who != (names.Identity{Name: name, Lab: openai, Known: true}) {
			t.Errorf("%s is %+v", id, who)
		}
	}
}

func TestRemovingAnAliasUndoesIt(t *testing.T) {
	assigned := resolver(t, entries{"gpt-5": {Aliases: []string{"summit"}}}).Resolve(all("summit"), nil).AssignedIDs
	if got := ids(resolver(t, nil).Resolve(all("summit"), assigned)); got != "summit" {
		t.Errorf("got %s", got)
	}
}

func TestBadEntriesNameTheirCause(t *testing.T) {
	for want, bad := range map[string]entries{
		`models.b: "Summit-2" also names models.a`: {"a": {Aliases: []string{"summit 2"}}, "b": {Aliases: []string{"Summit-2"}}},
		"another entry has the id our-model":       {"Our Model": {}, "our-model": {}},
		"the id needs a letter or digit":           {"--": {}},
		"models.a: an alias":                       {"a": {Aliases: []string{"*"}}},
	} {
		if _, err := names.New(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFingerprint(t *testing.T) {
	of := func(aliases ...string) string { return resolver(t, entries{"a": {Aliases: aliases}}).Fingerprint() }
	if of("x", "y") != of("y", "x") || of("x") == of("y") || of() == resolver(t, nil).Fingerprint() {
		t.Error("the fingerprint must follow the entries, and not their order")
	}
}
