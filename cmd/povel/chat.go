package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"povel"
	"povel/dialog"
	"povel/grammars"
)

func init() { subcommands = append(subcommands, newChatCommand) }

// A chatTurn is what `povel chat --json` prints for a line.
type chatTurn struct {
	Reply    string          `json:"reply"`
	Commands []povel.Command `json:"commands"`
	Asking   bool            `json:"asking"`
}

func newChatCommand() *cobra.Command {
	var flags engineFlags
	var asJSON bool
	var driver *string
	cmd := &cobra.Command{
		Use:   "chat [TURN...]",
		Short: "Talk to the dialogue manager and a simulated car by typing",
		Long: "Take each argument, or each line of standard input, as one turn of a driver.\n" +
			"Print the reply and the commands that were carried out.",
		Example: `  povel chat "je mi zima" "ešte" "vráť to"`,
		RunE: func(cmd *cobra.Command, turns []string) (err error) {
			engine, err := flags.open(cmd)
			if err != nil {
				return err
			}
			options, record := dialog.Options{Simulated: true}, func(dialog.Effects) {}
			if *driver != "" {
				p, failed := openProfile(cmd, *driver)
				if failed != nil {
					return failed
				}
				defer func() { err = errors.Join(err, p.Close()) }()
				options.Aliases, record = p.Aliases, func(e dialog.Effects) { p.Record(e) }
			}
			manager := dialog.New(engine.Grammar(), options)
			// Time passes at the end, so that the last command counts as accepted.
			defer func() { record(manager.Handle(dialog.Event{Time: math.MaxFloat64})) }()
			// The clock stands still, so that a slow typist's question stays open.
			return eachLine(cmd, turns, func(line string) error {
				effects := manager.Handle(dialog.Event{Heard: dialog.Typed(line)})
				record(effects)
				return printTurn(cmd, effects, asJSON)
			})
		},
	}
	flags.addDictionaryFlags(cmd)
	driver = addProfileFlag(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON for each turn")
	return cmd
}

func printTurn(cmd *cobra.Command, effects dialog.Effects, asJSON bool) error {
	turn := chatTurn{effects.Reply, []povel.Command{}, effects.Asking}
	for _, order := range effects.Orders {
		turn.Commands = append(turn.Commands, order.Command)
	}
	if asJSON {
		return printJSON(cmd.OutOrStdout(), turn)
	}
	if len(turn.Commands) > 0 {
		turn.Reply += "  [" + grammars.Join(turn.Commands, "; ") + "]"
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), turn.Reply)
	return err
}
