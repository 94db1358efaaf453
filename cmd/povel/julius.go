package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"povel/internal/julius/dropin"
	"povel/internal/julius/jconf"
)

func init() { subcommands = append(subcommands, newJuliusCommand) }

func newJuliusCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "julius [-C FILE.jconf] [OPTION...]",
		Short:              "Stand in for the program julius, with its options, models and output",
		DisableFlagParsing: true,
		// Povel's settings do not apply, and a fault in them must not stop a Julius set-up.
		PersistentPreRunE: func(*cobra.Command, []string) error { return nil },
		RunE: func(cmd *cobra.Command, args []string) error {
			switch err := dropin.Run(cmd.Context(), args, cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()); {
			case errors.Is(err, dropin.ErrSkipped):
				return errReported
			case errors.As(err, new(jconf.UsageError)):
				return usageError{err}
			default:
				return err
			}
		},
	}
}

// commandLine returns the arguments for run. Under the name julius, the program is that subcommand.
func commandLine(argv []string) []string {
	if filepath.Base(argv[0]) == "julius" {
		return append([]string{"julius"}, argv[1:]...)
	}
	return argv[1:]
}
