package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"povel/internal/headunit"
)

func init() {
	listenParts = append(listenParts, newLogPart)
	subcommands = append(subcommands, newReplayCommand)
}

func newLogPart(cmd *cobra.Command) listenPart {
	path := cmd.Flags().String("log", "", "append the drive's events, with the words but no audio, to this `file` for 'povel replay'")
	verbose := cmd.Flags().BoolP("verbose", "v", false, "print the conversation on standard error")
	return listenPart{attach: func(l *listening) error {
		if *verbose || l.verbose {
			l.unit.Observe(func(n headunit.Notice) {
				if n.Turn != nil {
					_ = printConversation(cmd.ErrOrStderr(), *n.Turn) // there is nowhere to report it
				}
			})
		}
		if *path == "" {
			return nil
		}
		file, err := os.OpenFile(*path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return err
		}
		l.onExit(file.Close)
		return l.unit.Log(file)
	}}
}

func printConversation(w io.Writer, t headunit.Turn) error {
	var text string
	if t.Event.Heard != nil && t.Effects.Reply != "" {
		text = fmt.Sprintf("heard:  %s (%.2f)\n", t.Text, t.Effects.Confidence)
	}
	if t.Effects.Reply != "" {
		text += fmt.Sprintf("Povel:  %s\n", t.Effects.Reply)
	}
	for _, order := range t.Effects.Orders {
		text += fmt.Sprintf("order:  %s\n", order.Command)
	}
	_, err := io.WriteString(w, text)
	return err
}

func newReplayCommand() *cobra.Command {
	var flags engineFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "replay LOG",
		Short: "Run a drive that povel listen --log recorded through the dialogue manager again",
		Long:  "Print what today's dictionaries make of a recorded drive. Nothing is carried out or learnt.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return headunit.Replay(args[0], flags.Options, func(t headunit.Turn) error {
				if asJSON {
					return printJSON(cmd.OutOrStdout(), t)
				}
				return printConversation(cmd.OutOrStdout(), t)
			})
		},
	}
	flags.addDictionaryFlags(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each event and its effects as a line of JSON")
	return cmd
}
