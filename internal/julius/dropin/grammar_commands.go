package dropin

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"povel/asr/juliusfile"
	"povel/internal/julius/module"
)

func (s *session) obeyGrammar(c module.Command) {
	p := s.current
	if p.Language.IsNGram() {
		s.refuseGrammar("NOT A GRAMMAR-BASED LM")
		return
	}
	switch c.Name {
	case "GRAMINFO":
		s.sendGrammars(p)
	case "SYNCGRAM":
		if !s.speaking { // otherwise the end of the utterance does it
			s.update(p)
		}
		s.send(module.Empty("GRAMMAR", "STATUS", "READY"))
	case "CHANGEGRAM", "ADDGRAM":
		s.receiveGrammar(p, c)
	case "ADDWORD":
		s.receiveWords(p, c)
	default:
		for word := range strings.FieldsFuncSeq(c.Arg, func(r rune) bool { return r == ' ' || r == ',' }) {
			s.mark(p, c.Name, word)
		}
		s.changed()
	}
}

// update applies what the client has asked of a process.
func (s *session) update(p *process) {
	p.live = p.wanted
	if err := p.compileGrammars(); err != nil {
		s.rejectData(err)
	}
}

func (s *session) refuseGrammar(reason string) {
	s.send(module.Empty("GRAMMAR", "STATUS", "ERROR", "REASON", reason))
}

func (s *session) rejectData(err error) {
	s.notef("povel: %v\n", err)
	s.refuseGrammar("WRONG DATA")
}

func (s *session) sendGrammars(p *process) {
	text := "<GRAMINFO>\n"
	for _, g := range p.grammars {
		text += g.info()
	}
	if !p.isWordList() {
		text += p.global
	}
	s.send(module.Message(text + "</GRAMINFO>\n"))
}

func (s *session) receiveGrammar(p *process, c module.Command) {
	g := &grammar{name: cmp.Or(c.Arg, "(no name)")}
	var err error
	if !p.isWordList() {
		g.dfa, err = juliusfile.ParseDFA([]byte(c.DFA), c.Name+"'s automaton")
	}
	if err == nil {
		g.entries, err = p.words([]byte(c.Dict), c.Name+"'s dictionary")
	}
	if err != nil {
		s.rejectData(err)
		return
	}
	for _, old := range p.grammars {
		old.toDelete = old.toDelete || c.Name == "CHANGEGRAM"
	}
	p.addGrammar(g)
	p.wanted = true
	s.send(module.Empty("GRAMMAR", "STATUS", "RECEIVED"))
	s.sendGrammars(p)
	s.changed()
}

func (s *session) receiveWords(p *process, c module.Command) {
	g := p.grammar(strings.TrimSpace(c.Arg))
	entries, err := p.words([]byte(c.Dict), "ADDWORD")
	switch {
	case err != nil:
		s.notef("povel: %v\n", err)
		s.refuseProcess("ERROR IN READING WORD ENTRIES")
	case g == nil:
		s.refuseProcess("FAILED")
	default:
		g.entries, g.modified, p.stale = append(g.entries, entries...), true, true
		s.send(module.Message(fmt.Sprintf("%d words added to grammar #%d\n", len(entries), g.id)))
		s.send(module.Empty("RECOGPROCESS", "INFO", "ADDEDWORD", "GRAMMARID", g.id, "NUM", len(entries)))
		s.changed()
	}
}

// grammar returns the grammar that has an id or else a name, or nil.
func (p *process) grammar(word string) *grammar {
	id, err := strconv.Atoi(word)
	at := slices.IndexFunc(p.grammars, func(g *grammar) bool { return err == nil && g.id == id || err != nil && g.name == word })
	if at < 0 {
		return nil
	}
	return p.grammars[at]
}

// mark notes that a grammar is to be deleted, activated or deactivated.
func (s *session) mark(p *process, command, word string) {
	g := p.grammar(word)
	id, notNumber := strconv.Atoi(word)
	switch activate := command == "ACTIVATEGRAM"; {
	case g == nil && notNumber != nil: // Julius says nothing of an unknown name
	case g == nil && command == "DELGRAM":
		s.refuseGrammar(fmt.Sprintf("Gram #%d not found", id))
	case g == nil:
		s.send(module.Empty("WARN", "MESSAGE", fmt.Sprintf("Gram #%d not found", id)))
	case command == "DELGRAM":
		g.toDelete, p.stale = true, true
	case activate && g.toActivate:
		s.send(module.Empty("WARN", "MESSAGE", fmt.Sprintf("Gram #%d already active", g.id)))
	case !activate && g.toDeactivate:
		s.send(module.Empty("WARN", "MESSAGE", fmt.Sprintf("Gram #%d already inactive", g.id)))
	default:
		g.toActivate, g.toDeactivate, p.stale = activate, !activate, true
	}
}
