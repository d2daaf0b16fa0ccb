package read

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The parser refuses nesting deeper than 512 by itself. But it opens every unclosed formatting
// element anew in each paragraph (HTML Standard, 13.2.4.3), so those multiply the tree.
const (
	maxTags           = 60_000
	maxOpenFormatting = 10
)

// HTML parses a page or a fragment of one.
func HTML(data []byte) (*goquery.Document, error) {
	if err := checkTags(data); err != nil {
		return nil, fmt.Errorf("read HTML: %w", err)
	}
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("read HTML: %w", err)
	}
	return doc, nil
}

// HTMLTable parses a page that must hold a whole table. The parser would mend one that is cut off.
func HTMLTable(data []byte) (*goquery.Document, error) {
	if opened := bytes.Count(data, []byte("<table")); opened == 0 || bytes.Count(data, []byte("</table>")) < opened {
		return nil, errors.New("read HTML: no complete table")
	}
	return HTML(data)
}

func checkTags(data []byte) error {
	z := html.NewTokenizer(bytes.NewReader(data))
	open, unclosed := map[atom.Atom]int{}, 0
	for tags := 0; tags <= maxTags; {
		kind := z.Next()
		if kind == html.ErrorToken {
			return nil
		}
		if kind != html.TextToken && kind != html.EndTagToken {
			tags++
		}
		name, _ := z.TagName()
		switch a := atom.Lookup(name); a {
		case atom.A, atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
			if kind != html.EndTagToken {
				open[a], unclosed = open[a]+1, unclosed+1
			} else if open[a] > 0 {
				open[a], unclosed = open[a]-1, unclosed-1
			}
		}
		if unclosed > maxOpenFormatting {
			return fmt.Errorf("more than %d formatting tags are left open", maxOpenFormatting)
		}
	}
	return fmt.Errorf("more than %d tags", maxTags)
}

// Words is the text of a selection, with each run of space as one blank.
func Words(s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") }

// NextJS decodes the value of a key in the data that a Next.js page embeds. That data is cut into
// strings at any point, each in a script of its own.
func NextJS(page []byte, key string, v any) error {
	var data []byte
	_, scripts, _ := bytes.Cut(page, []byte(nextChunk))
	for script := range bytes.SplitSeq(scripts, []byte(nextChunk)) {
		var chunk string
		if len(script) > 0 {
			if err := JSON(script, &chunk); err != nil {
				return err
			}
		}
		data = append(data, chunk...)
	}
	return After(bytes.ReplaceAll(data, []byte(`"$undefined"`), []byte("null")), `"`+key+`":`, v)
}

const nextChunk = "self.__next_f.push([1,"
