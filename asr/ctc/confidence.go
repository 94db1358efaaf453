package ctc

import (
	"math"
	"slices"
)

// Confidence holds the weights that make a word's confidence:
//
//	posterior × exp(−Mean×mean − Worst×worst − Beside×beside)
//
// The posterior only compares the words of the lexicon, so it is high for the
// nearest one to a word that is not there. The other three are misfits: how far
// the word's frames score below the best that any phones could, in natural logarithms.
type Confidence struct {
	PosteriorScale float64 // multiplies path scores; below 1 gives rivals more weight
	Mean           float64 // for the word's whole misfit, divided by its phones
	Worst          float64 // for its worst phone, or a sound between two that it does not explain
	Beside         float64 // for unexplained sounds just before and after it
	BesideSeconds  float64 // how far from its outer phones those count
}

func defaultConfidence() Confidence {
	return Confidence{PosteriorScale: 0.7, Mean: 0.3, Worst: 0.06, Beside: 0.06, BesideSeconds: 0.3}
}

type misfit struct{ mean, worst, beside float64 }

func (c Confidence) of(m misfit) float64 {
	return math.Exp(-c.Mean*m.mean - c.Worst*m.worst - c.Beside*m.beside)
}

// fit measures a word whose neighbours leave it the frames from to to.
func (d *Decoder) fit(sounds []sound, from, to int) misfit {
	var m misfit
	at := sounds[0].start
	for _, s := range sounds {
		gap, own := d.shortfall(blank, at, s.start), d.shortfall(s.phone, s.start, s.end)
		m.mean += (gap + own) / float64(len(sounds))
		m.worst = max(m.worst, gap, own)
		at = s.end
	}
	reach := int(math.Round(d.g.opts.Confidence.BesideSeconds / d.g.frameSeconds))
	first := sounds[0].start
	m.beside = d.shortfall(blank, max(from, first-reach), first) + d.shortfall(blank, at, min(to, at+reach))
	return m
}

// shortfall is how far phone scores below the best of each frame from start to end.
func (d *Decoder) shortfall(phone uint8, start, end int) float64 {
	var sum float64
	for t := start; t < end; t++ {
		frame := d.frames.At(t)
		sum += float64(slices.Max(frame) - frame[phone])
	}
	return sum
}
