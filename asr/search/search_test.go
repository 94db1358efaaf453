package search

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	testWords     = 3
	testEmissions = 4
)

var wide = Options{Beam: 1e6, LatticeBeam: 1e6, MaxActive: 1 << 20}

func name(label int32) string { return strconv.Itoa(int(label)) }

func textOf(p Path) string {
	var words []string
	for _, s := range p.Spans {
		words = append(words, name(s.Label))
	}
	return strings.Join(words, " ")
}

// bigram is a table of scores by the word before; the last row starts and the last column ends.
type bigram [testWords + 1][testWords + 1]float32

func (b *bigram) Start() int32                            { return testWords }
func (b *bigram) Next(state, word int32) (float32, int32) { return b[state][word], word }
func (b *bigram) End(state int32) float32                 { return b[state][testWords] }

func randomBigram(r *rand.Rand) *bigram {
	var b bigram
	for i := range b {
		for j := range b[i] {
			if b[i][j] = -3 * r.Float32(); r.IntN(8) == 0 {
				b[i][j] = Impossible()
			}
		}
	}
	return &b
}

func randomScores(r *rand.Rand, frames int) [][]float32 {
	table := make([][]float32, frames)
	for t := range table {
		for range testEmissions {
			table[t] = append(table[t], -5*r.Float32())
		}
	}
	return table
}

func build(t *testing.T, b *Builder, start, final int32) *Graph {
	t.Helper()
	g, err := b.Build(start, final)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// randomGraph has arbitrary arcs, except that those between junctions lead upwards.
func randomGraph(t *testing.T, r *rand.Rand) *Graph {
	const junctions, states = 4, 8
	var b Builder
	for s := range states {
		if s < junctions {
			b.Junction()
		} else {
			b.Emitting(r.Int32N(testEmissions), []float32{-r.Float32(), Impossible()}[r.IntN(2)])
		}
	}
	for range 20 {
		from, to := r.Int32N(states), r.Int32N(states)
		switch {
		case to < junctions && from < junctions && to <= from:
		case to < junctions && r.IntN(2) == 0:
			word := r.Int32N(testWords)
			b.Mark(from, to, -r.Float32(), word, word)
		default:
			b.Arc(from, to, -r.Float32())
		}
	}
	return build(t, &b, 0, junctions-1)
}

// wordLoop has one emitting state for each word, and no loops if stay is Impossible.
func wordLoop(t *testing.T, stay float32) *Graph {
	var b Builder
	hub := b.Junction()
	for word := range int32(testWords) {
		s := b.Emitting(word, stay)
		b.Arc(hub, s, 0)
		b.Mark(s, hub, -0.5, word, word)
	}
	return build(t, &b, hub, hub)
}

type reading struct {
	words []int32
	score float64
}

func (r reading) text() string { return strings.Trim(fmt.Sprint(r.words), "[]") }

// everyPath walks all paths one by one, and adds lm's score for their words.
func everyPath(g *Graph, table [][]float32, lm func([]int32) float64) []reading {
	var all []reading
	var leave, visit func(s int32, t int, r reading)
	visit = func(s int32, t int, r reading) {
		if e := g.states[s].emission; e < 0 {
			leave(s, t, r)
		} else if t < len(table) {
			r.score += float64(table[t][e])
			leave(s, t+1, r)
			visit(s, t+1, reading{r.words, r.score + float64(g.states[s].ahead)})
			if onward := g.states[s].onward; onward != Impossible() {
				visit(s+1, t+1, reading{r.words, r.score + float64(onward)})
			}
		}
	}
	leave = func(s int32, t int, r reading) {
		if total := r.score + lm(r.words); s == g.final && t == len(table) && !math.IsInf(total, -1) {
			all = append(all, reading{r.words, total})
		}
		for _, a := range g.arcsOf(s) {
			next, to := reading{r.words, r.score + float64(a.weight)}, a.to
			if to < 0 {
				next.words, to = append(slices.Clip(r.words), g.marks[^to].word), g.marks[^to].to
			}
			if !math.IsInf(next.score, -1) {
				visit(to, t, next)
			}
		}
	}
	visit(g.start, 0, reading{})
	slices.SortFunc(all, func(a, b reading) int { return cmp.Compare(b.score, a.score) })
	return all
}

func (b *bigram) forwards(words []int32) float64 {
	state, sum := b.Start(), 0.0
	for _, w := range words {
		sum, state = sum+float64(b[state][w]), w
	}
	return sum + float64(b.End(state))
}

func (b *bigram) backwards(words []int32) float64 {
	reversed := slices.Clone(words)
	slices.Reverse(reversed)
	return b.forwards(reversed)
}

func decode(d *Decoder, table [][]float32) *Lattice {
	for _, frame := range table {
		d.Step(frame)
	}
	return d.Finish()
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-3 }

func TestBestPathIsThatOfBruteForce(t *testing.T) {
	solved := 0
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 1))
		g, lm, table := randomGraph(t, r), randomBigram(r), randomScores(r, r.IntN(5))
		want := everyPath(g, table, lm.forwards)
		lattice := decode(NewDecoder(g, lm, nil, wide), table)
		if (lattice == nil) != (len(want) == 0) {
			t.Fatalf("seed %d: lattice %v, but there are %d paths", seed, lattice, len(want))
		}
		if lattice == nil {
			continue
		}
		solved++
		best := lattice.Best()
		matches := func(w reading) bool { return near(w.score, want[0].score) && w.text() == textOf(best) }
		if i := slices.IndexFunc(want, matches); i < 0 || !near(best.Score, want[0].score) || !near(best.LM, lm.forwards(want[i].words)) {
			t.Fatalf("seed %d: got %+v, want %+v", seed, best, want[0])
		}
	}
	if solved < 100 {
		t.Fatalf("only %d graphs had a path", solved)
	}
}

