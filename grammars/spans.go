package grammars

import (
	"slices"

	"povel/dictionaries"
	"povel/internal/language"
)

// A force is how surely a verb form gives an order.
type force uint8

const (
	noVerb     force = iota
	suggestion       // an infinitive or a question, which chatter has too
	order
)

// A span is a stretch of the sentence that says a symbol.
type span struct {
	start, end int
	symbol     *symbol
	value      any
	valueAt    int      // where the value itself starts
	labelAt    int      // where the label of a list entry starts, or would
	others     []string // further list entries that fit as well
	force      force
	refusal    Reason // why a command that uses this span cannot fire
	cost       int

	negatedQuestion bool // it asks with a negated verb: "neotvoríš"
}

// A sentence is words with everything that any stretch of them can say.
type sentence struct {
	*Grammar
	words       []string
	senses      [][]sense
	numbers     [][]language.Number
	from        [][]*span // by first word, longest first
	of          map[*symbol][]*span
	foreign     []*span // the foreign phrases of several words
	spare       []span  // room for more, so that each is not allocated alone
	kinds       []wordKind
	conditional bool // past forms ask for something
	steps       int  // what is left of the work allowed
}

func (g *Grammar) newSentence(words []string) *sentence {
	s := &sentence{
		Grammar: g,
		words:   words,
		senses:  make([][]sense, len(words)),
		numbers: make([][]language.Number, len(words)),
		from:    make([][]*span, len(words)+1),
		of:      make(map[*symbol][]*span, 4*len(words)),
		steps:   maxSteps,
	}
	for i, w := range words {
		s.senses[i] = g.senses[w]
		s.numbers[i] = g.language.ReadNumbers(words[i:])
	}
	for i := range words {
		s.conditional = s.conditional || s.phraseEnd(i, dictionaries.Conditional) > 0
	}
	for i := range words {
		s.eachPhraseAt(i, func(p *phrase) { s.extend(p, p.items, span{start: i, end: i, value: p.value}, s.add) })
	}
	s.sortWords()
	s.addUnknownNames()
	s.addCorrections()
	for _, spans := range s.from {
		slices.SortStableFunc(spans, func(a, b *span) int { return b.end - a.end })
	}
	return s
}

func (s *sentence) add(sp span) {
	if len(s.spare) == 0 {
		s.spare = make([]span, 2*len(s.words))
	}
	kept := &s.spare[0]
	*kept, s.spare = sp, s.spare[1:]
	s.from[sp.start] = append(s.from[sp.start], kept)
	s.of[sp.symbol] = append(s.of[sp.symbol], kept)
	if sp.symbol.role == dictionaries.Foreign && sp.end > sp.start+1 {
		s.foreign = append(s.foreign, kept)
	}
}

// eachPhraseAt visits the phrases that may start at word i.
func (s *sentence) eachPhraseAt(i int, visit func(*phrase)) {
	for j, sense := range s.senses[i] {
		if j > 0 && s.senses[i][j-1].lexeme == sense.lexeme {
			continue
		}
		for _, p := range sense.lexeme.opens {
			visit(p)
		}
	}
	for _, p := range s.opening {
		visit(p)
	}
	if len(s.numbers[i]) > 0 {
		for _, p := range s.counting {
			visit(p)
		}
	}
}

// phraseEnd returns where the longest phrase of a role that starts at word i
// ends, or 0. Unlike roleAt it works before the spans are found.
func (s *sentence) phraseEnd(i int, role string) (end int) {
	if i < len(s.words) {
		s.eachPhraseAt(i, func(p *phrase) {
			if p.symbol.role == role {
				s.extend(p, p.items, span{start: i, end: i}, func(sp span) { end = max(end, sp.end) })
			}
		})
	}
	return end
}

// extend matches the rest of a phrase after sp, and hands on each way that it fits.
func (s *sentence) extend(p *phrase, rest []item, sp span, found func(span)) {
	switch {
	case len(rest) == 0:
		sp.symbol = p.symbol
		found(sp)
	case sp.end == len(s.words):
	case rest[0].lexeme == nil:
		for _, longer := range s.values(p, rest[0], sp) {
			s.extend(p, rest[1:], longer, found)
		}
	case s.takeWord(p, rest[0].lexeme, &sp):
		s.extend(p, rest[1:], sp, found)
	}
}

// takeWord adds the next word to sp if it is a form of l that can stand in a command.
func (s *sentence) takeWord(p *phrase, l *lexeme, sp *span) bool {
	fits, negated := false, false
	for _, sense := range s.senses[sp.end] {
		if sense.lexeme != l {
			continue
		}
		if l.part != language.Verb || p.symbol.role != "" {
			fits = true
		} else if f := s.forceOf(sense.mood); f != noVerb {
			if fits, negated = true, sense.negated; sense.asks && s.opensQuestion(sp.end, sense.mood) {
				f, negated = suggestion, false
				sp.negatedQuestion = sense.mood == language.Addressed
			}
			sp.force = max(sp.force, f)
		}
	}
	if negated {
		sp.refusal = Negated
	}
	sp.end++
	return fits
}

// opensQuestion reports whether the negated verb at i starts a polite request:
// "neotvoríš okno?", "prosím ťa, neotvoril by si okno?".
func (s *sentence) opensQuestion(i int, mood language.Mood) bool {
	opening := i == 0 || s.phraseEnd(0, dictionaries.Request) == i || s.phraseEnd(0, dictionaries.Wake) == i
	return opening && (mood != language.Past || s.phraseEnd(i+1, dictionaries.Conditional) > 0)
}

func (s *sentence) forceOf(mood language.Mood) force {
	switch {
	case mood == language.Imperative, mood == 0, mood == language.Past && s.conditional:
		return order
	case mood == language.Infinitive, mood == language.Addressed:
		return suggestion
	}
	return noVerb
}
