package wer

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"

	"povel/internal/textfile"
)

// The longest utterance that is accepted: about a day of speech.
const maxWords, maxBytes = 250_000, 4 << 20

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
	if words := t.scratch[len(id):]; len(words) > maxBytes || len(words) > maxWords && bytes.Count(words, []byte(" ")) >= maxWords {
		return textfile.Errorf(t.name, line, "the utterance has more than %d words or %d MiB; cut it into parts", maxWords, maxBytes>>20)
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
