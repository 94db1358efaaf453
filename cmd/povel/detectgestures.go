package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"povel/detect/gesture"
	"povel/internal/atomicfile"
	"povel/internal/detect/compare"
	"povel/internal/detect/signers"
	"povel/internal/detect/trial"
)

func init() {
	detectEvalCommands = append(detectEvalCommands, newEvalGesturesCommand, newEvalAgreementCommand)
}

const signersHelp = "\n\nDATA is the Grammatical Facial Expressions data set, as a folder or a .tar.xz file."

func newEvalGesturesCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "gestures DATA",
		Short: "Measure nod and shake events across signers",
		Long:  "Train without each signer in turn, and count the events found in that signer's uncut tracks." + signersHelp,
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			tracks, err := signers.Load(args[0])
			if err != nil {
				return err
			}
			results, err := trial.AcrossSigners(tracks)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if err := printGestureResults(cmd.OutOrStdout(), results); err != nil || output == "" {
				return err
			}
			model, err := trial.Train(tracks)
			if err != nil {
				return err
			}
			return atomicfile.Write(output, model.Write)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "also train on all signers, and write that model to this `file`")
	return cmd
}

func printGestureResults(w io.Writer, results []trial.Result) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "signer\tgesture\tmatched\tmissed\textra\tF1")
	for _, r := range results {
		for kind, s := range r.Scores {
			fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%.3f\n", r.Signer, gesture.Kind(kind), s.Matched, s.Missed, s.Extra, s.F1())
		}
	}
	fmt.Fprintln(table, "\nsigner\tother expression\tseconds\tnods\tshakes")
	for _, r := range results {
		for _, a := range r.Alarms {
			fmt.Fprintf(table, "%s\t%s\t%.0f\t%d\t%d\n", r.Signer, a.Expression, a.Seconds, a.Found[gesture.Nod], a.Found[gesture.Shake])
		}
	}
	return table.Flush()
}

func newEvalAgreementCommand() *cobra.Command {
	var draws int
	cmd := &cobra.Command{
		Use:   "agreement DATA",
		Short: "Compare co-training of nods and words with two bootstrap baselines",
		Long: "Leave each signer out in turn, adapt to them without labels, and print the share of their\n" +
			"agreements that each method finds. The nods are real; the words are generated." + signersHelp,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if draws < 1 {
				return usagef("--draws must be at least 1")
			}
			tracks, err := signers.Load(args[0])
			if err != nil {
				return err
			}
			rows, err := compare.Run(tracks, draws)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintf(table, "agreements found at a false-positive rate of\t%v\t%v\n", compare.UsualRate, compare.StrictRate)
			for _, r := range rows {
				fmt.Fprintf(table, "%s\t%.1f%%\t%.1f%%\n", r.Method, 100*r.Found[0], 100*r.Found[1])
			}
			fmt.Fprintln(table, "\nThe head motion is real. The words, and their pairing with it, are synthetic.")
			return table.Flush()
		},
	}
	cmd.Flags().IntVar(&draws, "draws", 3, "how many times the words are drawn for each signer")
	return cmd
}
