package lm

import (
	"math"
	"slices"
	"strings"
)

// A Fit is how well a model predicts some sentences. The end of each sentence is
// a token too. A word outside the vocabulary (OOV) is scored as the unknown
// word; where the model has none, or gives it Never, the word is not a token.
type Fit struct {
	Sentences, Words, OOV int
	Tokens                int
	LogProb               float64 // log10, of all tokens

	oovTokens  int
	oovLogProb float64
}

// Perplexity returns the perplexity of all tokens, or 1 if there are none.
func (f Fit) Perplexity() float64 { return perplexity(f.LogProb, f.Tokens) }

// KnownPerplexity returns the perplexity of the tokens that are not OOV.
func (f Fit) KnownPerplexity() float64 {
	return perplexity(f.LogProb-f.oovLogProb, f.Tokens-f.oovTokens)
}

func perplexity(logProb float64, tokens int) float64 {
	return min(math.Pow(10, -logProb/float64(max(tokens, 1))), math.MaxFloat64)
}

func (f *Fit) add(g Fit) {
	f.Sentences += g.Sentences
	f.Words += g.Words
	f.OOV += g.OOV
	f.Tokens += g.Tokens
	f.LogProb += g.LogProb
	f.oovTokens += g.oovTokens
	f.oovLogProb += g.oovLogProb
}

// A SentenceFit is the Fit of one sentence of a text.
type SentenceFit struct {
	Fit
	Line int
	Text string // as the model sees it: respelled, and with Unknown for each OOV
}

// Evaluate scores a text on all cores. Unless each is nil, it is called for every sentence, in order.
func (m *Model) Evaluate(t *Text, each func(SentenceFit) error) (Fit, error) {
	e := evaluator{Model: m, spelling: t.spelling}
	e.start, _ = m.Word(SentenceStart)
	e.end, _ = m.Word(SentenceEnd)
	e.unknown, _ = m.UnknownWord()
	e.scoresOOV = e.unknown != noWord && m.Unigram(e.unknown) > Never
	var total Fit
	err := inOrder(func(j *fitJob) (bool, error) { return t.next(&j.textJob) }, e.score, func(j *fitJob) error {
		total.add(j.fit)
		if each == nil {
			return nil
		}
		for _, s := range j.sentences {
			if err := each(SentenceFit{e.fit(j, s), s.line, e.spell(j.tokens[s.from+1 : s.to-1])}); err != nil {
				return err
			}
		}
		return nil
	})
	return total, err
}

type evaluator struct {
	*Model
	spelling            Spelling
	start, end, unknown WordID // noWord if the model lacks them
	scoresOOV           bool
}

// A fitJob scores one block of text.
type fitJob struct {
	textJob
	tokens           []WordID // the sentences, each between its marks
	sentences        []sentence
	scores           []float32 // of tokens
	contexts, ngrams []uint32
	fit              Fit
}

type sentence struct{ line, from, to int }

func (e *evaluator) score(j *fitJob) error {
	if err := j.split(); err != nil {
		return err
	}
	j.tokens, j.sentences, j.fit = j.tokens[:0], j.sentences[:0], Fit{}
	err := j.eachLine(e.vocab, e.spelling, e.vocab.find, func(line int, ids []WordID) {
		from := 0
		for i := 0; i <= len(ids); i++ {
			switch {
			case i < len(ids) && ids[i] == noWord:
				ids[i] = e.unknown
			case i == len(ids) || ids[i] == e.start || ids[i] == e.end:
				if from < i {
					j.sentences = append(j.sentences, sentence{line, len(j.tokens), len(j.tokens) + i - from + 2})
					j.tokens = append(append(append(j.tokens, e.start), ids[from:i]...), e.end)
				}
				from = i + 1
			}
		}
	})
	if err != nil || len(j.tokens) == 0 {
		return err
	}
	e.scoreTokens(j)
	for _, s := range j.sentences {
		j.fit.add(e.fit(j, s))
	}
	return nil
}

// scoreTokens gives what Score would, but looks up one order at a time for the
// whole block, so that no look-up waits for another.
func (e *evaluator) scoreTokens(j *fitJob) {
	n := len(j.tokens)
	j.scores, j.contexts, j.ngrams = resized(j.scores, n), resized(j.contexts, n), resized(j.ngrams, n)
	for i, word := range j.tokens {
		if j.ngrams[i] = uint32(word); word != noWord {
			j.scores[i] = e.Unigram(word)
		}
	}
	for order := 1; order < e.Order(); order++ {
		copy(j.contexts[1:], j.ngrams) // the n-gram that ends at a token is the context of the next
		for _, s := range j.sentences {
			j.contexts[s.from] = absent
		}
		copy(j.ngrams, j.contexts)
		e.extendAll(order, j.ngrams, j.tokens, 1)
		probs, backoffs := e.levels[order+1].prob, e.levels[order].backoff
		for i, ngram := range j.ngrams {
			if ngram != absent {
				j.scores[i] = probs[ngram]
			} else if context := j.contexts[i]; context != absent {
				j.scores[i] += backoffs[context]
			}
		}
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (e *evaluator) fit(j *fitJob, s sentence) Fit {
	f := Fit{Sentences: 1, Words: s.to - s.from - 2}
	for i := s.from + 1; i < s.to-count(e.end == noWord); i++ {
		score := float64(j.scores[i])
		if j.tokens[i] == e.unknown {
			if f.OOV++; !e.scoresOOV {
				continue
			}
			f.oovTokens++
			f.oovLogProb += score
		}
		f.Tokens++
		f.LogProb += score
	}
	return f
}

func (e *evaluator) spell(words []WordID) string {
	texts := make([]string, len(words))
	for i, word := range words {
		if texts[i] = Unknown; word != e.unknown {
			texts[i] = e.Text(word)
		}
	}
	return strings.Join(texts, " ")
}
