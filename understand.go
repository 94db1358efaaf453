package povel

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"povel/asr"
	"povel/grammars"
)

const (
	maxReadings     = 24 // how many hypotheses are parsed; most differ only in fillers
	deepest         = 12 // how far behind the best they may be, in natural logarithms
	maxAlternatives = 3  // how many other meanings a Result lists
)

// weights say how the readings of an utterance are ranked. Bonuses and
// penalties are in natural logarithms of probability.
type weights struct {
	scale        float64 // turns a hypothesis' score into such a logarithm
	wholeBonus   float64 // for a whole request, which a bigram cannot tell from its words jumbled
	strayPenalty float64 // for each word that such a request leaves unexplained
	calibration
}

// A reading is a hypothesis with its meaning.
type reading struct {
	asr.Hypothesis
	grammars.Parsed
	words   []string
	entries []int   // for each word, its place in the hypothesis
	weight  float64 // of this hypothesis
	share   float64 // of all that mean the same, from 0 to 1
}

// understand turns the hypotheses of an utterance into one result.
func (l *Listener) understand(hypotheses []asr.Hypothesis) Result {
	if len(hypotheses) == 0 {
		hypotheses = []asr.Hypothesis{{}}
	}
	readings := l.readAll(hypotheses)
	if w := l.backend.weights; w != nil {
		var f field
		readings, f = w.rank(readings)
		for _, r := range readings[:min(len(readings), 1+maxAlternatives)] {
			w.apply(l.engine.grammar, f, r)
		}
	}
	best := l.resultOf(readings[0])
	for _, r := range readings[1:min(len(readings), 1+maxAlternatives)] {
		best.Alternatives = append(best.Alternatives, l.resultOf(r))
	}
	return best
}

// rank returns the best reading of each meaning, the likeliest meaning first.
// Readings that mean the same add up, so that a doubt about a filler or an
// ending costs no confidence, and a doubt between "zapni" and "vypni" much.
func (w *weights) rank(all []*reading) (meanings []*reading, f field) {
	total := 0.0
	for _, r := range all {
		score := (r.Score - all[0].Score) * w.scale
		if r.Key != nil && r.Reason != grammars.Incomplete {
			score += w.wholeBonus - w.strayPenalty*float64(len(r.Strays))
		}
		r.weight, r.share = math.Exp(score), math.Exp(score)
		total += r.weight
		if i := slices.IndexFunc(meanings, r.meansSame); i < 0 {
			meanings = append(meanings, r)
		} else if r.share += meanings[i].share; r.weight > meanings[i].weight {
			meanings[i] = r
		} else {
			meanings[i].share = r.share
		}
	}
	slices.SortStableFunc(meanings, func(a, b *reading) int { return cmp.Compare(b.share, a.share) })
	for _, r := range meanings {
		if r.share /= total; r.Commands == nil {
			f.refused += r.share
		}
		if r.isDecisive() {
			f.decisive += r.share
		}
	}
	if f.depth = deepest; len(all) == maxReadings {
		f.depth = min((all[0].Score-all[maxReadings-1].Score)*math.Ln10, deepest)
	}
	return meanings, f
}

func (l *Listener) readAll(hypotheses []asr.Hypothesis) (all []*reading) {
	for _, h := range hypotheses {
		r := &reading{Hypothesis: h}
		for i, entry := range h.Words {
			for _, word := range grammars.Split(entry.Text) {
				r.words, r.entries = append(r.words, word), append(r.entries, i)
			}
		}
		r.Parsed = l.engine.grammar.Parse(r.words)
		all = append(all, r)
	}
	return all
}

func (r *reading) meansSame(other *reading) bool {
	if r.Key == nil && other.Key == nil {
		return (r.words == nil) == (other.words == nil)
	}
	return r.Reason == other.Reason && slices.EqualFunc(r.Commands, other.Commands, Command.Equal) &&
		(r.Reason == grammars.UnknownName || slices.EqualFunc(r.Candidates, other.Candidates, Command.Equal))
}

// resultOf holds back commands that rest on an unsure word.
func (l *Listener) resultOf(r *reading) Result {
	confidences := make([]float64, len(r.words))
	for i, entry := range r.entries {
		confidences[i] = r.Words[entry].Confidence
	}
	p := r.Parsed
	confidence, weakest := p.Confidence(confidences)
	if p.Commands != nil && confidence < l.minConfidence {
		p = grammars.Parsed{Reason: grammars.Unheard, Candidates: p.Commands, Detail: fmt.Sprintf("%q was not clear", r.words[weakest])}
	}
	result := l.engine.result(p)
	result.Text, result.Words, result.Confidence = r.Text(), wordsOf(r.Hypothesis), round(confidence)
	return result
}
