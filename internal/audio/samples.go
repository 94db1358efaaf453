package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// maxFloat is the largest floating-point sample that is taken for overshoot, and clipped.
// Beyond it the file is on another scale, such as that of 16-bit integers.
const maxFloat = 16

// Int16 returns the nearest 16-bit sample. For a 16-bit file it is the one in the file.
func Int16(x float32) int16 {
	return int16(max(math.MinInt16, min(math.MaxInt16, math.RoundToEven(float64(x)*(1<<15)))))
}

// converter returns what turns WAV samples of width bytes into floats, or nil if there is nothing.
func converter(tag, width int) func(dst []float32, src []byte) error {
	le := binary.LittleEndian
	switch [2]int{tag, width} {
	case [2]int{tagPCM, 1}:
		return integers(1, func(b []byte) int32 { return (int32(b[0]) - 128) << 24 })
	case [2]int{tagPCM, 2}:
		return integers(2, func(b []byte) int32 { return int32(le.Uint16(b)) << 16 })
	case [2]int{tagPCM, 3}:
		return integers(3, func(b []byte) int32 { return int32(le.Uint16(b))<<8 | int32(b[2])<<24 })
	case [2]int{tagPCM, 4}:
		return integers(4, func(b []byte) int32 { return int32(le.Uint32(b)) })
	case [2]int{tagALaw, 1}:
		return integers(1, func(b []byte) int32 { return aLaw(b[0]) << 16 })
	case [2]int{tagMuLaw, 1}:
		return integers(1, func(b []byte) int32 { return muLaw(b[0]) << 16 })
	case [2]int{tagFloat, 4}:
		return floats(4, func(b []byte) float64 { return float64(math.Float32frombits(le.Uint32(b))) })
	case [2]int{tagFloat, 8}:
		return floats(8, func(b []byte) float64 { return math.Float64frombits(le.Uint64(b)) })
	}
	return nil
}

// integers converts samples that read gives at the full scale of 32 bits.
func integers(width int, read func([]byte) int32) func([]float32, []byte) error {
	return func(dst []float32, src []byte) error {
		for i := range dst {
			dst[i] = float32(read(src[i*width:])) / (1 << 31)
		}
		return nil
	}
}

func floats(width int, read func([]byte) float64) func([]float32, []byte) error {
	return func(dst []float32, src []byte) error {
		for i := range dst {
			x := read(src[i*width:])
			if math.IsNaN(x) || math.IsInf(x, 0) {
				return errors.New("a floating-point sample is NaN or infinite; export the recording again")
			}
			if math.Abs(x) > maxFloat {
				return fmt.Errorf("a floating-point sample is %g; scale the recording to lie between -1 and 1", x)
			}
			dst[i] = clip(float32(x))
		}
		return nil
	}
}

func clip(x float32) float32 { return max(-1, min(1, x)) }

// aLaw expands a G.711 A-law byte to 16 bits.
func aLaw(b byte) int32 {
	b ^= 0x55
	x := int32(b&0x0f)<<4 + 8
	if segment := b >> 4 & 7; segment > 0 {
		x = (x + 0x100) << (segment - 1)
	}
	if b&0x80 == 0 {
		return -x
	}
	return x
}

// muLaw expands a G.711 µ-law byte to 16 bits.
func muLaw(b byte) int32 {
	const bias = 0x84
	b = ^b
	x := (int32(b&0x0f)<<3+bias)<<(b>>4&7) - bias
	if b&0x80 != 0 {
		return -x
	}
	return x
}
