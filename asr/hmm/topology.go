package hmm

import (
	"slices"

	"povel/asr/htk"
	"povel/asr/search"
)

// An exit is a way out of what has been laid out so far.
type exit struct {
	state  int32
	weight float32
}

// A layout adds HMMs to a graph.
type layout struct {
	search.Builder
	*Graph
	// link adds the arc from an exit to a state.
	link func(from exit, to int32)
}

func (l *layout) join(from []exit, to int32, weight float32) {
	for _, e := range from {
		l.link(exit{e.state, e.weight + weight}, to)
	}
}

// add puts h after from and returns its exits. If it is a tee model and
// skippable, from are among them.
func (l *layout) add(h *htk.HMM, from []exit, weight float32, skippable bool) []exit {
	var first int32
	for i, state := range h.States {
		first = l.Emitting(l.emission(state), h.Transitions[i+1][i+1]*log10e) - int32(i)
	}
	var exits []exit
	end := len(h.States) + 1
	for i, row := range h.Transitions[:end] {
		for j := 1; j <= end; j++ {
			p := row[j] * log10e
			switch {
			case j == i || p == search.Impossible():
			case i > 0 && j < end:
				l.link(exit{first + int32(i-1), p}, first+int32(j-1))
			case i > 0:
				exits = append(exits, exit{first + int32(i-1), p})
			case j < end:
				l.join(from, first+int32(j-1), weight+p)
			case skippable:
				exits = append(exits, shifted(from, weight+p)...)
			}
		}
	}
	return exits
}

func shifted(exits []exit, weight float32) []exit {
	exits = slices.Clone(exits)
	for i := range exits {
		exits[i].weight += weight
	}
	return exits
}

// addPause lets a pause follow a word, if the options ask for it.
func (l *layout) addPause(from []exit) []exit {
	if l.pause == nil {
		return from
	}
	exits := l.add(l.pause, from, l.opts.PausePenalty, true)
	if l.pause.Transitions[0][len(l.pause.States)+1] == search.Impossible() {
		exits = append(exits, from...)
	}
	return exits
}

// A topology lays out a dictionary with cross-word contexts. Words meet in one
// junction for each pair of last and first phone. From there a first phone has
// a model for each left context; the inner phones form a tree; and a word ends,
// label and all, before its last phone, whose models for each right context are
// shared by all words that end in the same two phones.
type topology struct {
	layout
	lefts, rights []phone // the contexts that neighbouring words can give
	start, final  int32
	opens, closes map[phone]bool // the phones that can begin and end a sentence
	boundaries    map[[2]phone]int32
	endings       map[ending]int32
	openings      []triphone // the first units of the tree
}

// An ending is a last phone. Its left context is given apart if another word gives it.
type ending struct {
	triphone
	outside phone
	alone   bool // it is the word's only phone
}

// A node is a place in the lexicon tree.
type node struct {
	exits []exit
	root  bool
	paid  float32 // the weight of a word of one phone, which has no states before its end
}

func newTopology(g *Graph) *topology {
	t := &topology{
		opens: map[phone]bool{}, closes: map[phone]bool{},
		boundaries: map[[2]phone]int32{}, endings: map[ending]int32{},
	}
	t.Graph, t.link = g, func(from exit, to int32) { t.Arc(from.state, to, from.weight) }
	t.start, t.final = t.Junction(), t.Junction()
	for i, word := range g.spellings {
		first, last := word[0], word[len(word)-1]
		t.rights, t.lefts = append(t.rights, t.phones.context(first)), append(t.lefts, t.phones.context(last))
		opens, closes := g.language.edges(g.language.words[i])
		t.opens[first], t.closes[last] = t.opens[first] || opens, t.closes[last] || closes
	}
	slices.Sort(t.lefts)
	slices.Sort(t.rights)
	t.lefts, t.rights = slices.Compact(t.lefts), slices.Compact(t.rights)
	return t
}

func (t *topology) build() (*search.Graph, error) {
	entries := make([]search.Entry[int32], len(t.spellings))
	numbers := map[triphone]int32{}
	for i, word := range t.spellings {
		opening := t.phones.within(word, 0)
		if len(word) == 1 {
			opening = triphone{}
		}
		if _, ok := numbers[opening]; !ok {
			numbers[opening], t.openings = int32(len(t.openings)), append(t.openings, opening)
		}
		units := append(make([]int32, 0, len(word)), numbers[opening])
		for j := 1; j < len(word)-1; j++ {
			units = append(units, t.of(t.phones.within(word, j)))
		}
		entries[i] = search.Entry[int32]{Units: units, Word: t.language.words[i], Label: int32(i), Score: t.scores[i] - t.opts.WordPenalty/2}
	}
	search.GrowTree(t, &node{root: true}, entries, t.language.guesses)
	return t.Build(t.start, t.final)
}

