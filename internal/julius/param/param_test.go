package param

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"povel/asr/mfcc"
	"povel/internal/shared"
)

func TestJuliusScoresAreReadAndWrittenByteForByte(t *testing.T) {
	path := shared.Path(t, "julius/dnn/outprob.htk")
	f, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	var got bytes.Buffer
	want, _ := os.ReadFile(path)
	if err := f.Write(&got); err != nil || f.Dim != 4 || f.Kind != mfcc.User || !bytes.Equal(got.Bytes(), want) {
		t.Errorf("%d values of %v, %d of %d bytes, %v", f.Dim, f.Kind, got.Len(), len(want), err)
	}
}

// packed holds two frames of one value, with the scale 2 and the offset 1.
const packed = "\x00\x00\x00\x06\x00\x01\x86\xa0\x00\x02\x04\x06" + "\x40\x00\x00\x00\x3f\x80\x00\x00" + "\x00\x03\xff\xfd"

func TestCompressedValuesAreRestored(t *testing.T) {
	if f, err := parse([]byte(packed), "f"); err != nil || f.Kind != mfcc.MFCC || !slices.Equal(f.Values, []float32{2, -1}) {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestAsDropsValuesAndSubtractsTheMean(t *testing.T) {
	const full = mfcc.MFCC | mfcc.Energy | mfcc.Delta
	f := &File{Kind: full | mfcc.Accelerated, Dim: 6, Values: []float32{1, 2, 3, 4, 5, 6, 5, 7, 8, 9, 10, 11}}
	if got, err := f.As(full|mfcc.NoAbsolute|mfcc.ZeroMean, 3); !slices.Equal(got, []float32{-2, 3, 4, 2, 8, 9}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := f.As(mfcc.MFCC|mfcc.C0, 2); err == nil {
		t.Error("c0 came from nowhere")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(packed))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := parse(data, "f"); err == nil {
			if values, _ := file.As(mfcc.MFCC|mfcc.ZeroMean, 1); len(values) > len(data) || len(file.Values)%file.Dim != 0 {
				t.Errorf("got %+v", file)
			}
		}
	})
}
