package povel

import (
	"fmt"

	"povel/asr"
	"povel/grammars"
)

// understand turns the readings of an utterance into one result.
func (l *Listener) understand(hypotheses []asr.Hypothesis) Result {
	if len(hypotheses) == 0 {
		hypotheses = []asr.Hypothesis{{}}
	}
	best := l.read(hypotheses[0])
	for _, h := range hypotheses[1:] {
		best.Alternatives = append(best.Alternatives, l.read(h))
	}
	return best
}

// read parses one reading, and holds back commands that rest on an unsure word.
func (l *Listener) read(h asr.Hypothesis) Result {
	var words []string
	var confidences []float64
	for _, entry := range h.Words {
		for _, word := range grammars.Split(entry.Text) {
			words, confidences = append(words, word), append(confidences, entry.Confidence)
		}
	}
	p := l.engine.grammar.Parse(words)
	confidence, weakest := p.Confidence(confidences)
	if p.Commands != nil && confidence < l.minConfidence {
		p = grammars.Parsed{Reason: grammars.Unheard, Candidates: p.Commands, Detail: fmt.Sprintf("%q was not clear", words[weakest])}
	}
	r := l.engine.result(p)
	r.Text, r.Words, r.Confidence = h.Text(), wordsOf(h), round(confidence)
	return r
}
