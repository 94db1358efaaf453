package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"povel/internal/atomicfile"
	"povel/lm"
)

const maxRandomSentences = 10_000_000

type generateFlags struct {
	textFlags
	trainingFlags
	engine               engineFlags
	stock                bool
	vocab, kind, textOut string
	sentences            int
	seed                 uint64
	draw                 lm.Draw
}

func newLMGenerateCommand() *cobra.Command {
	var f generateFlags
	cmd := &cobra.Command{
		Use:   "generate --vocab FILE|--dict PATH -o OUT.arpa",
		Short: "Make a model from a word list or dictionaries alone",
		Long: `Draw random sentences from the general grammar "word [word]" and train a model
on them. Every word is in the model, drawn or not. One seed gives the same bytes.`,
		Example: "  povel lm generate --vocab words.txt --sentences 1000 --write-sentences base.txt -o base.arpa",
		Args:    cobra.NoArgs,
		RunE:    f.run,
	}
	f.trainingFlags.addTo(cmd, 2, lm.WittenBell)
	f.textFlags.addTo(cmd, true)
	f.engine.addDictionaryFlags(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.stock, "stock", false, "take the words of the stock dictionaries, as --dict does, without adding any")
	flags.StringVar(&f.vocab, "vocab", "", "word list `file`")
	flags.IntVar(&f.sentences, "sentences", 1000, "how many sentences to draw")
	flags.Uint64Var(&f.seed, "seed", 1, "seed of the draw")
	flags.TextVar(&f.draw, "draw", lm.Gaussian, "`distribution` of the words: gaussian or uniform")
	flags.StringVar(&f.textOut, "write-sentences", "", "also write the sentences to this `file`")
	flags.StringVar(&f.kind, "kind", "random", "random, or a baseline: grammar (the general grammar itself) or loop (all words alike)")
	cmd.MarkFlagsMutuallyExclusive("vocab", "dict")
	cmd.MarkFlagsMutuallyExclusive("vocab", "stock")
	return cmd
}

func (f *generateFlags) run(cmd *cobra.Command, _ []string) error {
	baseline, isBaseline := map[string]func([]string) (*lm.Model, error){"grammar": lm.PairGrammar, "loop": lm.WordLoop}[f.kind]
	switch {
	case !isBaseline && f.kind != "random":
		return usagef("--kind is random, grammar or loop")
	case isBaseline && f.textOut != "":
		return usagef("only --kind random has sentences to write")
	case f.sentences < 1 || f.sentences > maxRandomSentences:
		return usagef("--sentences is 1 to %d", maxRandomSentences)
	}
	if err := f.check(); err != nil {
		return err
	}
	defer collectOften()()
	words, err := f.words(cmd)
	if err != nil {
		return err
	}
	return f.produce(cmd, func() (*lm.Model, lm.Smoothings, error) {
		if isBaseline {
			model, err := baseline(words)
			return model, nil, err
		}
		sentences, err := lm.RandomSentences(words, f.sentences, f.seed, f.draw)
		if err == nil && f.textOut != "" {
			err = writeSentences(f.textOut, sentences)
		}
		if err != nil {
			return nil, nil, err
		}
		return lm.Train(lm.CorpusOf(words, sentences), f.options)
	})
}

func (f *generateFlags) words(cmd *cobra.Command) ([]string, error) {
	if f.vocab != "" {
		return lm.ReadWordList(f.vocab, f.spelling(lm.Lower))
	}
	if !f.stock && len(f.engine.Dictionaries) == 0 {
		return nil, usagef("give the words with --vocab FILE, --dict PATH or --stock")
	}
	engine, err := f.engine.open(cmd)
	if err != nil {
		return nil, err
	}
	return engine.Grammar().Words(), nil
}

func writeSentences(path string, sentences [][]string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		for _, sentence := range sentences {
			if _, err := fmt.Fprintln(w, strings.Join(sentence, " ")); err != nil {
				return err
			}
		}
		return nil
	})
}
