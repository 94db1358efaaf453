package hmmtrain

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"povel/asr/juliusfile"
	"povel/internal/manifest"
	"povel/internal/textfile"
)

// A Recording is an audio file and what is said in it.
type Recording struct {
	Path   string
	Phones []string // none for a recording without speech
	Source string   // the file and line that list it
}

// ReadManifest returns the recordings of a manifest. A row without phones of
// its own gets them from pronounce. A row that fails at that goes to warn and is left out.
func ReadManifest(path string, pronounce func(text string) ([]string, error), warn func(error)) ([]Recording, error) {
	entries, err := manifest.Read(path)
	if err != nil {
		return nil, err
	}
	var recordings []Recording
	for _, e := range entries {
		if len(e.Phones) == 0 && e.Text != "" {
			if e.Phones, err = pronounce(e.Text); err != nil {
				warn(textfile.Errorf(path, e.Line, "left out: %w", err))
				continue
			}
		}
		if err := checkPhones(e.Phones); err != nil {
			return nil, &textfile.Error{File: path, Line: e.Line, Err: err}
		}
		recordings = append(recordings, Recording{e.Path, e.Phones, fmt.Sprintf("%s:%d", path, e.Line)})
	}
	if 2*len(recordings) <= len(entries) {
		return nil, fmt.Errorf("%s: half of the transcripts or more cannot be pronounced", path)
	}
	return recordings, nil
}

func checkPhones(phones []string) error {
	for _, phone := range phones {
		if len(phone) > 40 || strings.ContainsAny(phone, `-+"<>`) {
			return fmt.Errorf(`Julius cannot use the phone name %.50q: keep it short and without - + " < >`, phone) //nolint:staticcheck // a proper name
		}
	}
	return nil
}

// A Lexicon holds the first pronunciation of each word of a Julius dictionary.
type Lexicon struct {
	words  map[string][]string
	Phones []string // of every pronunciation
}

// ReadLexicon reads lines of the form "word phones" or "word [output] phones".
func ReadLexicon(path string) (*Lexicon, error) {
	entries, err := juliusfile.ReadDict(path)
	if err != nil {
		return nil, err
	}
	words, phones := map[string][]string{}, map[string]bool{}
	for _, e := range entries {
		if !utf8.ValidString(e.Name + strings.Join(e.Phones, "")) { // the transcripts are, so it would never match
			return nil, textfile.Errorf(path, e.Line, "the text is not UTF-8; save the file as UTF-8")
		}
		if err := checkPhones(e.Phones); err != nil {
			return nil, &textfile.Error{File: path, Line: e.Line, Err: err}
		}
		for i, phone := range e.Phones {
			e.Phones[i] = norm.NFC.String(phone)
			phones[e.Phones[i]] = true
		}
		if word := strings.ToLower(norm.NFC.String(e.Name)); words[word] == nil {
			words[word] = e.Phones
		}
	}
	return &Lexicon{words, slices.Sorted(maps.Keys(phones))}, nil
}

// Pronounce looks up each word of text, whatever its letter case and the punctuation around it.
func (l *Lexicon) Pronounce(text string) (phones []string, err error) {
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if l.words[word] == nil {
			word = strings.TrimFunc(word, unicode.IsPunct)
		}
		if l.words[word] == nil && word != "" {
			return nil, fmt.Errorf("the lexicon lacks %q", word)
		}
		phones = append(phones, l.words[word]...)
	}
	return phones, nil
}
