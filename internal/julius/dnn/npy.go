package dnn

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// parseNPY returns the numbers of a NumPy file as they are stored. Like Julius,
// it takes the shape in either order and ignores fortran_order.
func parseNPY(data []byte, rows, cols int) ([]float32, error) {
	const prefix = 10 // magic, version and the header's length
	if len(data) < prefix || !bytes.HasPrefix(data, []byte("\x93NUMPY\x01")) {
		return nil, errors.New("not a NumPy file of version 1")
	}
	end := min(len(data), prefix+int(binary.LittleEndian.Uint16(data[8:])))
	header, body := bytes.ReplaceAll(data[prefix:end], []byte(" "), nil), data[end:]
	if !bytes.Contains(header, []byte("'descr':'<f4'")) {
		return nil, errors.New("the numbers must be little-endian float32 ('<f4')")
	}
	header = bytes.ReplaceAll(header, []byte("L"), nil) // Python 2 wrote (16L, 200L)
	shapes := [][]byte{fmt.Appendf(nil, "(%d,%d)", rows, cols), fmt.Appendf(nil, "(%d,%d)", cols, rows)}
	if !slices.ContainsFunc(shapes, func(shape []byte) bool { return bytes.Contains(header, shape) }) {
		return nil, fmt.Errorf("the shape must be (%d, %d)", rows, cols)
	}
	if len(body)/4 < rows*cols {
		return nil, fmt.Errorf("the file ends after %d of %d numbers", len(body)/4, rows*cols)
	}
	values := make([]float32, rows*cols)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(body[4*i:]))
		if values[i]-values[i] != 0 {
			return nil, fmt.Errorf("number %d is not finite", i+1)
		}
	}
	return values, nil
}
