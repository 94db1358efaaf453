// Package watch makes dictionaries and lists live when they are dropped into a
// folder. A file that is refused leaves its last good version in use, and holds
// up no other file.
//
// It polls, which also sees a folder that is replaced, mounted or a link.
package watch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	interval    = 100 * time.Millisecond // a change is taken when it has lasted this long
	slowWriter  = 10                     // intervals before a file that stays open is reported
	maxFileSize = 16 << 20
)

// Files holds the contents of files by path.
type Files = map[string][]byte

// A Folder is one watched folder.
type Folder struct {
	dir   string
	good  Files
	taken listing
}

// A listing tells whether a folder has changed.
type listing map[string]stamp

type stamp struct {
	size, modified int64
	mode           fs.FileMode
	writing        bool // some program has it open to write
}

// Open reads a folder, which may be empty. Use says whether a set of files is good;
// those that it refuses go to report.
func Open(dir string, use func(Files) error, report func(error)) (*Folder, error) {
	f := &Folder{dir: dir, good: Files{}}
	now, err := f.list()
	if err != nil {
		return nil, err
	}
	f.take(now, use, report)
	return f, nil
}

// Files returns the last good files. Do not call it during Watch.
func (f *Folder) Files() Files { return f.good }

// Watch gives use the files after each change, until the context is done.
func (f *Folder) Watch(ctx context.Context, use func(Files) error, report func(error)) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	before, steady, missing := f.taken, 0, false
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		now, err := f.list()
		if err != nil && !missing {
			report(fmt.Errorf("%w; its last good files stay", err))
		}
		if steady++; !maps.Equal(now, before) {
			steady = 0
		}
		if before, missing = now, err != nil; missing {
			continue
		}
		if steady > 0 && !maps.Equal(now, f.taken) {
			f.take(now, use, report)
		}
		for path, s := range now {
			if s.writing && steady == slowWriter {
				report(fmt.Errorf("%s is still being written, and will be read when it is closed", path))
			}
		}
	}
}

func (f *Folder) list() (listing, error) {
	entries, err := os.ReadDir(f.dir)
	now := listing{}
	for _, e := range entries {
		name, path := strings.ToLower(e.Name()), filepath.Join(f.dir, e.Name())
		if name[0] == '.' || !slices.Contains([]string{".yaml", ".yml", ".txt"}, filepath.Ext(name)) {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			s := stamp{size: info.Size(), modified: info.ModTime().UnixNano(), mode: info.Mode()}
			s.writing = s != f.taken[path] && isBeingWritten(path)
			now[path] = s
		}
	}
	return now, err
}

// take tries all changes together, since one may need another, and then each alone.
func (f *Folder) take(now listing, use func(Files) error, report func(error)) {
	f.taken = now
	wanted := f.read(now, report)
	var changed []string
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(f.good)), slices.Sorted(maps.Keys(wanted))) {
		if !slices.Contains(changed, path) && !bytes.Equal(f.good[path], wanted[path]) {
			changed = append(changed, path)
		}
	}
	try := func(paths ...string) error {
		files := maps.Clone(f.good)
		for _, path := range paths {
			if files[path] = wanted[path]; wanted[path] == nil {
				delete(files, path)
			}
		}
		if err := use(files); err != nil {
			return fmt.Errorf("the change to %s is refused, and what was in use stays:\n%w", paths[0], err)
		}
		f.good = files
		return nil
	}
	if len(changed) == 0 || len(changed) > 1 && try(changed...) == nil {
		return
	}
	for {
		var faults []error
		left := slices.DeleteFunc(slices.Clone(changed), func(path string) bool {
			faults = append(faults, try(path))
			return faults[len(faults)-1] == nil
		})
		if len(left) == len(changed) {
			report(errors.Join(faults...))
		}
		if len(left) == len(changed) || len(left) == 0 {
			return
		}
		changed = left // one that came in may be what these need
	}
}

// read gives the last good version of a file that cannot be read now.
func (f *Folder) read(now listing, report func(error)) Files {
	files := Files{}
	for path, s := range now {
		if files[path] = f.good[path]; s.writing {
			continue
		}
		if data, err := readFile(path, s.size); err != nil {
			report(err)
		} else {
			files[path] = data
		}
	}
	return files
}

func readFile(path string, size int64) ([]byte, error) {
	if size > maxFileSize {
		return nil, fmt.Errorf("%s: a file here may be %d MiB at most", path, maxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	if err == nil && len(data) == 0 { // as a failed export leaves it
		err = fmt.Errorf("%s is empty, and what was in use stays; remove the file to drop that", path)
	}
	return data, err
}
