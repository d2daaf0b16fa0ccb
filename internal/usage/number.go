package usage

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"benchwatch/internal/sheet"
)

// maxNumber is far above any real row, and low enough that sums stay exact.
const maxNumber = 1e15

var dollars = sheet.Spelling[float64]{Ways: sheet.Decimals.Ways, Read: readDollars}

func readDollars(text, mark string) (float64, bool) {
	if strings.ContainsAny(text, "%€£") {
		return 0, false
	}
	if inner, ok := strings.CutPrefix(text, "("); ok { // accountants write a minus so, or at the end
		text = "-" + strings.TrimSuffix(inner, ")")
	} else if amount, ok := strings.CutSuffix(text, "-"); ok {
		text = "-" + amount
	}
	return sheet.Decimals.Read(currencyMarks.Replace(text), mark)
}

var currencyMarks = strings.NewReplacer("US$", "", "USD", "", "$", "")

// marks are the decimal marks of a file's counts and dollars. Each is empty where nothing decides.
type marks struct{ counts, dollars string }

// inferMarks goes by the first rows. With commas between the cells, a spreadsheet writes a decimal point.
func inferMarks(l *layout, sample []sheet.Row, separator rune) marks {
	var countCells, dollarCells []string
	for _, row := range sample {
		for i := range firstText {
			text := l.cell(row.Cells, i)
			if row.Fault != nil || !strings.ContainsAny(text, ".,") {
				continue
			}
			if i < firstDollars {
				countCells = append(countCells, sheet.Tidy(text))
			} else {
				dollarCells = append(dollarCells, sheet.Tidy(text))
			}
		}
	}
	ofCounts, ofDollars := sheet.Counts.Infer(countCells), dollars.Infer(dollarCells)
	var ofSeparator string
	if separator == ',' {
		ofSeparator = "."
	}
	return marks{counts: cmp.Or(ofCounts, ofDollars, ofSeparator), dollars: cmp.Or(ofDollars, ofCounts, ofSeparator)}
}

// read gives the number in a field's cell, and whether there is one. Its errors never quote the cell.
func (m marks) read(i field, text string) (v float64, present bool, err error) {
	if text == "" {
		return 0, false, nil
	}
	if n, ok := plainCount(text); ok {
		return float64(n), true, nil
	}
	spelling, mark := sheet.Counts, m.counts
	if i >= firstDollars {
		spelling, mark = dollars, m.dollars
		if v, ok := plainDecimal(text, mark); ok {
			return v, true, nil
		}
	}
	text = sheet.Tidy(text)
	if sheet.IsAbsent(text) {
		return 0, false, nil
	}
	v, err = spelling.Value(text, mark)
	if errors.Is(err, sheet.ErrOtherWay) { // which is then the only way to read it
		v, err = spelling.Value(text, "")
	}
	switch {
	case errors.Is(err, sheet.ErrAmbiguous):
		return 0, false, fmt.Errorf("%w: save the file without separators between thousands, and with a decimal point and commas between the cells", err)
	case err != nil && i >= firstDollars:
		return 0, false, errors.New("is not an amount in US dollars")
	case err != nil:
		return 0, false, errors.New("is not a whole number")
	case v < 0 && i < firstDollars:
		return 0, false, errors.New("is negative")
	case math.Abs(v) > maxNumber:
		return 0, false, errors.New("is too large")
	}
	return v, true, nil
}

// plainCount reads a count as programs write it, "197" or "197.0". Nearly all are, and this is much the quickest.
func plainCount(text string) (n int, ok bool) {
	const maxDigits = 15
	text = strings.TrimSuffix(text, ".0")
	if text == "" || len(text) > maxDigits {
		return 0, false
	}
	for _, c := range []byte(text) {
		if c < '0' || c > '9' {
			return 0, false
		}
		n = 10*n + int(c-'0')
	}
	return n, true
}

// plainDecimal is plainCount for dollars.
func plainDecimal(text, mark string) (float64, bool) {
	if mark == "," && !strings.Contains(text, ".") {
		text = strings.Replace(text, ",", ".", 1)
	} else if mark != "." {
		return 0, false
	}
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil && math.Abs(v) <= maxNumber
}
