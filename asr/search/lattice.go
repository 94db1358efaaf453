package search

import (
	"math"
	"slices"
)

// minSweep is the number of links below which a lattice is not worth sweeping.
const minSweep = 1 << 14

// A Lattice holds the paths through an utterance that score near the best.
// Its nodes are in order of time; the first is the start and the last the end.
type Lattice struct {
	nodes []node
	links []link // grouped by the node they lead to

	slack   []float32 // scratch for sweep
	renamed []int32
}

type node struct {
	score    float64 // of the best path to here
	frame    int32   // frames before the node
	linksEnd int32
}

// A link holds its score as a loss against the best way into its node, so a
// path scores its last node's score less its losses, however long it is.
type link struct {
	from, word, label int32
	lm, loss          float32
}

// A Path is one reading of the utterance.
type Path struct {
	Score float64 // the whole score
	LM    float64 // the part of it that the LanguageModel gave
	Spans []Span
}

// A Span is the stretch of a path from one label to the next.
type Span struct {
	Label      int32   // the label that ends it
	Start, End int     // frames; End is the first one after it
	Score      float64 // of the path from the start of the utterance to End
	Posterior  float64 // set by Lattice.Posteriors
}

func (l *Lattice) clear() {
	l.nodes, l.links = append(l.nodes[:0], node{}), l.links[:0]
}

// addNode adds a node that the links since the last node lead to.
func (l *Lattice) addNode(frame int32, score float64) int32 {
	l.nodes = append(l.nodes, node{score, frame, int32(len(l.links))})
	return l.last()
}

func (l *Lattice) last() int32 { return int32(len(l.nodes) - 1) }

func (l *Lattice) into(n int32) []link {
	if n == 0 {
		return nil
	}
	return l.links[l.nodes[n-1].linksEnd:l.nodes[n].linksEnd]
}

// sweep removes all that is more than beam behind on the way to each of the
// tokens, and updates their nodes.
func (l *Lattice) sweep(tokens []token, beam float32) {
	slack := slices.Grow(l.slack[:0], len(l.nodes))[:len(l.nodes)]
	renamed := slices.Grow(l.renamed[:0], len(l.nodes))[:len(l.nodes)]
	l.slack, l.renamed = slack, renamed
	for n := range slack {
		slack[n] = float32(math.Inf(1))
	}
	for _, t := range tokens {
		slack[t.node] = 0
	}
	for n := l.last(); n > 0; n-- {
		if slack[n] > beam {
			continue
		}
		for _, k := range l.into(n) {
			slack[k.from] = min(slack[k.from], slack[n]+k.loss)
		}
	}
	nodes, links := l.nodes[1:], l.links
	l.clear()
	renamed[0] = 0
	var first int32
	for i, old := range nodes {
		if n := i + 1; slack[n] <= beam {
			for _, k := range links[first:old.linksEnd] {
				if slack[n]+k.loss <= beam {
					k.from = renamed[k.from]
					l.links = append(l.links, k)
				}
			}
			renamed[n] = l.addNode(old.frame, old.score)
		}
		first = old.linksEnd
	}
	for i := range tokens {
		tokens[i].node = renamed[tokens[i].node]
	}
}

// A step is a link with the node it leads to.
type step struct {
	*link
	to int32
}

// bestInto returns the link of the best path to n.
func (l *Lattice) bestInto(n int32) *link {
	links := l.into(n)
	return &links[slices.IndexFunc(links, func(k link) bool { return k.loss == 0 })]
}

// bestLinks returns the best path from the start to n.
func (l *Lattice) bestLinks(n int32) []step {
	var steps []step
	for n != 0 {
		k := l.bestInto(n)
		steps = append(steps, step{k, n})
		n = k.from
	}
	slices.Reverse(steps)
	return steps
}

// path describes steps, which end at a place whose best path scores best.
func (l *Lattice) path(steps []step, best float64) Path {
	var p Path
	var loss float64
	start := 0
	for _, s := range steps {
		loss += float64(s.loss)
		p.LM += float64(s.lm)
		if s.label != None {
			n := l.nodes[s.to]
			p.Spans = append(p.Spans, Span{Label: s.label, Start: start, End: int(n.frame), Score: n.score - loss})
			start = int(n.frame)
		}
	}
	p.Score = best - loss
	return p
}

// Best returns the best path.
func (l *Lattice) Best() Path {
	return l.path(l.bestLinks(l.last()), l.nodes[l.last()].score)
}
