package juliusfile

import (
	"bytes"
	"fmt"
	"math"

	"povel/internal/rawfile"
	"povel/lm"
)

// A Bingram holds the models of a binary n-gram file (-d). One of them may be nil.
type Bingram struct {
	Forward *lm.Model // beside a backward model, a bigram for the first pass
	// Backward reads a sentence from its end: it starts after </s> and ends with <s>.
	Backward *lm.Model
}

// ReadBingram reads the binary n-gram at path.
func ReadBingram(path string) (*Bingram, error) { return read(path, rawfile.Model, parseBingram) }

// absent is the index that stands for none.
const absent = math.MaxUint32

// A level holds the n-grams of one order. Those with the same context stand together.
type level struct {
	size           int
	starts, counts []uint32 // by context
	words          []uint32
	logProbs       []float32
	backoffs       []float32 // by the context that an n-gram is for the next order
	contexts       []uint32  // that context; if nil, it is the n-gram's own index
}

type bingramReader struct {
	*rawfile.Cursor
	wordSize int
	backward bool
	swapped  bool // bigrams are stored second word first
	words    []string
	levels   []level
}

// parseBingram reads a binary n-gram of version 5, in either byte order and word size.
func parseBingram(data []byte, name string) (*Bingram, error) {
	r := bingramReader{Cursor: rawfile.NewCursor(data, name)}
	r.header()
	r.vocabulary()
	for i := range r.levels {
		r.level(&r.levels[i], i > 0)
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	forwardBackoffs := r.optionalFloats(len(r.levels[0].backoffs))
	forwardLogProbs := r.optionalFloats(r.levels[1].size)

	var b Bingram
	main := r.build(r.levels, r.swapped)
	if !r.backward {
		b.Forward = main
	} else if b.Backward = main; forwardBackoffs != nil && forwardLogProbs != nil {
		r.levels[0].backoffs, r.levels[1].logProbs = forwardBackoffs, forwardLogProbs
		b.Forward = r.build(r.levels[:2], !r.swapped)
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return &b, nil
}

func (r *bingramReader) header() {
	const size = 512
	magic, rest, _ := bytes.Cut(r.Bytes(size), []byte("\n"))
	switch string(magic) {
	case "julius_bingram_v5":
	case "julius_bingram_v3", "julius_bingram_v4":
		r.Failf("this bingram's version is from before Julius 4; convert it with mkbingram -d OLD NEW")
	default:
		r.Failf("this is not a Julius bingram; an ARPA file goes with -nlr or -nrl")
	}
	settings, _, _ := bytes.Cut(rest, []byte("\n"))
	r.BigEndian, r.wordSize = bytes.Contains(settings, []byte("byteorder=BE")), 2
	if bytes.Contains(settings, []byte("word=4byte")) {
		r.wordSize = 4
	}
	order := r.Int32()
	if order < 2 || order > lm.MaxOrder {
		r.Failf("the order %d is not from 2 to %d", order, lm.MaxOrder)
		order = 2
	}
	r.backward, r.swapped = r.Int32() == 1, r.Uint(1) != 0
	r.levels = make([]level, order)
	for i := range r.levels {
		r.levels[i].size = r.Count(4)
	}
}

func (r *bingramReader) vocabulary() {
	names := r.Bytes(r.Int32())
	if n := bytes.Count(names, []byte{0}); n != r.levels[0].size {
		r.Failf("there are %d words for %d unigrams", n, r.levels[0].size)
		return
	}
	for range r.levels[0].size {
		var word []byte
		word, names, _ = bytes.Cut(names, []byte{0})
		r.words = append(r.words, string(word))
	}
}

func (r *bingramReader) level(l *level, indexed bool) {
	split, compact := r.Uint(1) != 0, r.Uint(1) != 0
	indexSize, backoffs := r.Int32(), r.Int32()
	if indexed {
		if split {
			l.starts = r.splitIndex(indexSize)
		} else {
			l.starts = r.Uints(indexSize, 4)
		}
		l.counts, l.words = r.Uints(indexSize, r.wordSize), r.Uints(l.size, r.wordSize)
	}
	l.logProbs, l.backoffs = r.Floats(nil, l.size), r.optionalFloats(backoffs)
	if r.Int32() == 1 {
		if contexts := r.splitIndex(l.size); compact {
			l.contexts = contexts
		}
	}
}

// splitIndex reads n indexes of 24 bits: all their high bytes, then all their low halves.
func (r *bingramReader) splitIndex(n int) []uint32 {
	high, indexes := r.Bytes(n), r.Uints(n, 2)
	for i := range indexes {
		if indexes[i] |= uint32(high[i]) << 16; high[i] == math.MaxUint8 {
			indexes[i] = absent
		}
	}
	return indexes
}

func (r *bingramReader) optionalFloats(n int) []float32 {
	if r.Int32() != 1 {
		return nil
	}
	return r.Floats(nil, n)
}

// context returns the context that n-gram i is for the next order, and its back-off weight.
func (l *level) context(i int) (context uint32, backoff float32) {
	if context = uint32(i); l.contexts != nil {
		context = l.contexts[i]
	}
	if int64(context) < int64(len(l.backoffs)) {
		backoff = l.backoffs[context]
	}
	return context, backoff
}

func (r *bingramReader) build(levels []level, swapped bool) *lm.Model {
	if r.Err() != nil {
		return nil
	}
	w := treeWalk{builder: lm.NewBuilder(len(levels)), levels: levels, swapped: swapped, seen: make([]int, len(levels))}
	for i, word := range r.words {
		_, backoff := levels[0].context(i)
		w.builder.AddWord(word, levels[0].logProbs[i], backoff)
	}
	var err error
	for i := 0; i < len(r.words) && err == nil; i++ {
		err = w.addLonger([]lm.WordID{lm.WordID(i)}, i)
	}
	var m *lm.Model
	if err == nil {
		m, err = w.builder.Build()
	}
	if err != nil {
		r.Failf("%v", err)
	}
	return m
}

// A treeWalk passes the n-grams of a bingram to a builder.
type treeWalk struct {
	builder *lm.Builder
	levels  []level
	swapped bool
	seen    []int // by level, so that overlapping ranges cannot multiply the work
}

// addLonger adds every n-gram that begins with words, which is number index of its order.
func (w *treeWalk) addLonger(words []lm.WordID, index int) error {
	n := len(words)
	if n == len(w.levels) {
		return nil
	}
	l := &w.levels[n]
	context, _ := w.levels[n-1].context(index)
	if int64(context) >= int64(len(l.starts)) || l.starts[context] == absent {
		return nil
	}
	start, count := int64(l.starts[context]), int64(l.counts[context])
	if w.seen[n] += int(count); start+count > int64(l.size) || w.seen[n] > l.size {
		return fmt.Errorf("the index of the %d-grams is corrupt", n+1)
	}
	longer := append(make([]lm.WordID, 0, lm.MaxOrder), words...)[:n+1]
	for i := int(start); i < int(start+count); i++ {
		if int64(l.words[i]) >= int64(w.levels[0].size) {
			return fmt.Errorf("a %d-gram has a word that is not in the vocabulary", n+1)
		}
		if longer[n] = lm.WordID(l.words[i]); n == 1 && w.swapped {
			longer[0], longer[1] = longer[1], words[0]
		}
		_, backoff := l.context(i)
		w.builder.Add(longer, l.logProbs[i], backoff)
		if err := w.addLonger(longer, i); err != nil {
			return err
		}
	}
	return nil
}
