package config

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/sheet"
)

// Watch is a model, or the id of an offer, that a webhook's readers use. Its volume is so many requests
// of a workload, or a month's tokens. Tokens are written as 50000000 or 50M.
type Watch struct {
	Model    string  `yaml:"model"`
	Workload string  `yaml:"workload"`
	PerDay   float64 `yaml:"per_day"`

	MonthlyInput  string `yaml:"monthly_input"`
	MonthlyOutput string `yaml:"monthly_output"`
	// Cached and Written are parts of the input: so many tokens, or a percentage.
	Cached  string `yaml:"cached"`
	Written string `yaml:"written"`
}

// maxTokens is the most in a month.
const maxTokens = 1e15

func (w *Watch) validate() error {
	var workloads []string
	for _, workload := range bench.Workloads {
		workloads = append(workloads, workload.ID)
	}
	requests := w.Workload != "" || w.PerDay > 0
	if err := oneOf("watch: workload", &w.Workload, workloads...); err != nil {
		return err
	}
	_, err := w.watch()
	return cmp.Or(
		require(w.Model != "", "watch: each entry needs a model"),
		require(w.PerDay >= 0 && w.PerDay <= 1e12, "watch: per_day is a number of requests"),
		require(!requests || !w.monthly(), "watch: give workload and per_day, or monthly_input and monthly_output, not both"),
		err)
}

func (w *Watch) monthly() bool { return w.MonthlyInput != "" || w.MonthlyOutput != "" }

// watch leaves the model as it was typed.
func (w *Watch) watch() (bench.Watch, error) {
	size, _ := bench.FindWorkload(cmp.Or(w.Workload, "chat"))
	perDay := w.PerDay
	var faults []error
	count := func(key, text string, whole int) int {
		n, err := tokenCount(key, text, whole)
		faults = append(faults, err)
		return n
	}
	if w.monthly() {
		size = bench.Workload{ID: bench.Totals, In: count("monthly_input", w.MonthlyInput, 0), Out: count("monthly_output", w.MonthlyOutput, 0)}
		perDay = 1.0 / bench.DaysPerMonth
	}
	size.CacheRead, size.CacheWrite = count("cached", w.Cached, size.In), count("written", w.Written, size.In)
	faults = append(faults, require(size.CacheRead+size.CacheWrite <= size.In, "watch: cached and written are parts of the input, so they cannot be more than it"))
	return bench.Watch{Model: w.Model, Workload: size, PerDay: perDay}, cmp.Or(faults...)
}

// pointed is a number that may be a share, "0.9", or have thousands, "50.000".
var pointed = regexp.MustCompile(`^\d*\.\d+$`)

// tokenCount reads 50000, 50,000 or 50k, or a percentage of whole if that is not zero. No text is zero.
func tokenCount(key, text string, whole int) (int, error) {
	plain := strings.ReplaceAll(sheet.Tidy(cmp.Or(text, "0")), "_", ",")
	n, ok := sheet.Counts.Read(plain, ".")
	if sheet.IsPercent(plain) && whole > 0 {
		n, ok = sheet.Decimals.Read(plain, ".")
		n = math.Floor(n*float64(whole)/100 + 1e-6)
	}
	isMoney := strings.ContainsAny(plain, "$€£")
	if !ok || isMoney || pointed.MatchString(plain) || n < 0 || n > maxTokens {
		return 0, fmt.Errorf("watch: %s: %.40q is not a number of tokens: write it as 50000 or 50k, and a part of the input as 90%%", key, text)
	}
	return int(n), nil
}
