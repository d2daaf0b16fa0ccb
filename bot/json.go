package bot

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// JSON is the reply's Data as one object, which opens with "command" if one was run.
func (r Reply) JSON() (json.RawMessage, error) {
	data, err := marshal(r.Data)
	if err != nil || r.Command == "" {
		return data, err
	}
	object, err := marshal(struct {
		Command string `json:"command"`
	}{r.Command})
	fields, isObject := bytes.CutPrefix(data, []byte("{"))
	if err != nil || !isObject || string(fields) == "}" {
		return object, err
	}
	object[len(object)-1] = ','
	return append(object, fields...), nil
}

// marshal leaves <, > and & as they are.
func marshal(v any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return nil, fmt.Errorf("write an answer as JSON: %w", err)
	}
	return bytes.TrimSpace(out.Bytes()), nil
}
