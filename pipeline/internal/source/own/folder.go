package own

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"benchwatch/internal/sheet"
	"benchwatch/pipeline/internal/source/own/internal/evaltool"
)

var resultTypes = []string{".json", ".jsonl", ".eval", ".csv", ".tsv", ".md"}

// mayHoldResults passes over hidden files, Excel's lock files, a README, and the answers that lm-evaluation-harness logs.
func mayHoldResults(name string) bool {
	name = strings.ToLower(name)
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.Contains(resultTypes, filepath.Ext(name)) && !slices.ContainsFunc([]string{".", "~$", "readme", "samples_"}, hasPrefix)
}

// readFolder gives one summary of the tools' files in a folder and below it or, if there are none, its tables.
func (m mapping) readFolder(ctx context.Context, dir string) ([]file, error) {
	var files []file
	tableBytes := 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case e.IsDir() && name != "." && isToolsOwn(e.Name()):
			return fs.SkipDir
		case e.IsDir() || !mayHoldResults(e.Name()):
			return ctx.Err()
		case len(files) == maxFiles:
			return errTooManyFiles
		}
		f, err := m.readFile(filepath.Join(dir, name))
		f.name, f.fault = name, withoutPath(err)
		tableBytes += len(f.table)
		if tableBytes > maxBytes && f.table != nil {
			f.table, f.fault = nil, errTooLarge
		}
		files = append(files, f)
		return ctx.Err()
	})
	switch {
	case err != nil:
		return nil, err
	case len(files) == 0:
		return nil, fmt.Errorf("the folder has no file that ends in %s, a README apart", strings.Join(resultTypes, ", "))
	case slices.ContainsFunc(files, func(f file) bool { return f.summary != nil }):
		return []file{{summary: summarise(files)}}, nil
	}
	return m.onlyResults(files)
}

// onlyResults keeps the tables of results, and after them a summary that says why the other files were
// left out. Those are not stored, since a stray file may hold anything.
func (m mapping) onlyResults(files []file) ([]file, error) {
	guesses := make([]string, len(files))
	var titles []string // of the scores that were only guessed; a known one is "", and so sorts first
	for i := range files {
		f := &files[i]
		if f.fault != nil {
			continue
		}
		t, err := m.parseTable(f.table)
		f.fault, guesses[i] = err, t.guessedTitle
		if err == nil {
			titles = append(titles, foldTitle(t.guessedTitle))
		}
	}
	slices.Sort(titles)
	var kept []file
	var left evaltool.Summary
	for i, f := range files {
		// A table of costs beside the results has one column of figures too.
		if f.fault == nil && foldTitle(guesses[i]) != titles[0] {
			f.fault = fmt.Errorf("its figures are %.40q, unlike the other files' scores", guesses[i])
		}
		switch {
		case errors.Is(f.fault, sheet.ErrAmbiguous), errors.Is(f.fault, errTooLarge): // it holds results, maybe the newest
			return nil, fmt.Errorf("%s: %w", f.name, f.fault)
		case f.fault != nil:
			left.Skipped = append(left.Skipped, fmt.Sprintf("%s: %v", f.name, f.fault))
		default:
			kept = append(kept, f)
		}
	}
	switch {
	case len(kept) == 0:
		return nil, errors.New(left.Skipped[0])
	case len(left.Skipped) > 0:
		kept = append(kept, file{summary: &left})
	}
	return kept, nil
}

// isToolsOwn knows the folders of git, Python and Node. lm-evaluation-harness names one ".__my-model" for the weights "./my-model".
func isToolsOwn(folder string) bool {
	hidden := strings.HasPrefix(folder, ".") && !strings.Contains(folder, "__")
	return hidden || folder == "node_modules" || folder == "venv"
}

// summarise joins the summaries of a folder's files.
func summarise(files []file) *evaltool.Summary {
	var all evaltool.Summary
	hasLogs := slices.ContainsFunc(files, func(f file) bool { return f.summary != nil && !f.listing })
	names := map[string]bool{}
	for _, f := range files {
		names[f.name] = f.summary != nil
	}
	for _, f := range files {
		// promptfoo can write one evaluation in several formats, of which JSON says most.
		fuller := strings.TrimSuffix(f.name, filepath.Ext(f.name)) + ".json"
		repeatsJSON := fuller != f.name && names[fuller]
		repeatsLogs := f.listing && hasLogs
		switch {
		case f.fault != nil:
			all.Skipped = append(all.Skipped, fmt.Sprintf("%s: %v", f.name, f.fault))
		case f.summary == nil && strings.HasSuffix(f.name, "sv"):
			all.Skipped = append(all.Skipped, f.name+": it is a table among an evaluation tool's files: give it a board of its own")
		case f.summary != nil && !repeatsLogs && !repeatsJSON:
			for _, run := range f.summary.Runs {
				run.At = cmp.Or(run.At, timeInName(f.name))
				all.Runs = append(all.Runs, run)
			}
			all.Skipped = append(all.Skipped, f.summary.Skipped...)
		}
	}
	return &all
}
