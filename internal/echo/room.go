package echo

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A Room is a made-up path from a loudspeaker to a microphone, for simulated
// drives. What comes out is about as loud as what goes in.
type Room struct {
	delays []int
	gains  []float32
	past   []float32
	quiet  int // samples
}

// NewRoom returns a room whose first sound arrives after delay seconds, and
// whose reflections then fade by 60 dB in reverberation seconds.
func NewRoom(delay, reverberation float64, seed uint64) *Room {
	const rate, reflections = 16000, 100
	random := rand.New(rand.NewPCG(seed, 0))
	r := &Room{past: make([]float32, int((delay+reverberation)*rate)+Block)}
	var power float64
	for i := range reflections {
		late, gain := random.Float64(), random.NormFloat64()
		if i == 0 {
			late, gain = 0, 2
		}
		gain *= math.Pow(10, -3*late)
		r.delays, r.gains = append(r.delays, int((delay+late*reverberation)*rate)), append(r.gains, float32(gain))
		power += gain * gain
	}
	for i := range r.gains {
		r.gains[i] /= float32(math.Sqrt(power))
	}
	return r
}

// Add adds the echo of the next block of a source to the microphone's.
func (r *Room) Add(microphone, source []float32) {
	now := copy(r.past, r.past[Block:])
	copy(r.past[now:], source)
	if r.quiet += Block; slices.Max(source) > 0 {
		r.quiet = 0
	} else if r.quiet > len(r.past) {
		return
	}
	heard := (*[Block]float32)(microphone)
	for i, delay := range r.delays {
		gain, played := r.gains[i], (*[Block]float32)(r.past[now-delay:])
		for j, v := range played {
			heard[j] += gain * v
		}
	}
}
