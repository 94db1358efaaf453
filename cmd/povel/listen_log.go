package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"povel/grammars"
	"povel/internal/headunit"
	"povel/internal/voice"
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
		finish, err := l.unit.Log(*path)
		if err == nil {
			l.onExit(finish)
		} else if errors.Is(err, syscall.ENOSPC) {
			l.unit.Report(fmt.Errorf("going on without a log: %w", err))
			return nil
		}
		return err
	}}
}

func printConversation(w io.Writer, t headunit.Turn) error {
	var text string
	if t.Event.Heard != nil && t.Effects.Reply != "" {
		text = fmt.Sprintf("heard:  %s (%.2f)\n", voice.Legible(t.Text), t.Effects.Confidence)
	}
	if t.Effects.Reply != "" {
		text += fmt.Sprintf("Povel:  %s\n", voice.Legible(t.Effects.Reply))
	}
	for _, order := range t.Effects.Orders {
		text += fmt.Sprintf("order:  %s\n", voice.Legible(order.String()))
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
			log, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer log.Close()
			compile := func(entries map[string][]string) (*grammars.Grammar, error) {
				flags.Entries = entries
				engine, err := flags.open(cmd)
				if err != nil {
					return nil, err
				}
				return engine.Grammar(), nil
			}
			return headunit.Replay(log, args[0], compile, func(t headunit.Turn) error {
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
