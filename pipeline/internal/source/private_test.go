package source

import (
	"os"
	"path/filepath"
	"testing"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
)

func TestAPathGoesBeforeTheOperatorsQuery(t *testing.T) {
	for added, want := range map[string]string{
		"":               "https://example.com/base/?token=x",
		"/":              "https://example.com/base/?token=x",
		"/models?page=2": "https://example.com/base/models?token=x&page=2",
	} {
		same(t, added, extend("https://example.com/base/?token=x#top", added), want)
	}
}

func TestAnIndexThatSpellsOutAnAddressReplaysUnderItsAlias(t *testing.T) {
	const url = "https://example.com/api.json?token=x"
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "index.tsv"), []byte("2030-01-01\t"+url+"\t200\t-\n"), 0o600))
	c := load(t, &config.Config{Sources: map[string]config.Source{bench.ModelsDev: {URL: url}}})
	payloads := must(findEndpoint(t, c, bench.ModelsDev, "offers").Fetch(t.Context(), openRecording(t, dir).On("2030-01-01")))
	same(t, "key", payloads[0].URL, address.Alias(url))
}
