package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"povel/internal/textfile"
)

func init() { subcommands = append(subcommands, newParseCommand) }

func newParseCommand() *cobra.Command {
	var flags engineFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "parse [SENTENCE...]",
		Short:   "Turn typed sentences into commands",
		Long:    "Print a line for each argument, or for each line of standard input: its commands, or why it gives none.",
		Example: `  povel parse "otvor zadné okná" "neotváraj okno"`,
		RunE: func(cmd *cobra.Command, sentences []string) error {
			engine, err := flags.open(cmd)
			if err != nil {
				return err
			}
			return eachLine(cmd, sentences, func(sentence string) error {
				result := engine.Parse(sentence)
				if asJSON {
					return printJSON(cmd.OutOrStdout(), result)
				}
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\n", result.Text, describe(result))
				return err
			})
		},
	}
	flags.addDictionaryFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each sentence")
	return cmd
}

// eachLine calls each for the arguments or, if there are none, for the lines of standard input.
func eachLine(cmd *cobra.Command, args []string, each func(string) error) error {
	if len(args) == 0 {
		return textfile.Scan(cmd.InOrStdin(), "standard input", func(_ int, line []byte) error { return each(string(line)) })
	}
	for _, arg := range args {
		if err := each(arg); err != nil {
			return err
		}
	}
	return nil
}
