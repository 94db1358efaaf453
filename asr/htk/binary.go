package htk

import (
	"math"
	"strings"

	"povel/asr/mfcc"
	"povel/internal/rawfile"
)

// juliusLogZero is at or above whatever Julius stores for the logarithm of zero.
const juliusLogZero = -999999

// A binaryReader reads a binhmm: a run of tables that refer to earlier ones by index.
type binaryReader struct {
	*rawfile.Cursor
	m     *Model
	books [][]int32 // with -1 for a missing Gaussian
}

func parseBinary(data []byte, name string) (*Model, error) {
	r := binaryReader{Cursor: rawfile.NewCursor(data, name), m: new(Model)}
	r.BigEndian = true
	flags := r.header()
	tied := r.options()
	transitions := table(&r, 7, r.transitions)
	r.gaussians(r.precisions(strings.Contains(flags, "V")))
	if tied {
		r.books = table(&r, 5, func() []int32 { return r.members(r.Int32()) })
		for _, book := range r.books {
			r.m.Codebooks = append(r.m.Codebooks, present(book, book))
		}
	}
	if strings.Contains(flags, "M") {
		mixtures := table(&r, 5, func() State { r.Int16(); return r.mixture() })
		r.m.States = table(&r, 5, func() State { return pick(&r, mixtures, "mixture") })
	} else {
		r.m.States = table(&r, 3, r.mixture)
	}
	r.hmms(transitions)
	return r.m, r.Err()
}

// table reads a count and as many named items of at least size bytes.
func table[T any](r *binaryReader, size int, item func() T) []T {
	items := make([]T, r.Count(size))
	for i := 0; i < len(items) && r.Err() == nil; i++ {
		r.Name()
		items[i] = item()
	}
	return items
}

// pick reads an index into items.
func pick[T any](r *binaryReader, items []T, what string) (item T) {
	if i := r.index(len(items), what); r.Err() == nil {
		item = items[i]
	}
	return item
}

func (r *binaryReader) index(n int, what string) int {
	i := r.Int32()
	if i < 0 || i >= n {
		r.Failf("there is no %s %d", what, i)
	}
	return i
}

func (r *binaryReader) header() (flags string) {
	switch magic := string(r.Name()); magic {
	case "JBINHMM\n":
	case "JBINHMMV2":
		flags = string(r.Name())
	default:
		r.Failf("the binhmm version %.20q is not supported", magic)
	}
	if strings.Trim(flags, "_PVM") != "" {
		r.Failf("the binhmm flags %.20q are not supported", flags)
	}
	if strings.Contains(flags, "P") {
		r.analysis()
	}
	return flags
}

func (r *binaryReader) analysis() {
	c := mfcc.Default()
	version := r.Int16()
	if version > 3 {
		r.Failf("version %d of the analysis settings is not supported", version)
	}
	period := r.Int32()
	c.SampleRate, c.FrameSize, c.FrameShift = r.Int32(), r.Int32(), r.Int32()
	if period == 0 && c.FrameSize == 0 { // old 64-bit builds wrote the period and the rate in 8 bytes each
		c.SampleRate, c.FrameSize, c.FrameShift = c.FrameShift, r.Int32(), r.Int32()
	}
	c.PreEmphasis = float64(r.Float32())
	c.Lifter, c.Channels, c.DeltaWindow, c.AccelWindow = r.Int32(), r.Int32(), r.Int32(), r.Int32()
	c.SilenceFloor, c.EnergyScale = float64(r.Float32()), float64(r.Float32())
	c.HighFreq, c.LowFreq = r.Int32(), r.Int32()
	c.NormalizeEnergy, c.RawEnergy = r.Int32() > 0, r.Int32() > 0
	if version == 1 {
		r.Bytes(8)
	}
	c.ZeroMeanFrame = r.Int32() > 0
	c.UsePower = version >= 3 && r.Int32() > 0
	r.m.Analysis = &c
}

