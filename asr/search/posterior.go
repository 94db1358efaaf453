package search

import (
	"math"
	"sort"
)

// negligible is the posterior below which a link is not counted.
const negligible = 1e-5

// occurrences are the places where the lattice has one text, in order of their ends.
type occurrences struct {
	spans   []Span
	longest int
}

// Posteriors sets the Posterior of each span in paths: the share of the
// lattice's probability on paths that have the span's text at about its time.
// A path with score s weighs exp(scale × s).
func (l *Lattice) Posteriors(paths []Path, scale float64, text func(label int32) string) {
	found := l.occurrences(scale, text)
	for _, p := range paths {
		for i, s := range p.Spans {
			p.Spans[i].Posterior = found[text(s.Label)].around(s)
		}
	}
}

// around sums the occurrences that share with s at least half of the shorter one.
func (o occurrences) around(s Span) float64 {
	var sum float64
	first := sort.Search(len(o.spans), func(i int) bool { return o.spans[i].End >= s.Start })
	for _, t := range o.spans[first:] {
		if t.End-o.longest > s.End {
			break
		}
		if 2*(min(s.End, t.End)-max(s.Start, t.Start)) >= min(s.End-s.Start, t.End-t.Start) {
			sum += t.Posterior
		}
	}
	return min(sum, 1)
}

func (l *Lattice) occurrences(scale float64, text func(label int32) string) map[string]occurrences {
	forward, starts := l.forward(scale)
	weight := func(k link, to int32) float64 {
		return math.Exp(forward[k.from] - scale*float64(k.loss) - forward[to])
	}
	through := make([]float64, len(l.nodes))
	through[l.last()] = 1
	for n := l.last(); n > 0; n-- {
		for _, k := range l.into(n) {
			through[k.from] += through[n] * weight(k, n)
		}
	}
	found := map[string]occurrences{}
	for n := int32(1); n <= l.last(); n++ {
		for _, k := range l.into(n) {
			if k.label == None {
				continue
			}
			s := Span{Start: int(starts[k.from]), End: int(l.nodes[n].frame), Posterior: through[n] * weight(k, n)}
			if s.Posterior >= negligible {
				t := text(k.label)
				o := found[t]
				found[t] = occurrences{append(o.spans, s), max(o.longest, s.End-s.Start)}
			}
		}
	}
	return found
}

// forward returns for each node the log of the summed weight of the paths to
// it, relative to the best one, and the frame of the last label on the best one.
func (l *Lattice) forward(scale float64) (sums []float64, starts []int32) {
	sums, starts = make([]float64, len(l.nodes)), make([]int32, len(l.nodes))
	for n := int32(1); n <= l.last(); n++ {
		top := math.Inf(-1)
		for _, k := range l.into(n) {
			top = max(top, sums[k.from]-scale*float64(k.loss))
		}
		var sum float64
		for _, k := range l.into(n) {
			sum += math.Exp(sums[k.from] - scale*float64(k.loss) - top)
		}
		sums[n] = top + math.Log(sum)
		starts[n] = l.nodes[n].frame
		if k := l.bestInto(n); k.label == None {
			starts[n] = starts[k.from]
		}
	}
	return sums, starts
}
