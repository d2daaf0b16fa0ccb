package usage_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"benchwatch/internal/price"
	"benchwatch/internal/testkit/shoptest"
	"benchwatch/internal/usage"
)

const (
	requests = "created_at,cost_total,cost_web_search,cost_cache,tokens_prompt,tokens_completion,tokens_reasoning,tokens_cached,model_permaslug,provider_name,api_key_name\n"
	tokens   = "usage_date_utc,model_version,api_key,usage_type,context_window,usage_input_tokens_no_cache,usage_input_tokens_cache_write_5m," +
		"usage_input_tokens_cache_write_1h,usage_input_tokens_cache_read,usage_output_tokens\n"
	openAI = "start_time,num_model_requests,model,batch,input_tokens,output_tokens,input_cached_tokens\n"
)

func read(t *testing.T, finder *price.Finder, files ...string) (*usage.Ledger, error) {
	t.Helper()
	ledger := usage.NewLedger(finder)
	for _, text := range files {
		if err := ledger.Read(t.Context(), "usage.csv", strings.NewReader(text)); err != nil {
			return ledger, err
		}
	}
	return ledger, nil
}

// summary writes each line as "id dollars billed days", with "-" for what is absent.
func summary(ledger *usage.Ledger) string {
	var lines []string
	for _, l := range ledger.Lines() {
		usd, billed := "-", "-"
		if l.USD.OK {
			usd = fmt.Sprintf("%.6g", l.USD.V)
		}
		if l.Billed.OK {
			billed = fmt.Sprintf("%.6g", l.Billed.V)
		}
		lines = append(lines, fmt.Sprintf("%s %s %s %dd", l.Asked.ID, usd, billed, l.Days))
	}
	return strings.Join(lines, " | ")
}

