package main

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"povel"
	"povel/internal/atomicfile"
	"povel/internal/audio"
	"povel/internal/eval"
	"povel/internal/progress"
)

func init() { subcommands = append(subcommands, newEvalCommand) }

// noiseFlags say what to mix into recordings.
type noiseFlags struct {
	noise string
	snr   float64
}

func (f *noiseFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.noise, "noise", "", "mix this `file` into every recording")
	cmd.Flags().Float64Var(&f.snr, "snr", 5, "speech to noise within 300-3400 Hz, in `dB`")
}

func (f *noiseFlags) condition(cmd *cobra.Command) (eval.Condition, error) {
	switch {
	case f.noise == "" && cmd.Flags().Changed("snr"):
		return eval.Condition{}, usagef("--snr needs --noise")
	case f.noise == "":
		return eval.Condition{}, nil
	case math.IsNaN(f.snr) || math.Abs(f.snr) > 100:
		return eval.Condition{}, usagef("--snr is from -100 to 100")
	}
	noise, err := audio.ReadNoise(f.noise)
	return eval.Condition{Noise: noise, SNR: f.snr}, err
}

type evalFlags struct {
	engineFlags
	noiseFlags
	json, text, misses, curve bool
	hypotheses, results       string
}

func newEvalCommand() *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval MANIFEST.tsv",
		Short: "Measure word errors, command accuracy, false commands and speed",
		Long: `Recognise the recordings of a manifest and compare the results with its labels.

The manifest is a table with the columns file and text, and optionally speaker,
condition and command (JSON, or null where nothing may fire).`,
		Example: "  povel eval --lists lists/ --misses manifest.tsv\n  povel eval manifest.tsv --noise cabin.flac --snr 5",
		Args:    cobra.ExactArgs(1),
		RunE:    f.run,
	}
	f.addVocabularyFlags(cmd)
	f.addTo(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	flags.BoolVar(&f.text, "text", false, "score the commands of the transcripts, with no audio")
	flags.BoolVar(&f.misses, "misses", false, "list each utterance that went wrong")
	flags.BoolVar(&f.curve, "curve", false, "show missed against false commands at each least confidence, and how true confidence is")
	flags.StringVar(&f.hypotheses, "hypotheses", "", "write what was heard to this `file`, for 'povel wer'")
	flags.StringVar(&f.results, "results", "", "write each result as JSON to this `file`, for 'povel lm adapt'")
	for _, audioFlag := range []string{"noise", "words", "lm", "curve"} {
		cmd.MarkFlagsMutuallyExclusive("text", audioFlag)
	}
	cmd.MarkFlagsMutuallyExclusive("words", "curve")
	return cmd
}

func (f *evalFlags) run(cmd *cobra.Command, args []string) error {
	condition, err := f.condition(cmd)
	if err != nil {
		return err
	}
	set, err := eval.ReadSet(args[0])
	if err != nil {
		return err
	}
	engine, err := f.open(cmd)
	if err != nil {
		return err
	}
	run, err := f.listen(cmd, engine, set, condition)
	if err != nil {
		return err
	}
	var failed error
	for i, o := range run.Outcomes {
		if o.Err != nil {
			report(cmd, set.Fault(i, o.Err))
			failed = errReported
		}
	}
	r := run.Score(eval.Measures{Words: !f.text, Accuracy: f.Words != "", Commands: f.Words == ""})
	if (f.text || f.curve) && r.CommandAccuracy == nil && r.FalseCommands == nil {
		return fmt.Errorf("%s has no commands to score; --text and --curve need the column \"command\"", args[0])
	}
	if f.curve {
		r.Curve = run.Curve()
	}
	if !f.misses {
		r.Misses = nil
	}
	if err := errors.Join(printResult(cmd, r, f.json), writeIfNamed(f.hypotheses, run.WriteHypotheses), writeIfNamed(f.results, run.WriteResults)); err != nil {
		return err
	}
	return failed
}

func (f *evalFlags) listen(cmd *cobra.Command, engine *povel.Engine, set *eval.Set, c eval.Condition) (*eval.Run, error) {
	if f.text {
		return set.Parse(engine), nil
	}
	bar := progress.Start(cmd.ErrOrStderr(), "recognising", int64(len(set.Entries)))
	defer bar.Done()
	return set.Recognize(cmd.Context(), engine, c, bar)
}

// printResult prints a result as JSON or as its own text.
func printResult(cmd *cobra.Command, result fmt.Stringer, asJSON bool) error {
	if asJSON {
		return printJSON(cmd.OutOrStdout(), result)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), result.String())
	return err
}

// writeIfNamed writes a file, unless its path is empty.
func writeIfNamed(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	return atomicfile.Write(path, write)
}
