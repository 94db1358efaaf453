package watch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

// What a folder may hold.
const (
	maxFileSize   = 16 << 20
	maxFolderSize = 64 << 20
	maxFiles      = 2000
)

// sector divides every size at which a buffer, a full disk or a power cut ends a file.
const sector = 512

var errChanged = errors.New("the file changed while it was read")

// readFile reads a file that should be as it was listed. Good is its version in use, if any.
func readFile(path string, listed stamp, good []byte) ([]byte, error) {
	if listed.size > maxFileSize {
		return nil, fmt.Errorf("%s: a file here may be %d MiB at most", path, maxFileSize>>20)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data := make([]byte, listed.size)
	_, err = io.ReadFull(f, data)
	switch info, failed := f.Stat(); {
	case failed == nil && stampOf(info) != listed:
		return nil, errChanged
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(data) == 0: // as a failed export leaves it
		return nil, fmt.Errorf("%s is empty, and what was in use stays; remove the file to drop that", path)
	case looksCut(data, good):
		return nil, fmt.Errorf("%s is refused, since it seems to be cut off; if it is whole, add two empty lines at its end", path)
	}
	return data, nil
}

// looksCut tells a file whose writer died. The part may well parse: as a
// call without its read-back, or as the name of another contact.
func looksCut(data, good []byte) bool {
	const lineEnds = "\n\r\x00" // the last is UTF-16's
	endsLine := bytes.ContainsAny(data[len(data)-1:], lineEnds)
	rest, isPrefix := bytes.CutPrefix(good, data)
	switch {
	case !endsLine && len(data)%sector == 0:
		return true
	case !isPrefix || len(bytes.TrimSpace(rest)) == 0:
		return false
	case !endsLine && !bytes.ContainsAny(rest[:1], lineEnds):
		return true
	}
	// Whole entries or actions may have been deleted, but not the last lines of an action.
	return firstIndent(bytes.SplitAfter(rest, []byte("\n")), 0) > firstIndent(bytes.SplitAfter(good, []byte("\n")), 1)
}

// firstIndent returns the first indentation of at least so many spaces, comments aside.
func firstIndent(lines [][]byte, least int) int {
	for _, line := range lines {
		text := bytes.TrimLeft(line, " ")
		if n := len(line) - len(text); n >= least && len(bytes.TrimSpace(text)) > 0 && text[0] != '#' {
			return n
		}
	}
	return 0
}
