// Package kernel is the one matrix product behind network layers and Gaussian
// scoring. It runs vector code on amd64 (AVX-512, or AVX2 with FMA) and arm64,
// and plain Go elsewhere or under the build tag purego.
//
// A product does not allocate, and each vector's result is the same however
// many are multiplied at once. Twelve at once, or a multiple, is fastest.
// Products on one matrix may run concurrently.
package kernel

import (
	"fmt"
	"sync"
)

const (
	// panelRows is how many rows of a matrix are stored interleaved, so that
	// one column of them is one run of memory. The assembly depends on it.
	panelRows = 32
	// maxTileVectors is the most vectors that any tile takes.
	maxTileVectors = 12
)

// weight is a type that a matrix can hold.
type weight interface{ float32 | int8 }

// A tile multiplies one panel by a fixed number of vectors. Strides count
// elements.
type tile[W weight] struct {
	vectors int
	run     func(dst *float32, dstStride int, x *float32, xStride int, panel *W, cols int)
}

// An instructionSet lists its tiles, from the widest down to one vector.
type instructionSet struct {
	name   string
	floats []tile[float32]
	bytes  []tile[int8]
}

// supported lists what this processor can run, the fastest first.
var supported = append(vectorSets(), plainSet())

// Packed is a matrix laid out for products.
type Packed[W weight] struct {
	rows, cols int
	panels     []W
	tiles      []tile[W]
}

// Matrix holds float32 weights.
type Matrix = Packed[float32]

// Pack copies the row-major matrix w.
func Pack(w []float32, rows, cols int) *Matrix {
	return pack(w, rows, cols, supported[0].floats)
}

// PackInt8 copies the row-major matrix w. Its products are computed in float32
// as fast as those of a Matrix, from a quarter of the memory.
func PackInt8(w []int8, rows, cols int) *Packed[int8] {
	return pack(w, rows, cols, supported[0].bytes)
}

func pack[W weight](w []W, rows, cols int, tiles []tile[W]) *Packed[W] {
	if rows < 0 || cols < 1 || len(w) != rows*cols {
		panic(fmt.Sprintf("kernel: %d weights do not make a %d×%d matrix", len(w), rows, cols))
	}
	paddedRows := (rows + panelRows - 1) / panelRows * panelRows
	m := &Packed[W]{rows: rows, cols: cols, panels: make([]W, paddedRows*cols), tiles: tiles}
	for row := range rows {
		m.SetRow(row, w[row*cols:])
	}
	return m
}

// SetRow overwrites one row. No product may be running on m.
func (m *Packed[W]) SetRow(row int, values []W) {
	dst := m.panels[m.index(row, 0):]
	for col, v := range values[:m.cols] {
		dst[col*panelRows] = v
	}
}

// SetColumn overwrites one column. No product may be running on m.
func (m *Packed[W]) SetColumn(col int, values []W) {
	for row := 0; row < m.rows; row += panelRows {
		copy(m.panels[m.index(row, col):], values[row:min(row+panelRows, m.rows)])
	}
}

func (m *Packed[W]) index(row, col int) int {
	return (row/panelRows*m.cols+col)*panelRows + row%panelRows
}

// Apply multiplies m by each of n vectors. x holds them one after another, each
// as long as a row; dst receives the n results likewise, each as long as a
// column. The two must not overlap.
func (m *Packed[W]) Apply(dst, x []float32, n int) {
	m.ApplyStrided(dst, m.rows, x, m.cols, n)
}

// ApplyStrided is Apply for vectors that start xStride apart, and results that
// start dstStride apart. Vectors may overlap, which makes a convolution.
func (m *Packed[W]) ApplyStrided(dst []float32, dstStride int, x []float32, xStride, n int) {
	if n <= 0 {
		return
	}
	if xStride < 0 || dstStride < m.rows || len(x) < (n-1)*xStride+m.cols || len(dst) < (n-1)*dstStride+m.rows {
		panic(fmt.Sprintf("kernel: slices too short for %d products with a %d×%d matrix", n, m.rows, m.cols))
	}
	for row := 0; row < m.rows; row += panelRows {
		panel, i := &m.panels[row*m.cols], 0
		for _, t := range m.tiles {
			for ; i+t.vectors <= n; i += t.vectors {
				if row+panelRows <= m.rows {
					t.run(&dst[i*dstStride+row], dstStride, &x[i*xStride], xStride, panel, m.cols)
				} else {
					m.runLastPanel(t, dst[i*dstStride+row:], dstStride, x[i*xStride:], xStride)
				}
			}
		}
	}
}

type tileOutput [maxTileVectors * panelRows]float32

var spareOutputs = sync.Pool{New: func() any { return new(tileOutput) }}

// runLastPanel keeps the results of a short panel's padding out of dst.
func (m *Packed[W]) runLastPanel(t tile[W], dst []float32, dstStride int, x []float32, xStride int) {
	out, _ := spareOutputs.Get().(*tileOutput)
	rows := m.rows % panelRows
	t.run(&out[0], panelRows, &x[0], xStride, &m.panels[(m.rows-rows)*m.cols], m.cols)
	for i := range t.vectors {
		copy(dst[i*dstStride:], out[i*panelRows:][:rows])
	}
	spareOutputs.Put(out)
}
