package hmm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"povel/asr/juliusfile"
	"povel/asr/search"
)

// A grammar is a .dfa with its arcs turned round, so that it reads forwards,
// from the states that accept to state 0. It is then rarely deterministic.
type grammar struct {
	arcs   [][]juliusfile.Arc // out of each state
	starts []int
	// By category: whether each of its words is one phone, and whether that is the short pause.
	brief, skippable map[int]bool
}

func grammarLanguage(lang Language, shortPause string) (language, error) {
	g := &grammar{arcs: make([][]juliusfile.Arc, len(lang.Grammar.States)), brief: map[int]bool{}, skippable: map[int]bool{}}
	l := language{shares: make([]float32, len(lang.Words)), sharesStates: true}
	for _, e := range lang.Words {
		category, err := strconv.ParseUint(e.Name, 10, 31)
		if err != nil {
			return l, entryError(e, fmt.Errorf("%q is not the number of a category", e.Name))
		}
		l.words = append(l.words, int32(category))
		soFar, seen := g.skippable[int(category)]
		g.brief[int(category)] = (g.brief[int(category)] || !seen) && len(e.Phones) == 1
		g.skippable[int(category)] = (soFar || !seen) && slices.Equal(e.Phones, []string{shortPause})
	}
	for from, s := range lang.Grammar.States {
		if s.Accepts {
			g.starts = append(g.starts, from)
		}
		for _, a := range s.Arcs {
			g.arcs[a.To] = append(g.arcs[a.To], juliusfile.Arc{Category: a.Category, To: from})
		}
	}
	if len(g.starts) == 0 {
		return l, errors.New("the grammar accepts no sentence")
	}
	opening, closing := g.edges(lang.Grammar)
	l.edges = func(w int32) (bool, bool) { return opening[int(w)], closing[int(w)] }
	l.model = func() search.LanguageModel { return &subsets{grammar: g, numbers: map[string]int32{}} }
	return l, nil
}

// edges returns the categories that can begin a sentence and those that can end one.
func (g *grammar) edges(backward *juliusfile.DFA) (opening, closing map[int]bool) {
	opening, closing = map[int]bool{}, map[int]bool{}
	for _, s := range g.closure(g.starts) {
		for _, a := range g.arcs[s] {
			opening[a.Category] = true
		}
	}
	ends := map[int]bool{}
	for _, s := range g.skipping([]int{0}, func(s int) []juliusfile.Arc { return backward.States[s].Arcs }) {
		ends[s] = true
	}
	for _, arcs := range g.arcs {
		for _, a := range arcs {
			closing[a.Category] = closing[a.Category] || ends[a.To]
		}
	}
	return opening, closing
}

// closure returns states with those that skipped pauses lead to, in order.
func (g *grammar) closure(states []int) []int {
	return g.skipping(states, func(s int) []juliusfile.Arc { return g.arcs[s] })
}

func (g *grammar) skipping(states []int, arcs func(state int) []juliusfile.Arc) (reached []int) {
	seen := map[int]bool{}
	add := func(s int) {
		if !seen[s] {
			seen[s], reached = true, append(reached, s)
		}
	}
	for _, s := range states {
		add(s)
	}
	for i := 0; i < len(reached); i++ {
		for _, a := range arcs(reached[i]) {
			if g.skippable[a.Category] {
				add(a.To)
			}
		}
	}
	slices.Sort(reached)
	return reached
}

// subsets is the search.LanguageModel whose states are sets of a grammar's. It
// makes only those that the search reaches: all of them can be very many.
type subsets struct {
	*grammar
	sets    []subset
	numbers map[string]int32
}

type subset struct {
	states []int
	next   map[int32]int32 // by category; nil until the set is first left
}

func (s *subsets) number(states []int) int32 {
	states = s.closure(states)
	key := fmt.Sprint(states)
	n, ok := s.numbers[key]
	if !ok {
		n = int32(len(s.sets))
		s.sets, s.numbers[key] = append(s.sets, subset{states: states}), n
	}
	return n
}

func (s *subsets) Start() int32 { return s.number(s.starts) }

func (s *subsets) Next(state, category int32) (float32, int32) {
	if state < 0 {
		return search.Impossible(), state
	}
	if s.sets[state].next == nil {
		s.expand(state)
	}
	next, ok := s.sets[state].next[category]
	if !ok {
		return search.Impossible(), state
	}
	return 0, next
}

func (s *subsets) expand(state int32) {
	targets := map[int][]int{}
	for _, from := range s.sets[state].states {
		for _, a := range s.arcs[from] {
			targets[a.Category] = append(targets[a.Category], a.To)
		}
	}
	next := make(map[int32]int32, len(targets))
	for category, states := range targets {
		n := s.number(states)
		if s.brief[category] && slices.Equal(s.sets[n].states, []int{0}) && len(s.arcs[0]) == 0 {
			n = after
		}
		next[int32(category)] = n
	}
	s.sets[state].next = next
}

func (s *subsets) End(state int32) float32 {
	if state != after && s.sets[state].states[0] != 0 {
		return search.Impossible()
	}
	return 0
}
