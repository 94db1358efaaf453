package htk

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
)

// Write writes the model as hmmdefs, with values rounded to the given number of
// significant digits. A codebook becomes a copy of its Gaussians in each state.
func (m *Model) Write(to io.Writer, digits int) error {
	w := textWriter{bufio.NewWriter(to), digits}
	w.printf("~o\n<STREAMINFO> 1 %d\n<VECSIZE> %[1]d<NULLD><%v><DIAGC>\n", m.Dim, m.Kind)
	matrices := map[*[]float32]int{}
	for _, h := range m.HMMs {
		if _, ok := matrices[&h.Transitions[0]]; !ok {
			w.printf("~t \"t%d\"\n<TRANSP> %d\n", len(matrices), len(h.Transitions))
			matrices[&h.Transitions[0]] = len(matrices)
			for _, row := range h.Transitions {
				w.row(row, math.Exp)
			}
		}
	}
	for i, s := range m.States {
		w.printf("~s \"s%d\"\n<NUMMIXES> %d\n", i, len(s.Gaussians))
		for j, g := range s.Gaussians {
			start, end := int(g)*m.Dim, int(g+1)*m.Dim
			w.printf("<MIXTURE> %d", j+1)
			w.row(s.LogWeights[j:j+1], math.Exp)
			w.printf("<MEAN> %d\n", m.Dim)
			w.row(m.Means[start:end], func(mean float64) float64 { return mean })
			w.printf("<VARIANCE> %d\n", m.Dim)
			w.row(m.Precisions[start:end], func(precision float64) float64 { return 1 / precision })
		}
	}
	for _, h := range m.HMMs {
		w.printf("~h \"%s\"\n<BEGINHMM>\n<NUMSTATES> %d\n", h.Name, len(h.Transitions))
		for i, s := range h.States {
			w.printf("<STATE> %d\n~s \"s%d\"\n", i+2, s)
		}
		w.printf("~t \"t%d\"\n<ENDHMM>\n", matrices[&h.Transitions[0]])
	}
	return w.Flush()
}

// WriteList writes m.Logical as a tiedlist, sorted by name.
func (m *Model) WriteList(to io.Writer) error {
	w := textWriter{Writer: bufio.NewWriter(to)}
	for _, name := range slices.Sorted(maps.Keys(m.Logical)) {
		if physical := m.HMMs[m.Logical[name]].Name; physical != name {
			name += " " + physical
		}
		w.printf("%s\n", name)
	}
	return w.Flush()
}

// A textWriter leaves its errors to Flush.
type textWriter struct {
	*bufio.Writer
	digits int
}

func (w textWriter) printf(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

func (w textWriter) row(values []float32, convert func(float64) float64) {
	line := w.AvailableBuffer()
	for _, v := range values {
		line = strconv.AppendFloat(append(line, ' '), convert(float64(v)), 'g', w.digits, 32)
	}
	_, _ = w.Write(append(line, '\n'))
}