func checkNBest(t *testing.T, l *Lattice, all []reading) {
	t.Helper()
	best := map[string]float64{}
	all = slices.DeleteFunc(all, func(r reading) bool {
		_, seen := best[r.text()]
		if !seen {
			best[r.text()] = r.score
		}
		return seen
	})
	got := l.NBest(10, name)
	if len(got) != min(10, len(all)) {
		t.Fatalf("%d paths, of %d texts", len(got), len(all))
	}
	for i, p := range got {
		if !near(p.Score, all[i].score) || !near(p.Score, best[textOf(p)]) {
			t.Fatalf("path %d is %q at %v, want %+v", i, textOf(p), p.Score, all[i])
		}
		delete(best, textOf(p))
	}
}

func TestNBestRescoringAndPosteriorsAreThoseOfBruteForce(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 2))
		g, backward, table := wordLoop(t, Impossible()), randomBigram(r), randomScores(r, 5)
		lm := &bigram{{-1, -2, -1, 0}, {-3, 0, -1, -1}, {0, -1, -2, -2}, {-1, -1, 0, -1}}
		lattice := decode(NewDecoder(g, lm, nil, wide), table)
		all := everyPath(g, table, lm.forwards)

		paths := lattice.NBest(3, name)
		lattice.Posteriors(paths, 0.5, name)
		for i, s := range paths[2].Spans {
			var with, total float64
			for _, p := range all {
				if total += math.Exp(0.5 * p.score); p.words[i] == s.Label {
					with += math.Exp(0.5 * p.score)
				}
			}
			if !near(s.Posterior, with/total) || s.Start != i || s.End != i+1 {
				t.Fatalf("seed %d: span %+v, want posterior %v", seed, s, with/total)
			}
		}
		checkNBest(t, lattice, all)

		want := everyPath(g, table, backward.backwards)
		if rescored := lattice.Rescore(backward); rescored != nil {
			checkNBest(t, rescored, want)
		} else if len(want) > 0 {
			t.Fatalf("seed %d: rescoring lost all %d paths", seed, len(want))
		}
	}
}

func TestNBestCountsAPhraseAndItsWordsOnce(t *testing.T) {
	table := [][]float32{{0, -9, -1}, {-9, 0, -1}}
	lattice := decode(NewDecoder(wordLoop(t, 0), new(bigram), nil, wide), table)
	paths := lattice.NBest(2, func(label int32) string { return []string{"a", "b", "a b"}[label] })
	if textOf(paths[0]) != "0 1" || textOf(paths[1]) == "2" {
		t.Fatalf("got %q and %q", textOf(paths[0]), textOf(paths[1]))
	}
}

