package discordfake

import (
	"bytes"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"benchwatch/internal/testkit/testenv"
)

const keptBodies = 500 // of each kind: enough to judge, and bounded in a benchmark

// operations places each kind of body in Discord's OpenAPI description.
var operations = map[string]string{
	CreateMessage: "post /channels/{channel_id}/messages",
	EditMessage:   "patch /channels/{channel_id}/messages/{message_id}",
	Webhook:       "post /webhooks/{webhook_id}/{webhook_token}",
	FollowUp:      "post /webhooks/{webhook_id}/{webhook_token}",
	Edit:          "patch /webhooks/{webhook_id}/{webhook_token}/messages/@original",
	Callback:      "post /interactions/{interaction_id}/{interaction_token}/callback",
	Register:      "put /applications/{application_id}/commands",
}

// spec is compiled once for all tests.
var spec struct {
	sync.Mutex
	schemas map[string]*jsonschema.Schema
}

func (s *Server) keep(method string, body []byte) {
	if operations[method] != "" && len(s.bodies[method]) < keptBodies {
		s.bodies[method] = append(s.bodies[method], body)
	}
}

// CheckSpecs runs a subtest that holds the bodies received so far against Discord's published
// OpenAPI description. It is skipped where that is absent, and in the short suite.
func (s *Server) CheckSpecs(t *testing.T) {
	t.Run("published specification", func(t *testing.T) {
		testenv.Long(t)
		schemas := loadSchemas(t)
		s.mu.Lock()
		defer s.mu.Unlock()
		for method, bodies := range s.bodies {
			for _, body := range bodies {
				value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
				if err == nil {
					err = schemas[method].Validate(value)
				}
				if err != nil {
					t.Errorf("%s: %v\n%s", method, err, body)
				}
			}
		}
	})
}

func loadSchemas(t *testing.T) map[string]*jsonschema.Schema {
	spec.Lock()
	defer spec.Unlock()
	if spec.schemas != nil {
		return spec.schemas
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(testenv.ReadShared(t, "platforms/specs/discord-openapi-v10.json.gz")))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("urn:discord", document); err != nil {
		t.Fatal(err)
	}
	schemas := map[string]*jsonschema.Schema{}
	for method, operation := range operations {
		verb, path, _ := strings.Cut(operation, " ")
		pointer := "#/paths/" + strings.ReplaceAll(path, "/", "~1") + "/" + verb + "/requestBody/content/application~1json/schema"
		schemas[method], err = compiler.Compile("urn:discord" + pointer)
		if err != nil {
			t.Fatal(err)
		}
	}
	spec.schemas = schemas
	return schemas
}
