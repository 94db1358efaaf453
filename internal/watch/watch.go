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
	interval   = 100 * time.Millisecond // a change is taken when it has lasted this long
	slowWriter = 10                     // intervals before a file that stays open is reported
)

// Files holds the contents of files by path.
type Files = map[string][]byte

// A Folder is one watched folder.
type Folder struct {
	dir   string
	good  Files
	taken listing

	writers *writers
}

// A listing tells whether a folder has changed.
type listing map[string]stamp

type stamp struct {
	size, modified int64
	mode           fs.FileMode
	writing        bool // some program has it open to write
}

func stampOf(info fs.FileInfo) stamp {
	return stamp{size: info.Size(), modified: info.ModTime().UnixNano(), mode: info.Mode()}
}

// Open reads a folder, which may be empty. Use says whether a set of files is good;
// those that it refuses go to report.
func Open(dir string, use func(Files) error, report func(error)) (*Folder, error) {
	f := &Folder{dir: dir, good: Files{}, writers: newWriters()}
	now, err := f.list()
	if err != nil {
		f.writers.close()
		return nil, err
	}
	f.take(now, use, report)
	return f, nil
}

// Files returns the last good files. Do not call it during Watch.
func (f *Folder) Files() Files { return f.good }

// Watch gives use the files after each change, until the context is done. Call it once.
func (f *Folder) Watch(ctx context.Context, use func(Files) error, report func(error)) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	defer f.writers.close()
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
	f.writers.update(f.dir)
	entries, err := os.ReadDir(f.dir)
	now, total := listing{}, int64(0)
	for _, e := range entries {
		name, path := strings.ToLower(e.Name()), filepath.Join(f.dir, e.Name())
		if name[0] == '.' || !slices.Contains([]string{".yaml", ".yml", ".txt"}, filepath.Ext(name)) {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			s := stampOf(info)
			s.writing = s != f.taken[path] && f.writers.has(path)
			if now[path] = s; s.size <= maxFileSize {
				total += s.size
			}
		}
		if len(now) > maxFiles || total > maxFolderSize {
			return nil, fmt.Errorf("%s: a watched folder may hold %d files and %d MiB at most", f.dir, maxFiles, maxFolderSize>>20)
		}
	}
	return now, err
}

// take tries all changes together, since one may need another; then those that
// the error does not name, since each try takes long; and then each alone.
func (f *Folder) take(now listing, use func(Files) error, report func(error)) {
	f.taken = now
	wanted := f.read(now, report)
	try := func(paths ...string) error {
		files := maps.Clone(f.good)
		for _, path := range paths {
			if files[path] = wanted[path]; wanted[path] == nil {
				delete(files, path)
			}
		}
		err := use(files)
		if err == nil {
			f.good = files
		}
		return err
	}
	if changed := f.changed(wanted); len(changed) > 1 {
		if err := try(changed...); err != nil {
			text := err.Error()
			others := slices.DeleteFunc(slices.Clone(changed), func(path string) bool { return strings.Contains(text, path+":") })
			if len(others) > 1 && len(others) < len(changed) {
				_ = try(others...) // what fails is tried again below
			}
		}
	}
	for changed := f.changed(wanted); len(changed) > 0; changed = f.changed(wanted) { // one that came in may be what the rest need
		var faults []error
		for _, path := range changed {
			if err := try(path); err != nil {
				faults = append(faults, fmt.Errorf("the change to %s is refused, and what was in use stays:\n%w", path, err))
			}
		}
		if len(faults) == len(changed) {
			report(errors.Join(faults...))
			return
		}
	}
}

// changed lists the files that are added, changed or gone.
func (f *Folder) changed(wanted Files) []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(f.good)), maps.Keys(wanted))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return bytes.Equal(f.good[path], wanted[path]) })
}

// read gives the last good version of a file that cannot be read now.
func (f *Folder) read(now listing, report func(error)) Files {
	files := Files{}
	for path, s := range now {
		if files[path] = f.good[path]; s.writing {
			continue
		}
		if data, err := readFile(path, s, f.good[path]); err == nil {
			files[path] = data
		} else if !errors.Is(err, errChanged) { // which the next listing sees
			report(err)
		}
	}
	return files
}
