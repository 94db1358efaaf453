package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"povel"
	"povel/grammars"
	"povel/internal/audio"
)

func init() { subcommands = append(subcommands, newRecognizeCommand) }

func newRecognizeCommand() *cobra.Command {
	var flags engineFlags
	var asJSON, alternatives bool
	cmd := &cobra.Command{
		Use:   "recognize FILE...",
		Short: "Turn recordings into commands",
		Long: "Recognise each WAV or FLAC file as one utterance, and print its words and commands,\n" +
			"or the reason why it gives none. The file - is standard input.",
		Example: "  povel recognize --json --lists lists/ drive/*.wav\n  arecord -d 3 -f S16_LE -r 16000 | povel recognize -",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) (err error) {
			engine, err := flags.open(cmd)
			if err != nil {
				return err
			}
			listener, err := engine.NewListener()
			if err != nil {
				return err
			}
			defer listener.Close()
			var failed error
			for _, file := range files {
				result, err := recognizeFile(listener, file, cmd.InOrStdin())
				if err != nil {
					report(cmd, err)
					failed = errReported
					continue
				}
				if !alternatives {
					result.Alternatives = nil
				}
				if err := printRecognized(cmd.OutOrStdout(), file, result, asJSON); err != nil {
					return err
				}
			}
			return failed
		},
	}
	flags.addVocabularyFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each file")
	cmd.Flags().BoolVar(&alternatives, "alternatives", false, "print the next likeliest readings too")
	return cmd
}

func recognizeFile(listener *povel.Listener, file string, stdin io.Reader) (povel.Result, error) {
	if file == audio.Stdin {
		return listener.Recognize(stdin, "standard input")
	}
	return listener.RecognizeFile(file)
}

func printRecognized(w io.Writer, file string, result povel.Result, asJSON bool) error {
	if asJSON {
		return printJSON(w, struct {
			File string `json:"file"`
			povel.Result
		}{file, result})
	}
	line := fmt.Sprintf("%s\t%s\t%.2f\t%s\n", file, result.Text, result.Confidence, describe(result))
	for _, other := range result.Alternatives {
		line += fmt.Sprintf("\t%s\t%.2f\t%s\n", other.Text, other.Confidence, describe(other))
	}
	_, err := io.WriteString(w, line)
	return err
}

// printJSON prints one line.
func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// describe puts a result's commands, or its reason, into a few words.
func describe(r povel.Result) string {
	if len(r.Commands) > 0 {
		return grammars.Join(r.Commands, "; ")
	}
	text := "no command: " + string(r.Reason)
	if r.Detail != "" {
		text += ", " + r.Detail
	}
	if r.Reason == grammars.Ambiguous {
		text += " (" + grammars.Join(r.Candidates, " or ") + ")"
	}
	return text
}
