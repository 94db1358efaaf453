package dropin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"povel/asr/hmm"
	"povel/asr/htk"
	"povel/asr/juliusfile"
	"povel/internal/julius/jconf"
	"povel/internal/julius/result"
)

// A process is one recognition process: a language on an acoustic model.
type process struct {
	*jconf.Search
	front    *front
	acoustic *hmm.Acoustic
	console  *console
	// A client's wish takes effect between utterances.
	wanted, live bool

	grammars []*grammar // the latest first
	nextID   int
	global   string // the totals of the grammars when they were last compiled
	stale    bool   // the grammars have changed since

	decoders []decoder // one, or one for each grammar, or none if no grammar is active
}

// A decoder knows what to report for each entry of its dictionary.
type decoder struct {
	*hmm.Decoder
	entries  []juliusfile.Entry
	grammars []int // the id of each entry's grammar; nil for an n-gram
}

func newProcess(search *jconf.Search, f *front, c *console) (*process, error) {
	p := &process{Search: search, front: f, console: c, wanted: !search.Inactive, live: !search.Inactive}
	// A word list's entries get their contexts when they are read.
	p.acoustic = f.acoustic(search.NoCrossWord || p.isWordList())
	if search.Language.IsNGram() {
		return p, p.loadNGram()
	}
	if err := p.loadGrammars(); err != nil {
		return nil, err
	}
	return p, p.compileGrammars()
}

func (p *process) isWordList() bool { return len(p.Language.WordLists) > 0 }

// runs reports whether the process takes part in the current utterance.
func (p *process) runs() bool { return p.live && (p.Language.IsNGram() || p.global != "") }

// options returns the weights of the pass that gives Julius' result.
func (p *process) options() hmm.Options {
	o := hmm.Options{
		ShortPause: p.Acoustic.ShortPause, PauseAfterWords: p.Language.ShortPauses && !p.isWordList(), PausePenalty: float32(p.Acoustic.ShortPausePenalty),
		NBest: min(p.Found, p.Output), ConfidenceAlpha: p.ConfidenceAlpha,
	}
	pass := 1
	if p.FirstPassOnly || p.isWordList() {
		pass = 0
	}
	if !p.Language.IsNGram() {
		o.WordPenalty = float32(p.Penalties[pass])
		return o
	}
	usual := [2]jconf.Weight{{Scale: 5, Penalty: -1}, {Scale: 6}}[pass]
	if p.front.hasTriphones() {
		usual = jconf.Weight{Scale: 8, Penalty: -2}
	}
	weight := cmp.Or(p.Weights[pass], &usual)
	o.LMWeight, o.WordPenalty = float32(weight.Scale), float32(weight.Penalty)
	return o
}

func (p *process) addDecoder(language hmm.Language, d decoder) error {
	graph, err := hmm.Compile(p.acoustic, language, p.options())
	if err == nil {
		d.Decoder = graph.NewDecoder()
		p.decoders = append(p.decoders, d)
	}
	return err
}

func (p *process) feed(frame []float32) {
	for _, d := range p.decoders {
		if p.front.scored {
			d.FeedScores(frame)
		} else {
			d.Feed(frame)
		}
	}
}

func (p *process) reset() {
	for _, d := range p.decoders {
		d.Reset()
	}
}

// partial returns the best words so far.
func (p *process) partial() (best result.Sentence) {
	for i, d := range p.decoders {
		if s := d.sentence(d.Partial()); i == 0 || s.Score > best.Score {
			best = s
		}
	}
	return best
}

func (p *process) finish() (r result.Result) {
	if p.front.frames == 0 {
		return result.Result{Status: result.Failed}
	}
	var fallback result.Sentence
	if p.Fallback {
		fallback = p.partial()
	}
	for _, d := range p.decoders {
		for _, found := range d.Finish() {
			s := d.sentence(found)
			if p.AlignWords || p.AlignPhones || p.AlignStates {
				s.Alignments = p.alignments(d.Align(found))
			}
			r.Sentences = append(r.Sentences, s)
		}
	}
	slices.SortStableFunc(r.Sentences, func(a, b result.Sentence) int { return cmp.Compare(b.Score, a.Score) })
	if len(r.Sentences) == 0 && len(fallback.Words) > 0 {
		r.Sentences = append(r.Sentences, fallback)
	}
	if len(r.Sentences) == 0 {
		r.Status = result.Failed
	}
	return r
}

func (d decoder) sentence(found hmm.Sentence) result.Sentence {
	s := result.Sentence{Score: found.Score, Acoustic: found.AM, Language: found.LM}
	for _, w := range found.Words {
		e := d.entries[w.Entry]
		phones := make([]string, len(e.Phones))
		for i, name := range e.Phones {
			_, phones[i], _ = htk.SplitName(name)
		}
		s.Words = append(s.Words, result.Word{Name: e.Name, Output: e.Output, Phones: phones, Confidence: w.Confidence})
		if d.grammars != nil {
			s.Grammar = d.grammars[w.Entry]
		}
	}
	return s
}

func (p *process) alignments(a hmm.Alignment) (all []result.Alignment) {
	add := func(wanted bool, unit result.Unit, segments []hmm.Segment) {
		if !wanted || len(segments) == 0 {
			return
		}
		aligned := result.Alignment{Unit: unit, Score: a.Score}
		for _, s := range segments {
			aligned.Segments = append(aligned.Segments, result.Segment{
				First: s.Start, Last: s.End - 1, Score: s.Score / float64(max(s.End-s.Start, 1)), Label: p.label(s),
			})
		}
		all = append(all, aligned)
	}
	add(p.AlignWords, result.Words, a.Words)
	add(p.AlignPhones, result.Phones, a.Phones)
	add(p.AlignStates, result.States, a.States)
	return all
}

func (p *process) label(s hmm.Segment) string {
	label := s.Physical
	if label != s.Logical && !strings.HasPrefix(label, "{") {
		label = s.Logical + "[" + s.Physical + "]"
	}
	if s.State == 0 {
		return label
	}
	label += fmt.Sprintf(" #%d", s.State)
	if at, ok := p.front.model.Logical[s.Logical]; ok && s.State > len(p.front.model.HMMs[at].States) {
		label += " (sp)"
	}
	return label
}
