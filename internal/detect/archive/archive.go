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

	"povel/internal/rawfile"
)

// maxBytes is three times the larger of the two sets, unpacked.
const maxBytes = 128 << 20

var errTooLarge = fmt.Errorf("the files hold more than %d MiB", maxBytes>>20)

// Read returns, by their base names, the files of a folder or a .tar.xz file that have one of the suffixes.
func Read(place string, suffixes ...string) (map[string][]byte, error) {
	wanted := func(name string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	}
	entries, err := os.ReadDir(place)
	if err != nil {
		return readArchive(place, wanted)
	}
	files, size := map[string][]byte{}, 0
	for _, e := range entries {
		if name := e.Name(); wanted(name) {
			if files[name], err = rawfile.Read(filepath.Join(place, name), maxBytes); err != nil {
				return nil, err
			}
			if size += len(files[name]); size > maxBytes {
				return nil, fmt.Errorf("%s: %w", place, errTooLarge)
			}
		}
	}
	return files, nil
}

func readArchive(name string, wanted func(string) bool) (map[string][]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	plain, err := xz.NewReader(bufio.NewReader(f))
	if err != nil {
		return nil, fmt.Errorf("%s: neither a folder nor a .tar.xz file", name)
	}
	files, room := map[string][]byte{}, int64(maxBytes)
	archive := tar.NewReader(io.LimitReader(plain, 2*maxBytes))
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return files, nil
		case err == nil && header.Size > room:
			return nil, fmt.Errorf("%s: %w", name, errTooLarge)
		case err == nil && wanted(header.Name):
			files[path.Base(header.Name)], err = io.ReadAll(archive)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: damaged: %w", name, err)
		}
		room -= header.Size
	}
}
