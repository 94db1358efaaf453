package lm

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"povel/internal/manifest"
	"povel/internal/textfile"
)

// A Case is the letter case into which text is put.
type Case uint8

// The cases. Lower is that of the recogniser's output.
const (
	Lower Case = iota
	Upper
	AsWritten
)

// Case returns the one letter case that all of the model's words have, or else AsWritten.
func (m *Model) Case() Case { return m.vocab.letterCase() }

func (v *vocabulary) letterCase() Case {
	hasLower, hasUpper := false, false
	for id := range WordID(v.size()) {
		if word := v.text(id); !isMark(word) {
			hasLower = hasLower || strings.ContainsFunc(word, unicode.IsLower)
			hasUpper = hasUpper || strings.ContainsFunc(word, unicode.IsUpper)
		}
	}
	switch {
	case !hasUpper:
		return Lower
	case !hasLower:
		return Upper
	}
	return AsWritten
}

// CheckUTF8 returns an error if the model's words are in another encoding, and so can meet no word of a text.
func (m *Model) CheckUTF8() error { return m.vocab.checkUTF8() }

func (v *vocabulary) checkUTF8() error {
	for id := range WordID(v.size()) {
		if word := v.text(id); !utf8.ValidString(word) {
			return fmt.Errorf("the model's word %.40q is not UTF-8; convert the file, for example with: iconv -f cp1250 -t utf-8", word)
		}
	}
	return nil
}

// A Spelling says how the words of a file are made to meet those of other files
// and of the recogniser. They are always put into NFC. The zero Spelling also puts them into lower case.
type Spelling struct {
	Case            Case
	DropPunctuation bool // from the ends of words, and commas and semicolons between them
}

// appendWords appends the words of text in this spelling.
func (s Spelling) appendWords(words []string, text string) ([]string, error) {
	if !utf8.ValidString(text) {
		return nil, textfile.ErrNotUTF8
	}
	if s.DropPunctuation {
		text = blankSeparators(text)
	}
	const byteOrderMark = '\ufeff' // joined files have them inside
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || r == byteOrderMark || r > unicode.MaxASCII && unicode.IsSpace(r) }) {
		if s.DropPunctuation {
			word = trimPunctuation(word)
		}
		switch lower := strings.ToLower(word); {
		case word == "":
			continue
		case s.Case == Lower || isMark(lower):
			word = lower
		case s.Case == Upper:
			word = strings.ToUpper(word)
		}
		words = append(words, norm.NFC.String(word))
	}
	return words, nil
}

func isDigitAt(text string, i int) bool { return i >= 0 && i < len(text) && text[i]-'0' <= 9 }

// blankSeparators spares the decimal comma.
func blankSeparators(text string) string {
	blanked := []byte(text)
	for i, c := range blanked {
		if decimal := isDigitAt(text, i-1) && isDigitAt(text, i+1); c == ';' || c == ',' && !decimal {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}

// trimPunctuation spares the minus sign.
func trimPunctuation(word string) string {
	word = strings.TrimRightFunc(word, unicode.IsPunct)
	trimmed := strings.TrimLeftFunc(word, unicode.IsPunct)
	if isDigitAt(trimmed, 0) && strings.HasSuffix(word, "-"+trimmed) {
		return "-" + trimmed
	}
	return trimmed
}

// ReadWordList returns the distinct words of a file, sorted. A line may hold
// several; what follows a tab, such as a count or phones, is ignored, and so are a count
// after a semicolon or comma and a line that starts with "# ".
func ReadWordList(path string, s Spelling) ([]string, error) {
	var words []string
	err := textfile.ScanFile(path, func(_ int, line []byte) (err error) {
		if text := strings.TrimSpace(string(line)); !strings.HasPrefix(text, "# ") {
			words, err = s.appendWords(words, listedWords(text))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if words, err = distinct(words); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return words, nil
}

// listedWords takes from a line of a word list what a spreadsheet may have added.
func listedWords(line string) string {
	line, _, _ = strings.Cut(line, "\t")
	if i := strings.IndexAny(line, ";,"); i > 0 && strings.Trim(line[i:], `;,." 0123456789`) == "" && (line[i] == ';' || !isDigitAt(line, i-1)) {
		line = line[:i]
	}
	if cells := manifest.Split(line, ";"); len(line) > 2 {
		return strings.Join(cells, " ")
	}
	return line // a mark of punctuation can be a word
}