func TestEachFormatIsPricedAsItsSellerBillsIt(t *testing.T) {
	t.Parallel()
	_, finder := shoptest.New(t)
	day := tokens + "2030-05-01,claude-sonnet-4-5-20250929,app,standard,≤ 200k,1000000,1000000,1000000,1000000,1000000\n"
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"a tier applies to each request, not to their mean": {[]string{requests + // 1.8 + 0.0225, and 0.003 + 0.015
			"2030-05-01 10:00:00.1,,,,300000,1000,0,0,anthropic/claude-4.5-sonnet-20250929,A,k\n" +
			"2030-05-03 10:00:00.1,,,,1000,1000,2000,0,anthropic/claude-4.5-sonnet-20250929,A,k\n"},
			"anthropic/claude-4.5-sonnet-20250929 1.8405 - 3d"},
		"writes follow from what caching added": {[]string{requests + // 80k read 0.024, 10k written 0.0375, 10k plain 0.03, out 0.015, search 0.02
			"2030-05-01 10:00:00,0.1265,0.02,-0.2085,100000,1000,0,80000,anthropic/claude-sonnet-4.5,A,k\n"},
			"anthropic/claude-sonnet-4.5 0.1265 0.1265 1d"},
		"and do not hide a change of price": {[]string{requests +
			"2030-05-01 10:00:00,0.213,,-0.417,100000,1000,0,80000,anthropic/claude-sonnet-4.5,A,k\n"},
			"anthropic/claude-sonnet-4.5 0.1065 0.213 1d"},
		"a charge for storage": {[]string{requests + // 0.05 + 0.005 + 0.0025 + 0.01
			"2030-05-01 10:00:00,0.0675,,-0.085,100000,1000,0,50000,google/gemini-2.5-pro,G,k\n"},
			"google/gemini-2.5-pro 0.0675 0.0675 1d"},
		"OpenRouter's days": {[]string{"Date,Slug,Usage,BYOK Usage,Requests,Prompt Tokens,Completion Tokens,Reasoning Tokens\n" +
			`"2030-05-01","google/gemini-2.5-pro","1.5","0.5","10","1000000","100000","90000"`},
			"google/gemini-2.5-pro 2 2 1d"},
		"Anthropic's four inputs add up": {[]string{day}, "claude-sonnet-4-5-20250929 28.05 - 1d"},
		"its long window has the tier's price": {[]string{tokens + "2030-05-01 10:00,claude-sonnet-4-5,app,standard,200k - 1M,1000000,0,0,0,1000000\n\n\n"},
			"claude-sonnet-4-5 28.5 - 1d"},
		"its costs join its tokens": {[]string{"usage_date_utc,model,token_type,cost_usd\n2030-05-01,Claude Sonnet 4.5,in,14.00\n2030-05-01,Claude Sonnet 4.5,in,14.00\n", day},
			"claude-sonnet-4-5-20250929 28.05 28 1d"},
		"a repeated export counts once": {[]string{day, day}, "claude-sonnet-4-5-20250929 28.05 - 1d"},
		"OpenAI's input includes the cached, and quiet days count": {[]string{openAI + "1903824000,,,,,,\n" +
			"1903910400,9.0,gpt-5,False,1000000.0,100000.0,500000.0\n1904169600,9.0,gpt-5,True,1000000.0,100000.0,0.0\n"},
			"gpt-5 2.1 - 5d | gpt-5 1.5 - 5d"},
		"OpenAI's costs alone": {[]string{"start_time,amount_value,amount_currency,line_item\n1903824000,2.5,usd,\"gpt-5, input\"\n1903824000,0E-6176,usd,\"gpt-5, output\"\n"},
			"gpt-5 - 2.5 1d"},
		"Cursor's plan is no charge": {[]string{"Date,Kind,Model,Input (w/ Cache Write),Input (w/o Cache Write),Cache Read,Output Tokens,Cost\n" +
			"2030-05-01T10:00:00Z,Included,gpt-5,0,1000000,1000000,0,Included\n2030-05-01T11:00:00Z,\"Errored, Not Charged\",gpt-5,0,5000000,0,0,1\n" +
			"2030-05-01T12:00:00Z,Included,auto,0,1,1,1,0.04\n"},
			"gpt-5 2.2 - 1d | auto - - 1d"},
		"a plain table": {[]string{"Model,Input tokens,Output tokens,Seller\nGPT-5,1.5M,100k,\ngpt-5,1000000,0,Azure\nno-such-thing,5,5,\n"},
			"GPT-5 4 - 30d | gpt-5 2.5 - 30d | no-such-thing - - 30d"},
		"a table of months": {[]string{"month,model,input,output\n2030-04,gpt-5,1000000,0\n2030-05,gpt-5,1000000,0\n"}, "gpt-5 4 - 61d"},
	} {
		ledger, err := read(t, finder, c.files...)
		if got := summary(ledger); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestAFileThatASpreadsheetHasSavedReadsTheSame(t *testing.T) {
	t.Parallel()
	_, finder := shoptest.New(t)
	clean := "date,model,input,output,cost\n2030-05-01,gpt-5,1250000,12000,2.5\n2030-05-09,gpt-5,750000,88000,1.125\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"clean":       clean,
		"UTF-16":      wide,
		"CR":          strings.ReplaceAll(clean, "\n", "\r"),
		"German":      "\ufeffDate;Model;Input;Output;Cost\r\n01.05.2030;gpt-5;1.250.000;12.000;2,5\r\n09.05.2030;gpt-5;750.000;88.000;1,125\r\n",
		"American":    "Usage, May\n\ndate,model,input,output,cost\n5/1/2030 9:00 AM,gpt-5,\"1,250,000\",\"12,000\",$2.50\n5/9/2030 9:00 PM,gpt-5,\"750,000\",\"88,000\",$1.125\n,,,,\nTotal,,2000000,100000,3.625\n",
		"serial days": "date,model,input,output,cost\n47604.5,gpt-5,1.25E+06,12000,2.5\n47612.25,gpt-5,750000,88000,1.125\nExported by hand\n",
	} {
		ledger, err := read(t, finder, text)
		if got := summary(ledger); err != nil || got != "gpt-5 5 3.625 9d" || ledger.Files[0].Bad > 0 {
			t.Errorf("%s: got %q, %v, %+v", name, got, err, ledger.Files)
		}
	}
}

