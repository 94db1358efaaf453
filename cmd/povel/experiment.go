package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"povel/internal/eval"
	"povel/internal/experiment"
	"povel/internal/progress"
	"povel/lm"
)

func init() { subcommands = append(subcommands, newExperimentCommand) }

type experimentFlags struct {
	engineFlags
	noiseFlags
	settings      experiment.Settings
	vocab, output string
	json          bool
}

func newExperimentCommand() *cobra.Command {
	var f experimentFlags
	cmd := &cobra.Command{
		Use:   "experiment MANIFEST.tsv --noise FILE",
		Short: "Compare the general grammar, random n-grams and adaptation on your recordings",
		Long: `Repeat the paper's experiment, with cross-validation. In quiet: the general
grammar against random 1-, 2- and 3-grams. In noise: the grammar, the base model,
and unsupervised and supervised adaptation by merge and by interpolation.

The vocabulary is that of --vocab, or else of the dictionaries and lists. The
tables are printed, and written with charts and alignments to one HTML file.`,
		Example: "  povel experiment manifest.tsv --vocab words.txt --noise cabin.flac -o report.html\n" +
			"  povel experiment manifest.tsv --dict devices/ --lists lists/ --noise cabin.flac --engine julius",
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	f.addListeningFlags(cmd)
	f.addTo(cmd)
	flags, s := cmd.Flags(), &f.settings
	flags.Lookup("min-confidence").Hidden = true // no command is scored
	flags.Lookup("noise").Usage = "the `file` of noise that stands for driving"
	flags.StringVar(&f.vocab, "vocab", "", "take the vocabulary from this word list `file`")
	flags.StringVarP(&f.output, "output", "o", "experiment.html", "the report's `file`")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	flags.IntVar(&s.Folds, "folds", 5, "rounds of cross-validation")
	flags.IntSliceVar(&s.Sizes, "sizes", []int{100, 1000, 10000}, "sentences in the random corpora; 1000 is always among them")
	flags.Uint64Var(&s.Seed, "seed", 1, "seed of the folds and the random corpora")
	flags.TextVar(&s.Draw, "draw", lm.Gaussian, "`distribution` of the random words: gaussian or uniform")
	flags.Float64Var(&s.MergeWeight, "merge-weight", 1, "how many times a merge counts each new sentence")
	flags.Float64Var(&s.MinConfidence, "confidence", 0.5, "the least confidence of a result that unsupervised adaptation learns from")
	return cmd
}

func (f *experimentFlags) check() error {
	switch s := f.settings; {
	case f.noise == "":
		return usagef("name a recording of noise with --noise")
	case s.Folds < 2:
		return usagef("--folds is at least 2")
	case slices.ContainsFunc(s.Sizes, func(size int) bool { return size < 1 || size > maxRandomSentences }):
		return usagef("each of --sizes is from 1 to %d", maxRandomSentences)
	case !(s.MergeWeight > 0 && s.MergeWeight <= 1e6):
		return usagef("--merge-weight is above 0 and at most 1000000")
	case !(s.MinConfidence >= 0 && s.MinConfidence <= 1):
		return usagef("--confidence is from 0 to 1")
	}
	// Say so now, and not after minutes of work.
	if _, err := os.Stat(filepath.Dir(f.output)); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.output, err)
	}
	return nil
}

func (f *experimentFlags) run(cmd *cobra.Command, args []string) (err error) {
	if err := f.check(); err != nil {
		return err
	}
	e := experiment.Experiment{Settings: f.settings, Options: f.Options}
	e.Manifest, e.Noise = args[0], f.noise
	if e.Driving, err = f.condition(cmd); err != nil {
		return err
	}
	if e.Set, err = eval.ReadSet(args[0]); err != nil {
		return err
	}
	if f.vocab != "" {
		if e.Words, err = lm.ReadWordList(f.vocab, lm.Spelling{DropPunctuation: true}); err != nil {
			return err
		}
	}
	if e.Engine, err = f.open(cmd); err != nil {
		return err
	}
	r, err := e.Run(cmd.Context(), func(steps int64) progress.Bar { return progress.Start(cmd.ErrOrStderr(), "recognising", steps) })
	if err != nil {
		return err
	}
	if err := printResult(cmd, r, f.json); err != nil {
		return err
	}
	if err := writeIfNamed(f.output, r.WriteHTML); err != nil {
		return err
	}
	cmd.PrintErrln("wrote", f.output)
	return nil
}
