package dictionaries

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// The limits of a run-time list.
const (
	maxListEntries = 100_000
	maxListSize    = 16 << 20 // bytes
)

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
		seen[sameEntry(e.Text)] = true
	}
	for i, text := range entries {
		if key := sameEntry(text); !seen[key] {
			seen[key] = true
			l[name] = append(l[name], ListEntry{Pos{"list " + name, i + 1}, text})
		}
	}
}

// sameEntry returns what entries share that differ only in letter case or spacing.
func sameEntry(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

// LoadLists reads NAME.txt for each list that a slot of the set names: from
// files, which holds contents by path, or else from dir, unless that is "".
// Then it adds entries. A list may be absent from dir, but not all of them.
// The warnings name the files and lists that are likely not as they were meant.
func (s *Set) LoadLists(dir string, files map[string][]byte, entries map[string][]string) (lists Lists, warnings []error, err error) {
	paths, warnings, err := s.listPaths(dir, files)
	if err != nil {
		return nil, nil, err
	}
	lists = Lists{}
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		if lists[name], err = readList(paths[name], files); err != nil {
			return nil, nil, err
		}
		if i := slices.IndexFunc(lists[name], func(e ListEntry) bool { return strings.ContainsAny(e.Text, ";\t") }); i >= 0 {
			warnings = append(warnings, lists[name][i].Errorf("the line has several columns, and is taken whole as one entry; save the column of names alone"))
		} else if len(lists[name]) == 0 {
			warnings = append(warnings, fmt.Errorf("%s has no entries", paths[name]))
		}
	}
	for name, more := range entries {
		lists.Add(name, more...)
	}
	for _, f := range s.Files {
		for _, slot := range f.Slots {
			if _, given := lists[slot.List]; slot.Type == List && !f.Stock && !given {
				lists[slot.List] = nil // one warning for each list
				warnings = append(warnings, slot.Errorf("slot %q can take no value: there is no %s.txt among the lists", slot.Name, slot.List))
			}
		}
	}
	return lists, warnings, nil
}

// listPaths returns the file of each list that has one, and a warning for each file that looks like a list and is none.
func (s *Set) listPaths(dir string, files map[string][]byte) (paths map[string]string, unused []error, err error) {
	wanted := s.listFiles()
	names := strings.Join(slices.Sorted(maps.Keys(wanted)), ", ")
	paths = map[string]string{}
	take := func(candidates []string) (others []string) {
		for _, path := range candidates {
			if name, ok := wanted[strings.ToLower(filepath.Base(path))]; ok {
				paths[name] = path
			} else {
				others = append(others, path)
			}
		}
		return others
	}
	var others []string
	if dir != "" {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return nil, nil, fmt.Errorf("%s is a file; name the folder that holds %s", dir, names)
		}
		inside, err := filesIn(dir, ".txt", ".csv", ".tsv", ".vcf", ".xlsx")
		if err != nil {
			return nil, nil, err
		}
		if others = take(inside); len(paths) == 0 {
			return nil, nil, fmt.Errorf("%s holds none of %s", dir, names)
		}
		if len(paths) == len(wanted) { // nothing is missing, so none of them is a misnamed list
			others = nil
		}
	}
	held := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(path string) bool { return !hasExtension(path, ".txt") })
	for _, path := range append(others, take(held)...) {
		unused = append(unused, fmt.Errorf("%s is not used; the lists are %s", path, names))
	}
	return paths, unused, nil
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

// ReadList reads a file of one entry a line, leaving out empty and repeated lines.
func ReadList(path string) ([]ListEntry, error) { return readList(path, nil) }

func readList(path string, files map[string][]byte) ([]ListEntry, error) {
	var entries []ListEntry
	seen := map[string]bool{}
	err := scan(path, files, "a list", maxListSize, func(number int, line []byte) error {
		text := cell(string(line))
		key := sameEntry(text)
		switch {
		case text == "" || seen[key] || number == 1 && text == "sep=":
		case strings.EqualFold(text, "BEGIN:VCARD"):
			return errors.New("this is a vCard; a list has one name a line")
		case len(entries) == maxListEntries:
			return fmt.Errorf("a list may have %d entries at most", maxListEntries)
		default:
			seen[key] = true
			entries = append(entries, ListEntry{Pos{path, number}, text})
		}
		return nil
	})
	return entries, err
}

// cell takes off what a spreadsheet writes around the one filled cell of a row: separators and quotes.
func cell(line string) string {
	text := strings.TrimFunc(line, func(r rune) bool { return r == ';' || r == ',' || unicode.IsSpace(r) })
	if len(text) < 2 || text[0] != '"' || text[len(text)-1] != '"' {
		return text
	}
	inside := text[1 : len(text)-1]
	if strings.Contains(strings.ReplaceAll(inside, `""`, ""), `"`) {
		return text
	}
	return strings.TrimSpace(strings.ReplaceAll(inside, `""`, `"`))
}
