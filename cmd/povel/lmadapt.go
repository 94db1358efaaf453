package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"povel/internal/atomicfile"
	"povel/internal/slovak"
	"povel/lm"
)

type adaptFlags struct {
	textFlags
	trainingFlags
	method, heldOut, baseText, lexicon string
	weight                             float64
	baseTokens                         int

	base    *lm.Model
	letters lm.Case
}

func newLMAdaptCommand() *cobra.Command {
	var f adaptFlags
	cmd := &cobra.Command{
		Use:   "adapt --method merge|interpolate BASE.arpa TEXT... -o OUT.arpa",
		Short: "Adapt a model to new sentences",
		Long: `Adapt a model to new sentences: corrected ones (a text or a manifest), or the
recogniser's own ('povel recognize --json'), which are filtered by confidence.

merge        counts each new sentence --weight times beside the base model's text.
             Without --base-text, that text's counts are estimated from the model.
interpolate  gives a model of the new sentences the share --weight, or the share
             that fits --held-out best.`,
		Example: `  povel lm adapt --method merge --weight 5 base.arpa corrected.txt -o adapted.arpa
  povel recognize --json --lm base.arpa *.wav | povel lm adapt --method interpolate base.arpa - -o adapted.arpa`,
		Args: cobra.MinimumNArgs(2),
		RunE: f.run,
	}
	f.trainingFlags.addTo(cmd, 0, lm.WittenBell)
	f.textFlags.addTo(cmd, true)
	flags := cmd.Flags()
	flags.Lookup("order").Usage = "order of the new sentences' model, 1 to 5 (default: that of the base)"
	flags.StringVar(&f.method, "method", "interpolate", "merge or interpolate")
	flags.Float64Var(&f.weight, "weight", 0, "weight of the new sentences (default: 1 to merge, 0.5 to interpolate)")
	flags.StringVar(&f.heldOut, "held-out", "", "interpolate: fit the weight to this `text`")
	flags.StringVar(&f.baseText, "base-text", "", "merge: the `text` that the base model was trained on")
	flags.IntVar(&f.baseTokens, "base-tokens", 0, "merge: how many words and sentence ends that text had (default: estimated)")
	flags.Float64Var(&f.confidence, "confidence", 0.5, "the least confidence of a recogniser's result that is learnt from")
	flags.StringVar(&f.lexicon, "lexicon", "", "write the new words and their phones to this `file`")
	cmd.MarkFlagsMutuallyExclusive("weight", "held-out")
	cmd.MarkFlagsMutuallyExclusive("base-text", "base-tokens")
	return cmd
}

func (f *adaptFlags) settle(cmd *cobra.Command) error {
	const maxMergeWeight = 1e6
	merge := f.method == "merge"
	if !cmd.Flags().Changed("weight") {
		f.weight = map[string]float64{"merge": 1, "interpolate": 0.5}[f.method]
	}
	if !cmd.Flags().Changed("order") {
		f.options.Order = lm.MaxTrainOrder // until the base is read
	}
	switch {
	case !merge && f.method != "interpolate":
		return usagef("--method is merge or interpolate")
	case merge && !(f.weight > 0 && f.weight <= maxMergeWeight):
		return usagef("to merge, --weight is above 0 and at most %.0f", maxMergeWeight)
	case !merge && !(f.weight >= 0 && f.weight <= 1):
		return usagef("to interpolate, --weight is 0 to 1")
	case merge && f.heldOut != "":
		return usagef("--held-out goes with --method interpolate")
	case !merge && (f.baseText != "" || f.baseTokens != 0):
		return usagef("--base-text and --base-tokens go with --method merge")
	case f.baseTokens < 0:
		return usagef("--base-tokens cannot be negative")
	case !(f.confidence >= 0 && f.confidence <= 1):
		return usagef("--confidence is 0 to 1")
	}
	return f.check()
}

