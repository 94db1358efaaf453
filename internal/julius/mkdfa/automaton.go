package mkdfa

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
)

const (
	// The steps that compiling may take bound its time and memory. Any grammar gets
	// leastWork, and a long one ruleWork more for each rule, up to twice that in all.
	leastWork, ruleWork = 20_000_000, 200
	// stateWork is how many steps a new state counts for. Visiting a state or an arc is one.
	stateWork = 12
)

// empty labels an arc that reads no word.
const empty = -1

type arc struct{ category, to int32 }

// An automaton accepts sequences of categories. It need not be deterministic.
type automaton struct {
	arcs          [][]arc
	starts, stops []int32
}

func (a *automaton) addState() int32 {
	a.arcs = append(a.arcs, nil)
	return int32(len(a.arcs) - 1)
}

func (a *automaton) addArc(from, category, to int32) {
	a.arcs[from] = append(a.arcs[from], arc{category, to})
}

// insert puts a copy of part between two states, and returns the work that this took.
func (a *automaton) insert(part *automaton, from, to int32) (size int) {
	base := int32(len(a.arcs))
	for _, arcs := range part.arcs {
		state := a.addState()
		for _, x := range arcs {
			a.addArc(state, x.category, base+x.to)
		}
		size += stateWork + len(arcs)
	}
	for _, s := range part.starts {
		a.addArc(from, empty, base+s)
	}
	for _, s := range part.stops {
		a.addArc(base+s, empty, to)
	}
	return size
}

// reversed returns an automaton that accepts the same sequences backwards.
func (a *automaton) reversed() *automaton {
	r := &automaton{arcs: make([][]arc, len(a.arcs)), starts: a.stops, stops: a.starts}
	for from, arcs := range a.arcs {
		for _, x := range arcs {
			r.addArc(x.to, x.category, int32(from))
		}
	}
	return r
}

// A budget counts the work done.
type budget struct{ spent, most int }

func newBudget(rules int) budget { return budget{most: leastWork + min(ruleWork*rules, leastWork)} }

func (b *budget) spend(work int) error {
	if b.spent += work; b.spent > b.most {
		return fmt.Errorf("the grammar is too large: compiling it takes more than %d million steps", b.most/1_000_000)
	}
	return nil
}

// minimal returns the smallest deterministic automaton for a, by Brzozowski's method.
func (b *budget) minimal(a *automaton) (*automaton, error) {
	backward, err := b.deterministic(a.reversed())
	if err != nil {
		return nil, err
	}
	return b.deterministic(backward.reversed())
}

// deterministic is the subset construction. The result starts in state 0, and
// the arcs of each state are in order of category.
func (b *budget) deterministic(a *automaton) (*automaton, error) {
	d := subsets{from: a, ids: map[string]int32{}, seen: make([]bool, len(a.arcs)), isStop: make([]bool, len(a.arcs))}
	for _, s := range a.stops {
		d.isStop[s] = true
	}
	d.starts = []int32{d.state(a.starts)}
	var out []arc
	var targets []int32
	for state := int32(0); int(state) < len(d.sets); state++ {
		out = out[:0]
		for _, s := range d.sets[state] {
			out = append(out, a.arcs[s]...)
		}
		d.sets[state] = nil
		slices.SortFunc(out, func(x, y arc) int { return cmp.Compare(x.category, y.category) })
		for i, x := range out {
			targets = append(targets, x.to)
			if i+1 < len(out) && out[i+1].category == x.category {
				continue
			}
			if x.category != empty {
				d.addArc(state, x.category, d.state(targets))
			}
			if err := b.spend(len(targets) + d.visited); err != nil {
				return nil, err
			}
			targets, d.visited = targets[:0], 0
		}
	}
	return &d.automaton, nil
}

// subsets is a deterministic automaton in the making, whose states are sets of another's.
type subsets struct {
	automaton
	from         *automaton
	sets         [][]int32
	ids          map[string]int32
	seen, isStop []bool
	visited      int
}

// state returns the state for the seeds and all that empty arcs lead to from them.
func (d *subsets) state(seeds []int32) int32 {
	var set []int32
	add := func(s int32) {
		if !d.seen[s] {
			d.seen[s] = true
			set = append(set, s)
		}
	}
	for _, s := range seeds {
		add(s)
	}
	for i := 0; i < len(set); i++ {
		d.visited += 1 + len(d.from.arcs[set[i]])
		for _, x := range d.from.arcs[set[i]] {
			if x.category == empty {
				add(x.to)
			}
		}
	}
	slices.Sort(set)
	key, stops := make([]byte, 0, 4*len(set)), false
	for _, s := range set {
		d.seen[s] = false
		key = binary.LittleEndian.AppendUint32(key, uint32(s))
		stops = stops || d.isStop[s]
	}
	id, known := d.ids[string(key)]
	if !known {
		id, d.visited = d.addState(), d.visited+stateWork
		d.ids[string(key)], d.sets = id, append(d.sets, set)
		if stops {
			d.stops = append(d.stops, id)
		}
	}
	return id
}
