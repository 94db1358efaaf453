package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"povel/internal/slovak"
)

func init() { subcommands = append(subcommands, newPronounceCommand) }

func newPronounceCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "pronounce [TEXT...]",
		Short: "Print the phones of Slovak text",
		Long: "Print a line of phones for each argument, or for each line of standard input.\n" +
			"Text that cannot be said gives an empty line and a warning.",
		Example: `  povel pronounce --all "z Popradu" desať`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return eachLine(cmd, args, func(text string) error {
				ways := slovak.Language{}.Pronounce(text)
				if len(ways) == 0 && strings.TrimSpace(text) != "" {
					report(cmd, fmt.Errorf("cannot pronounce %q", text))
				}
				var columns []string
				for _, phones := range ways {
					if columns = append(columns, strings.Join(phones, " ")); !all {
						break
					}
				}
				_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(columns, "\t"))
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "print every variant, separated by tabs")
	return cmd
}
