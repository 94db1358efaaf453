package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"povel/dialog"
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
	return listenPart{configure: func(l *listening) (err error) {
		if *name == "" {
			return nil
		}
		if l.profile, err = openProfile(cmd, *name); errors.Is(err, profile.ErrDamaged) {
			report(cmd, fmt.Errorf("going on without a profile: %w", err)) // a driver cannot mend it, and still needs the car
			l.config.Keep = func(e dialog.Effects) bool { return e.Taught == nil }
			return nil
		} else if err != nil {
			return err
		}
		l.onExit(l.profile.Close)
		l.config.Sentences, l.config.Dialog.Aliases, l.config.Keep = l.profile.Sentences(), l.profile.Aliases, l.profile.Record
		return nil
	}}
}
