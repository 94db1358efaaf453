// Package archive reads a public data set, packed or unpacked.
package archive

import (
	"archive/tar"
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ulikunitz/xz"
)

const maxBytes = 256 << 20

// Read returns the files of a folder or a .tar.xz file by their base names. Of a
// folder it reads only those whose names have one of the suffixes.
func Read(place string, suffixes ...string) (map[string][]byte, error) {
	entries, err := os.ReadDir(place)
	if err != nil {
		return readArchive(place)
	}
	files := map[string][]byte{}
	for _, e := range entries {
		if name := e.Name(); slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) }) {
			if files[name], err = os.ReadFile(filepath.Join(place, name)); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func readArchive(name string) (map[string][]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	plain, err := xz.NewReader(bufio.NewReader(f))
	if err != nil {
		return nil, fmt.Errorf("%s: neither a folder nor a .tar.xz file", name)
	}
	files := map[string][]byte{}
	archive := tar.NewReader(io.LimitReader(plain, maxBytes))
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err == nil {
			files[path.Base(header.Name)], err = io.ReadAll(archive)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: damaged, or over %d MB unpacked: %w", name, maxBytes>>20, err)
		}
	}
}
