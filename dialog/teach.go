package dialog

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"povel/grammars"
)

// teach takes "kukadlo znamená strešné okno", and reports whether the reading was such a lesson.
func (m *Manager) teach(r Reading, g guess) bool {
	words := make([]string, len(r))
	for i, w := range r {
		words[i] = w.Text
	}
	at, meaning, ok := m.grammar.Lesson(words)
	if !ok || g.isTask() {
		return false
	}
	alias := Alias{Word: words[at], Means: meaning}
	if isUnknown(alias.Word) {
		alias.Word, alias.Phones = "", r[at].Phones
	}
	m.ask(question{kind: learn, alias: alias}, m.prompt("learn", "words", strings.Join(meaning, " ")))
	return true
}

// meaningOf returns the known words that a taught word stands for, or else the word itself.
func (m *Manager) meaningOf(w Word) []string {
	for _, alias := range slices.Backward(m.options.Aliases) {
		switch {
		case isUnknown(w.Text):
			if slices.ContainsFunc(m.soundsOf(alias), func(phones []string) bool { return soundAlike(phones, strings.Fields(w.Phones)) }) {
				return alias.Means
			}
		case alias.Word == w.Text, alias.Word != "" && !m.grammar.Knows(w.Text) && grammars.SameStem(alias.Word, w.Text):
			return alias.Means
		}
	}
	return []string{w.Text}
}

func (m *Manager) soundsOf(alias Alias) [][]string {
	if alias.Word == "" {
		return [][]string{strings.Fields(alias.Phones)}
	}
	return m.grammar.Pronounce(alias.Word)
}

// soundAlike allows one slip in four phones, and ignores vowel length.
func soundAlike(a, b []string) bool {
	plain := func(phones []string) string { return strings.ReplaceAll(strings.Join(phones, ""), ":", "") }
	return len(a) >= 3 && levenshtein.ComputeDistance(plain(a), plain(b)) <= len(a)/4
}
