package network

import (
	"math"
	"slices"

	"povel/internal/kernel"
)

// frames holds one chunk as it passes through the network.
type frames [chunkFrames * width]float32

// layer is the weights of one transformer layer.
type layer struct {
	attentionNorm, feedNorm                norm
	queryKeyValue, merge, expand, contract linear
	// distanceBias is, for each head, what a key adds to its score by where it
	// lies from the query, the farthest back first.
	distanceBias []float32
}

// slots is heardFrames rounded up to what the kernel is fastest at.
const slots = 64

// memory is one head's keys and values, frame t in slot t%heardFrames.
type memory struct{ keys, values *kernel.Matrix }

// An encoder runs the network on one chunk after another.
type encoder struct {
	model    *weights
	frame    int // the number of the chunk's first frame
	memories [layers][heads]memory

	x, normed, update frames
	wide              [chunkFrames * hidden]float32
	scores            [chunkFrames * slots]float32
	logProbs          []float32
}

func newEncoder(m *weights) *encoder {
	e := &encoder{model: m, logProbs: make([]float32, chunkFrames*m.outputs)}
	zeros := make([]float32, slots*headWidth)
	for l := range layers {
		for h := range heads {
			e.memories[l][h] = memory{kernel.Pack(zeros, slots, headWidth), kernel.Pack(zeros, headWidth, slots)}
		}
	}
	return e
}

// encode returns the log probabilities of the next chunk, frame after frame.
func (e *encoder) encode(features []float32) []float32 {
	m := e.model
	e.convolve(features)
	for i := range m.layers {
		e.attend(&m.layers[i], &e.memories[i])
		e.feedForward(&m.layers[i])
	}
	m.norm.apply(&e.normed, &e.x)
	m.head.apply(e.logProbs, e.normed[:], width)
	for frame := range slices.Chunk(e.logProbs, m.outputs) {
		logSoftmax(frame)
	}
	e.frame += chunkFrames
	return e.logProbs
}

// convolve applies two convolutions over three rows, the second in steps of two.
func (e *encoder) convolve(features []float32) {
	m, first := e.model, e.wide[:(spectra-2)*width]
	m.first.apply(first, features, bands)
	m.gelu.apply(first)
	m.second.apply(e.x[:], first, 2*width)
	m.gelu.apply(e.x[:])
	for frame := range slices.Chunk(e.x[:], width) {
		add(frame, m.position)
	}
}

func (e *encoder) attend(l *layer, memories *[heads]memory) {
	const stride = 3 * width
	projected := e.wide[:chunkFrames*stride]
	l.attentionNorm.apply(&e.normed, &e.x)
	l.queryKeyValue.apply(projected, e.normed[:], width)
	for h, mem := range memories {
		own := projected[h*headWidth:]
		for i := range chunkFrames {
			slot := (e.frame + i) % heardFrames
			mem.keys.SetRow(slot, own[i*stride+width:])
			mem.values.SetColumn(slot, own[i*stride+2*width:])
		}
		mem.keys.ApplyStrided(e.scores[:], slots, own, stride, chunkFrames)
		e.weigh(l.distanceBias[h*distances:])
		mem.values.ApplyStrided(e.normed[h*headWidth:], width, e.scores[:], slots, chunkFrames)
	}
	l.merge.apply(e.update[:], e.normed[:], width)
	add(e.x[:], e.update[:])
}

// weigh turns the products of queries and keys into attention weights.
func (e *encoder) weigh(distanceBias []float32) {
	scale := float32(1 / math.Sqrt(headWidth))
	end := e.frame + chunkFrames
	heard := min(end, heardFrames)
	for i := range chunkFrames {
		scores := e.scores[i*slots:][:slots]
		slot := (end - heard) % heardFrames
		for _, bias := range distanceBias[distances-heard-i : distances-i] {
			scores[slot] = scores[slot]*scale + bias
			if slot++; slot == heardFrames {
				slot = 0
			}
		}
		softmax(scores[:heard])
		clear(scores[heard:])
	}
}

func (e *encoder) feedForward(l *layer) {
	l.feedNorm.apply(&e.normed, &e.x)
	l.expand.apply(e.wide[:], e.normed[:], width)
	e.model.gelu.apply(e.wide[:])
	l.contract.apply(e.update[:], e.wide[:], hidden)
	add(e.x[:], e.update[:])
}
