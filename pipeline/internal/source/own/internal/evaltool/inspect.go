package evaltool

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"
)

// Inspect's logs: https://inspect.aisi.org.uk/eval-logs.html

// maxHeader leaves room for the ids of a million samples.
const maxHeader = 32 << 20

// errNotALog is for an archive that is not Inspect's.
var errNotALog = errors.New("this is a workbook or an archive: export the sheet as CSV")

// EvalHeader unpacks the part of a .eval log that is a JSON log without its samples.
func EvalHeader(file io.ReaderAt, size int64) ([]byte, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, errors.New("this is a workbook or an archive, and is cut off")
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	members := map[string]*zip.File{}
	for _, f := range archive.File {
		members[f.Name] = f // a log that was scored again has a second header after the first
	}
	header := cmp.Or(members["header.json"], members["_journal/start.json"]) // a run that has not ended has only its start
	if header == nil {
		return nil, errNotALog
	}
	if header.UncompressedSize64 > maxHeader { // the library fails a member that outgrows its stated size
		return nil, fmt.Errorf("its header is larger than %d MiB", maxHeader>>20)
	}
	r, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

func isInspectLog(doc gjson.Result) bool {
	spec := doc.Get("eval")
	return spec.Get("task").Exists() && spec.Get("model").Exists()
}

// IsInspectListing reports whether JSON is a log folder's listing.json or logs.json, which repeat its logs.
func IsInspectListing(text string) bool {
	for name, entry := range gjson.Parse(text).ForEach {
		isLogName := strings.HasSuffix(name.Str, ".eval") || strings.HasSuffix(name.Str, ".json")
		isOverview := entry.Get("task").Exists() && entry.Get("status").Exists()
		isEntry := isOverview || isInspectLog(entry)
		return isLogName && isEntry
	}
	return false
}

func (s *Summary) addInspectListing(doc gjson.Result, metric string) {
	for _, entry := range doc.ForEach {
		if isInspectLog(entry) {
			s.addInspectLog(entry, metric)
			continue
		}
		run := Run{Model: inspectModel(entry), Task: entry.Get("task").Str, At: timeOf(first(entry, "completed_at", "started_at"))}
		var measures []measure
		if m := entry.Get("primary_metric"); m.IsObject() {
			measures = append(measures, measure{name: m.Get("name").Str, value: number(m.Get("value"))})
		}
		s.addIfFinished(entry, run, measures, metric)
	}
}

func (s *Summary) addInspectLog(log gjson.Result, metric string) {
	spec, results := log.Get("eval"), log.Get("results")
	var options []string
	for name, value := range spec.Get("task_args_passed").ForEach {
		options = append(options, optionText(name.Str, value.String()))
	}
	slices.Sort(options)
	run := Run{
		Model:   WithSetUp(inspectModel(spec), lastStep(spec.Get("solver").Str)), // set only where it replaces the task's own
		Effort:  first(log, "plan.config.reasoning_effort", "eval.model_generate_config.reasoning_effort", "plan.config.effort").Str,
		Task:    spec.Get("task").Str,
		Options: strings.Join(options, " "),
		At:      timeOf(first(log, "stats.completed_at", "eval.created")),
	}
	run.setSamples(results.Get("completed_samples").Int(), first(spec, "config.limit", "config.sample_id").Exists())
	s.addIfFinished(log, run, inspectMeasures(results), metric)
}

func (s *Summary) addIfFinished(log gjson.Result, run Run, measures []measure, metric string) {
	run.Task = lastStep(run.Task)
	switch status := cmp.Or(log.Get("status").Str, "started"); {
	case status != "success":
		s.skip(run, fmt.Sprintf("its status is %.20q", status))
	case log.Get("invalidated").Bool():
		s.skip(run, "it is marked as invalid")
	default:
		s.add(run, measures, metric)
	}
}

// inspectMeasures puts first the one that Inspect shows: the task's headline, else its first scorer's first.
func inspectMeasures(results gjson.Result) []measure {
	scores := results.Get("scores").Array()
	if results.Get("metrics").Exists() { // version 1 has one scorer
		scores = append(scores, results)
	}
	headline := results.Get("headline")
	var headlines, others []measure
	for _, score := range scores {
		scorer := score.Get("name").Str
		for key, m := range score.Get("metrics").ForEach {
			found := measure{key.Str, []string{scorer, scorer + "/" + key.Str}, number(m.Get("value"))}
			if key.Str == headline.Get("metric").Str && scorer == cmp.Or(headline.Get("score").Str, scorer) {
				headlines = append(headlines, found)
			} else {
				others = append(others, found)
			}
		}
	}
	return append(headlines, others...)
}

// inspectModel drops the API before the name, as in "ollama/llama3.1" and "openai-api/groq/kimi-k2".
func inspectModel(spec gjson.Result) string {
	if folder := spec.Get("model_args.model_path").Str; folder != "" {
		return localModel(folder)
	}
	api, model, _ := strings.Cut(spec.Get("model").Str, "/")
	if _, rest, ok := strings.Cut(model, "/"); ok && api == "openai-api" {
		return rest
	}
	if base, adapter, ok := strings.Cut(model, ":"); ok && api == "vllm" && len(base) > 1 { // a drive's letter is no model
		return WithSetUp(localModel(base), adapterName(adapter))
	}
	if strings.HasPrefix(model, "/") || strings.HasPrefix(model, ".") {
		return localModel(model)
	}
	return cmp.Or(model, api)
}

// lastStep is a task's or a solver's name without its package or file.
func lastStep(name string) string { return name[strings.LastIndexAny(name, "/@")+1:] }

// optionText stands a hash for a long value, which may be a prompt, a path or a key.
func optionText(name, value string) string {
	const longest = 16
	if len(value) > longest {
		value = fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(value)))
	}
	return name + "=" + value
}
