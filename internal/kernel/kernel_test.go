package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// wholeNumbers keep every sum exact, so results can be compared with ==.
func wholeNumbers[W weight](n int) []W {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	values := make([]W, n)
	for i := range values {
		values[i] = W(random.IntN(256) - 128)
	}
	return values
}

func TestProductMatchesItsDefinition(t *testing.T) {
	for _, set := range supported {
		t.Run(set.name+"/float32", func(t *testing.T) { checkShapes(t, set.floats) })
		t.Run(set.name+"/int8", func(t *testing.T) { checkShapes(t, set.bytes) })
	}
}

func checkShapes[W weight](t *testing.T, tiles []tile[W]) {
	t.Helper()
	for _, rows := range []int{0, 1, 31, 32, 33, 100} {
		for _, cols := range []int{1, 7, 64} {
			for _, n := range []int{0, 1, 5, 6, 12, 31} {
				checkProduct(t, tiles, rows, cols, n)
			}
		}
	}
}

// checkProduct uses overlapping vectors, and gaps between results that must
// stay as they were.
func checkProduct[W weight](t *testing.T, tiles []tile[W], rows, cols, n int) {
	t.Helper()
	xStride, dstStride := (cols+1)/2, rows+3
	w, x := wholeNumbers[W](rows*cols), wholeNumbers[float32](n*xStride+cols)
	got := slices.Repeat([]float32{-1}, n*dstStride)
	want := slices.Clone(got)
	for i := range n {
		for row := range rows {
			var sum float32
			for col := range cols {
				sum += float32(w[row*cols+col]) * x[i*xStride+col]
			}
			want[i*dstStride+row] = sum
		}
	}
	pack(w, rows, cols, tiles).ApplyStrided(got, dstStride, x, xStride, n)
	if !slices.Equal(got, want) {
		t.Errorf("%d×%d matrix times %d vectors:\n got %v\nwant %v", rows, cols, n, got, want)
	}
}

func TestRoundingDoesNotDependOnTheNumberOfVectors(t *testing.T) {
	const rows, cols, n = 40, 50, 19
	x := wholeNumbers[float32](n * cols)
	for i := range x {
		x[i] /= 7
	}
	m := Pack(wholeNumbers[float32](rows*cols), rows, cols)
	together, apart := make([]float32, n*rows), make([]float32, n*rows)
	m.Apply(together, x, n)
	for i := range n {
		m.Apply(apart[i*rows:], x[i*cols:], 1)
	}
	if !slices.Equal(together, apart) {
		t.Error("vectors multiplied together and one by one give different results")
	}
}

func TestSetColumn(t *testing.T) {
	const rows = 40
	m := Pack(make([]float32, rows*3), rows, 3)
	column := wholeNumbers[float32](rows)
	m.SetColumn(1, column)
	got := make([]float32, rows)
	m.Apply(got, []float32{5, 1, 5}, 1)
	if !slices.Equal(got, column) {
		t.Errorf("got %v, want %v", got, column)
	}
}

func TestWrongSizesPanicBeforeTheAssemblyRuns(t *testing.T) {
	m := Pack(make([]float32, 64), 32, 2)
	for name, call := range map[string]func(){
		"weights": func() { Pack(make([]float32, 5), 2, 3) },
		"dst":     func() { m.Apply(make([]float32, 63), make([]float32, 4), 2) },
		"x":       func() { m.Apply(make([]float32, 64), make([]float32, 3), 2) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}

func BenchmarkApply(b *testing.B) {
	for _, set := range supported {
		b.Run(set.name+"/float32", func(b *testing.B) { benchmark(b, set.floats) })
		b.Run(set.name+"/int8", func(b *testing.B) { benchmark(b, set.bytes) })
	}
}

func benchmark[W weight](b *testing.B, tiles []tile[W]) {
	b.Helper()
	const rows, cols, n = 1536, 384, 12
	m := pack(wholeNumbers[W](rows*cols), rows, cols, tiles)
	dst, x := make([]float32, n*rows), wholeNumbers[float32](n*cols)
	for b.Loop() {
		m.Apply(dst, x, n)
	}
	b.ReportMetric(2*rows*cols*n*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
}
