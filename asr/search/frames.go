package search

const framesPerBlock = 256

// Frames keeps the frames of an utterance for a second search. It grows in
// blocks, so a long utterance is never copied. The zero value is empty.
type Frames struct {
	blocks     [][]float32
	width, len int
}

// Add stores a copy of frame, which is as long as the others since Reset, and returns the copy.
func (f *Frames) Add(frame []float32) []float32 {
	if f.len == 0 && f.width != len(frame) {
		f.blocks, f.width = nil, len(frame)
	}
	if f.len == len(f.blocks)*framesPerBlock {
		f.blocks = append(f.blocks, make([]float32, framesPerBlock*f.width))
	}
	f.len++
	stored := f.At(f.len - 1)
	copy(stored, frame)
	return stored
}

// At returns frame t.
func (f *Frames) At(t int) []float32 {
	return f.blocks[t/framesPerBlock][t%framesPerBlock*f.width:][:f.width]
}

// Len returns the number of frames.
func (f *Frames) Len() int { return f.len }

// Reset drops the frames, and the room that an unusually long utterance took.
func (f *Frames) Reset() {
	const keep = 8
	if f.len = 0; len(f.blocks) > keep {
		clear(f.blocks[keep:])
		f.blocks = f.blocks[:keep]
	}
}
