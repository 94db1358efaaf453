package record

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"povel/internal/atomicfile"
	"povel/internal/audio"
	"povel/internal/manifest"
	"povel/internal/textfile"
)

const header = "file\tspeaker\tcondition\ttext\tcommand"

// A Folder holds recordings and their manifest, as seen by one speaker in one
// condition. Other programs may record into it at the same time.
type Folder struct {
	dir, speaker, condition string
	number                  int // of the last file tried
}

// NewFolder checks the labels, and touches no file. The condition may be empty.
func NewFolder(dir, speaker, condition string) (*Folder, error) {
	label := regexp.MustCompile(`^[\pL\pN][\pL\pM\pN ._-]{0,59}$`) // safe as a file name and in a spreadsheet
	for i, text := range []string{speaker, condition} {
		if !label.MatchString(text) && (i == 0 || text != "") {
			return nil, fmt.Errorf("%q cannot be a label: begin with a letter or digit, and use up to 60 of those, spaces and ._-", text)
		}
	}
	return &Folder{dir: dir, speaker: strings.TrimSpace(speaker), condition: strings.TrimSpace(condition)}, nil
}

// Manifest returns the path of the manifest.
func (f *Folder) Manifest() string { return filepath.Join(f.dir, "manifest.tsv") }

// Remaining returns the prompts that the speaker has yet to say, those that
// were skipped last, and how many recordings they have made.
func (f *Folder) Remaining(prompts []Prompt) (rest []Prompt, recorded int, err error) {
	s, err := f.read()
	if err != nil || len(s.lines) == 1 {
		return prompts, 0, err
	}
	entries, err := manifest.Read(f.Manifest())
	if err != nil {
		return nil, 0, err
	}
	said := map[string]bool{}
	for _, e := range entries {
		if strings.EqualFold(e.Speaker, f.speaker) && strings.EqualFold(e.Condition, f.condition) {
			said[key(e.Text)] = true
		}
	}
	skipped := 0
	for _, p := range prompts {
		if said[key(p.Text)] {
			recorded, skipped = recorded+1, len(rest)
		} else {
			rest = append(rest, p)
		}
	}
	return slices.Concat(rest[skipped:], rest[:skipped]), recorded, nil
}

// A sheet is a manifest as it stands, with any columns that the user has added or moved.
type sheet struct {
	lines     []string
	columns   []string
	separator string
}

func (f *Folder) read() (s sheet, err error) {
	err = textfile.ScanFile(f.Manifest(), func(_ int, line []byte) error {
		s.add(string(line))
		return nil
	})
	if s.lines == nil && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		s.add(header)
		return s, nil
	}
	for name := range strings.SplitSeq(header, "\t") {
		if err == nil && !slices.Contains(s.columns, name) {
			err = fmt.Errorf("%s: to take more recordings, it needs the columns %s", f.Manifest(), strings.ReplaceAll(header, "\t", ", "))
		}
	}
	return s, err
}

func (s *sheet) add(line string) {
	if strings.TrimSpace(line) != "" {
		s.lines = append(s.lines, line)
	}
	if s.columns == nil {
		s.columns, s.separator = manifest.Header(line, "file", "text")
	}
}

// row returns a line with the given cells, by their columns' names.
func (s *sheet) row(named map[string]string) (string, error) {
	var cells []string
	for _, name := range s.columns {
		cells = append(cells, named[name])
	}
	if s.separator == "\t" { // no cell holds a tab or begins with a quote, and the JSON stays readable
		return strings.Join(cells, "\t") + "\n", nil
	}
	var row strings.Builder
	w := csv.NewWriter(&row)
	w.Comma = rune(s.separator[0])
	err := w.WriteAll([][]string{cells})
	return row.String(), err
}

// create makes the speaker's folder. Voices are personal, so only their owner may look in.
func (f *Folder) create() error { return os.MkdirAll(filepath.Join(f.dir, f.speaker), 0o700) }

// add stores a recording, and then its row, so that no row ever lacks its file.
func (f *Folder) add(p Prompt, samples []float32) (file string, err error) {
	lock, err := os.Open(f.dir)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", fmt.Errorf("cannot lock %s: %w", f.dir, err)
	}
	s, err := f.read()
	if err != nil {
		return "", err
	}
	text := strings.Join(s.lines, "\n") + "\n"
	for taken := true; taken; {
		f.number++
		file = path.Join(f.speaker, fmt.Sprintf("%04d.wav", f.number))
		_, err := os.Lstat(filepath.Join(f.dir, file))
		taken = err == nil || strings.Contains(text, file)
	}
	label := []byte("null")
	if len(p.Commands) > 0 {
		if label, err = json.Marshal(p.Commands[0]); err != nil {
			return "", err
		}
	}
	row, err := s.row(map[string]string{"file": file, "speaker": f.speaker, "condition": f.condition, "text": p.Text, "command": string(label)})
	if err != nil {
		return "", err
	}
	if err := f.store(file, samples); err != nil {
		return "", err
	}
	return file, atomicfile.WriteString(f.Manifest(), text+row)
}

func (f *Folder) store(file string, samples []float32) error {
	return atomicfile.Write(filepath.Join(f.dir, file), func(w io.Writer) error { return audio.WriteWAV(w, samples, audio.Rate) })
}
