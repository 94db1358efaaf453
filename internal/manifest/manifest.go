// Package manifest reads lists of recordings with their transcripts.
//
// A manifest is a table with a header. It needs the columns file and text;
// speaker, condition, command and phones are optional, and others are ignored.
// Cells are separated by tabs, or by the semicolons or commas that spreadsheets save.
package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"povel/internal/textfile"
)

// An Entry is one row of a manifest.
type Entry struct {
	File      string // as it is written
	Path      string // File, found from the manifest's folder
	Text      string // with single spaces; empty for a recording without speech
	Speaker   string
	Condition string
	Command   json.RawMessage // valid JSON, null included; nil if the row has no label
	Phones    []string
	Line      int
}

// ID returns the name of the entry in transcripts: its file, with %20 for each space.
func (e Entry) ID() string { return strings.Join(strings.Fields(e.File), "%20") }

var errNoHeader = errors.New(`no header with the columns "file" and "text"`)

// maxTitleLines is how many lines may stand above the header.
const maxTitleLines = 20

// Read returns the rows of the manifest at path, of which there is at least one.
// It does not open the recordings.
func Read(path string) ([]Entry, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Parse(f, path)
}

// HasHeader reports whether a file that begins with head is a manifest.
func HasHeader(head []byte) bool {
	found := false
	_ = textfile.Scan(bytes.NewReader(head), "", func(number int, line []byte) error { // head may end within a character
		t, err := parseHeader(string(line))
		found = found || number <= maxTitleLines && (t != nil || err != nil)
		return nil
	})
	return found
}

// Parse is Read on the content of the file at path.
func Parse(r io.Reader, path string) ([]Entry, error) {
	var (
		t       *table
		entries []Entry
		titles  int
	)
	err := textfile.Scan(r, path, func(number int, raw []byte) (err error) {
		line := string(raw)
		switch {
		case t != nil:
			entries, err = t.appendRow(entries, line, number)
		case strings.TrimSpace(line) != "":
			if t, err = parseHeader(line); t == nil && err == nil {
				if titles++; titles > maxTitleLines {
					return errNoHeader
				}
			}
		}
		return err
	})
	switch {
	case errors.Is(err, errNoHeader), err == nil && t == nil:
		return nil, &textfile.Error{File: path, Line: 1, Err: errNoHeader}
	case err != nil:
		return nil, err
	case len(entries) == 0:
		return nil, fmt.Errorf("%s: the manifest lists no recordings", path)
	}
	speakers, conditions := spellings{}, spellings{}
	for i := range entries {
		e := &entries[i]
		e.Speaker, e.Condition = speakers.first(e.Speaker), conditions.first(e.Condition)
		if e.Path = strings.ReplaceAll(e.File, `\`, "/"); !filepath.IsAbs(e.Path) {
			e.Path = filepath.Join(filepath.Dir(path), e.Path)
		}
	}
	return entries, nil
}

// spellings make one label of those that differ only in letter case.
type spellings map[string]string

func (s spellings) first(label string) string {
	key := strings.ToLower(label)
	if s[key] == "" {
		s[key] = label
	}
	return s[key]
}

// A table is what a header says about the rows below it.
type table struct {
	separator string
	columns   []string
}

// parseHeader returns nil if line is not a header.
func parseHeader(line string) (*table, error) {
	for _, separator := range []string{"\t", ";", ","} {
		columns := split(strings.ToLower(line), separator)
		if !slices.Contains(columns, "file") || !slices.Contains(columns, "text") {
			continue
		}
		for _, name := range []string{"file", "text", "speaker", "condition", "command", "phones"} {
			if first := slices.Index(columns, name); slices.Contains(columns[first+1:], name) {
				return nil, fmt.Errorf("two columns are named %q", name)
			}
		}
		return &table{separator, columns}, nil
	}
	return nil, nil
}

// appendRow adds the entry on a line, unless the line is empty or repeats the header.
func (t *table) appendRow(entries []Entry, line string, number int) ([]Entry, error) {
	cells := split(line, t.separator)
	if len(cells) == 0 || slices.EqualFunc(cells, t.columns, strings.EqualFold) {
		return entries, nil
	}
	if err := t.checkCells(line, cells); err != nil {
		return nil, err
	}
	if !strings.Contains(line, t.separator) {
		return nil, fmt.Errorf("the row has one cell; separate its cells with %q, as in the header", t.separator)
	}
	cell := func(name string) string {
		if i := slices.Index(t.columns, name); i >= 0 && i < len(cells) {
			return cells[i]
		}
		return ""
	}
	e := Entry{
		File: cell("file"), Text: strings.Join(strings.Fields(cell("text")), " "), Speaker: cell("speaker"),
		Condition: cell("condition"), Phones: strings.Fields(cell("phones")), Line: number,
	}
	if e.File == "" {
		return nil, errors.New("the row names no file")
	}
	if command := cell("command"); strings.EqualFold(command, "null") {
		e.Command = json.RawMessage("null")
	} else if command != "" {
		if err := json.Unmarshal([]byte(command), &e.Command); err != nil {
			return nil, fmt.Errorf("the command is neither JSON nor null: %w", err)
		}
	}
	return append(entries, e), nil
}

func (t *table) checkCells(line string, cells []string) error {
	if strings.Count(line, `"`)%2 == 1 && slices.ContainsFunc(cells, func(cell string) bool { return strings.HasPrefix(cell, `"`) }) {
		return errors.New("a double quote is not closed; close it, or remove the line break from its cell")
	}
	if len(cells) > len(t.columns) {
		return fmt.Errorf("the row has %d cells and the header %d; put a cell that holds %q in double quotes",
			len(cells), len(t.columns), t.separator)
	}
	return nil
}

// split returns the trimmed cells of a line, without the empty ones at its end.
// A cell that is wholly in double quotes is unquoted; any other quote is text.
// encoding/csv cannot do this: given a transcript that begins with a quotation,
// it either fails or swallows the following rows.
func split(line, separator string) []string {
	var cells []string
	for more := true; more; {
		cell, rest, quoted := cutQuoted(strings.TrimLeft(line, " "), separator)
		if quoted {
			line, more = strings.CutPrefix(rest, separator)
		} else {
			cell, line, more = strings.Cut(line, separator)
		}
		cells = append(cells, strings.TrimSpace(cell))
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// cutQuoted takes a quoted cell off the front of line, if it has one.
func cutQuoted(line, separator string) (cell, rest string, ok bool) {
	if !strings.HasPrefix(line, `"`) {
		return "", "", false
	}
	for i := 1; i < len(line); i++ {
		switch {
		case strings.HasPrefix(line[i:], `""`):
			i++
		case line[i] == '"':
			rest = strings.TrimLeft(line[i+1:], " ")
			return strings.ReplaceAll(line[1:i], `""`, `"`), rest, rest == "" || strings.HasPrefix(rest, separator)
		}
	}
	return "", "", false
}
