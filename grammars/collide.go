package grammars

import (
	"math/rand/v2"
	"slices"
	"strings"

	"povel/dictionaries"
	"povel/internal/language"
)

// Collisions says each wording in its shortest ways, and reports those that
// another action's wording fits as well, or another device's better.
func (g *Grammar) Collisions(scope Scope) (faults []error) {
	const mostFaults = 100
	most, steps := 2000, 100*maxSteps // sentences a wording, and the work on all
	if scope == AddedFiles {
		most, steps = 40, 10*maxSteps
	}
	reported := map[[2]*rule]bool{}
	for _, r := range g.rules {
		if scope == AddedFiles && r.file.Stock {
			continue
		}
		for _, text := range g.shortestSentences(r, most) {
			s := g.newSentence(strings.Fields(text))
			for _, rival := range s.rivalsOf(r) {
				if !reported[[2]*rule{r, rival}] && !reported[[2]*rule{rival, r}] && len(faults) < mostFaults {
					reported[[2]*rule{r, rival}] = true
					faults = append(faults, collision(r, rival, text))
				}
			}
			if steps -= maxSteps - s.steps; steps < 0 {
				return append(faults, r.Errorf("so many wordings share their words that those from here on are not checked for collisions"))
			}
		}
	}
	return faults
}

// collision words the fault at the place that the user can change.
func collision(r, rival *rule, sentence string) error {
	if r.file.Stock && !rival.file.Stock {
		r, rival = rival, r
	}
	return r.Errorf("%q fits both %s %s and %s %s (%s); add a word that tells them apart",
		sentence, r.file.Device, r.action.Name, rival.file.Device, rival.action.Name, rival.Pos)
}

// rivalsOf returns the rules of other devices that win or share a sentence of r.
// Stock wordings overlap on purpose where the fuller one wins, so between those only a tie counts.
// Within an added device, so does a tie between two of its actions.
func (s *sentence) rivalsOf(r *rule) []*rule {
	best := s.bestMatch(s.possibleRules(), 0, len(s.words), nil)
	if best == nil || best.refusal != "" {
		return nil
	}
	readings := append([]*match{best}, best.rivals...)
	tied := slices.ContainsFunc(readings, func(m *match) bool { return m.rule.file == r.file })
	fits := slices.ContainsFunc(readings, func(m *match) bool { return m.rule == r })
	var rivals []*rule
	for _, m := range readings {
		if m.rule.file != r.file && (tied || !r.file.Stock || !m.rule.file.Stock) || fits && !r.file.Stock && m.rule.action != r.action {
			rivals = append(rivals, m.rule)
		}
	}
	return rivals
}

// shortestSentences returns the ways to say a rule's required terms: all of
// them or, if there are more than most, a sample.
func (g *Grammar) shortestSentences(r *rule, most int) []string {
	random := rand.New(rand.NewPCG(1, 0))
	sentences := []string{""}
	for _, t := range r.terms {
		if t.optional {
			continue
		}
		var longer []string
		for _, s := range t.symbols {
			for _, p := range s.phrases {
				if text, ok := g.plainly(p); ok {
					for _, start := range sentences {
						longer = append(longer, strings.TrimSpace(start+" "+text))
					}
				}
			}
		}
		if len(longer) > most {
			rest := longer[1:] // the first is the most usual
			random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		}
		sentences = longer[:min(len(longer), most)]
	}
	return sentences
}

// plainly says a phrase in one way. It cannot if the phrase needs an entry of an empty list.
func (g *Grammar) plainly(p *phrase) (text string, ok bool) {
	var words []string
	for _, it := range p.items {
		slot := p.symbol.slot
		switch {
		case it.lexeme != nil:
			words = append(words, it.lexeme.plainForm())
		case slot == nil:
			words = append(words, "5")
		case slot.Type == dictionaries.Number:
			words = append(words, figure(slot.Min))
		case slot.Type == dictionaries.Digits:
			words = append(words, strings.Repeat("1", int(slot.Min)))
		default:
			name := g.lists[slot.List].plainName(it.cases)
			if name == "" {
				return "", false
			}
			words = append(words, name)
		}
	}
	return strings.Join(words, " "), true
}

// plainName returns the first name that fits one entry alone, or "".
func (l *nameList) plainName(cases language.Case) string {
	for text := range l.all() {
		if len(l.find(text, cases)) == 1 {
			return text
		}
	}
	return ""
}

// plainForm returns a verb's imperative, or any other word's first form.
func (l *lexeme) plainForm() string {
	i := slices.IndexFunc(l.forms, func(f language.Form) bool { return f.Mood == language.Imperative && !f.Negated })
	return l.forms[max(i, 0)].Text
}
