package ctc

import "povel/asr/search"

// A topology lays out CTC's rules: a phone may last several frames, blanks may
// follow it, and a blank must part two equal phones within a word.
//
// The blanks after a word belong to it. Rivals therefore stay apart through a
// pause and meet in the junction where the next word starts, so the lattice
// keeps them all.
type topology struct {
	search.Builder
	opts           Options
	start, between int32
	// after holds, for each phone, the junction straight after a word that ends
	// in it. From there a word that begins with the same phone may skip it.
	after []int32
}

// A node is a place in the lexicon tree.
type node struct {
	state int32 // its phone, or a junction
	pause int32 // the blank after it; 0 until one is needed
	phone uint8 // the last one so far; blank at the root

	first bool    // state is the first phone of its words
	entry float32 // and this is the weight of entering it
}

// A census counts the parts of a lexicon tree, so that its graph is allocated
// once: growing it by copies would double the program's peak memory.
type census struct{ units, asks, ends int }

func (c *census) Unit(*node, uint8, float32) node { c.units++; return node{} }
func (c *census) Ask(*node, int32, float32) node  { c.asks++; return node{} }

func (c *census) End(_ *node, word, _ int32, _ float32) {
	if c.ends++; word != search.None {
		c.asks++
	}
}

// newTopology lays out entries. guess is that of search.GrowTree.
func newTopology(phones int, entries []search.Entry[uint8], guess []float32, opts Options) *topology {
	var c census
	search.GrowTree(&c, new(node), entries, guess)
	fixed := 4 * phones * phones // more than enough for what stands between words
	t := &topology{opts: opts, after: make([]int32, phones)}
	t.Grow(2*(c.units+c.asks)+fixed, c.units+3*c.ends+4*c.asks+fixed, 2*(c.ends+c.asks)+fixed)
	t.start, t.between = t.Junction(), t.Junction()
	silence := t.Emitting(blank, 0)
	t.Arc(t.start, t.between, 0)
	t.Arc(t.start, silence, 0)
	t.Arc(silence, t.between, 0)
	for p := range t.after {
		t.after[p] = t.Junction()
		t.Arc(t.after[p], t.between, 0)
	}
	search.GrowTree(t, &node{state: t.between}, entries, guess)
	return t
}

// leave adds an arc from n's own state, and from the word before if that can stand in for it.
func (t *topology) leave(n *node, to int32, weight float32) {
	t.Arc(n.state, to, weight)
	if n.first {
		t.Arc(t.after[n.phone], to, n.entry+weight-t.opts.MergePenalty)
	}
}

func (t *topology) pauseAfter(n *node) int32 {
	if n.pause == 0 {
		n.pause = t.Emitting(blank, 0)
		t.leave(n, n.pause, 0)
	}
	return n.pause
}

func (t *topology) Unit(parent *node, phone uint8, weight float32) node {
	n := node{phone: phone, first: parent.phone == blank, entry: weight}
	if n.first {
		n.state = t.Emitting(int32(phone), 0)
	} else {
		pause := t.pauseAfter(parent) // first: an arc to the very next state takes no room
		n.state = t.Emitting(int32(phone), 0)
		t.Arc(pause, n.state, weight)
	}
	if phone != parent.phone {
		t.leave(parent, n.state, weight)
	}
	return n
}

func (t *topology) Ask(parent *node, word int32, weight float32) node {
	n := node{state: t.Junction(), phone: parent.phone}
	t.Mark(parent.state, n.state, weight, word, search.None)
	if parent.first {
		t.Mark(t.after[parent.phone], n.state, parent.entry+weight-t.opts.MergePenalty, word, search.None)
	}
	return n
}

func (t *topology) End(parent *node, word, label int32, weight float32) {
	last := *parent
	if word != search.None {
		last = node{state: t.Junction(), phone: parent.phone}
		t.Mark(parent.state, last.state, weight, word, search.None)
		parent, weight = &last, 0
	}
	t.Mark(last.state, t.after[last.phone], weight, search.None, label)
	t.Mark(t.pauseAfter(parent), t.between, weight, search.None, label)
}

// addUnknown adds the word that any string of phones can be.
func (t *topology) addUnknown(word, label int32) {
	begin, more, pause := t.Junction(), t.Junction(), t.Emitting(blank, 0)
	t.Mark(t.between, begin, -t.opts.UnknownPenalty-t.opts.WordPenalty, word, search.None)
	for p := blank + 1; p < len(t.after); p++ {
		phone := t.Emitting(int32(p), 0)
		t.Arc(begin, phone, -t.opts.UnknownPhonePenalty)
		t.Arc(more, phone, -t.opts.UnknownPhonePenalty)
		t.Arc(phone, more, 0)
	}
	t.Arc(more, pause, 0)
	t.Arc(pause, more, 0)
	t.Mark(more, t.between, 0, search.None, label)
}
