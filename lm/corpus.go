package lm

import "slices"

// Every Corpus numbers the marks alike.
const (
	unknownID WordID = iota
	startID
	endID
)

// A Corpus is sentences to train on. It takes 4 bytes a word, or 8 once a sentence has a weight.
type Corpus struct {
	vocab     *vocabulary
	lent      bool // a Model shares vocab, so it is copied before it changes
	closed    bool
	tokens    []WordID  // </s>, then each sentence between its marks
	weights   []float32 // of each token; none while all are 1
	weighed   int       // how many tokens have been given their weight
	sentences int
}

// NewCorpus returns an empty corpus. Its models have the given words and any others in its sentences.
func NewCorpus(words ...string) *Corpus {
	c := &Corpus{vocab: newVocabulary(), tokens: []WordID{endID}}
	for _, word := range slices.Concat([]string{Unknown, SentenceStart, SentenceEnd}, words) {
		c.id([]byte(word))
	}
	return c
}

// NewClosedCorpus returns an empty corpus. Its models have exactly the given
// words, and any other word in its sentences counts as Unknown.
func NewClosedCorpus(words []string) *Corpus {
	c := NewCorpus(words...)
	c.closed = true
	return c
}

// Add adds a sentence as if it were seen weight times. The weight may be a
// fraction; unless it is above 0 the sentence is left out. Sentence marks are not needed.
func (c *Corpus) Add(words []string, weight float64) {
	if !(weight > 0) {
		return
	}
	var buffer [64]byte
	for _, word := range words {
		c.push(c.id(append(buffer[:0], word...)))
	}
	c.push(endID)
	c.weigh(weight)
}

// Sentences returns the number of sentences.
func (c *Corpus) Sentences() int { return c.sentences }

// Words returns the number of running words.
func (c *Corpus) Words() int { return len(c.tokens) - 1 - 2*c.sentences }

func (c *Corpus) id(word []byte) WordID {
	if id := c.vocab.find(word); id != noWord {
		return id
	}
	if c.closed || string(word) == upperUnknown {
		return unknownID
	}
	if c.lent {
		c.vocab, c.lent = c.vocab.clone(), false
	}
	return c.vocab.add(word)
}

// push adds a word, opening a sentence if none is open. Either mark closes an open sentence.
func (c *Corpus) push(word WordID) {
	open := c.tokens[len(c.tokens)-1] != endID
	switch mark := word == startID || word == endID; {
	case !mark && open:
		c.tokens = append(c.tokens, word)
	case !mark:
		c.tokens = append(c.tokens, startID, word)
	case open:
		c.tokens = append(c.tokens, endID)
		c.sentences++
	}
}

// weigh gives a weight to the tokens pushed since the last call.
func (c *Corpus) weigh(weight float64) {
	if c.weights == nil && weight != 1 {
		c.weights = slices.Repeat([]float32{1}, max(c.weighed, 1))
	}
	for c.weights != nil && len(c.weights) < len(c.tokens) {
		c.weights = append(c.weights, float32(weight))
	}
	c.weighed = len(c.tokens)
}

// Split returns the words of each sentence.
func (c *Corpus) Split() [][]string {
	sentences := make([][]string, 0, c.sentences)
	words := make([]string, 0, c.Words())
	for _, id := range c.tokens[1:] {
		switch id {
		case startID:
		case endID:
			sentences, words = append(sentences, slices.Clip(words)), words[len(words):]
		default:
			words = append(words, c.vocab.text(id))
		}
	}
	return sentences
}
