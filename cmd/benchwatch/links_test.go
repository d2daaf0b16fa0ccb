package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedBlock  = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	codeSpan     = regexp.MustCompile("`([^`]+)`")
	markdownLink = regexp.MustCompile(`\]\(([^)\s:]+)\)`) // an address with a scheme has a colon
	heading      = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation  = regexp.MustCompile(`[^\pL\pN _-]`)
	namedPage    = regexp.MustCompile(`(?:^|[\s"(])(docs/[a-z-]+\.md(?:#[a-z-]+)?)`)
)

func readFrom(t *testing.T, project fs.FS, name string) string {
	t.Helper()
	text, err := fs.ReadFile(project, name)
	must(t, err)
	return string(text)
}

// anchors are those that GitHub gives the headings of a page.
func anchors(page string) (all []string) {
	for _, match := range heading.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

// linksIn gives a page's relative links, or the pages that any other file names, as paths from the root.
func linksIn(name, text string) (links []string) {
	if path.Ext(name) != ".md" {
		for _, match := range namedPage.FindAllStringSubmatch(text, -1) {
			links = append(links, match[1])
		}
		return links
	}
	prose := codeSpan.ReplaceAllString(fencedBlock.ReplaceAllString(text, ""), "")
	for _, match := range markdownLink.FindAllStringSubmatch(prose, -1) {
		if strings.HasPrefix(match[1], "#") {
			links = append(links, name+match[1])
		} else {
			links = append(links, path.Join(path.Dir(name), match[1]))
		}
	}
	return links
}

func TestNoLinkInOrToTheManualIsDead(t *testing.T) {
	t.Parallel()
	project := os.DirFS("../..")
	must(t, fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "bin", "dist", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if !slices.Contains([]string{".md", ".go", ".yaml", ".yml", ".html", ".tmpl"}, path.Ext(name)) {
			return nil
		}
		for _, link := range linksIn(name, readFrom(t, project, name)) {
			file, anchor, _ := strings.Cut(link, "#")
			if _, err := fs.Stat(project, file); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, file)
			} else if anchor != "" && !slices.Contains(anchors(readFrom(t, project, file)), anchor) {
				t.Errorf("%s links to %s, which is no heading", name, link)
			}
		}
		return nil
	}))
}
