package search

import "container/heap"

// A tail is a path from a node to the end of the lattice.
type tail struct {
	first step  // no link in the empty tail
	rest  *tail // from first.to on
	node  int32
	loss  float32
	text  uint64 // hash of the words
}

type tails []*tail

func (t tails) Len() int           { return len(t) }
func (t tails) Less(i, j int) bool { return t[i].loss < t[j].loss }
func (t tails) Swap(i, j int)      { t[i], t[j] = t[j], t[i] }
func (t *tails) Push(x any)        { *t = append(*t, x.(*tail)) }
func (t *tails) Pop() any {
	last := (*t)[len(*t)-1]
	*t = (*t)[:len(*t)-1]
	return last
}

// prepend extends the hash of a text by words before it. It takes a byte at a
// time, so that a phrase and its separate words hash alike.
func prepend(words string, text uint64) uint64 {
	const prime = 0x100000001B3
	for i := len(words) - 1; i >= 0; i-- {
		text = (text ^ uint64(words[i])) * prime
	}
	return (text ^ ' ') * prime
}

// NBest returns the best path for each of the n best texts, best first. A
// path's text is that of its labels, joined by spaces.
func (l *Lattice) NBest(n int, text func(label int32) string) []Path {
	if n == 1 {
		return []Path{l.Best()}
	}
	// Tails grow backwards, least loss first. The losses are exact, so the
	// first tail to reach a node with some text is the best one, and no node
	// needs more than n.
	type visit struct {
		node int32
		text uint64
	}
	seen := map[visit]bool{}
	visits := make([]int32, len(l.nodes))
	var paths []Path
	queue := tails{{node: l.last()}}
	for len(queue) > 0 && len(paths) < n {
		t := heap.Pop(&queue).(*tail)
		v := visit{t.node, t.text}
		if int(visits[t.node]) == n || seen[v] {
			continue
		}
		seen[v] = true
		visits[t.node]++
		if t.node == 0 {
			paths = append(paths, l.path(t.steps(), l.nodes[l.last()].score))
		}
		links := l.into(t.node)
		for i, k := range links {
			longer := &tail{step{&links[i], t.node}, t, k.from, t.loss + k.loss, t.text}
			if k.label != None {
				longer.text = prepend(text(k.label), t.text)
			}
			heap.Push(&queue, longer)
		}
	}
	return paths
}

func (t *tail) steps() []step {
	var steps []step
	for ; t.rest != nil; t = t.rest {
		steps = append(steps, t.first)
	}
	return steps
}
