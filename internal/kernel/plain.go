package kernel

import "unsafe"

func plainSet() instructionSet {
	return instructionSet{
		name:   "plain",
		floats: []tile[float32]{{1, plainTile[float32]}},
		bytes:  []tile[int8]{{1, plainTile[int8]}},
	}
}

// plainTile takes pointers because the assembly tiles do.
func plainTile[W weight](dst *float32, _ int, x *float32, _ int, panel *W, cols int) {
	weights := unsafe.Slice(panel, cols*panelRows) // ApplyStrided checked the sizes.
	var sums [panelRows]float32
	for col, v := range unsafe.Slice(x, cols) {
		for row, w := range (*[panelRows]W)(weights[col*panelRows:]) {
			sums[row] += v * float32(w)
		}
	}
	copy(unsafe.Slice(dst, panelRows), sums[:])
}
