package headunit

import "slices"

const (
	floorBlocks = 3 * blocksPerSecond // over which the noise is judged

	// A voice is so many times the noise's power, and the echo's.
	overNoise = 2.3
	overEcho  = 4
	// A voice's reverberation is not the voice: it ends 33 dB below the peak.
	underPeak = 5e-4
	leastLoud = 1e-9
)

// A meter follows the noise, and tells when something louder sounds.
type meter struct {
	in, out [2]float32 // the filter's memory
	powers  []float64  // of the last blocks
	sorted  []float64
	blocks  int
	noise   float64
	peak    float64
	loud    bool // the block before was
}

// measure takes the next block and the share of its power that may be echo. It
// reports whether a voice may be in it, and whether the echo is above the noise.
func (m *meter) measure(block []float32, echoShare float64) (voiced, echoing bool) {
	power := m.power(block)
	if len(m.powers) < floorBlocks {
		m.powers = append(m.powers, power)
	}
	m.powers[m.blocks%floorBlocks] = power
	if m.blocks%5 == 0 {
		m.sorted = append(m.sorted[:0], m.powers...)
		slices.Sort(m.sorted)
		m.noise = m.sorted[len(m.sorted)/8]
	}
	m.blocks++
	echo := echoShare * power
	loud := power > overNoise*m.noise+overEcho*echo+underPeak*m.peak+leastLoud
	if m.peak *= 0.97; loud {
		m.peak = max(m.peak, power)
	}
	voiced, m.loud = loud && m.loud, loud // one block alone is a click
	return voiced, echo > m.noise/2
}

// power is that of the block above 300 Hz, with the treble raised, where speech stands out of a cabin's noise.
func (m *meter) power(block []float32) float64 {
	var sum float32
	for _, x := range block {
		y := 0.92*(x-2*m.in[0]+m.in[1]) + 1.8337*m.out[0] - 0.8465*m.out[1] + 1e-15 // never subnormal
		bright := y - 0.9*m.out[0]
		sum += bright * bright
		m.in, m.out = [2]float32{x, m.in[0]}, [2]float32{y, m.out[0]}
	}
	return float64(sum) / float64(len(block))
}
