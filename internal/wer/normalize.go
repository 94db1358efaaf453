package wer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Rules say which differences between two texts are no errors. Spacing and Unicode form never are.
type Rules struct {
	KeepCase          bool
	IgnorePunctuation bool     // at either end of a word, so that "104,8" and "e-mail" stay whole
	IgnoreWords       []string // such as <s> and </s>
}

// A Normalizer puts texts into the form in which they are compared. It is safe for concurrent use.
type Normalizer struct {
	rules Rules
	// quick gives, for a byte and the one before it, the byte that replaces it;
	// 0 means that the text needs more than a replacement of bytes.
	quick [256][256]byte
}

// NewNormalizer returns a Normalizer that follows rules.
func NewNormalizer(rules Rules) *Normalizer {
	n := &Normalizer{rules: rules}
	n.rules.IgnoreWords = nil
	for _, word := range rules.IgnoreWords {
		n.rules.IgnoreWords = append(n.rules.IgnoreWords, n.fold(norm.NFC.String(word)))
	}
	if !rules.IgnorePunctuation && len(rules.IgnoreWords) == 0 {
		n.fillQuick()
	}
	return n
}

// fillQuick covers the characters of one or two bytes whose folding changes the last byte at most.
func (n *Normalizer) fillQuick() {
	const firstLead, lastLead = 0xc2, 0xdf
	start := &n.quick[0] // what may follow a whole character
	for r := '!'; r < 0x800; r++ {
		from, to := string(r), n.fold(string(r))
		switch {
		case unicode.IsSpace(r) || len(from) != len(to):
		case len(from) == 1:
			start[r] = to[0]
		case from[0] == to[0]:
			n.quick[from[0]][from[1]] = to[1]
		}
	}
	for lead := firstLead; lead <= lastLead; lead++ {
		start[lead] = byte(lead)
	}
	start[' '] = ' '
	for before := range firstLead {
		n.quick[before] = *start
	}
	n.quick[' '][' '] = 0
}

func (n *Normalizer) fold(text string) string {
	if n.rules.KeepCase {
		return text
	}
	return strings.ToLower(text)
}

// Text returns text with its words in normal form, separated by single spaces.
func (n *Normalizer) Text(text string) string {
	return string(n.appendText(nil, norm.NFC.Bytes([]byte(strings.ToValidUTF8(text, string(utf8.RuneError))))))
}

// appendText appends the normal form of text, which is valid and in NFC.
func (n *Normalizer) appendText(dst, text []byte) []byte {
	start := len(dst)
	dst = append(dst, text...)
	out, before := dst[start:], byte(' ')
	for i, b := range out {
		replaced := n.quick[before][b]
		if replaced == 0 {
			return n.appendWordByWord(dst[:start], string(text))
		}
		out[i], before = replaced, b
	}
	if len(out) > 0 && before == ' ' {
		return dst[:len(dst)-1]
	}
	return dst
}

func (n *Normalizer) appendWordByWord(dst []byte, text string) []byte {
	start := len(dst)
	for word := range strings.FieldsSeq(n.fold(text)) {
		if slices.Contains(n.rules.IgnoreWords, word) {
			continue
		}
		if n.rules.IgnorePunctuation {
			word = strings.TrimFunc(word, unicode.IsPunct)
		}
		if word != "" && len(dst) > start {
			dst = append(dst, ' ')
		}
		dst = append(dst, word...)
	}
	return dst
}
