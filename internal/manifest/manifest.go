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
	"path/filepath"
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

// Read returns the rows of the manifest at path, of which there is at least one.
// It does not open the recordings.
func Read(path string) ([]Entry, error) {
	f, err := textfile.Open(path, textfile.MaxMiB)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Parse(f, path)
}

// Begins reports whether a file that begins with head is a manifest, or is meant
// as one and lacks the column text. Read as a text, its file names would pass for words.
func Begins(head []byte) bool {
	first, _, _ := bytes.Cut(head, []byte("\n"))
	return HasHeader(head, "file", "text") || bytes.ContainsAny(first, Separators) && !bytes.Contains(first, []byte(" ")) && HasHeader(first, "file")
}

// Parse is Read on the content of the file at path.
func Parse(r io.Reader, path string) (entries []Entry, err error) {
	speakers, conditions := spellings{}, spellings{}
	err = ScanRows(r, path, []string{"file", "text"}, func(row Row) (err error) {
		e := Entry{
			File: row.Text("file"), Text: strings.Join(strings.Fields(row.Text("text")), " "), Phones: strings.Fields(row.Text("phones")),
			Speaker: speakers.first(row.Text("speaker")), Condition: conditions.first(row.Text("condition")), Line: row.Line,
		}
		if e.File == "" {
			return errors.New("the row names no file")
		}
		if e.Path = strings.ReplaceAll(e.File, `\`, "/"); !filepath.IsAbs(e.Path) {
			e.Path = filepath.Join(filepath.Dir(path), e.Path)
		}
		e.Command, err = parseCommand(row.Text("command"))
		entries = append(entries, e)
		return err
	})
	if err != nil {
		return nil, err
	}
	return entries, nil
}

func parseCommand(cell string) (command json.RawMessage, err error) {
	if strings.EqualFold(cell, "null") {
		return json.RawMessage("null"), nil
	}
	if cell != "" {
		if err := json.Unmarshal([]byte(cell), &command); err != nil {
			return nil, fmt.Errorf("the command is neither JSON nor null: %w", err)
		}
	}
	return command, nil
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
