// Package slovak holds the Slovak acoustic model for Julius: tied-state
// cross-word triphones over the phones that Povel's Slovak rules give, with sil
// and sp. docs/julius-models.md tells how it was trained and from what.
package slovak

import (
	"compress/gzip"
	"embed"
	"io"
	"path/filepath"

	"povel/internal/atomicfile"
)

// Options are the lines of a jconf, beside the files that Write leaves, that
// load the model and set the analysis that it was trained with.
const Options = "-h hmmdefs\n-hlist tiedlist\n-fbank 26 -lofreq 100 -hifreq 7600\n"

//go:embed hmmdefs.gz tiedlist.gz
var files embed.FS

// Write puts hmmdefs and tiedlist into the folder dir, which must exist.
func Write(dir string) error {
	for _, name := range []string{"hmmdefs", "tiedlist"} {
		if err := atomicfile.Write(filepath.Join(dir, name), func(w io.Writer) error { return unpack(w, name+".gz") }); err != nil {
			return err
		}
	}
	return nil
}

func unpack(w io.Writer, name string) error {
	f, err := files.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	r, err := gzip.NewReader(f)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, r) //nolint:gosec // the file is our own
	return err
}
