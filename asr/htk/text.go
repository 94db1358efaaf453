package htk

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"

	"povel/asr/mfcc"
	"povel/internal/rawfile"
)

const maxMixtures = math.MaxInt16

// A textReader reads hmmdefs: a run of macros, each of which may use earlier ones.
type textReader struct {
	scanner
	m *Model

	transitions map[string][][]float32
	means       map[string][]float32
	precisions  map[string][]float32
	gaussians   map[string]int32
	mixtures    map[string]State
	states      map[string]int32
	codebooks   map[string]int

	books  [][]int32 // with -1 for a missing Gaussian
	ids    []int32   // of the states that have a <SID>
	budget int       // how many more values may be made
}

func parseText(data []byte, name string) (*Model, error) {
	r := textReader{
		scanner: scanner{name: name, data: data}, m: new(Model), budget: allowance(len(data)),
		transitions: map[string][][]float32{}, means: map[string][]float32{}, precisions: map[string][]float32{},
		gaussians: map[string]int32{}, mixtures: map[string]State{}, states: map[string]int32{}, codebooks: map[string]int{},
	}
	if bytes.IndexByte(data[:min(len(data), 16)], 0) >= 0 {
		return nil, fmt.Errorf("%s: neither hmmdefs nor binhmm: %w", name, rawfile.ErrNotText)
	}
	for r.take(); r.token != nil; {
		r.macro()
	}
	if r.err != nil {
		return nil, r.err
	}
	if err := r.m.renumber(r.ids); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r.m, nil
}

func (r *textReader) macro() {
	switch {
	case r.accept("~o"):
		r.options()
	case r.accept("~h"):
		r.hmm(string(r.take()))
	case r.accept("~s"):
		define(r, r.states, r.state)
	case r.accept("~t"):
		define(r, r.transitions, r.matrix)
	case r.accept("~m"):
		define(r, r.gaussians, r.gaussian)
	case r.accept("~u"):
		define(r, r.means, func() []float32 { r.spend(r.m.Dim); return r.mean(nil) })
	case r.accept("~v"):
		define(r, r.precisions, func() []float32 { r.spend(r.m.Dim); return r.precision(nil) })
	case r.accept("~p"):
		define(r, r.mixtures, r.mixture)
	case r.accept("~r"), r.accept("~w"): // regression trees and the weight of the only stream change no score
		for r.take(); r.token != nil && !bytes.HasPrefix(r.token, []byte("~")); {
			r.take()
		}
	default:
		r.expected("an HTK macro such as ~o or ~h")
	}
}

func define[T any](r *textReader, macros map[string]T, body func() T) {
	name := string(r.token)
	if _, ok := macros[name]; ok {
		r.failf("the macro %.40q is defined twice", name)
	}
	r.take()
	macros[name] = body()
}

func lookUp[T any](r *textReader, macros map[string]T) T {
	value, ok := macros[string(r.token)]
	if !ok {
		r.expected("the name of an earlier macro")
	}
	r.take()
	return value
}

// spend reports whether n more values may be made.
func (r *textReader) spend(n int) bool {
	if r.budget -= n; r.budget < 0 {
		r.failf("%w", errGrowth)
	}
	return r.err == nil
}

func (r *textReader) options() {
	for {
		switch {
		case r.accept("STREAMINFO"):
			if !r.accept("1") {
				r.failf("only models with one feature stream are supported")
			}
			r.size()
		case r.accept("VECSIZE"):
			r.size()
		case r.accept("HMMSETID"):
			r.take()
		case r.accept("MSDINFO"):
			r.take()
			r.take()
		case r.accept("DIAGC"), r.accept("NULLD"):
		case slices.ContainsFunc([]string{"INVDIAGC", "FULLC", "LLTC", "XFORMC", "POISSOND", "GAMMAD", "GEND"}, r.is):
			r.failf("<%s> is not supported: covariances must be diagonal, with no duration model", r.token)
		case r.is("NUMSTATES"):
			return
		default:
			kind, ok := mfcc.ParseKind(string(r.token))
			if !ok {
				return
			}
			r.m.Kind = kind
			r.take()
		}
	}
}

// size takes the length of a vector. The first one fixes the model's.
func (r *textReader) size() {
	if r.m.Dim != 0 {
		r.integer("the vector size", r.m.Dim, r.m.Dim)
		return
	}
	r.m.Dim = r.integer("a vector size", 1, maxDim)
	values := min(r.m.Dim*bytes.Count(r.data, []byte("MEAN>")), len(r.data)/4)
	r.m.Means, r.m.Precisions = make([]float32, 0, values), make([]float32, 0, values)
}

func (r *textReader) hmm(name string) {
	r.require("BEGINHMM")
	r.options()
	r.require("NUMSTATES")
	h := HMM{Name: name, States: make([]int32, r.integer("a number of states", 3, maxStates)-2)}
	for i := range h.States {
		r.require("STATE")
		r.integer("state", i+2, i+2)
		if r.accept("~s") {
			h.States[i] = lookUp(r, r.states)
		} else {
			h.States[i] = r.state()
		}
	}
	h.Transitions = r.matrix()
	r.require("ENDHMM")
	r.m.HMMs = append(r.m.HMMs, h)
}

func (r *textReader) matrix() [][]float32 {
	if r.accept("~t") {
		return lookUp(r, r.transitions)
	}
	r.require("TRANSP")
	n := r.integer("a number of states", 3, maxStates)
	values := r.numbers(nil, n*n)
	if r.err != nil {
		return nil
	}
	for i, p := range values {
		values[i] = log32(p)
	}
	rows, err := squareOf(values, n)
	if err != nil {
		r.failf("%v", err)
	}
	return rows
}

