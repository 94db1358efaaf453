// Package slovak pronounces, inflects and counts in Slovak, by rule and a few
// short tables of exceptions. docs/slovak.md describes the rules.
package slovak

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"povel/internal/language"
)

// Language is Slovak. Its zero value is ready for concurrent use.
type Language struct{}

var _ language.Language = Language{}

// set returns a function that tells whether a word is among the blank-separated
// words. Like every table here it is built on first use, to keep start-up free.
func set(words string) func(string) bool {
	members := sync.OnceValue(func() map[string]bool {
		m := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			m[word] = true
		}
		return m
	})
	return func(word string) bool { return members()[word] }
}

// table returns a look-up in blank-separated entries "key=value,value", where
// an underscore stands for a space.
func table(entries string) func(string) []string {
	values := sync.OnceValue(func() map[string][]string {
		m := map[string][]string{}
		for entry := range strings.FieldsSeq(entries) {
			key, list, _ := strings.Cut(strings.ReplaceAll(entry, "_", " "), "=")
			m[key] = strings.Split(list, ",")
		}
		return m
	})
	return func(key string) []string { return values()[key] }
}

func endsIn(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}

func beginsWith(word string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return false
}

func among(word string, words ...string) bool { return slices.Contains(words, word) }

func first(word string) rune {
	r, _ := utf8.DecodeRuneInString(word)
	return r
}

func last(word string) rune {
	r, _ := utf8.DecodeLastRuneInString(word)
	return r
}

// chop drops the last letter.
func chop(word string) string {
	_, size := utf8.DecodeLastRuneInString(word)
	return word[:len(word)-size]
}

func isVowel(r rune) bool {
	switch r {
	case 'a', 'e', 'i', 'o', 'u', 'y', 'á', 'é', 'í', 'ó', 'ú', 'ý', 'ä', 'ô', 'ö', 'ü', 'ő', 'ű', 'ě', 'ů':
		return true
	}
	return false
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// endsLong tells whether the last syllable of a stem is long. The rhythmic law
// then shortens a long ending: pekný, but krásny.
func endsLong(stem string) bool {
	for ; stem != ""; stem = chop(stem) {
		switch last(stem) {
		case 'á', 'é', 'í', 'ó', 'ú', 'ý', 'ô', 'ĺ', 'ŕ':
			return true
		case 'a', 'e', 'u':
			return last(chop(stem)) == 'i'
		case 'i', 'o', 'y', 'ä':
			return false
		}
	}
	return false
}
