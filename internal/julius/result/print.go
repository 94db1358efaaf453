package result

import (
	"fmt"
	"strings"
)

// A Style selects the lines that are printed.
type Style struct {
	Quiet         bool // the words and alignments only
	SeparateScore bool // the score's acoustic and language parts
	Grammar       bool // which grammar accepted each sentence
}

// Lines returns a Result as Julius prints it.
func (st Style) Lines(r Result) string {
	if r.Status != Recognized {
		return wordings[r.Status].line + "\n"
	}
	var b strings.Builder
	for i := range r.Sentences {
		s, rank := &r.Sentences[i], i+1
		fmt.Fprintf(&b, "sentence%d:%s\n", rank, Outputs(s.Words))
		if !st.Quiet {
			fmt.Fprintf(&b, "wseq%d:%s\nphseq%[1]d:%[3]s\n", rank, names(s.Words), phones(s.Words))
			fmt.Fprintf(&b, "cmscore%d:%s\nscore%[1]d: %[3]s\n", rank, confidences(s.Words), st.score(s))
			if st.Grammar {
				fmt.Fprintf(&b, "grammar%d: %d\n", rank, s.Grammar)
			}
		}
		for _, a := range s.Alignments {
			printAlignment(&b, a, s.Words)
		}
	}
	return b.String()
}

// FirstPass returns a sentence as the lines of Julius' first pass.
func (st Style) FirstPass(s *Sentence) string {
	best := "pass1_best:" + Outputs(s.Words) + "\n"
	if st.Quiet {
		return best
	}
	return fmt.Sprintf("%spass1_best_wordseq:%s\npass1_best_phonemeseq:%s\npass1_best_score: %s\n",
		best, names(s.Words), phones(s.Words), st.score(s))
}

func (st Style) score(s *Sentence) string {
	if st.SeparateScore {
		return fmt.Sprintf("%f (AM: %f  LM: %f)", s.Score, s.Acoustic, s.Language)
	}
	return fmt.Sprintf("%f", s.Score)
}

// Outputs returns the words as they are printed, each after a space.
func Outputs(words []Word) string {
	return join(words, "", func(w Word) string { return w.Output })
}

func names(words []Word) string {
	return join(words, "", func(w Word) string { return w.Name })
}

func phones(words []Word) string {
	return join(words, " |", func(w Word) string { return strings.Join(w.Phones, " ") })
}

func confidences(words []Word) string {
	return join(words, "", func(w Word) string { return fmt.Sprintf("%5.3f", w.Confidence) })
}

func join(words []Word, between string, text func(Word) string) string {
	var b strings.Builder
	for i, w := range words {
		if i > 0 {
			b.WriteString(between)
		}
		b.WriteString(" " + text(w))
	}
	return b.String()
}

func printAlignment(b *strings.Builder, a Alignment, words []Word) {
	fmt.Fprintf(b, "=== begin forced alignment ===\n-- %s alignment --\n", a.Unit)
	b.WriteString(" id: from  to    n_score    unit\n ----------------------------------------\n")
	for i, s := range a.Segments {
		if a.Unit == Words {
			s.Label = words[i].Name + "\t[" + words[i].Output + "]"
		}
		fmt.Fprintf(b, "[%4d %4d]  %f  %s\n", s.First, s.Last, s.Score, s.Label)
	}
	fmt.Fprintf(b, "re-computed AM score: %f\n=== end forced alignment ===\n", a.Score)
}
