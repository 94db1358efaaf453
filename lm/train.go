package lm

import (
	"errors"
	"fmt"
	"math"
)

// MaxTrainOrder is the highest order that Train makes.
const MaxTrainOrder = 5

const maxTokens = math.MaxInt32

var errTooLong = errors.New("the text has more than 2,147 million words and sentence marks")

// Options says what model Train makes.
type Options struct {
	Order     int // 1 to MaxTrainOrder
	Smoothing Smoothing
	// MinCount drops n-grams of two or more words that were seen less often. 0 keeps all.
	MinCount float64
}

// Train estimates an interpolated model of a corpus, in which every word of the
// vocabulary can follow every context. An order whose counts give no valid
// discounts is smoothed by WittenBell, so Train also returns what each order used.
func Train(c *Corpus, o Options) (*Model, Smoothings, error) {
	switch {
	case o.Order < 1 || o.Order > MaxTrainOrder:
		return nil, nil, fmt.Errorf("the order is %d; it must be 1 to %d", o.Order, MaxTrainOrder)
	case c.sentences == 0:
		return nil, nil, errors.New("there are no sentences to train on")
	case len(c.tokens) > maxTokens:
		return nil, nil, errTooLong
	}
	c.lent = true
	m, suffix, err := countNGrams(c, o.Order)
	if err != nil {
		return nil, nil, err
	}
	rare := m.rareNGrams(o.MinCount)
	discounts, used := m.chooseDiscounts(o.Smoothing, suffix)
	for order := 1; order <= o.Order; order++ {
		m.estimate(order, discounts[order], suffix[order])
	}
	for order := 1; order <= o.Order; order++ {
		l := &m.levels[order]
		toLog10(l.prob)
		toLog10(l.backoff)
		if order >= 3 && order < o.Order {
			l.shorter = make([]State, len(l.word))
			for i, index := range suffix[order] {
				l.shorter[i] = stateOf(order-1, index)
			}
		}
	}
	m.levels[0].backoff[0], m.levels[1].prob[startID] = 0, Never
	if rare != nil {
		m = m.without(rare)
	}
	return m, used, nil
}

// rareNGrams marks, by order, what a model of counts has less often than minCount.
func (m *Model) rareNGrams(minCount float64) [][]bool {
	if minCount <= 0 {
		return nil
	}
	rare := make([][]bool, m.Order()+1)
	for order := 2; order <= m.Order(); order++ {
		rare[order] = make([]bool, m.Count(order))
		for i, seen := range m.levels[order].prob {
			rare[order][i] = float64(seen) < minCount
		}
	}
	return rare
}

// chooseDiscounts settles the smoothing of each order, from the highest down.
// Below an order that uses Kneser-Ney, the counts become those of distinct left neighbours.
func (m *Model) chooseDiscounts(wanted Smoothing, suffix [][]uint32) ([]discount, Smoothings) {
	discounts, used := make([]discount, m.Order()+1), make(Smoothings, m.Order())
	for order := m.Order(); order >= 1; order-- {
		counts := m.levels[order].prob
		discounts[order], used[order-1] = newDiscount(wanted, counts)
		if order == 1 || used[order-1] != KneserNey {
			continue
		}
		// Nothing precedes an n-gram that starts a sentence, so it keeps its count.
		from, to := uint32(startID), uint32(startID+1)
		for k := 1; k < order-1; k++ {
			from, to = m.levels[k].first[from], m.levels[k].first[to]
		}
		below := m.levels[order-1].prob
		clear(below[:from])
		clear(below[to:])
		for i, index := range suffix[order] {
			below[index] += min(counts[i], 1)
		}
	}
	return discounts, used
}

// estimate turns the counts of one order into probabilities, given those of
// the order below, and gives each context its back-off weight. Neither is a logarithm yet.
func (m *Model) estimate(order int, d discount, suffix []uint32) {
	probs, contexts := m.levels[order].prob, &m.levels[order-1]
	lower := contexts.prob
	if order == 1 {
		lower = []float32{1 / float32(len(probs)-1)} // <s> is never predicted
	}
	contexts.backoff = make([]float32, len(contexts.first)-1)
	m.eachContext(order-1, func(context State, from, to uint32) {
		var kept, freed float64
		for _, seen := range probs[from:to] {
			keep, free := d.split(float64(seen))
			kept, freed = kept+keep, freed+free
		}
		if freed == 0 {
			kept, freed = 0, 1
		}
		scale := 1 / (kept + freed)
		contexts.backoff[context.index()] = float32(freed * scale)
		for i := from; i < to; i++ {
			keep, _ := d.split(float64(probs[i]))
			probs[i] = float32((keep + freed*float64(lower[suffix[i]])) * scale)
		}
	})
}

func toLog10(values []float32) {
	inParallel(len(values), func(from, to int) {
		for i := from; i < to; i++ {
			values[i] = log10(float64(values[i]))
		}
	})
}

func log10(p float64) float32     { return float32(max(Never, math.Log(p)*math.Log10E)) }
func pow10(score float32) float64 { return math.Exp(float64(score) * math.Ln10) }
