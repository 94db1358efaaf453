package lm

import "math"

// Prune returns the model without the n-grams whose loss raises its perplexity
// by less than the given fraction each (Stolcke's criterion). 1e-7 is a mild value.
func (m *Model) Prune(threshold float64) *Model {
	drop := make([][]bool, m.Order()+1)
	shares := m.contextShares()
	for order := 2; order <= m.Order(); order++ {
		l := &m.levels[order]
		drop[order] = make([]bool, len(l.word))
		m.eachContext(order-1, func(context State, from, to uint32) {
			backoff, shorter := m.Backoff(context)
			left, lowerLeft := m.leftOver(context)
			for i := from; i < to; i++ {
				lower := m.prob(shorter, l.word[i])
				p := pow10(l.prob[i])
				newBackoff := log10((left + p) / (lowerLeft + pow10(lower)))
				loss := p*float64(l.prob[i]-lower-newBackoff) + left*float64(backoff-newBackoff)
				drop[order][i] = math.Expm1(shares[order-1][context.index()]*loss*math.Ln10) < threshold
			}
		})
	}
	return m.without(drop)
}

// contextShares estimates, by order, the share of all words that come after each context.
func (m *Model) contextShares() [][]float64 {
	shares := make([][]float64, m.Order())
	shares[0] = []float64{1}
	for order := 1; order < m.Order(); order++ {
		probs := m.levels[order].prob
		shares[order] = make([]float64, len(probs))
		m.eachContext(order-1, func(context State, from, to uint32) {
			for i := from; i < to; i++ {
				shares[order][i] = shares[order-1][context.index()] * pow10(probs[i])
			}
		})
		if start, ok := m.Word(SentenceStart); ok && order == 1 {
			shares[1][start] = pow10(m.Finish(0))
		}
	}
	return shares
}

// without returns a normalised copy of the model less the n-grams marked in
// drop, by order. It keeps those that start or end a longer one that stays, as other tools require.
func (m *Model) without(drop [][]bool) *Model {
	for order := m.Order(); order > 2; order-- {
		first, words := m.levels[order-1].first, m.levels[order].word
		for context := range uint32(m.Count(order - 1)) {
			for i := first[context]; i < first[context+1]; i++ {
				if drop[order][i] {
					continue
				}
				drop[order-1][context] = false
				if _, suffix, _ := m.match(m.shorten(stateOf(order-1, context)), words[i]); suffix.order() > 1 {
					drop[suffix.order()][suffix.index()] = false
				}
			}
		}
	}
	pruned := newModel(m.vocab, m.Order())
	pruned.levels[1] = m.levels[1].without(nil)
	for order := 2; order <= m.Order(); order++ {
		pruned.levels[order] = m.levels[order].without(drop[order])
		pruned.levels[order-1].first = renumber(pruned.levels[order-1].first, drop[order])
		pruned.link(order)
	}
	for pruned.Order() > 2 && pruned.Count(pruned.Order()) == 0 {
		pruned.levels = pruned.levels[:pruned.Order()]
		top := &pruned.levels[pruned.Order()]
		*top = level{word: top.word, prob: top.prob}
	}
	pruned.normalize()
	return pruned
}

// leftOver returns the probability that a context, and the shorter one, leave
// for the words that do not continue it.
func (m *Model) leftOver(context State) (left, lowerLeft float64) {
	left, lowerLeft = 1, 1
	words, probs := m.Successors(context)
	for i, word := range words {
		left -= pow10(probs[i])
		lowerLeft -= pow10(m.prob(m.shorten(context), word))
	}
	return max(left, 0), max(lowerLeft, 0)
}

// normalize sets the back-off weights of a model under construction so that every context sums to 1.
func (m *Model) normalize() {
	const noise = 1e-6 // what rounded scores cannot tell from nothing
	rescale(m.levels[1].prob, 1)
	for order := 1; order < m.Order(); order++ {
		backoffs, probs := m.levels[order].backoff, m.levels[order+1].prob
		m.eachContext(order, func(context State, from, to uint32) {
			left, lowerLeft := m.leftOver(context)
			switch {
			case lowerLeft < noise:
				left, lowerLeft = 1, 1
				rescale(probs[from:to], 1)
			case left < noise:
				left = noise
				rescale(probs[from:to], 1-noise)
			}
			backoffs[context.index()] = log10(left / lowerLeft)
		})
	}
}

// rescale makes the probabilities of some scores add up to total.
func rescale(scores []float32, total float64) {
	sum := 0.0
	for _, score := range scores {
		sum += pow10(score)
	}
	shift := log10(total / sum)
	for i, score := range scores {
		if score > Never {
			scores[i] = min(0, score+shift)
		}
	}
}

// without returns a copy of a level less some n-grams, which nothing continues.
func (l *level) without(drop []bool) level {
	return level{word: dropFrom(l.word, drop), prob: dropFrom(l.prob, drop), backoff: dropFrom(l.backoff, drop), first: dropFrom(l.first, drop)}
}

func dropFrom[T any](column []T, drop []bool) []T {
	if column == nil {
		return nil
	}
	kept := make([]T, 0, len(column))
	for i, value := range column {
		if i >= len(drop) || !drop[i] {
			kept = append(kept, value)
		}
	}
	return kept
}

// renumber returns rising indexes into a level as they are once some of its n-grams are dropped.
func renumber(indexes []uint32, drop []bool) []uint32 {
	renumbered := make([]uint32, len(indexes))
	var old, kept uint32
	for i, index := range indexes {
		for ; old < index; old++ {
			if !drop[old] {
				kept++
			}
		}
		renumbered[i] = kept
	}
	return renumbered
}
