package listed

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"povel/internal/textfile"
)

// Limits of a lexicon. CMUdict has 135,000 lines in 3.6 MB.
const (
	maxLexiconBytes = 16 << 20
	maxLexiconLines = 500_000
	maxLineBytes    = 4096
	maxPhones       = 250
)

// A Lexicon holds the ways to say each lower-case word, as phones.
type Lexicon map[string][][]string

// ReadLexicon reads lines of a word and its phones, as CMUdict and Kaldi
// have them. A further way is a further line, as "word" or "word(2)".
func ReadLexicon(r io.Reader, name string) (Lexicon, error) {
	lexicon, known, size := Lexicon{}, map[string]string{}, 0
	err := textfile.Scan(r, name, func(number int, line []byte) error {
		if size += len(line); size > maxLexiconBytes || number > maxLexiconLines {
			return fmt.Errorf("a lexicon may have %d lines and %d MiB at most", maxLexiconLines, maxLexiconBytes>>20)
		}
		if len(line) > maxLineBytes {
			return fmt.Errorf("a line of a lexicon may have %d bytes at most", maxLineBytes)
		}
		text, _, _ := strings.Cut(string(line), "#")
		fields := strings.Fields(text)
		switch {
		case len(fields) == 0, strings.HasPrefix(fields[0], ";;;"):
			return nil
		case len(fields) == 1 || strings.ContainsAny(fields[0][1:], ",;"):
			return errors.New("expected a word and then its phones, separated by spaces or tabs")
		}
		word, _, _ := strings.Cut(strings.ToLower(fields[0]), "(")
		word, phones := strings.ReplaceAll(word, "’", "'"), fields[1:]
		for i, phone := range phones {
			if known[phone] == "" {
				known[phone] = strings.Clone(phone)
			}
			phones[i] = known[phone]
		}
		if len(known) > maxPhones {
			return fmt.Errorf("a lexicon may have %d different phones at most; separate the phones with spaces", maxPhones)
		}
		if ways := lexicon[word]; len(ways) < maxWays && !slices.ContainsFunc(ways, func(w []string) bool { return slices.Equal(w, phones) }) {
			lexicon[word] = append(ways, phones)
		}
		return nil
	})
	if err == nil && len(lexicon) == 0 {
		err = textfile.Errorf(name, 1, "the lexicon is empty")
	}
	return lexicon, err
}