func TestABadRowIsCountedWithItsLineAndNeverQuoted(t *testing.T) {
	t.Parallel()
	_, finder := shoptest.New(t)
	ledger, err := read(t, finder, "model,input,output,cached\ngpt-5,1000000,0,0\ngpt-5,SECRET,1,0\ngpt-5,-5,1,0\ngpt-5,1,1,0,SECRET\ngpt-5,1,1,9\ngpt-5,7\ngpt-5,NaN,1,0\n"+
		"sk-SECRET,1,1,0\nft:gpt-9:SECRET::x,1,1,0\n")
	if err != nil {
		t.Fatal(err)
	}
	file := ledger.Files[0]
	for i, why := range []string{"not a whole number", "negative", "more cells", "more cached tokens", "cut off", "has no number"} {
		if file.Bad != 6 || file.Faults[i].Line != i+3 || !strings.Contains(file.Faults[i].Why, why) {
			t.Fatalf("line %d should be %q: %+v", i+3, why, file)
		}
	}
	if all := fmt.Sprint(file, summary(ledger)); strings.Contains(all, "SECRET") || !strings.Contains(all, "gpt-5 2 -") {
		t.Error(all)
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	t.Parallel()
	_, finder := shoptest.New(t)
	for text, want := range map[string]string{
		"SECRET,b\n1,2\n": "model_permaslug, tokens_prompt, tokens_completion",
		"\n \n":           "empty",
		"PK\x03\x04":      "workbook",
		"model,input,input,output\ngpt-5,1,2,3\n":                           "two columns are named input",
		"model;input;output\ngpt-5;12.000;3.000\n":                          "line 2: input_tokens is ambiguous, either 12 or 12000",
		"model,input,output\ngpt-5,SECRET,1\n":                              "no row can be read, such as line 2",
		"model,input,output\n\"gpt-5,1,1\nSECRET,1,1":                       "row 2: a quoted cell",
		"date,model,input,output\n1/2/2030,gpt-5,1,1\n3/4/2030,gpt-5,1,1\n": "line 2: the date is ambiguous",
		"model,input,output\n\"" + strings.Repeat("x", 9<<20):               "longer than 8 MiB",
	} {
		if _, err := read(t, finder, text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

// export is a million of OpenRouter's requests, which are never in memory together.
func export() io.Reader {
	const rowsPerDay, days = 1000, 25
	var block strings.Builder
	for i := range rowsPerDay * days {
		model := []string{"anthropic/claude-4.5-sonnet-20250929", "google/gemini-2.5-pro", "other/unknown-1"}[i%3]
		fmt.Fprintf(&block, "gen-%d,2030-05-%02d 14:%02d:07.092,0.0%d,,-0.10%d,,0,%d,%d,0,%d,%s,Host %d,standard,false,true,,tool_use,tool_calls,11403,2901,app,key,false\n",
			i, 1+i/rowsPerDay, i%60, 7000+i, i, 100_000+9*i, i%4000, 90_000+i, model, i%4)
	}
	parts := []io.Reader{strings.NewReader("generation_id,created_at,cost_total,cost_web_search,cost_cache,cost_file_processing,byok_usage_inference," +
		"tokens_prompt,tokens_completion,tokens_reasoning,tokens_cached,model_permaslug,provider_name,variant,cancelled,streamed,user,finish_reason_raw," +
		"finish_reason_normalized,generation_time_ms,time_to_first_token_ms,app_name,api_key_name,api_key_disabled\n")}
	for range 1_000_000 / (rowsPerDay * days) {
		parts = append(parts, strings.NewReader(block.String()))
	}
	return io.MultiReader(parts...)
}

// BenchmarkAMillionRows fails if billing takes over twice as long as encoding/csv, or over 100 MiB.
func BenchmarkAMillionRows(b *testing.B) {
	_, finder := shoptest.New(b)
	var plain, billing time.Duration
	for b.Loop() {
		rows, start := csv.NewReader(export()), time.Now()
		for {
			if _, err := rows.Read(); errors.Is(err, io.EOF) {
				break
			}
		}
		plain += time.Since(start)
		ledger, file := usage.NewLedger(finder), export()
		start = time.Now()
		if err := ledger.Read(b.Context(), "export", file); err != nil || ledger.Files[0].Rows != 1_000_000 {
			b.Fatal(err, ledger.Files)
		}
		billing += time.Since(start)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	ratio, mebibytes := float64(billing)/float64(plain), float64(memory.Sys>>20)
	b.ReportMetric(ratio, "x-csv")
	b.ReportMetric(mebibytes, "MiB")
	if ratio > 2 || mebibytes > 100 {
		b.Errorf("%.2f times the time of encoding/csv, in %.0f MiB", ratio, mebibytes)
	}
}