// neighbours returns contexts, with the lack of one if the sentence can begin or end there.
func neighbours(contexts []phone, edge bool) []phone {
	if edge && contexts[0] != noPhone {
		return append([]phone{noPhone}, contexts...)
	}
	return contexts
}

// boundary returns the junction between a word that ends in last and one that begins with first.
func (t *topology) boundary(last, first phone) int32 {
	key := [2]phone{t.phones.context(last), t.phones.context(first)}
	j, ok := t.boundaries[key]
	if !ok {
		j = t.Junction()
		t.boundaries[key] = j
		if key[0] == noPhone {
			t.Arc(t.start, j, 0)
		}
		if key[1] == noPhone {
			t.Arc(j, t.final, 0)
		}
	}
	return j
}

// A group is the contexts that call for one unit.
type group struct {
	unit     int32
	contexts []phone
}

func (t *topology) groups(contexts []phone, name func(context phone) triphone) []group {
	var groups []group
	for _, c := range contexts {
		unit := t.of(name(c))
		i := slices.IndexFunc(groups, func(g group) bool { return g.unit == unit })
		if i < 0 {
			i, groups = len(groups), append(groups, group{unit: unit})
		}
		groups[i].contexts = append(groups[i].contexts, c)
	}
	return groups
}

// gather leads exits into one junction, if there are more than most.
func (t *topology) gather(exits []exit, most int) []exit {
	if len(exits) <= most {
		return exits
	}
	j := t.Junction()
	t.join(exits, j, 0)
	return []exit{{state: j}}
}

// Unit implements search.Sprouter. A word's first phone is never skipped, so every word takes time.
func (t *topology) Unit(parent *node, unit int32, weight float32) node {
	if !parent.root {
		return node{exits: t.gather(t.add(t.hmm(unit), parent.exits, weight, true), 2)}
	}
	first := t.openings[unit]
	if first.centre == noPhone {
		return node{paid: weight}
	}
	var exits []exit
	name := func(left phone) triphone { return t.phones.across(first, left, noPhone) }
	for _, g := range t.groups(neighbours(t.lefts, t.opens[first.centre]), name) {
		var from []exit
		for _, left := range g.contexts {
			from = append(from, exit{t.boundary(left, first.centre), weight})
		}
		if t.language.sharesStates {
			from = t.gather(from, 1) // or the lattice would lose rivals for the word before
		}
		exits = append(exits, t.add(t.hmm(g.unit), from, 0, false)...)
	}
	return node{exits: t.gather(exits, 1)}
}

func (t *topology) mark(from []exit, to int32, weight float32, word, label int32) {
	for _, e := range from {
		t.Mark(e.state, to, e.weight+weight, word, label)
	}
}

// Ask implements search.Sprouter.
func (t *topology) Ask(parent *node, word int32, weight float32) node {
	j := t.Junction()
	t.mark(parent.exits, j, weight, word, search.None)
	return node{exits: []exit{{state: j}}}
}

// End implements search.Sprouter.
func (t *topology) End(parent *node, word, label int32, weight float32) {
	weight += t.opts.WordPenalty / 2 // paid in two halves, it narrows the beam less
	phones := t.spellings[label]
	last := t.phones.within(phones, len(phones)-1)
	if len(phones) > 1 {
		t.mark(parent.exits, t.ending(ending{triphone: last}), weight, word, label)
		return
	}
	for _, left := range neighbours(t.lefts, t.opens[last.centre]) {
		to := t.ending(ending{last, left, true})
		t.Mark(t.boundary(left, last.centre), to, parent.paid+weight, word, label)
	}
}

// ending returns the junction before a last phone.
func (t *topology) ending(e ending) int32 {
	rights := neighbours(t.rights, t.closes[e.centre])
	name := func(right phone) triphone { return t.phones.across(e.triphone, e.outside, right) }
	// A left context that changes nothing, as for silence, needs no copy.
	matters := func(right phone) bool { return name(right).left != noPhone }
	if e.outside != noPhone && !slices.ContainsFunc(rights, matters) {
		e.outside = noPhone
	}
	j, ok := t.endings[e]
	if ok {
		return j
	}
	j = t.Junction()
	t.endings[e] = j
	for _, g := range t.groups(rights, name) {
		exits := t.addPause(t.add(t.hmm(g.unit), []exit{{state: j}}, 0, !e.alone))
		if len(g.contexts) > 1 {
			exits = t.gather(exits, 1)
		}
		for _, right := range g.contexts {
			t.join(exits, t.boundary(e.centre, right), 0)
		}
	}
	return j
}
