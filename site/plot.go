package site

import (
	"html/template"
	"math"
	"strconv"
	"strings"

	"benchwatch/internal/chart"
	"benchwatch/internal/message"
)

// LinePoints is the line as an SVG polyline takes it.
func (f figure) LinePoints() string {
	return strings.Join(each(f.Line, func(p chart.Position) string { return message.Tenths(p.X) + "," + message.Tenths(p.Y) }), " ")
}

// PointsHTML writes each point as a link that has its name, and shows it when it is hovered or has the focus.
func (f figure) PointsHTML() template.HTML {
	var m markup
	for _, p := range f.Points {
		m.raw(`<svg x="` + message.Tenths(p.X) + `%" y="` + message.Tenths(p.Y) + `%">`)
		m.point(p, reach(p, f.Points))
		m.raw("</svg>\n")
	}
	return m.html()
}

// reach is how far from a point, in pixels, a pointer is taken to mean it. It stops short of the
// nearest other point, which could otherwise not be pointed at.
func reach(p chart.Point, all []chart.Point) int {
	const least, most = 2, 10
	const across, down = 6, 3.5 // pixels to a percent, in a plot of middling size
	nearest := math.Inf(1)
	for i := range all {
		if dx, dy := across*(all[i].X-p.X), down*(all[i].Y-p.Y); dx != 0 || dy != 0 {
			nearest = min(nearest, dx*dx+dy*dy)
		}
	}
	return int(min(max(math.Sqrt(nearest)/2, least), most))
}

func (m *markup) point(p chart.Point, reach int) {
	end := "</a>"
	if link := modelPath(p.Model); link != "" {
		m.raw("<a")
		m.attribute("href", link)
	} else {
		m.raw(`<g tabindex="0" role="img"`)
		end = "</g>"
	}
	class := "point"
	if p.Frontier {
		class += " frontier"
	}
	m.attribute("class", class)
	m.attribute("aria-label", p.Name+": "+p.Figures)
	m.raw(`><circle r="` + strconv.Itoa(reach) + `"/><path d="` + p.Path + `" fill="` + p.Colour + `"/>`)
	for _, label := range p.Labels {
		m.element("text", "class", "shown "+label.Screen+" "+label.Side, p.Name)
	}
	m.raw(`<text class="tip at` + strconv.Itoa(p.Tenth()) + `">`)
	m.raw(`<tspan x="0" y="-34">`)
	m.text(p.Name)
	m.raw(`</tspan><tspan x="0" y="-19">`)
	m.text(p.Figures)
	m.raw("</tspan></text>" + end)
}