type countingScorer struct {
	frame []float32
	asked []int32
}

func (c *countingScorer) Score(emission int32) float32 {
	c.asked = append(c.asked, emission)
	return c.frame[emission]
}

func TestScorerIsAskedOnceForEachActiveEmission(t *testing.T) {
	scorer := &countingScorer{frame: []float32{-1, -2, 0, 0}}
	d := NewDecoder(wordLoop(t, 0), new(bigram), scorer, wide)
	nan := float32(math.NaN())
	for range 3 {
		scorer.asked = nil
		d.Step([]float32{nan, nan, -7, nan})
		if slices.Sort(scorer.asked); !slices.Equal(scorer.asked, []int32{0, 1}) {
			t.Fatalf("asked for %v", scorer.asked)
		}
	}
	if best := d.Finish().Best(); textOf(best) != "0" || !near(best.Score, -3.5) {
		t.Fatalf("got %+v", best)
	}
}

// sayWord gives scores in which word t/10%3 is spoken at frame t, with close rivals.
func sayWord(scores []float32, t int) []float32 {
	for e := range scores {
		scores[e] = -61
	}
	scores[t/10%testWords] = -60
	return scores
}

func TestAnHourKeepsItsPrecisionAndASmallLattice(t *testing.T) {
	const frames = 360_000
	d := NewDecoder(wordLoop(t, 0), new(bigram), nil, Options{Beam: 20, LatticeBeam: 1.2, MaxActive: 100})
	scores := make([]float32, testEmissions)
	for i := range frames {
		d.Step(sayWord(scores, i))
	}
	if p := d.Partial(); len(p.Spans) != frames/10-1 {
		t.Errorf("the partial result has %d words", len(p.Spans))
	}
	if kept := cap(d.lattice.links); kept > 5*frames {
		t.Errorf("room for %d links", kept)
	}
	paths := d.Finish().NBest(2, name)
	if len(paths) != 2 || len(paths[0].Spans) != frames/10 || !near(paths[0].Score, -60.05*frames) {
		t.Fatalf("%d paths; the best has %d words and scores %v", len(paths), len(paths[0].Spans), paths[0].Score)
	}
	for i, s := range paths[0].Spans {
		if int(s.Label) != i%testWords || s.Start != 10*i || s.End != 10*i+10 {
			t.Fatalf("word %d is %+v", i, s)
		}
	}
}

func TestFramesAllocateNothingOnceBuffersHaveGrown(t *testing.T) {
	g, scores := wordLoop(t, 0), make([]float32, testEmissions)
	d := NewDecoder(g, new(bigram), nil, wide)
	allocations := testing.AllocsPerRun(2, func() {
		d.Reset(g, wide)
		for i := range 5000 {
			d.Step(sayWord(scores, i))
		}
	})
	if allocations != 0 {
		t.Fatalf("%v allocations", allocations)
	}
}

func TestMaxActiveBoundsTheTokens(t *testing.T) {
	var b Builder
	start, final := b.Junction(), b.Junction()
	for i := range int32(1000) {
		s := b.Emitting(0, 0)
		b.Arc(start, s, -float32(i)/100)
		b.Mark(s, final, 0, None, i)
	}
	d := NewDecoder(build(t, &b, start, final), nil, nil, Options{Beam: 20, MaxActive: 100})
	d.Step([]float32{0})
	d.Step([]float32{0})
	if n := len(d.tokens); n < 100 || n > 120 || textOf(d.Finish().Best()) != "0" {
		t.Fatalf("%d tokens", n)
	}
}

func TestBuildRefusesALoopOfJunctions(t *testing.T) {
	var b Builder
	x, y := b.Junction(), b.Junction()
	b.Arc(x, y, 0)
	b.Mark(y, x, 0, None, 1)
	if _, err := b.Build(x, y); err == nil {
		t.Fatal("no error")
	}
}
