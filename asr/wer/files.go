package wer

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"povel/internal/manifest"
)

// ReadFile reads the transcript at path, or stdin if the path is "-".
// In the format Auto the file may also be a manifest, whose ids are its file names.
func ReadFile(path string, stdin io.Reader, format Format, n *Normalizer) (*Transcript, error) {
	t := &Transcript{name: "standard input", normalizer: n, Labels: map[string]map[string]string{}}
	src := bufio.NewReader(stdin)
	if path != "-" {
		f, err := os.Open(path)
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
	if head, _ := src.Peek(src.Size()); format == Auto && manifest.HasHeader(head) { // a failed read fails again below
		err = t.readManifest(src)
	} else {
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
		if err := t.add([]byte(e.ID()), []byte(e.Text), e.Line); err != nil {
			return err
		}
		for by, label := range map[string]string{"speaker": e.Speaker, "condition": e.Condition} {
			if label == "" {
				continue
			}
			if t.Labels[by] == nil {
				t.Labels[by] = map[string]string{}
			}
			t.Labels[by][e.ID()] = label
		}
	}
	return nil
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
