package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"povel/internal/audio"
	"povel/internal/hmmtrain"
	"povel/internal/slovak"
)

func init() { subcommands = append(subcommands, newAMCommand) }

func newAMCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "am", Short: "Build acoustic models for Julius"}
	cmd.AddCommand(newAMTrainCommand())
	return cmd
}

type amTrainFlags struct {
	hmmtrain.Options
	output, lexicon, noise string
}

func newAMTrainCommand() *cobra.Command {
	var f amTrainFlags
	cmd := &cobra.Command{
		Use:   "train MANIFEST... -o DIR",
		Short: "Train tied-state triphone mixtures from recordings and their transcripts",
		Long: `Train tied-state cross-word triphone mixtures from a flat start, on all cores.

A manifest has the columns file and text. A row's phones come from its phones
column if it has one, else from --lexicon, else from the rules of Slovak.
DIR receives hmmdefs, tiedlist and model.jconf, which stock Julius loads with -C.`,
		Example: "  povel am train speech/manifest.tsv --noise cabin.wav -o model",
		Args:    cobra.MinimumNArgs(1),
		RunE:    f.train,
	}
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "`folder` for the model")
	cmd.Flags().StringVar(&f.lexicon, "lexicon", "", "`file` of lines \"word phones...\", for a language other than Slovak")
	cmd.Flags().StringVar(&f.noise, "noise", "", "mix this `file` into half of the speech, at 3 to 30 dB")
	cmd.Flags().Float64Var(&f.Warp, "warp", 0.13, "scale each recording's frequencies at random by up to this `share`, to imitate more speakers")
	cmd.Flags().IntVar(&f.States, "states", 1000, "most tied states")
	cmd.Flags().IntVar(&f.Mixtures, "mixtures", 16, "most Gaussians in a state")
	return cmd
}

func (f *amTrainFlags) train(cmd *cobra.Command, manifests []string) (err error) {
	if f.output == "" {
		return usagef("name the folder for the model with -o")
	}
	if err := f.Check(); err != nil {
		return usageError{err}
	}
	f.Warn = func(err error) { report(cmd, err) }
	f.Progress = func(step, steps int, name string) { cmd.PrintErrf("step %d of %d: %s\n", step+1, steps, name) }
	recordings, err := f.recordings(manifests)
	if err != nil {
		return err
	}
	if f.noise != "" {
		if f.Noise, err = audio.ReadNoise(f.noise); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(f.output, 0o777); err != nil { // fail before the work, not after it
		return err
	}
	model, err := hmmtrain.Train(cmd.Context(), recordings, f.Options)
	if err != nil {
		return err
	}
	if err := hmmtrain.Write(f.output, model); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %d states, %d Gaussians, %d physical HMMs\n",
		f.output, len(model.States), len(model.GConsts), len(model.HMMs))
	return err
}

func (f *amTrainFlags) recordings(manifests []string) (all []hmmtrain.Recording, err error) {
	pronounce := pronounceSlovak
	f.Phones = slovak.Language{}.Phones()
	if f.lexicon != "" {
		lexicon, err := hmmtrain.ReadLexicon(f.lexicon)
		if err != nil {
			return nil, err
		}
		pronounce, f.Phones = lexicon.Pronounce, lexicon.Phones
	}
	for _, path := range manifests {
		recordings, err := hmmtrain.ReadManifest(path, pronounce, f.Warn)
		if err != nil {
			return nil, err
		}
		all = append(all, recordings...)
	}
	return all, nil
}

func pronounceSlovak(text string) ([]string, error) {
	ways := slovak.Language{}.Pronounce(text)
	if len(ways) == 0 {
		return nil, fmt.Errorf("%q cannot be said in Slovak; give a phones column or --lexicon", text)
	}
	return ways[0], nil
}
