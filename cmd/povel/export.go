package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func init() { subcommands = append(subcommands, newExportCommand) }

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "export", Short: "Write Povel's models for another program"}
	cmd.AddCommand(newExportJuliusCommand())
	return cmd
}

func newExportJuliusCommand() *cobra.Command {
	var f engineFlags
	var grammarsOnly bool
	cmd := &cobra.Command{
		Use:   "julius DIR",
		Short: "Write a folder on which stock Julius recognises the Slovak commands",
		Long: `Write a folder on which stock Julius recognises the Slovak commands.

povel.jconf loads the Slovak model and a class n-gram with decoy and garbage
words, so that speech which is no command comes out as none. grammar.jconf loads
a grammar for each device instead, which hears a command in anything.
Give the lines that Julius prints to "povel parse" to get the commands.`,
		Example: "  povel export julius sk --lists lists\n  julius -C sk/povel.jconf -filelist recordings.txt",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			engine, err := f.open(cmd)
			if err != nil {
				return err
			}
			written := make([]string, 2)
			if grammarsOnly {
				written, err = engine.ExportJuliusGrammars(args[0])
			} else {
				written[0], written[1], err = engine.ExportJulius(args[0])
			}
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(written, "\n"))
			}
			return err
		},
	}
	f.addDictionaryFlags(cmd)
	cmd.Flags().BoolVar(&grammarsOnly, "grammars-only", false, "write only the devices' grammar files, straight into DIR")
	return cmd
}
