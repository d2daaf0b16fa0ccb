package message

import (
	"html/template"
	"strings"

	"benchwatch/internal/plaintext"
)

var fragment = template.Must(template.New("message").Funcs(template.FuncMap{"clean": plaintext.Clean}).Parse(`
{{- define "span"}}
	{{- if .Code}}<code>{{clean .Text}}</code>
	{{- else if .Bold}}<strong>{{clean .Text}}</strong>
	{{- else}}{{clean .Text}}{{end}}
{{- end}}

{{- define "line"}}
	{{- range .}}{{if .URL}}<a href="{{.URL}}">{{template "span" .}}</a>{{else}}{{template "span" .}}{{end}}{{end}}
{{- end}}

{{- define "table" -}}
	<table><thead><tr>
	{{- range .Columns}}<th scope="col"{{if .Right}} align="right"{{end}}>{{clean .Name}}</th>{{end -}}
	</tr></thead><tbody>
	{{- range $row := .Rows}}<tr>
		{{- range $i, $column := $.Columns -}}
			<td{{if $column.Right}} align="right"{{end}}>{{if lt $i (len $row)}}{{clean (index $row $i)}}{{end}}</td>
		{{- end}}</tr>
	{{- end}}</tbody></table>
{{- end}}

{{- range .}}
	{{- with .Heading}}<h2>{{clean .}}</h2>{{end}}
	{{- with .Table}}{{template "table" .}}{{end}}
	{{- if .Note}}{{range .Lines}}<p><small>{{template "line" .}}</small></p>{{end}}
	{{- else if .Bullets}}<ul>{{range .Lines}}<li>{{template "line" .}}</li>{{end}}</ul>
	{{- else}}{{range .Lines}}<p>{{template "line" .}}</p>{{end}}{{end}}
{{- end}}`))

// HTML renders the blocks and credits of m; the caller places the title. Link chooses the address
// of each link: SafeURL, or something built on it. Where it gives "", the text stays plain.
func HTML(m Message, link func(url string) string) (template.HTML, error) {
	blocks := make([]Block, 0, len(m.Blocks)+1)
	for _, b := range m.Blocks {
		b.Lines = relink(b.Lines, link)
		blocks = append(blocks, b)
	}
	if len(m.Credits) > 0 {
		blocks = append(blocks, Block{Note: true, Lines: relink([]Line{m.Credits}, link)})
	}
	var out strings.Builder
	err := fragment.Execute(&out, blocks)
	return template.HTML(out.String()), err
}

func relink(lines []Line, link func(string) string) []Line {
	out := make([]Line, len(lines))
	for i, line := range lines {
		for _, span := range line {
			span.URL = link(span.URL)
			out[i] = append(out[i], span)
		}
	}
	return out
}
