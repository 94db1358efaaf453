package main

import "github.com/spf13/cobra"

// detectCommands and detectEvalCommands hold a constructor for each subcommand of
// "detect" and of "detect eval"; each file adds its own.
var detectCommands, detectEvalCommands []func() *cobra.Command

func init() { subcommands = append(subcommands, newDetectCommand) }

func newDetectCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "detect", Short: "Read the driver's face and voice"}
	eval := newDetectEvalCommand()
	for _, newCommand := range detectEvalCommands {
		eval.AddCommand(newCommand())
	}
	cmd.AddCommand(eval)
	for _, newCommand := range detectCommands {
		cmd.AddCommand(newCommand())
	}
	return cmd
}
