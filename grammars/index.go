package grammars

import (
	"hash/maphash"
	"iter"
	"strings"

	"povel/internal/language"
)

// A nameIndex holds the spoken names of a list's entries, each text once and
// in the list's order. A phone book has about fifteen names for each entry, so
// the index keeps them in a few arrays that the garbage collector need not read.
type nameIndex struct {
	letters    strings.Builder
	names      []spokenName
	references []reference
	seed       maphash.Seed
	byHash     map[uint32]int32 // a name whose hash is taken has the next free one
}

// A spokenName is one text of the index.
type spokenName struct {
	start, end  int32         // in letters
	first, last int32         // of its references; none if it only begins longer names
	cases       language.Case // of all of them
	usual       bool          // some entry is usually called so, in full
	close       bool          // it names someone whom drivers call often
	begins      bool          // a longer name starts with these words
}

// A reference ties a spoken name to an entry.
type reference struct {
	entry, next int32
	cases       language.Case
	partial     bool
	altered     bool
}

const none = -1

func (x *nameIndex) text(n *spokenName) string { return x.letters.String()[n.start:n.end] }

// locate returns the name with that text, or nil and the hash that it would get.
func (x *nameIndex) locate(text string) (*spokenName, uint32) {
	for hash := uint32(maphash.String(x.seed, text)); ; hash++ {
		i, taken := x.byHash[hash]
		if !taken {
			return nil, hash
		}
		if n := &x.names[i]; x.text(n) == text {
			return n, hash
		}
	}
}

// named returns the name with that text, or nil if no entry is called so.
func (x *nameIndex) named(text string) *spokenName {
	if n, _ := x.locate(text); n != nil && n.first != none {
		return n
	}
	return nil
}

// begins reports whether some longer name starts with the words of text.
func (x *nameIndex) begins(text string) bool {
	n, _ := x.locate(text)
	return n != nil && n.begins
}

// intern returns the name with that text, which it adds if need be. The result is valid until the next call.
func (x *nameIndex) intern(text string) *spokenName {
	n, hash := x.locate(text)
	if n != nil {
		return n
	}
	i, start := len(x.names), x.letters.Len()
	x.letters.WriteString(text)
	x.byHash[hash] = int32(i)
	x.names = append(x.names, spokenName{start: int32(start), end: int32(x.letters.Len()), first: none})
	if space := strings.LastIndexByte(text, ' '); space > 0 {
		x.intern(text[:space]).begins = true
	}
	return &x.names[i]
}

func (x *nameIndex) refer(name language.Name, entry int) {
	n, at := x.intern(name.Text), int32(len(x.references))
	x.references = append(x.references, reference{int32(entry), none, name.Case, name.Partial, name.Altered})
	if n.first == none {
		n.first = at
	} else {
		x.references[n.last].next = at
	}
	n.last, n.cases = at, n.cases|name.Case
	n.usual, n.close = n.usual || !name.Partial && !name.Rare, n.close || name.Close
}

// all yields every name with its text.
func (x *nameIndex) all() iter.Seq2[string, *spokenName] {
	return func(yield func(string, *spokenName) bool) {
		for i := range x.names {
			if n := &x.names[i]; n.first != none && !yield(x.text(n), n) {
				return
			}
		}
	}
}

// referencesOf yields those of a name, in the list's order.
func (x *nameIndex) referencesOf(n *spokenName) iter.Seq[reference] {
	return func(yield func(reference) bool) {
		for i := n.first; i != none && yield(x.references[i]); {
			i = x.references[i].next
		}
	}
}
