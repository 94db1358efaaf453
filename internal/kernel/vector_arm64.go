//go:build !purego

package kernel

func vectorSets() []instructionSet {
	return []instructionSet{{
		name:   "neon",
		floats: []tile[float32]{{6, neonFloats6}, {1, neonFloats1}},
		bytes:  []tile[int8]{{6, neonBytes6}, {1, neonBytes1}},
	}}
}

func neonFloats6(dst *float32, dstStride int, x *float32, xStride int, panel *float32, cols int)
func neonBytes6(dst *float32, dstStride int, x *float32, xStride int, panel *int8, cols int)
func neonFloats1(dst *float32, dstStride int, x *float32, xStride int, panel *float32, cols int)
func neonBytes1(dst *float32, dstStride int, x *float32, xStride int, panel *int8, cols int)
