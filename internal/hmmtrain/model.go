package hmmtrain

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"povel/asr/htk"
	"povel/internal/atomicfile"
)

const (
	pauseStay = 0.9 // the probability that a state of silence lasts another frame
	pauseSkip = 0.7 // the probability that no short pause follows a word

	// digits is how many significant digits are written; more change no result and double the file.
	digits = 3
)

// model gathers the states into HMMs, with a name for every triphone.
func (t *trainer) model() *htk.Model {
	c := analysis()
	m := &htk.Model{Kind: kind, Dim: dim, Analysis: &c, Logical: map[string]int32{}}
	for _, mix := range t.states {
		s := htk.State{Codebook: -1}
		for _, g := range mix.gaussians {
			s.Gaussians, s.LogWeights = append(s.Gaussians, int32(len(m.GConsts))), append(s.LogWeights, float32(math.Log(g.weight)))
			m.Means, m.Precisions = append(m.Means, g.mean[:]...), append(m.Precisions, g.precision[:]...)
			m.GConsts = append(m.GConsts, htk.GConst(g.precision[:]))
		}
		m.States = append(m.States, s)
	}
	t.addPauses(m)
	t.addTriphones(m)
	unaligned := 0
	for _, u := range t.utterances {
		if u.lengths == nil {
			unaligned++
		}
	}
	if unaligned > 0 {
		t.Warn(fmt.Errorf("%d of %d recordings do not fit their transcripts and were left out", unaligned, len(t.utterances)))
	}
	return m
}

// chain returns the transitions of states in a row, which the given share of paths skips altogether.
func chain(skip float64, stays ...float64) [][]float32 {
	rows := make([][]float32, len(stays)+2)
	for i := range rows {
		p := make([]float64, len(rows))
		if i == 0 {
			p[1], p[len(p)-1] = 1-skip, skip
		} else if i <= len(stays) {
			p[i], p[i+1] = stays[i-1], 1-stays[i-1]
		}
		for _, v := range p {
			rows[i] = append(rows[i], float32(math.Log(v)))
		}
	}
	return rows
}

// addPauses adds silence and the short pause, which share one state and are the same in any context.
func (t *trainer) addPauses(m *htk.Model) {
	m.HMMs = []htk.HMM{
		{Name: silenceName, States: []int32{silence, silence, silence}, Transitions: chain(0, pauseStay, pauseStay, pauseStay)},
		{Name: pauseName, States: []int32{silence}, Transitions: chain(pauseSkip, pauseStay)},
	}
	contexts := append([]string{"", pauseName}, t.phones...)
	for i, h := range m.HMMs {
		for _, left := range contexts {
			for _, right := range contexts {
				m.Logical[htk.JoinName(left, h.Name, right)] = int32(i)
			}
		}
	}
}

// addTriphones adds one HMM for each sequence of states that the trees can give.
func (t *trainer) addTriphones(m *htk.Model) {
	stays := t.stays()
	contexts := append(t.phones[:len(t.phones):len(t.phones)], pauseName) // its number wraps round to silence
	physical := map[[statesPerPhone]int32]int32{}
	for p := 1; p < len(t.phones); p++ {
		transitions := chain(0, stays[p][:]...)
		for l, left := range contexts {
			for r, right := range contexts {
				var states [statesPerPhone]int32
				for i := range states {
					states[i] = int32(t.stateOf(unit{uint8(l % len(t.phones)), uint8(p), uint8(r % len(t.phones)), uint8(i)}))
				}
				name := htk.JoinName(left, t.phones[p], right)
				if _, ok := physical[states]; !ok {
					physical[states] = int32(len(m.HMMs))
					m.HMMs = append(m.HMMs, htk.HMM{Name: name, States: states[:], Transitions: transitions})
				}
				m.Logical[name] = physical[states]
			}
		}
	}
}

// stays returns, for each state of each phone, the probability of lasting another frame.
func (t *trainer) stays() [][statesPerPhone]float64 {
	visits, stays := make([][statesPerPhone]float64, len(t.phones)), make([][statesPerPhone]float64, len(t.phones))
	for _, u := range t.utterances {
		for s := range u.segments() {
			visits[s.unit.phone][s.unit.position]++
			stays[s.unit.phone][s.unit.position] += float64(len(s.frames)/dim - 1)
		}
	}
	for p := range stays {
		for i, n := range stays[p] {
			stays[p][i] = (n + 1) / (n + visits[p][i] + 2)
		}
	}
	return stays
}

// Write writes a trained model into dir: hmmdefs, tiedlist, and model.jconf, which loads them.
func Write(dir string, m *htk.Model) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(dir, "hmmdefs"), func(w io.Writer) error { return m.Write(w, digits) }); err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(dir, "tiedlist"), m.WriteList); err != nil {
		return err
	}
	return atomicfile.WriteString(filepath.Join(dir, "model.jconf"), "-h hmmdefs\n-hlist tiedlist\n"+AnalysisOptions+"\n")
}
