package wer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// resamples is how often utterances are drawn again. The seed is fixed, so one input gives one answer.
const resamples = 2000

// z is how many standard deviations hold 95% of the normal distribution.
const z = 1.959964

// An Interval is the lower and upper end of a 95% confidence interval.
type Interval [2]float64

// String gives the interval in percent.
func (i Interval) String() string { return fmt.Sprintf("%.2f%% to %.2f%%", 100*i[0], 100*i[1]) }

// A sample is one utterance's share in a ratio.
type sample struct{ errors, words int32 }

// rateInterval returns the interval of an error rate. It is never narrower than if all errors were
// independent, since the spread between utterances tells nothing when they are few or all right.
func rateInterval(samples []sample) Interval {
	spread := ratioInterval(samples)
	if errors, words := totals(samples); words > 0 && errors <= words {
		least := Wilson(errors, words)
		return Interval{max(0, min(spread[0], least[0])), max(spread[1], least[1])}
	}
	return Interval{max(0, spread[0]), spread[1]}
}

func totals(samples []sample) (errors, words int) {
	for _, s := range samples {
		errors, words = errors+int(s.errors), words+int(s.words)
	}
	return errors, words
}

// ratioInterval returns the interval of the ratio of all errors to all words.
// With many utterances the bootstrap takes long, and gives what the normal distribution does.
func ratioInterval(samples []sample) Interval {
	const many = 1000
	if len(samples) <= many {
		return bootstrap(samples)
	}
	errors, words := totals(samples)
	ratio, squares := rate(errors, words), 0.0
	for _, s := range samples {
		residual := float64(s.errors) - ratio*float64(s.words)
		squares += residual * residual
	}
	reach := z * math.Sqrt(squares) / float64(max(1, words))
	return Interval{ratio - reach, ratio + reach}
}

// bootstrap returns the percentile interval of the ratio of all errors to all words.
// It draws whole utterances, since the errors within one depend on each other.
func bootstrap(samples []sample) Interval {
	random := rand.NewPCG(1, 2)
	ratios := make([]float64, resamples)
	for i := range ratios {
		var errors, words int
		for range samples {
			s := samples[random.Uint64()>>32*uint64(len(samples))>>32]
			errors, words = errors+int(s.errors), words+int(s.words)
		}
		ratios[i] = rate(errors, words)
	}
	slices.Sort(ratios)
	const tail = resamples / 40
	return Interval{ratios[tail], ratios[resamples-1-tail]}
}

// A Comparison tells whether two systems differ on the same utterances.
type Comparison struct {
	Difference float64  `json:"difference"` // the second WER minus the first
	Interval   Interval `json:"interval"`
	P          float64  `json:"p"`      // two-sided: the chance of such a difference between equal systems
	Better     int      `json:"better"` // utterances where the second has fewer errors
	Worse      int      `json:"worse"`
}

// Significant reports whether the systems differ at the 5% level.
func (c Comparison) Significant() bool { return c.P < 0.05 }

// Compare tests two systems whose pairs have the same references in the same order.
func Compare(first, second []Pair) Comparison {
	var (
		result        Comparison
		c             counter
		errors, words int
		differences   []int
	)
	samples := make([]sample, len(first))
	for i, p := range first {
		a, b := c.count(p.Ref, p.Hyp), c.count(p.Ref, second[i].Hyp)
		difference := b.Errors() - a.Errors()
		samples[i] = sample{int32(difference), int32(a.Words)}
		errors, words = errors+difference, words+a.Words
		if difference != 0 {
			differences = append(differences, difference)
		}
		if difference < 0 {
			result.Better++
		}
	}
	result.Worse = len(differences) - result.Better
	result.Difference, result.Interval, result.P = rate(errors, words), ratioInterval(samples), permutationTest(differences, errors)
	return result
}

// permutationTest swaps the systems on random utterances, and returns how often
// the differences then add up to as much as was observed.
func permutationTest(differences []int, observed int) float64 {
	const rounds = 9999
	random := rand.NewPCG(3, 4)
	extreme := 1 // the observed assignment itself
	for range rounds {
		sum := 0
		for part := range slices.Chunk(differences, 64) {
			signs := random.Uint64()
			for i, difference := range part {
				sum += difference * (int(signs>>i&1)*2 - 1)
			}
		}
		if max(sum, -sum) >= max(observed, -observed) {
			extreme++
		}
	}
	return float64(extreme) / (rounds + 1)
}

// Wilson returns the interval of a share of count in total, which is above 0.
// Unlike the bootstrap it still gives an upper end when count is 0.
func Wilson(count, total int) Interval {
	k, n := float64(count), float64(total)
	centre, reach := (k+z*z/2)/(n+z*z), z/(n+z*z)*math.Sqrt(k*(n-k)/n+z*z/4)
	return Interval{max(0, min(k/n, centre-reach)), min(1, max(k/n, centre+reach))}
}
