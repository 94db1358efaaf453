package main

import (
	"fmt"
	"io"
	"math"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"povel"
	"povel/detect/reaction"
	"povel/internal/atomicfile"
	"povel/internal/detect/study"
	"povel/internal/headunit"
	"povel/internal/progress"
)

func init() { detectCommands = append(detectCommands, newDetectTrainCommand, newDetectRunCommand) }

const reactionsHelp = "\n\nMANIFEST has a row for each reply: speaker, error (1 or 0), and any of face (a video or a table of\n" +
	"features), voice (a recording or a table), start, end, heard, confidence, next and next_confidence."

func readReactions(cmd *cobra.Command, path string, unlabelled bool) ([]study.Turn, error) {
	engine, err := povel.New(povel.Options{})
	if err != nil {
		return nil, err
	}
	return study.ReadTurns(cmd.Context(), path, study.Options{Corrections: headunit.Corrections(engine.Grammar()), Unlabelled: unlabelled})
}

// readDetector returns the first day's if path is empty.
func readDetector(path string) (*reaction.Model, error) {
	if path == "" {
		return reaction.FirstDay(), nil
	}
	model := new(reaction.Model)
	return model, study.ReadModel(path, model)
}

func addDetectorFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("detector", "", "error detector `file`, from 'povel detect train' (default: the first day's)")
}

func newDetectTrainCommand() *cobra.Command {
	var output, method, rule string
	cmd := &cobra.Command{
		Use:   "train MANIFEST -o FILE",
		Short: "Train a detector of reactions to errors",
		Long:  "Train a classifier of the face and one of the voice, and the weights that join them with the other cues." + reactionsHelp,
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			method, rule := reaction.Method(method), reaction.Rule(rule)
			if output == "" || method != reaction.HMM && method != reaction.HCRF || rule != reaction.Sum && rule != reaction.Product {
				return usagef("name the model's file with -o; --classifier is hcrf or hmm, and --fusion is sum or product")
			}
			turns, err := readReactions(cmd, args[0], false)
			if err != nil {
				return err
			}
			model, err := study.Train(turns, method, rule)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return writeModel(output, model)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the model to this `file`")
	cmd.Flags().StringVar(&method, "classifier", string(reaction.HCRF), "`kind` of classifier: hcrf or hmm")
	cmd.Flags().StringVar(&rule, "fusion", string(reaction.Sum), "`rule` that joins face and voice: sum or product")
	return cmd
}

func newDetectRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run MANIFEST",
		Short: "Say which replies were probably wrong",
		Long:  "Print, for each row, how probable an error is and the cue on which the head unit would ask. The column error is not needed." + reactionsHelp,
		Args:  cobra.ExactArgs(1),
	}
	path, asJSON := addDetectorFlag(cmd), cmd.Flags().Bool("json", false, "print a line of JSON for each row")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		model, err := readDetector(*path)
		if err != nil {
			return err
		}
		turns, err := readReactions(cmd, args[0], true)
		if err != nil {
			return err
		}
		for _, t := range turns {
			if err := model.Takes(t.Sample); err != nil {
				return fmt.Errorf("%s: row %s: %w", args[0], t.Name, err)
			}
			if err := printJudgement(cmd.OutOrStdout(), model, t, *asJSON); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func printJudgement(w io.Writer, model *reaction.Model, t study.Turn, asJSON bool) error {
	p, _ := model.Judge(t.Sample)
	cue, flagged := model.Flags(t.Sample, reaction.Threshold)
	name := ""
	if flagged {
		name = cue.String()
	}
	if asJSON {
		return printJSON(w, map[string]any{"row": t.Name, "probability": math.Round(1e4*p) / 1e4, "flagged": flagged, "cue": name})
	}
	_, err := fmt.Fprintf(w, "%s\t%.2f\t%s\n", t.Name, p, name)
	return err
}

func newDetectEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval MANIFEST",
		Short: "Measure the error detector, or with a subcommand another",
		Long: "Print the area under the ROC curve of each classifier and fusion, on speakers that training never saw." + reactionsHelp +
			"\nIt may also be the robot errors' archive, or a table of DSTC2's turns.",
		Args: cobra.ExactArgs(1),
	}
	chart, asJSON := cmd.Flags().String("chart", "", "draw the curves in this SVG `file`"), cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		turns, err := readReactions(cmd, args[0], false)
		if err != nil {
			return err
		}
		bar := progress.Start(cmd.ErrOrStderr(), "training", study.Steps)
		curves, err := study.Evaluate(turns, func() { bar.Add(1) })
		if bar.Done(); err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if err := printCurves(cmd.OutOrStdout(), len(turns), curves, *asJSON); err != nil || *chart == "" {
			return err
		}
		return atomicfile.Write(*chart, func(w io.Writer) error { return study.WriteChart(w, curves) })
	}
	return cmd
}

func printCurves(w io.Writer, turns int, curves []study.Curve, asJSON bool) error {
	if asJSON {
		return printJSON(w, map[string]any{"turns": turns, "curves": curves})
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d turns\tAUC\t95%% interval\n", turns)
	for _, c := range curves {
		fmt.Fprintf(table, "%s\t%.3f\t%.3f-%.3f\n", c.Name, c.AUC, c.Interval[0], c.Interval[1])
	}
	return table.Flush()
}
