package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"povel/lm"
)

type perplexityFlags struct {
	textFlags
	json, perSentence bool
}

// A fitRecord is a line of 'povel lm ppl --json'. That of the whole text has no Line or Text.
type fitRecord struct {
	Line            int     `json:"line,omitempty"`
	Text            string  `json:"text,omitempty"`
	Perplexity      float64 `json:"perplexity"`
	Words           int     `json:"words"`
	OOV             int     `json:"oov"`
	KnownPerplexity float64 `json:"perplexity_without_oov"`
	Sentences       int     `json:"sentences"`
	Tokens          int     `json:"tokens"`
	LogProb         float64 `json:"log10_probability"`
}

func newLMPerplexityCommand() *cobra.Command {
	var f perplexityFlags
	cmd := &cobra.Command{
		Use:   "ppl MODEL TEXT",
		Short: "Give the perplexity of a text",
		Long: `Give the perplexity of a text. The end of each sentence counts as a token. A word
outside the vocabulary (OOV) is scored as <unk>, or left out if the model has none.
If all of the model's words have one letter case, the text is put into that case.`,
		Example: "  povel lm ppl --per-sentence model.arpa test.txt",
		Args:    cobra.ExactArgs(2),
		RunE:    f.run,
	}
	f.addTo(cmd, false)
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON, an object a line")
	cmd.Flags().BoolVar(&f.perSentence, "per-sentence", false, "print a line for each sentence before the total")
	return cmd
}

func (f *perplexityFlags) run(cmd *cobra.Command, args []string) error {
	model, err := loadARPA(cmd, args[0], lm.ReadScorer)
	if err != nil {
		return err
	}
	if err := model.CheckUTF8(); err != nil { // a text in the model's own encoding can still be scored
		report(cmd, fmt.Errorf("%s: %w", args[0], err))
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	var each func(lm.SentenceFit) error
	if f.perSentence {
		each = func(s lm.SentenceFit) error { return f.print(out, s) }
	}
	err = f.withText(cmd, args[1], model.Case(), func(text *lm.Text) error {
		total, err := model.Evaluate(text, each)
		if err != nil {
			return err
		}
		if total.Sentences == 0 {
			return fmt.Errorf("there are no sentences in %s", args[1])
		}
		return f.print(out, lm.SentenceFit{Fit: total})
	})
	return errors.Join(err, out.Flush())
}

func (f *perplexityFlags) print(w io.Writer, s lm.SentenceFit) (err error) {
	switch {
	case f.json:
		err = printJSON(w, fitRecord{s.Line, s.Text, s.Perplexity(), s.Words, s.OOV, s.KnownPerplexity(), s.Sentences, s.Tokens, s.LogProb})
	case s.Line > 0:
		_, err = fmt.Fprintf(w, "%d\t%.2f\t%s\n", s.Line, s.Perplexity(), s.Text)
	default:
		_, err = fmt.Fprintf(w, "perplexity %.2f (%.2f without OOVs); %d sentences, %d words, %d OOVs\n",
			s.Perplexity(), s.KnownPerplexity(), s.Sentences, s.Words, s.OOV)
	}
	return err
}
