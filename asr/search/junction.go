package search

// junctions holds the tokens that wait in junctions between two frames. They
// are passed on from the highest junction down, so that all paths into one have
// arrived before it is left, and lattice nodes come in topological order.
type junctions struct {
	waiting  []token   // the best at each place
	latest   []int32   // for each, the index of its last arrival
	met      index     // of waiting
	byHeight [][]int32 // indexes into waiting
	arrivals []arrival
}

// An arrival is a candidate for a lattice link.
type arrival struct {
	from, word, label int32
	score, lm         float32
	previous          int32
}

func (j *junctions) emptyJunctions(heights int) {
	j.met.reset(len(j.waiting), 2*len(j.waiting))
	j.waiting, j.latest, j.arrivals = j.waiting[:0], j.latest[:0], j.arrivals[:0]
	for len(j.byHeight) < heights {
		j.byHeight = append(j.byHeight, nil)
	}
	for h := range j.byHeight {
		j.byHeight[h] = j.byHeight[h][:0]
	}
}

// meet brings t into a junction by an arc with the given word and label.
func (d *Decoder) meet(t token, word, label int32, lmScore float32) {
	slot, i := d.met.find(t, d.waiting)
	if i < 0 {
		i = d.wait(t)
		*slot = d.met.base + i
		if sparseness*len(d.waiting) > len(d.met.slots) {
			d.met.rebuild(d.waiting)
		}
		h := ^d.graph.states[t.state].emission
		d.byHeight[h] = append(d.byHeight[h], i)
	}
	d.arrive(i, arrival{from: t.node, word: word, label: label, score: t.score, lm: lmScore})
}

func (j *junctions) wait(t token) int32 {
	j.waiting, j.latest = append(j.waiting, t), append(j.latest, None)
	return int32(len(j.waiting) - 1)
}

func (d *Decoder) arrive(i int32, a arrival) {
	if t := &d.waiting[i]; a.score > t.score {
		t.score = a.score
	} else if a.score < t.score-d.opts.LatticeBeam {
		return
	}
	if a.previous = d.latest[i]; a.previous != None {
		// The same past by another route is no alternative.
		if b := &d.arrivals[a.previous]; b.from == a.from && b.word == a.word && b.label == a.label {
			b.score = max(b.score, a.score)
			return
		}
	}
	d.latest[i] = int32(len(d.arrivals))
	d.arrivals = append(d.arrivals, a)
}

func (d *Decoder) passJunctions() {
	for h := d.graph.heights - 1; h >= 0; h-- {
		for _, i := range d.byHeight[h] {
			if a := &d.arrivals[d.latest[i]]; a.previous == None && a.word == None && a.label == None {
				d.waiting[i].node = a.from
			} else {
				d.waiting[i].node = d.record(i)
			}
			d.expand(d.waiting[i])
		}
	}
}

// record makes a lattice node of the arrivals at a waiting token.
func (d *Decoder) record(i int32) int32 {
	l, best := &d.lattice, d.waiting[i].score
	for i = d.latest[i]; i != None; i = d.arrivals[i].previous {
		a := &d.arrivals[i]
		if loss := best - a.score; loss <= d.opts.LatticeBeam {
			l.links = append(l.links, link{a.from, a.word, a.label, a.lm, loss})
		}
	}
	return l.addNode(d.frame, d.offset+float64(best))
}

// joinFinal ends the language model for each token in the final state and
// joins them in the lattice's last node, which it returns, or None.
func (d *Decoder) joinFinal() int32 {
	end := d.wait(token{place{None, None}, None, lowest})
	for _, t := range d.waiting {
		if t.state != d.graph.final {
			continue
		}
		var lmScore float32
		if d.lm != nil {
			lmScore = d.lm.End(t.lm)
		}
		if lmScore >= lowest {
			d.arrive(end, arrival{from: t.node, word: None, label: None, score: t.score + lmScore, lm: lmScore})
		}
	}
	if d.latest[end] == None {
		return None
	}
	return d.record(end)
}
