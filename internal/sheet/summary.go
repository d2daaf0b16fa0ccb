package sheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// statistics name a row below a table, in the languages whose spreadsheets are most often met.
	statistics = strings.Fields(`total totals subtotal subtotals sum average avg mean geomean median overall min minimum max maximum count
		best worst highest lowest range spread variance sd std stdev stddev stderr deviation error sem iqr ci difference σ ø
		summe gesamt gesamtsumme gesamtergebnis mittelwert durchschnitt standardabweichung somme moyenne médiane écart
		suma promedio media média mediana desviación totale totaal gemiddelde итого всего среднее 平均 平均值 合計 合计 总计 평균 합계`)
	// statisticsFillers may stand beside one: "Grand total", "Mean accuracy".
	statisticsFillers = strings.Fields(`grand sub weighted macro micro geo geometric standard dev err column all model models
		score scores result results accuracy rate général general type estándar 95`)

	// ofWhat follows a statistic: "Mean of our five", "Total (2 models)".
	ofWhat = regexp.MustCompile(`( (of|across|over|for|all) .*| ?\(.*\))[:.]?$`)
	// otherSummary is a quartile as pandas names it, or a row about all models.
	otherSummary = regexp.MustCompile(`^(\d\d ?%|p(50|90|95|99)|(all|number of) models)$`)
)

// IsSummary reports whether a tidy cell names one of the rows that spreadsheets put below a table.
func IsSummary(cell string) bool {
	cell = strings.ToLower(cell)
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	found := false
	for word := range strings.FieldsFuncSeq(ofWhat.ReplaceAllString(cell, ""), isBreak) {
		if slices.Contains(statistics, word) {
			found = true
		} else if !slices.Contains(statisticsFillers, word) {
			return otherSummary.MatchString(cell)
		}
	}
	return found || otherSummary.MatchString(cell)
}
