package lm

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"strings"
)

const noWord WordID = math.MaxUint32

// A vocabulary numbers words. It is a hash table that holds short words within
// its slots, so that most look-ups touch one cache line, and it has no pointers
// for the collector to follow.
type vocabulary struct {
	texts  strings.Builder // every word, followed by a space
	starts []int           // word i begins at starts[i]
	slots  []slot          // a power of two long, at most two thirds full
	shift  uint8
	seed   maphash.Seed
	factor uint64
}

// A slot holds the key of a word and its id. A word of up to inlineBytes is its
// own key, with its length in the top byte of tail; a longer one has its hash
// in head. An empty slot has no tail.
type slot struct {
	head uint64
	tail uint32
	id   WordID
}

const (
	inlineBytes = 11
	hashedTail  = math.MaxUint32
	goldenRatio = 0x9e3779b97f4a7c15 // multiplying by it spreads bits well
)

func newVocabulary() *vocabulary {
	v := &vocabulary{starts: []int{0}, seed: maphash.MakeSeed()}
	v.factor = maphash.String(v.seed, "") | 1
	v.resize(64)
	return v
}

func (v *vocabulary) clone() *vocabulary {
	c := &vocabulary{starts: slices.Clone(v.starts), slots: slices.Clone(v.slots), shift: v.shift, seed: v.seed, factor: v.factor}
	c.texts.WriteString(v.texts.String())
	return c
}

func (v *vocabulary) size() int { return len(v.starts) - 1 }

func (v *vocabulary) text(id WordID) string {
	return v.texts.String()[v.starts[id] : v.starts[id+1]-1]
}

// join spells an n-gram, with Unknown for noWord.
func (v *vocabulary) join(words []WordID) string {
	texts := make([]string, len(words))
	for i, word := range words {
		if texts[i] = Unknown; word != noWord {
			texts[i] = v.text(word)
		}
	}
	return strings.Join(texts, " ")
}

// unknown returns the id of the unknown word in either spelling, or noWord.
func (v *vocabulary) unknown() WordID {
	if id := v.find([]byte(Unknown)); id != noWord {
		return id
	}
	return v.find([]byte(upperUnknown))
}

// key is fastest when the word's array goes on for a few bytes after it.
func (v *vocabulary) key(word []byte) slot {
	n := len(word)
	if n > inlineBytes {
		return slot{head: maphash.Bytes(v.seed, word), tail: hashedTail}
	}
	var padded [inlineBytes + 1]byte
	if cap(word) < len(padded) {
		copy(padded[:], word)
		word = padded[:]
	}
	word = word[:len(padded)]
	head := binary.LittleEndian.Uint64(word) & (1<<(8*uint(n)) - 1)
	tail := binary.LittleEndian.Uint32(word[8:]) & (1<<(8*uint(max(n, 8)-8)) - 1)
	return slot{head: head, tail: tail | uint32(n+1)<<24}
}

func (v *vocabulary) home(key slot) int {
	high, low := bits.Mul64(key.head^v.factor, goldenRatio^uint64(key.tail)<<8)
	return int((high ^ low) * v.factor >> (v.shift & 63))
}

// place returns the slot that holds a word, or else the empty one that would.
func (v *vocabulary) place(key slot, word []byte) *slot {
	for i := v.home(key); ; i = (i + 1) & (len(v.slots) - 1) {
		s := &v.slots[i]
		if s.tail == 0 || s.head == key.head && s.tail == key.tail && (key.tail != hashedTail || v.text(s.id) == string(word)) {
			return s
		}
	}
}

// find returns the id of a word, or noWord.
func (v *vocabulary) find(word []byte) WordID { return v.place(v.key(word), word).id }

// add returns the id of a word, which is the next free one if the word is new.
func (v *vocabulary) add(word []byte) WordID {
	key := v.key(word)
	s := v.place(key, word)
	if s.tail != 0 {
		return s.id
	}
	key.id = WordID(v.size())
	*s = key
	v.texts.Grow(len(word) + 1)
	v.texts.Write(word)
	v.texts.WriteByte(' ')
	v.starts = append(v.starts, v.texts.Len())
	if 3*v.size() > 2*len(v.slots) {
		v.resize(2 * len(v.slots))
	}
	return key.id
}

func (v *vocabulary) resize(slots int) {
	old := v.slots
	v.slots, v.shift = make([]slot, slots), uint8(64-bits.TrailingZeros(uint(slots)))
	for i := range v.slots {
		v.slots[i].id = noWord
	}
	for _, s := range old {
		if s.tail != 0 {
			i := v.home(s)
			for v.slots[i].tail != 0 {
				i = (i + 1) & (slots - 1)
			}
			v.slots[i] = s
		}
	}
}

// A span is the place of a word in a block of text.
type span struct{ from, to uint32 }

// findAll appends the id, or noWord, of each word of text. It reads the slots
// of many words before it compares any, so that their cache misses overlap.
func (v *vocabulary) findAll(ids []WordID, text []byte, words []span) []WordID {
	var keys, found [128]slot
	var homes [len(keys)]int
	for batch := range slices.Chunk(words, len(keys)) {
		for i, w := range batch {
			keys[i] = v.key(text[w.from:w.to])
			homes[i] = v.home(keys[i])
		}
		for i, home := range homes[:len(batch)] {
			found[i] = v.slots[home]
		}
		for i, w := range batch {
			id := found[i].id
			if found[i].head != keys[i].head || found[i].tail != keys[i].tail || keys[i].tail == hashedTail {
				id = v.place(keys[i], text[w.from:w.to]).id
			}
			ids = append(ids, id)
		}
	}
	return ids
}
