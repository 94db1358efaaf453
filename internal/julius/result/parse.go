package result

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Parse reads the lines that Julius printed for one utterance, and skips its
// log among them. The words' Output comes from the word alignment (-walign),
// since the sentence line does not show where an output with spaces ends.
func Parse(lines []string) (Result, error) {
	var r Result
	for _, line := range lines {
		for s := Failed; int(s) < len(wordings); s++ {
			if line == wordings[s].line {
				return Result{Status: s}, nil
			}
		}
		key, value, _ := strings.Cut(line, ":")
		key = strings.TrimRight(key, "0123456789")
		if key == "sentence" {
			r.Sentences = append(r.Sentences, Sentence{})
		} else if n := len(r.Sentences); n > 0 {
			if err := r.Sentences[n-1].parse(line, key, value); err != nil {
				return Result{}, fmt.Errorf("cannot read Julius' line %q: %w", line, err)
			}
		}
	}
	if len(r.Sentences) == 0 {
		r.Status = Failed
	}
	return r, nil
}

var errWordCount = errors.New("it does not have one item for each word")

func (s *Sentence) parse(line, key, value string) (err error) {
	switch key {
	case "wseq":
		for name := range strings.FieldsSeq(value) {
			s.Words = append(s.Words, Word{Name: name})
		}
	case "phseq":
		return s.eachWord(strings.Split(value, " |"), func(w *Word, item string) error {
			w.Phones = strings.Fields(item)
			return nil
		})
	case "cmscore":
		return s.eachWord(strings.Fields(value), func(w *Word, item string) (err error) {
			w.Confidence, err = strconv.ParseFloat(item, 64)
			return err
		})
	case "score":
		if n, err := fmt.Sscanf(value, "%f (AM: %f LM: %f)", &s.Score, &s.Acoustic, &s.Language); n == 0 {
			return err
		}
	case "grammar":
		s.Grammar, err = strconv.Atoi(strings.TrimSpace(value))
	default:
		return s.parseAlignment(line, key, value)
	}
	return err
}

func (s *Sentence) eachWord(items []string, set func(*Word, string) error) error {
	if len(items) != len(s.Words) {
		return errWordCount
	}
	for i, item := range items {
		if err := set(&s.Words[i], item); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sentence) parseAlignment(line, key, value string) (err error) {
	if unit, ok := strings.CutSuffix(line, " alignment --"); ok {
		s.Alignments = append(s.Alignments, Alignment{Unit: Unit(strings.TrimPrefix(unit, "-- "))})
		return nil
	}
	if len(s.Alignments) == 0 {
		return nil
	}
	a := &s.Alignments[len(s.Alignments)-1]
	if key == "re-computed AM score" {
		a.Score, err = strconv.ParseFloat(strings.TrimSpace(value), 64)
		return err
	}
	frames, rest, ok := strings.Cut(line, "]  ")
	if !ok || !strings.HasPrefix(frames, "[") {
		return nil
	}
	var seg Segment
	score, label, _ := strings.Cut(rest, "  ")
	if _, err := fmt.Sscan(frames[1:]+" "+score, &seg.First, &seg.Last, &seg.Score); err != nil {
		return err
	}
	switch {
	case a.Unit != Words:
		seg.Label = label
	case len(a.Segments) < len(s.Words):
		_, output, _ := strings.Cut(label, "\t[")
		s.Words[len(a.Segments)].Output = strings.TrimSuffix(output, "]")
	default:
		return errWordCount
	}
	a.Segments = append(a.Segments, seg)
	return nil
}
