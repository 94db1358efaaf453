package dictionaries

import (
	"bytes"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"povel/internal/textfile"
)

// The limits of the added dictionaries, in bytes.
const (
	maxFileSize  = 1 << 20
	maxTotalSize = 2 << 20
)

//go:embed *.yaml
var stock embed.FS

// Load reads the stock dictionaries and those at paths, each a file or a folder
// of .yaml files. A file replaces the stock one that has its device's name, or,
// if neither has a device, its file name. The error lists every fault found.
func Load(paths ...string) (*Set, error) { return LoadWith(nil, paths...) }

// LoadWith is Load with the .yaml files among files, which holds contents by path, added last.
func LoadWith(files map[string][]byte, paths ...string) (*Set, error) {
	names, err := fs.Glob(stock, "*.yaml")
	if err != nil {
		return nil, err
	}
	set := &Set{Prompts: map[string]string{}}
	var found faults
	for _, name := range names {
		data, err := stock.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file := decode("dictionaries/"+name, data, &found)
		file.Stock = true
		set.Files = append(set.Files, file)
		for _, p := range file.prompts {
			set.Prompts[p.name] = p.text
		}
	}
	own, err := expand(paths)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if hasExtension(path, ".yaml", ".yml") && !slices.Contains(own, path) {
			own = append(own, path)
		}
	}
	total := 0
	for _, path := range own {
		data, err := readText(path, files)
		if err != nil {
			found = append(found, err)
			continue
		}
		if total += len(data); total > maxTotalSize {
			return nil, Pos{path, 1}.Errorf("the added dictionaries may be %d MiB in all", maxTotalSize>>20)
		}
		set.add(decode(path, data, &found), &found)
	}
	if len(found) == 0 {
		set.chooseLanguage(&found)
		set.resolve(&found)
	}
	if len(found) > 0 {
		return nil, found.err()
	}
	return set, nil
}

func (s *Set) add(file *File, found *faults) {
	for _, p := range file.prompts {
		if s.Prompts[p.name] == "" {
			found.add(p.Pos, "there is no prompt %q; dictionaries/prompts.yaml has them all", p.name)
		}
		s.Prompts[p.name] = p.text
	}
	i := slices.IndexFunc(s.Files, func(old *File) bool {
		return old.Device == file.Device &&
			(file.Device != "" || old.Stock && filepath.Base(old.Path) == filepath.Base(file.Path))
	})
	switch {
	case i < 0:
		s.Files = append(s.Files, file)
	case s.Files[i].Stock:
		s.Files[i] = file
	default:
		found.add(file.Pos, "device %q is already defined at %s", file.Device, s.Files[i].Pos)
	}
}

// expand replaces each folder by the dictionaries in it.
func expand(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		inside := []string{filepath.Clean(path)}
		if info.IsDir() {
			if inside, err = filesIn(path, ".yaml", ".yml"); err != nil {
				return nil, err
			}
			if len(inside) == 0 {
				return nil, fmt.Errorf("%s holds no .yaml file", path)
			}
		}
		for _, file := range inside {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

// filesIn lists the files with one of the extensions, leaving out the hidden
// ones that editors and macOS put beside them.
func filesIn(dir string, extensions ...string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var files []string
	for _, e := range entries {
		if !e.IsDir() && e.Name()[0] != '.' && hasExtension(e.Name(), extensions...) {
			files = append(files, filepath.Join(dir, e.Name()))
		}
	}
	return files, err
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// scan calls each for the lines of a file, which files may hold, as long as they fit in limit bytes.
func scan(path string, files map[string][]byte, what string, limit int, each func(number int, line []byte) error) error {
	var r io.Reader = bytes.NewReader(files[path])
	if _, held := files[path]; !held {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()
		r = f
	}
	size := 0
	return textfile.Scan(r, path, func(number int, line []byte) error {
		if size += len(line) + 1; size > limit {
			return fmt.Errorf("%s may be %d MiB at most", what, limit>>20)
		}
		return each(number, line)
	})
}

func readText(path string, files map[string][]byte) (text []byte, err error) {
	err = scan(path, files, "a dictionary", maxFileSize, func(_ int, line []byte) error {
		text = append(append(text, line...), '\n')
		return nil
	})
	// Text that is copied from a web page has no-break spaces, which YAML takes for letters.
	return bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" ")), err
}
