package lm

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"povel/internal/textfile"
)

// An arpaJob turns a block of lines of one order into a batch.
type arpaJob struct {
	textfile.Block
	words  []span
	ngrams *batch
}

// parse reads the numbers of each line and finds where its words are.
func (j *arpaJob) parse(order int, hasBackoff bool) error {
	text := j.Text
	lines := bytes.Count(text, []byte{'\n'})
	j.words, j.ngrams = j.words[:0], &batch{prob: make([]float32, 0, lines)}
	if hasBackoff {
		j.ngrams.backoff = make([]float32, 0, lines)
	}
	for at := 0; at < len(text); at++ {
		if at = skipBlanks(text, at); text[at] == '\n' {
			continue
		}
		prob, end, ok := parseScore(text, at)
		if !ok || prob > 1e-3 { // some tools round a certainty to slightly above 0
			return j.Errorf(at, "%.40q is not the log10 of a probability", text[at:end])
		}
		for range order {
			if at = skipBlanks(text, end); text[at] == '\n' {
				return j.Errorf(at, "the line has too few words for a %d-gram", order)
			}
			end = wordEnd(text, at)
			j.words = append(j.words, span{uint32(at), uint32(end)})
		}
		var backoff float32
		if at = skipBlanks(text, end); text[at] != '\n' {
			backoff, end, ok = parseScore(text, at)
			if !ok || text[skipBlanks(text, end)] != '\n' {
				return j.Errorf(at, "after a %d-gram only its back-off weight may come, not %.40q", order, text[at:at+bytes.IndexByte(text[at:], '\n')])
			}
			at = skipBlanks(text, end)
		}
		j.ngrams.prob = append(j.ngrams.prob, min(prob, 0))
		if hasBackoff {
			j.ngrams.backoff = append(j.ngrams.backoff, backoff)
		}
	}
	return nil
}

func (j *arpaJob) findWords(vocab *vocabulary) error {
	j.ngrams.words = vocab.findAll(make([]WordID, 0, len(j.words)), j.Text, j.words)
	if i := slices.Index(j.ngrams.words, noWord); i >= 0 {
		w := j.words[i]
		return j.Errorf(int(w.from), "the word %.40q is not among the 1-grams", j.Text[w.from:w.to])
	}
	return nil
}

func (j *arpaJob) addWords(vocab *vocabulary) error {
	for _, w := range j.words {
		if next := WordID(vocab.size()); vocab.add(j.Text[w.from:w.to]) != next {
			return j.Errorf(int(w.from), "%w", errRepeated(string(j.Text[w.from:w.to])))
		}
	}
	return nil
}

// The functions below take text that ends in a newline. Space and all control characters part words.

func skipBlanks(text []byte, at int) int {
	for text[at] <= ' ' && text[at] != '\n' {
		at++
	}
	return at
}

// wordEnd looks at eight bytes at a time.
func wordEnd(text []byte, at int) int {
	const ones = 0x0101010101010101
	for ; at+8 <= len(text); at += 8 {
		x := binary.LittleEndian.Uint64(text[at:])
		if blanks := (x - ones*'!') &^ x & (ones * 0x80); blanks != 0 {
			return at + bits.TrailingZeros64(blanks)/8
		}
	}
	for text[at] > ' ' {
		at++
	}
	return at
}

// parseScore reads the number at a place in text. It reads plain decimals
// itself and leaves the rest to strconv. Minus infinity becomes Never.
func parseScore(text []byte, at int) (score float32, end int, ok bool) {
	sign := 1.0
	if end = at; text[end] == '-' {
		sign = -1
		end++
	}
	if text[end]-'0' <= 9 && text[end+1] == '.' {
		digits, scale := int64(text[end]-'0'), int64(1)
		for end += 2; text[end]-'0' <= 9 && scale < 1e15; end++ {
			digits, scale = digits*10+int64(text[end]-'0'), scale*10
		}
		if text[end] <= ' ' {
			return float32(sign * float64(digits) / float64(scale)), end, true
		}
	}
	end = wordEnd(text, at)
	value, err := strconv.ParseFloat(string(text[at:end]), 32)
	if math.IsInf(value, -1) {
		return Never, end, true
	}
	return float32(value), end, err == nil && value <= math.MaxFloat32
}
