package rigid

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"
)

// A Match is a point of the head and where a picture shows it.
type Match struct {
	Point  r3.Vec
	Seen   r2.Vec
	Weight float64
}

// Miss returns how far, in pixels, a placement puts a match from where it was seen.
func (l Lens) Miss(p *Placement, m Match) float64 {
	return math.Sqrt(r2.Norm2(r2.Sub(l.Project(p.Apply(m.Point)), m.Seen)))
}

// Fit moves a placement until its points fall nearest to where they were seen,
// by steps of Gauss-Newton.
func (l Lens) Fit(p Placement, matches []Match, steps int) Placement {
	for range steps {
		var n normalEquations
		for _, m := range matches {
			arm := p.Turn(m.Point)
			v := r3.Add(arm, p.Origin)
			miss := r2.Sub(m.Seen, l.Project(v))
			s := l.Focal / v.Z
			n.add(arm, r3.Vec{X: s, Z: -s * v.X / v.Z}, miss.X, m.Weight)
			n.add(arm, r3.Vec{Y: s, Z: -s * v.Y / v.Z}, miss.Y, m.Weight)
		}
		turn, shift := n.solve()
		if angle := r3.Norm(turn); angle > 0 {
			rotation := r3.NewRotation(angle, turn)
			for i, axis := range p.Axes {
				p.Axes[i] = rotation.Rotate(axis)
			}
		}
		p.Origin = r3.Add(p.Origin, shift)
	}
	return p
}

// Ransac is Fit for matches of which many may be wrong. It also returns how many
// lie within tolerance, in pixels, of the result.
func (l Lens) Ransac(start Placement, matches []Match, tolerance float64, random *rand.Rand) (Placement, int) {
	const mostDraws, drawn, polishes = 60, 4, 4
	if len(matches) < 2*drawn {
		return start, 0
	}
	best := l.Fit(start, matches, 3)
	bestCost, agree := l.cost(&best, matches, tolerance)
	var sample [drawn]Match
	for i := range mostDraws {
		clean := math.Pow(float64(agree)/float64(len(matches)), drawn)
		if math.Pow(1-clean, float64(i+1)) < 1e-3 {
			break // by now some draw has almost surely held no wrong match
		}
		for j := range sample {
			sample[j] = matches[random.IntN(len(matches))]
		}
		p := l.Fit(start, sample[:], 2)
		if cost, n := l.cost(&p, matches, tolerance); cost < bestCost {
			best, bestCost, agree = p, cost, n
		}
	}
	// Soft weights keep the result from jumping as a match crosses the tolerance.
	weighted := make([]Match, len(matches))
	for range polishes {
		for i, m := range matches {
			u := l.Miss(&best, m) / (1.5 * tolerance)
			w := max(0, 1-u*u)
			weighted[i] = Match{m.Point, m.Seen, m.Weight * w * w}
		}
		best = l.Fit(best, weighted, 1)
	}
	_, agree = l.cost(&best, matches, tolerance)
	return best, agree
}

func (l Lens) cost(p *Placement, matches []Match, tolerance float64) (cost float64, agree int) {
	for _, m := range matches {
		miss := l.Miss(p, m)
		if miss < tolerance {
			agree++
		} else {
			miss = tolerance
		}
		cost += m.Weight * miss * miss
	}
	return cost, agree
}

// normalEquations has a row for each of three turns and three shifts: six
// coefficients and the right-hand side.
type normalEquations [6][7]float64

// add takes one coordinate of one point, which changes by slope as the point moves.
func (n *normalEquations) add(arm, slope r3.Vec, miss, weight float64) {
	turn := r3.Cross(arm, slope)
	row := [7]float64{turn.X, turn.Y, turn.Z, slope.X, slope.Y, slope.Z, miss}
	for i := range n {
		w := weight * row[i]
		for j := i; j < len(row); j++ {
			n[i][j] += w * row[j]
		}
	}
}

// solve eliminates in place, without allocating: it runs some hundred times a frame.
func (n *normalEquations) solve() (turn, shift r3.Vec) {
	for i := range n {
		n[i][i] += 1e-6 // too few points leave the head where it is
	}
	for i := range n {
		for k := i + 1; k < len(n); k++ {
			f := n[i][k] / n[i][i]
			for j := k; j < len(n[k]); j++ {
				n[k][j] -= f * n[i][j]
			}
		}
	}
	var x [6]float64
	for i := len(n) - 1; i >= 0; i-- {
		x[i] = n[i][6]
		for j := i + 1; j < len(n); j++ {
			x[i] -= n[i][j] * x[j]
		}
		x[i] /= n[i][i]
	}
	return r3.Vec{X: x[0], Y: x[1], Z: x[2]}, r3.Vec{X: x[3], Y: x[4], Z: x[5]}
}
