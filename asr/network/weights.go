package network

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
	"unsafe"

	"povel/internal/kernel"
)

// A weights file is little-endian. It starts with the magic, a uint32 version,
// and a uint32 length followed by the phones' names with spaces between. The
// parameters follow in the order in which parse reads them. A linear map is its
// int8 matrix row by row, then a float32 scale for each row, then a float32
// bias for each. Everything else is float32.
const (
	magic         = "POVELNET"
	formatVersion = 1
	maxPhones     = 256
)

var errNotWeights = errors.New("not a file of network weights")

func parse(data []byte) (*Model, error) {
	rest, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok {
		return nil, errNotWeights
	}
	r := reader{rest: rest}
	if version := r.uint32(); r.err == nil && version != formatVersion {
		return nil, fmt.Errorf("the weights are in format %d, and this program reads format %d", version, formatVersion)
	}
	phones := r.phones()
	m := &weights{outputs: len(phones), mel: newMelFilters(), gelu: newGELUTable()}
	m.first, m.second, m.position = r.linear(width, 3*bands), r.linear(width, 3*width), r.floats(width)
	for i := range m.layers {
		m.layers[i] = layer{
			attentionNorm: r.norm(),
			queryKeyValue: r.linear(3*width, width),
			distanceBias:  r.floats(heads * distances),
			merge:         r.linear(width, width),
			feedNorm:      r.norm(),
			expand:        r.linear(hidden, width),
			contract:      r.linear(width, hidden),
		}
	}
	m.norm, m.head = r.norm(), r.linear(m.outputs, width)
	if r.err == nil && len(r.rest) > 0 {
		r.err = fmt.Errorf("%d bytes follow their end", len(r.rest))
	}
	if r.err != nil {
		return nil, fmt.Errorf("the weights are damaged: %w", r.err)
	}
	return &Model{phones: phones, weights: m}, nil
}

// A reader keeps its first error, and returns empty values after it.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) bytes(n int) []byte {
	if r.err == nil && (n < 0 || n > len(r.rest)) {
		r.err = errors.New("the file is cut short")
	}
	if r.err != nil {
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) uint32() uint32 {
	if b := r.bytes(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

func (r *reader) phones() []string {
	names := strings.SplitN(string(r.bytes(int(r.uint32()))), " ", maxPhones+1)
	if len(names) > maxPhones {
		r.err = fmt.Errorf("they name more than %d phones", maxPhones)
	}
	return names
}

func (r *reader) floats(n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = math.Float32frombits(r.uint32())
		if v := float64(values[i]); math.IsNaN(v) || math.IsInf(v, 0) {
			r.err = errors.New("one is not a finite number")
		}
	}
	return values
}

func (r *reader) norm() norm {
	return norm{gain: r.floats(width), bias: r.floats(width)}
}

func (r *reader) linear(rows, cols int) linear {
	raw := r.bytes(rows * cols)
	if r.err != nil {
		return linear{}
	}
	signed := unsafe.Slice((*int8)(unsafe.Pointer(unsafe.SliceData(raw))), len(raw)) // Same size; saves a copy.
	return linear{matrix: kernel.PackInt8(signed, rows, cols), scale: r.floats(rows), bias: r.floats(rows)}
}
