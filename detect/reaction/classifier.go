package reaction

import (
	"slices"

	"povel/detect/sequence"
	"povel/internal/linear"
)

// A Method is a kind of sequence classifier.
type Method string

// The methods.
const (
	HMM  Method = "hmm"
	HCRF Method = "hcrf"
)

// A Size is how large a classifier is.
type Size struct {
	States   int
	Mixtures int     // of an HMM's states
	Ridge    float64 // of an HCRF's weights
}

// Sizes lists what is worth trying, the simplest first.
func (m Method) Sizes() []Size {
	if m == HMM {
		return []Size{{States: 2, Mixtures: 1}, {States: 3, Mixtures: 2}, {States: 4, Mixtures: 3}}
	}
	return []Size{{States: 2, Ridge: 30}, {States: 3, Ridge: 3}, {States: 4, Ridge: 0.3}}
}

// A Classifier judges one stream, the face or the voice.
type Classifier struct {
	Width int             `json:"width"`
	Scale linear.Scale    `json:"scale,omitzero"`
	HMMs  []*sequence.HMM `json:"hmms,omitempty"` // of right turns, then of errors
	HCRF  *sequence.HCRF  `json:"hcrf,omitempty"`
}

// leastPerClass is how many sequences of errors, and of right turns, a Classifier needs.
const leastPerClass = 3

// TrainClassifier fits a classifier to the Face or Voice stream of the samples that have it.
// It returns nil if they are too few. Features are scaled, unless they are of a size as they come.
func TrainClassifier(samples []Sample, stream Cue, method Method, size Size, scale bool) *Classifier {
	var data []sequence.Sequence
	var labels []bool
	var byClass [2][]sequence.Sequence
	for _, s := range samples {
		if steps := s.Stream(stream); steps != nil {
			data, labels = append(data, steps), append(labels, s.Error)
		}
	}
	c := new(Classifier)
	if scale && data != nil {
		c.Scale = linear.FitScale(slices.Concat(data...))
	}
	for i, steps := range data {
		data[i], c.Width = c.Scale.Apply(steps...), len(steps[0])
		class := linear.Class(labels[i])
		byClass[class] = append(byClass[class], data[i])
	}
	switch {
	case min(len(byClass[0]), len(byClass[1])) < leastPerClass:
		return nil
	case method == HCRF:
		c.HCRF = sequence.TrainHCRF(data, labels, size.States, size.Ridge)
	default:
		for _, own := range byClass {
			c.HMMs = append(c.HMMs, sequence.TrainHMM(own, size.States, size.Mixtures))
		}
	}
	return c
}

// Probability returns how probable an error is, at even prior odds. It reports
// false if there is no classifier, or no sequence that it can take.
func (c *Classifier) Probability(steps sequence.Sequence) (float64, bool) {
	if c == nil || len(steps) == 0 || len(steps[0]) != c.Width {
		return 0.5, false
	}
	if steps = c.Scale.Apply(steps...); c.HCRF != nil {
		return linear.Sigmoid(c.HCRF.LogOdds(steps)), true
	}
	// An HMM takes its frames for independent, and is so sure that fusion would have nothing to weigh.
	return linear.Sigmoid((c.HMMs[1].LogLikelihood(steps) - c.HMMs[0].LogLikelihood(steps)) / float64(len(steps))), true
}

func (c *Classifier) isWhole() bool {
	switch {
	case c == nil:
		return true
	case c.Width < 1 || !c.Scale.Fits(c.Width):
		return false
	case c.HCRF != nil:
		return c.HCRF.Fits(c.Width)
	}
	return len(c.HMMs) == 2 && c.HMMs[0].Fits(c.Width) && c.HMMs[1].Fits(c.Width)
}

// A Rule fuses the classifiers' outputs (Kittler and others, 1998).
type Rule string

// The rules.
const (
	Sum     Rule = "sum"
	Product Rule = "product"
)

// fuse returns the probability of an error, given that of each stream.
func (r Rule) fuse(a, b float64) float64 {
	if r == Sum {
		return (a + b) / 2
	}
	return (a*b + 1e-12) / (a*b + (1-a)*(1-b) + 2e-12)
}
