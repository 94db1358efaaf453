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
	lines, _, err := f.read()
	if err != nil || len(lines) == 1 {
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

// read returns the manifest's lines and what separates their cells. Rows are
// kept as they stand, with any columns that the user has added.
func (f *Folder) read() (lines []string, separator rune, err error) {
	err = textfile.ScanFile(f.Manifest(), func(_ int, line []byte) error {
		plain := strings.NewReplacer(`"`, "", " ", "").Replace(strings.ToLower(string(line)))
		for _, s := range "\t;," {
			if separator == 0 && strings.HasPrefix(plain+string(s), strings.ReplaceAll(header+"\t", "\t", string(s))) {
				separator = s
			}
		}
		if plain != "" {
			lines = append(lines, string(line))
		}
		return nil
	})
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && lines == nil:
		return []string{header}, '\t', nil
	case err == nil && separator == 0:
		err = fmt.Errorf("%s: to take more recordings, its columns must begin with %s", f.Manifest(), strings.ReplaceAll(header, "\t", ", "))
	}
	return lines, separator, err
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
	lines, separator, err := f.read()
	if err != nil {
		return "", err
	}
	text := strings.Join(lines, "\n") + "\n"
	for taken := true; taken; {
		f.number++
		file = path.Join(f.speaker, fmt.Sprintf("%04d.wav", f.number))
		_, err := os.Lstat(filepath.Join(f.dir, file))
		taken = err == nil || strings.Contains(text, file)
	}
	row, err := f.row(file, p, separator)
	if err == nil {
		err = f.store(file, samples)
	}
	if err != nil {
		return "", err
	}
	return file, atomicfile.Write(f.Manifest(), func(w io.Writer) error {
		_, err := io.WriteString(w, text+row)
		return err
	})
}

func (f *Folder) store(file string, samples []float32) error {
	return atomicfile.Write(filepath.Join(f.dir, file), func(w io.Writer) error { return audio.WriteWAV(w, samples, audio.Rate) })
}

func (f *Folder) row(file string, p Prompt, separator rune) (string, error) {
	label := []byte("null")
	if len(p.Commands) > 0 {
		var err error
		if label, err = json.Marshal(p.Commands[0]); err != nil {
			return "", err
		}
	}
	cells := []string{file, f.speaker, f.condition, p.Text, string(label)}
	if separator == '\t' { // no cell holds a tab or begins with a quote, and the JSON stays readable
		return strings.Join(cells, "\t") + "\n", nil
	}
	var row strings.Builder
	w := csv.NewWriter(&row)
	w.Comma = separator
	err := w.WriteAll([][]string{cells})
	return row.String(), err
}
