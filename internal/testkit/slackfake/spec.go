package slackfake

import (
	"bytes"
	"encoding/json"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"benchwatch/internal/testkit/testenv"
)

const specs = "platforms/specs/"

// CheckSpecs runs a subtest that holds the messages and Web API arguments received so far against
// Slack's published specifications. It is skipped where those are absent, and in the short suite.
func (s *Server) CheckSpecs(t *testing.T) {
	t.Run("published specifications", func(t *testing.T) {
		testenv.Long(t)
		schema := Schema(t, "slack-blocks.generated.schema.json")
		s.mu.Lock()
		defer s.mu.Unlock()
		for id, c := range s.channels {
			for _, p := range c.posts {
				if p.Plain || p.byUser != "" {
					continue
				}
				if err := schema(p.message.Blocks); err != nil {
					t.Errorf("blocks in %s: %.1000v\n%s", id, err, p.message.Blocks) // it lists every kind of block
				}
			}
		}
		for user, home := range s.homes {
			if err := schema(home.message.Blocks); err != nil {
				t.Errorf("the Home tab of %s: %.1000v\n%s", user, err, home.message.Blocks)
			}
		}
		for method, names := range s.args {
			if method != "views.publish" && method != "usergroups.list" { // which have no file there
				checkArgs(t, method, names)
			}
		}
	})
}

// Schema returns a validator for one of the published JSON schemas, or skips the test.
func Schema(t *testing.T, name string) func(document []byte) error {
	t.Helper()
	compile, _ := schemas.LoadOrStore(name, sync.OnceValues(compiler(testenv.Shared(t, specs+name))))
	schema, err := compile.(func() (*jsonschema.Schema, error))()
	if err != nil {
		t.Fatal(err)
	}
	return func(document []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(document))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

// schemas has a function for each name that compiles it once for all tests.
var schemas sync.Map

func compiler(path string) func() (*jsonschema.Schema, error) {
	c := jsonschema.NewCompiler()
	c.UseRegexpEngine(func(pattern string) (jsonschema.Regexp, error) {
		if strings.Contains(pattern, "(?!") { // Go has no look-ahead, so such a field accepts nothing
			pattern = `[^\s\S]`
		}
		return regexp.Compile(pattern)
	})
	return func() (*jsonschema.Schema, error) { return c.Compile(path) }
}

func checkArgs(t *testing.T, method string, names map[string]bool) {
	var spec struct {
		Args struct{ Properties map[string]json.RawMessage }
	}
	if err := json.Unmarshal(testenv.ReadShared(t, specs+"slack-methods/"+method+".json"), &spec); err != nil {
		t.Fatal(err)
	}
	for name := range names {
		if spec.Args.Properties[name] == nil {
			t.Errorf("%s has no argument %q", method, name)
		}
	}
}

func (s *Server) noteArgs(method string, form url.Values) {
	if s.args[method] == nil {
		s.args[method] = map[string]bool{}
	}
	for name := range form {
		s.args[method][name] = true
	}
}
