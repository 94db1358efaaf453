package experiment

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"povel"
	"povel/internal/eval"
	"povel/internal/wer"
	"povel/lm"
)

const (
	maxOrder  = 3
	baseOrder = 2
)

// The kinds of Row.
const (
	kindGrammar      = "grammar"
	kindLoop         = "loop"
	kindDefault      = "default"
	kindRandom       = "random"
	kindUnsupervised = "unsupervised"
	kindSupervised   = "supervised"
)

// A plan is the rows of an experiment, and how each gets its model.
type plan struct {
	Experiment
	words      []string // sorted
	said       []string // by clip, normalised
	folds      []fold
	normalizer *wer.Normalizer

	quiet, driving baselines
	random         map[[2]int]*Row // in quiet, by order and size
	base           *Row            // driving
	adapted        []adaptation
	habitual       *Row // the default model, adapted as the head unit does it; nil with a word list
}

type baselines struct{ grammar, loop, standard *Row }

type adaptation struct {
	method                   string
	unsupervised, supervised *Row
}

func newPlan(e Experiment) (p *plan, err error) {
	p = &plan{Experiment: e, words: slices.Clone(e.Words), normalizer: eval.NewNormalizer(), random: map[[2]int]*Row{}}
	if p.words == nil {
		p.words = e.Engine.Grammar().Words()
	}
	slices.Sort(p.words)
	p.Sizes = slices.Compact(slices.Sorted(slices.Values(append([]int{baseSentences}, e.Sizes...))))
	for _, entry := range e.Set.Entries {
		p.said = append(p.said, p.normalizer.Text(entry.Text))
	}
	p.folds, err = makeFolds(p.said, e.Folds, e.Seed)
	return p, err
}

// tables lays out the rows, with the figures that the paper gives for them.
func (p *plan) tables() (quiet, driving, adapted []*Row) {
	p.quiet, p.driving = p.baselines(false), p.baselines(true)
	quiet = []*Row{p.quiet.grammar, p.quiet.loop}
	for order := 1; order <= maxOrder; order++ {
		for _, size := range p.Sizes {
			row := &Row{Name: fmt.Sprintf("Random %d-gram, %d sentences", order, size), Kind: kindRandom, Order: order, Corpus: size}
			row.model = func(fold int) (*lm.Model, error) { return p.randomModel(order, size, p.seed(fold), p.Draw) }
			quiet, p.random[[2]int{order, size}] = append(quiet, row), row
		}
	}
	p.base = &Row{Name: fmt.Sprintf("Base: random 2-gram, %d sentences", baseSentences), Kind: kindRandom, noisy: true, model: p.quietBase().model}
	p.adapted = []adaptation{p.adaptation("merge", p.merge), p.adaptation("interpolation", p.interpolate)}
	merged, mixed := p.adapted[0], p.adapted[1]

	p.quiet.grammar.Paper, p.quietBase().Paper = 0.32, 0.15
	p.driving.grammar.Paper, p.base.Paper, mixed.unsupervised.Paper, mixed.supervised.Paper = 0.56, 0.2781, 0.2406, 0.1817
	adapted = []*Row{merged.unsupervised, mixed.unsupervised, merged.supervised, mixed.supervised}
	if p.Words == nil {
		p.habitual = &Row{Name: "Default model, supervised", Kind: kindSupervised, noisy: true, engine: func(fold int) *povel.Engine {
			return p.Engine.Adapted(povel.Habits{Sentences: p.adaptationText(fold, true)})
		}}
		adapted = append(adapted, p.habitual)
	}
	return append(quiet, p.quiet.standard), []*Row{p.driving.grammar, p.driving.loop, p.driving.standard, p.base}, adapted
}

func (p *plan) quietBase() *Row { return p.random[[2]int{baseOrder, baseSentences}] }

