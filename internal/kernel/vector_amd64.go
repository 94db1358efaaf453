//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorSets() []instructionSet {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := instructionSet{
		name:   "avx2",
		floats: []tile[float32]{{6, avx2Floats6}, {1, avx2Floats1}},
		bytes:  []tile[int8]{{6, avx2Bytes6}, {1, avx2Bytes1}},
	}
	if !cpu.X86.HasAVX512F {
		return []instructionSet{avx2}
	}
	avx512 := instructionSet{
		name:   "avx512",
		floats: append([]tile[float32]{{12, avx512Floats12}}, avx2.floats...),
		bytes:  append([]tile[int8]{{12, avx512Bytes12}}, avx2.bytes...),
	}
	return []instructionSet{avx512, avx2}
}

func avx512Floats12(dst *float32, dstStride int, x *float32, xStride int, panel *float32, cols int)
func avx512Bytes12(dst *float32, dstStride int, x *float32, xStride int, panel *int8, cols int)
func avx2Floats6(dst *float32, dstStride int, x *float32, xStride int, panel *float32, cols int)
func avx2Bytes6(dst *float32, dstStride int, x *float32, xStride int, panel *int8, cols int)
func avx2Floats1(dst *float32, dstStride int, x *float32, xStride int, panel *float32, cols int)
func avx2Bytes1(dst *float32, dstStride int, x *float32, xStride int, panel *int8, cols int)
