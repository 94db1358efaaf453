package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"povel/detect/affect"
	"povel/detect/prosody"
	"povel/internal/atomicfile"
	"povel/internal/audio"
	"povel/internal/detect/study"
)

func init() {
	detectCommands = append(detectCommands, newDetectVoiceCommand, newDetectProsodyCommand)
	detectEvalCommands = append(detectEvalCommands, newEvalEmotionCommand, newEvalExpressionsCommand)
}

func writeModel(path string, model any) error {
	return atomicfile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(model) })
}

// eachRecording reports the files that fail, and goes on.
func eachRecording(cmd *cobra.Command, files []string, work func(string, *audio.Reader) error) (failed error) {
	for _, file := range files {
		r, err := audio.Open(file, cmd.InOrStdin())
		if err == nil {
			err = work(file, r)
			r.Close()
		}
		if err != nil {
			report(cmd, err)
			failed = errReported
		}
	}
	return failed
}

func newDetectVoiceCommand() *cobra.Command {
	var asJSON bool
	var path string
	cmd := &cobra.Command{
		Use:   "voice FILE...",
		Short: "Tell the emotion and the agitation of each utterance",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			model := affect.StockVoice()
			if path != "" {
				model = new(affect.Voice)
				if err := study.ReadModel(path, model); err != nil {
					return err
				}
			}
			return eachRecording(cmd, files, func(file string, r *audio.Reader) error {
				judge := model.NewJudge()
				if err := r.Each(func(samples []float32) error { judge.Feed(samples); return nil }); err != nil {
					return err
				}
				emotion, agitation := judge.Finish()
				if asJSON {
					return printJSON(cmd.OutOrStdout(), struct {
						File      string  `json:"file"`
						Emotion   string  `json:"emotion"`
						Agitation float64 `json:"agitation"`
					}{file, emotion, math.Round(1e4*agitation) / 1e4})
				}
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\t%.2f\n", file, emotion, agitation)
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each file")
	cmd.Flags().StringVar(&path, "emotions", "", "voice model `file`, from 'povel detect eval emotion -o' (default: built in)")
	return cmd
}

func newDetectProsodyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "prosody FILE...",
		Short: "Print intensity, pitch and first formant every 10 ms",
		Long: "Print a table for each file: seconds, dB of full scale, and pitch and first formant in Hz,\n" +
			"which are 0 where the sound is unvoiced. A FILE of - is standard input.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			w := bufio.NewWriter(cmd.OutOrStdout())
			return eachRecording(cmd, files, func(_ string, r *audio.Reader) error {
				fmt.Fprintln(w, "time\tintensity\tpitch\tformant")
				a := prosody.NewAnalyser(func(f prosody.Frame) {
					line := w.AvailableBuffer()
					for _, v := range []float64{f.Time, f.Intensity, f.Pitch, f.Formant} {
						line = append(strconv.AppendFloat(line, math.Round(100*v)/100, 'f', -1, 64), '\t')
					}
					_, _ = w.Write(append(line[:len(line)-1], '\n')) // Flush tells of an error
				})
				if err := r.Each(func(samples []float32) error { a.Feed(samples); return w.Flush() }); err != nil {
					return err
				}
				a.Finish()
				return w.Flush()
			})
		},
	}
}

func newEvalEmotionCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "emotion MANIFEST",
		Short: "Measure emotion from the voice, leaving each speaker out",
		Long:  "MANIFEST has the columns file, speaker and emotion; among the emotions are anger and neutral.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			data, err := study.ReadUtterances(args[0])
			if err != nil {
				return err
			}
			s, err := study.EvaluateEmotion(data)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "accuracy       %.1f%%\nnaive Bayes    %.1f%%\nagitation AUC  %.3f\n", 100*s.Accuracy, 100*s.Baseline, s.AgitationAUC)
			if err != nil || output == "" {
				return err
			}
			model, err := affect.TrainVoice(data)
			if err != nil {
				return err
			}
			return writeModel(output, model)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "also train on all speakers, and write that model to this `file`")
	return cmd
}

func newEvalExpressionsCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "expressions DATA",
		Short: "Measure the two classifiers of facial expressions, within and across people",
		Long: "DATA is a manifest of videos with the columns file, speaker, expression, start and end, or the\n" +
			"Grammatical Facial Expressions data set, as a folder or a .tar.xz file.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			data, err := study.ReadExpressions(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			scores, err := study.EvaluateExpressions(data)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "frames right (mean of the classes)\tSNoW\ttwo-level HMM")
			for _, s := range scores {
				fmt.Fprintf(table, "%s\t%.1f%% (%.1f%%)\t%.1f%% (%.1f%%)\n", s.Name, 100*s.SNoW.Accuracy(), 100*s.SNoW.Recall(), 100*s.TwoLevel.Accuracy(), 100*s.TwoLevel.Recall())
			}
			if err := table.Flush(); err != nil || output == "" {
				return err
			}
			model, err := affect.TrainFace(data)
			if err != nil {
				return err
			}
			return writeModel(output, model)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "also train on everyone, and write that model to this `file`")
	return cmd
}
