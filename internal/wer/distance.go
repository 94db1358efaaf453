package wer

import "slices"

// band returns the diagonals, as column minus row, that an alignment with at most
// errors errors can reach when the hypothesis is surplus items longer than the reference.
func band(surplus, errors int) (low, high int) {
	slack := (errors - max(surplus, -surplus)) / 2
	return min(0, surplus) - slack, max(0, surplus) + slack
}

// A distancer finds edit distances 64 rows at a time, by Myers' bit-vector
// method, and keeps its buffers between calls.
type distancer struct {
	places  []uint64 // for each symbol, where it stands in the current rows
	carries []uint8  // for each column, the step along the row above: bit 0 up, bit 1 down
}

// distance returns the least number of edits between a and b, whose items are below symbols.
func (d *distancer) distance(a, b []int32, symbols int) int {
	if len(d.places) < symbols {
		d.places = make([]uint64, symbols)
	}
	a, b = trimCommon(a, b)
	surplus := len(b) - len(a)
	within := func(errors int) int {
		d.sweep(a, b, surplus, errors)
		distance := len(a)
		for _, carry := range d.carries {
			distance += step(carry)
		}
		return distance
	}
	// A narrow band costs little and gives a bound, which tells how wide a band is sure to be enough.
	narrow := max(surplus, -surplus) + 512 + len(a)/128
	bound := within(narrow)
	if bound <= narrow {
		return bound
	}
	return within(bound)
}

func step(carry uint8) int { return int(carry&1) - int(carry>>1) }

// sweep leaves in carries the distances from a to each prefix of b. They are exact
// on every alignment that keeps within the band, and too high elsewhere.
func (d *distancer) sweep(a, b []int32, surplus, errors int) {
	low, high := band(surplus, errors)
	d.carries = d.carries[:0]
	for range b {
		d.carries = append(d.carries, 1)
	}
	for top := 0; top < len(a); top += 64 {
		rows, places := a[top:min(top+64, len(a))], d.places
		for i, symbol := range rows {
			places[symbol] |= 1 << i
		}
		from, to := max(0, top+low), min(len(b), top+len(rows)+high)
		up, down, last := ^uint64(0), uint64(0), uint(len(rows)-1)&63
		carries := d.carries[from:to]
		for j, symbol := range b[from:to] {
			carryUp, carryDown := uint64(carries[j]&1), uint64(carries[j]>>1)
			equal := places[symbol]
			vertical := equal | down
			equal |= carryDown
			horizontal := ((equal&up + up) ^ up) | equal
			rightUp, rightDown := down|^(horizontal|up), up&horizontal
			carries[j] = uint8(rightUp>>last&1 | rightDown>>last&1<<1)
			rightUp, rightDown = rightUp<<1|carryUp, rightDown<<1|carryDown
			up, down = rightDown|^(vertical|rightUp), rightUp&vertical
		}
		for _, symbol := range rows {
			places[symbol] = 0
		}
	}
}

// row returns what sweep finds, as numbers.
func (d *distancer) row(a, b []int32, surplus, errors int) []int {
	d.sweep(a, b, surplus, errors)
	row := append(make([]int, 0, len(b)+1), len(a))
	for j, carry := range d.carries {
		row = append(row, row[j]+step(carry))
	}
	return row
}

// A piece is a part of two texts, which starts at their items i and j, with its distance.
type piece struct {
	a, b         []int32
	i, j, errors int
}

// cut returns what stands before and after item i of a and j of b, given the errors before.
func (p piece) cut(i, j, errors int) (before, after piece) {
	return piece{p.a[:i], p.b[:j], p.i, p.j, errors}, piece{p.a[i:], p.b[j:], p.i + i, p.j + j, p.errors - errors}
}

// split visits the pieces of p in order, having cut it at points through which all alignments with the
// fewest errors pass. The tie rule, which is 20 times slower to apply, is then needed only within each.
func (d *distancer) split(p piece, visit func(piece)) {
	const fewErrors = 24
	for _, sixteenths := range [...]int{8, 7, 9, 5, 11, 3, 13} {
		i := len(p.a) * sixteenths / 16
		if p.errors <= fewErrors || i == 0 {
			break
		}
		if j, errors, only := d.crossing(p, i); only {
			before, after := p.cut(i, j, errors)
			d.split(before, visit)
			d.split(after, visit)
			return
		}
	}
	visit(p)
}

// crossing finds where an alignment with the fewest errors is after i items of a, and whether all are there.
func (d *distancer) crossing(p piece, i int) (j, errors int, only bool) {
	surplus := len(p.b) - len(p.a)
	forward, backward := d.row(p.a[:i], p.b, surplus, p.errors), d.row(reversed(p.a[i:]), reversed(p.b), surplus, p.errors)
	found := 0
	for k, before := range forward {
		if before+backward[len(p.b)-k] == p.errors {
			j, found = k, found+1
		}
	}
	return j, forward[j], found == 1
}

func reversed(s []int32) []int32 {
	s = slices.Clone(s)
	slices.Reverse(s)
	return s
}

// pieces numbers the words of two texts and splits them.
func (d *distancer) pieces(ref, hyp []string, visit func(piece)) {
	numbers := map[string]int32{}
	all := make([]int32, 0, len(ref)+len(hyp))
	for _, word := range slices.Concat(ref, hyp) {
		n, known := numbers[word]
		if !known {
			n = int32(len(numbers))
			numbers[word] = n
		}
		all = append(all, n)
	}
	a, b := all[:len(ref)], all[len(ref):]
	d.split(piece{a: a, b: b, errors: d.distance(a, b, len(numbers))}, visit)
}
