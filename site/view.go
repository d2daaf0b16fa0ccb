package site

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

// viewParams keep a view in the address, so that it survives a reload and can be shared.
var viewParams = []string{"q", "lab", "price", "context", "open", "sort"}

// view is how a visitor has narrowed and ordered a table.
type view struct {
	search     string
	labs       []string // by id
	maxPrice   float64  // of the 3:1 blend
	minContext int
	open       bool
	sort       string // a column's id; with a minus before it, highest first
}

// typedPrice is a limit on the price in the search box: "<2", "under $0.50".
var typedPrice = regexp.MustCompile(`(?i)(?:<=?|≤|\bunder\b|\bbelow\b)\s*\$?\s*(\d*\.?\d+)`)

func (r *request) view() (view, error) {
	v := view{search: r.query.Get("q"), sort: r.query.Get("sort")}
	for _, lab := range listOf(r.query["lab"]) {
		v.labs = append(v.labs, lab, names.LabOf(lab).ID)
	}
	var errPrice, errContext, errOpen error
	v.maxPrice, errPrice = r.dollars("price")
	v.minContext, errContext = r.number("context", 0, maxTokens)
	v.open, errOpen = r.flag("open")
	if typed := typedPrice.FindStringSubmatch(v.search); typed != nil {
		v.maxPrice, _ = strconv.ParseFloat(typed[1], 64) // the pattern admits only numbers
		v.search = strings.TrimSpace(strings.Replace(v.search, typed[0], "", 1))
	}
	return v, cmp.Or(errPrice, errContext, errOpen)
}

// admits applies all but the search. A model of unknown price or context meets no limit on it.
func (v view) admits(m *bench.Model) bool {
	affordable := m.Price != nil && m.Price.Blended() <= v.maxPrice
	switch {
	case len(v.labs) > 0 && !slices.Contains(v.labs, m.Lab.ID):
		return false
	case v.maxPrice > 0 && !affordable:
		return false
	case v.open && !m.Open:
		return false
	}
	return m.Context >= v.minContext
}

// option is one choice in a form.
type option struct {
	Value, Name string
	Chosen      bool
}

// choose marks the option with that value, and adds one for a value that was typed into the address.
func choose(options []option, value string) []option {
	i := slices.IndexFunc(options, func(o option) bool { return o.Value == value })
	if i < 0 {
		return append(options, option{value, value, true})
	}
	options[i].Chosen = true
	return options
}

// filters says which controls make sense for a table. Every table can be ordered.
type filters int

const (
	allFilters  filters = iota
	nameFilters         // search and lab
	noFilters
)

// filterForm is the controls of a view.
type filterForm struct {
	Search                         string
	Labs, Prices, Contexts, Orders []option // nil for a control that the table lacks
	Open                           bool
}

var (
	priceLimits   = []float64{0.25, 0.5, 1, 2, 5, 10}
	contextLimits = []int{32_000, 128_000, 200_000, 400_000, 1_000_000}
)

func (r *request) filterForm(v view, offered filters, models []*bench.Model, headings []heading) filterForm {
	form := filterForm{Search: r.query.Get("q"), Open: v.open}
	form.Orders = choose(orderOptions(headings), v.sort)
	if offered == noFilters {
		return form
	}
	form.Labs = choose(labOptions(models), strings.Join(listOf(r.query["lab"]), ","))
	if offered == nameFilters {
		return form
	}
	prices, contexts := []option{{Name: "Any"}}, []option{{Name: "Any"}}
	for _, usd := range priceLimits {
		prices = append(prices, option{Value: strconv.FormatFloat(usd, 'f', -1, 64), Name: "Up to " + message.USD(usd)})
	}
	for _, tokens := range contextLimits {
		contexts = append(contexts, option{Value: strconv.Itoa(tokens), Name: message.Tokens(tokens) + " or more"})
	}
	form.Prices, form.Contexts = choose(prices, r.query.Get("price")), choose(contexts, r.query.Get("context"))
	return form
}

func labOptions(models []*bench.Model) []option {
	options := []option{{Name: "Any"}}
	for _, lab := range labsOf(models) {
		options = append(options, option{Value: lab.ID, Name: lab.Name})
	}
	return options
}

// labsOf lists the models' known labs, by name.
func labsOf(models []*bench.Model) []bench.Lab {
	seen := map[string]bool{"": true}
	var labs []bench.Lab
	for _, m := range models {
		if !seen[m.Lab.ID] && len(m.Lab.ID) <= longestID {
			seen[m.Lab.ID] = true
			labs = append(labs, m.Lab)
		}
	}
	slices.SortFunc(labs, func(a, b bench.Lab) int { return compareText(a.Name, b.Name) })
	return labs
}

func compareText(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) }

func orderOptions(headings []heading) []option {
	options := []option{{Name: "Default"}}
	for _, h := range headings {
		if h.ID != "" {
			options = append(options, option{Value: h.ID, Name: h.Name + " ↑"}, option{Value: "-" + h.ID, Name: h.Name + " ↓"})
		}
	}
	return options
}
