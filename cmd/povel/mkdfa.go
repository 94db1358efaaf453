package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"povel/internal/julius/mkdfa"
)

func init() { subcommands = append(subcommands, newMkdfaCommand) }

func newMkdfaCommand() *cobra.Command {
	var options mkdfa.Options
	cmd := &cobra.Command{
		Use:   "mkdfa PREFIX",
		Short: "Compile a Julius grammar",
		Long:  "Reads PREFIX.grammar and PREFIX.voca, and writes PREFIX.dfa, .dfa.forward, .term and .dict.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := mkdfa.Compile(strings.TrimSuffix(args[0], ".grammar"), options)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d rules, %d categories, %d words, %d states\ngenerated: %s\n",
				s.Rules, s.Categories, s.Words, s.States, strings.Join(s.Files, " "))
			return err
		},
	}
	cmd.Flags().BoolVarP(&options.KeepDict, "keep-dict", "n", false, "leave PREFIX.dict as it is")
	cmd.Flags().BoolVarP(&options.NoForward, "no-forward", "r", false, "write no PREFIX.dfa.forward, and remove an old one")
	return cmd
}
