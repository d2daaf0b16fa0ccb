package templates

import (
	"text/template"

	"benchwatch/internal/message"
)

// Unabridged is the same wording with every list told to its end, for a page that has the room.
func (n *News) Unabridged() *News {
	whole := func(_ int, items []string) string { return message.List(items) }
	return &News{template.Must(n.own.Clone()).Funcs(template.FuncMap{"list": whole})}
}
