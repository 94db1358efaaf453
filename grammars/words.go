package grammars

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"povel/internal/language"
)

// Unknown stands for a word that the recogniser heard but does not know.
const Unknown = "<unk>"

// A sign belongs to a figure only at the start of a word: "0905-123" has no minus.
var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(Unknown + `|\pL[\pL\pM]*(?:'\pL[\pL\pM]*)*|(?:(?:^|\s)[-−+])?\d+(?:[.,]\d+)?`)
})

// maxTextBytes is more than any command takes.
const maxTextBytes = 4096

// Split cuts typed text into the lower-case words and figures that Parse takes.
// Longer text than any command can be gives MaxWords+1 unknown words.
func Split(text string) []string {
	if len(text) > maxTextBytes {
		return slices.Repeat([]string{Unknown}, MaxWords+1)
	}
	words := wordPattern().FindAllString(strings.ReplaceAll(strings.ToLower(norm.NFC.String(text)), "’", "'"), -1)
	for i, w := range words {
		words[i] = strings.Replace(strings.TrimSpace(w), "−", "-", 1)
	}
	return words
}

// restore gives words that were typed without diacritics their known spelling.
// A word that is known as typed stays, so no two words are ever confused.
func (g *Grammar) restore(words []string) []string {
	restored := make([]string, len(words))
	for i, w := range words {
		restored[i] = w
		if g.senses[w] == nil && w != Unknown && language.Fold(w) == w {
			if spelled, ok := g.spellings()[w]; ok {
				restored[i] = spelled
			}
		}
	}
	return restored
}

// indexSpellings maps each known word, without its diacritics, to the word.
func (g *Grammar) indexSpellings() map[string]string {
	spellings := map[string]string{}
	add := func(word string) {
		if plain := language.Fold(word); plain == word || spellings[plain] == "" {
			spellings[plain] = word
		}
	}
	for _, l := range g.lexemes {
		for _, f := range l.forms {
			add(f.Text)
		}
	}
	for _, list := range g.sortedLists {
		for text := range list.all() {
			for word := range strings.SplitSeq(text, " ") {
				add(word)
			}
		}
	}
	return spellings
}

// Knows reports whether a word is a numeral or in some dictionary.
func (g *Grammar) Knows(word string) bool {
	return g.senses[word] != nil || len(g.language.ReadNumbers([]string{word})) > 0
}
