package prosody

import "math"

const (
	normPhrases  = 60
	leastPhrases = 3
	// Noise this far below the speech no longer changes how people speak.
	unfeltNoise = 30
	// slopeBelief is how firmly lombardSlopes hold, as a sum of squared dB of noise.
	slopeBelief = 400
)

// lombardSlopes is how each measure changes with one more dB of noise, for a speaker who is not yet known.
func lombardSlopes() Measures { return Measures{Level: 0.5, Pitch: 0.12, Formant: 0.06, Tilt: 0.2} }

// leastSpreads is how much each measure varies between calm phrases, at the least.
func leastSpreads() Measures {
	return Measures{Level: 2, Pitch: 1, PitchRange: 1.5, Formant: 1.5, Tilt: 2.5, Dynamics: 1.5, Duration: 0.3, Rate: 0.7, Pauses: 0.08}
}

// A Norm is how one speaker usually speaks, at each level of noise. The zero value knows nobody.
type Norm struct {
	Phrases []Phrase `json:"phrases"` // the latest last
}

// Add takes one more phrase, and lets the oldest go.
func (n *Norm) Add(p Phrase) {
	n.Phrases = append(n.Phrases[max(0, len(n.Phrases)+1-normPhrases):], Phrase{Measures: p.Measures, Noise: p.Noise})
}

// Usual returns the measures to be expected in so much noise, and how much they vary.
// It reports false until it has heard a few phrases.
func (n *Norm) Usual(noise float64) (usual, spread Measures, ok bool) {
	if len(n.Phrases) < leastPhrases {
		return usual, spread, false
	}
	column := func(value func(Phrase) float64) (values []float64) {
		for _, p := range n.Phrases {
			values = append(values, value(p))
		}
		return values
	}
	quiet := Quantile(0.5, column(func(p Phrase) float64 { return p.Measures[Level] })) - unfeltNoise
	noises := column(func(p Phrase) float64 { return max(p.Noise, quiet) })
	middle := Quantile(0.5, noises)
	for k, prior := range lombardSlopes() {
		values := column(func(p Phrase) float64 { return p.Measures[k] })
		centre, sum, squares := Quantile(0.5, values), slopeBelief*prior, float64(slopeBelief)
		for i, v := range values {
			sum += (noises[i] - middle) * (v - centre)
			squares += (noises[i] - middle) * (noises[i] - middle)
		}
		for i := range values {
			values[i] += sum / squares * (max(noise, quiet) - noises[i])
		}
		usual[k] = Quantile(0.5, values)
		for i, v := range values {
			values[i] = math.Abs(v - usual[k])
		}
		spread[k] = max(1.48*Quantile(0.5, values), leastSpreads()[k])
	}
	return usual, spread, true
}

// deviations returns by how many spreads each measure of a phrase is above the usual; 0 for an unknown speaker.
func (n *Norm) deviations(p Phrase) (d Measures) {
	if usual, spread, ok := n.Usual(p.Noise); ok {
		for k, v := range p.Measures {
			d[k] = (v - usual[k]) / spread[k]
		}
	}
	return d
}

// Raised says, from 0 to 1, how much louder, higher, harder and slower a phrase is than noise explains.
func (n *Norm) Raised(p Phrase) float64 {
	d := n.deviations(p)
	for k := range d {
		d[k] = min(max(d[k], -3), 3) // no measure decides alone
	}
	sum := 0.4*d[Level] + 0.3*d[Pitch] + 0.15*d[Tilt] + 0.05*(d[Formant]-d[Rate]+d[Pauses])
	return min(max(sum-0.8, 0), 1)
}

// contourStep is how many frames make one vector of a contour.
const contourStep = 5

// ContourWidth is the length of a contour's vectors.
const ContourWidth = 3

// Contour returns the intensity, pitch and first formant of a phrase every 50 ms, relative to
// the speaker's usual ones, or else to the phrase's own. A unit is 6 dB or 3 semitones.
func (n *Norm) Contour(p Phrase) (contour [][]float64) {
	usual, _, ok := n.Usual(p.Noise)
	if !ok {
		usual = p.Measures
	}
	for i, f := range p.Frames {
		if i%contourStep == 0 {
			contour = append(contour, make([]float64, ContourWidth))
		}
		v := contour[len(contour)-1]
		v[0] += max(f.Intensity-usual[Level], -speechRange/2) / 6 / contourStep
		if f.Formant > 0 {
			v[1] += (Semitones(f.Pitch) - usual[Pitch]) / 3 / contourStep
			v[2] += (Semitones(f.Formant) - usual[Formant]) / 3 / contourStep
		}
	}
	return contour
}
