package povel

import (
	"povel/grammars"
	"povel/lm"
)

// The sizes of the sample, and the weight of an example against a drawn sentence.
const (
	randomPerClass = 3
	drawnPerAction = 200
	exampleWeight  = 5
	sampleSeed     = 1
)

// A sample is the text that the default language model is trained on, made from
// the dictionaries alone. Random words and pairs keep every order possible;
// sentences drawn from the wordings, and the examples, make commands likely.
type sample struct {
	classes []string
	corpus  *lm.Corpus
	seen    map[grammars.Token]float64 // the weight of each word and name that was really said
	drawn   map[grammars.Token]float64
}

func drawSample(g *grammars.Grammar, classes []grammars.Class, leastDrawn int) *sample {
	s := &sample{seen: map[grammars.Token]float64{}, drawn: map[grammars.Token]float64{}}
	for _, c := range classes {
		s.classes = append(s.classes, c.Name)
	}
	s.corpus = lm.NewCorpus(s.classes...)
	drawer := g.NewDrawer(sampleSeed)
	for _, f := range g.Dictionaries() {
		for _, action := range f.Actions {
			for _, example := range action.Examples {
				s.add(g.Classify(grammars.Split(example.Text)), exampleWeight, s.seen)
			}
		}
	}
	for range max(drawnPerAction*drawer.Actions(), leastDrawn) {
		s.add(drawer.Sentence(), 1, s.drawn)
	}
	return s
}

func (s *sample) add(tokens []grammars.Token, weight float64, counts map[grammars.Token]float64) {
	classes := make([]string, len(tokens))
	for i, t := range tokens {
		classes[i] = t.Class
		counts[t] += weight
	}
	s.corpus.Add(classes, weight)
}

func (s *sample) train(order int) (*lm.Model, error) {
	random, err := lm.RandomSentences(s.classes, randomPerClass*len(s.classes), sampleSeed, lm.Uniform)
	if err != nil {
		return nil, err
	}
	for _, sentence := range random {
		s.corpus.Add(sentence, 1)
	}
	model, _, err := lm.Train(s.corpus, lm.Options{Order: order})
	return model, err
}

// weigh raises, within their classes, the forms that the examples use and the
// numerals that the slots' ranges make likely.
func (s *sample) weigh(classes []grammars.Class) []grammars.Class {
	for _, c := range classes {
		for i, m := range c.Members {
			token := grammars.Token{Class: c.Name, Text: m.Text}
			switch {
			case c.Name == grammars.NumberClass:
				c.Members[i].Weight += s.drawn[token]/1000 + s.seen[token]/100
			case !c.IsList():
				c.Members[i].Weight += s.seen[token] / 20
			}
		}
	}
	return classes
}
