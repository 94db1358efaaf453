package hmmtrain

import (
	"cmp"
	"math"
	"slices"
)

// minLeafFrames is the fewest frames that a tied state may have.
const minLeafFrames = 200

// A phoneSet tells, by number, which phones belong to it.
type phoneSet [maxPhones + 1]bool

// A question asks whether one neighbour of a phone is in a set.
type question struct {
	right bool
	set   *phoneSet
}

func (q question) neighbour(u unit) uint8 {
	if q.right {
		return u.right
	}
	return u.left
}

// A node is a question with its two answers, or a leaf that names a state.
type node struct {
	question question
	yes, no  *node
	state    int
}

func (t *trainer) stateOf(u unit) int {
	if u.phone == silence {
		return silence
	}
	n := t.trees[u.phone][u.position]
	for n.yes != nil {
		if n.question.set[n.question.neighbour(u)] {
			n = n.yes
		} else {
			n = n.no
		}
	}
	return n.state
}

// A seenUnit is a unit with its frames.
type seenUnit struct {
	unit
	moments
}

// A leaf is a node of a growing tree, with the best way to split it.
type leaf struct {
	node  *node
	units []*seenUnit
	total moments
	best  question
	gain  float64
}

// tie grows a tree for each state of each phone, always splitting the leaf that gains the most likelihood.
func (t *trainer) tie() error {
	var leaves []*leaf
	for p := 1; p < len(t.phones); p++ {
		for i := range statesPerPhone {
			t.trees[p][i] = new(node)
			leaves = append(leaves, &leaf{node: t.trees[p][i]})
		}
	}
	var quiet moments
	seen := map[unit]*seenUnit{}
	for _, u := range t.utterances {
		for s := range u.segments() {
			if s.unit.phone == silence {
				quiet.add(s.frames)
				continue
			}
			if seen[s.unit] == nil {
				seen[s.unit] = &seenUnit{unit: s.unit}
				root := leaves[int(s.unit.phone-1)*statesPerPhone+int(s.unit.position)]
				root.units = append(root.units, seen[s.unit])
			}
			seen[s.unit].add(s.frames)
		}
	}
	leaves = t.grow(leaves, &quiet)
	t.states = t.states[:1]
	for _, l := range leaves {
		l.node.state = len(t.states)
		t.states = append(t.states, t.single(&l.total))
	}
	return t.ctx.Err()
}

func (t *trainer) grow(leaves []*leaf, quiet *moments) []*leaf {
	for _, l := range leaves {
		l.sum()
	}
	floor := t.floor()
	var sets []*phoneSet
	for position := range statesPerPhone {
		sounds := []moments{*quiet}
		for i := position; i < len(leaves); i += statesPerPhone {
			sounds = append(sounds, leaves[i].total)
		}
		sets = cluster(sets, sounds, floor)
	}
	for _, l := range leaves {
		l.choose(sets, len(t.phones), floor)
	}
	for len(leaves)+1 < t.States {
		l := slices.MaxFunc(leaves, func(a, b *leaf) int { return cmp.Compare(a.gain, b.gain) })
		if l.gain <= 0 {
			break
		}
		other := l.split()
		l.choose(sets, len(t.phones), floor)
		other.choose(sets, len(t.phones), floor)
		leaves = append(leaves, other)
	}
	return leaves
}

func (l *leaf) sum() {
	l.total = moments{}
	for _, u := range l.units {
		l.total.merge(&u.moments, 1)
	}
}

// split asks the leaf's best question. The leaf becomes the answer yes; the answer no is returned.
func (l *leaf) split() *leaf {
	parent, yes, no := l.node, &leaf{node: new(node)}, &leaf{node: new(node)}
	parent.question, parent.yes, parent.no = l.best, yes.node, no.node
	for _, u := range l.units {
		if l.best.set[l.best.neighbour(u.unit)] {
			yes.units = append(yes.units, u)
		} else {
			no.units = append(no.units, u)
		}
	}
	*l = *yes
	l.sum()
	no.sum()
	return no
}

func (l *leaf) choose(sets []*phoneSet, phones int, floor *[dim]float64) {
	whole := l.total.likelihood(floor)
	for _, right := range []bool{false, true} {
		byNeighbour := make([]moments, phones)
		for _, u := range l.units {
			byNeighbour[question{right: right}.neighbour(u.unit)].merge(&u.moments, 1)
		}
		for _, set := range sets {
			yes, no := moments{}, l.total
			for p := range byNeighbour {
				if set[p] && byNeighbour[p].n > 0 {
					yes.merge(&byNeighbour[p], 1)
				}
			}
			if no.merge(&yes, -1); min(yes.n, no.n) < minLeafFrames {
				continue
			}
			if gain := yes.likelihood(floor) + no.likelihood(floor) - whole; gain > l.gain {
				l.best, l.gain = question{right, set}, gain
			}
		}
	}
}

// cluster joins the two most alike groups of phones until one is left, and adds every group to sets.
func cluster(sets []*phoneSet, sounds []moments, floor *[dim]float64) []*phoneSet {
	type group struct {
		set   phoneSet
		sound moments
	}
	record := func(set phoneSet) {
		if !slices.ContainsFunc(sets, func(s *phoneSet) bool { return *s == set }) {
			sets = append(sets, &set)
		}
	}
	groups := make([]group, len(sounds))
	for p := range groups {
		groups[p].set[p] = true
		groups[p].sound.merge(&sounds[p], 1/max(sounds[p].n, 1)) // a rare phone counts as much as a common one
		record(groups[p].set)
	}
	for len(groups) > 2 {
		first, second, least := 0, 1, math.Inf(1)
		for j := range groups {
			for i := range j {
				both := groups[i].sound
				both.merge(&groups[j].sound, 1)
				if loss := groups[i].sound.likelihood(floor) + groups[j].sound.likelihood(floor) - both.likelihood(floor); loss < least {
					first, second, least = i, j, loss
				}
			}
		}
		groups[first].sound.merge(&groups[second].sound, 1)
		for p, in := range groups[second].set {
			groups[first].set[p] = groups[first].set[p] || in
		}
		record(groups[first].set)
		groups = slices.Delete(groups, second, second+1)
	}
	return sets
}
