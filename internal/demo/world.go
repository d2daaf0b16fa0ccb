package demo

import (
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
)

var (
	//go:embed models.csv
	modelTable string
	//go:embed media.csv
	mediaTable string
)

// world is the truth on one day, which each source then tells in its own way.
type world struct {
	day    bench.Day
	models []*model
	media  []mediaModel
}

type model struct {
	name, lab     string
	released      bench.Day
	ability       float64        // 0 to 100, at its first effort
	knack         bench.Category // where it does better than its ability
	efforts       []string       // strongest first
	input, output float64        // USD per million tokens; zero where nobody sells it
	context       float64
	speed         float64
	open          bool

	// Set by the story.
	tierAbove  int
	resoldOnly bool                 // its lab does not sell it
	late       map[string]bench.Day // results that arrive after the release, by test
	elsewhere  float64              // its price in the other catalogues, as a multiple of the one on models.dev
	retires    bench.Day
	version    bench.Day
}

func (m *model) id() string    { return slug(m.name) }
func (m *model) labID() string { return slug(m.lab) }

// The kinds of media model.
const (
	image = "image"
	video = "video"
)

type mediaModel struct {
	name, lab, kind string
	rating, price   float64
}

func worldOn(day bench.Day) (*world, error) {
	w := &world{day: day}
	var cells numbers
	for _, f := range rows(modelTable) {
		m := &model{
			name: f[0], lab: f[1], released: bench.Day(f[2]), ability: cells.read(f[3]), knack: bench.Category(f[4]),
			efforts: strings.Fields(f[5]), input: cells.read(f[6]), output: cells.read(f[7]),
			context: cells.read(f[8]), speed: cells.read(f[9]), open: f[10] != "", elsewhere: 1,
		}
		for _, turn := range story {
			if turn.model == m.name && turn.from <= day {
				turn.apply(m)
			}
		}
		if m.released <= day {
			w.models = append(w.models, m)
		}
	}
	for _, f := range rows(mediaTable) {
		w.media = append(w.media, mediaModel{f[0], f[1], f[2], cells.read(f[3]), cells.read(f[4])})
	}
	return w, cells.err
}

// rows splits an embedded table, which has a header and no quoted cells.
func rows(table string) [][]string {
	var out [][]string
	for line := range strings.Lines(table) {
		out = append(out, strings.Split(strings.TrimSpace(line), ","))
	}
	return out[1:]
}

// numbers reads cells and keeps the last failure.
type numbers struct{ err error }

func (n *numbers) read(cell string) float64 {
	v, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		n.err = fmt.Errorf("read the table of models: %w", err)
	}
	return v
}

// test is a benchmark. A model whose ability equals its difficulty gets half of it right.
type test struct {
	id         string
	category   bench.Category
	difficulty float64
}

// run is a model at one effort.
type run struct {
	*model
	effort string // empty for a model with one setting
	step   int    // how many efforts are stronger
}

func (w *world) runs() []run {
	var out []run
	for _, m := range w.models {
		for step, effort := range m.efforts {
			out = append(out, run{m, strings.TrimPrefix(effort, string(bench.EffortDefault)), step})
		}
	}
	return out
}

// tested lists the runs that have a result on t. As on real boards, weaker ones are often skipped.
func (w *world) tested(t test) []run {
	var out []run
	for _, r := range w.runs() {
		weaker := r.ability < 65 || r.step > 0
		skipped := weaker && luck("skip", r.name, r.effort, t.id) > 0.6
		if !skipped && r.late[t.id] <= w.day {
			out = append(out, r)
		}
	}
	return out
}

// label joins a name and the run's effort in a source's style, such as "%s (%s)".
func (r run) label(style, name string) string {
	if r.effort == "" {
		return name
	}
	return fmt.Sprintf(style, name, r.effort)
}

// skill is the ability that the run shows on t.
func (r run) skill(t test) float64 {
	skill := r.ability - 7*float64(r.step) + 5*luck(r.name, t.id) + 1.5*luck(r.name, r.effort, t.id)
	if r.knack != "" && r.knack == t.category {
		skill += 10
	}
	return skill
}

// share is the part of t that the run gets right.
func (r run) share(t test) float64 { return round(1/(1+math.Exp((t.difficulty-r.skill(t))/24)), 3) }

// luck is a number from -1 to 1 that depends only on its keys.
func luck(keys ...string) float64 {
	sum := sha256.Sum256([]byte(strings.Join(keys, "\n")))
	return float64(binary.BigEndian.Uint16(sum[:]))/(1<<15) - 1
}

func round(v float64, digits int) float64 {
	scale := math.Pow10(digits)
	return math.Round(v*scale) / scale
}

func slug(name string) string { return strings.ReplaceAll(strings.ToLower(name), " ", "-") }

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// object is a JSON object to write. The payloads are spelled out apart from the adapters' types, so
// that the demo also checks those.
type object = map[string]any
