package search

// junctions holds the tokens that wait in junctions between two frames. They
// are passed on from the highest junction down, so that all paths into one have
// arrived before it is left, and lattice nodes come in topological order.
type junctions struct {
	waiting  []meeting
	met      index     // of waiting
	byHeight [][]int32 // indexes into waiting
	arrivals []arrival
}

// A meeting is the best token in a junction, with all that arrived there.
type meeting struct {
	token
	last int32 // index into arrivals
}

// An arrival is a candidate for a lattice link.
type arrival struct {
	from, word, label int32
	score, lm         float32
	previous          int32
}

func (j *junctions) reset(heights int) {
	j.waiting, j.arrivals = j.waiting[:0], j.arrivals[:0]
	j.met.reset()
	for len(j.byHeight) < heights {
		j.byHeight = append(j.byHeight, nil)
	}
	for h := range j.byHeight {
		j.byHeight[h] = j.byHeight[h][:0]
	}
}

// meet brings t into a junction by an arc with the given word and label.
func (d *Decoder) meet(t token, word, label int32, lmScore float32) {
	slot := d.met.find(t.state, t.lm)
	i := slot.number - d.met.base
	if i < 0 {
		i = int32(len(d.waiting))
		d.waiting = append(d.waiting, meeting{t, None})
		d.met.claim(slot, t.state, t.lm)
		h := ^d.graph.states[t.state].emission
		d.byHeight[h] = append(d.byHeight[h], i)
	}
	d.arrive(&d.waiting[i], arrival{from: t.node, word: word, label: label, score: t.score, lm: lmScore})
}

func (d *Decoder) arrive(m *meeting, a arrival) {
	if a.score < m.score-d.opts.LatticeBeam {
		return
	}
	m.score = max(m.score, a.score)
	if m.last != None {
		// The same past by another route is no alternative.
		if b := &d.arrivals[m.last]; b.from == a.from && b.word == a.word && b.label == a.label {
			b.score = max(b.score, a.score)
			return
		}
	}
	a.previous, m.last = m.last, int32(len(d.arrivals))
	d.arrivals = append(d.arrivals, a)
}

func (d *Decoder) passJunctions() {
	for h := d.graph.heights - 1; h >= 0; h-- {
		for _, i := range d.byHeight[h] {
			m := &d.waiting[i]
			if a := &d.arrivals[m.last]; a.previous == None && a.word == None && a.label == None {
				m.node = a.from
			} else {
				m.node = d.record(m)
			}
			d.expand(m.token)
		}
	}
}

// record turns a meeting into a lattice node.
func (d *Decoder) record(m *meeting) int32 {
	l := &d.lattice
	for i := m.last; i != None; i = d.arrivals[i].previous {
		a := &d.arrivals[i]
		if loss := m.score - a.score; loss <= d.opts.LatticeBeam {
			l.links = append(l.links, link{a.from, a.word, a.label, a.lm, loss})
		}
	}
	return l.addNode(d.frame, d.offset+float64(m.score))
}

// joinFinal ends the language model for each token in the final state and
// joins them in the lattice's last node. The node is None if there is none.
func (d *Decoder) joinFinal() token {
	end := meeting{token{node: None, score: lowest}, None}
	for _, m := range d.waiting {
		if m.state != d.graph.final {
			continue
		}
		var lmScore float32
		if d.lm != nil {
			lmScore = d.lm.End(m.lm)
		}
		if lmScore >= lowest {
			d.arrive(&end, arrival{from: m.node, word: None, label: None, score: m.score + lmScore, lm: lmScore})
		}
	}
	if end.last != None {
		end.node = d.record(&end)
	}
	return end.token
}
