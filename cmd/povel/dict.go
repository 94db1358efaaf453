package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"povel/dictionaries"
	"povel/grammars"
	"povel/internal/language"
	"povel/internal/slovak"
	"povel/internal/textfile"
)

func init() { subcommands = append(subcommands, newDictCommand) }

func newDictCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "dict", Short: "Check and inspect device dictionaries"}
	cmd.AddCommand(newDictCheckCommand(), newDictShowCommand())
	return cmd
}

func newDictCheckCommand() *cobra.Command {
	var lists string
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report faults and colliding wordings, and run the examples",
		Long: "Load the device files, or folders of them, beside the stock ones. Print each fault as\n" +
			"file:line: message. Every example of every file is run, so a stock command that a new device steals shows too.",
		Example: "  povel dict check steering_heating.yaml\n  povel dict check --lists lists/",
		RunE: func(cmd *cobra.Command, paths []string) error {
			set, err := dictionaries.Load(paths...)
			if err != nil && !errors.As(err, new(*textfile.Error)) {
				return err
			}
			if err == nil {
				err = errors.Join(grammars.Check(set, cmp.Or[language.Language](set.Language, slovak.Language{}), lists)...)
			}
			if err != nil {
				fmt.Fprintln(cmd.OutOrStdout(), err)
				return errReported
			}
			cmd.PrintErrf("%d files, no faults\n", len(set.Files))
			return nil
		},
	}
	cmd.Flags().StringVar(&lists, "lists", "", "also check the run-time lists in this `folder`")
	return cmd
}

func newDictShowCommand() *cobra.Command {
	var flags engineFlags
	cmd := &cobra.Command{
		Use:   "show [PATH...]",
		Short: "Print all forms and pronunciations",
		Long: "Print a line for each form: its lemma or list entry, the form, and its pronunciations, separated by tabs.\n" +
			"With PATH, only the words of those files and the lists are printed; without, the stock words too.",
		Example: "  povel dict show steering_heating.yaml\n  povel dict show --lists lists/ | grep Kováč",
		RunE: func(cmd *cobra.Command, paths []string) error {
			scope := grammars.AllFiles
			if len(paths) > 0 {
				scope = grammars.AddedFiles
			}
			flags.Dictionaries = append(flags.Dictionaries, paths...)
			engine, err := flags.open(cmd)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			for source, form := range engine.Grammar().Forms(scope) {
				columns := []string{source, form}
				for _, phones := range engine.Grammar().Pronounce(form) {
					columns = append(columns, strings.Join(phones, " "))
				}
				fmt.Fprintln(out, strings.Join(columns, "\t"))
			}
			return out.Flush()
		},
	}
	flags.addDictionaryFlags(cmd)
	return cmd
}