func (f *adaptFlags) run(cmd *cobra.Command, args []string) (err error) {
	if err := f.settle(cmd); err != nil {
		return err
	}
	defer collectOften()()
	if f.base, err = loadARPA(cmd, args[0], lm.ReadARPA); err != nil {
		return err
	}
	if err := f.base.CheckUTF8(); err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	f.letters = f.base.Case()
	if !cmd.Flags().Changed("order") {
		f.options.Order = min(f.options.Order, f.base.Order())
	}
	text, err := f.read(cmd, args[1:]...)
	if err != nil {
		return err
	}
	cmd.PrintErrf("read %d sentences, %d words\n", text.Sentences(), text.Words())
	adapt := f.interpolate
	if f.method == "merge" {
		adapt = f.merge
	}
	model, used, err := adapt(cmd, text)
	if err != nil {
		return err
	}
	if err := f.produce(cmd, func() (*lm.Model, lm.Smoothings, error) { return model, used, nil }); err != nil {
		return err
	}
	return f.pronounceNewWords(cmd, model)
}

// read spells the words of texts as the base model does.
func (f *adaptFlags) read(cmd *cobra.Command, paths ...string) (*lm.Corpus, error) {
	corpus := lm.NewCorpus(f.base.Words()...)
	return corpus, f.readInto(cmd, corpus, f.letters, paths...)
}

func (f *adaptFlags) merge(cmd *cobra.Command, text *lm.Corpus) (*lm.Model, lm.Smoothings, error) {
	if f.baseText != "" {
		baseText, err := f.read(cmd, f.baseText)
		if err != nil {
			return nil, nil, err
		}
		return lm.MergeTexts(baseText, text.Split(), f.weight, f.options)
	}
	if f.baseTokens == 0 {
		f.baseTokens = f.base.GuessTokens()
		cmd.PrintErrf("taking the base model's text to have had %d tokens; --base-text or --base-tokens is more exact\n", f.baseTokens)
	}
	addition, used, err := lm.TrainAddition(f.base, text.Split(), f.options)
	if err != nil {
		return nil, nil, err
	}
	model, err := lm.Merge(f.base, float64(f.baseTokens), addition, f.weight*float64(text.Words()+text.Sentences()))
	return model, used, err
}

func (f *adaptFlags) interpolate(cmd *cobra.Command, text *lm.Corpus) (*lm.Model, lm.Smoothings, error) {
	addition, used, err := lm.TrainAddition(f.base, text.Split(), f.options)
	if err != nil {
		return nil, nil, err
	}
	if f.heldOut != "" {
		heldOut, err := f.read(cmd, f.heldOut)
		if err != nil {
			return nil, nil, err
		}
		if f.weight, err = lm.FitWeight(f.base, addition, heldOut.Split()); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", f.heldOut, err)
		}
	}
	cmd.PrintErrf("weight of the new sentences: %.4f\n", f.weight)
	model, err := lm.Interpolate(f.base, addition, f.weight)
	return model, used, err
}

// pronounceNewWords names the words that the base lacked, and writes the lexicon if one is wanted.
func (f *adaptFlags) pronounceNewWords(cmd *cobra.Command, model *lm.Model) error {
	var said, unsayable []string
	var lexicon strings.Builder
	for _, word := range slices.Sorted(slices.Values(model.Words())) {
		if _, old := f.base.Word(word); old {
			continue
		}
		ways := slovak.Language{}.Pronounce(word)
		if len(ways) == 0 {
			unsayable = append(unsayable, word)
			continue
		}
		said = append(said, fmt.Sprintf("%s [%s]", word, strings.Join(ways[0], " ")))
		for _, phones := range ways {
			fmt.Fprintf(&lexicon, "%s\t%s\n", word, strings.Join(phones, " "))
		}
	}
	if len(said) > 0 {
		cmd.PrintErrln("new words:", someOf(said))
	}
	if len(unsayable) > 0 {
		report(cmd, fmt.Errorf("these new words cannot be pronounced, so they will never be recognised: %s", someOf(unsayable)))
	}
	if f.lexicon == "" {
		return nil
	}
	return atomicfile.WriteString(f.lexicon, lexicon.String())
}
