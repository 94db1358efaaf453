package wer

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"povel/internal/manifest"
	"povel/internal/textfile"
)

const maxMiB = 2048 // of a transcript

// ReadFile reads the transcript at path, or stdin if the path is "-".
// In the format Auto the file may also be a manifest, whose ids are its file names, or a table with the columns id and text.
func ReadFile(path string, stdin io.Reader, format Format, n *Normalizer) (*Transcript, error) {
	t := &Transcript{name: "standard input", normalizer: n, Labels: map[string]map[string]string{}}
	src := bufio.NewReader(stdin)
	if path != "-" {
		f, err := textfile.Open(path, maxMiB)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		if info, err := f.Stat(); err == nil {
			t.store.Grow(int(min(info.Size(), 64<<20)))
		}
		t.name = path
		src.Reset(f)
	}
	var err error
	switch head, _ := src.Peek(src.Size()); { // a failed read fails again below
	case format == Auto && manifest.Begins(head):
		err = t.readManifest(src)
	case format == Auto && manifest.HasHeader(head, "id", "text"):
		err = t.readTable(src)
	default:
		err = t.read(src, format)
	}
	if err != nil {
		return nil, err
	}
	return t, t.indexIDs()
}

func (t *Transcript) readManifest(src io.Reader) error {
	entries, err := manifest.Parse(src, t.name)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if err := t.addEntry(e); err != nil {
			return err
		}
	}
	return nil
}

func (t *Transcript) readTable(src io.Reader) error {
	return unnested(manifest.ScanRows(src, t.name, []string{"id", "text"}, func(row manifest.Row) error {
		if row.Text("id") == "" {
			return errors.New("the row has no id")
		}
		return t.addEntry(manifest.Entry{File: row.Text("id"), Text: row.Text("text"), Speaker: row.Text("speaker"), Condition: row.Text("condition"), Line: row.Line})
	}))
}

// unnested keeps an error that names its own line from being placed twice.
func unnested(err error) error {
	if located, ok := errors.AsType[*textfile.Error](errors.Unwrap(err)); ok {
		return located
	}
	return err
}

func (t *Transcript) addEntry(e manifest.Entry) error {
	id := e.ID()
	for _, label := range [][2]string{{"speaker", e.Speaker}, {"condition", e.Condition}} {
		if by, name := label[0], label[1]; name != "" {
			if t.Labels[by] == nil {
				t.Labels[by] = map[string]string{}
			}
			t.Labels[by][id] = name
		}
	}
	return t.add([]byte(id), []byte(e.Text), e.Line)
}

// Grouping returns the file's grouping by "speaker" or "condition". Where the file has
// no labels, the speaker is the id up to its first hyphen or underscore, as in sclite.
func (t *Transcript) Grouping(by string) (Grouping, error) {
	if labels := t.Labels[by]; labels != nil {
		return Grouping{by, func(id string) string { return labels[id] }}, nil
	}
	if by != "speaker" {
		return Grouping{}, fmt.Errorf("%s gives no %s; use a manifest with that column, or a file of labels", t.name, by)
	}
	return Grouping{by, func(id string) string { return id[:max(0, strings.IndexAny(id, "-_"))] }}, nil
}

// ReadLabels reads lines of "id label", such as Kaldi's utt2spk.
func ReadLabels(path string) (map[string]string, error) {
	labels := map[string]string{}
	err := textfile.ScanFile(path, func(_ int, line []byte) error {
		id, label := cutField(bytes.TrimSpace(line))
		if len(id) == 0 {
			return nil
		}
		if len(label) == 0 {
			return fmt.Errorf("%q has no label; write the id, a space and the label", id)
		}
		if old, repeated := labels[string(id)]; repeated && old != string(label) {
			return fmt.Errorf("%q already has the label %q", id, old)
		}
		labels[string(id)] = string(label)
		return nil
	})
	return labels, err
}