func (r *binaryReader) options() (tied bool) {
	const streamSlots = 50
	if streams := r.Int16(); streams != 1 {
		r.Failf("a model with %d feature streams is not supported", streams)
	}
	r.Bytes(2 * streamSlots)
	if r.m.Dim = r.Int16(); r.m.Dim < 1 || r.m.Dim > maxDim {
		r.Failf("the vector size %d is not from 1 to %d", r.m.Dim, maxDim)
	}
	r.Bytes(4) // the kinds of covariance and duration, which Julius checked when it wrote the file
	r.m.Kind = mfcc.Kind(r.Uint(2))
	tied = r.Uint(1) != 0
	r.Int32() // the size of the largest mixture
	return tied
}

func (r *binaryReader) transitions() [][]float32 {
	n := r.Int16()
	if n < 3 || n > maxStates {
		r.Failf("an HMM has %d states; it must have from 3 to %d", n, maxStates)
	}
	values := r.logs(n*n, math.Ln10)
	if r.Err() != nil {
		return nil
	}
	rows, err := squareOf(values, n)
	if err != nil {
		r.Failf("%v", err)
	}
	return rows
}

// logs reads n logarithms and scales them.
func (r *binaryReader) logs(n int, scale float32) []float32 {
	values := r.Floats(nil, n)
	for i, v := range values {
		if values[i] = v * scale; v <= juliusLogZero {
			values[i] = float32(math.Inf(-1))
		}
	}
	return values
}

func (r *binaryReader) vector(dst []float32) []float32 {
	if n := r.Int16(); n != r.m.Dim {
		r.Failf("a vector has %d values, not %d", n, r.m.Dim)
	}
	return r.Floats(dst, r.m.Dim)
}

func (r *binaryReader) precisions(inverted bool) []float32 {
	n := r.Count(3 + 4*r.m.Dim)
	values := make([]float32, 0, n*r.m.Dim)
	for range n {
		r.Name()
		values = r.vector(values)
	}
	if !inverted {
		invert(values)
	}
	return values
}

func invert(values []float32) {
	for i, v := range values {
		values[i] = 1 / v
	}
}

func (r *binaryReader) gaussians(precisions []float32) {
	m, n := r.m, r.Count(11+4*r.m.Dim)
	m.Means, m.Precisions = make([]float32, 0, n*m.Dim), make([]float32, 0, n*m.Dim)
	m.GConsts = make([]float32, 0, n)
	for range n {
		r.Name()
		m.Means = r.vector(m.Means)
		start := m.Dim * r.index(len(precisions)/m.Dim, "variance")
		if m.GConsts = r.Floats(m.GConsts, 1); r.Err() != nil {
			return
		}
		m.Precisions = append(m.Precisions, precisions[start:start+m.Dim]...)
	}
}

// members reads the indexes of n Gaussians.
func (r *binaryReader) members(n int) []int32 {
	members := make([]int32, r.Fit(n, 4))
	for i := range members {
		if members[i] = int32(r.Int32()); int(members[i]) >= len(r.m.GConsts) {
			members[i] = -1
		}
	}
	return members
}

// present returns the values whose Gaussian is not missing.
func present[T any](values []T, members []int32) []T {
	kept := make([]T, 0, len(values))
	for i, v := range values {
		if members[i] >= 0 {
			kept = append(kept, v)
		}
	}
	return kept
}

func (r *binaryReader) mixture() State {
	s := State{Codebook: -1}
	var members []int32
	if n := r.Int16(); n != -1 {
		members = r.members(n)
		s.Gaussians = present(members, members)
	} else if s.Codebook = r.index(len(r.books), "codebook"); r.Err() == nil {
		members, s.Gaussians = r.books[s.Codebook], r.m.Codebooks[s.Codebook]
	}
	if s.LogWeights = r.logs(len(members), 1); len(s.Gaussians) < len(members) {
		s.LogWeights = present(s.LogWeights, members)
	}
	return s
}

func (r *binaryReader) hmms(transitions [][][]float32) {
	r.m.HMMs = make([]HMM, r.Count(19))
	for i := 0; i < len(r.m.HMMs) && r.Err() == nil; i++ {
		h := &r.m.HMMs[i]
		h.Name = string(r.Name())
		h.States = make([]int32, r.Fit(r.Int16()-2, 4))
		r.Int32() // the entry
		for j := range h.States {
			h.States[j] = int32(r.index(len(r.m.States), "state"))
		}
		r.Int32() // the exit
		h.Transitions = pick(r, transitions, "transition matrix")
	}
}
