package hmm

import (
	"cmp"
	"math"
	"sync"

	"povel/asr/htk"
	"povel/internal/kernel"
)

// blockRows is how many Gaussians are scored together when one of them is needed.
const blockRows = 32

// AcousticOptions say how a model is used.
type AcousticOptions struct {
	NoContext bool // take the dictionary's phones as model names, even if there are triphones
	TiedTop   int  // how many of a codebook's best Gaussians count in a frame; 0 means 2
}

// An Acoustic is a model prepared for scoring. It may be shared by graphs and goroutines.
type Acoustic struct {
	model   *htk.Model
	tiedTop int
	phones  phoneSet
	blocks  []*block
	places  []place // of each mixture's Gaussians
}

// A block is Gaussians that one matrix product scores. Its matrix is made when
// it is first needed, so a small task pays for little of a large model.
type block struct {
	gaussians []int32
	once      sync.Once
	matrix    *kernel.Matrix
}

// padded rounds the height of a matrix up to the kernel's fastest.
func padded(rows int) int { return (rows + blockRows - 1) / blockRows * blockRows }

type place struct{ block, row int32 }

// single reports whether s is one Gaussian of weight 1, which needs no block.
func single(s htk.State) bool {
	return s.Codebook < 0 && len(s.Gaussians) == 1 && s.LogWeights[0] == 0
}

// NewAcoustic prepares model, which must not change afterwards.
func NewAcoustic(model *htk.Model, opts AcousticOptions) *Acoustic {
	a := &Acoustic{
		model: model, tiedTop: cmp.Or(max(opts.TiedTop, 0), 2),
		phones: newPhoneSet(model, opts.NoContext), places: make([]place, len(model.States)),
	}
	books := make([]place, len(model.Codebooks))
	for i, gaussians := range model.Codebooks {
		books[i] = a.place(gaussians)
	}
	for i, s := range model.States {
		if s.Codebook >= 0 {
			a.places[i] = books[s.Codebook]
			continue
		}
		if !single(s) {
			a.places[i] = a.place(s.Gaussians)
		}
	}
	return a
}

// place puts gaussians side by side in one block.
func (a *Acoustic) place(gaussians []int32) place {
	if n := len(a.blocks); n == 0 || len(a.blocks[n-1].gaussians)+len(gaussians) > blockRows {
		a.blocks = append(a.blocks, new(block))
	}
	b := a.blocks[len(a.blocks)-1]
	p := place{block: int32(len(a.blocks) - 1), row: int32(len(b.gaussians))}
	b.gaussians = append(b.gaussians, gaussians...)
	return p
}

// expanded is the length of a frame as the matrices take it: x, x² and 1.
func (a *Acoustic) expanded() int { return 2*a.model.Dim + 1 }

// pack returns the matrix that turns an expanded frame into the log10 density
// of each of gaussians, or into NaN for a negative one.
func (a *Acoustic) pack(gaussians []int32) *kernel.Matrix {
	dim, rows, cols := a.model.Dim, padded(len(gaussians)), a.expanded()
	w := make([]float32, rows*cols)
	for i, g := range gaussians {
		row := w[i*cols:]
		if g < 0 {
			row[2*dim] = float32(math.NaN())
			continue
		}
		constant := float64(a.model.GConsts[g])
		for j, mean := range a.model.Means[int(g)*dim:][:dim] {
			precision := a.model.Precisions[int(g)*dim+j]
			row[j], row[dim+j] = mean*precision*log10e, -precision/2*log10e
			constant += float64(mean) * float64(mean) * float64(precision)
		}
		row[2*dim] = float32(-constant / 2 * math.Log10E)
	}
	return kernel.Pack(w, rows, cols)
}

// log10e turns natural logarithms into the search's.
const log10e = float32(math.Log10E)
