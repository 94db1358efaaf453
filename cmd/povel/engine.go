package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"povel"
	"povel/lm"
)

// engineFlags are the flags that say what Povel understands and how it listens.
type engineFlags struct {
	povel.Options
	lmPath string
}

// addDictionaryFlags adds the flags that typed text needs.
func (f *engineFlags) addDictionaryFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.Dictionaries, "dict", nil, "the `path` of a device file, or of a folder of them, to add to the stock ones (repeatable)")
	flags.StringVar(&f.Lists, "lists", "", "the `folder` of run-time lists: contact.txt, station.txt, place.txt")
	flags.StringSliceVar(&f.Without, "without", nil, "the `parts` that this car lacks: device, device.action or device.slot=value")
}

// addListeningFlags adds those and the flags that audio needs.
func (f *engineFlags) addListeningFlags(cmd *cobra.Command) {
	f.addDictionaryFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.Engine, "engine", "builtin", "the recogniser's `name`: builtin or julius")
	flags.StringVar(&f.Julius, "julius", "", "with --engine julius, the `program`, or the address of one that runs")
	flags.StringVar(&f.AM, "am", "", "another acoustic `model`: a file of weights from the recipe, a folder with a CTC model in ONNX, or its name on the Hugging Face hub")
	flags.Float64Var(&f.MinConfidence, "min-confidence", 0, "the least confidence at which a command fires (default 0.65; the head unit asks first below 0.7)")
}

// addVocabularyFlags adds all those and the flags that replace the dictionaries' vocabulary.
func (f *engineFlags) addVocabularyFlags(cmd *cobra.Command) {
	f.addListeningFlags(cmd)
	cmd.Flags().StringVar(&f.Words, "words", "", "each recording is one line of this `file`")
	cmd.Flags().StringVar(&f.lmPath, "lm", "", "transcribe with this ARPA `file` and its vocabulary alone")
	cmd.MarkFlagsMutuallyExclusive("words", "lm")
}

// open compiles the engine and prints its warnings.
func (f *engineFlags) open(cmd *cobra.Command) (engine *povel.Engine, err error) {
	// Compiling makes much garbage and listening next to none, so collecting
	// early costs a little at the start and saves a third of the peak.
	if f.Engine != "" { // only those that listen have the flag
		debug.SetGCPercent(15)
	}
	if f.lmPath != "" {
		if f.LM, err = lm.Load(f.lmPath); err != nil {
			return nil, err
		}
	}
	if engine, err = povel.New(f.Options); err != nil {
		return nil, err
	}
	for _, warning := range engine.Warnings() {
		report(cmd, warning)
	}
	return engine, nil
}