func (r *textReader) state() int32 {
	if r.accept("SID") {
		r.ids = append(r.ids, int32(r.integer("a state id", 0, math.MaxInt32)))
	}
	r.m.States = append(r.m.States, r.mixture())
	return int32(len(r.m.States) - 1)
}

func (r *textReader) mixture() State {
	n := r.mixtureSize()
	switch {
	case r.accept("~p"):
		return lookUp(r, r.mixtures)
	case r.accept("TMIX"):
		return r.tiedMixture(n)
	case !r.is("MIXTURE"):
		return State{-1, []int32{r.gaussian()}, []float32{0}}
	}
	s := State{-1, make([]int32, 0, min(n, 64)), make([]float32, 0, min(n, 64))}
	for r.accept("MIXTURE") {
		r.integer("a mixture number", 1, n)
		s.LogWeights = append(s.LogWeights, r.logWeight(r.token))
		s.Gaussians = append(s.Gaussians, r.gaussian())
	}
	return s
}

// mixtureSize takes the tags that may open a mixture.
func (r *textReader) mixtureSize() int {
	for n := 1; ; {
		switch {
		case r.accept("NUMMIXES"):
			n = r.integer("a number of mixtures", 1, maxMixtures)
		case r.accept("STREAM"):
			r.integer("stream", 1, 1)
		case r.accept("SWEIGHTS"):
			r.integer("the number of streams", 1, 1)
			r.number()
		case r.accept("~w"):
			r.take()
		default:
			return n
		}
	}
}

// logWeight takes the current token, of which text is the weight.
func (r *textReader) logWeight(text []byte) float32 {
	weight, ok := parseNumber(text)
	if !ok || weight < 0 {
		r.expected("a mixture weight")
	}
	r.take()
	return log32(weight)
}

// tiedMixture reads n weights, where "w*3" stands for three, over the macros NAME1 to NAMEn.
func (r *textReader) tiedMixture(n int) State {
	if !r.spend(n) {
		return State{}
	}
	book := r.codebook(string(r.take()), n)
	weights := make([]float32, 0, n)
	for len(weights) < n && r.err == nil {
		text, times, repeated := bytes.Cut(r.token, []byte("*"))
		count, _ := strconv.Atoi(string(times))
		if !repeated {
			count = 1
		}
		if count < 1 || count > n-len(weights) {
			r.expected("a weight with a repeat count that fits the codebook")
			break
		}
		weights = append(weights, slices.Repeat([]float32{r.logWeight(text)}, count)...)
	}
	if r.err != nil {
		return State{}
	}
	return State{book, r.m.Codebooks[book], present(weights, r.books[book])}
}

func (r *textReader) codebook(name string, n int) int {
	if book, ok := r.codebooks[name]; ok {
		if len(r.books[book]) != n {
			r.failf("the codebook %.40q has %d Gaussians, not %d", name, len(r.books[book]), n)
		}
		return book
	}
	members := make([]int32, n)
	for i := 0; i < n && r.spend(1+len(name)/16); i++ {
		g, ok := r.gaussians[name+strconv.Itoa(i+1)]
		if members[i] = g; !ok {
			members[i] = -1
		}
	}
	r.codebooks[name] = len(r.books)
	r.books, r.m.Codebooks = append(r.books, members), append(r.m.Codebooks, present(members, members))
	return len(r.books) - 1
}

func (r *textReader) gaussian() int32 {
	if r.accept("~m") {
		return lookUp(r, r.gaussians)
	}
	if r.accept("RCLASS") {
		r.take()
	}
	m := r.m
	m.Means, m.Precisions = r.mean(m.Means), r.precision(m.Precisions)
	switch {
	case !r.spend(2 * m.Dim):
	case r.accept("GCONST"):
		m.GConsts = append(m.GConsts, r.number())
	default:
		m.GConsts = append(m.GConsts, GConst(m.Precisions[len(m.Precisions)-m.Dim:]))
	}
	return int32(len(m.GConsts) - 1)
}

func (r *textReader) mean(dst []float32) []float32 {
	if r.accept("~u") {
		return append(dst, lookUp(r, r.means)...)
	}
	r.require("MEAN")
	r.size()
	return r.numbers(dst, r.m.Dim)
}

func (r *textReader) precision(dst []float32) []float32 {
	if r.accept("~v") {
		return append(dst, lookUp(r, r.precisions)...)
	}
	r.require("VARIANCE")
	r.size()
	start := len(dst)
	dst = r.numbers(dst, r.m.Dim)
	invert(dst[start:])
	return dst
}

// renumber moves each state to the place that its <SID> gives, if the states have them.
func (m *Model) renumber(ids []int32) error {
	if len(ids) == 0 {
		return nil
	}
	if len(ids) != len(m.States) {
		return fmt.Errorf("only %d of %d states have a <SID>", len(ids), len(m.States))
	}
	states, taken := make([]State, len(ids)), make([]bool, len(ids))
	for i, id := range ids {
		if int(id) >= len(ids) || taken[id] {
			return fmt.Errorf("<SID> %d is repeated, or not below the number of states", id)
		}
		states[id], taken[id] = m.States[i], true
	}
	m.States = states
	for _, h := range m.HMMs {
		for i, s := range h.States {
			h.States[i] = ids[s]
		}
	}
	return nil
}
