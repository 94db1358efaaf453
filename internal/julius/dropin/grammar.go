package dropin

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"povel/asr/hmm"
	"povel/asr/juliusfile"
)

// A grammar is an automaton with its words, or a word list.
type grammar struct {
	id      int
	name    string
	dfa     *juliusfile.DFA // nil for a word list
	entries []juliusfile.Entry

	active, fresh bool
	// What a client has asked for, until the grammars are next compiled.
	toDelete, toActivate, toDeactivate, modified bool
}

func (p *process) loadGrammars() error {
	add := func(dfa *juliusfile.DFA, dictionary string) error {
		entries, err := p.dictionary(dictionary, len(p.grammars) == 0)
		if err != nil {
			return err
		}
		name, _, _ := strings.Cut(filepath.Base(dictionary), ".")
		p.addGrammar(&grammar{name: name, dfa: dfa, entries: entries})
		return nil
	}
	// Julius numbers them from the last that was named.
	for _, files := range slices.Backward(p.Language.Grammars) {
		dfa, err := juliusfile.ReadDFA(files.DFA)
		if err != nil {
			return err
		}
		if err := add(dfa, files.Dictionary); err != nil {
			return err
		}
	}
	for _, path := range slices.Backward(p.Language.WordLists) {
		if err := add(nil, path); err != nil {
			return err
		}
	}
	return nil
}

func (p *process) addGrammar(g *grammar) {
	g.id, g.fresh, g.toActivate = p.nextID, true, true
	p.grammars, p.stale = slices.Insert(p.grammars, 0, g), true
	p.nextID++
}

// compileGrammars carries out what was asked of the grammars, and makes the decoders anew.
func (p *process) compileGrammars() error {
	if !p.stale {
		return nil
	}
	p.grammars = slices.DeleteFunc(p.grammars, func(g *grammar) bool { return g.toDelete })
	p.stale, p.decoders, p.global = false, nil, ""
	var active []*grammar
	var words, categories, states int
	for _, g := range p.grammars {
		*g = grammar{id: g.id, name: g.name, dfa: g.dfa, entries: g.entries, active: (g.active || g.toActivate) && !g.toDeactivate}
		if g.active {
			active = append(active, g)
		}
		words, categories, states = words+len(g.entries), categories+g.categories(), states+len(g.automaton().States)
		p.global = fmt.Sprintf("  Global:            %4d words, %3d categories, %4d nodes\n", words, categories, states)
	}
	together := max(len(active), 1)
	if p.EachGrammar {
		together = 1
	}
	for group := range slices.Chunk(active, together) {
		if err := p.addDecoder(union(group)); err != nil {
			return fmt.Errorf("grammar %s: %w", group[0].name, err)
		}
	}
	return nil
}

func (g *grammar) automaton() *juliusfile.DFA {
	if g.dfa != nil {
		return g.dfa
	}
	return &juliusfile.DFA{States: []juliusfile.State{{Arcs: []juliusfile.Arc{{To: 1}}}, {Accepts: true}}}
}

func (g *grammar) category(e juliusfile.Entry) int {
	if g.dfa == nil {
		return 0
	}
	category, _ := strconv.Atoi(e.Name) // checked when it was read
	return category
}

func (g *grammar) categories() (count int) {
	for _, s := range g.automaton().States {
		for _, a := range s.Arcs {
			count = max(count, a.Category+1)
		}
	}
	return count
}

// union returns the language of all the grammars' sentences. Each keeps its own
// states and categories, and a new start has the arcs of all their starts.
func union(grammars []*grammar) (hmm.Language, decoder) {
	l := hmm.Language{Grammar: &juliusfile.DFA{States: make([]juliusfile.State, 1)}}
	var d decoder
	firstCategory := 0
	for _, g := range grammars {
		states, count := l.Grammar.States, g.categories()
		firstState := len(states)
		for _, s := range g.automaton().States {
			s.Arcs = slices.Clone(s.Arcs)
			for i := range s.Arcs {
				s.Arcs[i].Category += firstCategory
				s.Arcs[i].To += firstState
			}
			states = append(states, s)
		}
		states[0].Arcs = append(states[0].Arcs, states[firstState].Arcs...)
		l.Grammar.States = states
		for _, e := range g.entries {
			if category := g.category(e); category < count {
				d.entries, d.grammars = append(d.entries, e), append(d.grammars, g.id)
				if g.dfa == nil && e.Output == "" { // the name still tells it from the others
					e.Output = e.Name
				}
				e.Name = strconv.Itoa(firstCategory + category)
				l.Words = append(l.Words, e)
			}
		}
		firstCategory += count
	}
	return l, d
}

// info describes the grammar as GRAMINFO does.
func (g *grammar) info() string {
	var notes, next string
	if g.dfa != nil {
		notes = fmt.Sprintf(", %3d categories, %4d nodes", g.categories(), len(g.dfa.States))
	}
	if g.fresh {
		notes += " (new)"
	}
	for i, asked := range []bool{g.toDelete, g.toActivate, g.toDeactivate, g.modified} {
		if asked {
			next += []string{" delete", " activate", " deactivate", " modified"}[i]
		}
	}
	if next != "" {
		notes += " (next:" + next + ")"
	}
	state := map[bool]string{true: "active", false: "inactive"}[g.active]
	return fmt.Sprintf("  #%2d: [%-11s] %4d words%s \"%s\"\n", g.id, state, len(g.entries), notes, g.name)
}