func (p *plan) baselines(noisy bool) baselines {
	row := func(name, kind string, build func() (*lm.Model, error)) *Row {
		once := sync.OnceValues(build)
		return &Row{Name: name, Kind: kind, noisy: noisy, model: func(int) (*lm.Model, error) { return once() }}
	}
	b := baselines{
		grammar:  row("General grammar", kindGrammar, func() (*lm.Model, error) { return lm.PairGrammar(p.words) }),
		loop:     row("Uniform word loop", kindLoop, func() (*lm.Model, error) { return lm.WordLoop(p.words) }),
		standard: row("Default model", kindDefault, func() (*lm.Model, error) { return p.randomModel(baseOrder, baseSentences, 1, lm.Gaussian) }),
	}
	if p.Words == nil {
		b.standard.engine = func(int) *povel.Engine { return p.Engine }
	}
	return b
}

// seed gives each fold its own random corpus, so that no row rests on one lucky draw.
func (p *plan) seed(fold int) uint64 { return p.Seed*uint64(len(p.folds)) + uint64(fold) }

func (p *plan) randomModel(order, size int, seed uint64, draw lm.Draw) (*lm.Model, error) {
	sentences, err := lm.RandomSentences(p.words, size, seed, draw)
	if err != nil {
		return nil, err
	}
	model, _, err := lm.Train(lm.CorpusOf(p.words, sentences), lm.Options{Order: order})
	return model, err
}

func (p *plan) adaptation(method string, adapt func(fold int, text [][]string) (*lm.Model, error)) adaptation {
	row := func(name, kind string) *Row {
		return &Row{Name: name + ", by " + method, Kind: kind, noisy: true, model: func(fold int) (*lm.Model, error) {
			if text := p.adaptationText(fold, kind == kindSupervised); text != nil {
				return adapt(fold, text)
			}
			return p.base.model(fold)
		}}
	}
	return adaptation{method, row("Unsupervised", kindUnsupervised), row("Supervised", kindSupervised)}
}

func (p *plan) confident(clip int) bool {
	heard := p.quietBase().heard[clip]
	return heard.text != "" && heard.confidence >= p.MinConfidence
}

// adaptationText returns what was said in the other folds, or what was confidently heard there in quiet.
func (p *plan) adaptationText(fold int, supervised bool) (text [][]string) {
	for _, clip := range p.folds[fold].adapt {
		sentence := p.said[clip]
		if !supervised {
			if !p.confident(clip) {
				continue
			}
			sentence = p.normalizer.Text(p.quietBase().heard[clip].text)
		}
		// Another sentence can be misheard as one of those tested.
		if sentence != "" && !p.folds[fold].tested[sentence] {
			text = append(text, strings.Fields(sentence))
		}
	}
	return text
}

func (p *plan) merge(fold int, text [][]string) (*lm.Model, error) {
	random, err := lm.RandomSentences(p.words, baseSentences, p.seed(fold), p.Draw)
	if err != nil {
		return nil, err
	}
	model, _, err := lm.MergeTexts(lm.CorpusOf(p.words, random), text, p.MergeWeight, lm.Options{Order: baseOrder})
	return model, err
}

func (p *plan) interpolate(fold int, text [][]string) (*lm.Model, error) {
	base, err := p.base.model(fold)
	if err != nil {
		return nil, err
	}
	weight, err := fitWeight(base, text)
	if err != nil {
		return nil, err
	}
	addition, _, err := lm.TrainAddition(base, text, lm.Options{Order: baseOrder})
	if err != nil {
		return nil, err
	}
	return lm.Interpolate(base, addition, weight)
}

// fitWeight holds out a fifth of the different sentences of text. Too few for that get an even mix.
func fitWeight(base *lm.Model, text [][]string) (float64, error) {
	sentences := make([]string, len(text))
	for i, words := range text {
		sentences[i] = strings.Join(words, " ")
	}
	parts, err := makeFolds(sentences, 5, 1)
	if err != nil {
		return 0.5, nil //nolint:nilerr // its only fault is too few sentences
	}
	pick := func(places []int) (picked [][]string) {
		for _, i := range places {
			picked = append(picked, text[i])
		}
		return picked
	}
	addition, _, err := lm.TrainAddition(base, pick(parts[0].adapt), lm.Options{Order: baseOrder})
	if err != nil {
		return 0, err
	}
	return lm.FitWeight(base, addition, pick(parts[0].test))
}
