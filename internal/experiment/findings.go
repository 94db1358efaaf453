package experiment

import (
	"fmt"
	"slices"

	"povel/internal/wer"
)

// A Verdict says whether a claim came true, by a paired test at the 5% level.
type Verdict string

// The verdicts.
const (
	held     Verdict = "held"
	notShown Verdict = "not shown"
	reversed Verdict = "reversed"
)

// A Finding is a claim that one model makes fewer errors than another, and its test.
type Finding struct {
	Claim   string  `json:"claim"`
	Paper   bool    `json:"paper"` // the paper's claim, and not a control of ours
	Verdict Verdict `json:"verdict"`
	WER     float64 `json:"wer"`       // of the model that should win
	Against float64 `json:"rival_wer"` // of the other
	wer.Comparison
}

func test(claim string, paper bool, winner, rival *Row) Finding {
	f := Finding{claim, paper, notShown, winner.WER, rival.WER, wer.Compare(rival.pairs, winner.pairs)}
	if f.Significant() && f.Difference < 0 {
		f.Verdict = held
	} else if f.Significant() {
		f.Verdict = reversed
	}
	return f
}

func (p *plan) findings() []Finding {
	base := p.quietBase()
	at := func(order int) *Row { return p.random[[2]int{order, baseSentences}] }
	found := []Finding{
		test("In quiet, the random bigram beats the general grammar", true, base, p.quiet.grammar),
		test("The random bigram beats the random unigram", true, base, at(1)),
		test("The random bigram beats the random trigram", true, base, at(3)),
	}
	for _, size := range []int{slices.Min(p.Sizes), slices.Max(p.Sizes)} {
		if size != baseSentences {
			found = append(found, test(fmt.Sprintf("%d random sentences beat %d", baseSentences, size), true, base, p.random[[2]int{baseOrder, size}]))
		}
	}
	found = append(found, test("Driving, the random bigram beats the general grammar", true, p.base, p.driving.grammar))
	for _, a := range p.adapted {
		found = append(found,
			test("Unsupervised "+a.method+" beats the base", true, a.unsupervised, p.base),
			test("Supervised "+a.method+" beats the base", true, a.supervised, p.base),
			test("Supervised "+a.method+" beats unsupervised", true, a.supervised, a.unsupervised))
	}
	found = append(found,
		test("In quiet, the random bigram beats a uniform word loop", false, base, p.quiet.loop),
		test("Driving, the random bigram beats a uniform word loop", false, p.base, p.driving.loop))
	if p.Words == nil { // with a word list, the default model is itself a random bigram
		found = append(found, test("Driving, the default model beats the random bigram", false, p.driving.standard, p.base),
			test("Supervised adaptation improves the default model", false, p.habitual, p.driving.standard))
	}
	return found
}
