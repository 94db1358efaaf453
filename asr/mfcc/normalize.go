package mfcc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"povel/internal/rawfile"
)

// priorFrames is how many frames of the latest utterances make the prior mean.
const priorFrames = 500

// A moments sums vectors and their squares.
type moments struct {
	frames       float64
	sum, squares []float64
}

func (m *moments) add(vector []float32) {
	if m.sum == nil {
		m.sum, m.squares = make([]float64, len(vector)), make([]float64, len(vector))
	}
	m.frames++
	sum, squares := m.sum[:len(vector)], m.squares[:len(vector)]
	for i, v := range vector {
		sum[i] += float64(v)
		squares[i] += float64(v) * float64(v)
	}
}

func (m *moments) mean(i int) float64     { return m.sum[i] / m.frames }
func (m *moments) variance(i int) float64 { return m.squares[i]/m.frames - m.mean(i)*m.mean(i) }

// A normalizer holds what live normalisation remembers.
type normalizer struct {
	mean, variance []float64 // the prior; nil while there is none
	loaded         bool      // the prior came from a file
	now            moments
	recent         []moments // the latest first
	varianceFrames float64
}

func (e *Extractor) centredValues() int { return e.centred * e.kind.count(ZeroMean) }

func (e *Extractor) normalizeWhole(vectors []float32) {
	var own moments
	for vector := range slices.Chunk(vectors, e.dim) {
		own.add(vector)
	}
	for i := 0; i < e.dim && own.frames > 0; i++ {
		mean, variance := own.mean(i), own.variance(i)
		if e.loaded && (!e.StaticVariance || !e.NormalizeVariance) {
			mean = e.mean[i]
		}
		if e.loaded && e.NormalizeVariance {
			variance = e.variance[i]
		}
		if i >= e.centredValues() {
			mean = 0
		}
		shift, scale := float32(mean), e.scale(variance)
		for j := i; j < len(vectors) && (shift != 0 || scale != 1); j += e.dim {
			vectors[j] = (vectors[j] - shift) * scale
		}
	}
}

func (e *Extractor) scale(variance float64) float32 {
	if !e.NormalizeVariance {
		return 1
	}
	return float32(1 / math.Sqrt(max(variance, 1e-10)))
}

func (e *Extractor) normalizeLive(vector []float32) {
	e.now.add(vector)
	for i := range e.centredValues() {
		switch {
		case e.mean == nil:
			vector[i] -= float32(e.now.mean(i))
		case e.StaticMean:
			vector[i] -= float32(e.mean[i])
		default:
			vector[i] -= float32((e.now.sum[i] + e.PriorWeight*e.mean[i]) / (e.now.frames + e.PriorWeight))
		}
	}
	for i, variance := range e.variance {
		vector[i] *= e.scale(variance)
	}
}

// endUtterance makes the prior from the latest live utterances.
func (e *Extractor) endUtterance() {
	now := e.now
	if e.now = (moments{}); now.frames == 0 || e.KeepPrior || e.StaticMean {
		return
	}
	e.recent = slices.Insert(e.recent, 0, now)
	e.mean = make([]float64, e.dim)
	frames := 0.0
	for n, m := range e.recent {
		for i, sum := range m.sum {
			e.mean[i] += sum
		}
		if frames += m.frames; frames >= priorFrames && n > 0 {
			e.recent = e.recent[:n+1]
			break
		}
	}
	for i := range e.mean {
		e.mean[i] /= frames
	}
	if e.NormalizeVariance && !e.loaded {
		e.variance = append(e.variance, make([]float64, e.dim-len(e.variance))...)
		e.varianceFrames += now.frames
		for i := range e.variance {
			e.variance[i] += (now.variance(i) - e.variance[i]) * now.frames / e.varianceFrames
		}
	}
}

// SavePrior returns a function that puts the prior back as it is now. Called around
// Finish, it keeps a rejected utterance out of the prior, as Julius does.
func (e *Extractor) SavePrior() (restore func()) {
	saved := e.normalizer
	saved.mean, saved.variance, saved.recent = slices.Clone(e.mean), slices.Clone(e.variance), slices.Clone(e.recent)
	saved.now = moments{}
	return func() { e.normalizer = saved }
}

// LoadPrior reads a cepstral mean, and a variance if that is normalised, as -cmnload does.
// Whole then uses them in place of the utterance's own.
func (e *Extractor) LoadPrior(path string) error {
	data, err := rawfile.Read(path, rawfile.Settings)
	if err != nil {
		return err
	}
	var mean, variance []float64
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
		if mean, variance, err = parsePrior(string(data)); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	} else if mean, variance, err = e.parseBinaryPrior(rawfile.NewCursor(data, path)); err != nil {
		return err
	}
	if len(mean) != e.dim && len(mean) != e.centred {
		return fmt.Errorf("%s: the mean has %d values, and the model's vectors %d", path, len(mean), e.dim)
	}
	if e.NormalizeVariance && len(variance) != e.dim {
		return fmt.Errorf("%s: the variance has %d values, and the model's vectors %d", path, len(variance), e.dim)
	}
	e.mean, e.loaded = append(mean, make([]float64, e.dim-len(mean))...), true
	if e.NormalizeVariance {
		e.variance = variance
	}
	return nil
}

func parsePrior(text string) (mean, variance []float64, err error) {
	fields := strings.Fields(strings.NewReplacer("<", " ", ">", " ").Replace(strings.ToUpper(text)))
	vector := func(tag string) []float64 {
		at := slices.Index(fields, tag) + 1
		var n int
		if at == 0 {
			return nil
		}
		if at == len(fields) || store(&n, fields[at]) != nil || n < 0 || at+n >= len(fields) {
			err = errors.New("<" + tag + "> lacks its size or some of its values")
			return nil
		}
		values := make([]float64, n)
		for i := 0; i < n && err == nil; i++ {
			err = store(&values[i], fields[at+1+i])
		}
		return values
	}
	mean, variance = vector("MEAN"), vector("VARIANCE")
	return mean, variance, err
}

func (e *Extractor) parseBinaryPrior(c *rawfile.Cursor) (mean, variance []float64, err error) {
	c.BigEndian = true
	n := c.Count(4)
	vector := func() (values []float64) {
		for _, v := range c.Floats(nil, n) {
			values = append(values, float64(v))
		}
		return values
	}
	if mean = vector(); e.NormalizeVariance {
		variance = vector()
	}
	return mean, variance, c.Err()
}

// WritePrior writes the prior that live utterances have made, as -cmnsave does.
func (e *Extractor) WritePrior(to io.Writer) error {
	if e.mean == nil {
		return errors.New("there is no cepstral mean yet")
	}
	text := []byte("<CEPSNORM> <>\n")
	for i, values := range [][]float64{e.mean, e.variance} {
		if values != nil {
			text = fmt.Appendf(text, "<%s> %d\n", []string{"MEAN", "VARIANCE"}[i], len(values))
		}
		for _, v := range values {
			text = fmt.Appendf(text, " %e\n", v)
		}
	}
	_, err := to.Write(text)
	return err
}
