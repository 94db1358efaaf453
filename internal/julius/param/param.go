// Package param reads and writes HTK parameter files, in which Julius takes
// features (-input mfcfile) and takes and gives state scores.
package param

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"povel/asr/mfcc"
	"povel/internal/rawfile"
)

// The qualifiers that tell how a file is stored.
const (
	compressed mfcc.Kind = 0x0400
	checksum   mfcc.Kind = 0x1000
)

// A File holds vectors of one kind and size, end to end.
type File struct {
	Kind   mfcc.Kind
	Dim    int
	Period int // between frames, in units of 100 ns
	Values []float32
}

// Read reads the file at path.
func Read(path string) (*File, error) {
	data, err := rawfile.Read(path, rawfile.Model)
	if err != nil {
		return nil, err
	}
	return parse(data, path)
}

func parse(data []byte, name string) (*File, error) {
	c := rawfile.NewCursor(data, name)
	c.BigEndian = true
	frames, period, size, kind := c.Int32(), c.Int32(), int(c.Uint(2)), mfcc.Kind(c.Uint(2))
	f := &File{Kind: kind &^ (compressed | checksum), Dim: size / 4, Period: period}
	if kind&compressed != 0 {
		f.Dim = size / 2
	}
	if c.Fit(frames, size); c.Err() != nil || f.Dim == 0 {
		return nil, fmt.Errorf("%s is not a whole HTK parameter file; for audio, give -input rawfile", name)
	}
	if kind&compressed == 0 {
		f.Values = c.Floats(nil, frames*f.Dim)
		return f, c.Err()
	}
	// A scale and an offset take the room of the first four frames.
	scale, offset := c.Floats(nil, f.Dim), c.Floats(nil, f.Dim)
	if slices.Contains(scale, 0) {
		c.Failf("a scale of the compression is zero")
	}
	for i := range c.Fit((frames-4)*f.Dim, 2) {
		f.Values = append(f.Values, (float32(c.Int16())+offset[i%f.Dim])/scale[i%f.Dim])
	}
	return f, c.Err()
}

// Write writes the file uncompressed.
func (f *File) Write(w io.Writer) error {
	if 4*f.Dim > math.MaxUint16 {
		return fmt.Errorf("an HTK file cannot hold vectors of %d values", f.Dim)
	}
	header := struct {
		Frames, Period int32
		Size, Kind     uint16
	}{int32(len(f.Values) / f.Dim), int32(f.Period), uint16(4 * f.Dim), uint16(f.Kind)}
	if err := binary.Write(w, binary.BigEndian, header); err != nil {
		return err
	}
	return binary.Write(w, binary.BigEndian, f.Values)
}

// A column says what one value of a vector is.
type column struct {
	order     int       // 0 static, 1 delta, 2 acceleration
	qualifier mfcc.Kind // C0, Energy, or 0 for a cepstrum
	index     int
}

func columns(kind mfcc.Kind, dim int) (all []column) {
	var extras []mfcc.Kind
	for _, q := range []mfcc.Kind{mfcc.C0, mfcc.Energy} {
		if kind&q != 0 {
			extras = append(extras, q)
		}
	}
	has := func(q mfcc.Kind) int { return min(int(kind&q), 1) }
	orders := 1 + has(mfcc.Delta) + has(mfcc.Accelerated)
	for order := range orders {
		for i := range (dim+has(mfcc.NoAbsolute))/orders - len(extras) {
			all = append(all, column{order, 0, i})
		}
		for i, q := range extras {
			if order > 0 || i < len(extras)-has(mfcc.NoAbsolute) {
				all = append(all, column{order, q, 0})
			}
		}
	}
	return all
}

// As returns the vectors in a model's kind and size. Like Julius, it drops the
// values that the model lacks and subtracts the mean if the model wants that.
func (f *File) As(kind mfcc.Kind, dim int) ([]float32, error) {
	if kind == f.Kind && dim == f.Dim {
		return f.Values, nil
	}
	mismatch := fmt.Errorf("its %d values of kind %v do not make the model's %d of kind %v", f.Dim, f.Kind, dim, kind)
	have, want := columns(f.Kind, f.Dim), columns(kind, dim)
	if kind.Base() != f.Kind.Base() || f.Kind&^kind&mfcc.ZeroMean != 0 || len(have) != f.Dim || len(want) != dim {
		return nil, mismatch
	}
	frames := len(f.Values) / f.Dim
	values := make([]float32, frames*dim)
	for to, c := range want {
		from := slices.Index(have, c)
		if from < 0 {
			return nil, mismatch
		}
		var mean float32
		if kind&^f.Kind&mfcc.ZeroMean != 0 && c.order == 0 && c.qualifier != mfcc.Energy {
			for t := range frames {
				mean += f.Values[t*f.Dim+from] / float32(frames)
			}
		}
		for t := range frames {
			values[t*dim+to] = f.Values[t*f.Dim+from] - mean
		}
	}
	return values, nil
}
