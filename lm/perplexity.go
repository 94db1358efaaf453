package lm

import "math"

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
func (s *Scorer) Evaluate(t *Text, each func(SentenceFit) error) (Fit, error) {
	var total Fit
	err := inOrder(func(j *fitJob) (bool, error) { return t.next(&j.textJob) }, func(j *fitJob) error {
		return s.score(j, t.spelling)
	}, func(j *fitJob) error {
		total.add(j.fit)
		if each == nil {
			return nil
		}
		for _, one := range j.sentences {
			if err := each(SentenceFit{s.fit(j, one), one.line, s.vocab.join(j.tokens[one.from+1 : one.to-1])}); err != nil {
				return err
			}
		}
		return nil
	})
	return total, err
}

// A fitJob scores one block of text.
type fitJob struct {
	textJob
	tokens    []WordID // the sentences, each between its marks
	sentences []sentence
	scores    []float32 // of tokens
	open      []bool    // of tokens: no n-gram has matched yet
	places    []int     // the tokens at which n-grams are looked up
	hashes    []uint64  // of those n-grams
	fit       Fit
}

type sentence struct{ line, from, to int }

func (s *Scorer) score(j *fitJob, spelling Spelling) error {
	if err := j.split(); err != nil {
		return err
	}
	j.tokens, j.sentences, j.fit = j.tokens[:0], j.sentences[:0], Fit{}
	err := j.eachLine(s.vocab, spelling, s.vocab.find, func(line int, ids []WordID) {
		from := 0
		for i := 0; i <= len(ids); i++ {
			switch {
			case i < len(ids) && ids[i] == noWord:
				ids[i] = s.unknown
			case i == len(ids) || ids[i] == s.start || ids[i] == s.end:
				if from < i {
					j.sentences = append(j.sentences, sentence{line, len(j.tokens), len(j.tokens) + i - from + 2})
					j.tokens = append(append(append(j.tokens, s.start), ids[from:i]...), s.end)
				}
				from = i + 1
			}
		}
	})
	if err != nil || len(j.tokens) == 0 {
		return err
	}
	s.scoreTokens(j)
	for _, one := range j.sentences {
		j.fit.add(s.fit(j, one))
	}
	return nil
}

func (s *Scorer) fit(j *fitJob, one sentence) Fit {
	f := Fit{Sentences: 1, Words: one.to - one.from - 2}
	for i := one.from + 1; i < one.to-count(s.end == noWord); i++ {
		score := float64(j.scores[i])
		if j.tokens[i] == s.unknown {
			if f.OOV++; s.unknown == noWord || s.unigrams[s.unknown].prob <= Never {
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
