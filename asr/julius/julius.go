// Package julius puts the speech recogniser Julius behind asr.Recognizer:
// a Process starts one of its own, and a Client attaches to one that runs.
package julius

import (
	"slices"

	"povel/asr"
	"povel/internal/audio"
	"povel/internal/julius/result"
)

// frameSeconds is Julius' default frame shift.
const frameSeconds = 0.01

// A quantizer makes 16-bit samples. It turns zeros into the faintest noise,
// because Julius deletes runs of zeros, which would shift every time after them.
type quantizer struct{ noise uint32 }

func (q *quantizer) sample(x float32) int16 {
	q.noise = q.noise*1664525 + 1013904223
	switch v := audio.Int16(x); v {
	case 0:
		return int16(q.noise>>31)*2 - 1
	case -32767: // deleted too
		return -32768
	default:
		return v
	}
}

// hypotheses returns the distinct readings of a result, with times that start at offset.
func hypotheses(r result.Result, offset float64) (found []asr.Hypothesis) {
	for i := range r.Sentences {
		h := asr.Hypothesis{Words: spoken(&r.Sentences[i], offset), Score: r.Sentences[i].Score}
		if !slices.ContainsFunc(found, func(earlier asr.Hypothesis) bool { return earlier.Text() == h.Text() }) {
			found = append(found, h)
		}
	}
	return found
}

// spoken returns a sentence's words without its silences, and a run of garbage words as one.
func spoken(s *result.Sentence, offset float64) (words []asr.Word) {
	times, phones := s.Segments(result.Words), s.Segments(result.Phones)
	for i, w := range s.Words {
		word := asr.Word{Text: w.Output, Confidence: w.Confidence}
		if i < len(times) {
			word.Start, word.End = seconds(times[i], offset)
		}
		for _, name := range w.Phones[:min(len(w.Phones), len(phones))] {
			phone := asr.Phone{Name: name}
			phone.Start, phone.End = seconds(phones[0], offset)
			word.Phones, phones = append(word.Phones, phone), phones[1:]
		}
		switch last := len(words) - 1; {
		case word.Text == "" || word.Text == "<s>" || word.Text == "</s>":
		case word.Text == asr.Unknown && last >= 0 && words[last].Text == asr.Unknown:
			words[last].End, words[last].Phones = word.End, append(words[last].Phones, word.Phones...)
			words[last].Confidence = min(words[last].Confidence, word.Confidence)
		default:
			words = append(words, word)
		}
	}
	return words
}

func seconds(s result.Segment, offset float64) (start, end float64) {
	return offset + float64(s.First)*frameSeconds, offset + float64(s.Last+1)*frameSeconds
}
