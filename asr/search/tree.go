package search

import (
	"cmp"
	"slices"
)

// largeClass is the number of entries from which a language-model word is a
// list, whose many branches are better not entered on a guess.
const largeClass = 48

// A Unit is what a lexicon tree shares between entries: a phone or its model.
type Unit interface{ ~uint8 | ~int32 }

// An Entry is a way to say a language-model word.
type Entry[U Unit] struct {
	Units []U // at least one
	Word  int32
	Label int32
	Score float32 // of the entry within Word
}

// A Sprouter makes the states and arcs of a lexicon tree. N is its own record of a node.
type Sprouter[U Unit, N any] interface {
	// Unit adds a node that follows parent with u.
	Unit(parent *N, u U, weight float32) N
	// Ask adds a node that follows parent by passing word to the language model.
	Ask(parent *N, word int32, weight float32) N
	// End ends the entry with label after parent. word is None if it has been asked.
	End(parent *N, word, label int32, weight float32)
}

// GrowTree lays out entries, which it reorders, as a tree below root. The
// language model is asked as soon as only one word is left; until then the
// weights pay in advance the best guess[word] still in reach, and they sum to
// the entry's Score over every whole entry. Words with many entries are asked
// right after the first unit, and so are all words if guess is nil, which
// suits a grammar.
func GrowTree[U Unit, N any](s Sprouter[U, N], root *N, entries []Entry[U], guess []float32) {
	t := tree[U, N]{Sprouter: s, guess: guess, sizes: make([]int32, len(guess))}
	if guess != nil {
		for _, e := range entries {
			t.sizes[e.Word]++
		}
	}
	slices.SortFunc(entries, func(a, b Entry[U]) int {
		if a.Units[0] != b.Units[0] {
			return cmp.Compare(a.Units[0], b.Units[0])
		}
		if x, y := t.branch(&a), t.branch(&b); x != y {
			return cmp.Compare(x, y)
		}
		return cmp.Or(slices.Compare(a.Units, b.Units), cmp.Compare(a.Label, b.Label))
	})
	t.fork(root, entries, 0, false, 0)
}

type tree[U Unit, N any] struct {
	Sprouter[U, N]
	guess []float32
	sizes []int32
	nodes []*N // one for each level of the recursion, reused
}

// branch returns the word by which e leaves the shared tree after its first unit, or None.
func (t *tree[U, N]) branch(e *Entry[U]) int32 {
	if len(e.Units) > 1 && (t.guess == nil || t.sizes[e.Word] >= largeClass) {
		return e.Word
	}
	return None
}

// best returns the most that any of entries can score.
func (t *tree[U, N]) best(entries []Entry[U], asked bool) float32 {
	best := float32(lowest)
	for i := range entries {
		score := entries[i].Score
		if !asked && t.guess != nil {
			score += t.guess[entries[i].Word]
		}
		best = max(best, score)
	}
	return best
}

// keep gives n an address without an allocation for each node.
func (t *tree[U, N]) keep(level int, n N) *N {
	for len(t.nodes) <= level {
		t.nodes = append(t.nodes, new(N))
	}
	*t.nodes[level] = n
	return t.nodes[level]
}

// fork adds a child of node for each unit that entries have at depth.
func (t *tree[U, N]) fork(node *N, entries []Entry[U], depth int, asked bool, paid float32) {
	for len(entries) > 0 {
		unit, n := entries[0].Units[depth], 1
		for n < len(entries) && entries[n].Units[depth] == unit {
			n++
		}
		best := t.best(entries[:n], asked)
		t.grow(t.keep(2*depth, t.Unit(node, unit, best-paid)), entries[:n], depth+1, asked, best)
		entries = entries[n:]
	}
}

// grow continues entries, whose first depth units lead to node.
func (t *tree[U, N]) grow(node *N, entries []Entry[U], depth int, asked bool, paid float32) {
	for ; len(entries) > 0 && len(entries[0].Units) == depth; entries = entries[1:] {
		word := entries[0].Word
		if asked {
			word = None
		}
		t.End(node, word, entries[0].Label, entries[0].Score-paid)
	}
	for len(entries) > 0 {
		n, word, alone := 1, entries[0].Word, true
		for ; n < len(entries) && (depth > 1 || t.branch(&entries[n]) == t.branch(&entries[0])); n++ {
			alone = alone && entries[n].Word == word
		}
		if alone && !asked {
			best := t.best(entries[:n], true)
			t.fork(t.keep(2*depth-1, t.Ask(node, word, best-paid)), entries[:n], depth, true, best)
		} else {
			t.fork(node, entries[:n], depth, asked, paid)
		}
		entries = entries[n:]
	}
}
