package dictionaries

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"povel/internal/textfile"
)

// MaxListEntries is the most lines that a run-time list may have.
const MaxListEntries = 100_000

// A ListEntry is one line of a run-time list.
type ListEntry struct {
	Pos
	Text string
}

// Lists holds run-time lists by name.
type Lists map[string][]ListEntry

// Add appends those of the entries that the list lacks.
func (l Lists) Add(name string, entries ...string) {
	seen := map[string]bool{}
	for _, e := range l[name] {
		seen[e.Text] = true
	}
	for i, text := range entries {
		if !seen[text] {
			seen[text] = true
			l[name] = append(l[name], ListEntry{Pos{"list " + name, i + 1}, text})
		}
	}
}

// LoadLists reads NAME.txt from dir for each list that a slot of the set
// names. A list may be absent, but not all of them.
func (s *Set) LoadLists(dir string) (Lists, error) {
	wanted := s.listFiles()
	paths, err := filesIn(dir, ".txt")
	if err != nil {
		return nil, err
	}
	lists := Lists{}
	for _, path := range paths {
		if name, ok := wanted[strings.ToLower(filepath.Base(path))]; ok {
			entries, err := ReadList(path)
			if err != nil {
				return nil, err
			}
			lists[name] = append(lists[name], entries...)
		}
	}
	if len(lists) == 0 {
		return nil, fmt.Errorf("%s holds none of %s", dir, strings.Join(slices.Sorted(maps.Keys(wanted)), ", "))
	}
	return lists, nil
}

// listFiles returns the lists that slots name, by the file name of each.
func (s *Set) listFiles() map[string]string {
	wanted := map[string]string{}
	for _, f := range s.Files {
		for _, slot := range f.Slots {
			if slot.Type == List {
				wanted[strings.ToLower(slot.List)+".txt"] = slot.List
			}
		}
	}
	return wanted
}

// ReplaceLists puts each .txt file among files, which holds contents by path, in
// place of the list of its name. It warns of a file that no slot names.
func (s *Set) ReplaceLists(lists Lists, files map[string][]byte) (warnings []error, err error) {
	wanted := s.listFiles()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if name, ok := wanted[strings.ToLower(filepath.Base(path))]; ok {
			if lists[name], err = readList(path, files); err != nil {
				return nil, err
			}
		} else if hasExtension(path, ".txt") {
			warnings = append(warnings, fmt.Errorf("%s is not used; the lists are %s", path, strings.Join(slices.Sorted(maps.Keys(wanted)), ", ")))
		}
	}
	return warnings, nil
}

// ReadList reads a file of one entry a line, leaving out empty and repeated lines.
func ReadList(path string) ([]ListEntry, error) { return readList(path, nil) }

func readList(path string, files map[string][]byte) ([]ListEntry, error) {
	f, err := open(path, files)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var entries []ListEntry
	seen := map[string]bool{}
	err = textfile.Scan(f, path, func(number int, line []byte) error {
		text := strings.TrimSpace(string(line))
		key := strings.Join(strings.Fields(text), " ")
		if text == "" || seen[key] {
			return nil
		}
		if len(entries) == MaxListEntries {
			return fmt.Errorf("a list may have %d entries at most", MaxListEntries)
		}
		seen[key] = true
		entries = append(entries, ListEntry{Pos{path, number}, text})
		return nil
	})
	return entries, err
}
