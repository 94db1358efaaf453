package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"povel/internal/progress"
	"povel/lm"
)

func init() { subcommands = append(subcommands, newLMCommand) }

func newLMCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lm",
		Short: "Generate, train, adapt and score n-gram language models",
		Long: `Generate, train, adapt and score n-gram language models.

A model is an ARPA file. A text is a sentence a line, or a manifest, or what
'povel recognize --json' printed. Both may be gzipped, and "-" is standard input.`,
	}
	cmd.AddCommand(newLMGenerateCommand(), newLMTrainCommand(), newLMAdaptCommand(), newLMPerplexityCommand())
	return cmd
}

// collectOften saves memory until its result is called. The heap of these commands
// is a few large arrays without pointers, so collecting costs next to nothing.
func collectOften() (restore func()) {
	before := debug.SetGCPercent(10)
	return func() { debug.SetGCPercent(before) }
}

// textFlags say how the words of a text are read.
type textFlags struct {
	keepCase, dropPunctuation bool
	confidence                float64
}

func (f *textFlags) addTo(cmd *cobra.Command, dropPunctuation bool) {
	cmd.Flags().BoolVar(&f.keepCase, "keep-case", false, "leave letter case as it is written")
	cmd.Flags().BoolVar(&f.dropPunctuation, "ignore-punctuation", dropPunctuation, "drop punctuation at the ends of words")
}

func (f *textFlags) spelling(letters lm.Case) lm.Spelling {
	if f.keepCase {
		letters = lm.AsWritten
	}
	return lm.Spelling{Case: letters, DropPunctuation: f.dropPunctuation}
}

// withText opens a text for use, which reads it.
func (f *textFlags) withText(cmd *cobra.Command, path string, letters lm.Case, use func(*lm.Text) error) error {
	rejected := 0
	err := withInput(cmd, path, func(r io.Reader, name string) error {
		text, err := lm.OpenText(r, name, f.spelling(letters), f.confidence)
		if err != nil {
			return err
		}
		rejected = text.Rejected
		return use(text)
	})
	if rejected > 0 {
		cmd.PrintErrf("%s: left out %d results that have an unknown word or a confidence below %v\n", path, rejected, f.confidence)
	}
	return err
}

func (f *textFlags) readInto(cmd *cobra.Command, corpus *lm.Corpus, letters lm.Case, paths ...string) error {
	for _, path := range paths {
		if err := f.withText(cmd, path, letters, corpus.Read); err != nil {
			return err
		}
	}
	if corpus.Sentences() == 0 {
		return fmt.Errorf("there are no sentences in %s", strings.Join(paths, ", "))
	}
	return nil
}

// withInput shows progress while read reads a file, or standard input for "-".
func withInput(cmd *cobra.Command, path string, read func(r io.Reader, name string) error) error {
	if path == "-" {
		return read(cmd.InOrStdin(), "standard input")
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	const worthABar = 4 << 20
	if info.Size() < worthABar {
		return read(f, path)
	}
	bar := progress.Start(cmd.ErrOrStderr(), "reading "+path, info.Size())
	defer bar.Done()
	return read(io.TeeReader(f, bar), path)
}

func loadARPA[Model any](cmd *cobra.Command, path string, read func(io.Reader, string) (Model, error)) (model Model, err error) {
	err = withInput(cmd, path, func(r io.Reader, name string) error {
		model, err = read(r, name)
		return err
	})
	return model, err
}

// trainingFlags say what model is made and where it goes.
type trainingFlags struct {
	options lm.Options
	prune   float64
	output  string
}

func (f *trainingFlags) addTo(cmd *cobra.Command, order int, smoothing lm.Smoothing) {
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "ARPA `file` to write, gzipped if it ends in .gz; - is standard output")
	flags.IntVar(&f.options.Order, "order", order, "length of the longest n-grams, 1 to 5")
	flags.TextVar(&f.options.Smoothing, "smoothing", smoothing, "`name`: kneser-ney, absolute or witten-bell")
	flags.Float64Var(&f.prune, "prune", 0, "drop each n-gram whose loss raises perplexity by less than this `fraction`, such as 1e-7")
}

func (f *trainingFlags) check() error {
	switch {
	case f.output == "":
		return usagef("name the model to write with -o FILE")
	case f.options.Order < 1 || f.options.Order > lm.MaxTrainOrder:
		return usagef("--order is 1 to %d", lm.MaxTrainOrder)
	case !(f.prune >= 0 && f.prune < 1):
		return usagef("--prune is a fraction below 1, such as 1e-7")
	}
	return nil
}

// produce prunes and saves what build returns, and tells what that was.
func (f *trainingFlags) produce(cmd *cobra.Command, build func() (*lm.Model, lm.Smoothings, error)) error {
	bar := progress.Start(cmd.ErrOrStderr(), "making "+f.output, progress.Unknown)
	model, used, err := build()
	if err == nil && f.prune > 0 {
		model = model.Prune(f.prune)
	}
	if err == nil && f.output != "-" {
		err = model.Save(f.output)
	}
	bar.Done()
	if err == nil && f.output == "-" {
		err = model.WriteARPA(cmd.OutOrStdout())
	}
	if err != nil {
		return err
	}
	f.describe(cmd, model, used)
	return nil
}

func (f *trainingFlags) describe(cmd *cobra.Command, model *lm.Model, used lm.Smoothings) {
	counts := make([]string, model.Order())
	for i := range counts {
		counts[i] = fmt.Sprintf("%d %d-grams", model.Count(i+1), i+1)
	}
	cmd.PrintErrf("%s: %s\n", f.output, strings.Join(counts, ", "))
	switch wanted := f.options.Smoothing.String(); {
	case used == nil:
	case used.String() == wanted:
		cmd.PrintErrln("smoothing:", used)
	default:
		cmd.PrintErrf("smoothing: %v (this text does not give every order valid %s discounts)\n", used, wanted)
	}
}

func newLMTrainCommand() *cobra.Command {
	var (
		text     textFlags
		training trainingFlags
		vocab    string
	)
	cmd := &cobra.Command{
		Use:     "train TEXT... -o OUT.arpa",
		Short:   "Train a model on text",
		Example: "  povel lm train corpus.txt --order 3 -o corpus.arpa.gz",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := training.check(); err != nil {
				return err
			}
			defer collectOften()()
			corpus := lm.NewCorpus()
			if vocab != "" {
				words, err := lm.ReadWordList(vocab, text.spelling(lm.Lower))
				if err != nil {
					return err
				}
				corpus = lm.NewClosedCorpus(words)
			}
			if err := text.readInto(cmd, corpus, lm.Lower, paths...); err != nil {
				return err
			}
			cmd.PrintErrf("read %d sentences, %d words\n", corpus.Sentences(), corpus.Words())
			return training.produce(cmd, func() (*lm.Model, lm.Smoothings, error) { return lm.Train(corpus, training.options) })
		},
	}
	training.addTo(cmd, 3, lm.KneserNey)
	text.addTo(cmd, false)
	cmd.Flags().StringVar(&vocab, "vocab", "", "word list `file`: the model has exactly these words, and others count as <unk>")
	cmd.Flags().Float64Var(&training.options.MinCount, "min-count", 0, "drop n-grams of two or more words seen fewer than `N` times")
	return cmd
}
