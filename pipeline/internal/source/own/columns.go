package own

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/plaintext"
	"benchwatch/internal/sheet"
)

// field is something that a column can hold.
type field int

const (
	model field = iota
	score
	effort
	date
	link
	task
	setUp
	metric
	fields
)

// known gives each field's key under "columns" in config, and the titles by which its column is found
// without one, the surest first.
var known = [fields]struct{ key, titles string }{
	model: {"model", "model model_name model_id llm name system modell modèle modelo modello модель 模型 モデル 모델"},
	score: {"score", "score overall average avg mean accuracy acc pass_rate success_rate win_rate resolved pass@1 f1 elo rating result value " +
		"punktzahl punkte ergebnis résultat puntuación pontuação punteggio оценка 得分 分数 スコア 점수"},
	effort: {"effort", "effort reasoning_effort effort_level reasoning_level thinking_level"},
	date:   {"date", "date run_date eval_date timestamp completed_at created_at run_at datum fecha дата 日期 日付 날짜"},
	link:   {"link", "link url"},
	task:   {"task", "task task_id task_name test test_id test_case case case_id benchmark dataset suite eval scenario question question_id aufgabe tâche tarea"},
	setUp:  {"setup", "setup variant config configuration scaffold"},
	metric: {"metric", "metric"},
}

// mapped are the columns that config names.
func (m mapping) mapped() [fields]string {
	c := m.Columns
	return [fields]string{model: c.Model, score: c.Score, effort: c.Effort, date: c.Date, link: c.Link, task: c.Task, setUp: c.SetUp, metric: c.Metric}
}

// requires reports whether a table must have a field's column.
func (m mapping) requires(f field) bool { return f == model || f == score || m.mapped()[f] != "" }

// header is a row that may name the columns.
type header struct {
	titles []string
	places [fields]int // of each field among the titles, or -1
	found  int         // how many fields have one
	fault  error       // why it will not do
	// onlyGuessed says that the score's column was taken for want of any other.
	onlyGuessed bool
}

func (h header) title(f field) string { return h.titles[h.places[f]] }

// asHeader finds the fields among some titles. With anyScore, the only column that is left may be the score.
func (m mapping) asHeader(titles []string, anyScore bool) header {
	h := header{titles: titles}
	folded := make([]string, len(titles))
	for i, title := range titles {
		folded[i] = foldTitle(title)
	}
	for f, name := range m.mapped() {
		h.places[f] = -1
		if name != "" {
			h.places[f] = sheet.Index(titles, name)
		}
	}
	for f, name := range m.mapped() {
		if name == "" {
			h.guess(field(f), folded)
		}
	}
	if anyScore && h.places[model] >= 0 && h.places[score] < 0 && m.Columns.Score == "" {
		h.places[score], h.onlyGuessed = h.onlyOther(folded, m.LowerIsBetter), true
	}
	for f, place := range h.places {
		if place >= 0 {
			h.found++
		} else if m.requires(field(f)) && h.fault == nil {
			h.fault = m.noColumn(field(f), titles)
		}
	}
	return h
}

// unit is what follows a title: "Score (%)", "Accuracy [0-100]".
var unit = regexp.MustCompile(`\s*[(\[]([^a-zA-Z]*|n ?=.*|.*better.*|percent)[)\]]\s*$`)

func foldTitle(title string) string {
	return plaintext.Fold(unit.ReplaceAllString(plaintext.WithoutMarkup(sheet.Tidy(title)), ""))
}

// guess finds a field by its title. Of two columns that could both be the score it takes neither.
func (h *header) guess(f field, folded []string) {
	var fits []int
	for title := range strings.FieldsSeq(known[f].titles) {
		i := slices.Index(folded, plaintext.Fold(title))
		if i < 0 || slices.Contains(h.places[:], i) {
			continue
		}
		if f != score || title == known[score].key {
			h.places[f] = i
			return
		}
		fits = append(fits, i)
	}
	if len(fits) == 1 {
		h.places[f] = fits[0]
	}
}

var (
	neverAScore = regexp.MustCompile(`^(|rank|no|notes?|comments?|lab|provider|vendor|org|organi[sz]ation|context.*|size|param(s|eters)|n|count|calls|samples|year|released?)$`)
	bestWhenLow = regexp.MustCompile(`latency|time|second|ms$|cost|price|usd|token|error|loss|perplexity|^p\d\d$`)
)

// onlyOther is the place of the one column that is not accounted for, or -1.
func (h *header) onlyOther(folded []string, lowerIsBetter bool) int {
	var others []int
	for i, title := range folded {
		wrongWay := bestWhenLow.MatchString(title) && !lowerIsBetter
		if !slices.Contains(h.places[:], i) && !neverAScore.MatchString(title) && !wrongWay {
			others = append(others, i)
		}
	}
	if len(others) != 1 {
		return -1
	}
	return others[0]
}

// checkDuplicates refuses a second column with the title of the model, the score or one that config names.
func (m mapping) checkDuplicates(h header) error {
	for f, place := range h.places {
		if m.requires(field(f)) && sheet.Index(h.titles[place+1:], h.titles[place]) >= 0 {
			return fmt.Errorf("two columns are named %.40q: rename one, and name the right one in columns.%s", h.titles[place], known[f].key)
		}
	}
	return nil
}

// missingColumn means that no row is the header that was looked for.
type missingColumn struct{ error }

// noColumn says which column is missing, and which there are.
func (m mapping) noColumn(f field, titles []string) error {
	name := cmp.Or(m.mapped()[f], known[f].key)
	return missingColumn{fmt.Errorf("no column %q: set columns.%s to one of %s", name, known[f].key, quoted(titles))}
}

func quoted(names []string) string {
	const most = 12
	var parts []string
	for _, name := range names[:min(len(names), most)] {
		parts = append(parts, fmt.Sprintf("%.40q", name))
	}
	if len(names) > most {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}
