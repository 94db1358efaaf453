package lm

import "fmt"

// Interpolate returns one back-off model that has the words and n-grams of
// both, each scored (1-weight)·base + weight·other. A model gives no
// probability to a word that it lacks.
func Interpolate(base, other *Model, weight float64) (*Model, error) {
	if !(weight >= 0 && weight <= 1) {
		return nil, fmt.Errorf("the weight is %v; it must be 0 to 1", weight)
	}
	return mix([2]*Model{base, other}, func([2]history) float64 { return weight })
}

// A history is a context of the mixed model as one of its parts sees it.
type history struct {
	state State
	share float32 // log10 of how often the context occurs in that part
}

// mix scores the n-grams of both parts, giving the second the weight that weigh returns for their context.
func mix(parts [2]*Model, weigh func([2]history) float64) (*Model, error) {
	m, err := union(parts[0], parts[1])
	if err != nil {
		return nil, err
	}
	ids := [2][]WordID{translate(m, parts[0]), translate(m, parts[1])}
	start, _ := m.Word(SentenceStart)
	contexts := make([][2]history, 1)
	for order := 1; order <= m.Order(); order++ {
		l := &m.levels[order]
		next := make([][2]history, len(l.backoff))
		m.eachContext(order-1, func(context State, from, to uint32) {
			before := contexts[context.index()]
			weight := weigh(before)
			for i := from; i < to; i++ {
				var after [2]history
				var p [2]float64
				for k, part := range parts {
					if word := ids[k][l.word[i]]; len(next) > 0 {
						p[k], after[k] = part.advance(before[k], word, l.word[i] == start)
					} else if word != noWord && l.word[i] != start { // no history follows the highest order
						p[k] = pow10(part.prob(before[k].state, word))
					}
				}
				l.prob[i] = log10((1-weight)*p[0] + weight*p[1])
				if len(next) > 0 {
					next[i] = after
				}
			}
		})
		contexts = next
	}
	m.normalize()
	return m, nil
}

// advance returns the probability of a word, which may be noWord, and the history after it.
func (m *Model) advance(h history, word WordID, isStart bool) (float64, history) {
	switch {
	case isStart: // it is never predicted, but is a context as often as a sentence ends
		return 0, history{m.Start(), h.share + m.Finish(0)}
	case word == noWord:
		return 0, history{0, h.share + Never}
	}
	score, next := m.Score(h.state, word)
	return pow10(score), history{next, h.share + score}
}

// translate returns the id in to, or noWord, of each word of from.
func translate(from, to *Model) []WordID {
	ids := make([]WordID, from.NumWords())
	for i := range ids {
		if text := from.Text(WordID(i)); text == Unknown {
			ids[i], _ = to.UnknownWord()
		} else {
			ids[i], _ = to.Word(text)
		}
	}
	return ids
}
