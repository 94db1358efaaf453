package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"povel/grammars"
	"povel/internal/manifest"
	"povel/internal/textfile"
)

// A Set is the entries of a manifest with their command labels.
type Set struct {
	Entries []manifest.Entry

	path   string
	labels [][]grammars.Command // for each entry; empty for null or no label
}

// ReadSet reads the manifest at path.
func ReadSet(path string) (*Set, error) {
	entries, err := manifest.Read(path)
	if err != nil {
		return nil, err
	}
	s := &Set{Entries: entries, path: path, labels: make([][]grammars.Command, len(entries))}
	for i, e := range entries {
		if s.labels[i], err = parseLabel(e.Command); err != nil {
			return nil, s.Fault(i, err)
		}
	}
	return s, nil
}

// Fault places err at the manifest's line for entry i.
func (s *Set) Fault(i int, err error) error {
	return &textfile.Error{File: s.path, Line: s.Entries[i].Line, Err: err}
}

// parseLabel reads null, a command, or a list of commands.
func parseLabel(label json.RawMessage) ([]grammars.Command, error) {
	if label == nil {
		return nil, nil
	}
	if label[0] == '{' {
		label = slices.Concat([]byte("["), label, []byte("]"))
	}
	decoder := json.NewDecoder(bytes.NewReader(label))
	decoder.DisallowUnknownFields()
	var commands []grammars.Command
	if decoder.Decode(&commands) != nil || slices.ContainsFunc(commands, malformed) {
		return nil, errors.New(`a command is null, {"device": …, "action": …, "slots": {…}} or a list of those; a slot is a string or a number`)
	}
	return commands, nil
}

func malformed(c grammars.Command) bool {
	for _, value := range c.Slots {
		switch value.(type) {
		case string, float64:
		default:
			return true
		}
	}
	return c.Device == "" || c.Action == ""
}

// Label returns the commands that entry i should give.
func (s *Set) Label(i int) []grammars.Command { return s.labels[i] }
