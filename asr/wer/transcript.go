package wer

import (
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"povel/internal/textfile"
)

// A Format is a way to write transcripts, one utterance a line.
type Format string

// The formats.
const (
	Auto  Format = "auto"  // IDs or TRN, whichever most of the first lines look like
	IDs   Format = "ids"   // id words…
	TRN   Format = "trn"   // words… (id)
	Lines Format = "lines" // words…, paired by line number
)

// maxWords is the length of the longest utterance that is accepted: about a day of speech.
const maxWords = 250_000

// A Transcript is the normalised texts of some utterances, each with its own id.
type Transcript struct {
	Labels map[string]map[string]string // by "speaker" or "condition", then by id

	name       string
	normalizer *Normalizer
	scratch    []byte

	// These hold no pointers for the garbage collector to follow, which halves the time of a large job.
	store      strings.Builder // every id and text, end to end
	utterances []utterance
	seed       maphash.Seed
	index      []int32 // a hash table of the ids: an utterance's place plus one, or 0
}

type utterance struct {
	start                      int // in the store
	idLength, textLength, line int32
}

func (t *Transcript) id(u utterance) string { return t.store.String()[u.start:][:u.idLength] }

func (t *Transcript) text(u utterance) string {
	return t.store.String()[u.start+int(u.idLength):][:u.textLength]
}

// add adds an utterance that stands at a line of the transcript's file. The text is valid and in NFC.
func (t *Transcript) add(id, text []byte, line int) error {
	t.scratch = t.normalizer.appendText(append(t.scratch[:0], id...), text)
	if len(t.scratch) > maxWords && bytes.Count(t.scratch[len(id):], []byte(" ")) >= maxWords {
		return textfile.Errorf(t.name, line, "the utterance has more than %d words; cut it into parts", maxWords)
	}
	if n := len(t.utterances); n == cap(t.utterances) {
		t.utterances = slices.Grow(t.utterances, 3*n) // append's own steps copy too often
	}
	t.utterances = append(t.utterances, utterance{t.store.Len(), int32(len(id)), int32(len(t.scratch) - len(id)), int32(line)})
	t.store.Write(t.scratch)
	return nil
}

// indexIDs fills the index, once every utterance has been added.
func (t *Transcript) indexIDs() error {
	t.seed, t.index = maphash.MakeSeed(), make([]int32, 4<<bits.Len(uint(len(t.utterances))))
	for i, u := range t.utterances {
		slot := t.slot(t.id(u))
		if *slot != 0 {
			return textfile.Errorf(t.name, int(u.line), "the id %q is already on line %d; if the lines have no ids, use the format %q",
				t.id(u), t.utterances[*slot-1].line, Lines)
		}
		*slot = int32(i + 1)
	}
	return nil
}

// slot returns where id is in the index, or else where it belongs.
func (t *Transcript) slot(id string) *int32 {
	for h := maphash.String(t.seed, id); ; h++ {
		if slot := &t.index[h&uint64(len(t.index)-1)]; *slot == 0 || t.id(t.utterances[*slot-1]) == id {
			return slot
		}
	}
}

// read adds the utterances in r.
func (t *Transcript) read(r io.Reader, format Format) error {
	const sample = 50 // lines that Auto looks at
	var first [][]byte
	settle := func() error {
		format = guessFormat(first)
		for i, line := range first {
			if err := t.addLine(line, i+1, format); err != nil {
				return err
			}
		}
		return nil
	}
	err := textfile.Scan(r, t.name, func(number int, line []byte) error {
		if format != Auto {
			return t.addLine(line, number, format)
		}
		if first = append(first, bytes.Clone(line)); len(first) == sample {
			return settle()
		}
		return nil
	})
	if err == nil && format == Auto {
		return settle()
	}
	if located, ok := errors.AsType[*textfile.Error](errors.Unwrap(err)); ok {
		return located // it names its own line
	}
	return err
}

func guessFormat(lines [][]byte) Format {
	votes := 0
	for _, line := range lines {
		line = bytes.TrimSpace(line)
		if _, _, ok := cutTRN(line); ok {
			votes++
		} else if !isBlank(line) {
			votes--
		}
	}
	if votes > 0 {
		return TRN
	}
	return IDs
}

// isBlank reports whether a trimmed line is empty or is one of sclite's comments.
func isBlank(line []byte) bool { return len(line) == 0 || bytes.HasPrefix(line, []byte(";;")) }

func (t *Transcript) addLine(line []byte, number int, format Format) error {
	line = bytes.TrimSpace(line)
	switch {
	case format == Lines:
		return t.add(strconv.AppendInt(nil, int64(number), 10), line, number)
	case isBlank(line):
		return nil
	case format == IDs:
		id, text := cutField(line)
		return t.add(id, text, number)
	}
	id, text, ok := cutTRN(line)
	if !ok {
		return textfile.Errorf(t.name, number, "the line does not end in (id), as a line of a trn file must")
	}
	if bytes.IndexByte(text, '{') >= 0 && bytes.IndexByte(text, '/') >= 0 {
		return textfile.Errorf(t.name, number, "alternatives such as { a / b } are not supported; keep one")
	}
	return t.add(id, text, number)
}

// cutField splits a line at its first space, tab or no-break space.
func cutField(line []byte) (field, rest []byte) {
	for i, b := range line {
		if b <= ' ' || b == 0xc2 && bytes.HasPrefix(line[i:], []byte("\u00a0")) {
			return line[:i], bytes.TrimSpace(line[i:])
		}
	}
	return line, nil
}

// cutTRN splits a line of a trn file. A score after the id, as PocketSphinx writes, is dropped.
func cutTRN(line []byte) (id, text []byte, ok bool) {
	open := bytes.LastIndexByte(line, '(')
	if open < 0 || line[len(line)-1] != ')' {
		return nil, nil, false
	}
	id, _ = cutField(bytes.TrimSpace(line[open+1 : len(line)-1]))
	return id, line[:open], len(id) > 0
}

// A Pair is one utterance's reference and hypothesis, both normalised.
type Pair struct{ ID, Ref, Hyp string }

// Match pairs each utterance of ref with the one in hyp that has its id.
// It also returns the ids that hyp lacks, whose Hyp is empty, and those that only hyp has.
func Match(ref, hyp *Transcript) (pairs []Pair, missing, extra []string) {
	pairs = make([]Pair, len(ref.utterances))
	used := make([]bool, len(hyp.utterances))
	for i, u := range ref.utterances {
		pairs[i] = Pair{ID: ref.id(u), Ref: ref.text(u)}
		place := i
		if i >= len(hyp.utterances) || hyp.id(hyp.utterances[i]) != ref.id(u) {
			place = int(*hyp.slot(ref.id(u))) - 1
		}
		if place >= 0 {
			pairs[i].Hyp, used[place] = hyp.text(hyp.utterances[place]), true
		} else {
			missing = append(missing, ref.id(u))
		}
	}
	for i, u := range hyp.utterances {
		if !used[i] {
			extra = append(extra, hyp.id(u))
		}
	}
	return pairs, missing, extra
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
