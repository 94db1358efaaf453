package main

import (
	"github.com/spf13/cobra"

	"povel/internal/headunit"
	"povel/internal/profile"
)

func init() { listenParts = append(listenParts, newProfilePart) }

func addProfileFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("profile", "", "learn this driver's habits and words, and keep them: a `name`, or a path if it has a slash")
}

func openProfile(cmd *cobra.Command, name string) (*profile.Profile, error) {
	return profile.Open(name, func(err error) { report(cmd, err) })
}

func newProfilePart(cmd *cobra.Command) listenPart {
	name := addProfileFlag(cmd)
	return listenPart{
		configure: func(l *listening) (err error) {
			if *name == "" {
				return nil
			}
			if l.profile, err = openProfile(cmd, *name); err != nil {
				return err
			}
			l.onExit(l.profile.Close)
			l.config.Sentences, l.config.Dialog.Aliases = l.profile.Sentences(), l.profile.Aliases
			return nil
		},
		attach: func(l *listening) error {
			l.unit.Observe(func(n headunit.Notice) {
				if n.Turn != nil && l.profile != nil {
					l.profile.Record(n.Turn.Effects)
				}
			})
			return nil
		},
	}
}
